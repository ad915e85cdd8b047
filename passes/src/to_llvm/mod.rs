//! Lowerings to the `llvm` dialect.

mod arith;
mod elementwise;
mod index;
mod math;

pub use arith::{arith_patterns, ub_patterns};
pub use index::index_patterns;
pub use math::{math_patterns, math_patterns_with_calls};

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[];
