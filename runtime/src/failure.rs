//! How a program ends early.

use std::fmt;

use crate::scheduler::{self, Worker};

/// Why a program did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// An assertion failed, or an error reached a blocking await.
    Aborted {
        /// What the failing code said.
        message: String,
        /// The first error that a task recorded before that.
        cause: Option<String>,
    },
    /// Every task waits, and nothing is left that could wake one.
    Deadlock {
        /// The descriptions of those waits that have one, sorted.
        waits: Vec<String>,
    },
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Aborted { message, cause } => {
                f.write_str(message)?;
                cause.iter().try_for_each(|cause| write!(f, "\n  caused by: {cause}"))
            }
            Self::Deadlock { waits } => {
                f.write_str("deadlock: every task is waiting, and none can be woken")?;
                waits.iter().try_for_each(|wait| write!(f, "\n  {wait}"))
            }
        }
    }
}

impl std::error::Error for Failure {}

/// Notes why a token or value is about to fail. The program goes on; if it later aborts, the
/// first note is given as the cause.
pub fn record_error(message: impl Into<String>) {
    Worker::current().pool.first_error.get_or_init(|| message.into());
}

/// Ends the program: [`Runtime::run`](crate::Runtime::run) returns `Err`, and outside one the
/// process exits with status 1.
///
/// # Safety
///
/// The calling task's stack is freed without running destructors, so nothing on it may be pinned
/// or lent to another thread.
pub unsafe fn fail(message: impl Into<String>) -> ! {
    let pool = &Worker::current().pool;
    pool.fail(Failure::Aborted { message: message.into(), cause: pool.first_error.get().cloned() });
    // SAFETY: the caller allows it.
    unsafe { scheduler::abandon_stack() }
}
