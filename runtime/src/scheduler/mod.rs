//! The work-stealing scheduler.
//!
//! Each thread has a [`Worker`] with a queue of its own. *Helpers* are the threads that a [`Pool`]
//! starts; a *host* is a thread that calls in from outside, and runs tasks only while it waits.
//! Tasks run on fibers, so a blocking await sets a stack aside and never holds a thread.

mod fiber;
mod idle;
mod overflow;
mod pool;
mod search;
mod wait;
mod worker;

use std::ffi::c_void;

pub(crate) use fiber::abandon_stack;
pub use overflow::exit_on_stack_overflow;
pub(crate) use pool::{Ending, Pool};
pub(crate) use wait::{block_on, resume_after, spawn};
pub(crate) use worker::Worker;

/// A suspended coroutine or fiber, and the function that continues it.
pub(crate) struct Task {
    state: *mut c_void,
    resume: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: `Task::new` demands that any thread may resume the state.
unsafe impl Send for Task {}

impl Task {
    /// # Safety
    ///
    /// It must be sound to call `resume(state)` once, on any thread.
    pub unsafe fn new(state: *mut c_void, resume: unsafe extern "C" fn(*mut c_void)) -> Self {
        Self { state, resume }
    }

    #[inline]
    fn run(self) {
        // SAFETY: by the contract of `new`.
        unsafe { (self.resume)(self.state) }
    }
}
