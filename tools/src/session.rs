//! What the tools share: reading the input, piece by piece, and reporting how each piece went.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Arg;
use weft::{Context, Diagnostic, Dialect, Ir, Op, Severity};
use weft_parser::ReadOptions;

use crate::expectations::Expectations;
use crate::flags::{Flags, option, switch};
use crate::output::Output;
use crate::report::{fail, report};

const MARKER: &str = "// -----";

/// The flags of every tool.
pub fn input_flags() -> [Arg; 2] {
    [
        switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
        switch("mlir-disable-threading", "Compile on one thread"),
    ]
}

/// The flags of a tool that turns one file into another.
pub fn file_flags() -> [Arg; 5] {
    let marker = |flag: Arg| flag.num_args(0..=1).require_equals(true).default_missing_value(MARKER);
    [
        Arg::new("output")
            .short('o')
            .long("o")
            .value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("Where to write; a failed run leaves it as it was"),
        marker(option("split-input-file", "MARKER", "Treat each part between `// -----` lines as a file")),
        marker(option("output-split-marker", "MARKER", "The line between the parts' outputs")).hide(true),
        switch("verify-diagnostics", "Check diagnostics against `expected-error` comments and the like"),
        switch("no-implicit-module", "Do not wrap the top-level op in a module"),
    ]
}

/// Why the work on one piece of input ended early.
pub enum Failure {
    /// The input is at fault.
    Input(Diagnostic),
    /// The output could not be written.
    Write(io::Error),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

/// One piece of the input, read and verified.
pub struct Piece<'a> {
    pub ir: &'a mut Ir,
    /// The top-level op.
    pub op: Op,
    pub out: &'a mut dyn Write,
    pub time_to_read: Duration,
}

/// One run of a tool.
pub struct Session<'a> {
    tool: &'a str,
    flags: &'a Flags,
    pub cx: Context,
    name: String,
    pub bytes: Vec<u8>,
}

impl<'a> Session<'a> {
    /// Reads the input file. An error has been reported.
    pub fn open(tool: &'a str, flags: &'a Flags, dialects: Vec<Dialect>) -> Result<Self, ExitCode> {
        let cx = Context::new(dialects);
        cx.allow_unregistered_dialects(flags.is_on("allow-unregistered-dialect"));
        cx.set_threaded(!flags.is_on("mlir-disable-threading"));
        let path = flags.get::<OsString>("input").map(Path::new).filter(|&path| path != "-");
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let mut bytes = Vec::new();
        let read = match path {
            Some(path) => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
            None => io::stdin().read_to_end(&mut bytes),
        };
        read.map_err(|error| fail(tool, format_args!("cannot read '{name}': {error}")))?;
        Ok(Self { tool, flags, cx, name, bytes })
    }

    /// Runs `work` on each piece of the input, reports what went wrong, and keeps the output if nothing did.
    pub fn process(mut self, mut work: impl FnMut(Piece) -> Result<(), Failure>) -> ExitCode {
        let path = self.flags.get::<PathBuf>("output");
        let mut succeeded = true;
        let outcome = Output::open(path.map(PathBuf::as_path)).and_then(|mut output| {
            self.process_all(output.sink(), &mut work, &mut succeeded)?;
            if succeeded { output.keep() } else { output.sink().flush() }
        });
        match outcome {
            // A broken pipe is no fault: the reader has seen enough, as `head` does.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                let name = path.map_or("<stdout>".into(), |path| path.display().to_string());
                fail(self.tool, format_args!("cannot write '{name}': {error}"))
            }
            _ => ExitCode::from(u8::from(!succeeded)),
        }
    }

    /// Clears `succeeded` if a piece fails, which still counts when a later write does too.
    fn process_all(
        &mut self,
        out: &mut dyn Write,
        work: &mut dyn FnMut(Piece) -> Result<(), Failure>,
        succeeded: &mut bool,
    ) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.bytes);
        let marker = self.flags.text("split-input-file").filter(|marker| !marker.is_empty());
        let Some(marker) = marker.filter(|_| !weft_parser::is_bytecode(&bytes)) else {
            *succeeded &= self.process_piece(bytes, 0, true, out, work)?;
            return Ok(());
        };
        let mut lines_before = 0;
        for (index, piece) in split(&bytes, marker.as_bytes()).into_iter().enumerate() {
            if index > 0 {
                writeln!(out, "{}", self.flags.text("output-split-marker").unwrap_or(MARKER))?;
            }
            *succeeded &= self.process_piece(piece.into(), lines_before, false, out, work)?;
            lines_before += memchr::memchr_iter(b'\n', piece).count() as u32;
        }
        Ok(())
    }

    fn process_piece(
        &self,
        bytes: Vec<u8>,
        lines_before: u32,
        is_whole: bool,
        out: &mut dyn Write,
        work: &mut dyn FnMut(Piece) -> Result<(), Failure>,
    ) -> io::Result<bool> {
        let Self { cx, flags, name, .. } = self;
        let expected =
            flags.is_on("verify-diagnostics").then(|| Expectations::read(cx, name, &bytes, lines_before));
        let (no_implicit_module, keep_names) = (flags.is_on("no-implicit-module"), flags.is_on("keep-names"));
        let options = ReadOptions { no_implicit_module, keep_names, lines_before };
        let (mut ir, start) = (Ir::new(cx), Instant::now());
        let op = weft_parser::read(&mut ir, name, bytes, &options)
            .and_then(|op| weft::verify(&ir, op).map(|()| op));
        let outcome = op
            .map_err(Failure::Input)
            .and_then(|op| work(Piece { ir: &mut ir, op, out, time_to_read: start.elapsed() }));
        let mut diagnostics = ir.take_diagnostics();
        if is_whole {
            // The process is about to end, which frees it much faster.
            std::mem::forget(ir);
        }
        match outcome {
            Ok(()) => {}
            Err(Failure::Input(error)) => diagnostics.push(error),
            Err(Failure::Write(error)) => return Err(error),
        }
        if let Some(mut expected) = expected {
            diagnostics.iter().for_each(|diagnostic| expected.observe(diagnostic));
            diagnostics = expected.finish();
        }
        diagnostics.iter().for_each(report);
        Ok(diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error))
    }
}

/// The parts of `text` between markers. A longer run of dashes, or `// -----//`, is only a comment.
fn split<'t>(text: &'t [u8], marker: &[u8]) -> Vec<&'t [u8]> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for found in memchr::memmem::find_iter(text, marker) {
        if text.get(found + marker.len()).is_none_or(u8::is_ascii_whitespace) {
            pieces.push(&text[start..found]);
            start = found + marker.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}
