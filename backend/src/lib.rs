//! Weft's back ends: the LLVM IR writer and the Cranelift JIT.

#[cfg(feature = "jit")]
pub mod jit;
pub mod llvm_ir;
mod sparse;
