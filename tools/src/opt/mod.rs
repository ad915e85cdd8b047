//! `weft-opt`, and tools like it.

mod command;
mod reference;
mod reproducer;
mod view_graph;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use weft::PrintOptions;
use weft_passes::manager::{IrPrinter, PassManager, Selection, Timer};
use weft_passes::prelude::*;

use self::reproducer::Reproducer;
use crate::flags::Flags;
use crate::report::{fail, report, say};
use crate::session::{Failure, Piece, Session};

/// Runs `weft-opt` on `args`, which start with the program's name.
pub fn opt_main(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    Opt::new("weft-opt").dialects(weft_dialects::all()).passes(weft_passes::all()).run(args)
}

/// A tool that reads IR, runs passes and prints the result, with the flags of `mlir-opt`.
pub struct Opt {
    name: &'static str,
    dialects: Vec<Dialect>,
    passes: Vec<PassInfo>,
}

impl Opt {
    /// A tool that knows only the `builtin` dialect, and only the passes that draw pictures.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            dialects: Vec::new(),
            passes: vec![
                PassInfo::of::<view_graph::ViewOpGraph>(),
                PassInfo::of::<view_graph::ViewStreams>(),
                PassInfo::of::<view_graph::ViewDataflow>(),
            ],
        }
    }

    /// Adds a dialect.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Self {
        self.dialects([dialect])
    }

    /// Adds dialects.
    #[must_use]
    pub fn dialects(mut self, dialects: impl IntoIterator<Item = Dialect>) -> Self {
        self.dialects.extend(dialects);
        self
    }

    /// Adds a pass, and its flag.
    #[must_use]
    pub fn pass<P: Pass>(self) -> Self {
        self.passes([PassInfo::of::<P>()])
    }

    /// Adds passes, and their flags. A pass takes the place of an earlier one of the same name.
    #[must_use]
    pub fn passes(mut self, passes: impl IntoIterator<Item = PassInfo>) -> Self {
        for pass in passes {
            self.passes.retain(|earlier| earlier.name != pass.name);
            self.passes.push(pass);
        }
        self
    }

    /// Runs the tool as a program's `main`, which leaves the IR for the process's end to free. `args` start
    /// with the program's name.
    pub fn run(self, args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let outcome = Flags::parse(command::build(self.name, &self.passes), args);
        outcome.and_then(|flags| self.run_with(&flags)).unwrap_or_else(|status| status)
    }

    fn run_with(self, flags: &Flags) -> Result<ExitCode, ExitCode> {
        if let Some(listing) = command::listing(self.name, flags, &self.dialects, &self.passes) {
            _ = std::io::stdout().write_all(listing.as_bytes());
            return Ok(ExitCode::SUCCESS);
        }
        let misuse = |error: Diagnostic| match error.position() {
            Some(_) => {
                report(&error);
                ExitCode::FAILURE
            }
            None => fail(self.name, error.message()),
        };
        let mut pipeline = command::pipeline(flags, &self.passes).map_err(misuse)?;
        let printer = ir_printer(flags, &self.passes).map_err(misuse)?;
        let mut verifies_each = flags.get("verify-each").copied().unwrap_or(true);
        let session = Session::open(self.name, flags, self.dialects)?;
        if flags.is_on("run-reproducer") {
            let saved = Reproducer::read(&session.cx, &session.bytes, &self.passes).map_err(misuse)?;
            session.cx.set_threaded(saved.is_threaded);
            (pipeline, verifies_each) = (saved.pipeline, saved.verifies_each);
        }
        if flags.is_on("dump-pass-pipeline") {
            say(format_args!("Pass Manager with {} passes:\n{pipeline:#}\n", pipeline.len()));
        }
        let mut manager = PassManager::default().verify_each(verifies_each);
        if let Some(printer) = printer {
            manager = manager.instrument(Arc::new(printer));
        }
        let timer = Arc::new(Timer::default());
        if flags.is_on("mlir-timing") || flags.is_on("mlir-pass-statistics") {
            manager = manager.instrument(timer.clone());
        }
        let job = Reproducer { pipeline, verifies_each, is_threaded: session.cx.is_threaded() };
        let status = session.process(|piece| transform(piece, flags, &job, &manager, &timer));
        if flags.is_on("mlir-pass-statistics") {
            say(timer.statistics());
        }
        if flags.is_on("mlir-timing") {
            say(timer.timing());
        }
        Ok(status)
    }
}

fn transform(
    piece: Piece,
    flags: &Flags,
    job: &Reproducer,
    manager: &PassManager,
    timer: &Timer,
) -> Result<(), Failure> {
    let Piece { ir, op, out, time_to_read } = piece;
    timer.add("Parser", time_to_read);
    if flags.is_on("verify-roundtrip") {
        let check = if flags.is_on("keep-names") { verify_nameless_round_trip } else { verify_round_trip };
        check(ir, op)?;
    }
    job.guard(flags, ir, op, |ir| manager.run(&job.pipeline, op, &mut ir.rewriter()))?;
    let start = Instant::now();
    if flags.is_on("emit-bytecode") {
        out.write_all(&weft_parser::write_bytecode(ir, op)?)?;
    } else {
        op.write_text(ir, &PrintOptions { assume_verified: job.verifies_each, ..print_options(flags) }, out)?;
        if !flags.is_on("mlir-print-local-scope") {
            out.write_all(b"\n")?;
        }
    }
    timer.add("Output", start.elapsed());
    Ok(())
}

fn print_options(flags: &Flags) -> PrintOptions {
    PrintOptions {
        generic: flags.is_on("mlir-print-op-generic"),
        locations: flags.is_on("mlir-print-debuginfo"),
        local_scope: flags.is_on("mlir-print-local-scope"),
        elide_elements_above: flags.get("mlir-elide-elementsattrs-if-larger").copied(),
        elide_resources_above: flags.get("mlir-elide-resource-strings-if-larger").copied(),
        hex_elements_above: (flags.get::<i64>("mlir-print-elementsattrs-with-hex-if-larger"))
            .map(|&limit| limit.try_into().unwrap_or(u64::MAX)),
        skip_regions: flags.is_on("mlir-print-skip-regions"),
        value_users: flags.is_on("mlir-print-value-users"),
        unique_ids: flags.is_on("mlir-print-unique-ssa-ids"),
        names_from_locations: flags.is_on("mlir-use-nameloc-as-prefix"),
        assume_verified: flags.is_on("mlir-print-assume-verified"),
    }
}

fn ir_printer(flags: &Flags, known: &[PassInfo]) -> Result<Option<IrPrinter>> {
    let select = |moment: &str| {
        let names = flags.texts(&format!("mlir-print-ir-{moment}"));
        names.iter().try_for_each(|name| PassInfo::find(known, name).map(drop))?;
        let is_all = flags.is_on(&format!("mlir-print-ir-{moment}-all"));
        Ok::<_, Diagnostic>(if is_all { Selection::All } else { Selection::Named(names) })
    };
    let mut printer = IrPrinter::new(say);
    (printer.before, printer.after) = (select("before")?, select("after")?);
    printer.only_after_change = flags.is_on("mlir-print-ir-after-change");
    printer.only_after_failure = flags.is_on("mlir-print-ir-after-failure");
    if printer.after.is_empty() && (printer.only_after_change || printer.only_after_failure) {
        printer.after = Selection::All;
    }
    printer.whole_module = flags.is_on("mlir-print-ir-module-scope");
    printer.options = print_options(flags);
    Ok((!printer.before.is_empty() || !printer.after.is_empty()).then_some(printer))
}

/// Checks a copy of `op` without its kept names, since a custom form need not show them all.
fn verify_nameless_round_trip(ir: &Ir, op: Op) -> Result {
    let text = op.to_text(ir, &PrintOptions { generic: true, locations: true, ..PrintOptions::default() });
    let mut copy = Ir::new(ir);
    let options = weft_parser::ReadOptions { no_implicit_module: true, ..Default::default() };
    let nameless = weft_parser::read(&mut copy, "<round trip>", text.into(), &options)?;
    verify_round_trip(&copy, nameless)
}

/// Checks that `op`, printed in either form and read again, is the same.
fn verify_round_trip(ir: &Ir, op: Op) -> Result {
    for (form, generic) in [("custom", false), ("generic", true)] {
        // A custom form need not show the locations of the arguments that it declares.
        let exact = PrintOptions { generic: true, locations: generic, ..PrintOptions::default() };
        let reference = op.to_text(ir, &exact);
        let text = op.to_text(ir, &PrintOptions { generic, locations: true, ..exact.clone() });
        let mut copy = Ir::new(ir);
        let options = weft_parser::ReadOptions { no_implicit_module: true, ..Default::default() };
        let failed = || op.error(ir, format_args!("does not survive a round trip in {form} form"));
        let again = weft_parser::read(&mut copy, "<round trip>", text.into(), &options);
        if again.map_err(|error| failed().note(error))?.to_text(&copy, &exact) != reference {
            return Err(failed());
        }
    }
    Ok(())
}
