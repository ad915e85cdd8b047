//! The values that branches pass to blocks.

use weft::prelude::*;

/// For each way into `block`, the branch and its successor's number; `None` unless every one is a
/// branch that says what it passes.
pub(crate) fn incoming_edges(block: Block, ir: &Ir) -> Option<Vec<(BranchOp, usize)>> {
    let edge = |site: Use| Some((site.op.cast::<BranchOp>(ir)?, site.index));
    (!block.is_entry(ir)).then(|| block.uses(ir).map(edge).collect())?
}

/// The value that an edge passes for the argument at `position`, unless the branch produces it.
pub(crate) fn passed_value(
    (branch, successor): (BranchOp, usize),
    position: usize,
    ir: &Ir,
) -> Option<Value> {
    let offset = position.checked_sub(branch.produced(ir, successor))?;
    Some(branch.operand(ir, branch.forwarded(ir, successor).start + offset))
}

/// Stops every branch to `block` from passing the arguments that `doomed` marks.
pub(crate) fn stop_passing(block: Block, doomed: &[bool], rw: &mut Rewriter) {
    edit_passed_values(incoming_edges(block, rw).unwrap_or_default(), rw, |produced, values| {
        let mut marks = doomed.iter().skip(produced);
        values.retain(|_| marks.next() != Some(&true));
    });
}

/// Edits the values that each of `edges` passes. `edit` also gets the number that the branch produces itself.
pub(crate) fn edit_passed_values(
    mut edges: Vec<(BranchOp, usize)>,
    rw: &mut Rewriter,
    edit: impl Fn(usize, &mut Values),
) {
    // All the edges of one branch change at once, since a switch may have very many.
    let mut ranks = Map::default();
    edges.sort_by_cached_key(|&(branch, successor)| {
        let next = ranks.len();
        (*ranks.entry(*branch).or_insert(next), successor)
    });
    for group in edges.chunk_by(|a, b| *a.0 == *b.0) {
        let edited = |&(branch, successor): &(BranchOp, usize)| {
            let mut values = branch.forwarded_values(rw, successor);
            edit(branch.produced(rw, successor), &mut values);
            values
        };
        let lists: Vec<Values> = group.iter().map(edited).collect();
        let changes: Vec<_> = group.iter().zip(&lists).map(|(edge, values)| (edge.1, &values[..])).collect();
        group[0].0.set_each_forwarded(rw, &changes);
    }
}
