//! The list of ops in a block, with numbers that say at once which op comes first.

use super::{BlockKey, Body, OpData, OpKey, erased};

/// The gap left after an op that is appended.
const STRIDE: u32 = 256;

impl Body {
    #[inline]
    pub fn link_op(&mut self, key: OpKey, block: BlockKey, before: Option<OpKey>) {
        let list = self.blocks.get_mut(block).unwrap_or_else(|| erased("block"));
        let (previous, high) = match before {
            Some(next) => {
                let next = &mut self.ops[next];
                (next.previous.replace(key), next.order)
            }
            None => (list.last.replace(key), u32::MAX),
        };
        let low = match previous {
            Some(previous) => {
                let previous = &mut self.ops[previous];
                previous.next = Some(key);
                previous.order
            }
            None => {
                list.first = Some(key);
                0
            }
        };
        // A run of ops built before one op takes small steps, so that its gap lasts.
        let step = ((high - low) / 2).min(if before.is_some() { STRIDE / 32 } else { STRIDE });
        let op = &mut self.ops[key];
        (op.block, op.previous, op.next, op.order) = (block, previous, before, low + step);
        if step == 0 {
            self.make_room(key);
        }
    }

    #[inline]
    pub fn unlink_op(&mut self, key: OpKey) {
        let OpData { block, previous, next, .. } = *self.op(key);
        match previous {
            Some(previous) => self.ops[previous].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.ops[next].previous = previous,
            None => self.blocks[block].last = previous,
        }
    }

    /// Renumbers the shortest run around `key` that is sparse enough, doubling the run until one is.
    /// A longer run must be sparser, which is what bounds the amortised cost.
    #[cold]
    fn make_room(&mut self, key: OpKey) {
        let (mut first, mut last, mut count) = (key, key, 1u64);
        loop {
            let low = self.ops[first].previous.map_or(0, |op| self.ops[op].order);
            let high = self.ops[last].next.map_or(u32::MAX, |op| self.ops[op].order);
            let gap = u64::from(high - low) / (count + 1);
            let is_whole_block = self.ops[first].previous.is_none() && self.ops[last].next.is_none();
            if gap > 4 * count.isqrt() || is_whole_block {
                // Half of the range after the last op stays free for appends.
                let gap = if self.ops[last].next.is_none() { (gap / 2).max(1) } else { gap };
                let mut cursor = Some(first);
                for position in 1..=count {
                    let Some(op) = cursor.map(|op| &mut self.ops[op]) else { break };
                    op.order = low + (position * gap) as u32;
                    cursor = op.next;
                }
                return;
            }
            for _ in 0..count.div_ceil(2) {
                if let Some(previous) = self.ops[first].previous {
                    (first, count) = (previous, count + 1);
                }
                if let Some(next) = self.ops[last].next {
                    (last, count) = (next, count + 1);
                }
            }
        }
    }
}
