//! Failure, memory and time.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;
use std::time::{Duration, SystemTime};

use crate::Symbol;
use crate::scheduler::Worker;

crate::export! {
    /// Ends the program with a message.
    fn weftFail(message: *const c_char) -> ! {
        // SAFETY: the message is a C string, and the caller's frames have no destructors.
        unsafe { crate::fail(text_of(message)) }
    }

    /// Notes why a token or value is about to fail, for a later failure to quote.
    fn weftRecordError(message: *const c_char) {
        // SAFETY: the message is a C string.
        crate::record_error(unsafe { text_of(message) });
    }

    /// Seconds since the Unix epoch.
    fn rtclock() -> f64 {
        since_epoch().as_secs_f64()
    }

    /// Nanoseconds since the Unix epoch.
    fn nanoTime() -> i64 {
        since_epoch().as_nanos() as i64
    }

    /// `nanoTime`, for a declaration with `llvm.emit_c_interface`.
    fn _mlir_ciface_nanoTime() -> i64 {
        since_epoch().as_nanos() as i64
    }

    /// Allocates memory that `mlirFree` frees.
    fn mlirAlloc(size: usize) -> *mut c_void {
        // SAFETY: `malloc` has no precondition.
        unsafe { libc::malloc(size) }
    }

    /// Allocates aligned memory that `mlirAlignedFree` frees.
    fn mlirAlignedAlloc(alignment: usize, size: usize) -> *mut c_void {
        let mut memory = ptr::null_mut();
        // SAFETY: a bad alignment or size leaves the pointer null.
        unsafe { libc::posix_memalign(&mut memory, alignment.max(size_of::<usize>()), size) };
        memory
    }

    /// Frees what `mlirAlloc` returned.
    fn mlirFree(memory: *mut c_void) {
        // SAFETY: the memory came from `malloc`.
        unsafe { libc::free(memory) }
    }

    /// Frees what `mlirAlignedAlloc` returned.
    fn mlirAlignedFree(memory: *mut c_void) {
        // SAFETY: the memory came from `posix_memalign`.
        unsafe { libc::free(memory) }
    }
}

fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// # Safety
///
/// `string` must be a C string that lives for `'a`.
pub(crate) unsafe fn text_of<'a>(string: *const c_char) -> Cow<'a, str> {
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(string) }.to_string_lossy()
}

/// What a JIT binds in place of the C library's functions. These are not exported.
pub(super) fn stand_ins() -> Vec<Symbol> {
    vec![("puts", puts as *const u8), ("putchar", putchar as *const u8), ("abort", abort as *const u8)]
}

unsafe extern "C" fn puts(string: *const c_char) -> c_int {
    let mut line = Worker::current().last_line.borrow_mut();
    line.clear();
    // SAFETY: the caller passes a C string.
    line.extend_from_slice(unsafe { CStr::from_ptr(string) }.to_bytes());
    line.push(b'\n');
    crate::print(&line);
    1
}

extern "C" fn putchar(character: c_int) -> c_int {
    crate::print(&[character as u8]);
    c_int::from(character as u8)
}

unsafe extern "C" fn abort() -> ! {
    let message = match String::from_utf8_lossy(&Worker::current().last_line.take()).trim_end() {
        "" => "the program called `abort`".to_owned(),
        line => line.to_owned(),
    };
    // SAFETY: the caller's frames have no destructors.
    unsafe { crate::fail(message) }
}
