//! The write end of a cell whose read end is an `!async.value` of a tensor.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::error::error;
use super::state::{State, placeholder};
use super::{Result, SharedTensor};
use crate::{Counted, Future, Object, abi};

/// The pending value, or null once it has been completed.
pub(super) struct Promise(AtomicPtr<Future>);

impl Promise {
    /// # Safety
    ///
    /// `future` must be a pending value with room for a pointer, which nothing else will complete.
    pub unsafe fn new(future: *mut Future) -> Self {
        Self(AtomicPtr::new(future))
    }

    pub fn fulfil(&self, tensor: SharedTensor) -> Result {
        let future = self.0.swap(ptr::null_mut(), Ordering::AcqRel);
        if future.is_null() {
            return Err(error!("a promise was fulfilled twice"));
        }
        // SAFETY: a pending value keeps itself alive, and the swap has given it to this call alone.
        unsafe {
            abi::mlirAsyncRuntimeGetValueStorage(future)
                .cast::<*mut Object>()
                .write(Counted::into_raw(tensor));
            abi::weftAsyncOwnPayload(future);
            abi::mlirAsyncRuntimeEmplaceValue(future);
        }
        Ok(())
    }
}

/// A promise that is dropped unfulfilled fails the call, and wakes those who wait for it.
impl Drop for Promise {
    fn drop(&mut self) {
        if !self.0.get_mut().is_null() {
            State::current().fail(error!("a promise was never fulfilled"));
            _ = self.fulfil(placeholder());
        }
    }
}
