//! Integer, boolean and floating-point attributes.

use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;

use super::{Attribute, AttributeKind, attribute_view};
use crate::types::{FloatKind, Signedness};
use crate::{Context, Parser, Result, Type, TypeKind};

/// A whole number of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Integer {
    /// A number that fits in 64 signed bits.
    Small(i64),
    /// Any other number.
    Big(Box<BigInt>),
}

impl Integer {
    /// This number as a big integer.
    pub fn to_big(&self) -> BigInt {
        match self {
            Self::Small(value) => (*value).into(),
            Self::Big(value) => (**value).clone(),
        }
    }
}

impl From<BigInt> for Integer {
    fn from(value: BigInt) -> Self {
        value.to_i64().map_or_else(|| Self::Big(value.into()), Self::Small)
    }
}

/// The width of an integer or `index` type, and whether its values are kept unsigned.
#[inline]
fn storage(cx: &Context, ty: Type) -> (u32, bool) {
    match *ty.kind(cx) {
        TypeKind::Integer(width, signedness) => (width, signedness == Signedness::Unsigned),
        TypeKind::Index => (64, false),
        _ => panic!("an integer attribute cannot be of type {}", ty.display(cx)),
    }
}

attribute_view! {
    /// `7 : i32`. The number is signed unless the type is unsigned, so `true` is -1.
    IntegerAttr, "an integer", AttributeKind::Integer(..),
    const ENDS_IN_TYPE: bool = true;
}

impl IntegerAttr {
    /// `value`, wrapped to the width of the integer or `index` type `ty`.
    pub fn get(cx: &Context, ty: Type, value: i64) -> Self {
        let wrapped = match storage(cx, ty) {
            (0, _) => 0,
            (64.., true) if value < 0 => return Self::get_big(cx, ty, &value.into()),
            (64.., _) => value,
            (width, true) => value & ((1u64 << width) - 1) as i64,
            (width, false) => value << (64 - width) >> (64 - width),
        };
        Self::of(cx, ty, Integer::Small(wrapped))
    }

    /// `value`, wrapped to the width of the integer or `index` type `ty`.
    pub fn get_big(cx: &Context, ty: Type, value: &BigInt) -> Self {
        let (width, is_unsigned) = storage(cx, ty);
        let modulus = BigInt::from(1) << width;
        let mut wrapped: BigInt = value & (&modulus - 1);
        if !is_unsigned && width > 0 && wrapped.bit(u64::from(width) - 1) {
            wrapped -= modulus;
        }
        Self::of(cx, ty, wrapped.into())
    }

    /// Integers are interned far more often than all else, so they are found without making a whole kind.
    #[inline]
    pub(super) fn of(cx: &Context, ty: Type, number: Integer) -> Self {
        let is_same = |(ty, number): &(Type, Integer), kind: &AttributeKind| matches!(kind, AttributeKind::Integer(other_ty, other) if ty == other_ty && number == other);
        let (key, own) = ((ty, number), |(ty, number)| AttributeKind::Integer(ty, number));
        Self(Attribute::from_index(cx.0.attributes.intern_by(
            crate::intern::hash_of(&key),
            key,
            is_same,
            own,
        )))
    }

    #[inline]
    fn parts(self, cx: &Context) -> (Type, &Integer) {
        let AttributeKind::Integer(ty, value) = self.kind(cx) else { unreachable!() };
        (*ty, value)
    }

    /// The integer or `index` type.
    #[inline]
    pub fn ty(self, cx: &Context) -> Type {
        self.parts(cx).0
    }

    /// The width in bits; 64 for `index`.
    #[inline]
    pub fn width(self, cx: &Context) -> u32 {
        storage(cx, self.ty(cx)).0
    }

    /// The number, if it fits.
    #[inline]
    pub fn to_i64(self, cx: &Context) -> Option<i64> {
        if let Integer::Small(value) = *self.parts(cx).1 { Some(value) } else { None }
    }

    /// The low 64 bits of the number: all of it, for a type of at most 64 bits.
    #[inline]
    pub fn value(self, cx: &Context) -> i64 {
        let low_bits = || (self.to_big(cx) & BigInt::from(u64::MAX)).to_u64().unwrap_or(0) as i64;
        self.to_i64(cx).unwrap_or_else(low_bits)
    }

    /// The number.
    pub fn to_big(self, cx: &Context) -> BigInt {
        self.parts(cx).1.to_big()
    }

    /// The bits, read as an unsigned number.
    pub fn to_unsigned(self, cx: &Context) -> BigInt {
        let value = self.to_big(cx);
        if value.sign() == Sign::Minus { value + (BigInt::from(1) << self.width(cx)) } else { value }
    }
}

attribute_view! {
    /// `true` or `false`: an integer of type `i1`.
    BoolAttr, "a boolean", AttributeKind::Integer(Type::I1, _),
    fn starts(p: &dyn Parser) -> bool {
        p.at("true") || p.at("false")
    },
    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        p.attribute_of_type(Type::I1)
    }
}

impl BoolAttr {
    /// `true` or `false`.
    pub fn get(cx: &Context, value: bool) -> Self {
        Self(IntegerAttr::get(cx, Type::I1, value.into()).0)
    }

    /// The truth value.
    pub fn value(self, cx: &Context) -> bool {
        IntegerAttr(self.0).value(cx) != 0
    }
}

attribute_view! {
    /// `1.5 : f32`.
    FloatAttr, "a floating-point number", AttributeKind::Float(..),
    const ENDS_IN_TYPE: bool = true;
}

fn format_of(cx: &Context, ty: Type) -> FloatKind {
    ty.float_kind(cx).unwrap_or_else(|| panic!("a float attribute cannot be of type {}", ty.display(cx)))
}

impl FloatAttr {
    /// The number of the floating-point type `ty` that is nearest to `value`.
    pub fn get(cx: &Context, ty: Type, value: f64) -> Self {
        Self::from_bits(cx, ty, format_of(cx, ty).from_f64(value))
    }

    /// The number of the floating-point type `ty` that has these `bits`.
    pub fn from_bits(cx: &Context, ty: Type, bits: u128) -> Self {
        Self(Attribute::get(cx, AttributeKind::Float(ty, bits)))
    }

    fn parts(self, cx: &Context) -> (Type, u128) {
        let AttributeKind::Float(ty, bits) = *self.kind(cx) else { unreachable!() };
        (ty, bits)
    }

    /// The floating-point type.
    pub fn ty(self, cx: &Context) -> Type {
        self.parts(cx).0
    }

    /// The type's format.
    pub fn format(self, cx: &Context) -> FloatKind {
        format_of(cx, self.ty(cx))
    }

    /// The exact bits.
    pub fn bits(self, cx: &Context) -> u128 {
        self.parts(cx).1
    }

    /// The nearest `f64`: exact for every format but `f80` and `f128`.
    pub fn value(self, cx: &Context) -> f64 {
        self.format(cx).to_f64(self.bits(cx))
    }
}
