//! A token that the first of several parties completes.

use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};

use crate::Future;
use crate::event::Outcome;

pub(crate) struct Signal {
    /// Null once it is raised.
    token: AtomicPtr<Future>,
    was_last_resort: AtomicBool,
}

impl Signal {
    /// A signal, and a reference to its token for the caller to own.
    pub fn new() -> (Arc<Self>, NonNull<Future>) {
        let token = Future::create(0);
        (
            Arc::new(Self { token: AtomicPtr::new(token.as_ptr()), was_last_resort: AtomicBool::new(false) }),
            token,
        )
    }

    pub fn raise(&self) {
        if let Some(token) = NonNull::new(self.token.swap(ptr::null_mut(), Ordering::AcqRel)) {
            // SAFETY: only one caller gets the token, so it is pending.
            unsafe { Future::complete(token, Outcome::Ready) }
        }
    }

    /// Whether it was raised because nothing else in the program could go on.
    pub fn was_last_resort(&self) -> bool {
        self.was_last_resort.load(Ordering::Acquire)
    }

    fn is_pending(&self) -> bool {
        !self.token.load(Ordering::Acquire).is_null()
    }
}

/// Signals to raise when one thing happens.
#[derive(Default)]
pub(crate) struct Signals(Vec<Arc<Signal>>);

impl Signals {
    pub fn add(&mut self, signal: &Arc<Signal>) {
        // Those that another party has raised are dropped before the list would grow.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|signal| signal.is_pending());
            self.0.reserve(self.0.len());
        }
        self.0.push(signal.clone());
    }

    pub fn any_pending(&self) -> bool {
        self.0.iter().any(|signal| signal.is_pending())
    }

    #[inline]
    pub fn raise(&mut self) {
        while let Some(signal) = self.0.pop() {
            signal.raise();
        }
    }

    pub fn raise_as_last_resort(&mut self) {
        self.0.iter().for_each(|signal| signal.was_last_resort.store(true, Ordering::Release));
        self.raise();
    }
}
