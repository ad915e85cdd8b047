//! Branches between blocks, and between an op's regions.

use std::ops::Range;

use crate::{Ir, Op, Region, Result, Rewriter, Value, Values, ensure, interface};

/// A terminator that passes operands to its successors' arguments.
#[interface(BranchOp, verify = verify_branch)]
pub trait Branch {
    /// The positions of the operands that go to successor number `successor`.
    fn forwarded(self, ir: &Ir, successor: usize) -> Range<usize>;

    /// Sets the operands that go to successor number `successor`.
    fn set_forwarded(self, rw: &mut Rewriter, successor: usize, values: &[Value]);

    /// Sets the operands that go to several successors, whose numbers must rise. An op with many
    /// successors does it in one step.
    fn set_each_forwarded(self, rw: &mut Rewriter, changes: &[(usize, &[Value])]) {
        changes.iter().for_each(|&(successor, values)| self.set_forwarded(rw, successor, values));
    }

    /// How many leading arguments of the successor the op itself produces.
    fn produced(self, _ir: &Ir, _successor: usize) -> usize {
        0
    }

    /// The number of the successor that is taken, if constant operands decide it.
    fn taken(self, _ir: &Ir) -> Option<usize> {
        None
    }
}

impl BranchOp {
    /// The values that go to successor number `successor`.
    pub fn forwarded_values(self, ir: &Ir, successor: usize) -> Values {
        self.operands_in(ir, self.forwarded(ir, successor)).collect()
    }
}

fn verify_branch(op: BranchOp, ir: &Ir) -> Result {
    for (index, block) in op.successors(ir).enumerate() {
        let (range, produced) = (op.forwarded(ir, index), op.produced(ir, index));
        let (passed, taken) = (produced + range.len(), block.arguments(ir).len());
        ensure!(range.end <= op.operands(ir).len(), "has too few operands for successor #{index}");
        ensure!(passed == taken, "passes {passed} values to successor #{index}, which takes {taken}");
        for (position, (value, ty)) in
            op.operands_in(ir, range).zip(block.argument_types(ir).skip(produced)).enumerate()
        {
            ensure!(
                value.ty(ir) == ty,
                "passes {} as argument #{position} of successor #{index}, which takes {}",
                value.ty(ir).display(ir),
                ty.display(ir)
            );
        }
    }
    Ok(())
}

/// One way that control and values go between an op and its regions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionEdge {
    /// The region that is left; `None` for the start of the op.
    pub from: Option<usize>,
    /// The region that is entered; `None` for the end of the op.
    pub to: Option<usize>,
    /// The position of the first value passed, among the operands of the op or of the terminator that
    /// leaves the region. The rest of a terminator's operands are passed too.
    pub first_operand: usize,
    /// The positions that receive them, among the region's arguments or the op's results.
    pub inputs: Range<usize>,
}

/// An op that runs its regions, and passes values between them.
#[interface(RegionBranchOp, verify = verify_region_branch)]
pub trait RegionBranch {
    /// Every edge that may be taken.
    fn edges(self, ir: &Ir) -> Vec<RegionEdge>;

    /// Whether constant operands rule `edge` out. `source` is the op itself, or the terminator that leaves.
    fn rules_out(self, _ir: &Ir, _edge: &RegionEdge, _source: Op) -> bool {
        false
    }
}

impl RegionBranchOp {
    /// The ops whose operands `edge` passes: this op, or the terminators that leave the region.
    pub fn sources(self, ir: &Ir, edge: &RegionEdge) -> smallvec::SmallVec<[Op; 1]> {
        let Some(region) = edge.from else { return smallvec::smallvec![*self] };
        let lasts = self.region(ir, region).blocks(ir).filter_map(|block| block.last_op(ir));
        lasts.filter(|last| last.has::<crate::traits::ReturnLike>(ir)).collect()
    }

    /// The arguments or results that `edge` passes values to.
    pub fn targets(self, ir: &Ir, edge: &RegionEdge) -> Values {
        let (mut targets, RegionEdge { inputs, .. }) = (Values::new(), edge);
        let add = |value| targets.push(value);
        match edge.to.map(|region| self.region(ir, region).entry(ir)) {
            Some(Some(entry)) => entry.arguments(ir).skip(inputs.start).take(inputs.len()).for_each(add),
            Some(None) => {}
            None => self.results(ir).skip(inputs.start).take(inputs.len()).for_each(add),
        }
        targets
    }
}

fn verify_region_branch(op: RegionBranchOp, ir: &Ir) -> Result {
    let name = |end: Option<usize>, own: &str| end.map_or(own.into(), |index| format!("region #{index}"));
    for edge in op.edges(ir) {
        let targets = op.targets(ir, &edge);
        let path = || format!("from {} to {}", name(edge.from, "its operands"), name(edge.to, "its results"));
        for source in op.sources(ir, &edge) {
            let limit = if edge.from.is_none() { edge.inputs.len() } else { usize::MAX };
            let passed = source.operand_types(ir).skip(edge.first_operand).take(limit);
            ensure!(
                passed.len() == targets.len(),
                "passes {} values {}, but {} are needed",
                passed.len(),
                path(),
                targets.len()
            );
            for (index, (ty, target)) in passed.zip(&targets).enumerate() {
                let needed = target.ty(ir);
                ensure!(
                    ty == needed,
                    "passes {} as value #{index} {}, but {} is needed",
                    ty.display(ir),
                    path(),
                    needed.display(ir)
                );
            }
        }
    }
    Ok(())
}

/// An op that may run some of its regions many times.
#[interface(LoopOp)]
pub trait Loop {
    /// The regions that repeat.
    fn loop_regions(self, ir: &Ir) -> Vec<Region>;
}
