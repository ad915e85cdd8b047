//! The `arith` dialect: integer and floating-point arithmetic.

mod cast;
mod compare;
mod constant;
mod enums;
mod float;
mod fold;
mod integer;
mod pattern;

pub use cast::*;
pub use compare::*;
pub use constant::Constant;
pub use enums::*;
pub use float::*;
pub use integer::*;
pub(crate) use pattern::merge_casts;
use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![Constant],
    op_groups: &[integer::OPS, float::OPS, cast::OPS, compare::OPS],
    attributes: &[FastMathFlags::DEF, IntegerOverflowFlags::DEF],
    constant: Some(Constant::materialize),
    ..Dialect::new("arith")
};

/// A signless integer or `index`, or a vector or tensor of them.
pub type IntegerLike = Like<SignlessIntegerOrIndex>;
/// A floating-point number, or a vector or tensor of them.
pub type FloatLike = Like<AnyFloat>;
/// `i1`, or a vector or tensor of it.
pub type BoolLike = Like<I1>;
