//! Turning a function that awaits into a coroutine that suspends.
//!
//! ```text
//! entry:    create the results and the frame
//! ...       the body; an await suspends, and then goes on or to `failed`
//! failed:   fail every result
//! done:     free the frame
//! destroy:  free the frame of a coroutine that will never be resumed
//! suspend:  return the results, the first time that control gets here
//! ```

use weft_dialects::async_::{self, Await, TokenType, ValueType, is_exit};
use weft_dialects::{cf, func, llvm, memref, scf};

use crate::lower::lower_scf_except;
use crate::prelude::*;
use crate::to_llvm::c_string;

/// Where a coroutine's body starts to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    /// On the caller's thread, as an `async.func` does.
    Inline,
    /// On one of the runtime's threads, as a task does.
    Scheduled,
}

/// Makes a coroutine of `function`, whose body ends in `async.yield` or `async.return`. With
/// `records_causes`, an assertion that fails tells the runtime its message.
pub(super) fn make_coroutine(
    function: func::Func,
    start: Start,
    records_causes: bool,
    rw: &mut Rewriter,
) -> Result {
    let Some(entry) = function.entry(rw) else { return Ok(()) };
    expose_exits(function, rw)?;
    let exits: Vec<Op> = function.body(rw).ops(rw).filter(|&op| is_exit(op, rw) || is_end(op, rw)).collect();
    let body = rw.split_block(Point::Start(entry));
    let location = function.location(rw);
    let mut frame = Frame::new(function, rw.at(Point::End(entry)).with_location(location));
    match start {
        Start::Inline => _ = cf::Br::build(rw, body, &[]),
        Start::Scheduled => {
            frame.suspend(rw, body, |rw, handle| _ = async_::RuntimeResume::build(rw, handle))
        }
    }
    // From last to first, so that each op moves to a new block once.
    for op in exits.into_iter().rev() {
        rw.before(op);
        if let Some(assertion) = op.cast(rw) {
            frame.lower_assert(assertion, records_causes, rw);
        } else if is_end(op, rw) {
            frame.lower_end(op, rw);
        } else {
            frame.lower_await(op, rw);
        }
    }
    mark_as_coroutine(function, rw);
    Ok(())
}

fn is_end(op: Op, ir: &Ir) -> bool {
    op.is::<async_::Yield>(ir) || op.is::<async_::Return>(ir)
}

/// Lowers the structured ops that hold an [exit](is_exit) to blocks, which can branch to the coroutine's.
fn expose_exits(function: func::Func, rw: &mut Rewriter) -> Result {
    // `convert-scf-to-cf` leaves these around the blocks of a task.
    let wrappers: Vec<scf::ExecuteRegion> = function.body(rw).ops(rw).filter_map(|op| op.cast(rw)).collect();
    wrappers.into_iter().rev().for_each(|wrapper| wrapper.inline(rw));
    let (mut holders, mut kept) = (Vec::new(), Set::default());
    for op in function.body(rw).ops(rw).filter(|op| op.region_count(rw) > 0) {
        find_exits(op, rw, &mut holders, &mut kept);
    }
    if holders.is_empty() {
        return Ok(());
    }
    for holder in holders {
        if let Some(scope) = holder.cast::<memref::AllocaScope>(rw) {
            // The stack does not last across a suspension: these buffers end with the coroutine's frame.
            let body = scope.body_region(rw).entry(rw).expect("it holds an exit");
            rw.replace_with_block(scope, body, &[]);
        } else if !holder.name(rw).starts_with("scf.") {
            let error =
                holder.error(rw, "holds an await or an assertion, so its task would have to leave it midway");
            return Err(error.note("inside a task, only the ops of 'scf' may hold them"));
        }
    }
    lower_scf_except(*function, rw, |op| kept.contains(&op))
}

/// Whether `op` is or holds an exit. Ops that hold one go to `holders`, and other ops with regions to `kept`.
fn find_exits(op: Op, ir: &Ir, holders: &mut Vec<Op>, kept: &mut Set<Op>) -> bool {
    if op.region_count(ir) == 0 {
        return is_exit(op, ir);
    }
    let is_own_scope = op.is_isolated(ir) || op.is::<async_::Execute>(ir);
    let inner = op.regions(ir).filter(|_| !is_own_scope).flat_map(|region| region.ops(ir));
    let holds = weft::with_stack(|| inner.fold(false, |found, op| find_exits(op, ir, holders, kept) | found));
    if holds {
        holders.push(op);
    } else {
        kept.insert(op);
    }
    holds
}

fn mark_as_coroutine(function: func::Func, rw: &mut Rewriter) {
    let old = function.attribute(rw, "passthrough").and_then(|list| list.cast::<ArrayAttr>(rw));
    let mut flags = old.map_or_else(Vec::new, |list| list.elements(rw).to_vec());
    flags.push(StringAttr::get(rw, async_::COROUTINE_FLAG).into());
    rw.set_attribute(function, "passthrough", ArrayAttr::get(rw, flags));
}

/// What the ops of a coroutine's body refer to once they are lowered.
struct Frame {
    /// The token, if there is one, and then the values.
    results: Values,
    handle: Value,
    failed: Option<Block>,
    done: Block,
    destroy: Block,
    suspend: Block,
}

impl Frame {
    /// Builds the results and the frame at the rewriter's point, and the blocks that end the function.
    fn new(function: func::Func, rw: &mut Rewriter) -> Self {
        let types = function.return_types(rw);
        let results: Values =
            types.iter().map(|&ty| async_::RuntimeCreate::build(rw, ty).result(rw)).collect();
        let id = async_::CoroId::build(rw).id(rw);
        let handle = async_::CoroBegin::build(rw, id).handle(rw);
        let region = function.body(rw);
        let [done, destroy, suspend] = [(); 3].map(|()| rw.append_block(region, &[]));
        for block in [done, destroy] {
            rw.within(Point::End(block), |rw| {
                async_::CoroFree::build(rw, id, handle);
                cf::Br::build(rw, suspend, &[]);
            });
        }
        rw.within(Point::End(suspend), |rw| {
            async_::CoroEnd::build(rw, handle);
            func::Return::build(rw, &results);
        });
        Self { results, handle, failed: None, done, destroy, suspend }
    }

    /// Ends the present block with a suspension. `arrange` has the coroutine resumed, at `resume`.
    fn suspend(&self, rw: &mut Rewriter, resume: Block, arrange: impl FnOnce(&mut Rewriter, Value)) {
        let state = async_::CoroSave::build(rw, self.handle).state(rw);
        arrange(rw, self.handle);
        async_::CoroSuspend::build(rw, state, self.suspend, resume, self.destroy);
    }

    fn failed(&mut self, rw: &mut Rewriter) -> Block {
        *self.failed.get_or_insert_with(|| {
            let block = rw.insert_block_before(self.done, &[]);
            rw.within(Point::End(block), |rw| {
                self.results.iter().for_each(|&result| _ = async_::RuntimeSetError::build(rw, result));
                cf::Br::build(rw, self.done, &[]);
            });
            block
        })
    }

    fn lower_assert(&mut self, assertion: cf::Assert, records_cause: bool, rw: &mut Rewriter) {
        let (holds, message, mut failed) = (assertion.arg(rw), assertion.msg(rw), self.failed(rw));
        if records_cause {
            let recording = rw.insert_block_before(failed, &[]);
            rw.within(Point::End(recording), |rw| {
                let text = c_string(rw, *assertion, "assert_msg", message);
                llvm::Call::external(rw, "weftRecordError", &[text], None);
                cf::Br::build(rw, failed, &[]);
            });
            failed = recording;
        }
        let rest = rw.split_block(Point::After(*assertion));
        cf::CondBr::build(rw, holds, rest, &[], failed, &[]);
        rw.erase_op(assertion);
    }

    fn lower_await(&mut self, op: Op, rw: &mut Rewriter) {
        let awaited = op.operand(rw, 0);
        let rest = rw.split_block(Point::After(op));
        let mut resume = rest;
        if may_fail(op, rw) {
            let failed = self.failed(rw);
            resume = rw.insert_block_before(rest, &[]);
            rw.within(Point::End(resume), |rw| {
                let is_error = async_::RuntimeIsError::build(rw, awaited).is_error(rw);
                cf::CondBr::build(rw, is_error, failed, &[], rest, &[]);
            });
        }
        self.suspend(rw, resume, |rw, handle| _ = async_::RuntimeAwaitAndResume::build(rw, awaited, handle));
        replace_with_payload(op, rw.at(Point::Start(rest)));
    }

    /// The values are ready before the token is, so that whoever awaits the token finds them so.
    fn lower_end(&self, end: Op, rw: &mut Rewriter) {
        let has_token = self.results.first().is_some_and(|first| first.ty(rw).is::<TokenType>(rw));
        let (token, values) = self.results.split_at(usize::from(has_token));
        for (index, &value) in values.iter().enumerate() {
            let payload = end.operand(rw, index);
            async_::RuntimeStore::build(rw, payload, value);
            async_::RuntimeSetAvailable::build(rw, value);
        }
        token.iter().for_each(|&token| _ = async_::RuntimeSetAvailable::build(rw, token));
        cf::Br::build(rw, self.done, &[]);
        rw.erase_op(end);
    }
}

/// Whether an await must check for an error.
pub(super) fn may_fail(op: Op, ir: &Ir) -> bool {
    !op.operand(ir, 0).ty(ir).is::<ValueType>(ir) || op.attribute(ir, Await::INFALLIBLE).is_none()
}

/// Replaces an await with a read of the payload at the rewriter's point, if it has one.
pub(super) fn replace_with_payload(op: Op, rw: &mut Rewriter) {
    if op.result_count(rw) > 0 {
        let value = op.operand(rw, 0);
        let load = async_::RuntimeLoad::build(rw, value);
        rw.replace_op(op, load);
    } else {
        rw.erase_op(op);
    }
}
