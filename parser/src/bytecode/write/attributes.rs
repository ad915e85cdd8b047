//! The builtin attributes and locations.

use weft_ir::LocationKind;
use weft_ir::prelude::*;

use super::Emit;
use super::tables::Tables;
use crate::bytecode::attribute_code::*;
use crate::bytecode::{FIRST_LISTED_DISTINCT, number_width};

/// Writes a code, and then indices.
fn start<const N: usize>(out: &mut Vec<u8>, code: u64, indices: [usize; N]) {
    out.number(code);
    indices.into_iter().for_each(|index| out.index(index));
}

impl Tables<'_> {
    /// Writes the binary form of `attribute`, if it has one.
    pub(super) fn write_attribute(&mut self, attribute: Attribute, out: &mut Vec<u8>) -> Option<()> {
        let cx = self.cx;
        match attribute.kind(cx) {
            AttributeKind::Unit => out.number(UNIT),
            AttributeKind::Integer(ty, _) => {
                let integer = attribute.cast::<IntegerAttr>(cx)?;
                match integer.width(cx) {
                    width @ ..=64 => self.write_number(
                        INTEGER,
                        *ty,
                        &[integer.value(cx) as u64 & u64::MAX.unbounded_shr(64 - width)],
                        out,
                    ),
                    _ => self.write_number(INTEGER, *ty, &integer.to_unsigned(cx).to_u64_digits().1, out),
                }
            }
            &AttributeKind::Float(ty, bits) => {
                self.write_number(FLOAT, ty, &[bits as u64, (bits >> 64) as u64], out)
            }
            AttributeKind::String(text, None) => start(out, STRING, [self.strings.add(text.bytes())]),
            AttributeKind::String(text, Some(ty)) => {
                start(out, TYPED_STRING, [self.strings.add(text.bytes()), self.ty(*ty)])
            }
            &AttributeKind::Type(ty) => start(out, TYPE, [self.ty(ty)]),
            AttributeKind::Array(elements) => {
                out.number(ARRAY);
                out.list(elements, |out, &element| out.index(self.attribute(element)));
            }
            AttributeKind::Dictionary(entries) => {
                out.number(DICTIONARY);
                out.list(entries, |out, &(name, value)| {
                    [name.into(), value].into_iter().for_each(|part| out.index(self.attribute(part)))
                });
            }
            AttributeKind::SymbolRef(root, nested) if nested.is_empty() => {
                start(out, FLAT_SYMBOL, [self.attribute(*root)])
            }
            AttributeKind::SymbolRef(root, nested) => {
                start(out, SYMBOL, [self.attribute(*root)]);
                out.list(nested, |out, &name| out.index(self.attribute(FlatSymbolRefAttr::get(cx, name))));
            }
            AttributeKind::I32Array(numbers) => {
                self.write_array(
                    Type::I32,
                    &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>(),
                    out,
                )?;
            }
            AttributeKind::I64Array(numbers) => {
                self.write_array(
                    Type::I64,
                    &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>(),
                    out,
                )?;
            }
            AttributeKind::DenseArray(element, bytes) => self.write_array(*element, bytes, out)?,
            &AttributeKind::DenseElements(ty, _) => {
                start(out, DENSE_ELEMENTS, [self.ty(ty)]);
                out.blob(&attribute.cast::<DenseElementsAttr>(cx)?.packed(cx));
            }
            AttributeKind::DenseStrings(ty, strings) => {
                start(out, DENSE_STRINGS, [self.ty(*ty), usize::from(strings.len() == 1)]);
                strings.iter().for_each(|string| out.index(self.strings.add(string)));
            }
            &AttributeKind::Sparse(ty, indices, values) => {
                start(out, SPARSE, [self.ty(ty), self.attribute(indices), self.attribute(values)])
            }
            AttributeKind::DenseResource(ty, resource) => {
                start(out, DENSE_RESOURCE, [self.ty(*ty), self.fragments.position(cx, resource)])
            }
            // One that some text has named already must go on having that number.
            &AttributeKind::Distinct(id, inner) if !self.fragments.distinct_numbers.contains_key(&id) => {
                start(out, DISTINCT, [self.attribute(inner)]);
                let number = FIRST_LISTED_DISTINCT + self.attribute_count();
                self.fragments.distinct_numbers.insert(id, number);
            }
            AttributeKind::Location(kind) => self.write_location(kind, out),
            AttributeKind::Dialect(item) => self.write_item(item, out)?,
            _ => return None,
        }
        Some(())
    }

    /// A number whose bits are `words`, lowest first.
    fn write_number(&mut self, code: u64, ty: Type, words: &[u64], out: &mut Vec<u8>) {
        start(out, code, [self.ty(ty)]);
        match number_width(self.cx, ty) {
            Some(..=8) => out.push(words[0] as u8),
            Some(9..=64) => out.signed(words[0] as i64),
            _ => out.list(if words.is_empty() { &[0] } else { words }, |out, &word| out.signed(word as i64)),
        }
    }

    fn write_array(&mut self, element: Type, bytes: &[u8], out: &mut Vec<u8>) -> Option<()> {
        start(
            out,
            DENSE_ARRAY,
            [self.ty(element), bytes.len() / DenseElementsAttr::element_size(self.cx, element)?],
        );
        out.blob(bytes);
        Some(())
    }

    pub(super) fn write_location(&mut self, kind: &LocationKind, out: &mut Vec<u8>) {
        match *kind {
            LocationKind::Unknown => out.number(UNKNOWN_LOCATION),
            LocationKind::File { name, start: first, end: last } if first == last => {
                start(out, FILE_POINT, [self.attribute(name), first.0 as usize, first.1 as usize]);
            }
            LocationKind::File { name, start: first, end: last } => {
                start(out, FILE_RANGE, [self.attribute(name)]);
                let numbers = if first.0 == last.0 {
                    &[first.0, first.1, last.1][..]
                } else {
                    &[first.0, first.1, last.0, last.1]
                };
                out.list(numbers, |out, &number| out.number(number.into()));
            }
            LocationKind::Name(name, child) => {
                start(out, NAMED_LOCATION, [self.attribute(name), self.location(child)])
            }
            LocationKind::CallSite(callee, caller) => {
                start(out, CALL_SITE, [self.location(callee), self.location(caller)])
            }
            LocationKind::Fused(ref parts, metadata) => {
                out.number(metadata.map_or(FUSED, |_| FUSED_WITH_METADATA));
                out.list(parts, |out, &part| out.index(self.location(part)));
                metadata.into_iter().for_each(|metadata| out.index(self.attribute(metadata)));
            }
        }
    }
}
