//! Which ops belong to a coroutine, and so what may move into one or out of it.

use weft::prelude::*;

use super::{Await, AwaitAll, Execute, Func};
use crate::cf;

/// The entry of a function's `passthrough` list that marks it as a coroutine that is yet to be split.
pub const COROUTINE_FLAG: &str = "presplitcoroutine";

/// The task or `async.func` whose own body holds `op`.
pub fn enclosing_coroutine(op: Op, ir: &Ir) -> Option<Op> {
    let scope = op.ancestors(ir).skip(1).find(|op| op.is_isolated(ir) || op.is::<Execute>(ir))?;
    (scope.is::<Execute>(ir) || scope.is::<Func>(ir)).then_some(scope)
}

/// Whether `op` fails the coroutine that it is in, where elsewhere it would end the program.
pub fn is_exit(op: Op, ir: &Ir) -> bool {
    op.is::<Await>(ir) || op.is::<AwaitAll>(ir) || op.is::<cf::Assert>(ir)
}

/// Whether `function` has the [`COROUTINE_FLAG`].
pub fn is_coroutine(function: Op, ir: &Ir) -> bool {
    let flags = function.attribute(ir, "passthrough").and_then(|flags| flags.cast::<ArrayAttr>(ir));
    let mut names =
        flags.iter().flat_map(|flags| flags.elements(ir)).filter_map(|flag| flag.cast::<StringAttr>(ir));
    names.any(|name| name.value(ir) == COROUTINE_FLAG)
}

/// Whether the body of `function` may take the place of `call`. A coroutine needs a frame of its own, and
/// inside one an assertion or an await would mean something else.
pub(crate) fn allows_inlining(function: Op, ir: &Ir, call: Op) -> bool {
    !is_coroutine(function, ir) && enclosing_coroutine(call, ir).is_none()
}
