//! Showing diagnostics to the user.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use weft::{Diagnostic, Severity};

/// Writes `text` to standard error. If that is closed, there is nobody left to tell.
pub fn say(text: impl std::fmt::Display) {
    _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Writes `diagnostic` to standard error, in colour on a terminal.
pub fn report(diagnostic: &Diagnostic) {
    let text = diagnostic.to_string();
    if !io::stderr().is_terminal() || std::env::var_os("NO_COLOR").is_some() {
        return say(text);
    }
    let colour = match diagnostic.severity() {
        Severity::Error => 31,
        Severity::Warning => 35,
        Severity::Remark | Severity::Note => 34,
    };
    let label = format!("{}:", diagnostic.severity());
    say(text.replacen(&format!(" {label}"), &format!(" \x1b[1;{colour}m{label}\x1b[0m"), 1));
}

/// Reports an error that is about the tool's own use, not about a place in the input.
pub fn fail(tool: &str, message: impl std::fmt::Display) -> ExitCode {
    say(format_args!("{tool}: error: {message}"));
    ExitCode::FAILURE
}
