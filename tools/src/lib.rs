//! `weft-opt`, `weft-translate` and `weft-run` as a library, to build tools that know more dialects.

extern crate weft_ir as weft;

mod expectations;
mod flags;
mod opt;
mod output;
mod report;
mod session;

pub use opt::{Opt, opt_main};
