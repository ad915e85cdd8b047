//! Writes MLIR of the `llvm` dialect as LLVM IR.

fn main() -> std::process::ExitCode {
    weft_tools::translate_main(std::env::args_os())
}
