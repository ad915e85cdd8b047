//! `async-runtime-ref-counting-opt`: an added reference that is soon dropped again was never needed.

use smallvec::SmallVec;

use super::{change_count, for_each_body};

use crate::prelude::*;

/// Cancels an added reference against a later drop in the same block, unless it keeps the object alive
/// for a use between them.
#[pass(name = "async-runtime-ref-counting-opt")]
pub struct RefCountingOpt {}

impl Pass for RefCountingOpt {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for_each_body(root, rw, &|function, rw| {
            let mut search = Search::default();
            function.walk_shallow(rw).for_each(|op| search.visit(op, rw));
            search.apply(rw);
            Ok(())
        })
    }
}

/// The additions to one value's count that a drop could still cancel.
struct Open {
    block: Block,
    /// Positions in [`Search::changes`], latest last.
    additions: SmallVec<[usize; 2]>,
    /// Whether a reference has since been given away, so that the next use relies on the additions.
    is_spent: bool,
}

#[derive(Default)]
struct Search {
    /// Each op that changes a count, with what is left of its change.
    changes: Vec<(CountChangeOp, i64)>,
    open: Map<Value, Open>,
}

impl Search {
    fn visit(&mut self, op: Op, ir: &Ir) {
        if let Some(op) = op.cast::<CountChangeOp>(ir) {
            return self.visit_change(op, ir);
        } else if self.open.is_empty() {
            return;
        }
        op.operands(ir).for_each(|value| self.note_use(value, op.block(ir)));
        for (index, value) in op.operands(ir).enumerate() {
            if let Some(open) = self.open.get_mut(&value).filter(|_| op.takes_reference(ir, index)) {
                // An op that also borrows the value needs it after giving it away.
                let borrows = |(index, other)| other == value && !op.takes_reference(ir, index);
                open.is_spent = true;
                if op.operands(ir).enumerate().any(borrows) {
                    self.open.remove(&value);
                }
            }
        }
    }

    /// A use in a nested region may run many times and do anything, so nothing cancels across it.
    fn note_use(&mut self, value: Value, block: Block) {
        if self.open.get(&value).is_some_and(|open| open.is_spent || open.block != block) {
            self.open.remove(&value);
        }
    }

    fn visit_change(&mut self, op: CountChangeOp, ir: &Ir) {
        let (value, block, mut change) = (op.operand(ir, 0), op.block(ir), op.change(ir));
        if change > 0 {
            self.note_use(value, block);
            let fresh = || Open { block, additions: SmallVec::new(), is_spent: false };
            self.open.entry(value).or_insert_with(fresh).additions.push(self.changes.len());
        } else if let Some(mut open) = self.open.remove(&value)
            && open.block == block
            // An addition may be all that keeps a lent value alive, unless there was a reference to spare.
            && (open.is_spent || !value.defining_op(ir).is_some_and(|lender| lender.lends_results(ir)))
        {
            while change < 0
                && let Some(&latest) = open.additions.last()
            {
                let cancelled = self.changes[latest].1.min(-change);
                self.changes[latest].1 -= cancelled;
                change += cancelled;
                if self.changes[latest].1 == 0 {
                    open.additions.pop();
                }
            }
            if !open.additions.is_empty() {
                self.open.insert(value, open);
            }
        }
        self.changes.push((op, change));
    }

    fn apply(self, rw: &mut Rewriter) {
        for (op, change) in self.changes {
            if change != op.change(rw) {
                let value = op.operand(rw, 0);
                change_count(rw.before(op), value, change);
                rw.erase_op(op);
            }
        }
    }
}
