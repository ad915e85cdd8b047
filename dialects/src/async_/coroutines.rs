//! The skeleton of a coroutine. Each op stands for the LLVM intrinsic of its name.

use weft::declare::OpDef;
use weft::prelude::*;

use super::{CoroHandleType, CoroIdType, CoroStateType};

pub(super) const OPS: &[&OpDef] = ops![CoroId, CoroBegin, CoroFree, CoroEnd, CoroSave, CoroSuspend];

/// Marks its function as a coroutine.
#[op(name = "async.coro.id")]
#[format("attr-dict")]
pub struct CoroId {
    id: OpResult<CoroIdType>,
}

/// Allocates the coroutine's frame.
#[op(name = "async.coro.begin")]
#[format("$id attr-dict")]
pub struct CoroBegin {
    id: Operand<CoroIdType>,
    handle: OpResult<CoroHandleType>,
}

/// Frees the coroutine's frame.
#[op(name = "async.coro.free")]
#[format("$id `,` $handle attr-dict")]
pub struct CoroFree {
    id: Operand<CoroIdType>,
    handle: Operand<CoroHandleType>,
}

/// Goes back to whoever resumed the coroutine. Only the first call runs the ops after it.
#[op(name = "async.coro.end")]
#[format("$handle attr-dict")]
pub struct CoroEnd {
    handle: Operand<CoroHandleType>,
}

/// Saves the coroutine's state. From here on another thread may resume it.
#[op(name = "async.coro.save")]
#[format("$handle attr-dict")]
pub struct CoroSave {
    handle: Operand<CoroHandleType>,
    state: OpResult<CoroStateType>,
}

/// Suspends the coroutine by way of `suspend_dest`. It goes on at `resume_dest`, or at `cleanup_dest` if
/// it is destroyed instead.
#[op(name = "async.coro.suspend", traits(Terminator), implements(Suspension), verify)]
#[format("$state `,` $suspend_dest `,` $resume_dest `,` $cleanup_dest attr-dict")]
pub struct CoroSuspend {
    state: Operand<CoroStateType>,
    suspend_dest: Successor,
    resume_dest: Successor,
    cleanup_dest: Successor,
}

impl Suspension for CoroSuspend {
    fn resumption(self, _: &Ir) -> usize {
        1
    }
}

impl Verify for CoroSuspend {
    fn verify(self, ir: &Ir) -> Result {
        let takes_nothing = |block: Block| block.arguments(ir).len() == 0;
        ensure!(self.successors(ir).all(takes_nothing), "passes no values, so its successors may take none");
        Ok(())
    }
}
