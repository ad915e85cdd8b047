//! The `linalg` dialect: structured loops over buffers.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("linalg") };
