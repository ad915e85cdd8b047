//! Dominance and post-dominance between the ops and blocks inside an op.

use weft::prelude::*;
use weft::{Analysis, DominatorTree};

/// Which ops and blocks must run before which: `func.analysis::<Dominance>(ir)`.
pub struct Dominance(Map<Region, DominatorTree>);

fn regions_of_several_blocks(ir: &Ir, root: Op) -> impl Iterator<Item = Region> {
    let regions = [root].into_iter().chain(root.walk(ir)).flat_map(|op| op.regions(ir));
    regions.filter(|region| region.entry(ir) != region.last_block(ir))
}

/// `op`, or the op around it, that is directly in `region`.
fn ancestor_in(ir: &Ir, region: Region, op: Op) -> Option<Op> {
    op.ancestors(ir).find(|outer| outer.parent_region(ir) == region)
}

impl Analysis for Dominance {
    fn compute(ir: &Ir, root: Op) -> Self {
        Self(
            regions_of_several_blocks(ir, root)
                .map(|region| (region, DominatorTree::new(ir, region)))
                .collect(),
        )
    }
}

impl Dominance {
    /// The tree of a region that has several blocks.
    pub fn tree(&self, region: Region) -> Option<&DominatorTree> {
        self.0.get(&region)
    }

    /// Whether every path to `block` passes `dominator`, a block of the same region.
    pub fn block_dominates(&self, ir: &Ir, dominator: Block, block: Block) -> bool {
        dominator == block
            || self.tree(dominator.region(ir)).is_some_and(|tree| tree.dominates(dominator, block))
    }

    /// Whether every path to `op` passes `dominator`. An op dominates itself and what is inside it.
    pub fn dominates(&self, ir: &Ir, dominator: Op, op: Op) -> bool {
        let region = dominator.parent_region(ir);
        ancestor_in(ir, region, op).is_some_and(|op| match (dominator.block(ir), op.block(ir)) {
            (first, second) if first == second => region.is_graph(ir) || !op.is_before(ir, dominator),
            (first, second) => self.block_dominates(ir, first, second),
        })
    }

    /// Whether `op` may use `value`.
    pub fn is_available(&self, ir: &Ir, value: Value, op: Op) -> bool {
        match value.definition(ir) {
            Definition::Result(source, _) => self.dominates(ir, source, op) && !source.contains(ir, op),
            Definition::Argument(block, _) => ancestor_in(ir, block.region(ir), op)
                .is_some_and(|op| self.block_dominates(ir, block, op.block(ir))),
        }
    }
}

/// Which ops and blocks must run after which: `func.analysis::<PostDominance>(ir)`.
pub struct PostDominance(Map<Region, DominatorTree>);

impl Analysis for PostDominance {
    fn compute(ir: &Ir, root: Op) -> Self {
        let regions = regions_of_several_blocks(ir, root);
        Self(regions.map(|region| (region, DominatorTree::of_post_dominators(ir, region))).collect())
    }
}

impl PostDominance {
    /// The tree of a region that has several blocks.
    pub fn tree(&self, region: Region) -> Option<&DominatorTree> {
        self.0.get(&region)
    }

    /// Whether every path from `block` out of its region passes `later`, a block of the same region.
    pub fn block_post_dominates(&self, ir: &Ir, later: Block, block: Block) -> bool {
        later == block || self.tree(later.region(ir)).is_some_and(|tree| tree.dominates(later, block))
    }

    /// Whether every path from `op` out of the region of `later` passes `later`.
    pub fn post_dominates(&self, ir: &Ir, later: Op, op: Op) -> bool {
        ancestor_in(ir, later.parent_region(ir), op).is_some_and(|op| match (later.block(ir), op.block(ir)) {
            (first, second) if first == second => !later.is_before(ir, op),
            (first, second) => self.block_post_dominates(ir, first, second),
        })
    }
}
