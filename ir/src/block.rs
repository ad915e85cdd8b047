//! Reading a block.

use crate::op::list;
use crate::storage::{Body, BodyId, OpKey};
use crate::traits::Terminator;
use crate::{Block, Ir, Location, Op, Region, Type, Use, Value};

/// The ops of a block, from either end.
#[derive(Clone)]
struct Ops<'a> {
    id: BodyId,
    body: &'a Body,
    ends: Option<(OpKey, OpKey)>,
}

impl Iterator for Ops<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let (first, last) = self.ends?;
        self.ends = self.body.ops[first].next.filter(|_| first != last).map(|next| (next, last));
        Some(Op::new(self.id, first))
    }
}

impl DoubleEndedIterator for Ops<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Op> {
        let (first, last) = self.ends?;
        self.ends = self.body.ops[last].previous.filter(|_| first != last).map(|previous| (first, previous));
        Some(Op::new(self.id, last))
    }
}

impl Block {
    /// The ops. Collect them first to edit as you go.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Op> + Clone {
        let data = ir.block_data(self);
        Ops { id: self.body, body: ir.body(self.body), ends: data.first.zip(data.last) }
    }

    /// The first op.
    #[inline]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        ir.block_data(self).first.map(|key| Op::new(self.body, key))
    }

    /// The last op.
    #[inline]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        ir.block_data(self).last.map(|key| Op::new(self.body, key))
    }

    /// The last op, if it is or might be a terminator.
    #[inline]
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|op| op.might_have::<Terminator>(ir))
    }

    /// The arguments.
    #[inline]
    pub fn arguments(self, ir: &Ir) -> list!(Value) {
        ir.block_data(self).arguments.iter().map(move |&(key, _)| Value::new(self.body, key))
    }

    /// The argument at `index`.
    #[inline]
    pub fn argument(self, ir: &Ir, index: usize) -> Value {
        Value::new(self.body, ir.block_data(self).arguments[index].0)
    }

    /// The arguments' types.
    #[inline]
    pub fn argument_types(self, ir: &Ir) -> list!(Type) {
        self.arguments(ir).map(|argument| argument.ty(ir))
    }

    pub(crate) fn argument_location(self, ir: &Ir, index: usize) -> Location {
        ir.block_data(self).arguments[index].1
    }

    /// The region that holds this block.
    #[inline]
    pub fn region(self, ir: &Ir) -> Region {
        Region::new(self.body, ir.block_data(self).region)
    }

    /// The op that holds this block.
    #[inline]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.region(ir).parent_op(ir)
    }

    /// Whether this is the first block of its region.
    #[inline]
    pub fn is_entry(self, ir: &Ir) -> bool {
        ir.block_data(self).previous.is_none()
    }

    /// The next block of the region.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        ir.block_data(self).next.map(|key| Block::new(self.body, key))
    }

    /// The previous block of the region.
    #[inline]
    pub fn previous(self, ir: &Ir) -> Option<Block> {
        ir.block_data(self).previous.map(|key| Block::new(self.body, key))
    }

    /// The blocks that the last op may branch to.
    #[inline]
    pub fn successors(self, ir: &Ir) -> list!(Block) {
        let span = self.last_op(ir).map(|op| op.successor_span(ir)).unwrap_or_default();
        let links = ir.body(self.body).successors.get(span);
        links.iter().map(move |link| Block::new(self.body, link.target))
    }

    /// Each edge into this block: the branch, and which of its successors this block is.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        ir.body(self.body).successors.chain(ir.block_data(self).first_use).map(move |(link, key)| {
            let op = Op::new(self.body, key);
            Use { op, index: (link - op.successor_span(ir).start) as usize }
        })
    }

    /// The source block of each edge into this block. One with two edges appears twice.
    #[inline]
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        let body = ir.body(self.body);
        let edges = body.successors.chain(ir.block_data(self).first_use);
        edges.map(move |(_, key)| Block::new(self.body, body.ops[key].block))
    }

    /// The predecessor, if exactly one edge leads here.
    #[inline]
    pub fn single_predecessor(self, ir: &Ir) -> Option<Block> {
        let mut predecessors = self.predecessors(ir);
        predecessors.next().filter(|_| predecessors.next().is_none())
    }
}
