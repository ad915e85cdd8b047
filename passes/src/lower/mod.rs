//! Lowerings between the dialects above `llvm`.

pub(crate) mod arith_expand;
mod expand_memref;
mod linalg_to_loops;
mod parallel_loops;
mod scf_to_cf;

pub use arith_expand::ArithExpand;
pub use expand_memref::{ExpandRealloc, ExpandStridedMetadata};
pub use linalg_to_loops::LinalgToLoops;
pub(crate) use linalg_to_loops::evaluate as evaluate_affine;
pub use parallel_loops::ForallToParallel;
pub use scf_to_cf::{ScfToCf, lower_scf_except};

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<ArithExpand>(),
    PassInfo::of::<ExpandRealloc>(),
    PassInfo::of::<ExpandStridedMetadata>(),
    PassInfo::of::<ForallToParallel>(),
    PassInfo::of::<LinalgToLoops>(),
    PassInfo::of::<ScfToCf>(),
];
