//! Constant vectors and tensors.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};

use super::{
    ArrayAttr, Attribute, AttributeKind, DenseI32ArrayAttr, DenseI64ArrayAttr, FloatAttr, IntegerAttr,
    attribute_view,
};
use crate::{Context, Type, TypeKind};

attribute_view! {
    /// Any constant of a shaped type: `dense`, `sparse` or `dense_resource`.
    ElementsAttr, "a constant vector or tensor",
    AttributeKind::DenseElements(..)
        | AttributeKind::DenseStrings(..)
        | AttributeKind::Sparse(..)
        | AttributeKind::DenseResource(..)
}

impl ElementsAttr {
    /// The constant of shaped type `ty` with these `strings`: all of them, or one for a splat.
    pub fn from_strings(cx: &Context, ty: Type, mut strings: Vec<Vec<u8>>) -> Self {
        if strings.iter().all(|text| *text == strings[0]) {
            strings.truncate(1);
        }
        Self(Attribute::get(cx, AttributeKind::DenseStrings(ty, strings)))
    }
}

impl Attribute {
    /// `array<element: ...>`, from elements stored as [`DenseElementsAttr`] stores them.
    pub fn dense_array(cx: &Context, element: Type, bytes: Vec<u8>) -> Self {
        fn numbers<T, const N: usize>(bytes: &[u8], read: fn([u8; N]) -> T) -> Vec<T> {
            bytes.as_chunks().0.iter().copied().map(read).collect()
        }
        match element {
            Type::I32 => DenseI32ArrayAttr::get(cx, &numbers(&bytes, i32::from_le_bytes)).into(),
            Type::I64 => DenseI64ArrayAttr::get(cx, &numbers(&bytes, i64::from_le_bytes)).into(),
            _ => Self::get(cx, AttributeKind::DenseArray(element, bytes)),
        }
    }
}

attribute_view! {
    /// `dense<[1, 2]> : tensor<2xi32>`: integers, floats or complex numbers.
    ///
    /// Elements are stored little-endian in row-major order, each in whole bytes (`i1` too), with
    /// unused bits clear. If all are equal, only one is stored.
    DenseElementsAttr, "a dense constant", AttributeKind::DenseElements(..)
}

impl DenseElementsAttr {
    /// The bytes that one element of type `element` takes, if it can be one.
    pub fn element_size(cx: &Context, element: Type) -> Option<usize> {
        match *element.kind(cx) {
            TypeKind::Index => Some(8),
            TypeKind::Complex(part) => Some(2 * Self::element_size(cx, part)?),
            _ => Some(element.bit_width(cx)?.div_ceil(8).max(1) as usize),
        }
    }

    /// The constant of shaped type `ty` that is stored as `bytes`: every element, or one for a splat.
    pub fn from_bytes(cx: &Context, ty: Type, mut bytes: Vec<u8>) -> Self {
        let size = Self::element_size(cx, ty.element_or_self(cx)).expect("dense elements are numbers");
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        bytes.shrink_to_fit();
        Self(Attribute::get(cx, AttributeKind::DenseElements(ty, bytes)))
    }

    /// The bits in use of the last byte of a number of type `ty`.
    #[inline]
    pub fn top_byte_mask(cx: &Context, ty: Type) -> u8 {
        match *ty.kind(cx) {
            TypeKind::Complex(part) => Self::top_byte_mask(cx, part),
            TypeKind::Integer(0, _) => 0,
            _ => u8::MAX >> (ty.bit_width(cx).unwrap_or(0).wrapping_neg() % 8),
        }
    }

    /// The constant whose [packed](Self::packed) form is `bytes`, if there are as many as `ty` needs.
    pub fn from_packed(cx: &Context, ty: Type, mut bytes: Vec<u8>) -> Option<Self> {
        let (element, count) = (ty.element_or_self(cx), ty.element_count(cx));
        let size = Self::element_size(cx, element)?;
        if element.bit_width(cx) == Some(1) && !matches!(bytes[..], [0 | u8::MAX]) {
            let count = count.filter(|count| count.div_ceil(8) == bytes.len() as u64)? as usize;
            bytes = (0..count).map(|index| bytes[index / 8] >> (index % 8)).collect();
        } else if bytes.len() != size && count?.checked_mul(size as u64)? != bytes.len() as u64 {
            return None;
        }
        let mask = Self::top_byte_mask(cx, element);
        if mask != u8::MAX {
            let part_size = if element.bit_width(cx).is_some() { size } else { size / 2 };
            bytes.chunks_exact_mut(part_size).for_each(|part| part[part_size - 1] &= mask);
        }
        Some(Self::from_bytes(cx, ty, bytes))
    }

    /// The bytes as hexadecimal text and bytecode hold them: as stored, but with eight `i1` to a byte.
    pub fn packed(self, cx: &Context) -> Cow<'_, [u8]> {
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
        match (self.ty(cx).element_or_self(cx).bit_width(cx), self.bytes(cx)) {
            (Some(1), &[splat]) => vec![splat * u8::MAX].into(),
            (Some(1), bits) => bits.chunks(8).map(pack).collect(),
            (_, bytes) => bytes.into(),
        }
    }

    /// The constant of shaped type `ty` with these `elements`: all of them, or one for a splat.
    ///
    /// Each is an integer, a float, or an array of two of those for a complex number.
    pub fn get(cx: &Context, ty: Type, elements: impl IntoIterator<Item = impl Into<Attribute>>) -> Self {
        let mut bytes = Vec::new();
        elements.into_iter().for_each(|element| encode(cx, element.into(), &mut bytes));
        Self::from_bytes(cx, ty, bytes)
    }

    fn parts(self, cx: &Context) -> (Type, &[u8]) {
        let AttributeKind::DenseElements(ty, bytes) = self.kind(cx) else { unreachable!() };
        (*ty, bytes)
    }

    /// The shaped type.
    pub fn ty(self, cx: &Context) -> Type {
        self.parts(cx).0
    }

    /// The stored bytes: those of a single element for a splat.
    pub fn bytes(self, cx: &Context) -> &[u8] {
        self.parts(cx).1
    }

    fn stored(self, cx: &Context) -> std::slice::ChunksExact<'_, u8> {
        let size = Self::element_size(cx, self.ty(cx).element_or_self(cx));
        self.bytes(cx).chunks_exact(size.unwrap_or(1))
    }

    /// The value that every element has, if there is one.
    pub fn splat(self, cx: &Context) -> Option<Attribute> {
        (self.stored(cx).len() == 1).then(|| decode(cx, self.ty(cx).element_or_self(cx), self.bytes(cx)))
    }

    /// The element at a row-major `index`.
    pub fn element(self, cx: &Context, index: usize) -> Option<Attribute> {
        let decode = |bytes| decode(cx, self.ty(cx).element_or_self(cx), bytes);
        self.splat(cx).or_else(|| self.stored(cx).nth(index).map(decode))
    }

    /// Every element in row-major order; a splat repeats.
    pub fn elements(self, cx: &Context) -> impl Iterator<Item = Attribute> {
        let count = self.ty(cx).element_count(cx).unwrap_or(0) as usize;
        (0..count).filter_map(move |index| self.element(cx, index))
    }
}

fn encode(cx: &Context, element: Attribute, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    if let Some(integer) = element.cast::<IntegerAttr>(cx) {
        bytes.extend(integer.to_unsigned(cx).to_bytes_le().1);
    } else if let Some(float) = element.cast::<FloatAttr>(cx) {
        bytes.extend(float.bits(cx).to_le_bytes());
    } else {
        let parts = element.cast::<ArrayAttr>(cx).expect("dense elements are numbers");
        return parts.elements(cx).iter().for_each(|&part| encode(cx, part, bytes));
    }
    let size = element.ty(cx).and_then(|ty| DenseElementsAttr::element_size(cx, ty));
    bytes.resize(start + size.unwrap_or(0), 0);
}

fn decode(cx: &Context, ty: Type, bytes: &[u8]) -> Attribute {
    let low_bits = || bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    match *ty.kind(cx) {
        TypeKind::Complex(part) => {
            ArrayAttr::get(cx, bytes.chunks(bytes.len() / 2).map(|half| decode(cx, part, half))).into()
        }
        TypeKind::Float(_) => FloatAttr::from_bits(cx, ty, low_bits()).into(),
        _ if bytes.len() <= 8 => IntegerAttr::get(cx, ty, low_bits() as i64).into(),
        _ => IntegerAttr::get_big(cx, ty, &BigInt::from_bytes_le(Sign::Plus, bytes)).into(),
    }
}
