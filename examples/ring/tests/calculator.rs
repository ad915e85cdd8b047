//! The calculator, from its text to its value.

use weft::prelude::*;

#[test]
fn fermat_was_right() {
    assert_eq!(ring::evaluate("1000003: 2 ^1000002 3 ^1000002 + 5 ^3 *").unwrap(), 250);
}

#[test]
fn a_mistake_is_placed() {
    let error = ring::evaluate("7: 1 +").unwrap_err();
    assert_eq!((error.message(), error.position().unwrap().column), ("this needs more numbers before it", 6));
}

#[test]
fn the_stock_passes_understand_the_dialect() {
    let mut ir = Ir::new(&Context::new([func::DIALECT, ring::dialect::DIALECT]));
    let source = "func.func @f(%x: !ring.int<7>) -> !ring.int<7> {
          %three = ring.constant <3> : <7>
          %four = ring.constant <4> : <7>
          %zero = ring.add %three, %four : <7>
          %sum = ring.add %zero, %x : <7>
          return %sum : !ring.int<7>
        }";
    let module = weft::parse(&mut ir, source).unwrap();
    Pipeline::parse("canonicalize", &passes::all()).unwrap().run(module, &mut ir.rewriter()).unwrap();
    assert_eq!(module.walk(&ir).map(|op| op.name(&ir)).collect::<Vec<_>>(), ["func.func", "func.return"]);
}
