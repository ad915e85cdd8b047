//! The builtin attributes and locations.

use num_bigint::{BigInt, BigUint};
use smallvec::SmallVec;
use weft_ir::LocationKind;
use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use super::tables::Decoded;
use super::{Cursor, Tables};
use crate::bytecode::attribute_code::*;
use crate::bytecode::{FIRST_LISTED_DISTINCT, number_width};

impl Tables<'_> {
    /// The attribute at `position` in the table.
    pub(super) fn builtin_attribute(&mut self, data: &mut Cursor, position: usize) -> Result<Decoded> {
        let cx = self.cx;
        Ok(Decoded::Attribute(match data.number()? {
            code @ (CALL_SITE..=UNKNOWN_LOCATION | FILE_RANGE) => {
                return Ok(Decoded::Location(Location::get(cx, self.location_kind(code, data)?)));
            }
            ARRAY => Attribute::get(cx, AttributeKind::Array(data.list(|data| self.attribute(data))?)),
            DICTIONARY => {
                let entries: SmallVec<[_; 4]> =
                    data.list(|data| Ok((self.name(data)?, self.attribute(data)?)))?;
                DictionaryAttr::get(cx, entries).into()
            }
            STRING => StringAttr::get_bytes(cx, self.string(data)?).into(),
            TYPED_STRING => {
                let (text, ty) = (Text::new(self.string(data)?), self.ty(data)?);
                Attribute::get(cx, AttributeKind::String(text, (ty != Type::NONE).then_some(ty)))
            }
            FLAT_SYMBOL => FlatSymbolRefAttr::get(cx, self.name(data)?).into(),
            SYMBOL => {
                let root = self.name(data)?;
                let nested: Vec<_> =
                    data.list(|data| Ok(self.attribute_as::<FlatSymbolRefAttr>(data)?.name(cx)))?;
                SymbolRefAttr::get(cx, root, &nested).into()
            }
            TYPE => TypeAttr::get(cx, self.ty(data)?).into(),
            UNIT => Attribute::unit(cx),
            code @ (INTEGER | FLOAT) => self.number(code == FLOAT, data)?,
            DISTINCT => {
                let inner = self.attribute(data)?;
                let number = (FIRST_LISTED_DISTINCT + position) as u64;
                *self.distinct.entry(number).or_insert_with(|| Attribute::distinct(cx, inner))
            }
            code @ DENSE_RESOURCE..=SPARSE => self
                .elements(code, data)?
                .ok_or_else(|| data.corrupt("the elements of a constant do not suit its type"))?,
            code => return Err(data.corrupt(format_args!("no builtin attribute has the code {code}"))),
        }))
    }

    /// A reference to a string attribute, less any type that it has.
    fn name(&mut self, data: &mut Cursor) -> Result<StringAttr> {
        let name: StringAttr = self.attribute_as(data)?;
        let has_type = matches!(name.kind(self.cx), AttributeKind::String(_, Some(_)));
        Ok(if has_type { StringAttr::get_bytes(self.cx, name.bytes(self.cx)) } else { name })
    }

    fn number(&mut self, is_float: bool, data: &mut Cursor) -> Result<Attribute> {
        let (cx, ty) = (self.cx, self.ty(data)?);
        let width = number_width(cx, ty).filter(|_| ty.float_kind(cx).is_some() == is_float);
        let width = width.ok_or_else(|| data.corrupt("a number has the wrong kind of type"))?;
        let words: SmallVec<[u64; 2]> = match width {
            ..=8 => smallvec::smallvec![data.byte()?.into()],
            9..=64 => smallvec::smallvec![data.signed()? as u64],
            _ => data.list(|data| Ok(data.signed()? as u64))?,
        };
        Ok(if is_float {
            let bits = words.iter().take(2).rfold(0, |bits, &word| bits << 64 | u128::from(word));
            FloatAttr::from_bits(cx, ty, bits & (u128::MAX >> (128 - width))).into()
        } else if width <= 64 {
            IntegerAttr::get(cx, ty, words[0] as i64).into()
        } else {
            let digits = words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect();
            IntegerAttr::get_big(cx, ty, &BigInt::from(BigUint::new(digits))).into()
        })
    }

    /// A constant with many elements, if they suit its type.
    fn elements(&mut self, code: u64, data: &mut Cursor) -> Result<Option<Attribute>> {
        let (cx, ty) = (self.cx, self.ty(data)?);
        if code == DENSE_ARRAY {
            let (count, mut bytes) = (data.index()?, data.blob()?.to_vec());
            let width = ty.bit_width(cx).filter(|&width| width == 1 || (width > 0 && width % 8 == 0));
            if width == Some(1) {
                bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
            }
            let fits =
                width.and_then(|width| count.checked_mul(width.div_ceil(8) as usize)) == Some(bytes.len());
            return Ok(fits.then(|| Attribute::dense_array(cx, ty, bytes)));
        }
        let Some(element) = ty.element_type(cx) else { return Ok(None) };
        let kind = match (code, ty.element_count(cx)) {
            (DENSE_RESOURCE, _) => {
                let index = data.index()?;
                data.pick(&self.resources, index, "resource")?
                    .clone()
                    .map(|resource| AttributeKind::DenseResource(ty, resource))
            }
            (_, None) => None,
            (DENSE_ELEMENTS, _) => {
                return Ok(DenseElementsAttr::from_packed(cx, ty, data.blob()?.into()).map(Into::into));
            }
            (DENSE_STRINGS, Some(count)) => {
                let count = if data.number()? != 0 { 1 } else { count };
                let mut strings: Vec<Vec<u8>> =
                    (0..count).map(|_| Ok(self.string(data)?.into())).collect::<Result<_>>()?;
                if strings.windows(2).all(|pair| pair[0] == pair[1]) {
                    strings.truncate(1);
                }
                DenseElementsAttr::element_size(cx, element)
                    .is_none()
                    .then_some(AttributeKind::DenseStrings(ty, strings))
            }
            _ => return self.sparse(ty, data),
        };
        Ok(kind.map(|kind| Attribute::get(cx, kind)))
    }

    fn sparse(&mut self, ty: Type, data: &mut Cursor) -> Result<Option<Attribute>> {
        let (cx, indices, values) =
            (self.cx, self.attribute_as::<DenseElementsAttr>(data)?, self.attribute(data)?);
        let (&AttributeKind::DenseElements(list, _) | &AttributeKind::DenseStrings(list, _)) =
            values.kind(cx)
        else {
            return Ok(None);
        };
        if indices.ty(cx).element_type(cx) != Some(Type::I64) || list.element_type(cx) != ty.element_type(cx)
        {
            return Ok(None);
        }
        let sparse = Attribute::get(cx, AttributeKind::Sparse(ty, indices.into(), values));
        self.reread(Entity::Attribute(sparse)).map(Entity::as_attribute)
    }

    fn location_kind(&mut self, code: u64, data: &mut Cursor) -> Result<LocationKind> {
        let coordinate = |data: &mut Cursor| data.number().map(|number| number as u32);
        Ok(match code {
            FILE_POINT => {
                let (name, point) = (self.name(data)?, (coordinate(data)?, coordinate(data)?));
                LocationKind::File { name, start: point, end: point }
            }
            FILE_RANGE => {
                let (name, numbers): (_, SmallVec<[u32; 4]>) = (self.name(data)?, data.list(coordinate)?);
                let (start, end) = match numbers[..] {
                    [] => ((0, 0), (0, 0)),
                    [line] => ((line, 0), (line, 0)),
                    [line, column] => ((line, column), (line, column)),
                    [line, column, end_column] => ((line, column), (line, end_column)),
                    [line, column, end_line, end_column] => ((line, column), (end_line, end_column)),
                    _ => return Err(data.corrupt("a range in a file has too many numbers")),
                };
                LocationKind::File { name, start, end }
            }
            CALL_SITE => LocationKind::CallSite(self.location(data)?, self.location(data)?),
            NAMED_LOCATION => LocationKind::Name(self.name(data)?, self.location(data)?),
            FUSED | FUSED_WITH_METADATA => {
                let parts = data.list(|data| self.location(data))?;
                LocationKind::Fused(
                    parts,
                    (code == FUSED_WITH_METADATA).then(|| self.attribute(data)).transpose()?,
                )
            }
            _ => LocationKind::Unknown,
        })
    }
}
