//! Programs of `tf` ops: their kernels, their streams, and how a host runs them.

mod graphs;
mod hosting;
mod recorded;
mod streams;

use weft::jit::Model;
use weft::jit::tensor::{Kernels, Tensor};
use weft::prelude::*;

use crate::support::read;

/// Compiles `text` with the standard kernels, after the passes of `pipeline`.
fn compile(text: &str, pipeline: &str, threads: usize) -> Model {
    let (mut ir, module) = read(text);
    Pipeline::parse(pipeline, &passes::all()).unwrap().run(module, &mut ir.rewriter()).unwrap();
    Jit::builder()
        .optimize(false)
        .threads(threads)
        .compile_model(&mut ir, module, Kernels::standard())
        .unwrap()
}

/// The tensor that a dense attribute spells.
fn tensor(text: &str) -> Tensor {
    let cx = Context::new([dialects::tf_type::DIALECT]);
    weft::jit::tensor_of_attribute(&cx, weft::parse_attribute(&cx, text).unwrap()).unwrap()
}

#[track_caller]
fn assert_no_leak(model: Model) {
    assert_eq!(model.release().live_objects(), 0);
}
