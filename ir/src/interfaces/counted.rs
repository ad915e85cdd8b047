//! Types whose values are reference counted, and what ops do with the references.
//!
//! Each result and block argument of a counted type owns one reference. Calls, branches, region
//! branches and returns take one for each value that they pass on; any other op only borrows.

use super::{CallOp, RegionBranchOp};
use crate::traits::{NoMemoryEffect, Terminator};
use crate::{Context, Ir, Op, Rewriter, Type, Value, interface};

/// A type whose values point to an object that is freed with its last reference.
#[interface(CountedType, on = Type)]
pub trait Counted {
    /// Builds an op that adds `change` references to `value`, or drops as many if it is negative.
    /// The op implements [`CountChange`].
    fn change_count(self, rw: &mut Rewriter, value: Value, change: i64);
}

impl Type {
    /// Whether this type implements [`Counted`].
    #[inline]
    pub fn is_counted(self, cx: &Context) -> bool {
        self.cast::<CountedType>(cx).is_some()
    }
}

/// An op that adds or drops references to its first operand, and does nothing else.
#[interface(CountChangeOp)]
pub trait CountChange {
    /// How many references it adds; negative if it drops them.
    fn change(self, ir: &Ir) -> i64;
}

/// An op that treats references otherwise than [`Op::takes_reference`] and [`Op::lends_results`] assume.
#[interface(OwnershipOp)]
pub trait Ownership {
    /// Whether it takes over a reference to the operand at `index`, as a store into a container does.
    fn takes(self, _ir: &Ir, _index: usize) -> bool {
        false
    }

    /// Whether its results come with no reference, and last only as long as its operands do.
    fn lends(self, _ir: &Ir) -> bool {
        false
    }
}

/// A terminator that suspends a coroutine. The coroutine keeps its references while it waits.
#[interface(SuspensionOp)]
pub trait Suspension {
    /// The number of the successor at which the coroutine goes on.
    fn resumption(self, ir: &Ir) -> usize;
}

impl Op {
    /// Whether this op takes over a reference to its operand at `index`, which is of a counted type.
    ///
    /// A branch to blocks does not: what it passes on depends on the edge that it follows.
    pub fn takes_reference(self, ir: &Ir, index: usize) -> bool {
        if let Some(op) = self.cast::<OwnershipOp>(ir) {
            op.takes(ir, index)
        } else if let Some(call) = self.cast::<CallOp>(ir) {
            call.argument_range(ir).contains(&index)
        } else if self.might_have::<Terminator>(ir) && self.next(ir).is_none() {
            self.successors(ir).len() == 0
        } else if let Some(op) = self.cast::<RegionBranchOp>(ir) {
            let mut entries = op.edges(ir).into_iter().filter(|edge| edge.from.is_none());
            entries.any(|edge| (edge.first_operand..edge.first_operand + edge.inputs.len()).contains(&index))
        } else {
            false
        }
    }

    /// Whether this op's counted results come with no reference of their own.
    ///
    /// An op with no effects, such as a select, cannot change a count, so it lends what its operands hold.
    pub fn lends_results(self, ir: &Ir) -> bool {
        match self.cast::<OwnershipOp>(ir) {
            Some(op) => op.lends(ir),
            None => self.has::<NoMemoryEffect>(ir) && self.operand_types(ir).any(|ty| ty.is_counted(ir)),
        }
    }
}
