//! A calculator modulo a number, which compiles its input and works out powers in parallel.

pub mod dialect;
pub mod expand;
pub mod language;
pub mod lower;

use weft::prelude::*;

/// Compiles `source` to machine code, runs it, and returns its value.
pub fn evaluate(source: &str) -> Result<i64> {
    let cx = Context::new(dialects::all().into_iter().chain([dialect::DIALECT]));
    let mut ir = Ir::new(&cx);
    let module = language::compile(&mut ir.rewriter(), source)?;
    let pipeline = Pipeline::new()
        .pass(expand::ExpandPowers::default())
        .pass(passes::transforms::CSE::default())
        .pass(lower::RingToAsync::default());
    pipeline.run(module, &mut ir.rewriter())?;
    Jit::compile(&mut ir, module)?.call("main", ())
}
