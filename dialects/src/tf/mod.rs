//! The `tf` dialect: TensorFlow's ops.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("tf") };
