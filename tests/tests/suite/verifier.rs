//! The verifier skips what has not changed and shares out what is large. It must still miss nothing.

use weft::prelude::*;

use crate::support::{op_named, read};

const CALLS: &str = "
    func.func @caller(%a: i32) -> i32 {
      %b = call @callee(%a) : (i32) -> i32
      return %b : i32
    }
    func.func private @callee(i32) -> i32";

#[test]
fn an_unchanged_caller_is_checked_against_each_change_of_its_callee() {
    type Edit = fn(func::Func, &mut Rewriter);
    let edits: [(Edit, &str); 3] = [
        (|callee, rw| _ = rw.erase_op(callee), "does not reference a valid function"),
        (|callee, rw| callee.set_sym_name(rw, StringAttr::get(rw, "other")), "does not reference"),
        (|callee, rw| callee.set_function_type(rw, FunctionType::get(rw, &[], &[])), "its callee needs 0"),
    ];
    for (edit, message) in edits {
        let (mut ir, module) = read(CALLS);
        weft::verify(&ir, module).unwrap();
        edit(module.find_all(&ir)[1], &mut ir.rewriter());
        for _ in 0..2 {
            let error = weft::verify(&ir, module).unwrap_err();
            assert!(error.message().contains(message), "{error}");
        }
    }
}

#[test]
fn a_callee_with_a_bad_field_is_blamed_before_any_call_reads_it() {
    let (mut ir, module) = read(CALLS);
    let callee = module.find_all::<func::Func>(&ir)[1];
    ir.rewriter().remove_attribute(callee, "function_type");
    let error = weft::verify(&ir, module).unwrap_err();
    assert_eq!(error.message(), "'func.func' op requires attribute 'function_type'");
}

#[test]
fn a_function_that_moves_to_another_module_is_checked_there() {
    let (mut ir, module) = read(CALLS);
    let (caller, rw) = (op_named(&ir, module, "func.func"), &mut ir.rewriter());
    let other = Module::create(rw);
    rw.relocate_op(caller, &mut Mapping::default());
    assert!(weft::verify(rw, other).unwrap_err().message().contains("does not reference"));
}

#[test]
fn the_first_fault_of_a_long_block_is_reported_on_any_number_of_threads() {
    let sums: String = (0..30_000).map(|n| format!("%v{} = arith.addi %v{n}, %v0 : i32\n", n + 1)).collect();
    let (mut ir, module) = read(&format!("func.func @f(%v0: i32) {{\n{sums}return\n}}"));
    let sums = module.find_all::<arith::AddI>(&ir);
    let line_of_fault = |ir: &Ir| {
        [true, false].map(|is_threaded| {
            ir.set_threaded(is_threaded);
            weft::verify(ir, module).unwrap_err().position().unwrap().line
        })
    };
    let late = sums[29_000].result(&ir);
    for position in [20_000, 10_000] {
        ir.rewriter().set_operand(sums[position], 1, late);
        assert_eq!(line_of_fault(&ir), [position as u32 + 2; 2]);
    }
    // A fault of structure comes before one of dominance.
    ir.rewriter().set_operands(sums[25_000], &[]);
    assert_eq!(line_of_fault(&ir), [25_002; 2]);
}

#[test]
fn a_value_deep_in_a_nest_is_seen_only_from_inside() {
    let open: String = (0..20).map(|n| format!("scf.if %c {{ %v{n} = arith.xori %c, %c : i1\n")).collect();
    let (mut ir, module) = read(&format!("func.func @f(%c: i1) {{ {open} {} return }}", "}".repeat(20)));
    let ops = module.find_all::<arith::XOrI>(&ir);
    let middle = ops[12].result(&ir);
    ir.rewriter().set_operand(ops[19], 0, middle);
    weft::verify(&ir, module).unwrap();
    ir.rewriter().set_operand(ops[11], 0, middle);
    assert_eq!(weft::verify(&ir, module).unwrap_err().message(), "operand #0 does not dominate this use");
}
