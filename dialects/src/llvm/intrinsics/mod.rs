//! The `llvm.intr.*` ops, each of which is a call of one of LLVM's intrinsics.

pub(super) mod bytes;
pub(super) mod coroutines;
pub(super) mod hints;
pub(super) mod math;
pub(super) mod pointers;
pub(super) mod predicated;
pub(super) mod vectors;

pub use bytes::*;
pub use coroutines::*;
pub use hints::*;
pub use math::*;
pub use pointers::*;
pub use predicated::*;
pub use vectors::*;
use weft::declare::OpDef;

/// How an `llvm.intr.*` op becomes a call.
pub struct Intrinsic {
    /// The op.
    pub def: &'static OpDef,
    /// The types that end the intrinsic's name, as `i32` ends `llvm.ctpop.i32`.
    pub overloads: &'static [Overload],
    /// The properties that are arguments of the call, each with its position among them.
    pub immediates: &'static [(usize, &'static str)],
}

/// A type that is part of an intrinsic's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overload {
    /// That of the result.
    Res,
    /// That of a field of the result, which is a struct.
    Field(usize),
    /// That of an argument of the call.
    Arg(usize),
}

impl Intrinsic {
    /// Every intrinsic that has an op.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [
            bytes::TABLE,
            coroutines::TABLE,
            hints::TABLE,
            math::TABLE,
            predicated::TABLE,
            vectors::TABLE,
            pointers::TABLE,
        ]
        .into_iter()
        .flatten()
    }
}

/// Declares families of intrinsics as `op_families!` does, and their [`Intrinsic`]s in `TABLE`.
///
/// After a family's fields come its overloads, and then its immediates.
macro_rules! intrinsics {
    (@overloads [$($kind:ident $(($index:literal))?),*]) => { &[$(Overload::$kind $(($index))?),*] };
    ($($(# $shared:tt)* struct $fields:tt $overloads:tt $immediates:tt for [$($view:ident $name:tt),* $(,)?])*) => {
        op_families! {
            pub(in crate::llvm) const OPS = [];
            $($(# $shared)* struct $fields for [$(#[doc = concat!("`", $name, "`.")] $view $name),*])*
        }

        pub(super) const TABLE: &[Intrinsic] = &[$($(
            Intrinsic { def: $view::DEF, overloads: intrinsics!(@overloads $overloads), immediates: &$immediates },
        )*)*];
    };
}
use intrinsics;
