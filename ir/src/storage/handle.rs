//! Handles, and side tables keyed by them.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU64;

use slotmap::{Key, KeyData, new_key_type};

use crate::{Ir, Map};

new_key_type! {
    pub(crate) struct OpKey;
    pub(crate) struct BlockKey;
    pub(crate) struct RegionKey;
    pub(crate) struct ValueKey;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BodyId(pub u64);

/// A bit that every key has, since `slotmap` gives odd generations to slots in use.
const LIVE_GENERATION: NonZeroU64 = NonZeroU64::new(1 << 32).unwrap();

/// An [`Op`], [`Block`], [`Region`] or [`Value`].
pub trait Handle: Copy {
    /// The body's id, the slot in the body's arena, and the slot's generation.
    #[doc(hidden)]
    fn coordinates(self) -> (u64, usize, u32);
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $key:ident, $arena:ident) => {
        $(#[$doc])*
        ///
        /// Using the handle after an erase, or with another [`Ir`], panics.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name {
            pub(crate) body: BodyId,
            /// The key as one word: a struct of two words travels in registers, and one of three fields does not.
            bits: NonZeroU64,
        }

        impl $name {
            #[inline]
            pub(crate) fn new(body: BodyId, key: $key) -> Self {
                Self { body, bits: LIVE_GENERATION | key.data().as_ffi() }
            }

            #[inline]
            pub(crate) fn key(self) -> $key {
                KeyData::from_ffi(self.bits.get()).into()
            }

            /// Whether this still exists.
            #[inline]
            pub fn is_live(self, ir: &Ir) -> bool {
                ir.try_body(self.body).is_some_and(|body| body.$arena.contains_key(self.key()))
            }
        }

        impl Handle for $name {
            #[inline]
            fn coordinates(self) -> (u64, usize, u32) {
                let bits = self.bits.get();
                (self.body.0, bits as u32 as usize, (bits >> 32) as u32)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}({}:{:?})", stringify!($name), self.body.0 as u32, self.key().data())
            }
        }
    };
}

handle! {
    /// An operation of any kind. [`cast`](Self::cast) gives a typed view.
    Op, OpKey, ops
}
handle! {
    /// A list of ops, with arguments.
    Block, BlockKey, blocks
}
handle! {
    /// A list of blocks, held by an op.
    Region, RegionKey, regions
}
handle! {
    /// An op's result or a block's argument.
    Value, ValueKey, values
}

/// A side table that is an array for each function, and so is faster than a [`Map`].
///
/// Its size follows the functions that its keys are in, not the number of keys. Use it for work on a
/// whole function; for each of many small regions of one, use a `Map`.
#[derive(Clone)]
pub struct DenseMap<K, T> {
    first_body: Option<u64>,
    first: Vec<Option<(u32, T)>>,
    others: Map<u64, Vec<Option<(u32, T)>>>,
    key: PhantomData<K>,
}

impl<K, T> Default for DenseMap<K, T> {
    fn default() -> Self {
        Self { first_body: None, first: Vec::new(), others: Map::default(), key: PhantomData }
    }
}

impl<K: Handle, T> DenseMap<K, T> {
    /// The entry for `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        let (body, index, generation) = key.coordinates();
        let slots = if self.first_body == Some(body) { &self.first } else { self.others.get(&body)? };
        slots.get(index)?.as_ref().filter(|entry| entry.0 == generation).map(|entry| &entry.1)
    }

    /// Removes every entry, and keeps some room for the next function.
    pub fn clear(&mut self) {
        self.first_body = None;
        self.first.clear();
        self.others.clear();
    }

    /// Whether `key` has an entry.
    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    fn slot(&mut self, key: K) -> (&mut Option<(u32, T)>, u32) {
        let (body, index, generation) = key.coordinates();
        let is_first = *self.first_body.get_or_insert(body) == body;
        let slots = if is_first { &mut self.first } else { self.others.entry(body).or_default() };
        if index >= slots.len() {
            slots.resize_with((index + 1).next_multiple_of(32), || None);
        }
        (&mut slots[index], generation)
    }

    /// The entry for `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        let (slot, generation) = self.slot(key);
        slot.as_mut().filter(|entry| entry.0 == generation).map(|entry| &mut entry.1)
    }

    /// Sets the entry for `key`, and returns the old one.
    #[inline]
    pub fn insert(&mut self, key: K, value: T) -> Option<T> {
        let (slot, generation) = self.slot(key);
        slot.replace((generation, value)).filter(|entry| entry.0 == generation).map(|entry| entry.1)
    }

    /// Removes the entry for `key`.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<T> {
        let (slot, generation) = self.slot(key);
        slot.take_if(|entry| entry.0 == generation).map(|entry| entry.1)
    }
}

impl<K: Handle, T> std::ops::Index<K> for DenseMap<K, T> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        self.get(key).expect("no entry for this handle")
    }
}
