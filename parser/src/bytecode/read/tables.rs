//! The tables of strings, dialects, attributes and types. An entry is decoded when it is first needed.

use std::borrow::Cow;
use std::collections::BTreeMap;

use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use super::{Cursor, File};
use crate::NESTING_LIMIT;
use crate::bytecode::{attribute_code, section, version};
use crate::reader::Reader;

/// A string may be referred to many times. Its copies may add up to this many times the file's size.
const COPY_ALLOWANCE: usize = 1000;

/// An entry of the table of attributes and types.
#[derive(Clone, Copy)]
struct Entry {
    /// Where it ends in its section; the one before says where it starts.
    end: usize,
    dialect: u32,
    is_binary: bool,
    decoded: Option<Decoded>,
}

/// What an entry stands for.
#[derive(Clone, Copy)]
pub(super) enum Decoded {
    Type(Type),
    Attribute(Attribute),
    Location(Location),
}

/// The name of an op, not yet looked up.
#[derive(Clone, Copy)]
pub(super) struct OpName<'a> {
    pub dialect: &'a [u8],
    pub name: &'a [u8],
    /// Whether the writer knew the op, and so gave its properties their own encoding.
    pub was_registered: bool,
}

pub(super) struct Tables<'a> {
    pub cx: &'a Context,
    pub strings: Vec<&'a [u8]>,
    pub dialects: Vec<&'a [u8]>,
    pub op_names: Vec<OpName<'a>>,
    /// The dialects' resources; `None` for one that is not a builtin blob.
    pub resources: Vec<Option<Resource>>,
    /// The `distinct` attributes that text can name.
    pub distinct: Map<u64, Attribute>,
    is_from_weft: bool,
    /// The attributes, and then the types.
    entries: Cow<'a, [Entry]>,
    attribute_count: usize,
    entry_data: Cursor<'a>,
    depth: u32,
    copy_allowance: usize,
}

impl<'a> Tables<'a> {
    pub fn new(cx: &'a Context, file: &File<'a>) -> Result<Self> {
        let mut tables = Self {
            cx,
            strings: read_strings(file.section(section::STRINGS)?)?,
            dialects: Vec::new(),
            op_names: Vec::new(),
            resources: Vec::new(),
            distinct: Map::default(),
            is_from_weft: file.is_from_weft,
            entries: Cow::default(),
            attribute_count: 0,
            entry_data: file.section(section::ENTRIES)?,
            depth: 0,
            copy_allowance: file.bytes.len().saturating_mul(COPY_ALLOWANCE),
        };
        tables.read_dialects(file.section(section::DIALECTS)?, file.version)?;
        tables.read_entry_sizes(file.section(section::ENTRY_SIZES)?)?;
        tables.decode_file_points()?;
        Ok(tables)
    }

    /// Decodes every entry, and says whether that went well. If not, the op that needs the faulty one reports it.
    pub fn decode_all(&mut self) -> bool {
        let is_whole = (0..self.entries.len()).all(|index| self.entry(index).is_ok());
        self.depth = 0;
        is_whole
    }

    /// Tables for another thread, once [all is decoded](Self::decode_all).
    pub fn share(&self) -> Tables<'_> {
        let (dialects, resources, distinct) = Default::default();
        let (entries, op_names) = (Cow::Borrowed(&*self.entries), self.op_names.clone());
        Tables { entries, op_names, strings: self.strings.clone(), dialects, resources, distinct, ..*self }
    }

    fn read_dialects(&mut self, mut data: Cursor<'a>, version: u64) -> Result {
        let strings = &self.strings;
        let flagged_string = |data: &mut Cursor, has_flag: bool| {
            let (index, flag) = if has_flag { data.flagged()? } else { (data.index()?, false) };
            Ok::<_, Diagnostic>((*data.pick(strings, index, "string")?, flag))
        };
        self.dialects = data.list(|data| {
            let (name, has_version) = flagged_string(data, version >= version::DIALECT_VERSIONS)?;
            if has_version {
                data.nested_section(section::DIALECT_VERSION)?;
            }
            Ok(name)
        })?;
        if version >= version::OPTIONAL_LOCATIONS {
            self.op_names.reserve(data.count()?);
        }
        while !data.is_empty() {
            let dialect = data.choice(&self.dialects, "dialect")?;
            for _ in 0..data.count()? {
                let (name, was_registered) = flagged_string(&mut data, version >= version::PROPERTIES)?;
                self.op_names.push(OpName { dialect, name, was_registered });
            }
        }
        Ok(())
    }

    fn read_entry_sizes(&mut self, mut data: Cursor) -> Result {
        self.attribute_count = data.count()?;
        let (total, mut end) = (self.attribute_count + data.count()?, 0usize);
        self.entries.to_mut().reserve_exact(total);
        while self.entries.len() < total {
            let dialect = data.index()?;
            data.pick(&self.dialects, dialect, "dialect")?;
            for _ in 0..data.count()? {
                let (size, is_binary) = data.flagged()?;
                end = end.saturating_add(size);
                self.entries.to_mut().push(Entry { end, dialect: dialect as u32, is_binary, decoded: None });
            }
        }
        self.entry_data.part(end).map(|all| self.entry_data = all).and(data.expect_end())
    }

    /// Most entries are the line and column of one op. They are kept as a list for each file, not interned.
    fn decode_file_points(&mut self) -> Result {
        let mut files = BTreeMap::<usize, (Vec<u32>, Vec<_>)>::new();
        for (index, entry) in self.entries[..self.attribute_count].iter().enumerate() {
            let mut data = self.contents(index)?;
            if entry.is_binary
                && self.dialects[entry.dialect as usize] == b"builtin"
                && data.number()? == attribute_code::FILE_POINT
            {
                let (entries, points) = files.entry(data.index()?).or_default();
                entries.push(index as u32);
                points.push((data.number()? as u32, data.number()? as u32));
                data.expect_end()?;
            }
        }
        let place = self.entry_data;
        for (name, (entries, points)) in files {
            let name = self.attribute_at(&place, name)?.cast::<StringAttr>(self.cx);
            let Some(name) = name.and_then(|name| str::from_utf8(name.bytes(self.cx)).ok()) else { continue };
            self.charge(&place, name.len())?;
            let source = self.cx.add_points(name, points);
            for (offset, index) in entries.into_iter().enumerate() {
                self.entries.to_mut()[index as usize].decoded =
                    Some(Decoded::Location(source.location(self.cx, offset)));
            }
        }
        Ok(())
    }

    /// The bytes of the entry at `index`.
    #[inline]
    fn contents(&self, index: usize) -> Result<Cursor<'a>> {
        let (start, mut all) =
            (index.checked_sub(1).map_or(0, |previous| self.entries[previous].end), self.entry_data);
        all.bytes(start).and_then(|_| all.part(self.entries[index].end - start))
    }

    /// A reference to a string, which the caller may copy.
    pub fn string(&mut self, data: &mut Cursor) -> Result<&'a [u8]> {
        let string = data.choice(&self.strings, "string")?;
        self.charge(data, string.len()).map(|()| string)
    }

    /// Accounts for a copy of `length` bytes.
    pub fn charge(&mut self, data: &Cursor, length: usize) -> Result {
        let left = self.copy_allowance.checked_sub(length);
        self.copy_allowance = left.ok_or_else(|| data.corrupt("long strings are repeated beyond reason"))?;
        Ok(())
    }

    /// A reference to a type.
    #[inline]
    pub fn ty(&mut self, data: &mut Cursor) -> Result<Type> {
        let index = data.index()?;
        self.type_at(data, index)
    }

    #[inline]
    pub fn type_at(&mut self, data: &Cursor, index: usize) -> Result<Type> {
        data.pick(&self.entries[self.attribute_count..], index, "type")?;
        let Decoded::Type(ty) = self.entry(self.attribute_count + index)? else {
            unreachable!("it was read as a type")
        };
        Ok(ty)
    }

    /// A reference to an attribute.
    pub fn attribute(&mut self, data: &mut Cursor) -> Result<Attribute> {
        let index = data.index()?;
        self.attribute_at(data, index)
    }

    /// A reference to an attribute, or to none.
    pub fn optional_attribute(&mut self, data: &mut Cursor) -> Result<Option<Attribute>> {
        let (index, is_present) = data.flagged()?;
        is_present.then(|| self.attribute_at(data, index)).transpose()
    }

    /// A reference to an attribute that must be a `T`.
    pub fn attribute_as<T: AttributeView>(&mut self, data: &mut Cursor) -> Result<T> {
        self.attribute(data)?.cast(self.cx).ok_or_else(|| data.corrupt("an attribute is of the wrong kind"))
    }

    fn attribute_at(&mut self, data: &Cursor, index: usize) -> Result<Attribute> {
        data.pick(&self.entries[..self.attribute_count], index, "attribute")?;
        Ok(match self.entry(index)? {
            Decoded::Attribute(attribute) => attribute,
            Decoded::Location(location) => location.attribute(self.cx),
            Decoded::Type(_) => unreachable!("it was read as an attribute"),
        })
    }

    /// A reference to a location.
    #[inline]
    pub fn location(&mut self, data: &mut Cursor) -> Result<Location> {
        let index = data.index()?;
        data.pick(&self.entries[..self.attribute_count], index, "attribute")?;
        let location = match self.entry(index)? {
            Decoded::Location(location) => return Ok(location),
            Decoded::Attribute(attribute) => Location::from_attribute(self.cx, attribute),
            Decoded::Type(_) => None,
        };
        location.ok_or_else(|| data.corrupt("an attribute stands where a location must"))
    }

    #[inline]
    fn entry(&mut self, index: usize) -> Result<Decoded> {
        match self.entries[index].decoded {
            Some(known) => Ok(known),
            None => self.decode(index),
        }
    }

    fn decode(&mut self, index: usize) -> Result<Decoded> {
        let (Entry { dialect, is_binary, .. }, mut data) = (self.entries[index], self.contents(index)?);
        if self.depth == NESTING_LIMIT {
            return Err(data.corrupt("a type or attribute contains itself, or nests too deeply"));
        }
        self.depth += 1;
        let is_type = index >= self.attribute_count;
        let decoded = weft_ir::with_stack(|| match self.dialects[dialect as usize] {
            _ if !is_binary => self.text_entry(&mut data, is_type),
            b"builtin" if is_type => self.builtin_type(&mut data).map(Decoded::Type),
            b"builtin" => self.builtin_attribute(&mut data, index),
            dialect => self.dialect_item(&mut data, dialect, is_type).map(Decoded::Attribute),
        })?;
        self.depth -= 1;
        self.entries.to_mut()[index].decoded = Some(decoded);
        data.expect_end().map(|()| decoded)
    }

    fn text_entry(&mut self, data: &mut Cursor, is_type: bool) -> Result<Decoded> {
        let text = data
            .bytes(data.rest().len())?
            .strip_suffix(&[0])
            .ok_or_else(|| data.corrupt("text has no end"))?;
        let mut distinct =
            if self.is_from_weft { std::mem::take(&mut self.distinct) } else { Map::default() };
        let entity = self.parse(text, is_type, &mut distinct);
        if self.is_from_weft {
            self.distinct = distinct;
        }
        Ok(match entity? {
            Entity::Type(ty) => Decoded::Type(ty),
            Entity::Attribute(attribute) => Decoded::Attribute(attribute),
        })
    }

    fn parse(&self, text: &[u8], is_type: bool, distinct: &mut Map<u64, Attribute>) -> Result<Entity> {
        let names_resource = memchr::memmem::find(text, b"dense_resource").is_some();
        let entity = crate::parse_fragment(self.cx, text.into(), |reader: &mut Reader| {
            for resource in self.resources.iter().flatten().take_while(|_| names_resource) {
                reader.resources.insert(Cow::Owned(resource.key().bytes(self.cx).into()), resource.clone());
            }
            std::mem::swap(&mut reader.distinct, distinct);
            let entity = if is_type {
                reader.read_type().map(Entity::Type)
            } else {
                reader.read_attribute(None).map(Entity::Attribute)
            };
            std::mem::swap(&mut reader.distinct, distinct);
            entity
        });
        let shown = String::from_utf8_lossy(&text[..text.len().min(200)]);
        entity.map_err(|error| {
            Diagnostic::new(error.message())
                .note(format_args!("in the bytecode's '{}'", shown.escape_debug()))
        })
    }

    /// Holds `entity` to the rules that its text would have to meet, and returns what that text reads as.
    pub fn reread(&self, entity: Entity) -> Result<Entity> {
        let text = weft_ir::print::Fragments::default().print(self.cx, entity);
        self.parse(&text, entity.as_type().is_some(), &mut Map::default())
    }
}

/// The section lists the lengths from last to first, and then the strings, each with a zero at its end.
fn read_strings(mut data: Cursor<'_>) -> Result<Vec<&[u8]>> {
    let lengths: Vec<usize> = data.list(Cursor::index)?;
    let string = |&length| {
        data.bytes(length)?
            .split_last()
            .map(|parts| parts.1)
            .ok_or_else(|| data.corrupt("a string has no end"))
    };
    let strings = lengths.iter().rev().map(string).collect::<Result<_>>()?;
    data.expect_end().map(|()| strings)
}
