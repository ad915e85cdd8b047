//! `loop-invariant-code-motion`.

use crate::isolated::for_isolated_inside;
use crate::prelude::*;

/// Moves each op out of its loop if it has no effects, cannot fault, and uses only values from outside.
#[pass(name = "loop-invariant-code-motion")]
pub struct LoopInvariantCodeMotion {}

impl Pass for LoopInvariantCodeMotion {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        hoist_all(root, rw);
        Ok(())
    }
}

fn hoist_all(root: Op, rw: &mut Rewriter) {
    for_isolated_inside(root, rw, hoist_all);
    // Inner loops first, so that what leaves one may go on to leave the next.
    for op in root.find_shallow(rw, |op| op.region_count(rw) > 0).into_iter().rev() {
        if let Some(repeating) = op.cast::<LoopOp>(rw).filter(|_| !op.is_isolated(rw)) {
            repeating.loop_regions(rw).into_iter().for_each(|region| hoist(op, region, rw));
        }
    }
}

fn hoist(repeating: Op, region: Region, rw: &mut Rewriter) {
    for op in region.ops(rw).collect::<Vec<_>>() {
        let is_invariant = |value: Value| value.block(rw).region(rw) != region;
        if !op.has::<Terminator>(rw)
            && op.operands(rw).all(is_invariant)
            && op.is_effect_free(rw)
            && op.is_speculatable(rw)
            && op.walk(rw).all(|inner| inner.operands(rw).all(is_invariant))
        {
            rw.move_op(op, Point::Before(repeating));
        }
    }
}
