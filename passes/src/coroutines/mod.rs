//! Splitting of coroutines into state machines.
//!
//! A coroutine becomes two functions. The original runs up to its first suspension. A copy, whose
//! address is the first word of the frame, goes on from whichever suspension the frame names.

mod anatomy;
mod buffers;
mod emit;
mod frame;
mod segments;
mod split;

pub use buffers::{DynamicAllocasToHeap, buffer_layout, prepare_for_llvm};
use weft_dialects::llvm;

use self::anatomy::Coroutine;
use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[PassInfo::of::<SplitCoroutines>(), PassInfo::of::<DynamicAllocasToHeap>()];

/// Turns functions that use `llvm.intr.coro.*` into plain state machines.
///
/// Values that live across a suspension move to the coroutine's frame, and share a slot where their
/// lives do not overlap. Stack buffers move to the frame too, or to the heap if their size is known
/// only at run time.
#[pass(name = "split-coroutines")]
pub struct SplitCoroutines {}

impl Pass for SplitCoroutines {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let mut next_suffix = 0;
        let functions: Vec<llvm::Func> = module.body(rw).ops(rw).filter_map(|op| op.cast(rw)).collect();
        for function in functions {
            lower_handle_operations(function, rw)?;
            if let Some(coroutine) = Coroutine::normalize(function, rw)? {
                let name = format!("{}.resume", function.sym_name(rw).value(rw));
                let name = module.fresh_symbol_name(rw, &name, &mut next_suffix);
                split::split(&coroutine, name, rw)?;
            }
        }
        Ok(())
    }
}

/// Lowers what any function may do with the handle of a coroutine.
fn lower_handle_operations(function: llvm::Func, rw: &mut Rewriter) -> Result {
    let is_relevant = |op: &Op| {
        op.is::<llvm::CoroResume>(rw) || op.is::<llvm::CoroPromise>(rw) || op.is::<llvm::CallIntrinsic>(rw)
    };
    for op in function.walk(rw).filter(is_relevant).collect::<Vec<_>>() {
        rw.before(op);
        if let Some(call) = op.cast::<llvm::CallIntrinsic>(rw) {
            let name = call.intrin(rw).value(rw);
            if name.starts_with("llvm.coro.") {
                return Err(
                    op.error(rw, format_args!("calls '{name}', which only LLVM's own splitting supports"))
                );
            }
        } else if op.is::<llvm::CoroResume>(rw) {
            let handle = op.operand(rw, 0);
            let resume = emit::load(rw, llvm::ptr(rw), handle);
            llvm::Call::indirect(rw, resume, &[handle], None);
            rw.erase_op(op);
        } else {
            let [alignment, is_backward] = [1, 2].map(|index| op.operand(rw, index).constant_integer(rw));
            let (Some(alignment @ 1..), Some(is_backward)) = (alignment, is_backward) else {
                return Err(op.error(rw, "needs a constant alignment and direction"));
            };
            let offset = frame::promise_offset(alignment as u64) as i64;
            let moved = emit::offset(rw, op.operand(rw, 0), if is_backward == 0 { offset } else { -offset });
            rw.replace_op(op, moved);
        }
    }
    Ok(())
}
