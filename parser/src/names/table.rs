//! The table from the names of values to what they stand for.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use weft_ir::prelude::*;

/// A place in the file that holds a name. It mostly compares with no look at the text, which may be far away.
#[derive(Clone, Copy)]
pub(super) struct Name {
    pub offset: usize,
    length: u32,
    hash: u32,
    /// The last bytes: all of a short name, but for the `%`.
    tail: u64,
}

const TAIL: usize = size_of::<u64>();
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

impl Name {
    #[inline]
    pub fn new(file: &[u8], Unresolved { offset: Offset(offset), length, .. }: Unresolved) -> Self {
        let (end, is_short) = (offset + length as usize, length as usize <= TAIL + 1);
        let last = match file[..end].last_chunk() {
            Some(&last) => u64::from_be_bytes(last),
            None => file[..end].iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)),
        };
        let tail = last & u64::MAX >> (8 * TAIL.saturating_sub(length.max(1) as usize));
        let bits = if is_short { tail } else { FxBuildHasher.hash_one(&file[offset..end]) };
        Self { offset, length, hash: ((bits ^ bits >> 29).wrapping_mul(SCATTER) >> 32) as u32, tail }
    }

    #[inline]
    pub fn text(self, file: &[u8]) -> &[u8] {
        &file[self.offset..][..self.length as usize]
    }

    #[inline]
    fn is(self, other: Self, file: &[u8]) -> bool {
        (self.tail, self.length) == (other.tail, other.length)
            && (self.length as usize <= TAIL + 1 || self.text(file) == other.text(file))
    }
}

#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(SCATTER)
}

/// A name for an argument, or for `count` results in a row.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub name: Name,
    pub first: Value,
    pub count: u32,
}

#[derive(Default)]
pub(super) struct Table {
    /// In the order of definition, so that those of the innermost region come last.
    pub bindings: Vec<Binding>,
    /// The position of each in `bindings`, and its hash.
    index: HashTable<(u32, u32)>,
}

impl Table {
    #[inline]
    pub fn find(&self, name: Name, file: &[u8]) -> Option<&Binding> {
        let is_same =
            |entry: &(u32, u32)| entry.1 == name.hash && self.bindings[entry.0 as usize].name.is(name, file);
        self.index.find(spread(name.hash), is_same).map(|entry| &self.bindings[entry.0 as usize])
    }

    /// Adds `binding`, or returns the earlier name that it repeats.
    #[inline]
    pub fn add(&mut self, binding: Binding, file: &[u8]) -> Result<(), Name> {
        let name = binding.name;
        let is_same =
            |entry: &(u32, u32)| entry.1 == name.hash && self.bindings[entry.0 as usize].name.is(name, file);
        match self.index.entry(spread(name.hash), is_same, |entry| spread(entry.1)) {
            Entry::Occupied(earlier) => return Err(self.bindings[earlier.get().0 as usize].name),
            Entry::Vacant(free) => free.insert((self.bindings.len() as u32, name.hash)),
        };
        self.bindings.push(binding);
        Ok(())
    }

    /// Keeps only the first `length` bindings.
    pub fn truncate(&mut self, length: usize) {
        /// Clearing takes time by a table's room, which must so be not much more than what is in it.
        const SPARSEST: usize = 64;
        if length == 0 && self.index.capacity() <= SPARSEST * self.bindings.len() {
            self.bindings.clear();
            return self.index.clear();
        }
        for (position, Binding { name, .. }) in (length as u32..).zip(self.bindings.drain(length..)) {
            _ = self
                .index
                .find_entry(spread(name.hash), |other| other.0 == position)
                .map(|entry| entry.remove());
        }
    }
}
