//! Turning the functions that wait into coroutines, and calling either kind.

use weft_dialects::func::{self, Func};
use weft_dialects::{async_, mlrt, tf_mlrt};

use super::runtime::Calls;
use crate::mlrt::functions::{functions, reference, referenced_symbols};
use crate::prelude::*;

/// Where the bodies of functions have gone: those that wait to an `async.func`, and public ones, which must
/// start the runtime first, to a private function.
pub(super) struct Routines {
    calls: Calls,
    moved: Map<FlatSymbolRefAttr, Op>,
    /// The functions that have lost their bodies, in order.
    pub emptied: Vec<Func>,
}

impl Routines {
    pub fn extract(rw: &mut Rewriter, module: Module, calls: Calls) -> Self {
        let mut all = functions(rw, module);
        all.retain(|func| func.entry(rw).is_some());
        let waiting = waiting_functions(rw, &all);
        all.retain(|func| waiting.contains(&reference(rw, *func)) || func.visibility(rw) == "public");
        let (mut moved, mut next_suffix) = (Map::default(), 0);
        for &func in &all {
            let wanted = format!("{}.body", func.sym_name(rw).value(rw));
            let name = module.fresh_symbol_name(rw, &wanted, &mut next_suffix);
            rw.after(func);
            let routine: Op = if waiting.contains(&reference(rw, func)) {
                let values =
                    func.return_types(rw).into_iter().map(|ty| async_::ValueType::get(rw, ty).into());
                let mut results: Types = values.collect();
                if results.is_empty() {
                    results.push(async_::TokenType::get(rw).into());
                }
                async_::Func::build(rw, name, FunctionType::get(rw, &func.parameter_types(rw), &results))
                    .into()
            } else {
                Func::build(rw, name, func.function_type(rw)).into()
            };
            rw.set_attribute(routine, "sym_visibility", StringAttr::get(rw, "private"));
            rw.swap_regions(func, routine);
            moved.insert(reference(rw, func), routine);
        }
        Self { calls, moved, emptied: all }
    }

    pub fn has_moved(&self, name: FlatSymbolRefAttr) -> bool {
        self.moved.contains_key(&name)
    }

    /// Calls the body of the function `name`, which gives `results`, and waits for it.
    pub fn call(
        &self,
        rw: &mut Rewriter,
        name: FlatSymbolRefAttr,
        arguments: &[Value],
        results: &[Type],
    ) -> Values {
        let routine = self.moved.get(&name);
        let callee =
            routine.and_then(|op| op.symbol_name(rw)).map_or(name, |name| FlatSymbolRefAttr::get(rw, name));
        match routine.and_then(|op| op.cast::<async_::Func>(rw)) {
            Some(coroutine) => {
                let pending =
                    async_::Call::build(rw, callee, arguments, &coroutine.return_types(rw)).outputs(rw);
                self.calls.wait_all(rw, &pending)
            }
            None => func::Call::build(rw, callee, arguments, results).outputs(rw),
        }
    }
}

/// Builds the return that suits the function that the rewriter is in.
pub(super) fn build_return(rw: &mut Rewriter, values: &[Value]) {
    if rw.current_block().parent_op(rw).is_some_and(|parent| parent.is::<async_::Func>(rw)) {
        async_::Return::build(rw, values);
    } else {
        func::Return::build(rw, values);
    }
}

/// Those of `funcs` that wait, or call one that does.
fn waiting_functions(ir: &Ir, funcs: &[Func]) -> Set<FlatSymbolRefAttr> {
    let waits = [
        mlrt::AwaitHandle::DEF,
        mlrt::AwaitAllHandle::DEF,
        mlrt::AwaitControl::DEF,
        mlrt::AwaitAllControl::DEF,
        tf_mlrt::Await::DEF,
        tf_mlrt::AwaitAll::DEF,
        tf_mlrt::MapFn::DEF,
    ];
    let calls = [func::Call::DEF, mlrt::Cond::DEF, mlrt::Case::DEF, mlrt::While::DEF];
    let (mut pending, mut callers) = (Vec::new(), Map::<_, Vec<_>>::default());
    for &func in funcs {
        let name = reference(ir, func);
        for op in func.walk(ir) {
            if waits.contains(&op.def(ir)) {
                pending.push(name);
            } else if calls.contains(&op.def(ir)) {
                referenced_symbols(ir, op).for_each(|callee| callers.entry(callee).or_default().push(name));
            }
        }
    }
    let mut waiting = Set::default();
    while let Some(name) = pending.pop() {
        waiting.insert(name);
        pending.extend(callers.remove(&name).into_iter().flatten());
    }
    waiting
}
