//! Numbers, and whether they fit their types.

use num_bigint::BigInt;
use weft_ir::prelude::*;

use crate::lexer::{ascii, hex_digit};
use crate::reader::Reader;

/// A number whose type is not known yet.
#[derive(Clone, Copy)]
pub(crate) struct Number<'a> {
    pub start: usize,
    pub is_negative: bool,
    pub is_float: bool,
    pub digits: &'a [u8],
}

impl Number<'_> {
    /// The value of an integer.
    #[inline]
    fn integer(self) -> Integer {
        let (digits, radix, surely_small) =
            self.digits.strip_prefix(b"0x").map_or((self.digits, 10, 18), |digits| (digits, 16, 15));
        if digits.len() <= surely_small {
            let size =
                digits.iter().fold(0, |size, &digit| size * i64::from(radix) + i64::from(hex_digit(digit)));
            return Integer::Small(if self.is_negative { -size } else { size });
        }
        let size = big_integer(digits, radix);
        Integer::from(if self.is_negative { -size } else { size })
    }
}

/// Reads a long number by halves, since digit by digit would take quadratic time.
fn big_integer(digits: &[u8], radix: u32) -> BigInt {
    const SHORT: usize = 2000;
    if digits.len() <= SHORT || radix == 16 {
        return BigInt::parse_bytes(digits, radix).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    big_integer(high, radix) * BigInt::from(radix).pow(low.len() as u32) + big_integer(low, radix)
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn read_number(&mut self) -> Result<Number<'a>> {
        let (start, is_negative) = (self.token.start, self.accept("-"));
        match self.token.kind {
            TokenKind::Integer => Ok(Number { start, is_negative, is_float: false, digits: self.bump() }),
            TokenKind::Float => Ok(Number { start, is_negative, is_float: true, digits: self.bump() }),
            _ => Err(self.missing("constant integer or floating point value")),
        }
    }

    /// Reads an integer of any size, with an optional sign. `true` is 1 and `false` 0.
    pub fn read_integer(&mut self) -> Result<Integer> {
        if self.at("true") || self.at("false") {
            return Ok(Integer::Small((self.bump() == b"true").into()));
        }
        let (start, is_negative) = (self.token.start, self.accept("-"));
        let digits = self.take(TokenKind::Integer, "integer value")?;
        Ok(Number { start, is_negative, is_float: false, digits }.integer())
    }

    /// Reads an integer with no sign that fits in `T`. A message calls it `what`.
    pub fn read_small<T: TryFrom<i64>>(&mut self, what: &str) -> Result<T> {
        let (start, digits) = (self.token.start, self.take(TokenKind::Integer, what)?);
        let value = match (Number { start, is_negative: false, is_float: false, digits }).integer() {
            Integer::Small(value) => T::try_from(value).ok(),
            Integer::Big(_) => None,
        };
        value.ok_or_else(|| {
            self.error_at(start, format_args!("expected {what}, but this number is too large"))
        })
    }

    /// The value of `number`, which must fit the integer or `index` type `ty`. One of a signless type may be
    /// written as signed or as unsigned.
    #[inline]
    pub fn integer_of_type(&self, number: Number, ty: Type) -> Result<Integer> {
        let wrong = |message: &str| Err(self.error_at(number.start, message));
        let (width, signedness) = match *ty.kind(self.cx) {
            _ if number.is_float => return wrong("floating point value not valid for specified type"),
            TypeKind::Integer(width, signedness) => (u64::from(width), signedness),
            TypeKind::Index => (64, Signedness::Signed),
            _ => return wrong("integer literal not valid for specified type"),
        };
        if number.is_negative && signedness == Signedness::Unsigned {
            return wrong("negative integer literal not valid for unsigned integer type");
        }
        let value = number.integer();
        let bits = match &value {
            Integer::Small(0) => return Ok(value),
            &Integer::Small(small) => {
                u64::from(64 - (if small < 0 { !small } else { small }).leading_zeros())
            }
            Integer::Big(big) if number.is_negative => (!&**big).bits(),
            Integer::Big(big) => big.bits(),
        };
        let sign_bits = u64::from(number.is_negative || signedness == Signedness::Signed);
        if bits + sign_bits <= width {
            Ok(value)
        } else {
            wrong("integer constant out of range for its type")
        }
    }

    /// The bits of `number` in `format`. A hexadecimal integer gives them as they are.
    #[inline]
    pub fn float_bits(&self, number: Number, format: FloatKind) -> Result<u128> {
        let error = |message: &str| self.error_at(number.start, message);
        if number.is_float {
            return format
                .from_decimal(number.is_negative, number.digits)
                .ok_or_else(|| error("this floating point type has no negative values"));
        }
        let Some(digits) = number.digits.strip_prefix(b"0x") else {
            let error = error("unexpected decimal integer literal for a floating point value");
            return Err(error.note("add a trailing dot to make the literal a float"));
        };
        if number.is_negative {
            return Err(error("hexadecimal float literal should not have a leading minus"));
        }
        let bits = u128::from_str_radix(ascii(digits), 16).ok();
        bits.filter(|bits| bits.unbounded_shr(format.width()) == 0)
            .ok_or_else(|| error("hexadecimal float constant out of range for type"))
    }

    /// Reads `7`, `-1.5 : f32` and the like.
    pub fn number_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        let number = self.read_number()?;
        let ty = self.optional_type(given)?.unwrap_or(if number.is_float { Type::F64 } else { Type::I64 });
        if let Some(format) = ty.float_kind(self.cx) {
            return Ok(FloatAttr::from_bits(self.cx, ty, self.float_bits(number, format)?).into());
        }
        Ok(match self.integer_of_type(number, ty)? {
            Integer::Small(value) => IntegerAttr::get(self.cx, ty, value).into(),
            Integer::Big(value) => IntegerAttr::get_big(self.cx, ty, &value).into(),
        })
    }
}
