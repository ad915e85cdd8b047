//! The host's side of a tensor program.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::error::ensure;
use super::state::State;
use super::{DataType, Error, Kernels, Result, SharedTensor, Tensor};
use crate::{Runtime, lock};

/// The kernels, constants and variables of the one module that a [`Runtime`] runs, from call to call.
///
/// A call is [`begin`](Self::begin), a run of the compiled code, and [`end`](Self::end). On a runtime that
/// has no session, a program gets the standard kernels, and its first error ends it.
pub struct Session(Arc<State>);

impl Session {
    /// Gives `runtime` a session that uses `kernels`. It must come before the runtime's first tensor op.
    pub fn new(runtime: &Runtime, kernels: Kernels) -> Self {
        Self(runtime.tensors().get_or_init(|| Arc::new(State::new(kernels, true))).clone())
    }

    /// Offers `arguments` to the function that runs next.
    pub fn begin(&self, runtime: &Runtime, arguments: Vec<Tensor>) -> Result {
        self.run(runtime, || lock(&self.0.call).arguments = arguments.into_iter().map(Into::into).collect())
    }

    /// Takes the results of the function that has run, or its first error. Another call may follow either.
    pub fn end(&self, runtime: &Runtime) -> Result<Vec<Tensor>> {
        self.run(runtime, || {
            let call = self.0.end_call();
            call.error.map_or_else(|| call.results.into_iter().map(to_host).collect(), Err)
        })?
    }

    /// Takes the first error of the call in progress. Unlike [`end`](Self::end), it works once the runtime has failed.
    pub fn take_error(&self) -> Option<Error> {
        lock(&self.0.call).error.take()
    }

    /// A handle with which another thread can cancel a call.
    pub fn canceller(&self) -> Canceller {
        Canceller(self.0.clone())
    }

    /// Frees the kernels, constants and variables, so that any object still alive has leaked.
    pub fn release(&self, runtime: &mut Runtime) {
        if self.belongs_to(runtime) {
            // SAFETY: the runtime is borrowed mutably, so it runs nothing else. One that has failed runs
            // nothing at all, and leaves this to its destructor.
            _ = runtime.run(|| unsafe { self.0.release() });
        }
    }

    /// A tensor counts as live in the runtime that makes it, so that one must also drop it.
    fn run<T>(&self, runtime: &Runtime, work: impl FnOnce() -> T) -> Result<T> {
        ensure!(self.belongs_to(runtime), "the runtime of this session has failed");
        Ok(runtime.run(work)?)
    }

    fn belongs_to(&self, runtime: &Runtime) -> bool {
        runtime.tensors().get().is_some_and(|state| Arc::ptr_eq(state, &self.0))
    }
}

fn to_host(mut tensor: SharedTensor) -> Result<Tensor> {
    let data_type = tensor.data_type();
    ensure!(
        !matches!(data_type, DataType::Resource | DataType::Variant),
        "a call cannot return a {data_type}"
    );
    Ok(std::mem::replace(tensor.make_mut(), Tensor::vector(Vec::<f32>::new())))
}

/// Cancels calls of a [`Session`].
#[derive(Clone)]
pub struct Canceller(Arc<State>);

impl Canceller {
    /// Makes the call in progress, or else the next one, fail at its next `tf_mlrt.cancel`.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}
