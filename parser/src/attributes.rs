//! The builtin attributes, less numbers, constants of shaped types and affine structures.

use smallvec::SmallVec;
use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use crate::lexer::unquote;
use crate::reader::Reader;

/// Reads what follows an attribute's keyword, given its type if that is not written.
type ReadRest<'a> = fn(&mut Reader<'a>, Option<Type>) -> Result<Attribute>;

impl<'a> Reader<'a> {
    fn after_keyword(word: &[u8]) -> Option<ReadRest<'a>> {
        Some(match word {
            b"true" => |reader, _| Ok(BoolAttr::get(reader.cx, true).into()),
            b"false" => |reader, _| Ok(BoolAttr::get(reader.cx, false).into()),
            b"unit" => |reader, _| Ok(Attribute::unit(reader.cx)),
            b"dense" => Self::dense_attribute,
            b"dense_resource" => Self::dense_resource_attribute,
            b"sparse" => Self::sparse_attribute,
            b"distinct" => Self::distinct_attribute,
            b"array" => |reader, _| reader.angled(Self::dense_array),
            b"strided" => |reader, _| reader.angled(Self::strided_layout),
            b"affine_map" => {
                |reader, _| Ok(AffineMapAttr::get(reader.cx, reader.angled(Self::read_affine_map)?).into())
            }
            b"affine_set" => |reader, _| {
                let set = reader.angled(Self::read_integer_set)?;
                Ok(Attribute::get(reader.cx, AttributeKind::IntegerSet(set)))
            },
            b"loc" => |reader, _| {
                reader.expect("(", "in inline location")?;
                let location = reader.read_location()?;
                reader.expect(")", "in inline location").map(|()| location.attribute(reader.cx))
            },
            _ => return None,
        })
    }

    /// Runs `read` between `<` and `>`.
    pub fn angled<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("<", "after the attribute's name")?;
        let inside = read(self)?;
        self.expect(">", "to end the attribute").map(|()| inside)
    }

    pub fn starts_attribute(&self) -> bool {
        use TokenKind::{Float, Hash, Integer, String, Symbol};
        matches!(self.token.kind, Integer | Float | String | Symbol | Hash)
            || matches!(self.spelled(), b"[" | b"{" | b"-")
            || Self::after_keyword(self.spelled()).is_some()
            || self.starts_type()
    }

    /// Reads an attribute. If its type is `given`, none is written after it.
    pub fn read_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        match self.token.kind {
            TokenKind::Integer | TokenKind::Float => self.number_attribute(given),
            TokenKind::String => self.string_attribute(given),
            TokenKind::Symbol => self.symbol_reference(),
            _ if self.at("-") => self.number_attribute(given),
            _ if given.is_some() || self.starts_type() => {
                self.nested(|reader| reader.compound_attribute(given))
            }
            _ => self.recall_or(Entity::as_attribute, Entity::Attribute, |reader| {
                reader.nested(|reader| reader.compound_attribute(None))
            }),
        }
    }

    fn compound_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        let cx = self.cx;
        if self.token.kind == TokenKind::Hash {
            self.dialect_attribute(given)
        } else if self.at("{") {
            Ok(DictionaryAttr::get(cx, self.read_entries()?).into())
        } else if self.accept("[") {
            let mut elements = SmallVec::new();
            self.list_until("]", |reader| reader.read_attribute(None).map(|element| elements.push(element)))?;
            Ok(Attribute::get(cx, AttributeKind::Array(elements)))
        } else if let Some(read) = Self::after_keyword(self.spelled()) {
            self.bump();
            read(self, given)
        } else if self.starts_type() {
            Ok(TypeAttr::get(cx, self.read_type()?).into())
        } else {
            Err(self.missing("attribute value"))
        }
    }

    fn string_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        let bytes = unquote(self.bump());
        Ok(match self.optional_type(given)? {
            None | Some(Type::NONE) => StringAttr::get_bytes(self.cx, &bytes).into(),
            ty => Attribute::get(self.cx, AttributeKind::String(Text::new(&bytes), ty)),
        })
    }

    fn symbol_reference(&mut self) -> Result<Attribute> {
        let (root, mut nested) = (self.symbol_name()?, SmallVec::new());
        while self.at(":") {
            let (colon, previous_end) = (self.token, self.previous_end);
            self.bump();
            if !self.accept(":") {
                (self.token, self.previous_end) = (colon, previous_end);
                break;
            }
            nested.push(self.symbol_name()?);
        }
        Ok(Attribute::get(self.cx, AttributeKind::SymbolRef(root, nested)))
    }

    /// Reads `{name = value, flag}`.
    pub fn read_entries(&mut self) -> Result<SmallVec<[NamedAttribute; 4]>> {
        /// Up to this many entries, a search for a repeated name is quicker than a set.
        const FEW: usize = 16;
        let (mut entries, mut later_names) = (SmallVec::<[NamedAttribute; 4]>::new(), Set::default());
        self.expect("{", "in attribute dictionary")?;
        self.list_until("}", |reader| {
            let (cx, start) = (reader.cx, reader.token.start);
            let bytes = reader.keyword_or_string("attribute name")?;
            let name = StringAttr::get_bytes(cx, &bytes);
            if bytes.is_empty() {
                return Err(reader.error_at(start, "expected valid attribute name"));
            } else if entries.iter().take(FEW).any(|entry| entry.0 == name)
                || (entries.len() >= FEW && !later_names.insert(name))
            {
                let message = format!("duplicate key '{}' in dictionary attribute", name.value(cx));
                return Err(reader.error_at(start, message));
            }
            entries.push((
                name,
                if reader.accept("=") { reader.read_attribute(None)? } else { Attribute::unit(cx) },
            ));
            Ok(())
        })?;
        Ok(entries)
    }

    fn strided_layout(&mut self) -> Result<Attribute> {
        let (mut strides, mut offset) = (Shape::new(), 0);
        self.expect("[", "before the strides")?;
        self.list_until("]", |reader| reader.stride().map(|stride| strides.push(stride)))?;
        if self.accept(",") {
            self.expect("offset", "after comma")?;
            self.expect(":", "after 'offset'")?;
            offset = self.stride()?;
        }
        Ok(StridedLayoutAttr::get(self.cx, &strides, offset).into())
    }

    fn stride(&mut self) -> Result<i64> {
        if self.accept("?") {
            return Ok(DYNAMIC);
        }
        let sign = if self.accept("-") { -1 } else { 1 };
        Ok(sign * self.read_small::<i64>("a 64-bit signed integer or '?'")?)
    }

    /// Reads `[id]<attribute>`. An id stands for one attribute throughout the file.
    fn distinct_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        let (cx, start) = (self.cx, self.token.start);
        self.expect("[", "after 'distinct'")?;
        let id = self.read_small("distinct ID")?;
        self.expect("]", "to close distinct ID")?;
        let inner =
            self.angled(
                |reader| if reader.at(">") { Ok(Attribute::unit(cx)) } else { reader.read_attribute(given) },
            )?;
        let attribute = *self.distinct.entry(id).or_insert_with(|| Attribute::distinct(cx, inner));
        match *attribute.kind(cx) {
            AttributeKind::Distinct(_, earlier) if earlier != inner => {
                let earlier = earlier.display(cx);
                Err(self.error_at(
                    start,
                    format_args!("referenced attribute does not match previous definition: {earlier}"),
                ))
            }
            _ => Ok(attribute),
        }
    }
}
