//! MLIR in pure Rust: an IR framework with dialects, passes and a JIT.

#[cfg(feature = "jit")]
pub use weft_backend::jit;
pub use weft_ir::*;
pub use weft_parser::{ReadOptions, parse, parse_attribute, parse_type, read, write_bytecode};
pub use {weft_backend as backend, weft_dialects as dialects, weft_passes as passes, weft_tools as tools};

/// All that a dialect, a pass or a host program commonly needs: `use weft::prelude::*`.
pub mod prelude {
    pub use weft_dialects::{arith, async_, cf, func, index, llvm, math, memref, scf, vector};
    pub use weft_ir::PrintOptions;
    pub use weft_passes::prelude::*;

    #[cfg(feature = "jit")]
    pub use crate::jit::Jit;
    pub use crate::{dialects, passes, tools};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
