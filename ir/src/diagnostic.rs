//! Errors, warnings and remarks, as values.

use std::fmt;

use crate::{Context, Ir, Location, Op, Position};

/// A result whose error is a [`Diagnostic`].
pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The work failed.
    Error,
    /// The work went on, but may not do what was meant.
    Warning,
    /// Information that was asked for.
    Remark,
    /// A detail of another diagnostic.
    Note,
}

/// A message about a place in the IR. It displays as `file:line:col: error: ...`, with the source line.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    severity: Severity,
    /// Whether it was given a location, even one that names no file.
    is_placed: bool,
    position: Option<Position>,
    message: String,
    notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// An error that has no place yet.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details {
            severity: Severity::Error,
            is_placed: false,
            position: None,
            message,
            notes: Vec::new(),
        }))
    }

    /// An error at `location`.
    #[cold]
    pub fn error(cx: &Context, location: Location, message: impl fmt::Display) -> Self {
        Self::new(message).or_at(cx, location)
    }

    /// Places this diagnostic at `location`, unless it has a place.
    #[must_use]
    pub fn or_at(mut self, cx: &Context, location: Location) -> Self {
        if !std::mem::replace(&mut self.0.is_placed, true) {
            self.0.position = location.position(cx);
        }
        self
    }

    /// Places this diagnostic at `op` and names the op, unless it has a place.
    #[must_use]
    pub fn or_on(mut self, ir: &Ir, op: Op) -> Self {
        if !self.0.is_placed {
            self.0.message = format!("'{}' op {}", op.name(ir), self.0.message);
        }
        self.or_at(ir, op.location(ir))
    }

    /// Changes the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Adds a note.
    #[must_use]
    pub fn note(mut self, message: impl fmt::Display) -> Self {
        self.0.notes.push(Self::new(message).with_severity(Severity::Note));
        self
    }

    /// Adds "did you mean" with the one of `known` that is nearest to the `mistyped` name, if any is near.
    #[must_use]
    pub fn suggest<'a>(mut self, mistyped: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let limit = (mistyped.len() / 3).clamp(1, 4);
        let near = known.into_iter().filter(|name| name.len().abs_diff(mistyped.len()) <= limit);
        let best = near.map(|name| (strsim::osa_distance(mistyped, name), name)).min();
        if let Some((_, name)) = best.filter(|&(distance, _)| distance <= limit) {
            self.0.message += &format!("; did you mean '{name}'?");
        }
        self
    }

    /// Adds a note about another place.
    #[must_use]
    pub fn note_at(mut self, cx: &Context, location: Location, message: impl fmt::Display) -> Self {
        self.0.notes.push(Self::error(cx, location, message).with_severity(Severity::Note));
        self
    }

    /// How serious this is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The place in a file, if one is known.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    /// The text, without place or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The notes, in the order they were added.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.position() {
            Some(Position { file, line, column, .. }) => write!(f, "{file}:{line}:{column}: ")?,
            None if self.severity() == Severity::Note => {}
            None => f.write_str("<unknown>:0:0: ")?,
        }
        write!(f, "{}: {}", self.severity(), self.message())?;
        if let Some((before, after)) = self.position().and_then(|position| position.excerpt.as_ref()) {
            let margin: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
            write!(f, "\n{before}{after}\n{margin}^")?;
        }
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` show something readable.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// Returns an error unless a condition holds: `ensure!(rank > 0, "needs a rank, not {rank}")`.
///
/// The error has no place of its own. The verifier puts it at the op, and the parser at the op,
/// type or attribute being read.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Diagnostic::new(format_args!($($message)+)));
        }
    }};
}
