//! Short lists that share one allocation.

use std::ops::Range;

use slotmap::{Key, KeyData};
use smallvec::SmallVec;

use super::ValueKey;
use crate::Attribute;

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

/// What a pool holds. The first item of a freed list holds the start of the next one of its size.
pub(crate) trait Item: Copy {
    fn vacant(next: u32) -> Self;
    fn next_vacant(self) -> u32;
}

impl Item for Option<Attribute> {
    #[inline]
    fn vacant(next: u32) -> Self {
        Attribute::from_raw(next)
    }

    #[inline]
    fn next_vacant(self) -> u32 {
        self.map_or(0, Attribute::raw)
    }
}

impl Item for ValueKey {
    #[inline]
    fn vacant(next: u32) -> Self {
        KeyData::from_ffi(next.into()).into()
    }

    #[inline]
    fn next_vacant(self) -> u32 {
        self.data().as_ffi() as u32
    }
}

const NO_LIST: u32 = u32::MAX;

pub(crate) struct Pool<T> {
    pub items: Vec<T>,
    /// The start of the list that was freed last, by size class.
    free: SmallVec<[u32; 8]>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: SmallVec::new() }
    }
}

/// The size class of a list and the room it takes. Long lists round up, so freed room gets reused.
#[inline]
fn class_and_room(len: usize) -> (usize, usize) {
    const EXACT: usize = 32;
    if len <= EXACT {
        return (len, len);
    }
    let room = len.next_power_of_two();
    (EXACT + room.trailing_zeros() as usize, room)
}

impl<T: Item> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), free: SmallVec::from_slice(&self.free) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.items.clone_from(&source.items);
        self.free.clone_from(&source.free);
    }
}

impl<T: Item> Pool<T> {
    /// A list of `len` copies of `fill`.
    #[inline]
    pub fn allocate(&mut self, len: usize, fill: T) -> Span {
        if len == 0 {
            return Span::default();
        }
        let (class, room) = class_and_room(len);
        if let Some(head) = self.free.get_mut(class).filter(|head| **head != NO_LIST) {
            let span = Span { start: *head, len: len as u32 };
            let list = &mut self.items[span.range()];
            *head = list[0].next_vacant();
            list.fill(fill);
            return span;
        }
        Span { start: self.append(std::iter::repeat_n(fill, room)), len: len as u32 }
    }

    /// Adds `items` at the end, and returns where they start.
    #[inline]
    pub fn append(&mut self, items: impl Iterator<Item = T>) -> u32 {
        let start = self.items.len();
        self.items.extend(items);
        assert!(self.items.len() < u32::MAX as usize, "an isolated op holds fewer than 2^32 operands");
        start as u32
    }

    #[inline]
    pub fn release(&mut self, span: Span) {
        if span.len == 0 {
            return;
        }
        let (class, _) = class_and_room(span.len as usize);
        if class >= self.free.len() {
            self.free.resize(class + 1, NO_LIST);
        }
        self.items[span.start as usize] = T::vacant(std::mem::replace(&mut self.free[class], span.start));
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn capacity(&self) -> usize {
        self.items.capacity()
    }

    #[inline]
    pub fn get(&self, span: Span) -> &[T] {
        &self.items[span.range()]
    }
}
