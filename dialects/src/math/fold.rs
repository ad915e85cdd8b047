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
    Acos library(a, f32::acos, f64::acos);
    Acosh library(a, libm::acoshf, libm::acosh);
    Asin library(a, f32::asin, f64::asin);
    Asinh library(a, libm::asinhf, libm::asinh);
    Atan library(a, f32::atan, f64::atan);
    Atanh library(a, libm::atanhf, libm::atanh);
    Cbrt library(a, f32::cbrt, f64::cbrt);
    Rsqrt library(a, f32::sqrt, f64::sqrt).and_then(|root| Float::from_integer(a.format, &1.into())?.over(root));
    Cos library(a, f32::cos, f64::cos);
    Cosh library(a, f32::cosh, f64::cosh);
    Erf library(a, libm::erff, libm::erf);
    Erfc library(a, libm::erfcf, libm::erfc);
    Exp library(a, f32::exp, f64::exp);
    Exp2 library(a, f32::exp2, f64::exp2);
    ExpM1 library(a, f32::exp_m1, f64::exp_m1);
    Sin library(a, f32::sin, f64::sin);
    Sinh library(a, f32::sinh, f64::sinh);
    Tan library(a, f32::tan, f64::tan);
    Tanh library(a, f32::tanh, f64::tanh);
    Log library(a, f32::ln, f64::ln).filter(|_| !a.is_negative());
    Log10 library(a, f32::log10, f64::log10).filter(|_| !a.is_negative());
    Log2 library(a, f32::log2, f64::log2).filter(|_| !a.is_negative());
    Log1p library(a, f32::ln_1p, f64::ln_1p).filter(|result| !result.is_nan() || a.is_nan());
    Sqrt library(a, f32::sqrt, f64::sqrt).filter(|_| !a.is_negative());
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
    Atan2(_y, _x) { evaluate(op, ir, |[y, x]| binary_library(y, x, f32::atan2, f64::atan2)); }
    PowF(_x, _y) { evaluate(op, ir, |[x, y]| binary_library(x, y, f32::powf, f64::powf)); }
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

/// Calls the function of the maths library that serves the format of `a`, as a program would.
fn library(a: Float, single: impl Fn(f32) -> f32, double: impl Fn(f64) -> f64) -> Option<Float> {
    let bits = match a.format {
        FloatKind::F32 => single(f32::from_bits(a.bits as u32)).to_bits().into(),
        FloatKind::F64 => double(f64::from_bits(a.bits as u64)).to_bits().into(),
        _ => return None,
    };
    Some(Float { bits, ..a })
}

fn binary_library(
    a: Float,
    b: Float,
    single: fn(f32, f32) -> f32,
    double: fn(f64, f64) -> f64,
) -> Option<Float> {
    library(a, |a| single(a, f32::from_bits(b.bits as u32)), |a| double(a, f64::from_bits(b.bits as u64)))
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
