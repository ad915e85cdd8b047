//! Reading an op by its format.

use super::{Capture, Captures, Element, Format};
use crate::declare::{Arity, Field, OpState, PropertyField};
use crate::types::FunctionType;
use crate::{Attribute, Parser, Result, TokenKind, Type};

impl Format {
    /// Reads what follows the op's name into `state`.
    pub fn parse(&self, p: &mut dyn Parser, state: &mut OpState) -> Result {
        let mut captures = Captures::new(state);
        parse_elements(p, self.elements, &mut captures)?;
        captures.finish(p, self)
    }
}

fn parse_elements(p: &mut dyn Parser, elements: &[Element], captures: &mut Captures) -> Result {
    let def = captures.state.def;
    for element in elements {
        match *element {
            Element::Literal(text) => p.expect(text)?,
            Element::Space | Element::Newline => {}
            Element::Field(field @ (Field::Region(_) | Field::Regions)) => {
                parse_field(p, element, field, captures, |p| p.region(&[]))?;
            }
            Element::Field(field @ (Field::Successor(_) | Field::Successors)) => {
                parse_field(p, element, field, captures, |p| p.successor())?;
            }
            Element::Field(field) => parse_field(p, element, field, captures, |p| p.operand())?,
            Element::Types(field, _) => parse_field(p, element, field, captures, |p| {
                match def
                    .value_field(field)
                    .and_then(|field| field.item)
                    .filter(|item| item.has_body() && p.at("<"))
                {
                    Some(item) => item.parse(p, None)?.as_type().ok_or_else(|| p.unexpected("a type")),
                    None => p.ty(),
                }
            })?,
            Element::Property { slot, is_qualified, is_before_colon } => {
                let field = &def.properties[slot];
                if matches!(field.presence, crate::declare::Presence::Required)
                    || starts(p, element, captures)
                {
                    let value = if is_qualified {
                        p.attribute()?
                    } else {
                        parse_property(p, field, is_before_colon)?
                    };
                    captures.state.set_slot(p.context(), slot, Some(value));
                }
            }
            Element::Flag(slot) => captures.state.properties[slot] = Some(Attribute::unit(p.context())),
            Element::FunctionalType(inputs, results) => {
                let ty: FunctionType = p.type_of_kind()?;
                ty.inputs(p.context()).iter().for_each(|ty| ty.capture(inputs, captures));
                ty.results(p.context()).iter().for_each(|ty| ty.capture(results, captures));
            }
            Element::AttrDict(false) => p.attr_dict(captures.state)?,
            Element::AttrDict(true) => p.attr_dict_with_keyword(captures.state)?,
            Element::Optional(_, then, otherwise) => {
                if !parse_group(p, then, captures)? {
                    parse_elements(p, otherwise, captures)?;
                }
            }
            Element::Clauses(clauses) => {
                let mut seen = 0u64;
                while let Some(index) = clauses
                    .iter()
                    .position(|clause| leader(clause.1).is_some_and(|(_, first)| starts(p, first, captures)))
                {
                    if seen & 1 << index != 0 {
                        return Err(p.error("this clause may appear only once"));
                    }
                    seen |= 1 << index;
                    parse_elements(p, clauses[index].1, captures)?;
                }
            }
            Element::Custom(parse, _) => parse(p, captures)?,
        }
    }
    Ok(())
}

/// The first element that reads something, and its position.
fn leader(elements: &[Element]) -> Option<(usize, &Element)> {
    elements.iter().enumerate().find(|(_, element)| !matches!(element, Element::Space | Element::Newline))
}

/// Reads an optional group if it is there. A custom directive that leads one says so by reading something.
fn parse_group(p: &mut dyn Parser, elements: &[Element], captures: &mut Captures) -> Result<bool> {
    let rest = match leader(elements) {
        Some((index, Element::Custom(parse, _))) => {
            let start = p.offset();
            parse(p, captures)?;
            (p.offset() != start).then(|| &elements[index + 1..])
        }
        first => first.filter(|(_, first)| starts(p, first, captures)).map(|_| elements),
    };
    rest.map_or(Ok(false), |rest| parse_elements(p, rest, captures).map(|()| true))
}

#[inline]
fn starts(p: &dyn Parser, element: &Element, captures: &Captures) -> bool {
    match *element {
        Element::Literal(text) => p.at(text),
        Element::Field(Field::Region(_) | Field::Regions) => p.at("{"),
        Element::Field(Field::Successor(_) | Field::Successors) => p.peek() == TokenKind::Block,
        Element::Field(_) => p.peek() == TokenKind::Value,
        Element::Property { is_qualified: true, .. } => p.at_attribute(),
        Element::Property { slot, .. } => (captures.state.def.properties[slot].starts)(p),
        Element::Types(..) => p.at_type() || p.at("<"),
        _ => true,
    }
}

#[inline]
fn parse_field<T: Capture>(
    p: &mut dyn Parser,
    element: &Element,
    field: Field,
    captures: &mut Captures,
    parse: impl Fn(&mut dyn Parser) -> Result<T>,
) -> Result {
    let arity = captures.state.def.arity(field);
    if arity != Arity::One && !starts(p, element, captures) {
        return Ok(());
    }
    loop {
        parse(p)?.capture(field, captures);
        let before_comma = p.offset();
        if arity != Arity::Variadic || !p.eat(",") {
            return Ok(());
        } else if !starts(p, element, captures) {
            p.rewind(before_comma);
            return Ok(());
        }
    }
}

fn parse_property(p: &mut dyn Parser, field: &PropertyField, is_before_colon: bool) -> Result<Attribute> {
    let start = p.offset();
    if is_before_colon && field.ends_in_type {
        // In `97 : i32` the type may be the op's, and is the number's only if another `:` is to come.
        let typed = (field.parse)(p).ok().filter(|_| p.at(":") || p.at("{"));
        if let Some(value) = typed {
            return Ok(value);
        }
        p.rewind(start);
        p.eat("-");
        let ty = if p.peek() == TokenKind::Float { Type::F64 } else { Type::I64 };
        p.rewind(start);
        return p.attribute_of_type(ty);
    }
    let value = (field.parse)(p)?;
    if !(field.accepts)(p.context(), value) {
        return Err(p.error_at(start, format_args!("'{}' must be {}", field.name, field.description)));
    }
    Ok(value)
}
