//! The greedy driver.

use std::sync::{Arc, Mutex};

use weft::prelude::*;

use crate::support::{assert_same, read};

const SUM: &str = "func.func @f(%a: i32, %b: i32) -> i32 { %s = arith.addi %a, %b : i32  return %s : i32 }";

fn add_to_or(op: arith::AddI, rw: &mut Rewriter) -> Option<Rewritten> {
    let new = arith::OrI::build(rw, op.lhs(rw), op.rhs(rw));
    Some(rw.replace_op(op, new))
}

fn add_to_xor(op: arith::AddI, rw: &mut Rewriter) -> Option<Rewritten> {
    let new = arith::XOrI::build(rw, op.lhs(rw), op.rhs(rw));
    Some(rw.replace_op(op, new))
}

fn or_to_add(op: arith::OrI, rw: &mut Rewriter) -> Option<Rewritten> {
    let new = arith::AddI::build(rw, op.lhs(rw), op.rhs(rw));
    Some(rw.replace_op(op, new))
}

fn picky(_: arith::AddI, rw: &mut Rewriter) -> Option<Rewritten> {
    rw.decline("not today")
}

#[test]
fn patterns_that_undo_each_other_are_named() {
    let (mut ir, module) = read(SUM);
    let stop =
        Greedy::new().pattern(add_to_or).pattern(or_to_add).max_iterations(1).run(module, &mut ir.rewriter());
    assert_eq!(stop, Stop::IterationLimit { firing: vec!["add_to_or", "or_to_add"] });
}

#[test]
fn a_large_function_needs_no_sweep_for_the_constants_that_folding_makes() {
    let choice = |n| {
        format!(
            "%a{n} = arith.addi %one, %two : i32  %b{n} = arith.addi %two, %one : i32
             %s{n} = arith.select %c, %a{n}, %b{n} : i32  \"t.use\"(%s{n}) : (i32) -> ()\n"
        )
    };
    let function = |body: String| format!("func.func @f(%c: i1) {{ {body} return }}");
    let constants = "%one = arith.constant 1 : i32  %two = arith.constant 2 : i32\n".to_owned();
    let (mut ir, module) = read(&function((0..1100).map(choice).fold(constants, |all, ops| all + &ops)));
    assert_eq!(Greedy::new().max_iterations(2).run(module, &mut ir.rewriter()), Stop::FixedPoint);
    let uses = "\"t.use\"(%three) : (i32) -> ()\n".repeat(1100);
    assert_same(&ir, module, &function(format!("%three = arith.constant 3 : i32 {uses}")));
}

#[test]
fn in_a_large_function_what_follows_from_moving_a_constant_is_done_too() {
    let filler = "\"t.work\"() : () -> ()\n".repeat(5000);
    let choice = |body| format!("func.func @f(%c: i1, %x: i32) -> i32 {{ {filler} {body} return %r : i32 }}");
    let (mut ir, module) = read(&choice(
        "%r = scf.if %c -> i32 { %k = arith.constant 1 : i32  scf.yield %k : i32 } else { scf.yield %x : i32 }",
    ));
    assert_eq!(Greedy::new().canonical_patterns().run(module, &mut ir.rewriter()), Stop::FixedPoint);
    assert!(module.find_all::<scf::If>(&ir).is_empty() && module.find_all::<arith::Select>(&ir).len() == 1);
}

#[test]
fn the_highest_benefit_wins() {
    let (mut ir, module) = read(SUM);
    Greedy::new().pattern(add_to_or).pattern_with_benefit(2, add_to_xor).run(module, &mut ir.rewriter());
    assert_same(&ir, module, &SUM.replace("addi", "xori"));
}

#[test]
fn a_listener_hears_what_fired_and_why_a_pattern_declined() {
    let ((mut ir, module), heard) = (read(SUM), Arc::new(Mutex::new(Vec::new())));
    let log = heard.clone();
    let greedy = Greedy::new().pattern(picky).pattern(add_to_or);
    greedy
        .listener(move |trace, _| log.lock().unwrap().push(trace.to_string()))
        .run(module, &mut ir.rewriter());
    assert_eq!(
        *heard.lock().unwrap(),
        ["picky declined 'arith.addi': not today", "add_to_or fired on 'arith.addi'"]
    );
}

#[test]
fn a_long_chain_folds_in_one_sweep_from_either_end() {
    let steps: String = (1..=500).map(|n| format!("%v{n} = arith.addi %v{}, %v0 : i32\n", n - 1)).collect();
    for is_top_down in [true, false] {
        let (mut ir, module) = read(&format!(
            "func.func @f() -> i32 {{ %v0 = arith.constant 1 : i32\n{steps} return %v500 : i32 }}"
        ));
        let stop = Greedy::new().top_down(is_top_down).max_iterations(2).run(module, &mut ir.rewriter());
        assert_eq!(stop, Stop::FixedPoint);
        assert_same(&ir, module, "func.func @f() -> i32 { %c = arith.constant 501 : i32  return %c : i32 }");
    }
}

#[test]
fn no_sweeps_change_nothing() {
    let (mut ir, module) = read(SUM);
    Greedy::new().pattern(add_to_or).max_iterations(0).run(module, &mut ir.rewriter());
    assert_same(&ir, module, SUM);
}
