//! Short lists that share one allocation.

use std::ops::Range;

/// A list in a [`Pool`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone)]
pub(crate) struct Pool<T> {
    pub items: Vec<T>,
    /// The starts of freed lists, by size class.
    free: Vec<Vec<u32>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }
}

/// The size class of a list and the room it takes. Long lists round up, so freed room gets reused.
#[inline]
fn class_and_room(len: usize) -> (usize, usize) {
    const EXACT: usize = 16;
    if len <= EXACT {
        return (len, len);
    }
    let room = len.next_power_of_two();
    (EXACT + room.trailing_zeros() as usize, room)
}

impl<T: Copy> Pool<T> {
    /// A list of `len` copies of `fill`.
    #[inline]
    pub fn allocate(&mut self, len: usize, fill: T) -> Span {
        if len == 0 {
            return Span::default();
        }
        let (class, room) = class_and_room(len);
        if let Some(start) = self.free.get_mut(class).and_then(Vec::pop) {
            let span = Span { start, len: len as u32 };
            self.items[span.range()].fill(fill);
            return span;
        }
        let start = self.items.len();
        assert!(start + room < u32::MAX as usize, "an isolated op holds fewer than 2^32 operands");
        self.items.extend(std::iter::repeat_n(fill, room));
        Span { start: start as u32, len: len as u32 }
    }

    #[inline]
    pub fn release(&mut self, span: Span) {
        if span.len == 0 {
            return;
        }
        let (class, _) = class_and_room(span.len as usize);
        if class >= self.free.len() {
            self.free.resize_with(class + 1, Vec::new);
        }
        self.free[class].push(span.start);
    }

    pub fn emptied(mut self) -> Self {
        self.items.clear();
        self.free.clear();
        self
    }

    #[inline]
    pub fn get(&self, span: Span) -> &[T] {
        &self.items[span.range()]
    }
}
