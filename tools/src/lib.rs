//! `weft-opt`, `weft-translate` and `weft-run` as a library, to build tools that know more dialects.

extern crate weft_ir as weft;

mod expectations;
mod flags;
mod opt;
mod output;
mod report;
#[cfg(feature = "jit")]
mod run;
mod session;
mod translate;

pub use opt::{Opt, opt_main};
#[cfg(feature = "jit")]
pub use run::run_main;
pub use translate::translate_main;
