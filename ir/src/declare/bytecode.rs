//! How a dialect looks in bytecode, where that does not follow from its declarations.

use super::{ItemDef, OpDef, Presence};

/// A dialect's departures from the default encoding.
///
/// By default an op's properties are written one after another in the order of their names, as MLIR
/// writes those of a declared op, and a type or attribute is written as its text.
#[derive(Clone, Copy)]
pub struct Encodings {
    /// Writes properties among the discardable attributes, where a tool that lacks the dialect can read them.
    pub properties_as_attributes: bool,
    /// The properties, by name, that are not written as [`Wire::Required`] or [`Wire::Optional`] by their presence.
    pub properties: &'static [(&'static str, Wire)],
    /// The attributes that have a binary form: their position here, and then their leading parameters.
    pub attributes: &'static [(&'static ItemDef, &'static [Wire])],
}

/// How one property or parameter is written.
#[derive(Clone, Copy)]
pub enum Wire {
    /// A reference to an attribute.
    Required,
    /// A reference to an attribute, or to none.
    Optional,
    /// A list of references to attributes.
    List,
    /// A string, in place.
    Text,
    /// A boolean, in place.
    Bool,
    /// An `i32` or `i64`, in place. Among an op's properties, these follow the references.
    Number,
    /// A [`Number`](Self::Number), or none.
    OptionalNumber,
    /// A list of `i64`s, in place.
    Numbers,
    /// A string that is written as a number, or as 0 if it is absent: the two conversions.
    Name(fn(&str) -> Option<u64>, fn(u64) -> Option<String>),
}

impl Encodings {
    /// No departures.
    pub const DEFAULT: Self = Self { properties_as_attributes: false, properties: &[], attributes: &[] };
    /// For a dialect that other tools lack, or declare differently.
    pub const PORTABLE: Self = Self { properties_as_attributes: true, ..Self::DEFAULT };

    /// Each slot of `def` and how it is written, in the order of writing.
    pub fn layout(&self, def: &OpDef) -> Vec<(usize, Wire)> {
        let wire =
            |field: &super::PropertyField| match self.properties.iter().find(|entry| entry.0 == field.name) {
                Some(&(_, wire)) => wire,
                None if matches!(field.presence, Presence::Required) => Wire::Required,
                None => Wire::Optional,
            };
        let mut layout: Vec<_> = def.properties.iter().map(wire).enumerate().collect();
        layout.sort_by_key(|(_, wire)| matches!(wire, Wire::Number));
        layout
    }
}
