//! The ops that the driver has yet to look at.

use weft::DenseMap;
use weft::prelude::*;

/// A stack that holds each op once.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    members: DenseMap<Op, ()>,
}

impl Worklist {
    /// Empties the list, and gives up its room.
    pub fn take_room(&mut self) -> Vec<Op> {
        self.stack.drain(..).for_each(|op| _ = self.members.remove(op));
        std::mem::take(&mut self.stack)
    }

    /// Fills the empty list with `ops`, which are all different.
    pub fn fill(&mut self, ops: Vec<Op>) {
        ops.iter().for_each(|&op| _ = self.members.insert(op, ()));
        self.stack = ops;
    }

    #[inline]
    pub fn holds(&self, op: Op) -> bool {
        self.members.contains(op)
    }

    #[inline]
    pub fn push(&mut self, op: Op) {
        if self.members.insert(op, ()).is_none() {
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
