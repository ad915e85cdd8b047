//! `cse`.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;
use weft::DominatorTree;

use crate::isolated::for_isolated_inside;
use crate::prelude::*;

/// Replaces each op with an equal one that dominates it, and erases dead ops.
///
/// An op that reads memory is replaced only within its block, with nothing between that may write.
#[pass(name = "cse")]
pub struct CSE {}

impl Pass for CSE {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        eliminate(root, rw);
        Ok(())
    }
}

fn eliminate(root: Op, rw: &mut Rewriter) {
    for_isolated_inside(root, rw, eliminate);
    let mut search = Search::default();
    search.regions(root, rw);
    for op in search.dead {
        if op.is_live(rw) && op.is_unused(rw) {
            rw.erase_op(op);
        }
    }
}

/// An op that later ones may reuse, but only while its `era` lasts.
#[derive(Clone, Copy)]
struct Known {
    hash: u64,
    op: Op,
    era: u32,
}

#[derive(Default)]
struct Search {
    table: HashTable<Known>,
    /// The table's entries in the order of adding, to take them out when their scope ends.
    added: Vec<Known>,
    /// The last era that was handed out. Effect-free ops belong to a `scope`, and reads to a stretch of one
    /// block that has no writes.
    eras: u32,
    scope: u32,
    dead: Vec<Op>,
}

impl Search {
    fn new_era(&mut self) -> u32 {
        self.eras += 1;
        self.eras
    }

    fn regions(&mut self, parent: Op, rw: &mut Rewriter) {
        let outer = self.scope;
        if parent.might_have::<IsolatedFromAbove>(rw) {
            self.scope = self.new_era();
        }
        for index in 0..parent.region_count(rw) {
            self.region(parent.region(rw, index), rw);
        }
        self.scope = outer;
    }

    fn region(&mut self, region: Region, rw: &mut Rewriter) {
        let start = self.added.len();
        if let Some(block) = region.single_block(rw) {
            self.block(block, rw);
        } else {
            let tree = DominatorTree::new(rw, region);
            let mut ends = Map::<Block, usize>::default();
            for block in tree.pre_order() {
                self.forget_after(tree.parent(block).map_or(start, |parent| ends[&parent]));
                self.block(block, rw);
                ends.insert(block, self.added.len());
            }
        }
        self.forget_after(start);
    }

    fn forget_after(&mut self, length: usize) {
        for Known { hash, op, .. } in self.added.drain(length..) {
            _ = self.table.find_entry(hash, |known| known.op == op).map(|entry| entry.remove());
        }
    }

    fn block(&mut self, block: Block, rw: &mut Rewriter) {
        let (mut next, mut stretch) = (block.first_op(rw), self.new_era());
        while let Some(op) = next {
            next = op.next(rw);
            if op.region_count(rw) > 0 && !op.is_isolated(rw) {
                weft::with_stack(|| self.regions(op, rw));
            }
            if op.has::<Terminator>(rw) {
                continue;
            } else if op.is_dead(rw) {
                self.dead.push(op);
            } else if op.is_effect_free(rw) {
                self.reuse_or_add(op, self.scope, rw);
            } else if op.all_effects(rw, |_, effect| effect.kind == EffectKind::Read) {
                self.reuse_or_add(op, stretch, rw);
            } else if !op.all_effects(rw, |_, effect| effect.kind != EffectKind::Write) {
                stretch = self.new_era();
            }
        }
    }

    fn reuse_or_add(&mut self, op: Op, era: u32, rw: &mut Rewriter) {
        if op.result_count(rw) == 0 || op.regions(rw).any(|region| region.entry(rw) != region.last_block(rw))
        {
            return;
        }
        let hash = hash_of(op, era, rw);
        let is_equal = |known: &Known| {
            known.hash == hash && known.era == era && are_equal(known.op, op, &mut Mapping::default(), rw)
        };
        let Some(&Known { op: earlier, .. }) = self.table.find(hash, is_equal) else {
            self.added
                .push(*self.table.insert_unique(hash, Known { hash, op, era }, |known| known.hash).get());
            return;
        };
        for index in 0..op.result_count(rw) {
            rw.replace_all_uses(op.result_at(rw, index), earlier.result_at(rw, index));
        }
        if earlier.location(rw) == Location::UNKNOWN {
            rw.set_location(earlier, op.location(rw));
        }
        self.dead.push(op);
    }
}

#[inline]
fn hash_of(op: Op, era: u32, ir: &Ir) -> u64 {
    let mut hasher = FxHasher::default();
    (op.def(ir), era, op.slots(ir), op.discardable_dictionary(ir)).hash(&mut hasher);
    op.result_types(ir).for_each(|ty| ty.hash(&mut hasher));
    // A sum, so that the order of a commutative op's operands plays no part.
    let hash_one = |value: Value| std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, value);
    op.operands(ir).map(hash_one).fold(0, u64::wrapping_add).hash(&mut hasher);
    for inner in op.regions(ir).flat_map(|region| region.ops(ir)) {
        (inner.def(ir), inner.slots(ir)).hash(&mut hasher);
        inner
            .operands(ir)
            .filter(|value| value.block(ir) != inner.block(ir))
            .for_each(|value| value.hash(&mut hasher));
    }
    hasher.finish()
}

/// Whether the two ops compute the same. `twins` maps what is defined inside the one to its like in the other.
fn are_equal(left: Op, right: Op, twins: &mut Mapping, ir: &Ir) -> bool {
    let ours = left.operands(ir).map(|value| twins.value(value));
    let is_swapped = || left.has::<Commutative>(ir) && ours.clone().rev().eq(right.operands(ir));
    left.is_alike(ir, right)
        && (ours.clone().eq(right.operands(ir)) || is_swapped())
        && left.successors(ir).map(|block| twins.block(block)).eq(right.successors(ir))
        && left.region_count(ir) == right.region_count(ir)
        && left
            .regions(ir)
            .zip(right.regions(ir))
            .all(|(a, b)| weft::with_stack(|| regions_are_equal(a, b, twins, ir)))
}

fn regions_are_equal(left: Region, right: Region, twins: &mut Mapping, ir: &Ir) -> bool {
    let (blocks, ops) = (left.blocks(ir).zip(right.blocks(ir)), left.ops(ir).zip(right.ops(ir)));
    let is_same_shape = |(a, b): (Block, Block)| {
        a.argument_types(ir).eq(b.argument_types(ir)) && a.ops(ir).count() == b.ops(ir).count()
    };
    if left.blocks(ir).count() != right.blocks(ir).count() || !blocks.clone().all(is_same_shape) {
        return false;
    }
    twins.blocks.extend(blocks.clone());
    twins.values.extend(blocks.flat_map(|(a, b)| a.arguments(ir).zip(b.arguments(ir))));
    twins.values.extend(ops.clone().flat_map(|(a, b)| a.results(ir).zip(b.results(ir))));
    ops.into_iter().all(|(a, b)| are_equal(a, b, twins, ir))
}
