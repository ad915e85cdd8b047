//! Erasing blocks that cannot run, and values that only feed each other.

use weft::DenseMap;
use weft::prelude::*;

use crate::edges::{incoming_edges, passed_value, stop_passing};

/// Erases the blocks that no path from their region's entry reaches, and says whether there were any.
pub(crate) fn erase_unreachable_blocks(regions: &[Region], rw: &mut Rewriter) -> bool {
    let mut reached = DenseMap::<Block, ()>::default();
    let mut changed = false;
    for region in regions {
        let mut pending: Vec<Block> =
            region.is_live(rw).then(|| region.entry(rw)).flatten().into_iter().collect();
        if pending.is_empty() {
            continue;
        }
        while let Some(block) = pending.pop() {
            if reached.insert(block, ()).is_none() {
                pending.extend(block.successors(rw));
            }
        }
        let dead: Vec<Block> = region.blocks(rw).filter(|&block| !reached.contains(block)).collect();
        changed |= !dead.is_empty();
        rw.erase_blocks(&dead);
    }
    changed
}

/// What is needed: ops with effects, and all that they use, through block arguments too.
#[derive(Default)]
struct Needs {
    ops: DenseMap<Op, ()>,
    values: DenseMap<Value, ()>,
    /// The blocks whose arguments can be taken away.
    open_blocks: DenseMap<Block, ()>,
    pending: Vec<Value>,
}

impl Needs {
    fn need_value(&mut self, value: Value) {
        if self.values.insert(value, ()).is_none() {
            self.pending.push(value);
        }
    }

    fn need_op(&mut self, op: Op, ir: &Ir) {
        if self.ops.insert(op, ()).is_some() {
            return;
        }
        let branch = op.cast::<BranchOp>(ir).filter(|_| op.successors(ir).len() > 0);
        let Some(branch) = branch else { return op.operands(ir).for_each(|value| self.need_value(value)) };
        let mut is_forwarded: smallvec::SmallVec<[bool; 16]> =
            smallvec::smallvec![false; op.operands(ir).len()];
        for (successor, block) in op.successors(ir).enumerate() {
            is_forwarded[branch.forwarded(ir, successor)].fill(self.open_blocks.contains(block));
        }
        op.operands(ir)
            .zip(is_forwarded)
            .filter(|pair| !pair.1)
            .for_each(|(value, _)| self.need_value(value));
    }

    fn spread(&mut self, ir: &Ir) {
        while let Some(value) = self.pending.pop() {
            match value.definition(ir) {
                Definition::Result(op, _) => self.need_op(op, ir),
                Definition::Argument(block, position) if self.open_blocks.contains(block) => {
                    let edges = incoming_edges(block, ir).unwrap_or_default();
                    let passed = edges.into_iter().filter_map(|edge| passed_value(edge, position, ir));
                    passed.for_each(|value| self.need_value(value));
                }
                Definition::Argument(..) => {}
            }
        }
    }
}

/// Erases those of `ops`, and of the arguments in `regions`, that no effect depends on, even if they use
/// each other in a cycle. Says whether there were any.
pub(super) fn erase_dead_values(ops: &[Op], regions: &[Region], rw: &mut Rewriter) -> bool {
    let mut needs = Needs::default();
    let mut open = Vec::new();
    for block in regions.iter().filter(|region| region.is_live(rw)).flat_map(|region| region.blocks(rw)) {
        let Some(edges) = (block.arguments(rw).len() > 0).then(|| incoming_edges(block, rw)).flatten() else {
            continue;
        };
        let produced = edges.iter().map(|&(branch, successor)| branch.produced(rw, successor)).max();
        block.arguments(rw).take(produced.unwrap_or(0)).for_each(|argument| needs.need_value(argument));
        needs.open_blocks.insert(block, ());
        open.push(block);
    }
    if open.is_empty() && !regions.iter().any(|region| region.is_live(rw) && region.is_graph(rw)) {
        return false;
    }
    // An op with regions stays: once its results lose their uses, the next sweep erases it whole.
    let is_root = |op: &&Op| op.regions(rw).len() > 0 || !op.is_removable(rw);
    ops.iter().filter(is_root).for_each(|&op| needs.need_op(op, rw));
    needs.spread(rw);
    let marks = |block: Block| block.arguments(rw).map(|argument| !needs.values.contains(argument)).collect();
    let mut doomed: Vec<(Block, Vec<bool>)> = open.into_iter().map(|block| (block, marks(block))).collect();
    doomed.retain(|(_, marks)| marks.contains(&true));
    let dead: Vec<Op> = ops.iter().copied().filter(|&op| !needs.ops.contains(op)).collect();
    doomed.iter().for_each(|(block, marks)| stop_passing(*block, marks, rw));
    rw.erase_ops(&dead);
    doomed.iter().for_each(|(block, marks)| rw.erase_arguments(*block, |position| marks[position]));
    !dead.is_empty() || !doomed.is_empty()
}
