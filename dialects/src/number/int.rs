//! Integers of a fixed width.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use weft::AttributeKind;
use weft::prelude::*;

use super::{Input, Output, low_bits};

/// The bits of an integer. Operations give an exact [`Integer`], which the result's type then wraps;
/// those that can be undefined give `None` then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Int {
    /// The number of bits.
    pub width: u32,
    value: Integer,
}

impl Int {
    /// The low `width` bits of `value`.
    #[inline]
    pub fn new(width: u32, value: &Integer) -> Self {
        Self { width, value: value.wrap_signed(width) }
    }

    /// The width of the elements of an integer-like type; 64 for `index`.
    #[inline]
    pub fn width_of(cx: &Context, ty: Type) -> u32 {
        ty.element_or_self(cx).bit_width(cx).unwrap_or(64)
    }

    /// The least and the greatest number that `width` bits can hold.
    pub fn range(width: u32, is_unsigned: bool) -> [Integer; 2] {
        let count = Integer::from(1) << width;
        let least = if is_unsigned { Integer::ZERO } else { -(count.clone() >> 1) };
        [least.clone(), least + count - 1.into()]
    }

    /// Whether `width` bits can hold `number`.
    pub fn fits(number: &Integer, width: u32, is_unsigned: bool) -> bool {
        Self::new(width, number).read(is_unsigned) == *number
    }

    /// The bits, read as a signed number.
    #[inline]
    pub fn signed(&self) -> Integer {
        self.value.clone()
    }

    /// The bits, read as an unsigned number.
    #[inline]
    pub fn unsigned(&self) -> Integer {
        self.value.wrap_unsigned(self.width)
    }

    /// The bits, read one way or the other.
    #[inline]
    pub fn read(&self, is_unsigned: bool) -> Integer {
        if is_unsigned { self.unsigned() } else { self.signed() }
    }

    /// How this compares with `other`.
    pub fn compare(&self, other: &Self, is_unsigned: bool) -> Ordering {
        self.read(is_unsigned).cmp(&other.read(is_unsigned))
    }

    /// This as a number of places to shift by, if it is less than the width.
    pub fn places(&self) -> Option<u32> {
        self.unsigned().to_i64()?.try_into().ok().filter(|&places| places < self.width)
    }

    /// The quotient, rounded toward zero.
    pub fn divide(&self, divisor: &Self, is_unsigned: bool) -> Option<Integer> {
        let quotient = self.read(is_unsigned) / divisor.nonzero(is_unsigned)?;
        Self::fits(&quotient, self.width, is_unsigned).then_some(quotient)
    }

    /// The remainder of [`divide`](Self::divide).
    pub fn remainder(&self, divisor: &Self, is_unsigned: bool) -> Option<Integer> {
        Some(self.read(is_unsigned) % divisor.nonzero(is_unsigned)?)
    }

    /// The quotient, rounded up.
    pub fn divide_up(&self, divisor: &Self, is_unsigned: bool) -> Option<Integer> {
        Some(self.divide(divisor, is_unsigned)? + self.fraction_sign(divisor, is_unsigned)?.max(0).into())
    }

    /// The signed quotient, rounded down.
    pub fn divide_down(&self, divisor: &Self) -> Option<Integer> {
        Some(self.divide(divisor, false)? + self.fraction_sign(divisor, false)?.min(0).into())
    }

    /// The sign of what [`divide`](Self::divide) cuts off.
    fn fraction_sign(&self, divisor: &Self, is_unsigned: bool) -> Option<i64> {
        let sign = self.remainder(divisor, is_unsigned)?.cmp(&Integer::ZERO) as i64;
        Some(if divisor.read(is_unsigned).is_negative() { -sign } else { sign })
    }

    fn nonzero(&self, is_unsigned: bool) -> Option<Integer> {
        (self.value != Integer::ZERO).then(|| self.read(is_unsigned))
    }
}

impl Input for Int {
    #[inline]
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        let AttributeKind::Integer(ty, value) = attribute.kind(cx) else { return None };
        Some(Self::new(ty.bit_width(cx).unwrap_or(64), value))
    }

    fn from_bytes(cx: &Context, ty: Type, bytes: &[u8]) -> Option<Self> {
        let value = match bytes.len() {
            ..=8 => Integer::from(low_bits(bytes) as i64),
            _ => BigInt::from_bytes_le(Sign::Plus, bytes).into(),
        };
        ty.is::<Either<IntegerType, Index>>(cx).then(|| Self::new(Self::width_of(cx, ty), &value))
    }
}

impl Output for Integer {
    #[inline]
    fn into_attribute(self, cx: &Context, ty: Type) -> Attribute {
        match self {
            Self::Small(value) => IntegerAttr::get(cx, ty, value).into(),
            Self::Big(value) => IntegerAttr::get_big(cx, ty, &value).into(),
        }
    }

    fn store(self, cx: &Context, ty: Type, bytes: &mut [u8]) {
        let mut fill = |source: &[u8]| bytes.iter_mut().zip(source).for_each(|(place, byte)| *place = *byte);
        match self.wrap_unsigned(Int::width_of(cx, ty)) {
            Self::Small(value) => fill(&value.to_le_bytes()),
            Self::Big(value) => fill(&value.to_bytes_le().1),
        }
    }
}

impl Output for bool {
    fn into_attribute(self, cx: &Context, _: Type) -> Attribute {
        BoolAttr::get(cx, self).into()
    }

    fn store(self, _: &Context, _: Type, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }
}
