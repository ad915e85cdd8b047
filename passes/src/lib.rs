//! Weft's pass manager, rewrite drivers, analyses, transforms and lowerings.

// The macros name the core as `::weft`, as they do in a user's crate.
extern crate weft_ir as weft;

pub mod analysis;
pub mod async_;
pub mod conversion;
pub mod coroutines;
pub mod dataflow;
pub mod dot;
pub mod greedy;
pub mod lower;
pub mod manager;
pub mod mlrt;
pub mod to_llvm;
pub mod transforms;

mod edges;
mod fold;
mod isolated;
mod patterns;

pub use fold::fold_op;

/// What a pass needs in scope, the core's prelude included.
pub mod prelude {
    pub use weft::prelude::*;

    pub use crate::conversion::{Conversion, Converter, SameTypes, TypeConverter};
    pub use crate::greedy::{Greedy, Stop};
    pub use crate::manager::{Pass, PassInfo, Pipeline, PipelinePass};
}

/// Every bundled pass.
pub fn all() -> Vec<manager::PassInfo> {
    [
        async_::PASSES,
        coroutines::PASSES,
        dataflow::PASSES,
        lower::PASSES,
        mlrt::PASSES,
        to_llvm::PASSES,
        transforms::PASSES,
    ]
    .concat()
}
