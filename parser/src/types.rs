//! The builtin types.

use smallvec::SmallVec;
use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use crate::lexer::{ascii, run_length, skip_blanks};
use crate::reader::Reader;

/// The digits of the width in `i32`, `si8` or `ui64`, and the signedness.
fn integer_name(word: &[u8]) -> Option<(&[u8], Signedness)> {
    let (digits, signedness) = match word {
        [b'i', digits @ ..] => (digits, Signedness::Signless),
        [b's', b'i', digits @ ..] => (digits, Signedness::Signed),
        [b'u', b'i', digits @ ..] => (digits, Signedness::Unsigned),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((digits, signedness))
}

#[inline]
fn predefined(word: &[u8]) -> Option<Type> {
    Some(match word {
        b"i1" => Type::I1,
        b"i8" => Type::I8,
        b"i16" => Type::I16,
        b"i32" => Type::I32,
        b"i64" => Type::I64,
        b"f16" => Type::F16,
        b"f32" => Type::F32,
        b"f64" => Type::F64,
        b"index" => Type::INDEX,
        b"none" => Type::NONE,
        _ => return None,
    })
}

/// Reads what is between the angle brackets of a type.
type ReadParameters<'a> = fn(&mut Reader<'a>) -> Result<Type>;

impl<'a> Reader<'a> {
    fn parametric(word: &[u8]) -> Option<ReadParameters<'a>> {
        Some(match word {
            b"memref" => Self::memref_type,
            b"tensor" => Self::tensor_type,
            b"vector" => Self::vector_type,
            b"complex" => Self::complex_type,
            b"tuple" => Self::tuple_type,
            _ => return None,
        })
    }

    pub fn starts_type(&self) -> bool {
        let word = self.spelled();
        match self.token.kind {
            TokenKind::Keyword => {
                predefined(word).is_some()
                    || Self::parametric(word).is_some()
                    || integer_name(word).is_some()
                    || FloatKind::from_name(ascii(word)).is_some()
            }
            kind => kind == TokenKind::Bang || self.at("("),
        }
    }

    pub fn read_type(&mut self) -> Result<Type> {
        match predefined(self.spelled()) {
            Some(ty) => {
                self.bump();
                Ok(ty)
            }
            None => self.recall_or(Entity::as_type, Entity::Type, |reader| reader.nested(Self::other_type)),
        }
    }

    /// The type that an attribute was `given`, or else the one written after it.
    pub fn optional_type(&mut self, given: Option<Type>) -> Result<Option<Type>> {
        if given.is_none() && self.accept(":") { self.read_type().map(Some) } else { Ok(given) }
    }

    fn other_type(&mut self) -> Result<Type> {
        let (cx, word) = (self.cx, self.spelled());
        if self.token.kind == TokenKind::Bang {
            return self.dialect_type();
        } else if self.at("(") {
            let (mut inputs, mut results) = (Types::new(), Types::new());
            self.read_signature(&mut inputs, &mut results)?;
            return Ok(Type::get(cx, TypeKind::Function(inputs, results)));
        } else if let Some(read) = Self::parametric(word) {
            self.bump();
            self.expect("<", "after the type's name")?;
            let ty = read(self)?;
            return self.expect(">", "to end the type").map(|()| ty);
        }
        let ty = if let Some((digits, signedness)) = integer_name(word) {
            const LIMIT: u32 = IntegerType::MAX_WIDTH;
            let width = ascii(digits).parse().ok().filter(|&width| width <= LIMIT);
            let too_wide = || self.error(format_args!("integer bitwidth is limited to {LIMIT} bits"));
            IntegerType::get(cx, width.ok_or_else(too_wide)?, signedness).into()
        } else {
            Type::float(cx, FloatKind::from_name(ascii(word)).ok_or_else(|| self.missing("a type"))?)
        };
        self.bump();
        Ok(ty)
    }

    /// Reads `(inputs) -> results`.
    pub fn read_signature(&mut self, inputs: &mut Types, results: &mut Types) -> Result {
        self.expect("(", "in function type")?;
        self.list_until(")", |reader| reader.read_type().map(|ty| inputs.push(ty)))?;
        self.expect("->", "in function type")?;
        let mut result = |reader: &mut Self| reader.read_type().map(|ty| results.push(ty));
        if self.accept("(") { self.list_until(")", result) } else { result(self) }
    }

    /// Reads sizes, each followed by `x`. They are not tokens: `0x4xf32` holds no hexadecimal number.
    pub fn read_dimensions(&mut self) -> Result<Shape> {
        let (mut shape, mut offset) = (Shape::new(), self.token.start);
        while let Some(size) = self.size_at(&mut offset)? {
            shape.push(size);
            offset = self.past_cross(offset)?;
        }
        if !shape.is_empty() {
            self.seek(offset);
        }
        Ok(shape)
    }

    /// Moves `offset` past a number or `?`, if one is there.
    fn size_at(&self, offset: &mut usize) -> Result<Option<i64>> {
        let rest = &self.text[*offset..];
        let digits = &rest[..run_length(rest, u8::is_ascii_digit)];
        let size = match rest.first() {
            Some(b'?') => DYNAMIC,
            _ if digits.is_empty() => return Ok(None),
            _ => ascii(digits).parse().map_err(|_| self.error_at(*offset, "invalid dimension"))?,
        };
        *offset += digits.len().max(1);
        Ok(Some(size))
    }

    /// Where the text goes on after the `x` that must follow `offset`.
    fn past_cross(&self, offset: usize) -> Result<usize> {
        let cross = skip_blanks(self.text, offset);
        match self.text.get(cross) {
            Some(b'x') => Ok(skip_blanks(self.text, cross + 1)),
            _ => Err(self.error_at(offset, "expected 'x' in dimension list")),
        }
    }

    /// Reads dimensions, or the `*x` of an unranked type.
    fn optional_shape(&mut self) -> Result<Option<Shape>> {
        if !self.at("*") {
            return self.read_dimensions().map(Some);
        }
        self.seek(self.past_cross(self.token.end)?);
        Ok(None)
    }

    /// Reads the element type of a `container`: a number, a dialect's type, or what `also` accepts.
    fn element_type(&mut self, container: &str, also: fn(&TypeKind) -> bool) -> Result<Type> {
        use TypeKind::{Dialect, Float, Index, Integer, Opaque};
        let (start, element) = (self.token.start, self.read_type()?);
        match element.kind(self.cx) {
            Integer(..) | Index | Float(_) | Dialect(_) | Opaque(_) => Ok(element),
            kind if also(kind) => Ok(element),
            _ => {
                let message = format!("invalid {container} element type '{}'", element.display(self.cx));
                Err(self.error_at(start, message))
            }
        }
    }

    fn vector_type(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::new());
        let mut offset = self.token.start;
        loop {
            let is_scalable = self.text.get(offset) == Some(&b'[');
            offset = skip_blanks(self.text, offset + usize::from(is_scalable));
            let start = offset;
            match self.size_at(&mut offset)? {
                Some(size) if size > 0 => shape.push(size),
                None if !is_scalable => break,
                _ => return Err(self.error_at(start, "vector types must have positive constant sizes")),
            }
            if is_scalable {
                offset = skip_blanks(self.text, offset);
                if self.text.get(offset) != Some(&b']') {
                    return Err(self.error_at(offset, "missing ']' closing scalable dimension"));
                }
            }
            scalable.push(is_scalable);
            offset = self.past_cross(offset + usize::from(is_scalable))?;
        }
        self.seek(offset);
        let element = self.element_type("vector", |_| false)?;
        Ok(Type::get(self.cx, TypeKind::Vector { shape, scalable, element }))
    }

    fn tensor_type(&mut self) -> Result<Type> {
        let shape = self.optional_shape()?;
        let element = self
            .element_type("tensor", |kind| matches!(kind, TypeKind::Complex(_) | TypeKind::Vector { .. }))?;
        let mut encoding = None;
        if self.accept(",") && !self.at(">") {
            if shape.is_none() {
                return Err(self.error("cannot apply encoding to unranked tensor"));
            }
            encoding = Some(self.read_attribute(None)?);
        }
        Ok(Type::get(self.cx, TypeKind::Tensor { shape, element, encoding }))
    }

    fn memref_type(&mut self) -> Result<Type> {
        let (cx, shape) = (self.cx, self.optional_shape()?);
        let element = self.element_type("memref", |kind| {
            matches!(kind, TypeKind::Complex(_) | TypeKind::Vector { .. } | TypeKind::MemRef { .. })
        })?;
        let (mut layout, mut space) = (None, None);
        while self.accept(",") {
            let (start, attribute) = (self.token.start, self.read_attribute(None)?);
            let wrong = |message: &str| Err(self.error_at(start, message));
            let layout_rank = match attribute.kind(cx) {
                AttributeKind::AffineMap(map) => Some(map.dimensions as usize),
                AttributeKind::Strided(strides, _) => Some(strides.len()),
                // Of a dialect's two attributes, the first can only be the layout.
                AttributeKind::Opaque(..) if self.at(",") && layout.is_none() => {
                    shape.as_ref().map(Shape::len)
                }
                AttributeKind::Integer(..) | AttributeKind::String(..) | AttributeKind::Dictionary(_) => None,
                AttributeKind::Opaque(..) | AttributeKind::Dialect(_) => None,
                _ => return wrong("unsupported memory space Attribute"),
            };
            match (layout_rank, &shape) {
                (None, _) if space.is_some() => {
                    return wrong("multiple memory spaces specified in memref type");
                }
                (None, _) => space = Some(attribute),
                (Some(_), None) => return wrong("cannot have affine map for unranked memref type"),
                _ if space.is_some() => return wrong("expected memory space to be last in memref type"),
                _ if layout.is_some() => return wrong("multiple layouts specified in memref type"),
                (Some(rank), Some(shape)) if rank != shape.len() => {
                    return wrong(&format!(
                        "the layout is for rank {rank}, but the memref has rank {}",
                        shape.len()
                    ));
                }
                _ => layout = Some(attribute),
            }
        }
        Ok(match shape {
            Some(shape) => MemRefType::get_with(cx, &shape, element, layout, space).into(),
            None => UnrankedMemRefType::get(cx, element, space).into(),
        })
    }

    fn complex_type(&mut self) -> Result<Type> {
        let (start, part) = (self.token.start, self.read_type()?);
        match part.bit_width(self.cx) {
            Some(_) => Ok(ComplexType::get(self.cx, part).into()),
            None => Err(self.error_at(start, "invalid element type for complex")),
        }
    }

    fn tuple_type(&mut self) -> Result<Type> {
        let members = if self.at(">") { Types::new() } else { (self as &mut dyn Parser).types()? };
        Ok(Type::get(self.cx, TypeKind::Tuple(members)))
    }
}
