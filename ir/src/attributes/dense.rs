//! Constant vectors and tensors.

use num_bigint::{BigInt, Sign};

use super::{ArrayAttr, Attribute, AttributeKind, FloatAttr, IntegerAttr, attribute_view};
use crate::{Context, Type, TypeKind};

attribute_view! {
    /// Any constant of a shaped type: `dense`, `sparse` or `dense_resource`.
    ElementsAttr, "a constant vector or tensor",
    AttributeKind::DenseElements(..)
        | AttributeKind::DenseStrings(..)
        | AttributeKind::Sparse(..)
        | AttributeKind::DenseResource(..)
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
