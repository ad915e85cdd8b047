//! Creating, splitting, merging and moving blocks and regions.

use super::{Event, Point, Rewriter, key_in};
use crate::storage::{NO_USE, Origin};
use crate::{Block, Location, Op, Region, Type, Value};

impl Rewriter<'_> {
    /// Adds a block with arguments of `types` at the end of `region`. The point stays where it is.
    pub fn append_block(&mut self, region: Region, types: &[Type]) -> Block {
        self.create_block(region, None, types)
    }

    /// Adds a block with arguments of `types` just before `next`.
    pub fn insert_block_before(&mut self, next: Block, types: &[Type]) -> Block {
        self.create_block(next.region(self), Some(next), types)
    }

    /// Adds a block with arguments of `types` just after `previous`.
    pub fn insert_block_after(&mut self, previous: Block, types: &[Type]) -> Block {
        self.create_block(previous.region(self), previous.next(self), types)
    }

    fn create_block(&mut self, region: Region, before: Option<Block>, types: &[Type]) -> Block {
        let key =
            self.ir.growing_body(region.body).create_block(region.key(), before.map(|block| block.key()));
        let block = Block::new(region.body, key);
        for &ty in types {
            self.add_argument(block, ty);
        }
        block
    }

    /// Adds an argument at the end of `block`'s list.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        let index = block.arguments(self).len();
        self.insert_argument(block, index, ty)
    }

    /// Adds an argument at position `index`.
    pub fn insert_argument(&mut self, block: Block, index: usize, ty: Type) -> Value {
        let body = self.ir.body_mut(block.body);
        let key = body.create_value(ty, Origin::Argument(block.key()), index);
        let arguments = &mut body.block_mut(block.key()).arguments;
        if arguments.len() == arguments.capacity() {
            // Few blocks have a second argument, and those mostly get several.
            arguments.reserve(7);
        }
        arguments.insert(index, (key, self.location));
        for &(later, _) in &body.blocks[block.key()].arguments[index + 1..] {
            body.values[later].index += 1;
        }
        Value::new(block.body, key)
    }

    /// Erases the arguments whose positions `doomed` picks. They must have no uses.
    pub fn erase_arguments(&mut self, block: Block, mut doomed: impl FnMut(usize) -> bool) {
        let body = self.ir.body_mut(block.body);
        let mut arguments = std::mem::take(&mut body.block_mut(block.key()).arguments);
        let mut kept = 0;
        arguments.retain(|&mut (key, _)| {
            let value = &mut body.values[key];
            if doomed(value.index as usize) {
                assert!(value.first_use == NO_USE, "a block argument cannot be erased while it has uses");
                return body.values.remove(key).is_none();
            }
            value.index = kept;
            kept += 1;
            true
        });
        body.blocks[block.key()].arguments = arguments;
    }

    /// Sets where the block argument `argument` came from.
    pub fn set_argument_location(&mut self, argument: Value, location: Location) {
        let (block, index) = (argument.block(self), argument.index(self));
        assert!(argument.defining_op(self).is_none(), "this value is a result, not a block argument");
        self.ir.body_mut(block.body).blocks[block.key()].arguments[index].1 = location;
    }

    /// Moves the ops from `point` on into a new block after theirs, and returns it.
    ///
    /// The time follows the number of ops moved, so split one block at many places from last to first.
    pub fn split_block(&mut self, point: Point) -> Block {
        let (block, first) = point.resolve(self);
        let tail = self.insert_block_after(block, &[]);
        self.splice(first, tail, None);
        tail
    }

    /// Moves the ops before `op` into a new block before theirs, and returns it. The new block takes over
    /// the arguments, and the edges that led to the old one.
    ///
    /// The time follows the number of ops moved, so this suits splits from first to last.
    pub fn split_off_head(&mut self, op: Op) -> Block {
        let tail = op.block(self);
        let head = self.insert_block_before(tail, &[]);
        for edge in tail.uses(self).collect::<Vec<_>>() {
            self.set_successor(edge.op, edge.index, head);
        }
        let body = self.ir.body_mut(tail.body);
        let arguments = std::mem::take(&mut body.block_mut(tail.key()).arguments);
        arguments.iter().for_each(|&(key, _)| body.values[key].origin = Origin::Argument(head.key()));
        body.block_mut(head.key()).arguments = arguments;
        while let Some(first) = tail.first_op(self).filter(|&first| first != op) {
            let body = self.ir.body_mut(tail.body);
            body.unlink_op(first.key());
            body.link_op(first.key(), head.key(), None);
        }
        head
    }

    /// Moves `first` and the ops after it into `block`.
    fn splice(&mut self, first: Option<Op>, block: Block, before: Option<Op>) {
        let mut cursor = first;
        while let Some(op) = cursor {
            cursor = op.next(self);
            let body = self.ir.body_mut(op.body);
            body.unlink_op(op.key());
            body.link_op(op.key(), key_in!(op.body, block, "destination"), before.map(|next| next.key()));
            self.index_symbol(op);
        }
    }

    /// Moves the ops of `source` to `point`, with `arguments` for its arguments, and erases it.
    /// Nothing may branch to `source`.
    pub fn inline_block(&mut self, source: Block, point: Point, arguments: &[Value]) {
        let count = source.arguments(self).len();
        assert!(count == arguments.len(), "the block has {count} arguments, not {}", arguments.len());
        for (index, &value) in arguments.iter().enumerate() {
            self.replace_all_uses(source.argument(self, index), value);
        }
        if let Some(events) = &mut self.events {
            events.extend(source.ops(self.ir).map(Event::Modified));
        }
        let (block, before) = point.resolve(self);
        self.splice(source.first_op(self), block, before);
        self.erase_blocks(&[source]);
    }

    /// As [`inline_block`](Self::inline_block), but erases the terminator and returns its operands.
    pub fn inline_body(&mut self, source: Block, point: Point, arguments: &[Value]) -> crate::Values {
        let end = source.last_op(self).expect("the block has a terminator");
        self.inline_block(source, point, arguments);
        let values = end.operands(self).collect();
        self.erase_op(end);
        values
    }

    /// Replaces `op` with one run of `body`, a block inside it whose terminator gives the results.
    pub fn replace_with_block(
        &mut self,
        op: impl Into<Op>,
        body: Block,
        arguments: &[Value],
    ) -> crate::Rewritten {
        let op = op.into();
        let values = self.inline_body(body, Point::Before(op), arguments);
        self.replace_op(op, values)
    }

    /// Moves `block` into `region` of the same function: before `next`, or to the end.
    pub fn move_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        if next != Some(block) {
            let body = self.ir.body_mut(block.body);
            body.unlink_block(block.key());
            body.link_block(
                block.key(),
                key_in!(block.body, region, "destination"),
                next.map(|next| next.key()),
            );
        }
    }

    /// Moves every block of `source` into `region` of the same function: before `next`, or to the end.
    pub fn move_blocks(&mut self, source: Region, region: Region, next: Option<Block>) {
        assert!(source != region, "a region cannot be moved into itself");
        while let Some(block) = source.entry(self) {
            self.move_block(block, region, next);
        }
    }

    /// Exchanges all the regions of two ops. It takes constant time, and every handle inside stays good.
    ///
    /// Both must be isolated from above, as when `func.func` hands its body to `llvm.func`; or neither,
    /// and then they must be in one function.
    pub fn swap_regions(&mut self, first: impl Into<Op>, second: impl Into<Op>) {
        let ops = [first.into(), second.into()];
        assert!(ops[0].is_isolated(self) == ops[1].is_isolated(self), "only one op is isolated from above");
        let [a, b] = ops.map(|op| self.release_regions(op));
        for (op, regions) in ops.into_iter().zip([b, a]) {
            regions.into_iter().for_each(|region| self.adopt_region(op, region));
            self.record(Event::Modified(op));
        }
    }

    pub(super) fn release_regions(&mut self, op: Op) -> smallvec::SmallVec<[Region; 2]> {
        let regions = op.regions(self).collect();
        let extra = self.ir.body_mut(op.body).extra_mut(op.key());
        (extra.regions, extra.owned) = Default::default();
        regions
    }
}
