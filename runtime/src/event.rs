//! A lock-free event that happens once, and the list of those who wait for it.

use std::ptr::{self, NonNull};

use crate::sync::atomic::{AtomicPtr, Ordering};

/// How an event happened. The values cannot be the address of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Ready = 1,
    Failed = 2,
}

impl Outcome {
    fn of<W>(state: *mut Node<W>) -> Option<Self> {
        match state.addr() {
            1 => Some(Self::Ready),
            2 => Some(Self::Failed),
            _ => None,
        }
    }
}

/// A waiter's place in an event's list.
pub(crate) struct Node<W> {
    next: *mut Node<W>,
    pub waiter: W,
}

impl<W> Node<W> {
    pub fn new(waiter: W) -> Self {
        Self { next: ptr::null_mut(), waiter }
    }
}

/// One word: the newest waiter until the event happens, and then its [`Outcome`].
pub(crate) struct Event<W> {
    state: AtomicPtr<Node<W>>,
}

impl<W> Event<W> {
    pub fn new() -> Self {
        Self { state: AtomicPtr::new(ptr::null_mut()) }
    }

    /// Once this is `Some`, all that was written before `complete` is visible.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self.state.load(Ordering::Acquire))
    }

    /// Hands `node` to whoever completes the event, or returns the outcome if that is too late.
    ///
    /// # Safety
    ///
    /// The caller must own `node`, and gives it up unless an outcome is returned.
    #[inline]
    pub unsafe fn enlist(&self, node: NonNull<Node<W>>) -> Option<Outcome> {
        let mut state = self.state.load(Ordering::Acquire);
        loop {
            if let Some(outcome) = Outcome::of(state) {
                return Some(outcome);
            }
            // SAFETY: no other thread sees the node until the exchange succeeds.
            unsafe { (*node.as_ptr()).next = state };
            match self.state.compare_exchange(state, node.as_ptr(), Ordering::AcqRel, Ordering::Acquire) {
                Ok(_) => return None,
                Err(newer) => state = newer,
            }
        }
    }

    /// Makes the event happen, and returns the waiters, newest first, for the caller to own.
    #[inline]
    pub fn complete(&self, outcome: Outcome) -> Waiters<W> {
        let state = self.state.swap(ptr::without_provenance_mut(outcome as usize), Ordering::AcqRel);
        Waiters(if Outcome::of(state).is_some() { ptr::null_mut() } else { state })
    }
}

/// The nodes that a completed event held.
pub(crate) struct Waiters<W>(*mut Node<W>);

impl<W> Waiters<W> {
    pub fn is_empty(&self) -> bool {
        self.0.is_null()
    }
}

impl<W> Iterator for Waiters<W> {
    type Item = NonNull<Node<W>>;

    fn next(&mut self) -> Option<Self::Item> {
        let node = NonNull::new(self.0)?;
        // SAFETY: the list owns each node until it is yielded.
        self.0 = unsafe { node.as_ref() }.next;
        Some(node)
    }
}
