//! The runtime of programs that Weft or MLIR compiled: tasks, tokens, values and printing.
//!
//! Compiled code calls the C functions of [`abi`]. They act on the [`Runtime`] whose `run` the
//! thread is in, or else on one that the whole process shares.
//!
//! ```
//! use weft_runtime::{Options, Output, Runtime, abi};
//!
//! let runtime = Runtime::new(Options { threads: 2, output: Output::Capture });
//! // SAFETY: `printI64` takes no pointer.
//! runtime.run(|| unsafe { abi::printI64(42) })?;
//! assert_eq!(runtime.take_output(), b"42");
//! # Ok::<(), weft_runtime::Failure>(())
//! ```

#![allow(unsafe_code, reason = "compiled code hands the runtime raw pointers")]

pub mod abi;
mod blocks;
pub mod dataflow;
mod event;
mod export;
mod failure;
mod future;
mod labels;
mod object;
mod output;
mod process;
mod runtime;
mod scheduler;
mod signal;
#[cfg(feature = "tensors")]
pub mod tensor;

pub use export::Symbol;
pub(crate) use export::export;
pub use failure::{Failure, fail, record_error};
pub use future::{Future, Group};
pub use object::{Counted, Object};
pub use output::{Output, print};
pub use runtime::{Options, Runtime};
pub use scheduler::exit_on_stack_overflow;

/// What `event` and `scheduler::idle` synchronise with; the model tests put loom's types here.
mod sync {
    pub use std::sync::{Condvar, Mutex, atomic};
}

/// The name and address of each function that compiled code may call.
///
/// Beside the exported symbols there are stand-ins for `puts`, `putchar` and `abort`, which send
/// output and failed assertions to the current [`Runtime`].
pub fn symbols() -> impl Iterator<Item = Symbol> {
    [
        abi::symbols(),
        dataflow::symbols(),
        #[cfg(feature = "tensors")]
        tensor::abi::symbols(),
    ]
    .into_iter()
    .flatten()
}

/// Locks a mutex whose data stays valid if a holder panics.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
