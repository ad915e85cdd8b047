//! Lowerings to the `llvm` dialect.

mod arith;
mod c_interface;
mod cf;
mod convention;
mod descriptor;
mod elementwise;
mod func;
mod index;
mod math;
mod memref;
mod numbers;
mod passes;
mod strings;
mod types;
mod vector;
mod whole;

pub use arith::{arith_patterns, ub_patterns};
pub use cf::cf_patterns;
pub(crate) use convention::{Store, copy_ranked_descriptor};
pub use descriptor::{Descriptor, Part};
pub use func::func_patterns;
pub use index::index_patterns;
pub use math::{math_patterns, math_patterns_with_calls};
pub use memref::{Allocator, memref_patterns};
pub(crate) use memref::{generic_atomic_rmw, with_own_stack};
pub use numbers::number_patterns;
pub use passes::*;
pub(crate) use strings::c_string;
pub use types::{LlvmConverter, LlvmTypes};
pub use vector::vector_patterns;
pub use whole::{FinishLowering, LowerToLlvm};

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<ArithToLlvm>(),
    PassInfo::of::<CfToLlvm>(),
    PassInfo::of::<ConvertToLlvm>(),
    PassInfo::of::<FinishLowering>(),
    PassInfo::of::<FuncToLlvm>(),
    PassInfo::of::<IndexToLlvm>(),
    PassInfo::of::<MathToLlvm>(),
    PassInfo::of::<MemRefToLlvm>(),
    PassInfo::of::<UbToLlvm>(),
    PassInfo::of::<VectorToLlvm>(),
    PassInfo::of_pipeline::<LowerToLlvm>(),
];
