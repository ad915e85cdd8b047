//! Reads MLIR at any stage, lowers it, and runs it.

fn main() -> std::process::ExitCode {
    weft_tools::run_main(std::env::args_os())
}
