//! The runtime of a program that was compiled ahead of time, shared by the whole process.

use std::cell::Cell;
use std::ffi::c_int;
use std::io::{self, Write};
use std::ptr::NonNull;
use std::sync::{Arc, LazyLock, Mutex};
use std::{env, fs};

use crate::scheduler::{Ending, Pool, Worker};
use crate::{Failure, Options, Output, lock, output};

static POOL: LazyLock<Arc<Pool>> = LazyLock::new(|| {
    let threads = env::var("WEFT_THREADS").ok().and_then(|text| text.parse().ok()).unwrap_or(0);
    let threads = Options { threads, output: Output::Stdout }.thread_count();
    flush_on_abort();
    // SAFETY: the handler is a C function without parameters.
    unsafe { libc::atexit(finish) };
    // The host may wait by means of its own, so there is always a thread to run the tasks.
    Pool::new(threads, (threads - 1).max(1), Output::Stdout, Ending::Exit)
});

/// The workers of host threads that have ended, for later ones to use.
#[expect(clippy::vec_box, reason = "a worker is pointed to, so it must not move")]
static VACANT: Mutex<Vec<Box<Worker>>> = Mutex::new(Vec::new());

/// Gives its worker back when the thread ends.
struct Tenancy(Cell<Option<NonNull<Worker>>>);

impl Drop for Tenancy {
    fn drop(&mut self) {
        // SAFETY: `adopt_thread` leaked the box. Once it is not current and runs no task, which a
        // call of `exit` may have cut short, this thread has no way to reach it.
        unsafe {
            if let Some(worker) = self.0.get().filter(|worker| !worker.as_ref().is_in_task()) {
                Worker::set_current(None);
                lock(&VACANT).push(Box::from_raw(worker.as_ptr()));
            }
        }
    }
}

thread_local! {
    static TENANCY: Tenancy = const { Tenancy(Cell::new(None)) };
}

/// Makes a thread that is in no runtime a host thread of the process's.
#[cold]
pub(crate) fn adopt_thread() -> NonNull<Worker> {
    let vacant = lock(&VACANT).pop();
    let worker = NonNull::from(Box::leak(vacant.unwrap_or_else(|| Box::new(Worker::new(POOL.clone())))));
    // A thread that is already ending keeps the worker.
    _ = TENANCY.try_with(|tenancy| tenancy.0.set(Some(worker)));
    // SAFETY: the worker lives until the tenancy ends, which unsets it.
    unsafe { Worker::set_current(Some(worker)) };
    worker
}

/// Runs the tasks that nobody awaited, unless a task is what called `exit`.
extern "C" fn finish() {
    let worker = Worker::current();
    if worker.is_in_task() || !Arc::ptr_eq(&worker.pool, &POOL) {
        return;
    }
    worker.finish_tasks();
    if !has_other_threads(&POOL) {
        POOL.shut_down();
    }
}

/// Whether a thread beside the caller and the pool's own might yet wake a task.
pub(crate) fn has_other_threads(pool: &Pool) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let threads = status.lines().find_map(|line| line.strip_prefix("Threads:")?.trim().parse::<usize>().ok());
    threads != Some(pool.started_helpers() + 1)
}

/// Reports a failure, and ends the process without waiting for its other tasks.
pub(crate) fn exit_with(failure: &Failure) -> ! {
    output::flush();
    _ = writeln!(io::stderr(), "error: {failure}");
    // SAFETY: `_exit` has no precondition.
    unsafe { libc::_exit(1) }
}

/// MLIR lowers an assertion to `puts` and `abort`, which loses buffered output, message and all.
fn flush_on_abort() {
    extern "C" fn flush(_signal: c_int) {
        output::flush();
    }
    // SAFETY: `abort` raises the signal from the caller's own code, where flushing is safe. The
    // handler is used once, and only if the program has none.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGABRT, std::ptr::null(), &mut action);
        if action.sa_sigaction == libc::SIG_DFL {
            action.sa_sigaction = flush as *const () as libc::sighandler_t;
            action.sa_flags = libc::SA_RESETHAND;
            libc::sigaction(libc::SIGABRT, &action, std::ptr::null_mut());
        }
    }
}
