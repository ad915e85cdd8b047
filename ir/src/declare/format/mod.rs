//! An op's declarative format, as the macro compiles it.

mod captures;
mod parse;
mod print;

pub use captures::{Capture, Captures};

use super::{Arity, Field, OpDef, TypeRule, ValueField};
use crate::{Ir, Op, Parser, Printer, Result};

/// A compiled format.
pub struct Format {
    /// The steps.
    pub elements: &'static [Element],
    /// How the parser finds the types that the text leaves out. Each rule needs only earlier ones.
    pub inferred: &'static [TypeRule],
    /// A bit for each property slot that `attr-dict` leaves out.
    pub elided: u64,
}

/// One step of a format.
pub enum Element {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// A space, which only the printer minds.
    Space,
    /// A line break, which only the printer minds.
    Newline,
    /// Operands, regions or successors.
    Field(Field),
    /// A property.
    Property {
        /// Its slot.
        slot: usize,
        /// Whether it prints in full, as in a dictionary.
        is_qualified: bool,
        /// Whether a `:` comes next.
        is_before_colon: bool,
    },
    /// Sets the flag in this slot, and is not written.
    Flag(usize),
    /// The types of operands or results, and whether they print with their dialect's name.
    Types(Field, bool),
    /// `(inputs) -> results`.
    FunctionalType(Field, Field),
    /// The remaining attributes, and whether `attributes` comes before them.
    AttrDict(bool),
    /// The first list if the anchoring field is present, or else the second.
    Optional(Field, &'static [Element], &'static [Element]),
    /// Clauses in any order, each led by a keyword, and printed if any of its fields is present.
    Clauses(&'static [(&'static [Field], &'static [Element])]),
    /// Hand-written functions.
    Custom(fn(&mut dyn Parser, &mut Captures) -> Result, fn(Op, &Ir, &mut Printer)),
}

impl OpDef {
    /// The declaration of an operand or result field.
    #[inline]
    pub fn value_field(&self, field: Field) -> Option<&'static ValueField> {
        match field {
            Field::Operand(index) => Some(&self.operands[usize::from(index)]),
            Field::Result(index) => Some(&self.results[usize::from(index)]),
            _ => None,
        }
    }

    /// How many entries `field` holds.
    #[inline]
    pub fn arity(&self, field: Field) -> Arity {
        match field {
            Field::Operand(index) => self.operands[usize::from(index)].arity,
            Field::Result(index) => self.results[usize::from(index)].arity,
            Field::Region(index) => self.regions[usize::from(index)].arity,
            Field::Successor(index) => self.successors[usize::from(index)].arity,
            Field::Property(_) => Arity::One,
            Field::Operands | Field::Results | Field::Regions | Field::Successors => Arity::Variadic,
        }
    }

    /// The name of `field`, for messages.
    pub fn field_name(&self, field: Field) -> &'static str {
        match field {
            Field::Operand(index) => self.operands[usize::from(index)].name,
            Field::Result(index) => self.results[usize::from(index)].name,
            Field::Region(index) => self.regions[usize::from(index)].name,
            Field::Successor(index) => self.successors[usize::from(index)].name,
            Field::Property(slot) => self.properties[usize::from(slot)].name,
            Field::Operands => "operands",
            Field::Results => "results",
            Field::Regions => "regions",
            Field::Successors => "successors",
        }
    }
}
