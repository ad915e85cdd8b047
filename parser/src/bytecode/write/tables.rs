//! The tables of strings, dialects, attributes and types.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use weft_ir::LocationKind;
use weft_ir::declare::Entity;
use weft_ir::prelude::*;
use weft_ir::print::Fragments;

use super::Emit;
use super::ops::OpName;

/// Strings of bytes, each with the number that it got when it was first added.
#[derive(Default)]
pub(super) struct Pool {
    bytes: Vec<u8>,
    spans: Vec<Range<usize>>,
    /// Each string's hash and number.
    index: HashTable<(u64, usize)>,
}

impl Pool {
    pub fn add(&mut self, string: &[u8]) -> usize {
        let (hash, Self { bytes, spans, index }) = (FxBuildHasher.hash_one(string), self);
        let is_same =
            |&(other, number): &(u64, usize)| other == hash && bytes[spans[number].clone()] == *string;
        let entry = index.entry(hash, is_same, |entry| entry.0).or_insert_with(|| {
            spans.push(bytes.len()..bytes.len() + string.len());
            bytes.extend_from_slice(string);
            (hash, spans.len() - 1)
        });
        entry.get().1
    }

    pub fn in_order(&self) -> Vec<&[u8]> {
        self.spans.iter().map(|span| &self.bytes[span.clone()]).collect()
    }
}

/// The attributes or the types. An entry comes after those that it refers to.
#[derive(Default)]
struct Entries {
    count: usize,
    data: Vec<u8>,
    /// Each run of entries of one dialect: the dialect, how many they are, and their sizes.
    runs: Vec<(usize, usize, Vec<u8>)>,
    /// One more than the position of each that has been added, by its index in the context.
    positions: Vec<u32>,
}

impl Entries {
    #[inline]
    fn find(&self, index: usize) -> Option<usize> {
        self.positions.get(index)?.checked_sub(1).map(|position| position as usize)
    }

    fn add(&mut self, index: Option<usize>, dialect: usize, is_binary: bool, bytes: &[u8]) -> usize {
        if self.runs.last().is_none_or(|run| run.0 != dialect) {
            self.runs.push((dialect, 0, Vec::new()));
        }
        let (_, length, sizes) = self.runs.last_mut().expect("there is a run");
        (*length, self.count) = (*length + 1, self.count + 1);
        sizes.flagged(bytes.len(), is_binary);
        self.data.extend_from_slice(bytes);
        if let Some(index) = index {
            self.positions.resize(self.positions.len().max(index + 1), 0);
            self.positions[index] = self.count as u32;
        }
        self.count - 1
    }
}

/// The number of the `builtin` dialect, which is added first.
pub(super) const BUILTIN: usize = 0;

pub(super) struct Tables<'a> {
    pub cx: &'a Context,
    pub strings: Pool,
    pub dialects: Pool,
    pub fragments: Fragments,
    attributes: Entries,
    types: Entries,
    locations: Map<Location, u32>,
    /// Those of the present function's ops. Few recur in another, and one table of all would outgrow the cache.
    op_locations: Map<Location, u32>,
    /// Buffers for entries that are being written.
    spare: Vec<Vec<u8>>,
}

impl<'a> Tables<'a> {
    pub fn new(cx: &'a Context) -> Self {
        let (strings, mut dialects, fragments, attributes, types, locations, op_locations, spare) =
            <(_, Pool, _, _, _, _, _, _)>::default();
        dialects.add(b"builtin");
        Self { cx, strings, dialects, fragments, attributes, types, locations, op_locations, spare }
    }

    /// The position that the next new attribute gets.
    pub fn attribute_count(&self) -> usize {
        self.attributes.count
    }

    #[inline]
    pub fn ty(&mut self, ty: Type) -> usize {
        self.types.find(ty.index()).unwrap_or_else(|| self.add(Entity::Type(ty)))
    }

    #[inline]
    pub fn attribute(&mut self, attribute: impl Into<Attribute>) -> usize {
        let attribute = attribute.into();
        self.attributes.find(attribute.index()).unwrap_or_else(|| self.add(Entity::Attribute(attribute)))
    }

    /// A location is added as it is, since making it an attribute would intern it.
    pub fn location(&mut self, location: Location) -> usize {
        if let Some(&known) = self.locations.get(&location) {
            return known as usize;
        }
        let position = self.add_location(&location.kind(self.cx));
        self.locations.insert(location, position as u32);
        position
    }

    /// As [`location`](Self::location), for an op of the present function.
    #[inline]
    pub fn op_location(&mut self, location: Location) -> usize {
        if let Some(&known) = self.op_locations.get(&location) {
            return known as usize;
        }
        let kind = location.kind(self.cx);
        let is_in_file = matches!(kind, LocationKind::File { .. });
        let position = if is_in_file { self.add_location(&kind) } else { self.location(location) };
        self.op_locations.insert(location, position as u32);
        position
    }

    /// Forgets the locations of the function that has been written.
    pub fn end_function(&mut self) {
        // Clearing takes time by a table's room.
        self.op_locations.clear();
        self.op_locations.shrink_to(1024);
    }

    fn add_location(&mut self, kind: &LocationKind) -> usize {
        self.with_buffer(|tables, out| {
            tables.write_location(kind, out);
            tables.attributes.add(None, BUILTIN, true, out)
        })
    }

    #[inline]
    fn with_buffer(&mut self, write: impl FnOnce(&mut Self, &mut Vec<u8>) -> usize) -> usize {
        let mut buffer = self.spare.pop().unwrap_or_default();
        let position = weft_ir::with_stack(|| write(self, &mut buffer));
        buffer.clear();
        self.spare.push(buffer);
        position
    }

    /// Adds `entity` in its binary form if it has one, and else as text.
    fn add(&mut self, entity: Entity) -> usize {
        self.with_buffer(|tables, out| {
            let binary = match entity {
                Entity::Type(ty) => tables.write_type(ty, out),
                Entity::Attribute(attribute) => tables.write_attribute(attribute, out),
            };
            if binary.is_none() {
                *out = tables.fragments.print(tables.cx, entity);
                out.push(0);
            }
            let dialect =
                dialect_of(tables.cx, entity).map_or(BUILTIN, |name| tables.dialects.add(name.as_bytes()));
            match entity {
                Entity::Type(ty) => tables.types.add(Some(ty.index()), dialect, binary.is_some(), out),
                Entity::Attribute(attribute) => {
                    tables.attributes.add(Some(attribute.index()), dialect, binary.is_some(), out)
                }
            }
        })
    }

    pub fn entry_sizes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.index(self.attributes.count);
        out.index(self.types.count);
        for (dialect, length, sizes) in self.attributes.runs.iter().chain(&self.types.runs) {
            out.index(*dialect);
            out.index(*length);
            out.extend_from_slice(sizes);
        }
        out
    }

    pub fn into_entries(mut self) -> Vec<u8> {
        self.attributes.data.append(&mut self.types.data);
        self.attributes.data
    }

    pub fn dialect_section(&mut self, names: &[OpName]) -> Vec<u8> {
        let mut out = Vec::new();
        out.list(self.dialects.in_order(), |out, name| out.flagged(self.strings.add(name), false));
        out.index(names.len());
        for run in names.chunk_by(|a, b| a.dialect == b.dialect) {
            out.index(run[0].dialect);
            out.list(run, |out, name| out.flagged(name.name, name.layout.is_some()));
        }
        out
    }

    pub fn string_section(&self) -> Vec<u8> {
        let (strings, mut out) = (self.strings.in_order(), Vec::new());
        out.list(strings.iter().rev(), |out, string| out.index(string.len() + 1));
        out.extend(strings.into_iter().flat_map(|string| string.iter().chain(&[0])));
        out
    }
}

/// The dialect of a type or attribute that is not builtin.
fn dialect_of(cx: &Context, entity: Entity) -> Option<&str> {
    let opaque = match entity {
        Entity::Type(ty) if let TypeKind::Opaque(opaque) = ty.kind(cx) => opaque,
        Entity::Attribute(attribute) if let AttributeKind::Opaque(opaque, _) = attribute.kind(cx) => opaque,
        _ => return entity.item(cx)?.def.name.split('.').next(),
    };
    Some(&*opaque.dialect).filter(|name| !name.is_empty())
}
