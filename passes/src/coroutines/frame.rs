//! The layout of a coroutine's frame.
//!
//! It holds the address of the resume function, the number of the last suspension, the promise if
//! there is one, and then stack buffers and saved values.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use weft_dialects::llvm::Layout;

use crate::analysis::Liveness;
use crate::prelude::*;

/// Where the `i32` that names the last suspension is.
pub const STATE_OFFSET: i64 = 8;
const HEADER: Layout = Layout { size: 12, align: 8 };

/// Where a promise of this alignment is: after two words, as in LLVM's frames.
pub fn promise_offset(alignment: u64) -> u64 {
    16u64.next_multiple_of(alignment)
}

/// The size and alignment of a frame, and the place of each thing in it.
pub struct Frame {
    pub layout: Layout,
    /// For a saved value, where it is kept. For the address of a stack buffer, where the buffer is.
    pub offsets: Map<Value, i64>,
}

/// A piece of the frame, and what takes turns in it.
pub struct Slot {
    pub layout: Layout,
    pub tenants: Vec<Value>,
}

impl Frame {
    pub fn new(promise: Option<Slot>, mut slots: Vec<Slot>) -> Self {
        let mut frame = Self { layout: HEADER, offsets: Map::default() };
        if let Some(promise) = promise {
            frame.layout.size = promise_offset(promise.layout.align);
            frame.append(promise);
        }
        slots.sort_by_key(|slot| slot.layout.align);
        slots.into_iter().for_each(|slot| frame.append(slot));
        frame.layout.size = frame.layout.size.next_multiple_of(frame.layout.align);
        frame
    }

    fn append(&mut self, slot: Slot) {
        let offset = self.layout.size.next_multiple_of(slot.layout.align);
        self.offsets.extend(slot.tenants.into_iter().map(|tenant| (tenant, offset as i64)));
        self.layout =
            Layout { size: offset + slot.layout.size, align: self.layout.align.max(slot.layout.align) };
    }
}

/// Slots for the `saved` values of the function whose blocks are `order`. Values of one size share
/// a slot if their lives do not overlap.
pub fn share_slots(saved: &[Value], order: &[Block], ir: &Ir) -> Result<Vec<Slot>> {
    let mut lives = lives(saved, order, ir);
    lives.sort_by_key(|life| life.first);
    let mut slots: Vec<Slot> = Vec::new();
    let mut by_end: Map<Layout, BinaryHeap<Reverse<(usize, usize)>>> = Map::default();
    for Life { value, first, last } in lives {
        let layout = Layout::require(ir, value.ty(ir)).map_err(|error| {
            error
                .or_at(ir, value.location(ir))
                .note("the value lives across a suspension, so it must be kept in memory")
        })?;
        let in_use = by_end.entry(layout).or_default();
        let index = match in_use.peek() {
            Some(&Reverse((end, index))) if end < first => in_use.pop().map(|_| index),
            _ => None,
        };
        let index = index.unwrap_or_else(|| {
            slots.push(Slot { layout, tenants: Vec::new() });
            slots.len() - 1
        });
        slots[index].tenants.push(value);
        in_use.push(Reverse((last, index)));
    }
    Ok(slots)
}

/// The span in which a value needs its slot. Block `n` loads at time `2n`, and stores at `2n + 1`.
struct Life {
    value: Value,
    first: usize,
    last: usize,
}

fn lives(saved: &[Value], order: &[Block], ir: &Ir) -> Vec<Life> {
    let mut lives: Vec<Life> =
        saved.iter().map(|&value| Life { value, first: usize::MAX, last: 0 }).collect();
    let numbers: Map<Value, usize> = saved.iter().copied().zip(0..).collect();
    let liveness = Liveness::of_values(ir, order[0].region(ir), |value| numbers.contains_key(&value));
    for (position, &block) in order.iter().enumerate() {
        let entering = liveness.live_in(block).map(|value| (value, 2 * position));
        for (value, time) in entering.chain(liveness.live_out(block).map(|value| (value, 2 * position + 1))) {
            let life = &mut lives[numbers[&value]];
            (life.first, life.last) = (life.first.min(time), life.last.max(time));
        }
    }
    lives
}
