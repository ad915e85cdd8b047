//! Floating-point numbers of any format.
//!
//! Every format fits in `f128`, so all arithmetic happens there. A result for a narrower format is
//! first rounded to odd, which makes rounding it a second time as good as rounding once.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float as _, Round, Status, StatusAnd};
use weft::prelude::*;

use super::{Input, Output, low_bits};

/// The bits of a floating-point number. Operations give `None` if the format has no such result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float {
    /// The format.
    pub format: FloatKind,
    /// The bits.
    pub bits: u128,
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $doc:literal;)*) => {$(
        #[doc = $doc]
        pub fn $name(self, other: Self) -> Option<Self> {
            Self::round(self.format, |round| self.wide().$method(other.wide(), round))
        }
    )*};
}

impl Float {
    arithmetic! {
        plus add_r "The sum.";
        minus sub_r "The difference.";
        times mul_r "The product.";
        over div_r "The quotient.";
    }

    /// The remainder that has the sign of this number.
    pub fn remainder(self, other: Self) -> Option<Self> {
        Self::round(self.format, |_| self.wide().c_fmod(other.wide()))
    }

    /// The whole number that this rounds to.
    pub fn to_whole(self, round: Round) -> Option<Self> {
        Self::round(self.format, |_| Status::OK.and(self.wide().round_to_integral(round).value))
    }

    /// This number with another sign, and the same payload if it is NaN.
    pub fn with_sign(self, is_negative: bool) -> Option<Self> {
        let flipped = Self { bits: self.bits ^ 1 << (self.format.width() - 1), ..self };
        match self.format {
            _ if self.is_negative() == is_negative => Some(self),
            FloatKind::F8E8M0FNU => None,
            // Some formats have only one zero and one NaN, which differ in just this bit.
            _ => Some(if flipped.is_nan() == self.is_nan() { flipped } else { self }),
        }
    }

    /// Whether the sign bit is set.
    pub fn is_negative(self) -> bool {
        self.format != FloatKind::F8E8M0FNU && self.bits >> (self.format.width() - 1) == 1
    }

    /// Whether this is NaN.
    pub fn is_nan(self) -> bool {
        self.wide().is_nan()
    }

    /// Whether this is an infinity.
    pub fn is_infinite(self) -> bool {
        self.wide().is_infinite()
    }

    /// Whether this is either zero.
    pub fn is_zero(self) -> bool {
        self.wide().is_zero()
    }

    /// Whether this is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        let first_exponent = self.format.from_f64(2.0) - self.format.from_f64(1.0);
        let has_exponent = self.with_sign(false).is_some_and(|magnitude| magnitude.bits >= first_exponent);
        self.wide().is_finite() && (has_exponent || self.format == FloatKind::F8E8M0FNU)
    }

    /// Whether every number of the format `narrow` is also one of the wider format `wide`.
    pub fn includes(wide: FloatKind, narrow: FloatKind) -> bool {
        let is_kept = |number: Self| {
            number.convert(wide).is_some_and(|kept| kept.compare(number).is_none_or(Ordering::is_eq))
        };
        // From 16 bits on, range and precision both grow with the width.
        narrow.width() >= 16 || (0..1 << narrow.width()).all(|bits| is_kept(Self { format: narrow, bits }))
    }

    /// How this compares with `other`, unless one is NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.wide().partial_cmp(&other.wide())
    }

    /// Whichever of two numbers lies further toward `side`, where `-0.0` is below `0.0`.
    /// If one is NaN, that one if `keeps_nan`, and otherwise the other.
    pub fn extreme(self, other: Self, side: Ordering, keeps_nan: bool) -> Option<Self> {
        match self.compare(other) {
            Some(order) => {
                let order = order.then(other.is_negative().cmp(&self.is_negative()));
                Some(if order == side { self } else { other })
            }
            // Converting makes a NaN quiet.
            None => if self.is_nan() == keeps_nan { self } else { other }.convert(self.format),
        }
    }

    /// The nearest number of `format`.
    pub fn convert(self, format: FloatKind) -> Option<Self> {
        Self::round(format, |_| Status::OK.and(self.wide()))
    }

    /// The same number in `format`, if that can hold it.
    pub fn convert_exactly(self, format: FloatKind) -> Option<Self> {
        self.convert(format).filter(|converted| converted.convert(self.format) == Some(self))
    }

    /// The number of `format` that is nearest to `number`.
    pub fn from_integer(format: FloatKind, number: &Integer) -> Option<Self> {
        let big = number.to_big();
        let places = big.bits().saturating_sub(126);
        let is_inexact = big.trailing_zeros().is_some_and(|zeros| zeros < places);
        let top = (big.magnitude() >> places).to_i128()? | i128::from(is_inexact);
        let top = if number.is_negative() { -top } else { top };
        Self::round(format, |round| {
            Quad::from_i128_r(top, round).map(|top| top.scalbn_r(places as i32, round))
        })
    }

    /// This number without its fraction, if it is finite.
    pub fn to_integer(self) -> Option<Integer> {
        let wide = Some(self.wide()).filter(|wide| wide.is_finite())?;
        let places = wide.ilogb().saturating_sub(120).max(0);
        let top = wide.scalbn(-places).to_i128_r(128, Round::TowardZero, &mut true).value;
        Some((BigInt::from(top) << places).into())
    }

    fn wide(self) -> Quad {
        Quad::from_bits(self.format.convert(self.bits, FloatKind::F128))
    }

    /// The number of `format` nearest to the exact result of `compute`, which rounds as it is told.
    fn round(format: FloatKind, compute: impl Fn(Round) -> StatusAnd<Quad>) -> Option<Self> {
        let wide = match format {
            FloatKind::F128 => compute(Round::NearestTiesToEven).value,
            _ => to_odd(compute(Round::TowardZero)),
        };
        let result = Self { format, bits: FloatKind::F128.convert(wide.to_bits(), format) };
        (wide.is_finite() || !result.wide().is_finite()).then_some(result)
    }
}

/// Marks a number that was rounded toward zero as inexact, in its last bit.
fn to_odd(cut: StatusAnd<Quad>) -> Quad {
    Quad::from_bits(cut.value.to_bits() | u128::from(cut.status.contains(Status::INEXACT)))
}

impl Input for Float {
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        attribute.cast::<FloatAttr>(cx).map(|float| Self { format: float.format(cx), bits: float.bits(cx) })
    }

    fn from_bytes(cx: &Context, ty: Type, bytes: &[u8]) -> Option<Self> {
        Some(Self { format: ty.float_kind(cx)?, bits: low_bits(bytes) })
    }
}

impl Output for Float {
    fn into_attribute(self, cx: &Context, ty: Type) -> Attribute {
        FloatAttr::from_bits(cx, ty, self.bits).into()
    }

    fn store(self, _: &Context, _: Type, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.bits.to_le_bytes()[..bytes.len()]);
    }
}
