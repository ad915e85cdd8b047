//! Casts to and from small floating-point formats, from integer arithmetic.

use weft::declare::OpDef;
use weft::prelude::*;
use weft_dialects::arith::{CmpFPredicate as F, CmpIPredicate as I, *};

use super::Expansion;
use super::emit::{Emit, element_type, element_width};

pub(super) const BF16: &[(&OpDef, Expansion)] = &[(ExtF::DEF, extend_bf16), (TruncF::DEF, round_to_bf16)];
pub(crate) const F8E8M0: &[(&OpDef, Expansion)] = &[(ExtF::DEF, extend_scale), (TruncF::DEF, cut_to_scale)];

const F32_FRACTION_BITS: i64 = 23;

/// The operand of a cast that rounds as usual, and the formats that it takes and gives.
pub(super) fn formats(op: Op, ir: &Ir) -> Option<(Value, [FloatKind; 2])> {
    let format = |value| element_type(ir, value).float_kind(ir);
    let input = Some(op.operand(ir, 0)).filter(|_| op.attribute(ir, "roundingmode").is_none())?;
    Some((input, [format(input)?, format(op.result_at(ir, 0))?]))
}

/// Gives the op that defines `value` the flags of `like` that it has room for.
fn with_flags_of(like: Op, rw: &mut Rewriter, value: Value, names: &[&str]) -> Value {
    let op = value.defining_op(rw).expect("the value was just built");
    for &name in names {
        if let Some(flags) = like.attribute(rw, name) {
            rw.set_attribute(op, name, flags);
        }
    }
    value
}

/// `number` with elements of type `element`, cast with the fast-math flags of `like`.
pub(super) fn resize(like: Op, rw: &mut Rewriter, number: Value, element: Type) -> Value {
    let resized = match Some(element_width(rw, number)).cmp(&element.bit_width(rw)) {
        std::cmp::Ordering::Less => rw.convert::<ExtF>(number, element),
        std::cmp::Ordering::Equal => return number,
        std::cmp::Ordering::Greater => rw.convert::<TruncF>(number, element),
    };
    with_flags_of(like, rw, resized, &["fastmath"])
}

fn extend_bf16(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (input, [FloatKind::BF16, FloatKind::F32]) = formats(op, rw)? else { return None };
    let bits = rw.convert::<Bitcast>(input, Type::I16);
    let wide = rw.convert::<ExtUI>(bits, Type::I32);
    let shifted = rw.with_integer::<ShLI>(wide, 16);
    Some(rw.convert::<Bitcast>(shifted, Type::F32))
}

/// Adds just under half of the last place, or exactly half if that is odd, and keeps the upper half.
fn round_to_bf16(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (input, [FloatKind::F32, FloatKind::BF16]) = formats(op, rw)? else { return None };
    let is_nan = rw.cmpf(F::Une, input, input);
    let [under_half, nan, sixteen, one] =
        [(Type::I32, 0x7FFF), (Type::I16, 0x7FC0), (Type::I32, 16), (Type::I32, 1)]
            .map(|(element, number)| rw.integer_in(input, element, number));
    let bits = rw.convert::<Bitcast>(input, Type::I32);
    let upper = rw.binary::<ShRUI>(bits, sixteen);
    let is_odd = rw.binary::<AndI>(upper, one);
    let bias = rw.binary::<AddI>(is_odd, under_half);
    let biased = rw.binary::<AddI>(bits, bias);
    let rounded = rw.binary::<ShRUI>(biased, sixteen);
    let narrow = rw.convert::<TruncI>(rounded, Type::I16);
    let chosen = rw.select(is_nan, nan, narrow);
    Some(rw.convert::<Bitcast>(chosen, Type::BF16))
}

/// An `f8E8M0FNU` is the exponent of an `f32`, but its least is subnormal there and its greatest is NaN.
fn extend_scale(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (input, [FloatKind::F8E8M0FNU, _]) = formats(op, rw)? else { return None };
    let exponent = rw.convert::<Bitcast>(input, Type::I8);
    let wide = rw.convert::<ExtUI>(exponent, Type::I32);
    let mut bits = rw.with_integer::<ShLI>(wide, F32_FRACTION_BITS);
    for (special, meaning) in [(0, 1 << (F32_FRACTION_BITS - 1)), (-1, -1)] {
        let (special, meaning) = (rw.integer_like(exponent, special), rw.integer_like(wide, meaning));
        let is_special = rw.cmpi(I::Eq, exponent, special);
        bits = rw.select(is_special, meaning, bits);
    }
    let single = rw.convert::<Bitcast>(bits, Type::F32);
    Some(resize(op, rw, single, element_type(rw, op.result_at(rw, 0))))
}

/// Keeps just the exponent.
fn cut_to_scale(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (input, [_, FloatKind::F8E8M0FNU]) = formats(op, rw)? else { return None };
    let single = resize(op, rw, input, Type::F32);
    let bits = rw.convert::<Bitcast>(single, Type::I32);
    let shifted = rw.with_integer::<ShRUI>(bits, F32_FRACTION_BITS);
    let exponent = rw.convert::<TruncI>(shifted, Type::I8);
    Some(rw.convert::<Bitcast>(exponent, element_type(rw, op.result_at(rw, 0))))
}

/// The scale of a scaling cast, as a power of two with elements of type `element`.
fn scale_as(op: Op, rw: &mut Rewriter, element: Type) -> Option<Value> {
    let (scale, power_of_two) = (op.operand(rw, 1), Type::float(rw, FloatKind::F8E8M0FNU));
    if element_width(rw, scale) < 16 && element_type(rw, scale) != power_of_two
        || element.bit_width(rw) <= Some(8)
    {
        return rw
            .decline("the scale must be f8E8M0FNU or have 16 bits or more, and the wider type more than 8");
    }
    if scale.ty(rw).with_element(rw, element) != op.operand(rw, 0).ty(rw).with_element(rw, element) {
        return rw.decline("the scale must have the shape of the input");
    }
    let power = resize(op, rw, scale, power_of_two);
    Some(resize(op, rw, power, element))
}

pub(super) fn scaling_extension(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let element = element_type(rw, op.result_at(rw, 0));
    let scale = scale_as(op, rw, element)?;
    let wide = resize(op, rw, op.operand(rw, 0), element);
    let product = rw.binary::<MulF>(wide, scale);
    Some(with_flags_of(op, rw, product, &["fastmath"]))
}

pub(super) fn scaling_truncation(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let input = op.operand(rw, 0);
    let scale = scale_as(op, rw, element_type(rw, input))?;
    let quotient = rw.binary::<DivF>(input, scale);
    with_flags_of(op, rw, quotient, &["fastmath"]);
    let narrow = rw.convert::<TruncF>(quotient, element_type(rw, op.result_at(rw, 0)));
    Some(with_flags_of(op, rw, narrow, &["fastmath", "roundingmode"]))
}
