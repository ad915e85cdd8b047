//! From the bits of any format to an exact number, and back with rounding to nearest, ties to even.

use super::{Layout, Specials};

/// A floating-point value, less its sign.
#[derive(Clone, Copy)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`.
    Finite {
        significand: u128,
        exponent: i64,
    },
    Infinite,
    /// The fraction, at the top of the 128 bits.
    Nan(u128),
}

fn ones(count: u32) -> u128 {
    !u128::MAX.unbounded_shl(count)
}

impl Layout {
    /// Only `f8E8M0FNU` has no sign. It has no zero either.
    pub fn is_signed(self) -> bool {
        self.width > self.exponent_bits
    }

    fn sign_mask(self) -> u128 {
        u128::from(self.is_signed()) << (self.width - 1)
    }

    /// The bits below the exponent. In `f80` they hold the leading one too.
    fn stored_bits(self) -> u32 {
        self.width - self.exponent_bits - u32::from(self.is_signed())
    }

    /// The exponent field of the smallest normal number.
    fn lowest_field(self) -> i64 {
        self.is_signed().into()
    }

    pub fn decode(self, bits: u128) -> (bool, Magnitude) {
        let (unsigned, fraction_bits) = (bits & !self.sign_mask(), self.precision - 1);
        let (field, fraction) = (unsigned >> self.stored_bits(), bits & ones(fraction_bits));
        let is_special = match self.specials {
            Specials::Ieee => field == ones(self.exponent_bits),
            Specials::AllOnesNan => unsigned == ones(self.width) & !self.sign_mask(),
            Specials::NegativeZeroNan => bits == self.sign_mask(),
            Specials::Finite => false,
        };
        let is_normal = field as i64 >= self.lowest_field();
        // A stored leading bit that belies the exponent makes a pattern that no arithmetic gives.
        let is_malformed =
            self.stored_bits() == self.precision && (bits >> fraction_bits & 1 == 1) != is_normal;
        let magnitude = match self.specials {
            Specials::Ieee if is_special && fraction == 0 && !is_malformed => Magnitude::Infinite,
            Specials::Ieee if is_special || is_malformed => Magnitude::Nan(fraction << (128 - fraction_bits)),
            _ if is_special => Magnitude::Nan(0),
            _ => Magnitude::Finite {
                significand: fraction | u128::from(is_normal) << fraction_bits,
                exponent: (field as i64).max(self.lowest_field()) - self.bias - i64::from(fraction_bits),
            },
        };
        (bits != unsigned, magnitude)
    }

    pub fn encode(self, is_negative: bool, magnitude: Magnitude) -> u128 {
        let fraction_bits = self.precision - 1;
        let all_ones = ones(self.exponent_bits + fraction_bits);
        let infinity = ones(self.exponent_bits) << fraction_bits;
        let (largest, overflow) = match self.specials {
            Specials::Ieee => (infinity - 1, infinity),
            Specials::AllOnesNan => (all_ones - 1, all_ones),
            Specials::NegativeZeroNan => (all_ones, self.sign_mask()),
            Specials::Finite => (all_ones, all_ones),
        };
        let rank = match magnitude {
            Magnitude::Finite { significand, exponent } => {
                self.rank_of(significand, exponent).filter(|&rank| rank <= largest).unwrap_or(overflow)
            }
            Magnitude::Nan(fraction) if self.specials == Specials::Ieee => {
                infinity | (fraction | 1 << 127) >> (128 - fraction_bits)
            }
            Magnitude::Nan(_) | Magnitude::Infinite => overflow,
        };
        let keeps_sign = is_negative && (rank != 0 || self.specials != Specials::NegativeZeroNan);
        let sign = if keeps_sign { self.sign_mask() } else { 0 };
        let field = rank >> fraction_bits;
        let leading_one = u128::from(self.stored_bits() == self.precision && field != 0) << fraction_bits;
        sign | field << self.stored_bits() | leading_one | rank & ones(fraction_bits)
    }

    /// The exponent field and fraction of the nearest number, as one integer; none if it is far too large.
    fn rank_of(self, significand: u128, exponent: i64) -> Option<u128> {
        let Some(top_bit) = significand.checked_ilog2() else { return Some(0) };
        let fraction_bits = self.precision - 1;
        let field = (exponent + i64::from(top_bit) + self.bias).max(self.lowest_field());
        if field >= 1 << self.exponent_bits {
            return None;
        }
        let dropped = field - self.bias - i64::from(fraction_bits) - exponent;
        let rounded = match dropped {
            ..=0 => significand << -dropped,
            1..=127 => {
                let (kept, rest) = (significand >> dropped, significand & ones(dropped as u32));
                kept + u128::from(rest + (kept & 1) > 1 << (dropped - 1))
            }
            _ => 0,
        };
        // The leading one adds to the field, so a carry or a subnormal number needs no care.
        Some((((field as u128) << fraction_bits) + rounded).saturating_sub(1 << fraction_bits))
    }
}
