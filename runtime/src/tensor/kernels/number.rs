//! Arithmetic that is the same for floats and integers. Integers wrap around.

use std::ops::{Add, Mul, Sub};

use crate::tensor::Element;

pub(super) trait Number: Element + Copy + PartialOrd {
    const ZERO: Self;
    const ONE: Self;
    /// What the maximum of no numbers is.
    const LOWEST: Self;
    /// What the minimum of no numbers is.
    const HIGHEST: Self;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn total(numbers: &[Self]) -> Self;

    /// The greater number, or a NaN if either is one.
    #[inline]
    fn greater(self, other: Self) -> Self {
        if self < other || other.is_unordered() { other } else { self }
    }

    /// The lesser number, or a NaN if either is one.
    #[inline]
    fn lesser(self, other: Self) -> Self {
        if other < self || other.is_unordered() { other } else { self }
    }

    #[inline]
    fn is_unordered(self) -> bool {
        self.partial_cmp(&self).is_none()
    }
}

macro_rules! numbers {
    ($($rust:ident)*: $lowest:ident, $highest:ident, $plus:ident, $minus:ident, $times:ident, $wide:ty) => {$(
        impl Number for $rust {
            const ZERO: Self = 0 as Self;
            const ONE: Self = 1 as Self;
            const LOWEST: Self = Self::$lowest;
            const HIGHEST: Self = Self::$highest;

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.$plus(other)
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                self.$minus(other)
            }

            #[inline]
            fn times(self, other: Self) -> Self {
                self.$times(other)
            }

            /// The wide type keeps rounding errors from growing with the count.
            fn total(numbers: &[Self]) -> Self {
                numbers.iter().fold(<$wide>::ZERO, |sum, &number| sum.plus(number.into())) as Self
            }
        }
    )*};
}

numbers!(f32 f64: NEG_INFINITY, INFINITY, add, sub, mul, f64);
numbers!(i32 i64: MIN, MAX, wrapping_add, wrapping_sub, wrapping_mul, i64);
