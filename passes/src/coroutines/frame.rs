//! The layout of a coroutine's frame.
//!
//! It holds the address of the resume function, the number of the last suspension, the promise if
//! there is one, and then stack buffers and saved values.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use weft_dialects::llvm::Layout;

use super::segments::Crossing;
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
pub fn share_slots(saved: &[Value], crossings: &[Crossing], order: &[Block], ir: &Ir) -> Result<Vec<Slot>> {
    let mut slots: Vec<Slot> = Vec::new();
    let mut by_end: Map<Layout, BinaryHeap<Reverse<(usize, usize)>>> = Map::default();
    for Life { value, first, last } in lives(saved, crossings, order, ir) {
        let layout = Layout::require(ir, value.ty(ir)).map_err(|error| {
            error
                .or_at(ir, value.location(ir))
                .note("the value lives across a suspension, so it must be kept in memory")
        })?;
        let in_use = by_end.entry(layout).or_default();
        let index = match in_use.peek() {
            Some(&Reverse((end, index))) if end <= first => in_use.pop().map(|_| index),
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

/// A value needs its slot from within the block at position `first` to the start of that at `last`.
struct Life {
    value: Value,
    first: usize,
    last: usize,
}

/// The lives of `saved`, by their start. One ends at its last load, or after the loops that hold that load
/// and not the store. Sets of live values would be more exact, but their sizes add up to blocks times values.
fn lives(saved: &[Value], crossings: &[Crossing], order: &[Block], ir: &Ir) -> Vec<Life> {
    let positions: Map<Block, usize> = order.iter().copied().zip(0..).collect();
    let mut last_loads: Map<Value, usize> = Map::default();
    for crossing in crossings {
        let last = last_loads.entry(crossing.value).or_default();
        *last = positions[&crossing.head].max(*last);
    }
    let life = |&value: &Value| {
        let first = positions.get(&value.block(ir)).copied().unwrap_or(0);
        Life { value, first, last: last_loads[&value] }
    };
    let mut lives: Vec<Life> = saved.iter().map(life).collect();
    lives.sort_by_key(|life| life.first);

    // The spans of the back edges to blocks after the present store, merged where they overlap, latest first.
    let mut loops: Vec<Range<usize>> = Vec::new();
    let mut headers = (0..order.len()).rev().peekable();
    for life in lives.iter_mut().rev() {
        while let Some(header) = headers.next_if(|&header| header > life.first) {
            let sources = order[header].predecessors(ir).filter_map(|source| positions.get(&source));
            let Some(latch) = sources.max().filter(|&&latch| latch >= header) else { continue };
            let mut span = header..latch + 1;
            while let Some(inner) = loops.pop_if(|inner| inner.start < span.end) {
                span.end = span.end.max(inner.end);
            }
            loops.push(span);
        }
        if let Some(span) = loops.get(loops.partition_point(|span| span.start > life.last)) {
            life.last = life.last.max(span.end);
        }
    }
    lives
}
