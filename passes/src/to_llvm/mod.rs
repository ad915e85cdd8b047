//! Lowerings to the `llvm` dialect.

mod arith;
mod c_interface;
mod convention;
mod descriptor;
mod elementwise;
mod func;
mod index;
mod math;
mod numbers;
mod passes;
mod types;
mod whole;

pub use arith::{arith_patterns, ub_patterns};
pub use descriptor::{Descriptor, Part};
pub use func::func_patterns;
pub use index::index_patterns;
pub use math::{math_patterns, math_patterns_with_calls};
pub use numbers::number_patterns;
pub use passes::*;
pub use types::{LlvmConverter, LlvmTypes};
pub use whole::{FinishLowering, LowerToLlvm};

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<ArithToLlvm>(),
    PassInfo::of::<ConvertToLlvm>(),
    PassInfo::of::<FinishLowering>(),
    PassInfo::of::<FuncToLlvm>(),
    PassInfo::of::<IndexToLlvm>(),
    PassInfo::of::<MathToLlvm>(),
    PassInfo::of::<UbToLlvm>(),
    PassInfo::of_pipeline::<LowerToLlvm>(),
];
