//! Patterns for `scf.for`, `scf.parallel` and `scf.forall`.

use weft::prelude::*;

use super::{does_nothing, is_local, replace_if_used};
use crate::mixed::{Mixed, MixedList};
use crate::scf::trip_count::trip_count;
use crate::scf::{For, Forall, Parallel};

/// A loop that runs at most once, or only hands on values from outside, needs no loop.
pub(in crate::scf) fn drop_trivial_loop(op: For, rw: &mut Rewriter) -> Option<Rewritten> {
    let (count, mut values) = (op.trip_count(rw)?, op.init_args(rw));
    if count == 1 {
        values.insert(0, op.lower_bound(rw));
        return Some(rw.replace_with_block(op, op.body(rw), &values));
    } else if count > 1 {
        values = op.yield_op(rw).values(rw);
        if !does_nothing(rw, op.body(rw)) || values.iter().any(|&value| is_local(rw, *op, value)) {
            return None;
        }
    }
    Some(rw.replace_op(op, values))
}

/// The lower bounds, upper bounds and steps of a grid.
type Grid = [MixedList; 3];

/// How many steps each dimension of `grid` has, where that is known.
fn trip_counts(ir: &Ir, [lower, upper, step]: &Grid) -> Vec<Option<u64>> {
    (0..step.len()).map(|index| trip_count(ir, [lower[index], upper[index], step[index]], false)).collect()
}

/// Replaces each counter of `body` that takes one step with its lower bound, and returns the rest of `grid`.
fn drop_single_steps(body: Block, grid: Grid, counts: &[Option<u64>], rw: &mut Rewriter) -> Grid {
    let is_single = |index: usize| counts.get(index) == Some(&Some(1));
    for index in (0..counts.len()).filter(|&index| is_single(index)) {
        replace_if_used(body.argument(rw, index), rw, |rw| grid[0][index].materialize(rw));
    }
    rw.erase_arguments(body, is_single);
    grid.map(|list| {
        list.into_iter().enumerate().filter(|entry| !is_single(entry.0)).map(|entry| entry.1).collect()
    })
}

fn parallel_grid(ir: &Ir, op: Parallel) -> Grid {
    [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)]
        .map(|list| list.into_iter().map(Mixed::Dynamic).collect())
}

fn set_parallel_grid(op: Parallel, grid: Grid, rw: &mut Rewriter) -> Rewritten {
    for (field, list) in grid.iter().enumerate() {
        rw.set_operand_field(*op, field, &list.iter().filter_map(|bound| bound.value()).collect::<Values>());
    }
    Rewritten
}

pub(in crate::scf) fn drop_trivial_dimensions(op: Parallel, rw: &mut Rewriter) -> Option<Rewritten> {
    let (grid, body, mut totals) = (parallel_grid(rw, op), op.body(rw), op.init_vals(rw));
    let counts = trip_counts(rw, &grid);
    if !counts.contains(&Some(0)) {
        counts.iter().find(|&&count| count == Some(1))?;
        let rest = drop_single_steps(body, grid, &counts, rw);
        if !rest[0].is_empty() {
            return Some(set_parallel_grid(op, rest, rw));
        }
        let reduce = op.reduce_op(rw);
        rw.inline_block(body, Point::Before(*op), &[]);
        totals = reduce.inline(rw, &totals);
    }
    Some(rw.replace_op(op, totals))
}

/// A parallel loop that holds only another, whose grid is the same at each step, takes over its dimensions.
pub(in crate::scf) fn merge_nested_grids(outer: Parallel, rw: &mut Rewriter) -> Option<Rewritten> {
    let body = outer.body(rw);
    let inner: Parallel = body.first_op(rw)?.cast(rw)?;
    if inner.next(rw) != body.last_op(rw)
        || outer.result_count(rw) + inner.result_count(rw) > 0
        || inner.operands(rw).any(|bound| bound.block(rw) == body)
    {
        return None;
    }
    let mut grid = parallel_grid(rw, outer);
    grid.iter_mut().zip(parallel_grid(rw, inner)).for_each(|(list, more)| list.extend(more));
    let counters: Values = inner.step(rw).iter().map(|_| rw.add_argument(body, Type::INDEX)).collect();
    rw.replace_with_block(inner, inner.body(rw), &counters);
    Some(set_parallel_grid(outer, grid, rw))
}

fn set_forall_grid(op: Forall, grid: &Grid, rw: &mut Rewriter) -> Rewritten {
    let [lower, upper, step] = grid.each_ref().map(|list| Mixed::split(rw, list));
    [&lower, &upper, &step]
        .iter()
        .enumerate()
        .for_each(|(field, list)| rw.set_operand_field(*op, field, &list.1));
    op.set_static_lower_bound(rw, lower.0);
    op.set_static_upper_bound(rw, upper.0);
    op.set_static_step(rw, step.0);
    Rewritten
}

pub(in crate::scf) fn fold_constant_bounds(op: Forall, rw: &mut Rewriter) -> Option<Rewritten> {
    let grid = op.bounds(rw);
    let folded = grid.each_ref().map(|list| list.iter().map(|bound| bound.folded(rw, |_| true)).collect());
    (folded != grid).then(|| set_forall_grid(op, &folded, rw))
}

/// A shared tensor that no thread writes stays what it was.
pub(in crate::scf) fn drop_unwritten_tensors(op: Forall, rw: &mut Rewriter) -> Option<Rewritten> {
    let (body, rank, tensors) = (op.body(rw), op.rank(rw), op.shared_outs(rw));
    let written: Set<Value> = body.last_op(rw)?.walk(rw).flat_map(|inner| inner.operands(rw)).collect();
    let is_written: Vec<bool> =
        op.shared_arguments(rw).iter().map(|argument| written.contains(argument)).collect();
    is_written.iter().find(|is_written| !**is_written)?;
    let mut kept = (Values::new(), Values::new());
    for (index, tensor) in tensors.into_iter().enumerate() {
        if is_written[index] {
            kept.extend([(tensor, op.result_at(rw, index))]);
        } else {
            rw.replace_all_uses(body.argument(rw, rank + index), tensor);
            rw.replace_all_uses(op.result_at(rw, index), tensor);
        }
    }
    rw.erase_arguments(body, |position| position >= rank && !is_written[position - rank]);
    op.set_shared_outs(rw, &kept.0);
    let new = super::reissue(*op, &op.operands(rw).collect::<Values>(), &types_of(rw, &kept.1), rw);
    kept.1
        .into_iter()
        .enumerate()
        .for_each(|(index, old)| rw.replace_all_uses(old, new.result_at(rw, index)));
    Some(rw.erase_op(op))
}

/// A dimension with one step goes; or, if it is mapped to a processing unit, only its counter does.
pub(in crate::scf) fn drop_trivial_threads(op: Forall, rw: &mut Rewriter) -> Option<Rewritten> {
    let (grid, body) = (op.bounds(rw), op.body(rw));
    let counts = trip_counts(rw, &grid);
    let is_mapped = op.mapping(rw).is_some_and(|mapping| !mapping.elements(rw).is_empty());
    let is_once = counts.iter().all(|&count| count == Some(1));
    if !is_mapped && counts.contains(&Some(0)) {
        return Some(rw.replace_op(op, op.shared_outs(rw)));
    } else if is_mapped || (is_once && op.result_count(rw) > 0) {
        let singles = (0..counts.len()).filter(|&index| counts[index] == Some(1));
        let fix = |index| replace_if_used(body.argument(rw, index), rw, |rw| grid[0][index].materialize(rw));
        return singles.map(fix).fold(None, Option::or);
    } else if !is_once && !counts.contains(&Some(1)) {
        return None;
    }
    let rest = drop_single_steps(body, grid, &counts, rw);
    if !is_once {
        return Some(set_forall_grid(op, &rest, rw));
    }
    rw.inline_body(body, Point::Before(*op), &[]);
    Some(rw.erase_op(op))
}
