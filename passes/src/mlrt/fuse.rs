//! Merging ops of which one can do the work of several.

use weft::declare::OpDef;
use weft_dialects::func::{self, Func};
use weft_dialects::{mlrt, tf_mlrt};

use super::functions::top_level;
use crate::prelude::*;

/// Merges adjacent awaits, all reads of the resource table, and a promise with the return after it.
#[pass(name = "tf-mlrt-fuse")]
pub struct Fuse {}

impl Pass for Fuse {
    type Anchor = Func;

    fn run(&self, func: Func, rw: &mut Rewriter) -> Result {
        fuse_awaits(rw, func);
        fuse_resource_reads(rw, func);
        fuse_promise_and_return(rw, func);
        Ok(())
    }
}

/// Each kind of await, and the op that does many of them.
const AWAITS: [(&OpDef, &OpDef); 3] = [
    (tf_mlrt::Await::DEF, tf_mlrt::AwaitAll::DEF),
    (mlrt::AwaitHandle::DEF, mlrt::AwaitAllHandle::DEF),
    (mlrt::AwaitControl::DEF, mlrt::AwaitAllControl::DEF),
];

fn fuse_awaits(rw: &mut Rewriter, func: Func) {
    let ops: Vec<(&OpDef, Op)> = top_level::<Op>(rw, func).into_iter().map(|op| (op.def(rw), op)).collect();
    for run in ops.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1) {
        if let Some(&(_, fused)) = AWAITS.iter().find(|(single, _)| *single == run[0].0) {
            merge(rw, &run.iter().map(|entry| entry.1).collect::<Vec<_>>(), OpState::new(fused));
        }
    }
}

fn fuse_resource_reads(rw: &mut Rewriter, func: Func) {
    let reads = top_level::<tf_mlrt::GetResource>(rw, func);
    if reads.len() > 1 {
        let mut state = OpState::new(tf_mlrt::GetResource::DEF);
        let indices = reads.iter().flat_map(|read| read.indices(rw).elements(rw)).copied();
        state.set(rw, "indices", ArrayAttr::get(rw, indices));
        merge(rw, &reads.into_iter().map(Op::from).collect::<Vec<_>>(), state);
    }
}

/// Replaces `ops` by one at the place of the first, with all their operands and results.
fn merge(rw: &mut Rewriter, ops: &[Op], mut state: OpState) {
    state.operands = ops.iter().flat_map(|op| op.operands(rw)).collect();
    state.result_types = ops.iter().flat_map(|op| op.result_types(rw)).collect();
    let merged = rw.before(ops[0]).create(&state);
    let results: Vec<_> = ops.iter().flat_map(|op| op.results(rw)).zip(merged.results(rw)).collect();
    results.into_iter().for_each(|(old, new)| rw.replace_all_uses(old, new));
    rw.erase_ops(ops);
}

fn fuse_promise_and_return(rw: &mut Rewriter, func: Func) -> Option<Rewritten> {
    let exit =
        func.entry(rw)?.last_op(rw).filter(|op| op.is::<func::Return>(rw) && op.operands(rw).len() == 0)?;
    let last = exit.previous(rw)?.cast::<tf_mlrt::Promise>(rw)?;
    let (promise, tensor) = (last.promise(rw), last.tensor(rw));
    tf_mlrt::PromiseReturn::build(rw.before(last), promise, tensor);
    Some(rw.erase_ops(&[*last, exit]))
}
