//! Patterns for `scf.while`.

use weft::prelude::*;

use super::{does_nothing, reissue, replace_if_used};
use crate::arith;
use crate::scf::{If, While};
use crate::uses::uses_inside;

/// Each value that the condition passes on, and the argument of the second region that receives it.
fn passed_values(ir: &Ir, op: While) -> Vec<(Value, Value)> {
    op.condition_op(ir).args(ir).into_iter().zip(op.after_body(ir).arguments(ir)).collect()
}

/// The second region runs only if the condition holds.
pub(in crate::scf) fn assume_condition(op: While, rw: &mut Rewriter) -> Option<Rewritten> {
    let condition = op.condition_op(rw).condition(rw);
    let copies = passed_values(rw, op).into_iter().filter(|pair| pair.0 == condition);
    copies
        .map(|pair| replace_if_used(pair.1, rw, |rw| arith::Constant::bool(rw, true)))
        .fold(None, Option::or)
}

/// The second region need not repeat the comparison that let it run.
pub(in crate::scf) fn assume_comparison(op: While, rw: &mut Rewriter) -> Option<Rewritten> {
    let test: arith::CmpI = op.condition_op(rw).condition(rw).defined_by(rw)?;
    let (predicate, mut outcome) = (test.predicate(rw), None);
    for (passed, received) in passed_values(rw, op) {
        let repeats = |site: Use| {
            let again = site.op.cast::<arith::CmpI>(rw).filter(|_| test.operand(rw, site.index) == passed)?;
            let is_related = [predicate, predicate.inverse()].contains(&again.predicate(rw));
            (is_related && again.operand(rw, 1 - site.index) == test.operand(rw, 1 - site.index))
                .then_some(again)
        };
        for again in received.uses(rw).filter_map(repeats).collect::<Vec<_>>() {
            let holds = again.predicate(rw) == predicate;
            let truth = arith::Constant::bool(rw, holds);
            outcome = Some(rw.replace_op(again, truth));
        }
    }
    outcome
}

/// A condition that passes on all the first region's arguments passes them in their order.
pub(in crate::scf) fn align_arguments(op: While, rw: &mut Rewriter) -> Option<Rewritten> {
    let (test, before, after) = (op.condition_op(rw), op.before_body(rw), op.after_body(rw));
    let (passed, arguments) = (test.args(rw), before.arguments(rw).collect::<Values>());
    if passed.len() != arguments.len() || passed == arguments {
        return None;
    }
    let distinct: Set<Value> = passed.iter().copied().collect();
    if !arguments.iter().all(|argument| distinct.contains(argument)) {
        return None;
    }
    let types = types_of(rw, &arguments);
    let received: Values = types.iter().map(|&ty| rw.add_argument(after, ty)).collect();
    for (index, value) in passed.iter().enumerate() {
        rw.replace_all_uses(after.argument(rw, index), received[value.index(rw)]);
    }
    rw.erase_arguments(after, |position| position < passed.len());
    test.set_args(rw, &arguments);
    let new = reissue(*op, &op.inits(rw), &types, rw);
    let results: Values = passed.iter().map(|value| new.result_at(rw, value.index(rw))).collect();
    Some(rw.replace_op(op, results))
}

/// What the first region does last, and only if the loop goes on, belongs at the start of the second.
pub(in crate::scf) fn move_if_down(op: While, rw: &mut Rewriter) -> Option<Rewritten> {
    let (test, before, after) = (op.condition_op(rw), op.before_body(rw), op.after_body(rw));
    let guard: If = test.previous(rw)?.cast(rw)?;
    if guard.condition(rw) != test.condition(rw)
        || guard.else_block(rw).is_some_and(|block| !does_nothing(rw, block))
    {
        return None;
    }
    let (pairs, mut passed, then) = (passed_values(rw, op), test.args(rw), guard.then_region(rw));
    for value in then.captured_values(rw) {
        if value.block(rw) == before {
            let argument = rw.add_argument(after, value.ty(rw));
            uses_inside(rw, value, then)
                .into_iter()
                .for_each(|site| rw.set_operand(site.op, site.index, argument));
            passed.push(value);
        }
    }
    let going_on = rw.inline_body(guard.then_block(rw), Point::Start(after), &[]);
    for (index, (value, received)) in pairs.into_iter().enumerate() {
        if let Some(leaving) = guard.else_yield(rw).filter(|_| value.defining_op(rw) == Some(*guard)) {
            passed[index] = leaving.operand(rw, value.index(rw));
            rw.replace_all_uses(received, going_on[value.index(rw)]);
        }
    }
    test.set_args(rw, &passed);
    rw.erase_op(guard);
    let new = reissue(*op, &op.inits(rw), &types_of(rw, &passed), rw);
    let results: Values = new.results(rw).take(op.result_count(rw)).collect();
    Some(rw.replace_op(op, results))
}
