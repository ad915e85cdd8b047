//! What dialects describe with a [`Wire`]: properties, and the parameters of attributes.

use weft_ir::declare::{Item, Param, Wire};
use weft_ir::prelude::*;

use super::Emit;
use super::tables::Tables;
use crate::bytecode::encodings;

impl Tables<'_> {
    /// Writes the binary form of a dialect's attribute, if it has one that holds all of it.
    pub(super) fn write_item(&mut self, item: &Item, out: &mut Vec<u8>) -> Option<()> {
        let known = encodings(self.cx, item.def.name.split('.').next()?).attributes;
        let (code, (_, wires)) = known.iter().enumerate().find(|(_, entry)| entry.0 == item.def)?;
        out.index(code);
        item.params.iter().enumerate().try_for_each(|(index, param)| match wires.get(index) {
            Some(&wire) => self.write_parameter(wire, param, out),
            None => (*param
                == item.def.params[index].default.map_or(Param::Absent, |default| default(self.cx)))
            .then_some(()),
        })
    }

    /// Writes `param` as `wire`, if that can hold it.
    pub(super) fn write_parameter(&mut self, wire: Wire, param: &Param, out: &mut Vec<u8>) -> Option<()> {
        let cx = self.cx;
        match (wire, param) {
            (Wire::Optional | Wire::OptionalNumber | Wire::Name(..), Param::Absent) => out.number(0),
            (Wire::Required, &Param::Attribute(value)) => out.index(self.attribute(value)),
            (Wire::Optional, &Param::Attribute(value)) => out.flagged(self.attribute(value), true),
            (Wire::Text, Param::Attribute(value)) => {
                out.index(self.strings.add(value.cast::<StringAttr>(cx)?.bytes(cx)))
            }
            (Wire::Bool, Param::Attribute(value)) => out.push(value.cast::<BoolAttr>(cx)?.value(cx).into()),
            (Wire::Number, &Param::Attribute(value)) => out.number(unsigned(cx, value)?),
            (Wire::OptionalNumber, &Param::Attribute(value)) => {
                out.number(unsigned(cx, value)?.checked_mul(2)? | 1)
            }
            (Wire::Name(number_of, _), Param::Attribute(value)) => {
                out.number(number_of(value.cast::<StringAttr>(cx)?.value(cx))?)
            }
            (Wire::List | Wire::Numbers, Param::Attributes(values)) if values.is_empty() => {
                out.push(false.into())
            }
            (Wire::List, Param::Attributes(values)) => {
                out.push(true.into());
                out.list(values, |out, &value| out.flagged(self.attribute(value), true));
            }
            (Wire::Numbers, Param::Attributes(values)) => {
                out.push(true.into());
                out.list(
                    values.iter().map(|&value| unsigned(cx, value)).collect::<Option<Vec<_>>>()?,
                    Emit::number,
                );
            }
            _ => return None,
        }
        Some(())
    }
}

/// The bits of an integer, or of the one that an enumeration's attribute holds.
fn unsigned(cx: &Context, value: Attribute) -> Option<u64> {
    if let Some([Param::Attribute(case)]) = value.item(cx).map(|item| &item.params[..]) {
        return unsigned(cx, *case);
    }
    let integer = value.cast::<IntegerAttr>(cx)?;
    Some(integer.value(cx) as u64 & u64::MAX.unbounded_shr(64u32.checked_sub(integer.width(cx))?))
}
