//! The `llvm` dialect: LLVM IR as MLIR ops.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect { coverage: weft::declare::Coverage::Partial, ..Dialect::new("llvm") };
