//! The canonical patterns of `cf`.

use weft::prelude::*;

use super::{Assert, Br, Case, CondBr, Switch};
use crate::uses::{set_to_bool, uses_among};
use crate::{arith, ub};

pub(super) fn erase_true_assert(op: Assert, rw: &mut Rewriter) -> Option<Rewritten> {
    op.arg(rw).is_one(rw).then(|| rw.erase_op(op))
}

/// The branch that is the only way into `block`, and could give way to the block's ops.
fn only_entry(ir: &Ir, block: Block) -> Option<Br> {
    let branch: Br =
        block.single_predecessor(ir).filter(|&previous| previous != block)?.last_op(ir)?.cast(ir)?;
    branch.operands(ir).all(|value| value.block(ir) != block).then_some(branch)
}

/// A block that only this branch leads to joins the branch's block.
pub(super) fn merge_only_successor(op: Br, rw: &mut Rewriter) -> Option<Rewritten> {
    // A chain of such blocks is merged from its start, so that each op moves once.
    let earlier = |branch: &Br| only_entry(rw, branch.block(rw)).filter(|&earlier| earlier != op);
    let chain: Vec<Br> = std::iter::successors(Some(only_entry(rw, op.dest(rw))?), earlier).collect();
    for branch in chain.into_iter().rev() {
        let (block, next, passed) = (branch.block(rw), branch.dest(rw), branch.dest_operands(rw));
        if only_entry(rw, next).is_some() {
            rw.erase_op(branch);
            rw.inline_block(next, Point::End(block), &passed);
        }
    }
    Some(Rewritten)
}

fn as_branch(ir: &Ir, op: impl Into<Op>) -> BranchOp {
    op.into().cast(ir).expect("the op is a branch")
}

/// Replaces `op` with a branch to its successor number `successor`.
fn always_take(op: impl Into<Op>, successor: usize, rw: &mut Rewriter) -> Rewritten {
    let op = as_branch(rw, op);
    let (block, passed) = (op.successor(rw, successor), op.forwarded_values(rw, successor));
    Br::build(rw, block, &passed);
    rw.erase_op(op)
}

pub(super) fn take_constant_branch(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    Some(always_take(op, as_branch(rw, op).taken(rw)?, rw))
}

/// The branch that is all of `block`, if nothing else uses the block's arguments.
fn forwarding_branch(ir: &Ir, block: Block) -> Option<Br> {
    let branch: Br = block.first_op(ir)?.cast(ir)?;
    block.arguments(ir).flat_map(|argument| argument.users(ir)).all(|user| user == *branch).then_some(branch)
}

/// What the block that is just `forwarder` passes on, when it receives `values`.
fn passed_on(ir: &Ir, forwarder: Br, values: &[Value]) -> Values {
    let resolve =
        |value: Value| if value.block(ir) == forwarder.block(ir) { values[value.index(ir)] } else { value };
    forwarder.operands(ir).map(resolve).collect()
}

/// The branch of the forwarding `block`, once it leads to the end of its chain; `None` if that is a cycle.
fn shorten_chain(mut block: Block, rw: &mut Rewriter) -> Option<Br> {
    let (mut chain, mut seen) = (Vec::new(), Set::default());
    while let Some(forwarder) = forwarding_branch(rw, block) {
        seen.insert(block).then(|| chain.push(forwarder))?;
        block = forwarder.dest(rw);
    }
    // Shortening every link spares the other branches into the chain from following it.
    for link in chain.windows(2).rev() {
        link[0].set_dest_operands(rw, &passed_on(rw, link[1], &link[0].dest_operands(rw)));
        rw.set_successor(link[0], 0, block);
    }
    chain.first().copied()
}

/// A branch to a block that only branches on goes straight to the end of the chain, unless that is a cycle.
pub(super) fn skip_forwarding_blocks(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    // Reading, and then writing, all the edges together keeps this linear in the cases of a switch.
    let successors = 0..op.successor_count(rw);
    let skip = |successor| Some((successor, shorten_chain(op.successor(rw, successor), rw)?));
    let skips: Vec<(usize, Br)> = successors.filter_map(skip).collect();
    skips.first()?;
    let op = as_branch(rw, op);
    let change = |&(successor, forwarder): &(usize, Br)| {
        let old = op.forwarded_values(rw, successor);
        Some((successor, passed_on(rw, forwarder, &old))).filter(|change| change.1 != old)
    };
    let changes: Vec<_> = skips.iter().filter_map(change).collect();
    op.set_each_forwarded(rw, &changes.iter().map(|change| (change.0, &change.1[..])).collect::<Vec<_>>());
    skips.iter().for_each(|&(successor, forwarder)| rw.set_successor(op, successor, forwarder.dest(rw)));
    Some(Rewritten)
}

/// With one block on both sides, the condition only chooses the operands.
pub(super) fn merge_equal_successors(op: CondBr, rw: &mut Rewriter) -> Option<Rewritten> {
    let (block, condition) = (op.true_dest(rw), op.condition(rw));
    let (mut passed, others) = (op.true_dest_operands(rw), op.false_dest_operands(rw));
    if block != op.false_dest(rw) || (passed != others && block.uses(rw).any(|site| site.op != *op)) {
        return None;
    }
    for (value, other) in passed.iter_mut().zip(others).filter(|pair| *pair.0 != pair.1) {
        *value = arith::Select::build(rw, condition, *value, other).result(rw);
    }
    Br::build(rw, block, &passed);
    Some(rw.erase_op(op))
}

/// The only way into `op`'s block, if that is an edge of a `T` that tests the same value as `op`.
fn earlier_test<T: OpView>(ir: &Ir, op: Op) -> Option<(T, usize)> {
    let block = op.block(ir);
    block.single_predecessor(ir).filter(|&previous| previous != block)?;
    let edge = block.uses(ir).next()?;
    let earlier = edge.op.cast(ir)?;
    (edge.op.operand(ir, 0) == op.operand(ir, 0)).then_some((earlier, edge.index))
}

pub(super) fn repeat_earlier_branch(op: CondBr, rw: &mut Rewriter) -> Option<Rewritten> {
    let (_, side) = earlier_test::<CondBr>(rw, *op)?;
    Some(always_take(op, side, rw))
}

/// In a block that only one side leads to, the condition is a constant.
pub(super) fn propagate_condition(op: CondBr, rw: &mut Rewriter) -> Option<Rewritten> {
    let [then, otherwise] = [(op.true_dest(rw), true), (op.false_dest(rw), false)].map(|(block, truth)| {
        block.single_predecessor(rw).filter(|&previous| previous != block)?;
        let uses = uses_among(rw, op.condition(rw), block.ops(rw), |user| user.block(rw) == block);
        set_to_bool(rw, &uses, truth)
    });
    then.or(otherwise)
}

pub(super) fn avoid_unreachable(op: CondBr, rw: &mut Rewriter) -> Option<Rewritten> {
    let is_unreachable =
        |block: Block| block.first_op(rw).is_some_and(|first| first.is::<ub::Unreachable>(rw));
    let side = op.successors(rw).position(is_unreachable)?;
    Some(always_take(op, 1 - side, rw))
}

/// Replaces `op` with a switch that lacks the cases that `is_needless` picks, if there are any.
fn drop_cases(op: Switch, rw: &mut Rewriter, is_needless: impl Fn(&Case) -> bool) -> Option<Rewritten> {
    let mut cases = op.cases(rw);
    cases.retain(|case| !is_needless(case));
    if cases.is_empty() {
        return Some(always_take(op, 0, rw));
    } else if cases.len() + 1 == op.successors(rw).len() {
        return None;
    }
    let (flag, default, operands) = (op.flag(rw), op.default_destination(rw), op.default_operands(rw));
    Switch::create(rw, flag, default, &operands, &cases);
    Some(rw.erase_op(op))
}

pub(super) fn drop_default_cases(op: Switch, rw: &mut Rewriter) -> Option<Rewritten> {
    let (default, operands) = (op.default_destination(rw), op.default_operands(rw));
    drop_cases(op, rw, |case| case.destination == default && case.operands == operands)
}

/// After a case of a switch on the same flag the value is known; after its default, those of its cases are ruled out.
pub(super) fn refine_earlier_switch(op: Switch, rw: &mut Rewriter) -> Option<Rewritten> {
    let (earlier, edge) = earlier_test::<Switch>(rw, *op)?;
    if let Some(case) = edge.checked_sub(1) {
        let value = earlier.case_values(rw)?.element(rw, case)?.cast(rw)?;
        return Some(always_take(op, op.successor_for(rw, value), rw));
    }
    let excluded: Set<IntegerAttr> = earlier.values(rw).collect();
    drop_cases(op, rw, |case| excluded.contains(&case.value))
}
