//! What the tasks of a tensor program share.

use std::collections::HashMap;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use std::sync::{Arc, Mutex};

use super::error::{ensure, error};
use super::program::Program;
use super::{Error, Kernels, Result, SharedTensor, Tensor};
use crate::lock;
use crate::scheduler::Worker;

pub(crate) struct State {
    /// Null, or a leaked box. Every op reads it, so it has no lock.
    program: AtomicPtr<Program>,
    has_failed: AtomicBool,
    pub is_cancelled: AtomicBool,
    /// Whether a [`Session`](super::Session) will report an error. If not, an error ends the program.
    is_hosted: bool,
    source: Mutex<Source>,
    pub resources: Mutex<HashMap<i64, SharedTensor>>,
    pub(super) call: Mutex<Call>,
}

enum Source {
    Waiting(Kernels),
    /// The address of the table that was loaded, and whether that went well.
    Loaded(usize, Result),
}

/// What passes between the host and one call of the program.
#[derive(Default)]
pub(super) struct Call {
    pub arguments: Vec<SharedTensor>,
    pub results: Vec<SharedTensor>,
    pub error: Option<Error>,
}

/// The tensor that stands for a signal, and for any result once the call has failed. It counts as false.
pub(super) fn placeholder() -> SharedTensor {
    Tensor::vector(Vec::<f32>::new()).into()
}

impl State {
    pub(super) fn new(kernels: Kernels, is_hosted: bool) -> Self {
        Self {
            program: AtomicPtr::default(),
            has_failed: AtomicBool::new(false),
            is_cancelled: AtomicBool::new(false),
            is_hosted,
            source: Mutex::new(Source::Waiting(kernels)),
            resources: Mutex::default(),
            call: Mutex::default(),
        }
    }

    /// The state of the runtime that this thread works for.
    #[inline]
    pub(super) fn current<'a>() -> &'a Self {
        Worker::current().pool.tensors.get_or_init(|| Arc::new(Self::new(Kernels::standard(), false)))
    }

    /// Loads the program's `table`, and says whether this was the first time.
    pub(super) fn load(&self, table: &[u8]) -> Result<bool> {
        let mut source = lock(&self.source);
        match &*source {
            Source::Loaded(address, outcome) => {
                ensure!(
                    *address == table.as_ptr().addr(),
                    "a runtime can run the tensor ops of only one module"
                );
                outcome.clone().map(|()| false)
            }
            Source::Waiting(kernels) => {
                let publish =
                    |program| self.program.store(Box::into_raw(Box::new(program)), Ordering::Release);
                let outcome = Program::load(table, kernels).map(publish);
                *source = Source::Loaded(table.as_ptr().addr(), outcome.clone());
                outcome.map(|()| true)
            }
        }
    }

    #[inline]
    pub(super) fn program(&self) -> Result<&Program> {
        // SAFETY: only `release` frees the program, and nothing uses it then.
        unsafe { self.program.load(Ordering::Acquire).as_ref() }.ok_or_else(|| error!("no program is loaded"))
    }

    /// Drops every tensor that it holds.
    ///
    /// # Safety
    ///
    /// No code of the program may be running.
    pub(crate) unsafe fn release(&self) {
        lock(&self.call).arguments.clear();
        lock(&self.call).results.clear();
        lock(&self.resources).clear();
        let program = self.program.swap(ptr::null_mut(), Ordering::AcqRel);
        if !program.is_null() {
            // SAFETY: `load` leaked the box, and the caller vouches that nothing borrows from it.
            drop(unsafe { Box::from_raw(program) });
        }
    }

    /// Does `work` unless the call has failed. If it fails, so does the call.
    #[inline]
    pub(super) fn attempt<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Option<T> {
        if self.has_failed.load(Ordering::Acquire) {
            return None;
        }
        work(self).map_err(|error| self.fail(error)).ok()
    }

    #[cold]
    pub(super) fn fail(&self, error: Error) {
        if !self.is_hosted {
            // SAFETY: the callers are C functions and destructors that have lent nothing on their stacks.
            unsafe { crate::fail(error.to_string()) }
        }
        lock(&self.call).error.get_or_insert(error);
        self.has_failed.store(true, Ordering::Release);
    }

    /// Takes what the call has left, and gets ready for the next.
    pub(super) fn end_call(&self) -> Call {
        self.has_failed.store(false, Ordering::Release);
        self.is_cancelled.store(false, Ordering::Relaxed);
        std::mem::take(&mut lock(&self.call))
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: running code would hold the runtime, which holds this state.
        unsafe { self.release() }
    }
}
