//! The `mlrt` dialect: streams that exchange values through promises and futures.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("mlrt") };
