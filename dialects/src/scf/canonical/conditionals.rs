//! Patterns for `scf.if`, `scf.index_switch` and `scf.execute_region`.

use weft::prelude::*;

use super::{does_nothing, is_local, reissue, replace_if_used};
use crate::arith;
use crate::scf::{ExecuteRegion, If, IndexSwitch, Yield, block_of};
use crate::uses::{set_to_bool, uses_inside};

/// The value that `condition` is the opposite of.
fn negated(ir: &Ir, condition: Value) -> Option<Value> {
    condition.defined_by::<arith::XOrI>(ir).filter(|xor| xor.rhs(ir).is_one(ir)).map(|xor| xor.lhs(ir))
}

/// `if !c { a } else { b }` is `if c { b } else { a }`.
pub(in crate::scf) fn swap_negated(op: If, rw: &mut Rewriter) -> Option<Rewritten> {
    let (then, otherwise, condition) =
        (op.then_block(rw), op.else_block(rw)?, negated(rw, op.condition(rw))?);
    rw.move_block(then, op.else_region(rw), None);
    rw.move_block(otherwise, op.then_region(rw), None);
    rw.set_operand(op, 0, condition);
    Some(Rewritten)
}

/// Conditionals that follow each other and test the same thing become one.
pub(in crate::scf) fn combine_neighbours(second: If, rw: &mut Rewriter) -> Option<Rewritten> {
    let first: If = second.previous(rw)?.cast(rw)?;
    let condition = first.condition(rw);
    let with_sense = |op: Op| {
        let (op, opposite) = (op.cast::<If>(rw)?, negated(rw, condition));
        let own = op.condition(rw);
        (own == condition || negated(rw, own) == Some(condition) || opposite == Some(own))
            .then_some((op, own == condition))
    };
    with_sense(*second)?;
    let run: Vec<(If, bool)> =
        std::iter::successors(Some(*first), |op| op.next(rw)).map_while(with_sense).collect();
    let results: Values = run.iter().flat_map(|(op, _)| op.results(rw)).collect();
    let types = types_of(rw, &results);
    let combined = If::build(rw.before(first), condition, &types);
    for side in 0..2 {
        let (region, mut values) = (combined.region(rw, side), Values::new());
        for &(op, is_same_sense) in &run {
            let Some(block) = op.region(rw, if is_same_sense { side } else { 1 - side }).entry(rw) else {
                continue;
            };
            if let Some(target) = region.entry(rw) {
                values.extend(rw.inline_body(block, Point::End(target), &[]));
            } else {
                let end = block.last_op(rw).expect("the block has a terminator");
                values.extend(end.operands(rw));
                rw.erase_op(end);
                rw.move_block(block, region, None);
            }
        }
        let Some(block) = region.entry(rw) else { continue };
        let end = Yield::build(rw.at(Point::End(block)), &values);
        for (index, &result) in results.iter().enumerate() {
            let value = end.operand(rw, index);
            uses_inside(rw, result, region)
                .into_iter()
                .for_each(|site| rw.set_operand(site.op, site.index, value));
        }
    }
    for (index, result) in results.into_iter().enumerate() {
        rw.replace_all_uses(result, combined.result_at(rw, index));
    }
    Some(rw.erase_ops(&run.iter().map(|(op, _)| **op).collect::<Vec<_>>()))
}

/// `if a { if b { ... } }` is `if a & b { ... }`.
pub(in crate::scf) fn combine_nested(outer: If, rw: &mut Rewriter) -> Option<Rewritten> {
    let inner: If = outer.then_block(rw).first_op(rw)?.cast(rw)?;
    let has_idle_else = |op: If| op.else_block(rw).is_none_or(|block| does_nothing(rw, block));
    if inner.next(rw) != outer.then_block(rw).last_op(rw) || !has_idle_else(outer) || !has_idle_else(inner) {
        return None;
    }
    let mut then_values = outer.then_yield(rw).values(rw);
    let else_values = outer.else_yield(rw).map(|end| end.values(rw)).unwrap_or_default();
    let mut chosen_by_outer = Vec::new();
    for (index, value) in then_values.iter_mut().enumerate() {
        if value.defining_op(rw) != Some(*inner) {
            chosen_by_outer.push(index);
        } else if inner.else_yield(rw)?.operand(rw, value.index(rw)) == else_values[index] {
            *value = inner.then_yield(rw).operand(rw, value.index(rw));
        } else {
            return None;
        }
    }
    let (first, second, types) = (outer.condition(rw), inner.condition(rw), types_of(rw, &else_values));
    let both = arith::AndI::build(rw, first, second).result(rw);
    let combined = If::build(rw, both, &types);
    let mut results = combined.outputs(rw);
    for index in chosen_by_outer {
        results[index] =
            arith::Select::build(rw.before(combined), first, then_values[index], else_values[index])
                .result(rw);
    }
    rw.set_operands(inner.then_yield(rw), &then_values);
    rw.move_blocks(inner.then_region(rw), combined.then_region(rw), None);
    if !results.is_empty() {
        rw.move_blocks(outer.else_region(rw), combined.else_region(rw), None);
    }
    Some(rw.replace_op(outer, results))
}

/// Inside each branch, the condition is a constant.
pub(in crate::scf) fn propagate_condition(op: If, rw: &mut Rewriter) -> Option<Rewritten> {
    let condition = Some(op.condition(rw)).filter(|condition| condition.constant(rw).is_none())?;
    let [then, otherwise] = [(op.then_region(rw), true), (op.else_region(rw), false)]
        .map(|(region, truth)| set_to_bool(rw, &uses_inside(rw, condition, region), truth));
    then.or(otherwise)
}

/// For each result, what the two branches yield.
fn yielded_pairs(ir: &Ir, op: If) -> Option<Vec<(Value, Value)>> {
    let otherwise = op.else_yield(ir)?;
    Some(op.then_yield(ir).operands(ir).zip(otherwise.operands(ir)).collect())
}

/// A result that neither branch computes is an `arith.select`.
pub(in crate::scf) fn select_outer_values(op: If, rw: &mut Rewriter) -> Option<Rewritten> {
    let (pairs, condition) = (yielded_pairs(rw, op)?, op.condition(rw));
    let stays: Vec<bool> = pairs.iter().map(|&(a, b)| is_local(rw, *op, a) || is_local(rw, *op, b)).collect();
    stays.iter().find(|stays| !**stays)?;
    let (then, otherwise): (Values, Values) =
        pairs.iter().zip(&stays).filter(|entry| *entry.1).map(|entry| *entry.0).unzip();
    rw.set_operands(op.then_yield(rw), &then);
    rw.set_operands(op.else_yield(rw)?, &otherwise);
    let rest = reissue(*op, &[condition], &types_of(rw, &then), rw);
    let mut kept = rest.results(rw).collect::<Values>().into_iter();
    let result = |((a, b), stays)| match stays {
        true => kept.next().expect("each result that stays has a new one"),
        false if a == b => a,
        false => arith::Select::build(rw.before(rest), condition, a, b).result(rw),
    };
    let results: Values = pairs.into_iter().zip(stays).map(result).collect();
    Some(rw.replace_op(op, results))
}

pub(in crate::scf) fn drop_empty_else(op: If, rw: &mut Rewriter) -> Option<Rewritten> {
    op.else_block(rw).filter(|&block| op.result_count(rw) == 0 && does_nothing(rw, block))?;
    rw.clear_region(op.else_region(rw));
    // The op is looked at again only if it is itself edited.
    rw.set_operand(op, 0, op.condition(rw));
    Some(Rewritten)
}

pub(in crate::scf) fn take_constant_branch(op: If, rw: &mut Rewriter) -> Option<Rewritten> {
    let holds = op.condition(rw).constant_integer(rw)? != 0;
    Some(match if holds { Some(op.then_block(rw)) } else { op.else_block(rw) } {
        Some(block) => rw.replace_with_block(op, block, &[]),
        None => rw.erase_op(op),
    })
}

/// A result that is `true` on one side and `false` on the other is the condition, or its opposite.
pub(in crate::scf) fn yield_condition(op: If, rw: &mut Rewriter) -> Option<Rewritten> {
    let (pairs, condition) = (yielded_pairs(rw, op)?, op.condition(rw));
    let replace = |(index, (a, b)): (usize, (Value, Value))| {
        let result = Some(op.result_at(rw, index)).filter(|result| result.ty(rw) == Type::I1)?;
        match (a.constant_integer(rw)? != 0, b.constant_integer(rw)? != 0) {
            (true, false) => replace_if_used(result, rw, |_| condition),
            (false, true) => replace_if_used(result, rw, |rw| {
                let truth = arith::Constant::bool(rw, true);
                arith::XOrI::build(rw, condition, truth).result(rw)
            }),
            _ => None,
        }
    };
    pairs.into_iter().enumerate().map(replace).fold(None, Option::or)
}

pub(in crate::scf) fn take_constant_case(op: IndexSwitch, rw: &mut Rewriter) -> Option<Rewritten> {
    let block = block_of(rw, op.region(rw, op.taken(rw)?));
    Some(rw.replace_with_block(op, block, &[]))
}

pub(in crate::scf) fn inline_single_block(op: ExecuteRegion, rw: &mut Rewriter) -> Option<Rewritten> {
    let block = op.body_region(rw).single_block(rw).filter(|_| !op.no_inline(rw))?;
    block.last_op(rw)?.is::<Yield>(rw).then(|| rw.replace_with_block(op, block, &[]))
}

/// Where several blocks are allowed anyway, the op gives way to its blocks.
pub(in crate::scf) fn inline_blocks(op: ExecuteRegion, rw: &mut Rewriter) -> Option<Rewritten> {
    op.parent_op(rw).filter(|parent| {
        !op.no_inline(rw) && (parent.is::<FunctionOp>(rw) || parent.is::<ExecuteRegion>(rw))
    })?;
    let is_due = |other: &ExecuteRegion| {
        *other == op || (!other.no_inline(rw) && other.body_region(rw).single_block(rw).is_none())
    };
    // Splitting a block moves its tail, so the later ones go first.
    let later = std::iter::successors(Some(*op), |op| op.next(rw)).filter_map(|op| op.cast(rw));
    later.filter(is_due).collect::<Vec<_>>().into_iter().rev().for_each(|op| op.inline(rw));
    Some(Rewritten)
}
