//! Reads MLIR, runs passes on it, and prints it.

fn main() -> std::process::ExitCode {
    weft_tools::opt_main(std::env::args_os())
}
