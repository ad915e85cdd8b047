//! Constants of shaped types, and dense arrays.

use weft_ir::prelude::*;

use crate::lexer::{skip_blanks, string_length, unquote};
use crate::reader::Reader;

/// The bytes that the string token `"0x..."` stands for.
pub(crate) fn decode_hex(spelling: &[u8]) -> Option<Vec<u8>> {
    let (pairs, []) = spelling.strip_prefix(b"\"0x")?.strip_suffix(b"\"")?.as_chunks() else { return None };
    // Neither loop has a branch, so both work on many bytes at once.
    let is_digit = |byte: &u8| (byte.wrapping_sub(b'0') < 10) | ((byte | 0x20).wrapping_sub(b'a') < 6);
    let decode = |&pair: &[u8; 2]| {
        let digits = u16::from_le_bytes(pair);
        let values = (digits & 0x0F0F) + 9 * (digits >> 6 & 0x0101);
        (values << 4 | values >> 8) as u8
    };
    let is_valid = pairs.as_flattened().iter().fold(true, |is_valid, byte| is_valid & is_digit(byte));
    is_valid.then(|| pairs.iter().map(decode).collect())
}

/// The elements of a literal, and its shape. A lone element has the empty shape.
struct Literal {
    element: Type,
    /// The bytes that each element takes, if they are numbers.
    size: Option<usize>,
    bytes: Vec<u8>,
    strings: Vec<Vec<u8>>,
    shape: Shape,
    is_hex: bool,
}

impl Reader<'_> {
    /// Reads `<literal> : type`.
    pub fn dense_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        self.with_type_first("dense", given, |reader, ty| {
            let start = reader.token.start;
            let literal = reader.literal(ty.element_or_self(reader.cx), true)?;
            reader.elements_attribute(start, literal, ty)
        })
    }

    /// Reads `<indices, values> : type`.
    pub fn sparse_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        self.with_type_first("sparse", given, |reader, ty| {
            let (cx, start, is_empty) = (reader.cx, reader.token.start, reader.at(">"));
            let shape = ty.ranked_shape(cx).unwrap_or_default();
            let indices = reader.literal(Type::I64, false)?;
            if !is_empty {
                reader.expect(",", "after the indices")?;
            }
            let values = reader.literal(ty.element_or_self(cx), true)?;
            let or_default = |shape: &Shape, default: &[i64]| {
                if shape.is_empty() || is_empty { Shape::from_slice(default) } else { shape.clone() }
            };
            // A lone index stands for as many equal ones as there are values.
            let count = values.size.map_or(values.strings.len(), |size| values.bytes.len() / size);
            let index_shape = or_default(&indices.shape, &[count as i64, shape.len() as i64]);
            let value_shape = or_default(&values.shape, &index_shape[..1]);
            let fits = match index_shape[..] {
                [count, rank] => value_shape[..] == [count] && rank == shape.len() as i64,
                [count] => value_shape[..] == [count] && shape.len() == 1,
                _ => false,
            };
            if !fits {
                let message = format!(
                    "indices of shape {index_shape:?} and values of shape {value_shape:?} do not fit the shape {shape:?}"
                );
                return Err(reader.error_at(start, message));
            }
            let coordinates = indices.bytes.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes)).cycle();
            let mut pairs = coordinates.zip(shape.iter().cycle()).take(shape.len().max(indices.bytes.len() / 8));
            if let Some((index, size)) = pairs.find(|&(index, &size)| !(0..size).contains(&index)) {
                return Err(reader.error_at(start, format_args!("sparse index {index} is not within the size {size}")));
            }
            let [indices, values] = [(indices, index_shape), (values, value_shape)].map(|(literal, shape)| {
                let ty = TensorType::get(cx, &shape, literal.element);
                reader.elements_attribute(start, literal, ty.into())
            });
            Ok(Attribute::get(cx, AttributeKind::Sparse(ty, indices?, values?)))
        })
    }

    /// Reads `<key> : type`.
    pub fn dense_resource_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        let (start, key) = (self.token.start, self.angled(Self::resource_key)?);
        let ty = self.shaped_type(start, given)?;
        Ok(Attribute::get(self.cx, AttributeKind::DenseResource(ty, self.resource(key))))
    }

    /// The type of the constant at `start`. A type of an unknown dialect may be shaped.
    fn shaped_type(&mut self, start: usize, given: Option<Type>) -> Result<Type> {
        let ty = self.optional_type(given)?.ok_or_else(|| self.missing("':' and the constant's type"))?;
        if ty.element_type(self.cx).is_none() && !ty.is_opaque(self.cx) {
            return Err(self.error_at(start, "elements literal must be a shaped type"));
        }
        Ok(ty)
    }

    /// Reads `<...> : type` with the type first, so that each element can be stored as it is read.
    /// If the type is of an unknown dialect, so is the shape, and the elements are kept as text.
    fn with_type_first(
        &mut self,
        keyword: &str,
        given: Option<Type>,
        read: impl FnOnce(&mut Self, Type) -> Result<Attribute>,
    ) -> Result<Attribute> {
        self.expect("<", "before the elements")?;
        let start = self.previous_end;
        let end = self.end_of_elements(start)?;
        self.seek(end);
        self.expect(">", "after the elements")?;
        let ty = self.shaped_type(start, given)?;
        if ty.is_opaque(self.cx) {
            let literal = self.text[start..end].iter().copied().filter(|&byte| byte != b'\r');
            let data = keyword.bytes().chain([b'<']).chain(literal).chain([b'>']).collect();
            let text = Opaque { dialect: "".into(), data, references: Vec::new() };
            return Ok(Attribute::get(self.cx, AttributeKind::Opaque(text.into(), Some(ty))));
        } else if ty.ranked_shape(self.cx).is_none_or(|shape| shape.contains(&DYNAMIC)) {
            return Err(self.error_at(start, "elements literal type must have static shape"));
        }
        let after = (self.token, self.previous_end);
        self.seek(start);
        let attribute = read(self, ty)?;
        self.expect(">", "after the elements")?;
        (self.token, self.previous_end) = after;
        Ok(attribute)
    }

    /// Where the first `>` from `start` on is, outside strings and comments.
    fn end_of_elements(&self, start: usize) -> Result<usize> {
        let mut offset = start;
        loop {
            let found = memchr::memchr3(b'>', b'"', b'/', &self.text[offset..]);
            offset += found.ok_or_else(|| self.error_at(start, "expected '>' after the elements"))?;
            offset = match self.text[offset] {
                b'>' => return Ok(offset),
                b'/' => skip_blanks(self.text, offset).max(offset + 1),
                _ => match string_length(&self.text[offset + 1..]) {
                    Ok(length) => offset + 1 + length,
                    Err((fault, message)) => return Err(self.error_at(offset + 1 + fault, message)),
                },
            };
        }
    }

    fn literal(&mut self, element: Type, allows_hex: bool) -> Result<Literal> {
        let size = DenseElementsAttr::element_size(self.cx, element);
        let (bytes, strings, shape) = Default::default();
        let mut literal = Literal { element, size, bytes, strings, shape, is_hex: false };
        if allows_hex && size.is_some() && self.token.kind == TokenKind::String {
            let wrong = || self.error("expected string containing hex digits starting with `0x`");
            (literal.bytes, literal.is_hex) = (decode_hex(self.spelled()).ok_or_else(wrong)?, true);
            self.bump();
        } else if !self.at(">") {
            literal.shape = self.nested_elements(&mut literal)?;
        }
        Ok(literal)
    }

    /// Reads an element or a list, and returns its shape.
    fn nested_elements(&mut self, literal: &mut Literal) -> Result<Shape> {
        if !self.accept("[") {
            return self.literal_element(literal).map(|()| Shape::new());
        }
        let (mut count, mut inner) = (0, Shape::new());
        self.nested(|reader| {
            reader.list_until("]", |reader| {
                let start = reader.token.start;
                count += 1;
                if inner.is_empty() && !reader.at("[") {
                    return reader.literal_element(literal);
                }
                let shape = reader.nested_elements(literal)?;
                if count == 1 {
                    inner = shape;
                } else if shape != inner {
                    return Err(reader.error_at(
                        start,
                        "tensor literal is invalid; ranks are not consistent between elements",
                    ));
                }
                Ok(())
            })
        })?;
        inner.insert(0, count);
        Ok(inner)
    }

    #[inline]
    fn literal_element(&mut self, literal: &mut Literal) -> Result {
        match (literal.size, literal.element.kind(self.cx)) {
            (None, _) => {
                let spelling =
                    self.take(TokenKind::String, "a string, since the elements are not numbers")?;
                literal.strings.push(unquote(spelling).into());
                Ok(())
            }
            (Some(size), &TypeKind::Complex(part)) => {
                for mark in ["(", ","] {
                    self.expect(mark, "in a complex element")?;
                    self.scalar(part, size / 2, &mut literal.bytes)?;
                }
                self.expect(")", "after complex elements")
            }
            (Some(size), _) => self.scalar(literal.element, size, &mut literal.bytes),
        }
    }

    /// Reads a number of type `ty`, and adds its `size` bytes to `bytes`.
    #[inline]
    fn scalar(&mut self, ty: Type, size: usize, bytes: &mut Vec<u8>) -> Result {
        if self.token.kind == TokenKind::Keyword && (self.at("true") || self.at("false")) {
            if ty.bit_width(self.cx) != Some(1) {
                return Err(self.error("expected i1 type for 'true' or 'false' values"));
            }
            bytes.push((self.bump() == b"true").into());
            return Ok(());
        }
        let number = self.read_number()?;
        if let Some(format) = ty.float_kind(self.cx) {
            let end = bytes.len() + size;
            bytes.extend_from_slice(&self.float_bits(number, format)?.to_le_bytes());
            bytes.truncate(end);
            return Ok(());
        }
        let end = bytes.len() + size;
        match self.integer_of_type(number, ty)? {
            Integer::Small(value) => bytes.extend(value.to_le_bytes()),
            Integer::Big(value) => bytes.extend(value.to_signed_bytes_le()),
        }
        let is_below_zero = bytes.last().is_some_and(|&top| top >= 0x80);
        bytes.resize(end, if is_below_zero { 0xFF } else { 0 });
        bytes[end - 1] &= DenseElementsAttr::top_byte_mask(self.cx, ty);
        Ok(())
    }

    fn elements_attribute(&self, start: usize, literal: Literal, ty: Type) -> Result<Attribute> {
        let (cx, Literal { bytes, strings, shape, size, is_hex, .. }) = (self.cx, literal);
        let expected = ty.ranked_shape(cx).unwrap_or_default();
        let is_blank = shape.is_empty() && bytes.is_empty() && strings.is_empty();
        if is_hex {
            let wrong = || {
                self.error_at(
                    start,
                    format_args!("elements hex data size is invalid for provided type: {}", ty.display(cx)),
                )
            };
            return DenseElementsAttr::from_packed(cx, ty, bytes).map(Into::into).ok_or_else(wrong);
        } else if is_blank && !expected.contains(&0) {
            let message = format!("parsed zero elements, but type ({}) expected at least 1", ty.display(cx));
            return Err(self.error_at(start, message));
        } else if !shape.is_empty() && shape[..] != *expected {
            let message =
                format!("inferred shape of elements literal ({shape:?}) does not match type ({expected:?})");
            return Err(self.error_at(start, message));
        }
        Ok(match size {
            Some(_) => DenseElementsAttr::from_bytes(cx, ty, bytes).into(),
            None => ElementsAttr::from_strings(cx, ty, strings).into(),
        })
    }

    /// Reads `type: elements`, or the type alone.
    pub fn dense_array(&mut self) -> Result<Attribute> {
        let (cx, start, ty) = (self.cx, self.token.start, self.read_type()?);
        let size = match ty.bit_width(cx) {
            Some(width) if width == 1 || (width > 0 && width % 8 == 0) => width.div_ceil(8) as usize,
            Some(_) => return Err(self.error_at(start, "element type bitwidth must be a multiple of 8")),
            None => {
                return Err(self.error_at(
                    start,
                    format_args!("expected integer or float type, got: {}", ty.display(cx)),
                ));
            }
        };
        let mut bytes = Vec::new();
        let mut separator = ":";
        while self.accept(std::mem::replace(&mut separator, ",")) {
            self.scalar(ty, size, &mut bytes)?;
        }
        Ok(Attribute::dense_array(cx, ty, bytes))
    }
}
