//! The part of the `linalg` dialect that fills, copies and maps buffers and tensors.

mod canonical;
mod generic;
mod named;
mod structured;
mod syntax;

pub use generic::{Generic, IteratorType};
pub use named::{Copy, Fill, TypeFn};
pub use structured::{Index, Structured, StructuredOp, Yield};
use weft::declare::Coverage;
use weft::{Dialect, ops};

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![Copy, Fill, Generic, Index, Yield],
    attributes: &[IteratorType::DEF, TypeFn::DEF],
    constant: Some(crate::arith::Constant::materialize),
    coverage: Coverage::Partial,
    ..Dialect::new("linalg")
};
