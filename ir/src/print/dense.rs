//! Printing constants of shaped types, and dense arrays.

use num_bigint::{BigInt, Sign};

use super::Printer;
use crate::attributes::DenseElementsAttr;
use crate::types::Signedness;
use crate::{Attribute, AttributeKind, Type, TypeKind};

/// A constant with more elements than this is written in hexadecimal, unless the options say otherwise.
const HEX_THRESHOLD: u64 = 100;

impl Printer<'_> {
    /// Writes `dense<...>` or `sparse<...>`.
    pub(super) fn elements(&mut self, attribute: Attribute) -> &mut Self {
        match *attribute.kind(self.cx) {
            _ if self.is_collecting_aliases() => self,
            _ if self.is_elided(attribute) => self.put("dense_resource<__elided__>"),
            AttributeKind::Sparse(_, indices, _) if self.stored(indices) == 0 => self.put("sparse<>"),
            AttributeKind::Sparse(_, indices, values) => {
                self.put("sparse<").literal(indices, false).put(", ").literal(values, true).put(">")
            }
            _ => self.put("dense<").literal(attribute, true).put(">"),
        }
    }

    /// How many elements a dense constant stores: one, for a splat.
    fn stored(&self, attribute: Attribute) -> usize {
        let cx = self.cx;
        match attribute.kind(cx) {
            AttributeKind::DenseElements(ty, bytes) => {
                bytes.len() / DenseElementsAttr::element_size(cx, ty.element_or_self(cx)).unwrap_or(1)
            }
            AttributeKind::DenseStrings(_, strings) => strings.len(),
            _ => 0,
        }
    }

    fn is_elided(&self, attribute: Attribute) -> bool {
        let Some(limit) = self.options.elide_elements_above else { return false };
        match *attribute.kind(self.cx) {
            AttributeKind::Sparse(_, indices, values) => self.is_elided(indices) || self.is_elided(values),
            _ => self.stored(attribute) as u64 > limit.max(1),
        }
    }

    fn literal(&mut self, attribute: Attribute, allows_hex: bool) -> &mut Self {
        let (cx, count) = (self.cx, self.stored(attribute));
        let threshold = self.options.hex_elements_above.unwrap_or(HEX_THRESHOLD).max(1);
        match (attribute.kind(cx), attribute.cast::<DenseElementsAttr>(cx)) {
            (AttributeKind::DenseStrings(ty, strings), _) => {
                self.bracketed(*ty, strings, |p, text| _ = p.string(text))
            }
            (_, Some(dense)) if allows_hex && count as u64 > threshold => {
                self.put("\"0x").hex(&dense.packed(cx)).put("\"")
            }
            (AttributeKind::DenseElements(ty, bytes), _) if count > 0 => {
                let element = ty.element_or_self(cx).kind(cx);
                self.bracketed(*ty, bytes.chunks_exact(bytes.len() / count), |p, bytes| {
                    p.number(element, bytes)
                })
            }
            _ => self,
        }
    }

    /// Writes `elements` in the nested lists of the shape of `ty`; a lone element bare.
    fn bracketed<T>(
        &mut self,
        ty: Type,
        elements: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        print: impl Fn(&mut Self, T),
    ) -> &mut Self {
        let elements = elements.into_iter();
        let shape = ty.ranked_shape(self.cx).filter(|_| elements.len() > 1).unwrap_or_default();
        let (mut position, mut closed) = (vec![0; shape.len()], shape.len());
        self.separated(elements, |p, element| {
            p.out.extend(std::iter::repeat_n(b'[', closed));
            print(p, element);
            closed = 0;
            for (index, &size) in position.iter_mut().zip(shape).rev() {
                *index += 1;
                if *index < size {
                    break;
                }
                *index = 0;
                closed += 1;
                p.put("]");
            }
        })
    }

    /// Writes the element of type `ty` that is stored as `bytes`.
    fn number(&mut self, ty: &TypeKind, bytes: &[u8]) {
        let low_bits = || bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        match *ty {
            TypeKind::Complex(part) => {
                let (part, (real, imaginary)) = (part.kind(self.cx), bytes.split_at(bytes.len() / 2));
                self.put("(").number(part, real);
                self.put(",").number(part, imaginary);
                self.put(")");
            }
            TypeKind::Float(format) => _ = format.write(low_bits(), &mut self.out),
            TypeKind::Integer(1, _) => _ = self.boolean(bytes[0] != 0),
            TypeKind::Integer(..=64, Signedness::Unsigned) | TypeKind::Integer(0, _) => {
                _ = self.put(low_bits() as u64)
            }
            TypeKind::Integer(width @ ..=64, _) => {
                _ = self.put((low_bits() as i64) << (64 - width) >> (64 - width))
            }
            TypeKind::Integer(width, signedness) => {
                let mut value = BigInt::from_bytes_le(Sign::Plus, bytes);
                if signedness != Signedness::Unsigned && value.bit(u64::from(width) - 1) {
                    value -= BigInt::from(1) << width;
                }
                self.put(format_args!("{value}"));
            }
            _ => _ = self.put(low_bits() as i64),
        }
    }

    /// Writes two hexadecimal digits for each of `bytes`.
    pub(super) fn hex(&mut self, bytes: &[u8]) -> &mut Self {
        const CHUNK: usize = 32 * 1024;
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
        for chunk in bytes.chunks(CHUNK) {
            self.out.extend(chunk.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
            self.flush_if_large();
        }
        self
    }

    pub(super) fn dense_array(&mut self, ty: Type, bytes: &[u8]) -> &mut Self {
        let (size, element) = (DenseElementsAttr::element_size(self.cx, ty).unwrap_or(1), ty.kind(self.cx));
        self.array(ty, bytes.chunks_exact(size), |p, bytes| p.number(element, bytes))
    }

    /// Writes `array<type: elements>`.
    pub(super) fn array<T>(
        &mut self,
        ty: Type,
        elements: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        print: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        let elements = elements.into_iter();
        self.put("array<")
            .put(ty)
            .put(if elements.len() > 0 { ": " } else { "" })
            .separated(elements, print)
            .put(">")
    }
}
