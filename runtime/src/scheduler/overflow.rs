//! Telling an overflow of a fiber's stack from other faults.

use std::ffi::{c_int, c_void};
use std::sync::{Mutex, OnceLock};
use std::{mem, ptr};

use super::Worker;
use crate::{lock, output};

/// A guard page raises the first on Linux, and the second on macOS.
const SIGNALS: [c_int; 2] = [libc::SIGSEGV, libc::SIGBUS];

/// What each signal did before.
static EARLIER: OnceLock<[libc::sigaction; 2]> = OnceLock::new();
static REPORT: Mutex<String> = Mutex::new(String::new());

/// Makes the process write `report` to standard error and exit with status 1, if code that a
/// [`Runtime`](crate::Runtime) runs overflows its stack. That code may hold any lock, so the host cannot go on.
///
/// This replaces the process's handlers of `SIGSEGV` and `SIGBUS`, which still get every other fault. It
/// needs the signal stack that each thread of a Rust program has.
pub fn exit_on_stack_overflow(report: String) {
    *lock(&REPORT) = report;
    // SAFETY: zeros are a valid action, and the handler has the type that `SA_SIGINFO` asks for.
    let install = |signal| unsafe {
        let [mut action, mut earlier]: [libc::sigaction; 2] = mem::zeroed();
        action.sa_sigaction = on_fault as *const () as libc::sighandler_t;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(signal, &action, &mut earlier);
        earlier
    };
    EARLIER.get_or_init(|| SIGNALS.map(install));
}

extern "C" fn on_fault(_signal: c_int, info: &libc::siginfo_t, _context: *mut c_void) {
    // SAFETY: the signal is a fault, which has an address.
    let address = unsafe { info.si_addr() }.addr();
    if Worker::try_current().is_some_and(|worker| worker.is_at_end_of_stack(address)) {
        // A second thread that overflows waits here for the exit.
        let report = lock(&REPORT);
        output::flush();
        // SAFETY: the text is readable, and both calls are safe in a handler.
        unsafe {
            libc::write(libc::STDERR_FILENO, report.as_ptr().cast(), report.len());
            libc::_exit(1)
        }
    }
    // The instruction runs again on return, and its fault goes to the earlier handler.
    for (signal, earlier) in SIGNALS.into_iter().zip(EARLIER.wait()) {
        // SAFETY: the action is one that the system gave.
        unsafe { libc::sigaction(signal, earlier, ptr::null_mut()) };
    }
}
