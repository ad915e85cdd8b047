//! Handles, and the three ways across the bodies of isolated ops.

use weft::prelude::*;

use crate::support::{assert_same, op_named, read};

const TWO_FUNCTIONS: &str = r#"
    func.func @f(%x: i32) -> i32 { %y = "t.f"(%x) : (i32) -> i32  return %y : i32 }
    func.func @g(%x: i32) -> i32 { "t.g"(%x) : (i32) -> ()  return %x : i32 }"#;

#[test]
#[should_panic(expected = "was erased")]
fn an_erased_handle_never_reads_the_op_that_took_its_place() {
    let (mut ir, module) = read(TWO_FUNCTIONS);
    let (stale, rw) = (op_named(&ir, module, "t.g"), &mut ir.rewriter());
    rw.before(stale).erase_op(stale);
    arith::Constant::index(rw, 1);
    stale.name(rw);
}

#[test]
#[should_panic(expected = "from another `Ir`")]
fn a_handle_of_another_ir_is_refused() {
    let ((_first, module), (second, _)) = (read(TWO_FUNCTIONS), read(TWO_FUNCTIONS));
    module.name(&second);
}

#[test]
fn handing_a_body_over_keeps_its_handles() {
    let (mut ir, module) = read(TWO_FUNCTIONS);
    let (inner, rw) = (op_named(&ir, module, "t.f"), &mut ir.rewriter());
    let [f, g] = ["f", "g"].map(|name| module.lookup::<func::Func>(rw, name).unwrap());
    rw.swap_regions(f, g);
    assert_eq!(inner.parent_op(rw), Some(*g));
    weft::verify(rw, module).unwrap();
}

#[test]
fn an_op_moves_to_another_function_through_a_mapping() {
    let (mut ir, module) = read(TWO_FUNCTIONS);
    let rw = &mut ir.rewriter();
    let (source, moved) = (op_named(rw, module, "t.f"), op_named(rw, module, "t.g"));
    let mut mapping = Mapping::from_iter([(moved.operand(rw, 0), source.result_at(rw, 0))]);
    rw.after(source).relocate_op(moved, &mut mapping);
    let expected = r#"
        func.func @f(%x: i32) -> i32 { %y = "t.f"(%x) : (i32) -> i32  "t.g"(%y) : (i32) -> ()  return %y : i32 }
        func.func @g(%x: i32) -> i32 { return %x : i32 }"#;
    assert_same(rw, module, expected);
}

#[test]
fn ops_that_were_built_elsewhere_are_absorbed() {
    let (mut ir, module) = read(TWO_FUNCTIONS);
    let (user, mut part) = (op_named(&ir, module, "t.g"), Ir::new(ir.context()));
    let rw = &mut part.rewriter();
    let (input, erased) = (rw.placeholder(Type::I32), arith::Constant::index(rw, 1));
    let square = arith::MulI::build(rw, input, input).result(rw);
    rw.erase_op(erased.defining_op(rw).unwrap());

    let rw = &mut ir.rewriter();
    let imports = [(input, user.operand(rw, 0))];
    let square = rw.before(user).absorb(part, &imports).value(square);
    rw.set_operand(user, 0, square);
    assert_same(
        rw,
        module,
        &TWO_FUNCTIONS.replace(r#""t.g"(%x)"#, r#"%s = arith.muli %x, %x : i32 "t.g"(%s)"#),
    );
    assert_eq!(imports[0].1.uses(rw).count(), 3);
}

#[test]
fn symbols_that_workers_declare_merge_in_source_order() {
    let body = "%c = arith.constant 0 : i32 return";
    let (mut ir, module) =
        read(&(0..3000).map(|n| format!("func.func @f{n}() {{ {body} }}\n")).collect::<String>());
    let (functions, rw) = (module.find_all::<Op>(&ir), &mut ir.rewriter());
    let functions: Vec<Op> = functions.into_iter().filter(|op| op.is_isolated(rw)).collect();
    rw.for_each_isolated(&functions, |function, rw| {
        let number: usize = function.symbol_name(rw).unwrap().value(rw)[1..].parse().unwrap();
        func::Func::declare(rw, function, &format!("helper{}", number / 1000), &[], &[]);
    });
    let added = module.body(rw).ops(rw).skip(3000).map(|op| op.symbol_name(rw).unwrap().value(rw));
    assert_eq!(added.collect::<Vec<_>>(), ["helper0", "helper1", "helper2"]);
}

#[test]
fn ops_inserted_at_one_place_stay_in_order() {
    let (mut ir, module) = read(TWO_FUNCTIONS);
    let (anchor, rw) = (op_named(&ir, module, "t.g"), &mut ir.rewriter());
    (0..5000).for_each(|number| _ = arith::Constant::index(rw.after(anchor), number));
    let ops: Vec<Op> = anchor.block(rw).ops(rw).collect();
    assert!(ops.windows(2).all(|pair| pair[0].is_before(rw, pair[1]) && !pair[1].is_before(rw, pair[0])));
}

#[test]
fn each_walk_covers_just_its_extent() {
    let (ir, module) = read(
        r#""t.a"() ({ module { "t.b"() : () -> () }
                      "t.c"() ({}, { ^empty: }) : () -> ()
                    ^second:
                      "t.d"() : () -> () },
                    {}, { "t.e"() : () -> () }) : () -> ()
           "t.f"() : () -> ()"#,
    );
    let spell =
        |ops: Vec<Op>| ops.iter().filter_map(|op| op.name(&ir).strip_prefix("t.")).collect::<String>();
    let outer = op_named(&ir, module, "t.a");
    let region = outer.region(&ir, 0);
    assert_eq!(spell(module.walk(&ir).collect()), "abcdef");
    assert_eq!(spell(module.walk_shallow(&ir).collect()), "acdef");
    assert_eq!(spell(module.find_shallow(&ir, |op| op.region_count(&ir) == 0)), "def");
    assert_eq!(spell(module.post_order(&ir)), "bcdeaf");
    assert_eq!(spell(outer.walk(&ir).collect()), "bcde");
    assert_eq!(spell(region.walk(&ir).collect()), "bcd");
    assert_eq!(spell(region.entry(&ir).unwrap().walk(&ir).collect()), "bc");
}

#[test]
fn handles_outlast_the_growth_of_their_function_in_a_parallel_pass() {
    let functions: String =
        (0..4).map(|n| format!("func.func @f{n}(%a: i32) -> i32 {{ return %a : i32 }}")).collect();
    let (mut ir, module) = read(&functions);
    let anchors = module.find_shallow(&ir, |op| op.is_isolated(&ir));
    let sums = ir.rewriter().for_each_isolated(&anchors, |function, rw| {
        let end = function.region(rw, 0).ops(rw).last().unwrap();
        let input = end.operand(rw, 0);
        let sums: Vec<_> = (0..100).map(|_| arith::AddI::build(rw.before(end), input, input)).collect();
        rw.erase_op(sums[50]);
        sums
    });
    weft::verify(&ir, module).unwrap();
    for (function, mut sums) in anchors.into_iter().zip(sums) {
        assert!(!sums.remove(50).is_live(&ir));
        assert_eq!(function.find_all::<arith::AddI>(&ir), sums);
    }
}
