//! Reading a region.

use crate::storage::Parent;
use crate::traits::GraphRegions;
use crate::{Block, Ir, Op, Region, Set, Value};

impl Region {
    /// The blocks. Collect them first to edit as you go.
    #[inline]
    pub fn blocks(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        std::iter::successors(self.entry(ir), |block| block.next(ir))
    }

    /// The first block.
    #[inline]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        ir.region_data(self).first.map(|key| Block::new(self.body, key))
    }

    /// The last block.
    #[inline]
    pub fn last_block(self, ir: &Ir) -> Option<Block> {
        ir.region_data(self).last.map(|key| Block::new(self.body, key))
    }

    /// The block, if there is exactly one.
    #[inline]
    pub fn single_block(self, ir: &Ir) -> Option<Block> {
        self.entry(ir).filter(|&entry| self.last_block(ir) == Some(entry))
    }

    /// Whether there are no blocks.
    #[inline]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    /// The ops of each block in turn, without those nested in them.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        let (body, mut block, mut op) = (ir.body(self.body), ir.region_data(self).first, None);
        std::iter::from_fn(move || {
            loop {
                if let Some(key) = op {
                    op = body.op(key).next;
                    return Some(Op::new(self.body, key));
                }
                let data = body.block(block?);
                (block, op) = (data.next, data.first);
            }
        })
    }

    /// The op that holds this region; `None` for the root.
    #[inline]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        match ir.region_data(self).parent {
            Parent::None => None,
            Parent::Local(key) => Some(Op::new(self.body, key)),
            Parent::Owner => ir.body(self.body).owner,
        }
    }

    /// This region, then each region around it, outward.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Region> {
        std::iter::successors(Some(self), |region| Some(region.parent_op(ir)?.parent_region(ir)))
    }

    /// Whether `other` is this region or is inside it.
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        other.ancestors(ir).any(|region| region == self)
    }

    /// Whether a value here may be used before its definition. An unknown op's single block may be so.
    #[inline]
    pub fn is_graph(self, ir: &Ir) -> bool {
        self.single_block(ir).is_some()
            && self.parent_op(ir).is_none_or(|op| op.might_have::<GraphRegions>(ir))
    }

    /// The values that are used inside this region and defined outside it, in order of first use.
    pub fn captured_values(self, ir: &Ir) -> Vec<Value> {
        let mut inside: Set<Region> = self.walk(ir).flat_map(|op| op.regions(ir)).collect();
        inside.insert(self);
        let mut seen = Set::default();
        let operands = self.walk(ir).flat_map(|op| op.operands(ir));
        operands
            .filter(|&value| !inside.contains(&value.block(ir).region(ir)) && seen.insert(value))
            .collect()
    }
}
