//! The element types of printed memrefs, formatted as C++ streams format them.

use std::io::Write;

pub(super) trait Element: Copy + PartialEq {
    fn write(self, text: &mut Vec<u8>);

    /// Whether `verifyMemRef*` accepts this for `expected`.
    fn matches(self, expected: Self) -> bool {
        self == expected
    }
}

macro_rules! integer_elements {
    ($($type:ty),*) => {$(
        impl Element for $type {
            fn write(self, text: &mut Vec<u8>) {
                _ = write!(text, "{self}");
            }
        }
    )*};
}
integer_elements!(i16, i32, i64, u64);

/// C++ takes an 8-bit integer for a character.
impl Element for i8 {
    fn write(self, text: &mut Vec<u8>) {
        text.push(self as u8);
    }
}

impl Element for f64 {
    fn write(self, text: &mut Vec<u8>) {
        if self.is_nan() {
            return text.extend_from_slice(if self.is_sign_negative() { b"-nan" } else { b"nan" });
        }
        let mut buffer = [0_u8; 32];
        // SAFETY: the format takes one double, and needs fewer than 32 bytes for it.
        let length =
            unsafe { libc::snprintf(buffer.as_mut_ptr().cast(), buffer.len(), c"%g".as_ptr(), self) };
        text.extend_from_slice(&buffer[..length as usize]);
    }

    fn matches(self, expected: Self) -> bool {
        is_close(self, expected, 1e-12)
    }
}

impl Element for f32 {
    fn write(self, text: &mut Vec<u8>) {
        f64::from(self).copysign(if self.is_sign_negative() { -1.0 } else { 1.0 }).write(text);
    }

    fn matches(self, expected: Self) -> bool {
        is_close(self.into(), expected.into(), 1e-6)
    }
}

fn is_close(actual: f64, expected: f64, tolerance: f64) -> bool {
    actual.is_finite() && expected.is_finite() && (actual - expected).abs() <= tolerance * expected.abs()
}

#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(super) struct F16(pub u16);

impl Element for F16 {
    fn write(self, text: &mut Vec<u8>) {
        let (exponent, fraction) = (i32::from(self.0 >> 10 & 0x1f), f64::from(self.0 & 0x3ff));
        let magnitude = match exponent {
            0 => fraction * 2_f64.powi(-24),
            0x1f if fraction == 0.0 => f64::INFINITY,
            0x1f => f64::NAN,
            _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
        };
        magnitude.copysign(if self.0 >> 15 == 1 { -1.0 } else { 1.0 }).write(text);
    }
}

#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(super) struct BF16(pub u16);

impl Element for BF16 {
    fn write(self, text: &mut Vec<u8>) {
        f32::from_bits(u32::from(self.0) << 16).write(text);
    }
}

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub(super) struct Complex<T>(T, T);

impl<T: Element> Element for Complex<T> {
    fn write(self, text: &mut Vec<u8>) {
        text.push(b'(');
        self.0.write(text);
        text.push(b',');
        self.1.write(text);
        text.push(b')');
    }
}

/// A vector of at least two elements.
impl<T: Element, const N: usize> Element for [T; N] {
    fn write(self, text: &mut Vec<u8>) {
        let is_nested = size_of::<T>() > size_of::<f64>();
        for (index, element) in self.into_iter().enumerate() {
            text.extend_from_slice(match index {
                0 => b"(",
                _ if !is_nested => b", ",
                _ if index == N - 1 => b",  ",
                _ => b",   ",
            });
            element.write(text);
        }
        text.push(b')');
    }
}
