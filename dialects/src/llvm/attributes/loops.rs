//! Hints to LLVM's loop transforms. A `followup` field annotates a loop that the transform makes.

use weft::prelude::*;

use super::{AccessGroupAttr, FusedLocation, List};

/// What the optimiser is told about the loop that a branch closes.
#[attribute_def(name = "llvm.loop_annotation", alias = "loop_annotation", format = "`<` struct(params) `>`")]
pub struct LoopAnnotationAttr {
    #[name = "disableNonforced"]
    disable_nonforced: Option<BoolAttr>,
    vectorize: Option<LoopVectorizeAttr>,
    interleave: Option<LoopInterleaveAttr>,
    unroll: Option<LoopUnrollAttr>,
    #[name = "unrollAndJam"]
    unroll_and_jam: Option<LoopUnrollAndJamAttr>,
    licm: Option<LoopLicmAttr>,
    distribute: Option<LoopDistributeAttr>,
    pipeline: Option<LoopPipelineAttr>,
    peeled: Option<LoopPeeledAttr>,
    unswitch: Option<LoopUnswitchAttr>,
    #[name = "mustProgress"]
    must_progress: Option<BoolAttr>,
    #[name = "isVectorized"]
    is_vectorized: Option<BoolAttr>,
    #[name = "startLoc"]
    start_loc: Option<FusedLocation>,
    #[name = "endLoc"]
    end_loc: Option<FusedLocation>,
    #[name = "parallelAccesses"]
    #[default(&[])]
    parallel_accesses: List<AccessGroupAttr>,
}

/// Whether and how to vectorise a loop.
#[attribute_def(name = "llvm.loop_vectorize", alias = "loop_vectorize", format = "`<` struct(params) `>`")]
pub struct LoopVectorizeAttr {
    disable: Option<BoolAttr>,
    #[name = "predicateEnable"]
    predicate_enable: Option<BoolAttr>,
    #[name = "scalableEnable"]
    scalable_enable: Option<BoolAttr>,
    width: Option<IntegerAttr>,
    #[name = "followupVectorized"]
    followup_vectorized: Option<LoopAnnotationAttr>,
    #[name = "followupEpilogue"]
    followup_epilogue: Option<LoopAnnotationAttr>,
    #[name = "followupAll"]
    followup_all: Option<LoopAnnotationAttr>,
}

/// How many iterations of a loop to interleave.
#[attribute_def(name = "llvm.loop_interleave", alias = "loop_interleave", format = "`<` struct(params) `>`")]
pub struct LoopInterleaveAttr {
    count: IntegerAttr,
}

/// Whether and how to unroll a loop.
#[attribute_def(name = "llvm.loop_unroll", alias = "loop_unroll", format = "`<` struct(params) `>`")]
pub struct LoopUnrollAttr {
    disable: Option<BoolAttr>,
    count: Option<IntegerAttr>,
    #[name = "runtimeDisable"]
    runtime_disable: Option<BoolAttr>,
    full: Option<BoolAttr>,
    #[name = "followupUnrolled"]
    followup_unrolled: Option<LoopAnnotationAttr>,
    #[name = "followupRemainder"]
    followup_remainder: Option<LoopAnnotationAttr>,
    #[name = "followupAll"]
    followup_all: Option<LoopAnnotationAttr>,
}

/// Whether and how to unroll an outer loop and fuse the copies of its inner one.
#[attribute_def(
    name = "llvm.loop_unroll_and_jam",
    alias = "loop_unroll_and_jam",
    format = "`<` struct(params) `>`"
)]
pub struct LoopUnrollAndJamAttr {
    disable: Option<BoolAttr>,
    count: Option<IntegerAttr>,
    #[name = "followupOuter"]
    followup_outer: Option<LoopAnnotationAttr>,
    #[name = "followupInner"]
    followup_inner: Option<LoopAnnotationAttr>,
    #[name = "followupRemainderOuter"]
    followup_remainder_outer: Option<LoopAnnotationAttr>,
    #[name = "followupRemainderInner"]
    followup_remainder_inner: Option<LoopAnnotationAttr>,
    #[name = "followupAll"]
    followup_all: Option<LoopAnnotationAttr>,
}

/// Whether to hoist invariant code out of a loop.
#[attribute_def(name = "llvm.loop_licm", alias = "loop_licm", format = "`<` struct(params) `>`")]
pub struct LoopLicmAttr {
    disable: Option<BoolAttr>,
    #[name = "versioningDisable"]
    versioning_disable: Option<BoolAttr>,
}

/// Whether to split a loop into several.
#[attribute_def(name = "llvm.loop_distribute", alias = "loop_distribute", format = "`<` struct(params) `>`")]
pub struct LoopDistributeAttr {
    disable: Option<BoolAttr>,
    #[name = "followupCoincident"]
    followup_coincident: Option<LoopAnnotationAttr>,
    #[name = "followupSequential"]
    followup_sequential: Option<LoopAnnotationAttr>,
    #[name = "followupFallback"]
    followup_fallback: Option<LoopAnnotationAttr>,
    #[name = "followupAll"]
    followup_all: Option<LoopAnnotationAttr>,
}

/// Whether and how to overlap the iterations of a loop.
#[attribute_def(name = "llvm.loop_pipeline", alias = "loop_pipeline", format = "`<` struct(params) `>`")]
pub struct LoopPipelineAttr {
    disable: Option<BoolAttr>,
    initiationinterval: Option<IntegerAttr>,
}

/// How many iterations were peeled off a loop.
#[attribute_def(name = "llvm.loop_peeled", alias = "loop_peeled", format = "`<` struct(params) `>`")]
pub struct LoopPeeledAttr {
    count: Option<IntegerAttr>,
}

/// Whether to move partly invariant conditions out of a loop.
#[attribute_def(name = "llvm.loop_unswitch", alias = "loop_unswitch", format = "`<` struct(params) `>`")]
pub struct LoopUnswitchAttr {
    #[name = "partialDisable"]
    partial_disable: Option<BoolAttr>,
}
