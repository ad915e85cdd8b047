//! `weft-translate`.

use std::ffi::OsString;
use std::process::ExitCode;

use crate::flags::{Flags, command, switch};
use crate::report::fail;
use crate::session::{Session, file_flags, input_flags};

const NAME: &str = "weft-translate";

/// Runs `weft-translate` on `args`, which start with the program's name.
pub fn translate_main(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let command = command(NAME, "Writes MLIR of the `llvm` dialect as LLVM IR")
        .arg(switch("mlir-to-llvmir", "Write LLVM IR text"))
        .args(input_flags())
        .args(file_flags());
    Flags::parse(command, args).and_then(|flags| translate(&flags)).unwrap_or_else(|status| status)
}

fn translate(flags: &Flags) -> Result<ExitCode, ExitCode> {
    if !flags.is_on("mlir-to-llvmir") {
        return Err(fail(NAME, "say which translation to make: --mlir-to-llvmir"));
    }
    let session = Session::open(NAME, flags, weft_dialects::all())?;
    Ok(session
        .process(|piece| Ok(weft_backend::llvm_ir::translate(piece.ir, piece.op)?.write_to(piece.out)?)))
}
