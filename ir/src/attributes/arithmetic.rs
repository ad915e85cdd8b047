//! Exact arithmetic on [`Integer`]s, which allocates only for numbers beyond 64 bits.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Rem, Shl, Shr, Sub};

use num_bigint::{BigInt, Sign};

use super::Integer::{self, Big, Small};

impl Integer {
    /// Zero.
    pub const ZERO: Self = Small(0);

    /// The number, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        if let Small(value) = *self { Some(value) } else { None }
    }

    /// Whether this number is below zero.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match self {
            Small(value) => *value < 0,
            Big(value) => value.sign() == Sign::Minus,
        }
    }

    /// The low `width` bits, read as an unsigned number.
    #[inline]
    pub fn wrap_unsigned(&self, width: u32) -> Self {
        match *self {
            Small(value) if width < 64 => Small(value & ((1u64 << width) - 1) as i64),
            Small(value) if value >= 0 => Small(value),
            _ => (self.to_big() & ((BigInt::from(1) << width) - 1u8)).into(),
        }
    }

    /// The low `width` bits, read as a signed number.
    #[inline]
    pub fn wrap_signed(&self, width: u32) -> Self {
        match *self {
            _ if width == 0 => Self::ZERO,
            Small(value) if width < 64 => Small(value << (64 - width) >> (64 - width)),
            Small(value) => Small(value),
            Big(_) => {
                let half = Small(1) << (width - 1);
                (self.clone() + half.clone()).wrap_unsigned(width) - half
            }
        }
    }
}

impl From<i64> for Integer {
    #[inline]
    fn from(value: i64) -> Self {
        Small(value)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $checked:expr;)*) => {$(
        impl $operator for Integer {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let small = self.to_i64().zip(other.to_i64()).and_then(|(a, b)| $checked(a, b));
                small.map_or_else(|| self.to_big().$method(other.to_big()).into(), Small)
            }
        }
    )*};
}

operators! {
    Add add i64::checked_add;
    Sub sub i64::checked_sub;
    Mul mul i64::checked_mul;
    Div div i64::checked_div;
    Rem rem i64::checked_rem;
    BitAnd bitand |a, b| Some(a & b);
    BitOr bitor |a, b| Some(a | b);
    BitXor bitxor |a, b| Some(a ^ b);
}

impl Neg for Integer {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Shl<u32> for Integer {
    type Output = Self;

    fn shl(self, places: u32) -> Self {
        if places < 63 { self.mul(Small(1 << places)) } else { (self.to_big() << places).into() }
    }
}

impl Shr<u32> for Integer {
    type Output = Self;

    fn shr(self, places: u32) -> Self {
        match self {
            Small(value) => Small(value >> places.min(63)),
            Big(value) => (*value >> places).into(),
        }
    }
}

impl Ord for Integer {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Integer {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
