//! A concurrent table that gives each distinct value a small index.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;
const RECENT: usize = 2048;

pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// Each entry is an index and its short hash, so that growing a table rehashes no value.
    shards: [Mutex<HashTable<(u32, u32)>>; SHARDS],
    /// The last entry found for each hash bucket. Most lookups end here, with no lock.
    /// Its short hash is above its index, so that a miss reads no value.
    recent: Box<[AtomicU64]>,
}

pub(crate) fn hash_of(value: &(impl Hash + ?Sized)) -> u64 {
    FxBuildHasher.hash_one(value)
}

fn spread(short_hash: u32) -> u64 {
    u64::from(short_hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<T: Hash + Eq> Interner<T> {
    pub fn new() -> Self {
        Self {
            values: boxcar::Vec::new(),
            shards: Default::default(),
            recent: (0..RECENT).map(|_| AtomicU64::new(u64::MAX)).collect(),
        }
    }

    #[inline]
    pub fn get(&self, index: u32) -> &T {
        self.values.get(index as usize).expect("this type or attribute belongs to another context")
    }

    pub fn intern(&self, value: T) -> u32 {
        self.intern_by(hash_of(&value), value, T::eq, |value| value)
    }

    /// Interns by a borrowed `key`, which becomes a value only if it is new.
    pub fn intern_by<K>(
        &self,
        hash: u64,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        own: impl FnOnce(K) -> T,
    ) -> u32 {
        let short = (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        let recent = &self.recent[short as usize % RECENT];
        let guess = recent.load(Ordering::Acquire);
        if guess >> 32 == u64::from(short) && guess != u64::MAX && matches(&key, self.get(guess as u32)) {
            return guess as u32;
        }
        let shard = &self.shards[(short >> 28) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            table.find(spread(short), |&(index, other)| other == short && matches(&key, self.get(index)));
        let index = found.map(|entry| entry.0).unwrap_or_else(|| {
            let index = self.values.push(own(key));
            assert!(index < 1 << 31, "a context holds fewer than 2^31 types or attributes");
            table.insert_unique(spread(short), (index as u32, short), |entry| spread(entry.1));
            index as u32
        });
        recent.store(u64::from(short) << 32 | u64::from(index), Ordering::Release);
        index
    }
}
