//! Pipelines and the pass manager.

use std::sync::Arc;

use weft::passes::manager::{PassManager, Timer};
use weft::prelude::*;

use crate::support::read;

/// Takes the last op out of a function.
#[pass(name = "behead")]
struct Behead {}

impl Pass for Behead {
    type Anchor = func::Func;

    fn run(&self, func: func::Func, rw: &mut Rewriter) -> Result {
        rw.erase_op(func.entry(rw).unwrap().last_op(rw).unwrap());
        Ok(())
    }
}

#[test]
fn a_pass_that_breaks_the_ir_is_named() {
    let (mut ir, module) = read("func.func @f() { return }");
    let error = Pipeline::new().pass(Behead {}).run(module, &mut ir.rewriter()).unwrap_err();
    assert_eq!(error.notes()[0].message(), "found after the pass 'behead'");
}

#[test]
fn a_pipeline_reads_back_from_its_text() {
    let parse = |text: &str| Pipeline::parse(text, &passes::all()).unwrap().to_string();
    let text = parse(
        "builtin.module( func.func(cse) , symbol-privatize{exclude=a,b}, inline{default-pipeline='cse, sccp'})",
    );
    assert!(text.starts_with(
        "builtin.module(func.func(cse),symbol-privatize{exclude=a,b},inline{default-pipeline={cse, sccp} "
    ));
    assert_eq!(parse(&text), text);
}

#[test]
fn a_mistake_in_a_pipeline_is_placed_and_explained() {
    for (text, column, message) in [
        (
            "any(cse, canonicalise)",
            10,
            "there is no pass called 'canonicalise'; did you mean 'canonicalize'?",
        ),
        (
            "canonicalize{topdown}",
            1,
            "the pass 'canonicalize' has no option 'topdown'; did you mean 'top-down'?",
        ),
        (
            "inline{max-iterations=x}",
            1,
            "the option 'max-iterations' of 'inline' must be a natural number, not 'x'",
        ),
        ("any(cse", 8, "expected ')'"),
        ("cse{", 4, "this '{' is never closed"),
        (&"a(".repeat(100_000), 514, "pipelines nest at most 256 deep"),
    ] {
        let error = Pipeline::parse(text, &passes::all()).err().unwrap();
        assert_eq!((error.position().unwrap().column, error.message()), (column, message));
    }
}

#[test]
fn a_timer_counts_runs_and_ops() {
    let (mut ir, module) =
        read("func.func @f() { %c = arith.constant 1 : i8  return }  func.func @g() { return }");
    let (pipeline, timer) =
        (Pipeline::parse("any(func.func(cse))", &passes::all()).unwrap(), Arc::new(Timer::default()));
    PassManager::default().instrument(timer.clone()).run(&pipeline, module, &mut ir.rewriter()).unwrap();
    let totals = &timer.totals()[0];
    assert_eq!((totals.name, totals.runs, totals.ops_before, totals.ops_after), ("cse", 2, 3, 2));
}

#[test]
fn the_pipeline_of_inline_may_name_any_known_pass() {
    let (mut ir, module) = read("func.func @f() { return }");
    let known = [passes::all(), vec![PassInfo::of::<Behead>()]].concat();
    let pipeline = Pipeline::parse("inline{default-pipeline=behead}", &known).unwrap();
    let error = pipeline.run(module, &mut ir.rewriter()).unwrap_err();
    assert_eq!(error.message(), "empty block: expect at least a terminator");
}
