//! `sccp`.

use weft::declare::OpDef;

use crate::analysis::{Lattice, Solution};
use crate::greedy::Constants;
use crate::prelude::*;

/// Replaces each value that is one constant on every path that can run, across branches, regions and calls.
#[pass(name = "sccp")]
pub struct SCCP {}

/// A constant, with the kind of op that folded to it and so knows how to build it; or nothing known.
#[derive(Clone, Copy, PartialEq)]
struct Constant(Option<(Attribute, &'static OpDef)>);

impl Lattice for Constant {
    fn unknown(_: &Ir, _: Value) -> Self {
        Self(None)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0.filter(|_| self.constant() == other.constant()))
    }

    fn transfer(ir: &Ir, op: Op, index: usize, operands: &[Self]) -> Option<Self> {
        match *op.fold(ir)?.as_slice().get(index)? {
            Folded::Constant(constant) => Some(Self(Some((constant, op.def(ir))))),
            Folded::Value(value) => Some(operands[op.operands(ir).position(|operand| operand == value)?]),
            Folded::Each(_) => None,
        }
    }

    fn constant(&self) -> Option<Attribute> {
        Some(self.0?.0)
    }
}

impl Pass for SCCP {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let solution = Solution::<Constant>::solve(root, rw);
        let mut constants = Constants::new(root);
        let mut replace = |value: Value, at: Point, rw: &mut Rewriter| {
            let (constant, kind) = solution.fact(value)?.0?;
            let (ty, location) = (value.ty(rw), value.location(rw));
            let made = rw.at(at).with_location(location).materialize_constant(kind, constant, ty)?;
            let kept = constants.hoist(made.defining_op(rw)?, rw);
            rw.replace_all_uses(value, kept.result_at(rw, 0));
            Some(())
        };
        let mut pending: Vec<Block> = blocks_of(root, rw).collect();
        while let Some(block) = pending.pop() {
            for op in block.ops(rw).collect::<Vec<_>>() {
                let results: Values = op.results(rw).collect();
                let replaced =
                    results.iter().filter_map(|&result| replace(result, Point::Before(op), rw)).count();
                if replaced > 0 && op.is_dead(rw) {
                    rw.erase_op(op);
                } else {
                    pending.extend(blocks_of(op, rw));
                }
            }
            for argument in block.arguments(rw).collect::<Values>() {
                replace(argument, Point::Start(block), rw);
            }
        }
        Ok(())
    }
}

/// The blocks directly in `op`, last first within each region.
fn blocks_of(op: Op, ir: &Ir) -> impl Iterator<Item = Block> {
    op.regions(ir).flat_map(|region| std::iter::successors(region.last_block(ir), |block| block.previous(ir)))
}
