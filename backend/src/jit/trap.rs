//! The places where generated code gives up.

use std::sync::atomic::{AtomicBool, Ordering};

use weft_ir::{Context, Diagnostic, Location};
use weft_runtime::Failure;

/// One such place, and why it would.
pub(super) struct Trap {
    location: Location,
    reason: String,
    is_raised: AtomicBool,
}

impl Trap {
    pub fn new(location: Location, reason: String) -> Self {
        Self { location, reason, is_raised: AtomicBool::new(false) }
    }

    /// The error, if a run has ended here since the last call.
    pub fn take_error(&self, cx: &Context) -> Option<Diagnostic> {
        self.is_raised
            .swap(false, Ordering::AcqRel)
            .then(|| Diagnostic::error(cx, self.location, &self.reason))
    }
}

/// What generated code calls to end the run at `trap`.
pub(super) extern "C" fn raise(trap: &Trap) -> ! {
    trap.is_raised.store(true, Ordering::Release);
    // SAFETY: the frames that this abandons are generated code's, which have nothing to drop.
    unsafe { weft_runtime::fail(&trap.reason) }
}

/// The error for `failure`: that of the trap that caused it, if it is among those `raised`.
pub(super) fn explain(failure: Failure, raised: Vec<Diagnostic>) -> Diagnostic {
    let Failure::Aborted { message, cause } = failure else { return Diagnostic::new(failure) };
    let error = raised
        .into_iter()
        .find(|error| error.message() == message)
        .unwrap_or_else(|| Diagnostic::new(message));
    cause.into_iter().fold(error, |error, cause| error.note(format_args!("caused by: {cause}")))
}
