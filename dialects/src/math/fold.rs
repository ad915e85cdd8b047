//! The folds of `math`.

use rustc_apfloat::Round as Rounding;
use weft::prelude::*;

use super::*;
use crate::number::{Float, Int, Output, evaluate, folds};

/// Folds each op to a function of its one operand's elements.
macro_rules! unary_folds {
    ($input:ty, |$a:ident| $($name:ident $result:expr;)*) => {
        folds! { |op, ir| $($name(_x) { unary(op, ir, |$a: $input| $result); })* }
    };
}

unary_folds! {
    Float, |a|
    AbsF a.with_sign(false);
    Ceil a.to_whole(Rounding::TowardPositive);
    Floor a.to_whole(Rounding::TowardNegative);
    Round a.to_whole(Rounding::NearestTiesToAway);
    RoundEven a.to_whole(Rounding::NearestTiesToEven);
    Trunc a.to_whole(Rounding::TowardZero);
    IsFinite Some(!a.is_nan() && !a.is_infinite());
    IsInf Some(a.is_infinite());
    IsNaN Some(a.is_nan());
    IsNormal Some(a.is_normal());
    // The standard library has no accurate form of those that come from `libm`.
    Acos library([a], |[x]| x.acos());
    Acosh library([a], |[x]| libm::acosh(x));
    Asin library([a], |[x]| x.asin());
    Asinh library([a], |[x]| libm::asinh(x));
    Atan library([a], |[x]| x.atan());
    Atanh library([a], |[x]| libm::atanh(x));
    Cbrt library([a], |[x]| x.cbrt());
    Rsqrt library([a], |[x]| x.sqrt()).and_then(|root| Float::from_integer(a.format, &1.into())?.over(root));
    Cos library([a], |[x]| x.cos());
    Cosh library([a], |[x]| x.cosh());
    Erf library([a], |[x]| libm::erf(x));
    Erfc library([a], |[x]| libm::erfc(x));
    Exp library([a], |[x]| x.exp());
    Exp2 library([a], |[x]| x.exp2());
    ExpM1 library([a], |[x]| x.exp_m1());
    Sin library([a], |[x]| x.sin());
    Sinh library([a], |[x]| x.sinh());
    Tan library([a], |[x]| x.tan());
    Tanh library([a], |[x]| x.tanh());
    Log library([a], |[x]| x.ln()).filter(|_| !a.is_negative());
    Log10 library([a], |[x]| x.log10()).filter(|_| !a.is_negative());
    Log2 library([a], |[x]| x.log2()).filter(|_| !a.is_negative());
    Log1p library([a], |[x]| x.ln_1p()).filter(|result| !result.is_nan() || a.is_nan());
    Sqrt library([a], |[x]| x.sqrt()).filter(|_| !a.is_negative());
}

unary_folds! {
    Int, |a|
    AbsI Some(a.signed().max(-a.signed()));
    CountLeadingZeros count(u64::from(a.width) - a.unsigned().to_big().bits());
    CountTrailingZeros count(a.unsigned().to_big().trailing_zeros().unwrap_or(a.width.into()));
    CtPop count(a.unsigned().to_big().magnitude().count_ones());
}

folds! {
    |op, ir|
    Atan2(_y, _x) { evaluate(op, ir, |operands| library(operands, |[y, x]| y.atan2(x))); }
    PowF(_x, _y) { evaluate(op, ir, |operands| library(operands, |[x, y]| x.powf(y))); }
    CopySign(_x, _y) { evaluate(op, ir, |[a, b]: [Float; 2]| a.with_sign(b.is_negative())); }
    IPowI(_x, _y) { evaluate(op, ir, |[base, exponent]| power(&base, &exponent)); }
}

fn unary<I: crate::number::Input, O: Output>(
    op: Op,
    ir: &Ir,
    compute: fn(I) -> Option<O>,
) -> Option<Attribute> {
    evaluate(op, ir, |[a]| compute(a))
}

/// Calls a function of the maths library, which serves `f32` and `f64`.
fn library<const N: usize>(operands: [Float; N], function: fn([f64; N]) -> f64) -> Option<Float> {
    let format =
        Some(operands[0].format).filter(|format| matches!(format, FloatKind::F32 | FloatKind::F64))?;
    let result = function(operands.map(|operand| format.to_f64(operand.bits)));
    Some(Float { format, bits: format.from_f64(result) })
}

fn count(bits: u64) -> Option<Integer> {
    Some(Integer::from(bits as i64))
}

fn power(base: &Int, exponent: &Int) -> Option<Integer> {
    /// Beyond this, the work of one fold would be noticed.
    const MAX_WIDTH: u32 = 4096;
    let (width, base, exponent) = (base.width, base.signed(), exponent.signed());
    if exponent.is_negative() {
        let is_odd = exponent & 1.into() == 1.into();
        return match base.to_i64() {
            Some(0) => None,
            Some(unit @ (1 | -1)) => Some(if is_odd { unit } else { 1 }.into()),
            _ => Some(Integer::ZERO),
        };
    }
    let modulus = (Integer::from(1) << width).to_big();
    (width <= MAX_WIDTH).then(|| base.to_big().modpow(&exponent.to_big(), &modulus).into())
}
