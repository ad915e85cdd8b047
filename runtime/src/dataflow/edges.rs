//! The queues between a graph's actors.
//!
//! Compiled code sees each as one slot in a frame, with three flags. The tokens behind the one in the
//! slot wait here, and the flags keep compiled code from overtaking them.

use std::collections::VecDeque;
use std::ops::Range;

/// The slot holds a token.
const FULL: u64 = 1;
/// The consumer must leave the slot alone.
const NO_TAKE: u64 = 2;
/// The producer must leave the slot alone.
const NO_PUT: u64 = 4;
const FLAG_BITS: usize = 3;
const EDGES_PER_WORD: usize = 64 / FLAG_BITS;

/// The value of [`Row::role`] for an edge between actors.
pub(super) const QUEUE: i32 = 0;
/// The same for a flag that must be set before the graph is complete.
pub(super) const RESULT: i32 = 1;

/// What the compiler says of one edge. A field that does not apply is negative.
#[repr(C)]
pub(super) struct Row {
    pub role: i32,
    offset: i32,
    size: i32,
    /// The stream input that feeds it.
    pub port: i32,
    /// The actors at its ends, if they compute from stream inputs alone; numbered in firing order.
    pub producer: i32,
    pub consumer: i32,
    /// A number that the actor which feeds it shares with no actor that it feeds or is fed by.
    pub colour: i32,
    /// Where the description of its consumer starts in the graph's text.
    pub label: i32,
}

impl Row {
    pub fn size(&self) -> usize {
        self.size as usize
    }

    fn slot(&self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.size()
    }
}

#[derive(Clone, Default)]
struct Backlog {
    bytes: VecDeque<u8>,
    count: usize,
}

pub(super) struct Edges {
    pub rows: &'static [Row],
    /// The words of flags, and then the slots and the actors' own data.
    frame: Vec<u128>,
    /// Empty until some edge needs one.
    backlogs: Vec<Backlog>,
    /// The edges whose flags hold a lock.
    locked: Vec<usize>,
}

impl Edges {
    pub fn new(rows: &'static [Row], frame_size: usize) -> Self {
        let frame = vec![0; frame_size.div_ceil(size_of::<u128>())];
        Self { rows, frame, backlogs: Vec::new(), locked: Vec::new() }
    }

    pub fn frame(&mut self) -> *mut u8 {
        self.frame.as_mut_ptr().cast()
    }

    /// How many tokens wait on `edge`.
    pub fn len(&mut self, edge: usize) -> usize {
        (self.flags(edge) & FULL) as usize + self.backlogs.get(edge).map_or(0, |backlog| backlog.count)
    }

    /// Whether compiled code needs help after each sweep.
    pub fn has_backlog(&self) -> bool {
        !self.locked.is_empty()
    }

    /// Adds a token from outside.
    pub fn push(&mut self, edge: usize, token: &[u8]) {
        let flags = self.flags(edge);
        if flags == 0 {
            let slot = self.rows[edge].slot();
            self.bytes()[slot].copy_from_slice(token);
            return self.set_flags(edge, FULL);
        }
        self.lock(edge, flags | NO_PUT);
        self.backlogs[edge].bytes.extend(token);
        self.backlogs[edge].count += 1;
    }

    /// Lets the producer of a full edge fire once more, while its consumer waits.
    pub fn make_room(&mut self, edge: usize) {
        self.lock(edge, NO_TAKE);
        let (slot, mut backlog) = (self.rows[edge].slot(), std::mem::take(&mut self.backlogs[edge]));
        self.bytes()[slot].iter().rev().for_each(|&byte| backlog.bytes.push_front(byte));
        backlog.count += 1;
        self.backlogs[edge] = backlog;
    }

    /// To be called after a sweep: puts the oldest token of each locked edge in its slot.
    pub fn settle(&mut self) {
        let mut locked = std::mem::take(&mut self.locked);
        locked.retain(|&edge| {
            let (flags, slot) = (self.flags(edge), self.rows[edge].slot());
            let mut backlog = std::mem::take(&mut self.backlogs[edge]);
            let slot = &mut self.bytes()[slot];
            if flags == FULL | NO_TAKE {
                backlog.bytes.extend(&*slot);
                backlog.count += 1;
            }
            if flags != FULL | NO_PUT {
                slot.fill_with(|| backlog.bytes.pop_front().unwrap_or_default());
                backlog.count -= 1;
            }
            let has_more = backlog.count > 0;
            self.backlogs[edge] = backlog;
            self.set_flags(edge, if has_more { FULL | NO_PUT } else { FULL });
            has_more
        });
        self.locked = locked;
    }

    fn lock(&mut self, edge: usize, flags: u64) {
        if self.flags(edge) & !FULL == 0 {
            self.locked.push(edge);
        }
        self.backlogs.resize_with(self.rows.len(), Backlog::default);
        self.set_flags(edge, flags);
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: any bytes make a `u128`, and the other way round.
        unsafe { self.frame.align_to_mut().1 }
    }

    fn word(&mut self, edge: usize) -> (&mut u64, usize) {
        // SAFETY: as for `bytes`.
        let words = unsafe { self.frame.align_to_mut::<u64>().1 };
        (&mut words[edge / EDGES_PER_WORD], edge % EDGES_PER_WORD * FLAG_BITS)
    }

    fn flags(&mut self, edge: usize) -> u64 {
        let (word, shift) = self.word(edge);
        *word >> shift & (FULL | NO_TAKE | NO_PUT)
    }

    fn set_flags(&mut self, edge: usize, flags: u64) {
        let (word, shift) = self.word(edge);
        *word = *word & !((FULL | NO_TAKE | NO_PUT) << shift) | flags << shift;
    }
}
