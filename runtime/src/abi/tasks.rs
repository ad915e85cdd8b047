//! Tasks, tokens, values and groups. A function that takes a token takes a value too.

use std::ffi::{c_char, c_void};
use std::ptr::NonNull;

use crate::event::Outcome;
use crate::labels::Label;
use crate::scheduler::{Task, Worker, block_on, resume_after, spawn};
use crate::{Future, Group, Object};

/// A function that continues the coroutine that it is given, on any thread.
pub type Resume = unsafe extern "C" fn(coroutine: *mut c_void);

crate::export! {
    /// Adds references to any counted object. Null is ignored.
    fn mlirAsyncRuntimeAddRef(object: *mut Object, count: i64) {
        // SAFETY: the caller holds a reference.
        if let Some(object) = unsafe { object.as_ref() } {
            object.retain(count);
        }
    }

    /// Drops references to any counted object, and frees it with its last. Null is ignored.
    fn mlirAsyncRuntimeDropRef(object: *mut Object, count: i64) {
        if let Some(object) = NonNull::new(object) {
            // SAFETY: the caller owns the references.
            unsafe { Object::release(object, count) }
        }
    }

    /// A pending token with two references, one of which its completion drops.
    fn mlirAsyncRuntimeCreateToken() -> *mut Future {
        Future::create(0).as_ptr()
    }

    /// A pending value with `size` bytes of payload, counted as a token is.
    fn mlirAsyncRuntimeCreateValue(size: i64) -> *mut Future {
        Future::create(size as usize).as_ptr()
    }

    /// A group that waits for `size` members, with one reference.
    fn mlirAsyncRuntimeCreateGroup(size: i64) -> *mut Group {
        Group::create(size).as_ptr()
    }

    /// Adds a member to a group, and returns how many were added before it.
    fn mlirAsyncRuntimeAddTokenToGroup(token: *mut Future, group: *mut Group) -> i64 {
        // SAFETY: the caller holds a reference to each.
        unsafe { Group::add(NonNull::new_unchecked(group), &(*token).event) }
    }

    /// Marks a pending token ready.
    fn mlirAsyncRuntimeEmplaceToken(token: *mut Future) {
        // SAFETY: the token is pending.
        unsafe { Future::complete(NonNull::new_unchecked(token), Outcome::Ready) }
    }

    /// Marks a pending value ready.
    fn mlirAsyncRuntimeEmplaceValue(value: *mut Future) {
        // SAFETY: the value is pending.
        unsafe { Future::complete(NonNull::new_unchecked(value), Outcome::Ready) }
    }

    /// Marks a pending token failed.
    fn mlirAsyncRuntimeSetTokenError(token: *mut Future) {
        // SAFETY: the token is pending.
        unsafe { Future::complete(NonNull::new_unchecked(token), Outcome::Failed) }
    }

    /// Marks a pending value failed.
    fn mlirAsyncRuntimeSetValueError(value: *mut Future) {
        // SAFETY: the value is pending.
        unsafe { Future::complete(NonNull::new_unchecked(value), Outcome::Failed) }
    }

    /// Whether a token has failed.
    fn mlirAsyncRuntimeIsTokenError(token: *mut Future) -> bool {
        // SAFETY: the caller holds a reference.
        unsafe { (*token).event.outcome() == Some(Outcome::Failed) }
    }

    /// Whether a value has failed.
    fn mlirAsyncRuntimeIsValueError(value: *mut Future) -> bool {
        // SAFETY: the caller holds a reference.
        unsafe { (*value).event.outcome() == Some(Outcome::Failed) }
    }

    /// Whether any member of a group has failed.
    fn mlirAsyncRuntimeIsGroupError(group: *mut Group) -> bool {
        // SAFETY: the caller holds a reference.
        unsafe { (*group).has_failed() }
    }

    /// Blocks until a token is ready or failed. A task may continue on another thread.
    fn mlirAsyncRuntimeAwaitToken(token: *mut Future) {
        // SAFETY: the caller holds a reference, and its frames have no destructors.
        unsafe { block_on(&(*token).event) }
    }

    /// Blocks until a value is ready or failed. A task may continue on another thread.
    fn mlirAsyncRuntimeAwaitValue(value: *mut Future) {
        // SAFETY: the caller holds a reference, and its frames have no destructors.
        unsafe { block_on(&(*value).event) }
    }

    /// Blocks until a group is complete. A task may continue on another thread.
    fn mlirAsyncRuntimeAwaitAllInGroup(group: *mut Group) {
        // SAFETY: the caller holds a reference, and its frames have no destructors.
        unsafe { block_on(&(*group).event) }
    }

    /// The address of a value's payload.
    fn mlirAsyncRuntimeGetValueStorage(value: *mut Future) -> *mut c_void {
        // SAFETY: the caller holds a reference.
        unsafe { (*value).payload() }
    }

    /// Queues a suspended coroutine.
    fn mlirAsyncRuntimeExecute(coroutine: *mut c_void, resume: Resume) {
        // SAFETY: the caller hands over the coroutine.
        spawn(unsafe { Task::new(coroutine, resume) });
    }

    /// Continues a suspended coroutine once a token is ready or failed.
    fn mlirAsyncRuntimeAwaitTokenAndExecute(token: *mut Future, coroutine: *mut c_void, resume: Resume) {
        // SAFETY: the caller holds a reference, and hands over the coroutine.
        unsafe { resume_after(&raw const (*token).event, Task::new(coroutine, resume)) }
    }

    /// Continues a suspended coroutine once a value is ready or failed.
    fn mlirAsyncRuntimeAwaitValueAndExecute(value: *mut Future, coroutine: *mut c_void, resume: Resume) {
        // SAFETY: the caller holds a reference, and hands over the coroutine.
        unsafe { resume_after(&raw const (*value).event, Task::new(coroutine, resume)) }
    }

    /// Continues a suspended coroutine once a group is complete.
    fn mlirAsyncRuntimeAwaitAllInGroupAndExecute(group: *mut Group, coroutine: *mut c_void, resume: Resume) {
        // SAFETY: the caller holds a reference, and hands over the coroutine.
        unsafe { resume_after(&raw const (*group).event, Task::new(coroutine, resume)) }
    }

    /// How many threads run tasks. The misspelling is MLIR's.
    fn mlirAsyncRuntimGetNumWorkerThreads() -> i64 {
        Worker::current().pool.threads as i64
    }

    /// Prints a line that identifies the calling thread.
    fn mlirAsyncRuntimePrintCurrentThreadId() {
        // SAFETY: `pthread_self` has no precondition.
        let thread = unsafe { libc::pthread_self() } as usize;
        crate::print(format!("Current thread id: {thread}\n").as_bytes());
    }

    /// Describes a wait for a token, for a deadlock's report. The text must outlive the wait.
    fn weftAsyncDescribeWait(token: *mut Future, description: *const c_char) {
        // SAFETY: the caller holds a reference, and vouches for the text.
        unsafe { Label::new(description).show_until(&(*token).event) }
    }

    /// Has `destructor` called with the payload's address when the value is freed.
    fn weftAsyncSetPayloadDestructor(value: *mut Future, destructor: unsafe extern "C" fn(*mut c_void)) {
        // SAFETY: the caller is the one that stores the payload, so nobody else writes this field.
        unsafe { (*value).payload_destructor.set(Some(destructor)) }
    }

    /// Says that the payload is a reference to a counted object, to be dropped with the value.
    fn weftAsyncOwnPayload(value: *mut Future) {
        // SAFETY: as for `weftAsyncSetPayloadDestructor`.
        unsafe { weftAsyncSetPayloadDestructor(value, drop_counted_payload) }
    }
}

unsafe extern "C" fn drop_counted_payload(payload: *mut c_void) {
    // SAFETY: the payload owns a reference.
    unsafe { mlirAsyncRuntimeDropRef(payload.cast::<*mut Object>().read(), 1) }
}
