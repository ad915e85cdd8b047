//! Visiting nested ops, without recursion.

use smallvec::SmallVec;

use crate::declare::OpView;
use crate::storage::{Body, BodyId, OpKey};
use crate::{Block, Ir, Op, Region};

/// Visits each op before those inside it.
struct Walk<'a> {
    ir: &'a Ir,
    /// The next op of the block being read, and the body that holds it.
    cursor: Option<(BodyId, &'a Body, OpKey)>,
    /// What comes after that block, last first.
    pending: SmallVec<[Step; 8]>,
}

#[derive(Clone, Copy)]
enum Step {
    /// This op and those after it in its block.
    Ops(Op),
    /// This block and those after it in its region.
    Blocks(Block),
}

impl<'a> Walk<'a> {
    fn new(ir: &'a Ir, start: impl IntoIterator<Item = Step>) -> Self {
        Self { ir, cursor: None, pending: start.into_iter().collect() }
    }

    fn inside(ir: &'a Ir, op: Op) -> impl Iterator<Item = Step> {
        op.regions(ir).rev().filter_map(|region| region.entry(ir)).map(Step::Blocks)
    }

    #[inline(never)]
    fn resume(&mut self) -> Option<(BodyId, &'a Body, OpKey)> {
        loop {
            let first = match self.pending.pop()? {
                Step::Ops(op) => Some(op),
                Step::Blocks(block) => {
                    self.pending.extend(block.next(self.ir).map(Step::Blocks));
                    block.first_op(self.ir)
                }
            };
            if let Some(op) = first {
                return Some((op.body, self.ir.body(op.body), op.key));
            }
        }
    }

    #[inline(never)]
    fn descend(&mut self, op: Op) {
        self.pending.extend(self.cursor.take().map(|(body, _, key)| Step::Ops(Op { body, key })));
        self.pending.extend(Self::inside(self.ir, op));
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let (id, body, key) = self.cursor.or_else(|| self.resume())?;
        let (op, data) = (Op { body: id, key }, &body.ops[key]);
        self.cursor = data.next.map(|next| (id, body, next));
        if body.extra(data).is_some_and(|extra| !extra.regions.is_empty()) {
            self.descend(op);
        }
        Some(op)
    }
}

impl Op {
    /// Every op inside this one, at any depth, each before those inside it. This op is left out.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> {
        Walk::new(ir, Walk::inside(ir, self))
    }

    /// Every op inside this one that is a `T`, in the order of [`walk`](Self::walk), as a list that
    /// stays while you edit.
    pub fn find_all<T: OpView>(self, ir: &Ir) -> Vec<T> {
        self.walk(ir).filter_map(|op| op.cast(ir)).collect()
    }

    /// Every op inside this one, each after those inside it. This op is left out.
    pub fn post_order(self, ir: &Ir) -> Vec<Op> {
        fn visit(ir: &Ir, parent: Op, order: &mut Vec<Op>) {
            for op in parent.regions(ir).flat_map(|region| region.ops(ir)) {
                if op.regions(ir).len() > 0 {
                    crate::with_stack(|| visit(ir, op, order));
                }
                order.push(op);
            }
        }
        let mut order = Vec::new();
        visit(ir, self, &mut order);
        order
    }
}

impl Region {
    /// Every op in this region, at any depth, each before those inside it.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> {
        Walk::new(ir, self.entry(ir).map(Step::Blocks))
    }
}

impl Block {
    /// Every op in this block, at any depth, each before those inside it.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> {
        Walk::new(ir, self.first_op(ir).map(Step::Ops))
    }
}
