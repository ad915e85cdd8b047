//! The `ub` dialect: undefined behaviour as values.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("ub") };
