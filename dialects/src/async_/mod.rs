//! The `async` dialect: tasks, and the tokens and values that they complete.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("async") };
