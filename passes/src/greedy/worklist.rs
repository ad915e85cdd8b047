//! The ops that the driver has yet to look at.

use weft::DenseMap;
use weft::prelude::*;

/// A stack that holds each op once.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    /// For each op in the stack, whether it has been there since the filling.
    members: DenseMap<Op, bool>,
}

impl Worklist {
    /// Empties the list, and gives up its room.
    pub fn take_room(&mut self) -> Vec<Op> {
        self.stack.drain(..).for_each(|op| _ = self.members.remove(op));
        std::mem::take(&mut self.stack)
    }

    /// Fills the empty list with `ops`, which are all different.
    pub fn fill(&mut self, ops: Vec<Op>) {
        ops.iter().for_each(|&op| _ = self.members.insert(op, true));
        self.stack = ops;
    }

    /// Whether `op` has waited since the list was filled.
    #[inline]
    pub fn is_untouched(&self, op: Op) -> bool {
        self.members.get(op) == Some(&true)
    }

    #[inline]
    pub fn push(&mut self, op: Op) {
        if !self.members.contains(op) {
            self.members.insert(op, false);
            self.stack.push(op);
        }
    }

    /// Takes the latest op that still exists.
    #[inline]
    pub fn pop(&mut self, ir: &Ir) -> Option<Op> {
        loop {
            let op = self.stack.pop()?;
            if op.is_live(ir) {
                self.members.remove(op);
                return Some(op);
            }
        }
    }
}
