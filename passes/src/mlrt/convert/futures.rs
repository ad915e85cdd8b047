//! Waiting no earlier than needed for the results of asynchronous ops, and for all of them in the end.

use weft_dialects::func::Func;
use weft_dialects::{mlrt, tf_mlrt};

use crate::mlrt::functions::{function, referenced_symbols};
use crate::prelude::*;

/// Hands the future of each of `awaits` to the users that need not wait for it, and erases those left unused.
pub(super) fn pass_on(rw: &mut Rewriter, module: Module, mut awaits: Vec<tf_mlrt::Await>) {
    if awaits.is_empty() {
        return;
    }
    let mut mentions = Map::<FlatSymbolRefAttr, usize>::default();
    for name in module.walk(rw).flat_map(|op| referenced_symbols(rw, op)) {
        *mentions.entry(name).or_default() += 1;
    }
    while let Some(wait) = awaits.pop() {
        let (future, tensor) = (wait.future(rw), wait.result(rw));
        for Use { op, index } in tensor.uses(rw).collect::<Vec<_>>() {
            if let Some(promise) = op.cast::<tf_mlrt::Promise>(rw).map(|op| op.promise(rw)) {
                tf_mlrt::PromiseFuture::build(rw.before(op), promise, future);
                rw.erase_op(op);
            } else if let Some(name) = op.cast::<mlrt::Async>(rw).map(|launch| launch.callee(rw))
                && mentions[&name] == 1
                && let Some(callee) = function(rw, op, name)
                && let Some(inner) = take_future(rw, callee, index)
            {
                rw.set_operand(op, index, future);
                awaits.push(inner);
            }
        }
        if tensor.is_unused(rw) {
            rw.erase_op(wait);
        }
    }
}

/// Makes the tensor argument at `index` a future, which `callee` awaits.
fn take_future(rw: &mut Rewriter, callee: Func, index: usize) -> Option<tf_mlrt::Await> {
    let entry = callee.entry(rw)?;
    let argument = entry.argument(rw, index);
    rw.set_type(argument, mlrt::FutureType::get(rw).into());
    callee.set_function_type(rw, FunctionType::get(rw, &entry.argument_types(rw).collect::<Types>(), &[]));
    let wait = tf_mlrt::Await::build(rw.with_location(callee.location(rw)).at(Point::Start(entry)), argument);
    rw.replace_uses_if(argument, wait.result(rw), |_, site| site.op != *wait);
    Some(wait)
}

/// Makes each block of `func` wait, at its end, for the futures that nothing uses.
pub(super) fn await_unused(rw: &mut Rewriter, func: Func) {
    for block in func.body(rw).blocks(rw).collect::<Vec<_>>() {
        let values = block.arguments(rw).chain(block.ops(rw).flat_map(|op| op.results(rw)));
        let unused: Values =
            values.filter(|value| value.is_unused(rw) && value.ty(rw).is::<mlrt::FutureType>(rw)).collect();
        if let Some(exit) = block.last_op(rw).filter(|_| !unused.is_empty()) {
            mlrt::AwaitAllControl::build(rw.before(exit), &unused);
        }
    }
}
