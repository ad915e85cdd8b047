//! The `tf_type` dialect: TensorFlow's types and attributes.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect =
    Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("tf_type") };
