//! Keeps stack buffers alive for launches that outlast their function.

use weft_dialects::dataflow::{GraphLaunch, GraphWait, Synchronize, ThreadLaunch, ThreadWait, ThreadYield};
use weft_dialects::{llvm, memref};

use super::emit::Emit;
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmTypes, Part};

/// Moves to the heap, until all tasks have ended, each stack buffer that a launch could use after its function or thread
/// has ended: those that escape in one that, itself or by a call, leaves a launch without a wait.
pub(super) fn keep_stack_buffers_alive(root: Op, rw: &mut Rewriter) {
    for function in careless_functions(root, rw) {
        for buffer in function.find_all::<memref::Alloca>(rw) {
            let is_access = |user: Op| user.is::<memref::Load>(rw) || user.is::<memref::Store>(rw);
            let (ty, sizes) = (buffer.memref(rw).ty(rw), buffer.dynamic_sizes(rw));
            if !buffer.memref(rw).users(rw).all(is_access)
                && ty.memory_space(rw).is_none()
                && let Some(lowered) = LlvmTypes::new(rw, 0).lower(rw, ty)
            {
                let lasting = memref::Alloc::build(rw.before(buffer), ty, &sizes);
                lasting.set_symbol_operands(rw, &buffer.symbol_operands(rw));
                lasting.set_alignment(rw, buffer.alignment(rw));
                let descriptor = Descriptor(rw.reinterpret(lasting.memref(rw), lowered));
                let block = descriptor.get(rw, Part::Allocated);
                llvm::Call::external(rw, "weftLaunchKeepMemory", &[block], None);
                rw.replace_op(buffer, lasting);
            }
        }
    }
}

fn careless_functions(root: Op, ir: &Ir) -> Vec<Op> {
    let home = |op: Op| op.ancestors(ir).find(|ancestor| ancestor.is_isolated(ir));
    let (mut awaited, mut careless, mut callers) =
        (Set::default(), Vec::new(), Map::<Op, Vec<Op>>::default());
    // Backwards, so that a launch is seen after those that depend on it.
    for op in root.walk(ir).collect::<Vec<_>>().into_iter().rev() {
        let is_launch = op.is::<ThreadLaunch>(ir) || op.is::<GraphLaunch>(ir);
        let mut users = op.results(ir).flat_map(|result| result.users(ir));
        if op.is::<ThreadWait>(ir)
            || op.is::<GraphWait>(ir)
            || op.is::<ThreadYield>(ir)
            || ((is_launch || op.is::<Synchronize>(ir))
                && users.any(|user| user.block(ir) == op.block(ir) && awaited.contains(&user)))
        {
            awaited.insert(op);
        } else if is_launch {
            careless.extend(home(op));
        } else if let Some(callee) = op.cast::<CallOp>(ir).and_then(|call| call.resolve(ir)) {
            callers.entry(callee).or_default().extend(home(op));
        }
    }
    let (mut all, mut seen) = (Vec::new(), Set::default());
    while let Some(function) = careless.pop() {
        if seen.insert(function) {
            all.push(function);
            careless.extend(callers.remove(&function).into_iter().flatten());
        }
    }
    all
}
