//! The bits of constant numbers, and their text.

use weft_dialects::llvm;
use weft_ir::AttributeKind;
use weft_ir::num_bigint::{BigInt, Sign};
use weft_ir::prelude::*;

use super::Constant;
use crate::llvm_ir::writer::Writer;

/// The bits of a number, which may be more or fewer than its type has: they extend with their sign.
pub(super) enum Bits {
    Narrow(i128),
    Wide(BigInt),
}

impl Bits {
    pub fn to_big(&self) -> BigInt {
        match self {
            Self::Narrow(bits) => (*bits).into(),
            Self::Wide(bits) => bits.clone(),
        }
    }

    /// The low 128 bits.
    pub fn low(&self) -> u128 {
        match self {
            Self::Narrow(bits) => *bits as u128,
            Self::Wide(bits) => (bits & BigInt::from(u128::MAX)).try_into().unwrap_or(0),
        }
    }
}

/// The bytes of a `dense` or `dense_resource` attribute, and the type of its scalars.
pub(super) fn storage(cx: &Context, data: Attribute) -> Option<(&[u8], Type)> {
    let (bytes, ty) = match data.kind(cx) {
        AttributeKind::DenseElements(ty, bytes) => (bytes, ty),
        AttributeKind::DenseResource(ty, resource) => (&resource.blob()?.data, ty),
        _ => return None,
    };
    let element = ty.element_or_self(cx);
    Some((bytes, element.cast::<ComplexType>(cx).map_or(element, |complex| complex.element(cx))))
}

pub(super) fn is_splat(cx: &Context, data: Attribute) -> bool {
    data.cast::<DenseElementsAttr>(cx).is_some_and(|dense| {
        DenseElementsAttr::element_size(cx, dense.ty(cx).element_or_self(cx)) == Some(dense.bytes(cx).len())
    })
}

/// The bits of `constant`, if it is a number that can stand for one of type `ty`.
#[inline]
pub(super) fn bits(cx: &Context, constant: &Constant, ty: Type) -> Option<Bits> {
    let width = ty.bit_width(cx)?;
    let (written, bits) = match *constant {
        Constant::Zero => (ty, Bits::Narrow(0)),
        Constant::Attribute(value) => match value.kind(cx) {
            AttributeKind::Integer(written, Integer::Small(number)) => {
                (*written, Bits::Narrow((*number).into()))
            }
            AttributeKind::Integer(written, number) => (*written, Bits::Wide(number.to_big())),
            AttributeKind::Float(written, bits) => (*written, Bits::Narrow(*bits as i128)),
            _ => return None,
        },
        Constant::Elements(data, index) => element_bits(cx, data, index)?,
        _ => return None,
    };
    match (written.is::<AnyFloat>(cx), ty.is::<AnyFloat>(cx)) {
        _ if written == ty => Some(bits),
        (false, false) if written == Type::I1 => Some(Bits::Narrow((bits.low() & 1) as i128)),
        (false, false) => Some(bits),
        (true, false) => (written.bit_width(cx) == Some(width)).then_some(bits),
        (_, true) => None,
    }
}

fn element_bits(cx: &Context, data: Attribute, index: u64) -> Option<(Type, Bits)> {
    let (bytes, ty) = storage(cx, data)?;
    let size = DenseElementsAttr::element_size(cx, ty)?;
    let index = if is_splat(cx, data) { index as usize % (bytes.len() / size) } else { index as usize };
    Some((ty, decoder(cx, ty)(bytes.chunks_exact(size).nth(index)?)))
}

/// Reads the stored bytes of one scalar of type `ty`.
fn decoder(cx: &Context, ty: Type) -> impl Fn(&[u8]) -> Bits {
    let is_signed = !ty.cast::<IntegerType>(cx).is_some_and(|ty| ty.signedness(cx) == Signedness::Unsigned);
    let width = ty.bit_width(cx).unwrap_or(64).max(1);
    move |bytes| {
        if width >= 128 {
            let number = BigInt::from_bytes_le(Sign::Plus, bytes);
            let is_negative = is_signed && number.bit(u64::from(width) - 1);
            return Bits::Wide(if is_negative { number - (BigInt::from(1) << width) } else { number });
        }
        let number = bytes.iter().rev().fold(0, |number, &byte| number << 8 | i128::from(byte));
        Bits::Narrow(if is_signed { number << (128 - width) >> (128 - width) } else { number })
    }
}

/// The first `count` scalars of `constant`, if they are stored in a row and as the type `ty`.
pub(super) fn row<'a>(
    cx: &'a Context,
    constant: &Constant,
    ty: Type,
    count: u64,
) -> Option<impl Iterator<Item = Bits> + use<'a>> {
    let &Constant::Elements(data, first) = constant else { return None };
    let (bytes, _) = storage(cx, data).filter(|stored| stored.1 == ty && ty.bit_width(cx).is_some())?;
    let scalars = bytes.chunks_exact(DenseElementsAttr::element_size(cx, ty)?).skip(first as usize);
    let decode = decoder(cx, ty);
    (scalars.len() as u64 >= count).then(|| scalars.take(count as usize).map(decode))
}

impl Writer<'_> {
    pub(super) fn scalar(&mut self, bits: Bits, ty: Type) -> &mut Self {
        let (cx, low) = (self.ir, bits.low());
        match ty.float_kind(cx) {
            None => match ty.bit_width(cx).unwrap_or(0) {
                0 | 1 => self.put(if low & 1 == 0 { "false" } else { "true" }),
                width @ ..=64 => self.put((low as i64) << (64 - width) >> (64 - width)),
                _ => self.put(format_args!("{}", IntegerAttr::get_big(cx, ty, &bits.to_big()).to_big(cx))),
            },
            Some(FloatKind::F16) => self.put(format_args!("0xH{:04X}", low as u16)),
            Some(FloatKind::BF16) => self.put(format_args!("0xR{:04X}", low as u16)),
            Some(FloatKind::F32) => self.double(widen(low as u32)),
            Some(FloatKind::F80) => self.put(format_args!("0xK{:020X}", low << 48 >> 48)),
            Some(FloatKind::F128) => self.put(format_args!("0xL{:032X}", low.rotate_left(64))),
            Some(_) if ty.is::<llvm::Float>(cx) => self.double(f64::from_bits(low as u64)),
            Some(_) => self.mismatch(ty),
        }
    }

    /// Writes a `float` or a `double`: in decimal if seven digits are exact.
    pub(in crate::llvm_ir) fn double(&mut self, number: f64) -> &mut Self {
        let decimal = format!("{number:.6e}");
        match decimal.split_once('e').filter(|_| decimal.parse() == Ok(number)) {
            Some((digits, exponent)) => {
                self.put(format_args!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0)))
            }
            None => self.put(format_args!("0x{:016X}", number.to_bits())),
        }
    }
}

/// The `double` that LLVM IR writes a `float` as. A cast could change a NaN's bits.
fn widen(bits: u32) -> f64 {
    let (number, bits) = (f32::from_bits(bits), u64::from(bits));
    if number.is_nan() {
        f64::from_bits(bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29)
    } else {
        number.into()
    }
}
