//! `weft-opt`, with the `ring` dialect and its passes.

use weft::prelude::*;

fn main() -> std::process::ExitCode {
    tools::Opt::new("ring-opt")
        .dialects(dialects::all())
        .dialect(ring::dialect::DIALECT)
        .passes(passes::all())
        .pass::<ring::expand::ExpandPowers>()
        .pass::<ring::lower::RingToAsync>()
        .run(std::env::args_os())
}
