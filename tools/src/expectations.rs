//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{text}}`.

use regex_lite::Regex;
use weft::{Context, Diagnostic, Location, Severity};

/// The diagnostics that a file says it will get.
pub struct Expectations<'a> {
    cx: &'a Context,
    file: &'a str,
    list: Vec<Expectation>,
    /// What is wrong with the comments themselves, and each diagnostic that none of them foretold.
    complaints: Vec<Diagnostic>,
}

struct Expectation {
    severity: Severity,
    /// The line of the diagnostic; `None` for one with no place.
    line: Option<u32>,
    text: String,
    pattern: Regex,
    /// Where the comment is.
    origin: Location,
    is_met: bool,
}

const COMMENT: &str =
    r"expected-(error|note|remark|warning)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}\s*$";

impl<'a> Expectations<'a> {
    /// Reads the comments in `text`, which comes after `lines_before` lines of `file`.
    pub fn read(cx: &'a Context, file: &'a str, text: &[u8], lines_before: u32) -> Self {
        let comment = Regex::new(COMMENT).expect("the pattern is valid");
        let mut this = Self { cx, file, list: Vec::new(), complaints: Vec::new() };
        let (mut last_plain_line, mut waiting_for_below) = (0, Vec::new());
        for (content, number) in String::from_utf8_lossy(text).lines().zip(lines_before + 1..) {
            let Some(found) = content.contains("expected-").then(|| comment.captures(content)).flatten()
            else {
                last_plain_line = number;
                waiting_for_below.drain(..).for_each(|index: usize| this.list[index].line = Some(number));
                continue;
            };
            let column = found.get(0).map_or(0, |whole| whole.start()) as u32 + 1;
            let (origin, text) = (Location::file(cx, file, number, column), &found[4]);
            let Ok(pattern) = Regex::new(&pattern_of(text, found.get(2).is_some())) else {
                this.complaints.push(Diagnostic::error(cx, origin, "this is not a valid regular expression"));
                continue;
            };
            let line = match found.get(3).map(|place| place.as_str()) {
                None => Some(number),
                Some("unknown") => None,
                Some("above") => Some(last_plain_line),
                Some("below") => {
                    waiting_for_below.push(this.list.len());
                    Some(0)
                }
                Some(offset) => Some(offset.parse().map_or(0, |offset| number.saturating_add_signed(offset))),
            };
            let severity = match &found[1] {
                "error" => Severity::Error,
                "warning" => Severity::Warning,
                "remark" => Severity::Remark,
                _ => Severity::Note,
            };
            this.list.push(Expectation { severity, line, text: text.into(), pattern, origin, is_met: false });
        }
        this
    }

    /// Ticks off `diagnostic` and its notes. A note with no place of its own need not be expected.
    pub fn observe(&mut self, diagnostic: &Diagnostic) {
        let place = |part: &Diagnostic| part.position().or(diagnostic.position()).cloned();
        for part in [diagnostic].into_iter().chain(diagnostic.notes()) {
            let (position, mut is_expected) =
                (place(part), part.severity() == Severity::Note && part.position().is_none());
            let line = position.as_ref().map(|at| if at.file == self.file { at.line } else { u32::MAX });
            for entry in &mut self.list {
                if entry.severity == part.severity()
                    && entry.line == line
                    && entry.pattern.is_match(part.message())
                {
                    (entry.is_met, is_expected) = (true, true);
                }
            }
            if !is_expected {
                let location = position.map(|at| Location::file(self.cx, &at.file, at.line, at.column));
                let message = format_args!("unexpected {}: {}", part.severity(), part.message());
                self.complaints.push(Diagnostic::error(self.cx, location.unwrap_or_default(), message));
            }
        }
    }

    /// An error for each diagnostic that was not expected, and for each that did not come.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        for Expectation { severity, text, origin, .. } in self.list.iter().filter(|entry| !entry.is_met) {
            let message = format_args!("expected {severity} \"{text}\" was not produced");
            self.complaints.push(Diagnostic::error(self.cx, *origin, message));
        }
        self.complaints
    }
}

/// With `-re`, each `{{...}}` inside the text is a regular expression; all else is literal.
fn pattern_of(mut text: &str, has_expressions: bool) -> String {
    let mut pattern = String::new();
    while has_expressions
        && let Some((literal, rest)) = text.split_once("{{")
        && let Some((expression, rest)) = rest.split_once("}}")
    {
        pattern += &format!("{}({expression})", regex_lite::escape(literal));
        text = rest;
    }
    pattern + &regex_lite::escape(text)
}
