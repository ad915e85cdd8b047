//! Tests through the Rust API, and property tests: a module for each area, in one program.

mod analyses;
mod arithmetic;
mod async_programs;
mod bytecode;
mod conversion;
mod counting;
mod dataflow;
mod grammars;
mod greedy;
mod jit;
mod llvm;
mod optimisation;
mod output_files;
mod pipelines;
mod round_trip;
mod storage;
mod support;
mod tensors;
mod text;
mod threads;
mod verifier;
