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

/// Declares ops that have the same fields and settings. Each row adds a doc comment, a name and settings of its own.
macro_rules! family {
    ($(#[$shared:meta])* struct $fields:tt $($rows:tt)*) => {
        $crate::arith::family!(@rows [$(#[$shared])*] $fields $($rows)*);
    };
    (@rows $shared:tt $fields:tt $($(#[$doc:meta])* $op:ident $settings:tt;)*) => {
        $($crate::arith::family!(@row $shared $fields $(#[$doc])* $op $settings);)*
    };
    (@row [$($shared:tt)*] $fields:tt $(#[$doc:meta])* $op:ident ($name:literal $($settings:tt)*)) => {
        $(#[$doc])*
        #[op(name = $name $($settings)*)]
        $($shared)*
        pub struct $op $fields
    };
}
pub(crate) use family;
