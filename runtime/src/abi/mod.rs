//! The C functions that compiled code calls.
//!
//! Those whose names start with `weft` are Weft's own; the rest have the names and signatures that
//! MLIR's support libraries give them.

#![allow(non_snake_case, reason = "the names are C symbols")]

mod descriptor;
mod element;
mod host;
mod memref;
mod print;
mod tasks;

pub use descriptor::UnrankedMemref;
pub use host::*;
pub use memref::*;
pub use print::*;
pub use tasks::*;

pub(crate) fn symbols() -> Vec<crate::Symbol> {
    [
        tasks::symbols(),
        print::symbols(),
        memref::symbols(),
        memref::typed_symbols(),
        host::symbols(),
        host::stand_ins(),
    ]
    .concat()
}
