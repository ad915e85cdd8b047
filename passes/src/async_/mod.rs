//! Lowering of the `async` dialect, and reference counting.

mod coroutine;
mod counting;
mod outline;
mod parallel;
mod to_llvm;
mod to_runtime;

pub use counting::{
    Calls, CountMissingRefs, PolicyBasedRefCounting, RefCounting, RefCountingOpt, VerifyRefCounts,
    count_references,
};
pub use parallel::{AutoParallelFor, ParallelFor};
pub use to_llvm::AsyncToLlvm;
pub use to_runtime::{AsyncFuncToRuntime, AsyncToRuntime};
use weft_dialects::scf;

use crate::lower::ForallToParallel;
use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<AsyncFuncToRuntime>(),
    PassInfo::of::<AsyncToLlvm>(),
    PassInfo::of::<AsyncToRuntime>(),
    PassInfo::of::<AutoParallelFor>(),
    PassInfo::of::<CountMissingRefs>(),
    PassInfo::of::<ParallelFor>(),
    PassInfo::of::<PolicyBasedRefCounting>(),
    PassInfo::of::<RefCounting>(),
    PassInfo::of::<RefCountingOpt>(),
    PassInfo::of::<VerifyRefCounts>(),
    PassInfo::of_pipeline::<LowerAsync>(),
];

/// Puts parallel loops on threads, and takes `async` from whatever stage it is at to calls of the runtime.
#[pass(name = "lower-async")]
pub struct LowerAsync {}

impl PipelinePass for LowerAsync {
    fn pipeline(&self, root: Op, ir: &Ir) -> Pipeline {
        let mut pipeline = Pipeline::new();
        if root.walk(ir).any(|op| op.is::<scf::Parallel>(ir) || op.is::<scf::Forall>(ir)) {
            pipeline = pipeline.pass(ForallToParallel).pass(AutoParallelFor {});
        } else if !root.walk(ir).any(|op| is_concerned(op, ir)) {
            return pipeline;
        }
        pipeline.pass(AsyncToRuntime { record_causes: true }).pass(CountMissingRefs {}).pass(AsyncToLlvm {})
    }
}

/// Whether `op` is of `async`, or brings in a value of a counted type.
fn is_concerned(op: Op, ir: &Ir) -> bool {
    let signature =
        op.cast::<FunctionOp>(ir).map(|function| [function.parameter_types(ir), function.return_types(ir)]);
    let mut types = op.result_types(ir).chain(signature.into_iter().flatten().flatten());
    op.name(ir).starts_with("async.") || types.any(|ty| ty.is_counted(ir))
}
