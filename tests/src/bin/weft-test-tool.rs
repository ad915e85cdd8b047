//! Each of the tools in one program, picked by the first argument: Cargo builds only a package's own
//! programs for its tests.

use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    match args.first().and_then(|tool| tool.to_str()) {
        Some("weft-opt") => weft::tools::opt_main(args),
        Some("weft-run") => weft::tools::run_main(args),
        Some("weft-translate") => weft::tools::translate_main(args),
        other => panic!("there is no tool called {other:?}"),
    }
}
