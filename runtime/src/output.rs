//! Where a program's output goes.

use std::ptr;

use crate::lock;
use crate::scheduler::Worker;

/// The destination of what a program prints through the runtime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Output {
    /// C's `stdout`, so that it stays in order with the program's own calls of `printf`.
    #[default]
    Stdout,
    /// A buffer, which [`Runtime::take_output`](crate::Runtime::take_output) empties.
    Capture,
}

unsafe extern "C" {
    #[cfg_attr(target_vendor = "apple", link_name = "__stdoutp")]
    static mut stdout: *mut libc::FILE;
}

/// Writes to the current runtime's output. Nothing is written once the program has failed.
pub fn print(bytes: &[u8]) {
    let pool = &Worker::current().pool;
    if pool.failure.get().is_some() {
        return;
    }
    match pool.output {
        // SAFETY: the slice is readable, and C's streams lock themselves.
        Output::Stdout => _ = unsafe { libc::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), stdout) },
        Output::Capture => lock(&pool.captured).extend_from_slice(bytes),
    }
}

/// Writes out what C's `stdout` holds.
pub(crate) fn flush() {
    // SAFETY: the C library keeps `stdout` valid.
    unsafe { libc::fflush(ptr::read(&raw const stdout)) };
}
