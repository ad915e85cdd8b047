//! From tasks, async functions and awaits to coroutines and the ops of the runtime.

use weft_dialects::async_::{self, Await, AwaitAll};
use weft_dialects::{arith, cf, func};

use super::coroutine::{Start, make_coroutine, may_fail, replace_with_payload};

use super::outline::Outliner;
use crate::isolated::for_each_body;
use crate::prelude::*;

/// Turns each `async.func` into a coroutine, and each `async.call` into a plain call.
#[pass(name = "async-func-to-async-runtime")]
pub struct AsyncFuncToRuntime {}

impl Pass for AsyncFuncToRuntime {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let mut coroutines = Vec::new();
        for op in module.walk(rw).filter(|&op| is_function_or_call(op, rw)).collect::<Vec<_>>() {
            coroutines.extend(make_plain(op, rw).map(|function| (function, Start::Inline)));
        }
        make_coroutines(&coroutines, false, rw)
    }
}

/// Lowers every op of `async` to coroutines and the ops of the runtime, `async.func` included.
///
/// An await in a task or an async function suspends it, at any depth of `scf`; any other blocks.
#[pass(name = "async-to-async-runtime")]
pub struct AsyncToRuntime {
    /// Tells Weft's runtime the message of an assertion that fails a task, for the program's last words.
    pub record_causes: bool,
}

impl Pass for AsyncToRuntime {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let (mut outliner, mut coroutines) = (Outliner::default(), Vec::new());
        let mut ops = module.post_order(rw);
        ops.retain(|&op| op.is::<async_::Execute>(rw) || is_function_or_call(op, rw));
        // Inner tasks go first, so that each op is copied once.
        for op in ops {
            match op.cast(rw) {
                Some(task) => coroutines.push((outliner.task(rw, task)?, Start::Scheduled)),
                None => coroutines.extend(make_plain(op, rw).map(|function| (function, Start::Inline))),
            }
        }
        make_coroutines(&coroutines, self.record_causes, rw)?;
        for_each_body(*module, rw, &|function, rw| {
            function
                .find_shallow(rw, |op| is_lowered_in_place(op, rw))
                .into_iter()
                .for_each(|op| lower_in_place(op, rw));
            Ok(())
        })
    }
}

fn is_function_or_call(op: Op, ir: &Ir) -> bool {
    op.is::<async_::Func>(ir) || op.is::<async_::Call>(ir)
}

/// Replaces an `async.func` or an `async.call` with its twin in `func`, and returns the former's.
fn make_plain(op: Op, rw: &mut Rewriter) -> Option<func::Func> {
    let is_function = op.is::<async_::Func>(rw);
    let mut state = OpState::new(if is_function { func::Func::DEF } else { func::Call::DEF });
    state.operands = op.operands(rw).collect();
    state.result_types = op.result_types(rw).collect();
    state.attributes = op.discardable_attributes(rw).into();
    op.properties(rw).for_each(|(name, value)| state.set(rw, name, value));
    let twin = rw.before(op).create(&state);
    if is_function {
        rw.swap_regions(op, twin);
    }
    rw.replace_op(op, twin);
    twin.cast(rw)
}

fn make_coroutines(coroutines: &[(func::Func, Start)], records_causes: bool, rw: &mut Rewriter) -> Result {
    // A function inside another, by way of a module, cannot go to a thread of its own.
    let is_outermost = |entry: &&(func::Func, Start)| entry.0.enclosing::<FunctionOp>(rw).is_none();
    let (outermost, inner): (Vec<_>, Vec<_>) = coroutines.iter().partition(is_outermost);
    inner
        .into_iter()
        .try_for_each(|(function, start)| make_coroutine(function, start, records_causes, rw))?;
    let anchors: Vec<Op> = outermost.iter().map(|entry: &(func::Func, Start)| *entry.0).collect();
    let entries: Map<Op, (func::Func, Start)> = anchors.iter().copied().zip(outermost).collect();
    let outcomes = rw.for_each_isolated(&anchors, |op, rw| {
        make_coroutine(entries[&op].0, entries[&op].1, records_causes, rw)
    });
    outcomes.into_iter().collect()
}

fn is_lowered_in_place(op: Op, ir: &Ir) -> bool {
    [Await::DEF, AwaitAll::DEF, async_::CreateGroup::DEF, async_::AddToGroup::DEF].contains(&op.def(ir))
}

/// Lowers an op that needs no coroutine.
fn lower_in_place(op: Op, rw: &mut Rewriter) {
    if let Some(create) = op.cast::<async_::CreateGroup>(rw) {
        let size = create.size(rw);
        let lowered = async_::RuntimeCreateGroup::build(rw.before(op), size);
        rw.replace_op(op, lowered);
    } else if let Some(add) = op.cast::<async_::AddToGroup>(rw) {
        let (member, group) = (add.member(rw), add.group(rw));
        let lowered = async_::RuntimeAddToGroup::build(rw.before(op), member, group);
        rw.replace_op(op, lowered);
    } else {
        lower_blocking_await(op, rw.before(op));
    }
}

fn lower_blocking_await(op: Op, rw: &mut Rewriter) {
    let awaited = op.operand(rw, 0);
    async_::RuntimeAwait::build(rw, awaited);
    if may_fail(op, rw) {
        let is_error = async_::RuntimeIsError::build(rw, awaited).is_error(rw);
        let always = arith::Constant::bool(rw, true);
        let is_ready = arith::XOrI::build(rw, is_error, always).result(rw);
        cf::Assert::build(rw, is_ready, StringAttr::get(rw, "Awaited async operand is in error state"));
    }
    replace_with_payload(op, rw);
}
