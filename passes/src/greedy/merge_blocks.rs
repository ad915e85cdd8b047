//! Merging blocks that differ only in the values that they use, and dropping arguments that say nothing.

use std::hash::BuildHasher;

use weft::prelude::*;

use crate::edges::{edit_passed_values, incoming_edges, passed_value, stop_passing};

/// Simplifies each of `regions`, and says whether anything changed.
pub(super) fn run(regions: &[Region], rw: &mut Rewriter) -> bool {
    let mut changed = false;
    for &region in regions {
        if region.is_live(rw) {
            while merge_once(region, rw) {
                changed = true;
            }
            while region
                .blocks(rw)
                .collect::<Vec<_>>()
                .into_iter()
                .filter(|&block| drop_redundant_arguments(block, rw))
                .count()
                > 0
            {
                changed = true;
            }
        }
    }
    changed
}

/// An operand of a block: the op's position, and the operand's.
type Slot = (usize, usize);

/// Blocks that do the same, but for the operands in `differing`.
struct Cluster {
    blocks: Vec<Block>,
    differing: Vec<Slot>,
}

fn merge_once(region: Region, rw: &mut Rewriter) -> bool {
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut by_hash = Map::<u64, Vec<usize>>::default();
    for block in region.blocks(rw).skip(1).filter(|&block| is_self_contained(block, rw)) {
        let outline: Vec<_> = block.ops(rw).map(|op| (op.def(rw), op.slots(rw))).collect();
        let hash = by_hash.hasher().hash_one((outline, block.successors(rw).collect::<Vec<_>>()));
        let candidates = by_hash.entry(hash).or_default();
        let found = candidates
            .iter()
            .find_map(|&index| Some((index, differences(clusters[index].blocks[0], block, rw)?)));
        match found {
            Some((index, differing)) => {
                clusters[index].blocks.push(block);
                clusters[index].differing.extend(differing);
            }
            None => {
                candidates.push(clusters.len());
                clusters.push(Cluster { blocks: vec![block], differing: Vec::new() });
            }
        }
    }
    clusters.retain(|cluster| cluster.blocks.len() > 1);
    clusters.into_iter().filter_map(|cluster| merge(cluster, rw)).count() > 0
}

/// Whether `block` holds no regions with blocks, and its values are used only in it.
fn is_self_contained(block: Block, ir: &Ir) -> bool {
    let mut values = block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir)));
    block.ops(ir).all(|op| op.regions(ir).all(|region| region.is_empty(ir)) && !op.has::<PinsBlock>(ir))
        && values.all(|value| value.users(ir).all(|user| user.block(ir) == block))
}

/// The operands in which `other` differs from `leader`; `None` if anything else does.
fn differences(leader: Block, other: Block, ir: &Ir) -> Option<Vec<Slot>> {
    let is_alike = leader.argument_types(ir).eq(other.argument_types(ir))
        && leader.ops(ir).count() == other.ops(ir).count()
        && leader.successors(ir).eq(other.successors(ir));
    let mut twins: Map<Value, Value> =
        is_alike.then(|| leader.arguments(ir).zip(other.arguments(ir)).collect())?;
    let mut differing = Vec::new();
    for (position, (left, right)) in leader.ops(ir).zip(other.ops(ir)).enumerate() {
        if !left.is_alike(ir, right) || !left.operand_types(ir).eq(right.operand_types(ir)) {
            return None;
        }
        for (index, (ours, theirs)) in left.operands(ir).zip(right.operands(ir)).enumerate() {
            if ours.block(ir) == leader || theirs.block(ir) == other {
                twins.get(&ours).filter(|&&twin| twin == theirs)?;
            } else if ours != theirs {
                // A branch cannot pass its own result.
                let is_of_branch =
                    |value: Value| value.defining_op(ir).is_some_and(|op| op.successors(ir).len() > 0);
                (!is_of_branch(ours) && !is_of_branch(theirs)).then_some(())?;
                differing.push((position, index));
            }
        }
        twins.extend(left.results(ir).zip(right.results(ir)));
    }
    Some(differing)
}

fn merge(Cluster { blocks, mut differing }: Cluster, rw: &mut Rewriter) -> Option<()> {
    // An earlier merge may have given these blocks' branches more to pass.
    for &block in &blocks[1..] {
        differing.extend(differences(blocks[0], block, rw)?);
    }
    differing.sort_unstable();
    differing.dedup();
    if !differing.is_empty() {
        let edges: Vec<_> = blocks.iter().map(|&block| incoming_edges(block, rw)).collect::<Option<_>>()?;
        let ops: Vec<Vec<Op>> = blocks.iter().map(|block| block.ops(rw).collect()).collect();
        // One new argument for each distinct list of the values that the blocks use.
        let mut columns: Vec<Vec<Value>> = Vec::new();
        let mut arguments = Map::<Vec<Value>, Value>::default();
        for (position, index) in differing {
            let column: Vec<Value> = ops.iter().map(|ops| ops[position].operand(rw, index)).collect();
            let argument = *arguments.entry(column).or_insert_with_key(|column| {
                columns.push(column.clone());
                let (ty, location) = (column[0].ty(rw), column[0].location(rw));
                rw.with_location(location).add_argument(blocks[0], ty)
            });
            rw.set_operand(ops[0][position], index, argument);
        }
        for (row, edges) in edges.into_iter().enumerate() {
            edit_passed_values(edges, rw, |_, values| {
                values.extend(columns.iter().map(|column| column[row]))
            });
        }
    }
    for block in &blocks[1..] {
        for site in block.uses(rw).collect::<Vec<_>>() {
            rw.set_successor(site.op, site.index, blocks[0]);
        }
    }
    rw.erase_blocks(&blocks[1..]);
    Some(())
}

/// Replaces each argument for which every branch passes one value, and says whether there was any.
fn drop_redundant_arguments(block: Block, rw: &mut Rewriter) -> bool {
    let Some(edges) = incoming_edges(block, rw).filter(|edges| !edges.is_empty()) else { return false };
    let mut doomed = vec![false; block.arguments(rw).len()];
    for (position, is_doomed) in doomed.iter_mut().enumerate() {
        let (argument, first) = (block.argument(rw, position), passed_value(edges[0], position, rw));
        let is_common = edges.iter().all(|&edge| passed_value(edge, position, rw) == first);
        if let Some(value) = first.filter(|&value| is_common && value != argument) {
            rw.replace_all_uses(argument, value);
            *is_doomed = true;
        }
    }
    let changes = doomed.contains(&true);
    if changes {
        stop_passing(block, &doomed, rw);
        rw.erase_arguments(block, |position| doomed[position]);
    }
    changes
}
