//! Operands that a property divides into groups: those of a switch's cases, or of a call's bundles.

use std::ops::Range;

use weft::prelude::*;

use crate::family::impl_each;
use crate::{cf, llvm};

/// An operand field that is divided into groups.
#[derive(Clone)]
pub(crate) struct Groups<'a> {
    pub operands: Range<usize>,
    pub sizes: &'a [i32],
}

impl<'a> Groups<'a> {
    /// The groups of a branch that has any number of successors.
    pub fn of_branch(ir: &'a Ir, op: Op) -> Self {
        let (field, slot) = places(ir, op);
        let sizes = op.slots(ir)[slot].and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(ir));
        Self { operands: op.operand_field(ir, field), sizes: sizes.map_or(&[], |sizes| sizes.elements(ir)) }
    }

    /// The positions of each group's operands.
    pub fn all(self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        self.sizes.iter().scan(self.operands.start, |start, &size| {
            let end = *start + size as usize;
            Some(std::mem::replace(start, end)..end)
        })
    }

    /// Whether there are `count` groups, which hold just the field's operands.
    pub fn fit(&self, count: usize) -> bool {
        let total = self.sizes.iter().try_fold(0, |total, &size| Some(total + usize::try_from(size).ok()?));
        self.sizes.len() == count && total == Some(self.operands.len())
    }

    pub fn verify(self, count: usize) -> Result {
        let total = self.operands.len();
        ensure!(self.fit(count), "needs the sizes of {count} groups that hold {total} operands in all");
        Ok(())
    }
}

/// The operand field of a branch that holds its groups, and the slot that holds their sizes.
fn places(ir: &Ir, op: Op) -> (usize, usize) {
    let def = op.def(ir);
    let slot = def.slot("case_operand_segments").or_else(|| def.slot("indbr_operand_segments"));
    (def.operands.len() - 1, slot.expect("the op is a switch or an indirect branch"))
}

/// The positions of the operands of each of a branch's groups.
struct Positions(Vec<Range<usize>>);

impl weft::Analysis for Positions {
    fn compute(ir: &Ir, op: Op) -> Self {
        Self(Groups::of_branch(ir, op).all().collect())
    }
}

/// The default of a switch, which is its first successor, has an operand field of its own.
const DEFAULT_FIELD: usize = 1;

fn forwarded(ir: &Ir, op: Op, successor: usize) -> Range<usize> {
    /// Up to this many sizes are added faster than an analysis is found.
    const FEW: usize = 256;
    let Groups { operands, sizes } = Groups::of_branch(ir, op);
    match successor.checked_sub(op.successor_count(ir) - sizes.len()) {
        None => op.operand_field(ir, DEFAULT_FIELD),
        Some(_) if operands.is_empty() => operands,
        Some(group @ ..FEW) => {
            let start = operands.start + sizes[..group].iter().sum::<i32>() as usize;
            start..start + sizes[group] as usize
        }
        Some(group) => op.analysis::<Positions>(ir).0[group].clone(),
    }
}

fn set_each_forwarded(rw: &mut Rewriter, op: Op, changes: &[(usize, &[Value])]) {
    let Groups { operands, sizes } = Groups::of_branch(rw, op);
    let (first, mut sizes) = (op.successor_count(rw) - sizes.len(), sizes.to_vec());
    let old: Vec<Value> = op.operands_in(rw, operands).collect();
    let (mut new, mut rest, mut next) = (Vec::with_capacity(old.len()), &old[..], 0);
    for &(successor, values) in changes {
        let Some(group) = successor.checked_sub(first) else {
            rw.set_operand_field(op, DEFAULT_FIELD, values);
            continue;
        };
        let kept = sizes[next..group].iter().sum::<i32>() as usize;
        new.extend_from_slice(&rest[..kept]);
        new.extend_from_slice(values);
        rest = &rest[kept + sizes[group] as usize..];
        (sizes[group], next) = (values.len() as i32, group + 1);
    }
    if next > 0 {
        let (field, slot) = places(rw, op);
        new.extend_from_slice(rest);
        rw.set_operand_field(op, field, &new);
        rw.set_slot(op, slot, Some(DenseI32ArrayAttr::get(rw, &sizes).into()));
    }
}

impl_each!(cf::Switch, llvm::Switch, llvm::IndirectBr => {
    impl Branch {
        fn forwarded(self, ir: &Ir, successor: usize) -> Range<usize> {
            forwarded(ir, *self, successor)
        }

        fn set_forwarded(self, rw: &mut Rewriter, successor: usize, values: &[Value]) {
            set_each_forwarded(rw, *self, &[(successor, values)]);
        }

        fn set_each_forwarded(self, rw: &mut Rewriter, changes: &[(usize, &[Value])]) {
            set_each_forwarded(rw, *self, changes);
        }

        /// As in MLIR, a constant decides no branch of `llvm`.
        fn taken(self, ir: &Ir) -> Option<usize> {
            let switch = self.cast::<cf::Switch>(ir)?;
            Some(switch.successor_for(ir, switch.flag(ir).constant(ir)?.cast(ir)?))
        }
    }
});
