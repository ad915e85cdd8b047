//! Floating-point numbers as decimal text: read exactly, and written with the digits that MLIR writes.

use std::io::Write;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::FloatKind;
use super::exact::Magnitude;

/// No format holds a number with more digits than this before its point, or zeros after it.
const DECIMAL_RANGE: i64 = 5000;
/// No number halfway between two of any format has this many digits.
const DECISIVE_DIGITS: usize = 12_000;
/// The digits of the form that is tried first.
const SHORT: u32 = 6;
/// The most zeros that a number is padded with before it takes an exponent instead.
const PADDING: i64 = 3;

/// 59/196 is just under the number of decimal digits in a bit.
fn digits_in(bits: u64) -> u64 {
    bits * 59 / 196
}

impl FloatKind {
    /// The bits of the number nearest to `text`, such as `12.5e-3`, which has no sign of its own.
    /// There are none if `text` is no number, or the format cannot be negative.
    #[inline]
    pub fn from_decimal(self, is_negative: bool, text: impl AsRef<[u8]>) -> Option<u128> {
        let bytes = text.as_ref();
        let text = || str::from_utf8(bytes).ok();
        match self {
            Self::F32 => {
                let size = short_f32(bytes).or_else(|| text()?.parse().ok())?;
                Some(if is_negative { -size } else { size }.to_bits().into())
            }
            Self::F64 => {
                Some(u128::from(is_negative) << 63 | u128::from(text()?.parse::<f64>().ok()?.to_bits()))
            }
            _ if is_negative && !self.layout().is_signed() => None,
            _ => Some(self.layout().encode(is_negative, read_magnitude(text()?)?)),
        }
    }

    /// Writes the number with these `bits` so that it reads back the same: in six digits if they are
    /// enough, or else in full, or else as its bits. Returns whether it wrote the bits.
    pub(crate) fn write(self, bits: u128, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if let (is_negative, Magnitude::Finite { significand, exponent }) = self.layout().decode(bits) {
            out.extend(is_negative.then_some(b'-'));
            let unsigned = out.len();
            Decimal::new(significand, exponent, SHORT).write_short(out);
            if self.from_decimal(is_negative, &out[unsigned..]) == Some(bits) {
                return false;
            }
            out.truncate(unsigned);
            let precision = 2 + digits_in(self.precision().into()) as u32;
            if Decimal::new(significand, exponent, precision).write_full(precision, out) {
                return false;
            }
        }
        out.truncate(start);
        write!(out, "0x{bits:X}").expect("writing to memory cannot fail");
        true
    }
}

/// Reads the form that is printed most, `1.234567e-01`, where a single exact operation gives its value.
#[inline]
fn short_f32(text: &[u8]) -> Option<f32> {
    const POWERS: [f32; 11] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];
    let &[a, b'.', b, c, d, e, f, g, b'e', sign @ (b'+' | b'-'), b'0', power] = text else { return None };
    let digits = [a, b, c, d, e, f, g, power].map(|digit| i32::from(digit.wrapping_sub(b'0')));
    let whole = digits[..7].iter().fold(0, |whole, digit| whole * 10 + digit) as f32;
    let power = if sign == b'-' { -digits[7] } else { digits[7] } - SHORT as i32;
    let scale =
        POWERS.get(power.unsigned_abs() as usize).filter(|_| digits.iter().all(|&digit| digit < 10))?;
    Some(if power < 0 { whole / scale } else { whole * scale })
}

/// The value of `text`, to more bits than any format keeps, the last of them set if any were lost.
fn read_magnitude(text: &str) -> Option<Magnitude> {
    const KEPT_BITS: i64 = 124;
    const ZERO: Magnitude = Magnitude::Finite { significand: 0, exponent: 0 };
    let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut power = i64::from(power.parse::<f64>().ok()? as i32) - fraction.len() as i64;
    let mut digits: Vec<u8> =
        whole.bytes().chain(fraction.bytes()).skip_while(|&digit| digit == b'0').collect();
    if digits.len() > DECISIVE_DIGITS {
        power += (digits.len() - DECISIVE_DIGITS) as i64 - 1;
        let is_inexact = digits.drain(DECISIVE_DIGITS..).any(|digit| digit != b'0');
        digits.push(b'0' + u8::from(is_inexact));
    }
    match power + digits.len() as i64 {
        size if digits.is_empty() || size < -DECIMAL_RANGE => return Some(ZERO),
        DECIMAL_RANGE.. => return Some(Magnitude::Infinite),
        _ => {}
    }
    let fives = |count: i64| BigUint::from(5u8).pow(count.max(0) as u32);
    let (numerator, denominator) = (BigUint::parse_bytes(&digits, 10)? * fives(power), fives(-power));
    let shift = KEPT_BITS + denominator.bits() as i64 - numerator.bits() as i64;
    let (numerator, denominator) = (numerator << shift.max(0), denominator << (-shift).max(0));
    let significand =
        (&numerator / &denominator).to_u128()? | u128::from(!(numerator % denominator).is_zero());
    Some(Magnitude::Finite { significand, exponent: power - shift })
}

/// `digits * 10^power`, with no zero at the end of `digits`.
struct Decimal {
    digits: u128,
    power: i64,
}

impl Decimal {
    /// `significand * 2^exponent` in at most `precision` digits. Like MLIR, it cuts the number to about
    /// that length before it rounds, so the last digit may be one too low.
    fn new(significand: u128, exponent: i64, precision: u32) -> Self {
        if significand == 0 {
            return Self { digits: 0, power: 0 };
        }
        let zeros = significand.trailing_zeros();
        let Self { mut digits, mut power } =
            Self::cut(significand >> zeros, exponent + i64::from(zeros), precision);
        let excess = (digits.ilog10() + 1).saturating_sub(precision);
        if excess > 0 {
            digits = (digits / 10u128.pow(excess - 1) + 5) / 10;
            power += i64::from(excess);
        }
        while digits.is_multiple_of(10) {
            digits /= 10;
            power += 1;
        }
        Self { digits, power }
    }

    fn cut(significand: u128, exponent: i64, precision: u32) -> Self {
        let needed_bits = (u64::from(precision) * 196).div_ceil(59);
        let removable = |bits: u64| digits_in(bits.saturating_sub(needed_bits)) as u32;
        let (base, count) = (if exponent < 0 { 5u128 } else { 2 }, exponent.unsigned_abs() as u32);
        let (digits, removed) = match base.checked_pow(count).and_then(|scale| scale.checked_mul(significand))
        {
            Some(whole) => {
                let removed = removable((whole.ilog2() + 1).into());
                (whole / 10u128.pow(removed), removed)
            }
            None => {
                let whole = BigUint::from(base).pow(count) * significand;
                let removed = removable(whole.bits());
                let digits = (whole / BigUint::from(10u8).pow(removed)).to_u128();
                (digits.expect("no format needs more digits than fit"), removed)
            }
        };
        Self { digits, power: exponent.min(0) + i64::from(removed) }
    }

    /// Writes `1.500000e+03`.
    fn write_short(&self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let (first, rest) = buffer.format(self.digits).as_bytes().split_at(1);
        let power = self.power + rest.len() as i64;
        out.extend([first[0], b'.']);
        out.extend_from_slice(rest);
        out.extend(std::iter::repeat_n(b'0', SHORT as usize - rest.len()));
        out.extend([b'e', if power < 0 { b'-' } else { b'+' }]);
        out.extend((power.abs() < 10).then_some(b'0'));
        out.extend_from_slice(buffer.format(power.abs()).as_bytes());
    }

    /// Writes `1234.5678` or `1.2345678E+20`, unless the number would have no point.
    fn write_full(&self, precision: u32, out: &mut Vec<u8>) -> bool {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits);
        let whole = self.power + digits.len() as i64;
        let written = if self.power > PADDING || whole > precision.into() || 1 - whole > PADDING {
            let (first, rest) = digits.split_at(1);
            write!(out, "{first}.{rest:0<1}E{:+}", whole - 1)
        } else if self.power >= 0 {
            return false;
        } else if whole > 0 {
            write!(out, "{}.{}", &digits[..whole as usize], &digits[whole as usize..])
        } else {
            write!(out, "0.{digits:0>width$}", width = -self.power as usize)
        };
        written.is_ok()
    }
}
