//! The kinds of op in a file, and their properties.

use smallvec::{SmallVec, smallvec};
use weft_ir::declare::{OpDef, Param, Wire};
use weft_ir::prelude::*;

use super::parameters::private_encoding;
use super::tables::OpName;
use super::{Cursor, Tables};
use crate::bytecode::{encodings, segment_slots, version};
use crate::dialect_items::refusal_of_unknown;
use crate::ops::property_slot;

/// One of the file's op names, looked up.
pub(super) struct OpKind {
    def: &'static OpDef,
    name: StringAttr,
    encoding: Encoding,
    /// The entry of the properties that the last op of this kind had, and its slots.
    latest: (usize, SmallVec<[Option<Attribute>; 8]>),
}

enum Encoding {
    /// Each slot in its own way, and then the segment sizes if they are not among those.
    Declared(Vec<(usize, Wire)>, Vec<(usize, usize)>),
    /// One attribute, since the writer did not know the op.
    Attribute,
    /// In a way that this dialect's code would know.
    Private(Vec<u8>),
}

impl OpKind {
    pub fn new(cx: &Context, OpName { dialect, name, was_registered }: OpName, version: u64) -> Result<Self> {
        let bytes = if name.is_empty() { dialect.to_vec() } else { [dialect, b".", name].concat() };
        ensure!(!bytes.is_empty() && !bytes.contains(&0), "corrupt bytecode: an op has an invalid name");
        let name = String::from_utf8_lossy(&bytes);
        let def = match (cx.op_def(&bytes), refusal_of_unknown(cx, "operation", &name)) {
            (Some(def), _) => def,
            (None, None) => OpDef::UNREGISTERED,
            (None, Some(refusal)) => return Err(Diagnostic::new(refusal)),
        };
        let encodings = encodings(cx, def.dialect());
        let encoding = if !was_registered {
            Encoding::Attribute
        } else if !def.is_registered() || encodings.properties_as_attributes {
            Encoding::Private(dialect.into())
        } else {
            let segments: Vec<_> =
                segment_slots(def).filter(|_| version >= version::PACKED_SEGMENTS).collect();
            let mut layout = encodings.layout(def);
            layout.retain(|&(slot, _)| segments.iter().all(|&(packed, _)| packed != slot));
            Encoding::Declared(layout, segments)
        };
        Ok(Self {
            def,
            name: StringAttr::get_bytes(cx, &bytes),
            encoding,
            latest: (usize::MAX, SmallVec::new()),
        })
    }

    /// An op of this kind with nothing in it.
    #[inline]
    pub fn blank(&self) -> OpState {
        if self.def.is_registered() { OpState::new(self.def) } else { OpState::unregistered(self.name) }
    }

    /// Gives `state` the properties in `data`, which is the entry `index` of their table.
    pub fn read_properties(
        &mut self,
        tables: &mut Tables,
        index: usize,
        mut data: Cursor,
        state: &mut OpState,
    ) -> Result {
        let (cx, def) = (tables.cx, state.def);
        match &self.encoding {
            _ if self.latest.0 == index => {
                state.properties.clone_from(&self.latest.1);
                return Ok(());
            }
            Encoding::Private(dialect) => {
                let name = self.name.value(cx);
                return Err(private_encoding(dialect, format_args!("the properties of '{name}'")));
            }
            Encoding::Attribute if def.is_registered() => {
                add_entries(cx, tables.attribute_as(&mut data)?, state)
            }
            Encoding::Attribute => {
                state.properties[OpDef::UNREGISTERED_PROPERTIES] = Some(tables.attribute(&mut data)?)
            }
            Encoding::Declared(layout, segments) => {
                for &(slot, wire) in layout {
                    let accepts = |param: &Param| {
                        as_attribute(param).is_some_and(|value| (def.properties[slot].accepts)(cx, value))
                    };
                    state.set_slot(cx, slot, as_attribute(&tables.parameter(wire, &mut data, accepts)?));
                }
                for &(slot, count) in segments {
                    state.properties[slot] =
                        Some(DenseI32ArrayAttr::get(cx, &read_segments(&mut data, count)?).into());
                }
                self.latest = (index, state.properties.clone());
            }
        }
        data.expect_end()
    }
}

fn as_attribute(param: &Param) -> Option<Attribute> {
    if let Param::Attribute(attribute) = *param { Some(attribute) } else { None }
}

/// Adds attributes to `state`. Older versions keep properties among them.
pub(super) fn add_entries(cx: &Context, entries: DictionaryAttr, state: &mut OpState) {
    for &(name, value) in entries.entries(cx) {
        match property_slot(state.def, name.value(cx)) {
            Some(slot) if state.properties[slot].is_none() => state.set_slot(cx, slot, Some(value)),
            Some(_) => {}
            None => state.attributes.push((name, value)),
        }
    }
}

/// The `count` sizes: the leading ones in turn, or those that are not zero, each with its position.
fn read_segments(data: &mut Cursor, count: usize) -> Result<SmallVec<[i32; 8]>> {
    const MOST_POSITION_BITS: u64 = 8;
    let ((given, is_sparse), mut sizes) = (data.flagged()?, smallvec![0; count]);
    let position_bits = if is_sparse && given > 0 { data.number()?.min(MOST_POSITION_BITS) } else { 0 };
    for turn in 0..given {
        let both = data.index()?;
        let position = if is_sparse { both & ((1 << position_bits) - 1) } else { turn };
        data.pick(&sizes, position, "segment")?;
        sizes[position] = (both >> position_bits) as i32;
    }
    Ok(sizes)
}
