//! `weft-run`.

#[cfg(feature = "tensors")]
mod tensors;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgAction, Command};
use weft::prelude::*;
use weft_backend::jit::{Jit, JitBuilder, Scalar, exit_on_stack_overflow};

use crate::flags::{self, Flags, option, switch};
use crate::session::{Failure, Piece, Session, input_flags};

const NAME: &str = "weft-run";
const MOST_THREADS: u64 = 1024;

/// Runs `weft-run` on `args`, which start with the program's name.
pub fn run_main(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let outcome = Flags::parse(command(), args).and_then(|flags| {
        Ok(Session::open(NAME, &flags, weft_dialects::all())?.process(|piece| run(piece, &flags)))
    });
    outcome.unwrap_or_else(|status| status)
}

fn command() -> Command {
    let flags = [
        option("entry", "NAME", "The function to call").short('e').alias("e").default_value("main"),
        option("threads", "N", "The threads that run tasks; one for each core if left out")
            .value_parser(RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS)),
        switch("check-leaks", "Fail if a token, value or other counted object outlives the program"),
        option("shared-libs", "PATHS", "Shared libraries that define what the program declares")
            .action(ArgAction::Append)
            .value_delimiter(','),
        Arg::new("optimization")
            .short('O')
            .value_name("LEVEL")
            .value_parser(["0", "1", "2", "3"])
            .help("At 0 the code is not optimised"),
        option("entry-point-result", "TYPE", "What the function must return; `void` prints no result")
            .value_parser(["void", "i32", "i64", "f32"]),
    ];
    let command = flags::command(NAME, "Lowers a program, compiles it and runs it").args(flags);
    #[cfg(feature = "tensors")]
    let command = command.args(tensors::flags());
    command.args(input_flags())
}

fn run(Piece { ir, op, out, .. }: Piece, flags: &Flags) -> Result<(), Failure> {
    let module = op.cast::<Module>(ir).ok_or_else(|| op.error(ir, "is not a module"))?;
    let name = flags.text("entry").unwrap_or_default();
    let place = module.lookup::<Op>(ir, name).unwrap_or(op).location(ir);
    let overflow = Diagnostic::error(ir, place, "the program overflowed its stack")
        .note("the entry function has 64 MiB of stack, and each task 8 MiB");
    exit_on_stack_overflow(format!("{overflow}\n"));
    let builder = Jit::builder().threads(flags.get("threads").copied().unwrap_or(0));
    let builder = builder.optimize(flags.text("optimization") != Some("0"));
    let libraries = flags.texts("shared-libs").into_iter().filter(|path| !path.is_empty());
    let builder = libraries.fold(builder, |builder, path| builder.shared_library(path));
    let results = execute(builder, ir, module, name, flags).map_err(|error| error.or_at(ir, place))?;
    Ok(results.iter().try_for_each(|result| writeln!(out, "{result}"))?)
}

/// Compiles `module`, calls the function `name`, and returns the text of each result.
fn execute(
    builder: JitBuilder,
    ir: &mut Ir,
    module: Module,
    name: &str,
    flags: &Flags,
) -> Result<Vec<String>> {
    if weft_passes::mlrt::uses_tensors(ir, *module) {
        #[cfg(feature = "tensors")]
        return tensors::execute(builder, ir, module, name, flags);
        #[cfg(not(feature = "tensors"))]
        return Err(Diagnostic::new("this program uses tensors, and the feature 'tensors' is off"));
    }
    #[cfg(feature = "tensors")]
    ensure!(flags.texts("arg").is_empty(), "`--arg` is only for programs of tensors");
    let mut jit = builder.compile(ir, module)?;
    let lines = call(&mut jit, name, flags)?;
    finish(jit, flags).map(|()| lines)
}

/// Calls a function of scalars.
fn call(jit: &mut Jit, name: &str, flags: &Flags) -> Result<Vec<String>> {
    ensure!(flags.get::<usize>("time-calls").is_none(), "`--time-calls` is only for functions of tensors");
    let signature = jit.signature(name)?;
    ensure!(signature.parameters.is_empty(), "'{name}' takes arguments, so it cannot be the entry point");
    let expected = flags.text("entry-point-result");
    if let Some(expected) = expected.filter(|&expected| expected != "void") {
        let is_met = matches!(signature.results[..], [only] if only.to_string() == expected);
        ensure!(is_met, "'{name}' is {signature}, but `--entry-point-result` asks for {expected}");
    }
    let results = jit.call_scalars(name, &signature, Vec::new())?;
    let shown = signature.results.iter().zip(results).filter(|_| expected != Some("void"));
    Ok(shown.map(|(&scalar, bits)| show(scalar, bits)).collect())
}

fn finish(mut jit: Jit, flags: &Flags) -> Result {
    jit.finish()?;
    match jit.live_objects() {
        _ if !flags.is_on("check-leaks") => Ok(()),
        0 => Ok(()),
        1 => Err(Diagnostic::new("1 counted object outlived the program")),
        count => Err(Diagnostic::new(format_args!("{count} counted objects outlived the program"))),
    }
}

/// A result as `mlir-runner` prints it: a float as C's `%e` would.
fn show(scalar: Scalar, bits: u128) -> String {
    match scalar {
        Scalar::Integer(1) => bits.to_string(),
        Scalar::Integer(width) => ((bits << (128 - width)) as i128 >> (128 - width)).to_string(),
        Scalar::Pointer => format!("{bits:#x}"),
        Scalar::Float(format) => {
            let text = format!("{:.6e}", format.to_f64(bits)).to_lowercase();
            let parts = text
                .split_once('e')
                .and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
            parts.map_or(text.clone(), |(digits, exponent)| format!("{digits}e{exponent:+03}"))
        }
    }
}
