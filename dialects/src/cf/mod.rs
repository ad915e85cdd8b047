//! The `cf` dialect: branches between blocks.

mod canonical;
mod ops;
mod switch;

pub use ops::{Assert, Br, CondBr};
pub use switch::{Case, Switch};
use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect { ops: ops![Assert, Br, CondBr, Switch], ..Dialect::new("cf") };
