//! Keeps memory alive for launches that outlast their function.

use weft_dialects::dataflow::{GraphLaunch, GraphWait, Synchronize, ThreadLaunch, ThreadWait, ThreadYield};
use weft_dialects::{func, llvm, memref};

use super::emit::Emit;
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmTypes, Part};

/// In each function or thread that, itself or by a call, leaves a launch without a wait, has the runtime
/// free some buffers once all tasks have ended: stack buffers that escape, and those that a function with
/// no caller frees on its way out.
pub(super) fn keep_buffers_alive(root: Op, rw: &mut Rewriter) {
    for (function, has_callers) in careless_functions(root, rw) {
        for buffer in function.find_all::<memref::Alloca>(rw) {
            let is_access = |user: Op| user.is::<memref::Load>(rw) || user.is::<memref::Store>(rw);
            let (ty, sizes) = (buffer.memref(rw).ty(rw), buffer.dynamic_sizes(rw));
            if let Some(descriptor) =
                descriptor_type(rw, ty).filter(|_| !buffer.memref(rw).users(rw).all(is_access))
            {
                let lasting = memref::Alloc::build(rw.before(buffer), ty, &sizes);
                lasting.set_symbol_operands(rw, &buffer.symbol_operands(rw));
                lasting.set_alignment(rw, buffer.alignment(rw));
                free_at_end(lasting.memref(rw), descriptor, rw);
                rw.replace_op(buffer, lasting);
            }
        }
        for free in function.find_all::<memref::Dealloc>(rw) {
            let is_final =
                !has_callers && free.block(rw).last_op(rw).is_some_and(|last| last.is::<func::Return>(rw));
            let memory = free.memref(rw);
            if let Some(descriptor) = descriptor_type(rw, memory.ty(rw)).filter(|_| is_final) {
                free_at_end(memory, descriptor, rw.before(free));
                rw.erase_op(free);
            }
        }
    }
}

/// The struct that `ty` lowers to, if it is a ranked memref in ordinary memory.
fn descriptor_type(cx: &Context, ty: Type) -> Option<Type> {
    LlvmTypes::new(cx, 0).lower(cx, ty).filter(|_| ty.is::<MemRefType>(cx) && ty.memory_space(cx).is_none())
}

fn free_at_end(memory: Value, descriptor: Type, rw: &mut Rewriter) {
    let block = Descriptor(rw.reinterpret(memory, descriptor)).get(rw, Part::Allocated);
    llvm::Call::external(rw, "weftLaunchKeepMemory", &[block], None);
}

/// Each with whether anything calls it.
fn careless_functions(root: Op, ir: &Ir) -> Vec<(Op, bool)> {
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
            all.push((function, callers.contains_key(&function)));
            careless.extend(callers.remove(&function).into_iter().flatten());
        }
    }
    all
}
