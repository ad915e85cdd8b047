//! The floating-point formats that processors lack (`tf32`, and those of at most 8 bits), in terms of integers and `f32`.

use weft::declare::OpDef;
use weft::prelude::*;
use weft_dialects::arith::{CmpFPredicate as F, CmpIPredicate as I, *};

use super::Expansion;
use super::casts::{formats, resize};
use super::emit::{Emit, element_type};

/// Casts to and from every small format that has a sign.
pub(crate) const SMALL_FLOATS: &[(&OpDef, Expansion)] = &[
    (ExtF::DEF, |op, rw| extend(op, rw, is_small)),
    (ExtF::DEF, |op, rw| round(op, rw, is_small)),
    (TruncF::DEF, |op, rw| round(op, rw, is_small)),
];

/// Casts to and from `f4E2M1FN`.
pub(super) const F4E2M1: &[(&OpDef, Expansion)] = &[
    (ExtF::DEF, |op, rw| extend(op, rw, |format| format == FloatKind::F4E2M1FN)),
    (TruncF::DEF, |op, rw| round(op, rw, |format| format == FloatKind::F4E2M1FN)),
];

fn is_small(format: FloatKind) -> bool {
    is_lacking(format) && format != FloatKind::F8E8M0FNU
}

fn is_lacking(format: FloatKind) -> bool {
    format.width() <= 8 || format == FloatKind::TF32
}

/// How a format with a sign lays out its bits.
struct Layout {
    fraction_bits: i64,
    bias: i64,
}

impl Layout {
    fn of(format: FloatKind) -> Self {
        let fraction_bits = i64::from(format.precision()) - 1;
        Self { fraction_bits, bias: (format.from_f64(1.0) >> fraction_bits) as i64 }
    }
}

/// The sign bit of a small format, and the bits of its largest finite number.
fn limits(format: FloatKind) -> (i64, i64) {
    let sign = 1 << (format.width() - 1);
    (sign, (0..sign).rfind(|&bits| format.to_f64(bits as u128).is_finite()).unwrap_or(0))
}

/// Puts the exponent and fraction in their places in an `f32`, and multiplies to correct the bias.
fn extend(op: Op, rw: &mut Rewriter, is_wanted: fn(FloatKind) -> bool) -> Option<Value> {
    let (input, [format, _]) = formats(op, rw).filter(|(_, [from, _])| is_wanted(*from))?;
    let (small, single, (sign, largest)) = (Layout::of(format), Layout::of(FloatKind::F32), limits(format));
    let ty = input.ty(rw).with_element(rw, Type::F32);
    let bits = rw.convert::<Bitcast>(input, Type::integer(rw, format.width()));
    let code = rw.with_integer::<AndI>(bits, sign - 1);
    let wide = rw.convert::<ExtUI>(code, Type::I32);
    let placed = rw.with_integer::<ShLI>(wide, single.fraction_bits - small.fraction_bits);
    let biased = rw.convert::<Bitcast>(placed, Type::F32);
    let correction = Constant::float(rw, ty, 2f64.powi((single.bias - small.bias) as i32));
    let mut magnitude = rw.binary::<MulF>(biased, correction);
    // Past the largest number come at most one infinity, and then NaNs. Or NaN takes the place of `-0.0`.
    for (subject, test, special) in
        [(code, I::Ugt, largest + 1), (code, I::Eq, largest + 1), (bits, I::Eq, sign)]
    {
        let example = special + i64::from(test == I::Ugt);
        let meaning = format.to_f64(example as u128).abs();
        if (subject == bits || example < sign) && !meaning.is_finite() {
            let (special, meaning) = (rw.integer_like(bits, special), Constant::float(rw, ty, meaning));
            let is_special = rw.cmpi(test, subject, special);
            magnitude = rw.select(is_special, meaning, magnitude);
        }
    }
    let (is_negative, negated) = (rw.sign_bit(input), rw.convert::<NegF>(magnitude, Type::F32));
    let number = rw.select(is_negative, negated, magnitude);
    Some(resize(op, rw, number, element_type(rw, op.result_at(rw, 0))))
}

/// Rounds to nearest, ties to even. What is too large becomes what [`FloatKind::convert`] makes of it.
fn round(op: Op, rw: &mut Rewriter, is_wanted: fn(FloatKind) -> bool) -> Option<Value> {
    let (input, [from, format]) = formats(op, rw).filter(|(_, [_, to])| is_wanted(*to))?;
    let carrier = [FloatKind::F32, FloatKind::F64, FloatKind::F128]
        .into_iter()
        .find(|wide| wide.width() >= from.width())?;
    let input = resize(op, rw, input, Type::float(rw, carrier));
    let (is_negative, negated) = (rw.sign_bit(input), rw.convert::<NegF>(input, element_type(rw, input)));
    let magnitude = rw.select(is_negative, negated, input);
    let code = unbounded_code(rw, magnitude, carrier, &Layout::of(format));

    let (sign, largest) = limits(format);
    let [largest, overflow, nan] =
        [largest, format.from_f64(f64::INFINITY) as i64, format.from_f64(f64::NAN) as i64]
            .map(|bits| rw.integer_like(code, bits));
    let (is_too_large, is_nan) = (rw.cmpi(I::Ugt, code, largest), rw.cmpf(F::Uno, input, input));
    let bounded = rw.select(is_too_large, overflow, code);
    let unsigned = rw.select(is_nan, nan, bounded);
    let mut signed = rw.with_integer::<OrI>(unsigned, sign);
    if format.from_f64(-0.0) == 0 {
        let zero = rw.integer_like(code, 0);
        let is_zero = rw.cmpi(I::Eq, unsigned, zero);
        signed = rw.select(is_zero, zero, signed);
    }
    let bits = rw.select(is_negative, signed, unsigned);
    let narrow = rw.convert::<TruncI>(bits, Type::integer(rw, format.width()));
    Some(rw.convert::<Bitcast>(narrow, element_type(rw, op.result_at(rw, 0))))
}

/// The bits that `magnitude` would have in the `small` format, were there no end to its exponents.
fn unbounded_code(rw: &mut Rewriter, magnitude: Value, carrier: FloatKind, small: &Layout) -> Value {
    let (wide, integer) = (Layout::of(carrier), Type::integer(rw, carrier.width()));
    let dropped = wide.fraction_bits - small.fraction_bits;
    let power_of_two =
        |rw: &mut Rewriter, exponent: i64| Constant::float(rw, magnitude.ty(rw), 2f64.powi(exponent as i32));

    // Adding a number whose last place is that of the small subnormals lets the processor round.
    let anchor = power_of_two(rw, 1 - small.bias + dropped);
    let anchored = rw.binary::<AddF>(magnitude, anchor);
    let [anchored, anchor, bits] =
        [anchored, anchor, magnitude].map(|number| rw.convert::<Bitcast>(number, integer));
    let subnormal = rw.binary::<SubI>(anchored, anchor);

    // Just under half of the last place is added, or exactly half if that is odd.
    let kept = rw.with_integer::<ShRUI>(bits, dropped);
    let is_odd = rw.with_integer::<AndI>(kept, 1);
    let all_ones = rw.integer_like(bits, -1);
    let under_half = rw.with_integer::<ShRUI>(all_ones, i64::from(carrier.width()) - dropped + 1);
    let nudge = rw.binary::<AddI>(under_half, is_odd);
    let nudged = rw.binary::<AddI>(bits, nudge);
    let rounded = rw.with_integer::<ShRUI>(nudged, dropped);
    let normal = rw.with_integer::<SubI>(rounded, (wide.bias - small.bias) << small.fraction_bits);

    let least_normal = power_of_two(rw, 1 - small.bias);
    let is_subnormal = rw.cmpf(F::Olt, magnitude, least_normal);
    rw.select(is_subnormal, subnormal, normal)
}

/// Computes an elementwise op that takes or gives small formats in `f32`, and returns its results.
pub(crate) fn compute_in_f32(op: Op, rw: &mut Rewriter) -> Option<Values> {
    let is_narrow = |cx: &Context, ty: Type| ty.element_or_self(cx).float_kind(cx).is_some_and(is_lacking);
    if !op.operand_types(rw).chain(op.result_types(rw)).any(|ty| is_narrow(rw, ty)) {
        return None;
    }
    let mut state = OpState::from_op(rw, op);
    for operand in &mut state.operands {
        if is_narrow(rw, operand.ty(rw)) {
            *operand = rw.convert::<ExtF>(*operand, Type::F32);
        }
    }
    for ty in state.result_types.iter_mut().filter(|ty| is_narrow(rw, **ty)) {
        *ty = ty.with_element(rw, Type::F32);
    }
    let wide = rw.create(&state);
    let narrowed = (0..op.result_count(rw)).map(|index| {
        let (result, element) = (wide.result_at(rw, index), element_type(rw, op.result_at(rw, index)));
        if is_narrow(rw, element) { rw.convert::<TruncF>(result, element) } else { result }
    });
    Some(narrowed.collect())
}
