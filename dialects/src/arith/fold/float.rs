//! Folds of floating-point arithmetic.

use std::cmp::Ordering::{Greater, Less};

use weft::prelude::*;

use super::input_of;
use crate::arith::*;
use crate::number::{Float, Input, evaluate, folds};

folds! {
    |op, ir|
    NegF(x) {
        input_of::<NegF>(ir, x);
        evaluate(op, ir, |[a]: [Float; 1]| a.with_sign(!a.is_negative()));
    }
    AddF(x, y) {
        y.is_float(ir, -0.0).then_some(x);
        floats(op, ir, Float::plus);
    }
    SubF(x, y) {
        y.is_float(ir, 0.0).then_some(x);
        floats(op, ir, Float::minus);
    }
    MulF(x, y) {
        y.is_float(ir, 1.0).then_some(x);
        (Float::of(ir, y).is_some_and(Float::is_zero) && is_absorbed_by_zero(op, ir)).then_some(y);
        floats(op, ir, Float::times);
    }
    DivF(x, y) {
        y.is_float(ir, 1.0).then_some(x);
        floats(op, ir, Float::over);
    }
    RemF(_x, _y) {
        floats(op, ir, Float::remainder);
    }
    MaximumF(x, y) {
        (x == y || y.is_float(ir, f64::NEG_INFINITY)).then_some(x);
        floats(op, ir, |a, b| a.extreme(b, Greater, true));
    }
    MinimumF(x, y) {
        (x == y || y.is_float(ir, f64::INFINITY)).then_some(x);
        floats(op, ir, |a, b| a.extreme(b, Less, true));
    }
    MaxNumF(x, y) {
        (x == y || Float::of(ir, y).is_some_and(Float::is_nan)).then_some(x);
        floats(op, ir, |a, b| a.extreme(b, Greater, false));
    }
    MinNumF(x, y) {
        (x == y || Float::of(ir, y).is_some_and(Float::is_nan)).then_some(x);
        floats(op, ir, |a, b| a.extreme(b, Less, false));
    }
}

fn floats(op: Op, ir: &Ir, compute: impl Fn(Float, Float) -> Option<Float>) -> Option<Attribute> {
    evaluate(op, ir, |[a, b]| compute(a, b))
}

/// Whether a product with zero may be taken for that zero.
fn is_absorbed_by_zero(op: Op, ir: &Ir) -> bool {
    op.cast::<MulF>(ir).is_some_and(|mul| mul.fastmath(ir).contains(FastMathFlags::NNAN | FastMathFlags::NSZ))
}
