//! Printing an op by its format.

use super::{Element, Format};
use crate::declare::support::types;
use crate::declare::{Arity, Entity, Field, Presence};
use crate::print::RegionStyle;
use crate::{Ir, Op, Printer, Region};

impl Format {
    /// Prints what follows the op's name.
    pub fn print(&self, op: Op, ir: &Ir, p: &mut Printer) {
        self.print_elements(self.elements, op, ir, p);
    }

    fn print_elements(&self, elements: &[Element], op: Op, ir: &Ir, p: &mut Printer) {
        let def = op.def(ir);
        for element in elements {
            match *element {
                Element::Literal(text) => _ = p.put(text),
                Element::Space => _ = p.put(" "),
                Element::Newline => _ = p.newline(),
                Element::Flag(_) => {}
                Element::Field(Field::Operand(field)) => {
                    _ = p.list(op.operands_in(ir, op.operand_field(ir, field.into())))
                }
                Element::Field(field @ (Field::Region(_) | Field::Regions)) => {
                    p.separated(part(op.regions(ir), op, ir, field), |p, region| {
                        print_region(op, ir, p, region)
                    });
                }
                Element::Field(field @ (Field::Successor(_) | Field::Successors)) => {
                    p.list(part(op.successors(ir), op, ir, field));
                }
                Element::Field(_) => _ = p.list(op.operands(ir)),
                Element::Property { slot, is_qualified, is_before_colon } => {
                    let field = &def.properties[slot];
                    let default = || match field.presence {
                        Presence::Default(default) | Presence::Fallback(default) => Some(default(ir)),
                        Presence::Required | Presence::Optional => None,
                    };
                    match op.slots(ir)[slot].or_else(default) {
                        Some(value) if is_qualified => _ = p.attribute(value),
                        Some(value) if is_before_colon && field.ends_in_type => {
                            _ = p.attribute_without_default_type(value)
                        }
                        Some(value) => (field.print)(p, value),
                        None => {}
                    }
                }
                Element::Types(field, is_qualified) => {
                    let is_stripped =
                        !is_qualified && def.value_field(field).is_some_and(|field| field.item.is_some());
                    let print = |p: &mut Printer, ty| {
                        _ = if is_stripped { p.stripped(Entity::Type(ty)) } else { p.ty(ty) }
                    };
                    match op.sole_type(ir, field) {
                        Some(ty) => print(p, ty),
                        None => _ = p.separated(types(ir, op, field), print),
                    }
                }
                Element::FunctionalType(inputs, results) => {
                    p.functional_type(types(ir, op, inputs), types(ir, op, results));
                }
                Element::AttrDict(has_keyword) => {
                    p.remaining_attributes(op, ir, has_keyword, self.elided, &[])
                }
                Element::Optional(anchor, then, otherwise) => {
                    self.print_elements(if is_present(op, ir, anchor) { then } else { otherwise }, op, ir, p);
                }
                Element::Clauses(clauses) => {
                    let present = clauses
                        .iter()
                        .filter(|clause| clause.0.iter().any(|&field| is_present(op, ir, field)));
                    present.for_each(|clause| self.print_elements(clause.1, op, ir, p));
                }
                Element::Custom(_, print) => print(op, ir, p),
            }
        }
    }
}

/// The regions or successors of `field`, out of `all` of them.
fn part<T>(all: impl Iterator<Item = T>, op: Op, ir: &Ir, field: Field) -> impl Iterator<Item = T> {
    let first = if let Field::Region(index) | Field::Successor(index) = field { index.into() } else { 0 };
    all.skip(first).take(if op.def(ir).arity(field) == Arity::One { 1 } else { usize::MAX })
}

fn is_present(op: Op, ir: &Ir, field: Field) -> bool {
    match field {
        Field::Property(slot) => {
            let stored = op.slots(ir)[usize::from(slot)];
            op.def(ir).properties[usize::from(slot)].if_notable(ir, stored).is_some()
        }
        Field::Region(_) | Field::Regions => {
            part(op.regions(ir), op, ir, field).any(|region| !region.is_empty(ir))
        }
        Field::Successor(_) | Field::Successors => part(op.successors(ir), op, ir, field).next().is_some(),
        _ => !op.field_values(ir, field).is_empty(),
    }
}

fn print_region(op: Op, ir: &Ir, p: &mut Printer, region: Region) {
    let says_nothing = |last: Op| last.operands(ir).len() == 0 && last.discardable_dictionary(ir).is_none();
    let is_implied = op.def(ir).implicit_terminator().is_some()
        && region.entry(ir).and_then(|block| block.last_op(ir)).is_some_and(says_nothing);
    p.region(region, RegionStyle { terminator: !is_implied, ..RegionStyle::FULL });
}
