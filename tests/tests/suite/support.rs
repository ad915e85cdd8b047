//! What many tests need.

use weft::prelude::*;

/// Reads `text`, in which any dialect may appear.
pub fn read(text: &str) -> (Ir, Module) {
    let cx = Context::new(dialects::all());
    cx.allow_unregistered_dialects(true);
    let mut ir = Ir::new(&cx);
    let module = weft::parse(&mut ir, text).unwrap();
    (ir, module)
}

/// Checks that `module` verifies, and prints as `expected` does once that is read.
#[track_caller]
pub fn assert_same(ir: &Ir, module: Module, expected: &str) {
    weft::verify(ir, module).unwrap();
    let (other, expected) = read(expected);
    let (actual, expected) = (module.display(ir).to_string(), expected.display(&other).to_string());
    assert!(actual == expected, "expected:\n{expected}\nfound:\n{actual}");
}

/// The first op called `name`.
pub fn op_named(ir: &Ir, module: Module, name: &str) -> Op {
    module.walk(ir).find(|op| op.name(ir) == name).unwrap()
}

/// Runs the bundled passes that `pipeline` names.
#[track_caller]
pub fn run_passes(ir: &mut Ir, module: Module, pipeline: &str) {
    Pipeline::parse(pipeline, &passes::all()).unwrap().run(module, &mut ir.rewriter()).unwrap();
}

/// Choosing from a list that is not empty.
pub trait Pick {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T;
}

impl Pick for fastrand::Rng {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.usize(..choices.len())].clone()
    }
}
