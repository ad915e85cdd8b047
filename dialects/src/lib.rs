//! The MLIR dialects that Weft bundles: a module for each, with its ops, verifiers, folds and canonical patterns.

// The macros name the core as `::weft`, as they do in a user's crate.
extern crate weft_ir as weft;

pub mod arith;
pub mod async_;
pub mod cf;
pub mod dataflow;
pub mod dlti;
pub mod func;
pub mod index;
pub mod linalg;
pub mod llvm;
pub mod math;
pub mod memref;
pub mod mixed;
pub mod mlrt;
pub mod number;
pub mod scf;
pub mod tf;
pub mod tf_mlrt;
pub mod tf_type;
pub mod ub;
pub mod vector;

mod family;
mod groups;
mod speculation;
mod uses;

/// Every bundled dialect.
pub fn all() -> Vec<weft::Dialect> {
    vec![
        arith::DIALECT,
        async_::DIALECT,
        cf::DIALECT,
        dataflow::DIALECT,
        dlti::DIALECT,
        func::DIALECT,
        index::DIALECT,
        linalg::DIALECT,
        llvm::DIALECT,
        math::DIALECT,
        memref::DIALECT,
        mlrt::DIALECT,
        scf::DIALECT,
        tf::DIALECT,
        tf_mlrt::DIALECT,
        tf_type::DIALECT,
        ub::DIALECT,
        vector::DIALECT,
    ]
}
