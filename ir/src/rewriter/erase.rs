//! Erasing and replacing.

use super::{Event, Rewriter, Rewritten};
use crate::declare::OpView;
use crate::storage::Extra;
use crate::{Block, Ir, Op, Region, Value, Values};

/// What can take the place of an op's results: another op, a value, or a list of values.
pub trait Replacement {
    /// One value for each result.
    fn values(self, ir: &Ir) -> Values;
}

impl<T: OpView> Replacement for T {
    #[inline]
    fn values(self, ir: &Ir) -> Values {
        self.into().results(ir).collect()
    }
}

impl Replacement for Value {
    #[inline]
    fn values(self, _: &Ir) -> Values {
        smallvec::smallvec![self]
    }
}

macro_rules! lists_replace {
    ($($list:ty $(where const $n:ident)?),*) => {$(
        impl$(<const $n: usize>)? Replacement for $list {
            fn values(self, _: &Ir) -> Values {
                Values::from_slice(&self[..])
            }
        }
    )*};
}
lists_replace!(&[Value], Vec<Value>, &Vec<Value>, Values, &Values, [Value; N] where const N);

impl Rewriter<'_> {
    /// Gives the uses of `op`'s results to `new`, and erases `op`.
    #[inline]
    pub fn replace_op(&mut self, op: impl Into<Op>, new: impl Replacement) -> Rewritten {
        let values = new.values(self);
        self.replace_with_values(op.into(), &values)
    }

    fn replace_with_values(&mut self, op: Op, values: &[Value]) -> Rewritten {
        let count = op.results(self).len();
        assert!(count == values.len(), "'{}' has {count} results, not {}", op.name(self), values.len());
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(op.result_at(self, index), value);
        }
        self.erase_op(op)
    }

    /// Erases `op` and all that is inside it. Its results must have no uses.
    #[inline]
    pub fn erase_op(&mut self, op: impl Into<Op>) -> Rewritten {
        self.erase_ops(&[op.into()])
    }

    /// Erases `ops`, which may use each other's results. None may be inside another.
    pub fn erase_ops(&mut self, ops: &[Op]) -> Rewritten {
        ops.iter().for_each(|&op| self.drop_references(op));
        for &op in ops {
            self.step_off(op);
            self.record(Event::Erased(op));
            self.ir.body_mut(op.body).unlink_op(op.key());
            self.free_op(op);
        }
        Rewritten
    }

    /// Erases `blocks` and their ops. Nothing outside them may branch to them or use their values.
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        let ops: Vec<Op> = blocks.iter().flat_map(|block| block.ops(self)).collect();
        self.erase_ops(&ops);
        for &block in blocks {
            let body = self.ir.body_mut(block.body);
            body.unlink_block(block.key());
            body.free_block(block.key());
        }
    }

    /// Erases every block of `region`.
    pub fn clear_region(&mut self, region: Region) {
        self.erase_blocks(&region.blocks(self).collect::<Vec<_>>());
    }

    /// Takes `op`, and the ops inside it that share its body, off every use-list.
    fn drop_references(&mut self, op: Op) {
        self.drop_operands(op);
        let body = self.body(op.body);
        if body.extra(body.op(op.key())).is_none() {
            return;
        } else if op.successors(self).len() > 0 {
            self.set_successors(op, &[]);
        }
        if op.regions(self).len() > 0 && !op.is_isolated(self) {
            let inner: Vec<Op> = op.regions(self).flat_map(|region| region.ops(self)).collect();
            crate::with_stack(|| inner.into_iter().for_each(|op| self.drop_references(op)));
        }
    }

    #[inline]
    fn free_op(&mut self, op: Op) {
        if let Some(extra) = self.ir.body_mut(op.body).free_op(op.key()) {
            self.free_regions(op, extra);
        }
    }

    #[inline(never)]
    fn free_regions(&mut self, op: Op, extra: Extra) {
        if let Some(owned) = extra.owned {
            self.ir.take_bodies(owned);
            return;
        }
        for key in extra.regions {
            let blocks: Vec<Block> = Region::new(op.body, key).blocks(self).collect();
            for block in blocks {
                let ops: Vec<Op> = block.ops(self).collect();
                crate::with_stack(|| ops.into_iter().for_each(|op| self.free_op(op)));
                self.ir.body_mut(op.body).free_block(block.key());
            }
            self.ir.body_mut(op.body).regions.remove(key);
        }
    }
}
