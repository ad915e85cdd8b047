//! Reading and printing a type or attribute by its declarative format.

use super::{Entity, Item, ItemDef, Param};
use crate::{Parser, Printer, Result, TokenKind, Type};

/// One step of the format of a type or attribute.
pub enum ItemElement {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// A space, which only the printer minds.
    Space,
    /// The parameter at this position, and whether it prints with its dialect's name.
    Param(usize, bool),
    /// `name = value` for these parameters, in any order, less those at their default.
    Struct(&'static [(usize, bool)]),
    /// The first list if the anchoring parameter is not at its default, or else the second.
    Optional(usize, &'static [ItemElement], &'static [ItemElement]),
}

pub(super) fn parse(
    p: &mut dyn Parser,
    def: &'static ItemDef,
    format: &[ItemElement],
    self_type: Option<Type>,
) -> Result<Entity> {
    let mut params = vec![None; def.params.len()];
    parse_elements(p, def, format, &mut params)?;
    if let Some(index) = def.self_type {
        let written = if self_type.is_none() && p.eat(":") { Some(p.ty()?) } else { self_type };
        params[index] = Some(Param::Type(written.unwrap_or(Type::NONE)));
    }
    let complete = params.into_iter().zip(def.params).map(|(param, field)| {
        let missing = || p.error(format_args!("'{}' needs a value for '{}'", def.name, field.name));
        param.or_else(|| Some(field.default?(p.context()))).ok_or_else(missing)
    });
    Ok(def.instantiate(p.context(), complete.collect::<Result<_>>()?))
}

fn parse_elements(
    p: &mut dyn Parser,
    def: &ItemDef,
    format: &[ItemElement],
    params: &mut [Option<Param>],
) -> Result {
    for element in format {
        match *element {
            ItemElement::Literal(text) => p.expect(text)?,
            ItemElement::Space => {}
            ItemElement::Param(index, _) => {
                let field = &def.params[index];
                if field.default.is_none() || (field.is_next)(p) {
                    params[index] = Some((field.read)(p)?);
                }
            }
            ItemElement::Struct(members) if p.peek() == TokenKind::Keyword => loop {
                let Some(&(index, _)) = members.iter().find(|member| p.at(def.params[member.0].name)) else {
                    return Err(p.unexpected(format_args!("a parameter of '{}'", def.name)));
                };
                if params[index].is_some() {
                    return Err(p.error(format_args!("'{}' is given twice", def.params[index].name)));
                }
                p.advance();
                p.expect("=")?;
                params[index] = Some((def.params[index].read)(p)?);
                if !p.eat(",") {
                    break;
                }
            },
            ItemElement::Struct(_) => {}
            ItemElement::Optional(_, then, otherwise) => {
                let is_present = match then.iter().find(|element| !matches!(element, ItemElement::Space)) {
                    Some(ItemElement::Literal(text)) => p.at(text),
                    Some(&ItemElement::Param(index, _)) => (def.params[index].is_next)(p),
                    _ => p.peek() == TokenKind::Keyword,
                };
                parse_elements(p, def, if is_present { then } else { otherwise }, params)?;
            }
        }
    }
    Ok(())
}

pub(super) fn print(p: &mut Printer, item: &Item, format: &[ItemElement]) {
    let cx = p.context();
    let is_notable =
        |index: usize| item.def.params[index].default.is_none_or(|default| default(cx) != item.params[index]);
    let print_param = |p: &mut Printer, index: usize, is_qualified: bool| match is_qualified {
        true => _ = p.put(&item.params[index]),
        false => (item.def.params[index].write)(p, &item.params[index]),
    };
    for element in format {
        match *element {
            ItemElement::Literal(text) => _ = p.put(text),
            ItemElement::Space => _ = p.put(" "),
            ItemElement::Param(index, is_qualified) if is_notable(index) => {
                print_param(p, index, is_qualified)
            }
            ItemElement::Param(..) => {}
            ItemElement::Struct(members) => {
                p.separated(
                    members.iter().filter(|member| is_notable(member.0)),
                    |p, &(index, is_qualified)| {
                        print_param(p.put(item.def.params[index].name).put(" = "), index, is_qualified);
                    },
                );
            }
            ItemElement::Optional(anchor, then, otherwise) => {
                print(p, item, if is_notable(anchor) { then } else { otherwise });
            }
        }
    }
}
