//! Why a kernel or a call failed.

use std::fmt;

/// A value, or why it could not be made.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a kernel, or the call that ran it, failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    location: Option<String>,
}

impl Error {
    /// An error that says `message`.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), location: None }))
    }

    /// This error, at the op whose place in the source is `location`. An empty one is unknown.
    pub(super) fn at(mut self, location: &str) -> Self {
        self.0.location = (!location.is_empty()).then(|| location.into());
        self
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place of the op that failed, as `file:line:column`.
    pub fn location(&self) -> Option<&str> {
        self.0.location.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.location().iter().try_for_each(|location| write!(f, "{location}: "))?;
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

impl From<crate::Failure> for Error {
    fn from(failure: crate::Failure) -> Self {
        Self::new(failure)
    }
}

/// An [`Error`] with a formatted message.
macro_rules! error {
    ($($message:tt)+) => { $crate::tensor::Error::new(format_args!($($message)+)) };
}

/// Returns an [`Error`] unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::tensor::error::error!($($message)+));
        }
    };
}
pub(super) use {ensure, error};
