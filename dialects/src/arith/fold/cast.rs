//! Folds of casts.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use weft::prelude::*;

use super::input_of;
use crate::arith::*;
use crate::number::{Float, Int, evaluate, folds};

folds! {
    |op, ir|
    ExtUI(_x) {
        evaluate(op, ir, |[a]: [Int; 1]| Some(a.unsigned()));
    }
    ExtSI(_x) {
        evaluate(op, ir, |[a]: [Int; 1]| Some(a.signed()));
    }
    TruncI(x) {
        input_of::<ExtUI>(ir, x).or_else(|| input_of::<ExtSI>(ir, x)).filter(|&source| fits(op, ir, source));
        evaluate(op, ir, |[a]: [Int; 1]| Some(a.signed()));
    }
    IndexCast(_x) {
        evaluate(op, ir, |[a]: [Int; 1]| Some(a.signed()));
    }
    IndexCastUI(_x) {
        evaluate(op, ir, |[a]: [Int; 1]| Some(a.unsigned()));
    }
    ExtF(x) {
        before_contracted_rounding(op, ir, x);
        evaluate(op, ir, |[a]: [Float; 1]| a.convert_exactly(result_format(op, ir)?));
    }
    TruncF(x) {
        exactly_extended(ir, x).filter(|&source| fits(op, ir, source));
        evaluate(op, ir, |[a]: [Float; 1]| a.convert_exactly(result_format(op, ir)?));
    }
    UIToFP(_x) {
        evaluate(op, ir, |[a]: [Int; 1]| Float::from_integer(result_format(op, ir)?, &a.unsigned()));
    }
    SIToFP(_x) {
        evaluate(op, ir, |[a]: [Int; 1]| Float::from_integer(result_format(op, ir)?, &a.signed()));
    }
    FPToUI(_x) {
        to_integer(op, ir, true);
    }
    FPToSI(_x) {
        to_integer(op, ir, false);
    }
    Bitcast(x) {
        fits(op, ir, x).then_some(x);
        x.constant(ir).and_then(|constant| reinterpret(ir, constant, op.result_at(ir, 0).ty(ir)));
    }
}

/// Whether `value` has the type of the result of `op`.
fn fits(op: Op, ir: &Ir, value: Value) -> bool {
    value.ty(ir) == op.result_at(ir, 0).ty(ir)
}

fn format_of(ir: &Ir, value: Value) -> Option<FloatKind> {
    value.ty(ir).element_or_self(ir).float_kind(ir)
}

fn result_format(op: Op, ir: &Ir) -> Option<FloatKind> {
    format_of(ir, op.result_at(ir, 0))
}

fn to_integer(op: Op, ir: &Ir, is_unsigned: bool) -> Option<Attribute> {
    let width = Int::width_of(ir, op.result_at(ir, 0).ty(ir));
    evaluate(op, ir, |[a]: [Float; 1]| a.to_integer().filter(|whole| Int::fits(whole, width, is_unsigned)))
}

/// What `value` was extended from, if the wider format holds every number of the narrower.
pub(in crate::arith) fn exactly_extended(ir: &Ir, value: Value) -> Option<Value> {
    let source = input_of::<ExtF>(ir, value)?;
    Float::includes(format_of(ir, value)?, format_of(ir, source)?).then_some(source)
}

/// What `narrow` was rounded from, if `op` extends it back and both casts may be contracted.
fn before_contracted_rounding(op: Op, ir: &Ir, narrow: Value) -> Option<Value> {
    let rounding = narrow.defined_by::<TruncF>(ir)?;
    let flags = rounding.fastmath(ir)? & op.cast::<ExtF>(ir)?.fastmath(ir)?;
    Some(rounding.r#in(ir)).filter(|&source| flags.contains(FastMathFlags::CONTRACT) && fits(op, ir, source))
}

/// The constant of type `ty` that has the bits of `constant`.
pub(crate) fn reinterpret(cx: &Context, constant: Attribute, ty: Type) -> Option<Attribute> {
    if constant.is::<crate::ub::PoisonAttr>(cx) {
        return Some(constant);
    } else if let Some(dense) = constant.cast::<DenseElementsAttr>(cx) {
        return Some(DenseElementsAttr::from_bytes(cx, ty, dense.bytes(cx).into()).into());
    }
    let bits = match constant.cast::<FloatAttr>(cx) {
        Some(float) => BigInt::from(float.bits(cx)),
        None => constant.cast::<IntegerAttr>(cx)?.to_unsigned(cx),
    };
    Some(match ty.float_kind(cx) {
        Some(_) => FloatAttr::from_bits(cx, ty, bits.to_u128()?).into(),
        None => IntegerAttr::get_big(cx, ty, &bits).into(),
    })
}
