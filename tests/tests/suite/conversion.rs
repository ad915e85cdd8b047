//! The conversion driver.

use weft::prelude::*;

use crate::support::{assert_same, read};

/// A tuple becomes its members.
struct Flatten;

impl TypeConverter for Flatten {
    fn convert(&self, cx: &Context, ty: Type) -> Option<Types> {
        Some(ty.cast::<TupleType>(cx).map_or([ty][..].into(), |tuple| tuple.members(cx).into()))
    }
}

#[test]
fn one_type_becomes_many_through_calls_branches_and_loops() {
    let (mut ir, module) = read(
        "func.func @f(%p: tuple<i8, f32>, %none: tuple<>, %c: i1, %n: index) -> tuple<i8, f32> {
           %r = scf.for %i = %n to %n step %n iter_args(%q = %p) -> tuple<i8, f32> {
             %s = func.call @f(%q, %none, %c, %i) : (tuple<i8, f32>, tuple<>, i1, index) -> tuple<i8, f32>
             scf.yield %s : tuple<i8, f32>
           }
           cf.cond_br %c, ^end(%r : tuple<i8, f32>), ^end(%p : tuple<i8, f32>)
         ^end(%t: tuple<i8, f32>):
           return %t : tuple<i8, f32>
         }",
    );
    Conversion::new(Flatten).retype_control_flow().run(module, &mut ir.rewriter()).unwrap();
    let expected = "func.func @f(%a: i8, %b: f32, %c: i1, %n: index) -> (i8, f32) {
           %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %b) -> (i8, f32) {
             %s:2 = func.call @f(%x, %y, %c, %i) : (i8, f32, i1, index) -> (i8, f32)
             scf.yield %s#0, %s#1 : i8, f32
           }
           cf.cond_br %c, ^end(%r#0, %r#1 : i8, f32), ^end(%a, %b : i8, f32)
         ^end(%t: i8, %u: f32):
           return %t, %u : i8, f32
         }";
    assert_same(&ir, module, expected);
}

/// `f16` becomes `f32`, with real conversions at the borders.
struct Widen;

impl TypeConverter for Widen {
    fn convert(&self, _: &Context, ty: Type) -> Option<Types> {
        Some([if ty == Type::F16 { Type::F32 } else { ty }][..].into())
    }

    fn materialize(&self, rw: &mut Rewriter, inputs: &[Value], types: &[Type]) -> Option<Values> {
        let op = match types[0] {
            Type::F32 => *arith::ExtF::build(rw, inputs[0], types[0]),
            _ => *arith::TruncF::build(rw, inputs[0], types[0]),
        };
        Some(op.results(rw).collect())
    }
}

#[test]
fn a_partial_conversion_materializes_only_at_its_borders() {
    let (mut ir, module) = read(
        "func.func @f(%x: f16) -> f16 { %y = arith.addf %x, %x : f16  %z = arith.addf %y, %x : f16  return %z : f16 }",
    );
    Conversion::new(Widen).retype::<arith::AddF>().run(module, &mut ir.rewriter()).unwrap();
    let expected = "func.func @f(%x: f16) -> f16 {
          %w = arith.extf %x : f16 to f32
          %y = arith.addf %w, %w : f32
          %z = arith.addf %y, %w : f32
          %n = arith.truncf %z : f32 to f16
          return %n : f16
        }";
    assert_same(&ir, module, expected);
}

const SUM: &str = "func.func @f(%a: i32) -> i32 {\n  %s = arith.addi %a, %a : i32\n  return %s : i32\n}";

fn only_wide(_: arith::AddI, cv: &mut Converter<SameTypes>) -> Option<Rewritten> {
    cv.decline("it is narrower than 64 bits")
}

fn again(op: arith::AddI, cv: &mut Converter<SameTypes>) -> Option<Rewritten> {
    let copy = cv.clone_op(op, &mut Mapping::default());
    Some(cv.replace(op, copy))
}

#[test]
fn a_failure_names_the_op_and_why_nothing_applied() {
    let failure = |conversion: Conversion| {
        let (mut ir, module) = read(SUM);
        let error = conversion.run(module, &mut ir.rewriter()).unwrap_err();
        assert_eq!(
            (error.message(), error.position().unwrap().line),
            ("failed to legalize operation 'arith.addi'", 2)
        );
        error.notes()[0].message().to_owned()
    };
    let strict = || Conversion::new(SameTypes).illegal_dialect("arith");
    assert_eq!(
        failure(strict().pattern(only_wide)),
        "the pattern 'only_wide' declined: it is narrower than 64 bits"
    );
    assert_eq!(failure(strict().pattern(again)), "its patterns keep making ops that need converting");
    assert_eq!(failure(Conversion::new(SameTypes).legal_dialect("func").full()), "no pattern is for this op");
}

#[test]
fn a_function_that_is_declared_legal_keeps_its_arguments() {
    use weft::passes::to_llvm::{LlvmTypes, func_patterns};
    let text = "func.func @f(%n: index, %m: memref<?xf32>) { return }";
    let (mut ir, module) = read(text);
    let conversion = func_patterns(LlvmTypes::new(&ir, 0).conversion(), false).legal_dialect("func");
    conversion.run(module, &mut ir.rewriter()).unwrap();
    assert_same(&ir, module, text);
}
