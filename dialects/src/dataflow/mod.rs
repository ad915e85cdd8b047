//! The `dataflow` dialect: threads, channels and graphs of actors.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect =
    Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("dataflow") };
