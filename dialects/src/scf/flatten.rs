//! Turning regions into blocks of the region around them.

use weft::prelude::*;
use weft::smallvec::SmallVec;

use super::{ExecuteRegion, Reduce, Yield, block_of};
use crate::cf;

/// Moves the blocks of `region` to just before `join`, and makes each of its [`Yield`]s a branch to there.
/// Returns the block to enter, which is `join` itself for an empty region.
pub fn inline_into_join(rw: &mut Rewriter, region: Region, join: Block) -> Block {
    let yields = region.blocks(rw).filter_map(|block| block.last_op(rw)?.cast::<Yield>(rw));
    for op in yields.collect::<SmallVec<[_; 1]>>() {
        let values = op.values(rw);
        rw.within(Point::Before(*op), |rw| cf::Br::build(rw, join, &values));
        rw.erase_op(op);
    }
    let entry = region.entry(rw).unwrap_or(join);
    rw.move_blocks(region, join.region(rw), Some(join));
    entry
}

/// Gives the uses of `op`'s results to new arguments of `join`.
pub fn receive_results(rw: &mut Rewriter, op: Op, join: Block) {
    for result in op.results(rw).collect::<Values>() {
        let argument = rw.add_argument(join, result.ty(rw));
        rw.replace_all_uses(result, argument);
    }
}

impl ExecuteRegion {
    /// Replaces this op with its blocks, and branches to and from them.
    pub fn inline(self, rw: &mut Rewriter) {
        let join = rw.before(self).split_block(Point::After(*self));
        receive_results(rw, *self, join);
        let entry = inline_into_join(rw, self.body_region(rw), join);
        cf::Br::build(rw, entry, &[]);
        rw.erase_op(self);
    }
}

impl Reduce {
    /// Replaces this op with code that combines each of `totals` with its operand, and returns the new totals.
    pub fn inline(self, rw: &mut Rewriter, totals: &[Value]) -> Values {
        let combine = |(index, &total)| {
            let block = block_of(rw, self.region(rw, index));
            rw.inline_body(block, Point::Before(*self), &[total, self.operand(rw, index)])[0]
        };
        let totals = totals.iter().enumerate().map(combine).collect();
        rw.erase_op(self);
        totals
    }
}
