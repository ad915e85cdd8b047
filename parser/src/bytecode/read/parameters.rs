//! What dialects describe with a [`Wire`]: properties, and the parameters of attributes.

use weft_ir::declare::{Param, Wire};
use weft_ir::prelude::*;

use super::{Cursor, Tables};
use crate::bytecode::encodings;

/// The error for data that only the code of `dialect` could decode.
pub(super) fn private_encoding(dialect: &[u8], what: impl std::fmt::Display) -> Diagnostic {
    let dialect = dialect.escape_ascii();
    Diagnostic::new(format_args!("cannot read {what}: the encoding is private to the dialect '{dialect}'"))
        .note("have the tool that wrote this file write text, with `--mlir-print-op-generic`")
}

impl Tables<'_> {
    pub(super) fn dialect_item(
        &mut self,
        data: &mut Cursor,
        dialect: &[u8],
        is_type: bool,
    ) -> Result<Attribute> {
        let (cx, known) =
            (self.cx, encodings(self.cx, str::from_utf8(dialect).unwrap_or_default()).attributes);
        if is_type || known.is_empty() {
            return Err(private_encoding(dialect, if is_type { "a type" } else { "an attribute" }));
        }
        let (def, wires) = data.choice(known, "kind of attribute")?;
        let parameters = def.params.iter().enumerate().map(|(index, field)| match wires.get(index) {
            Some(&wire) => self.parameter(wire, data, |param| (field.accepts)(cx, param)),
            None => Ok(field.default.map_or(Param::Absent, |default| default(cx))),
        });
        let entity = def.instantiate(cx, parameters.collect::<Result<_>>()?);
        def.check(cx, entity).map_err(|error| data.corrupt(error.message()))?;
        Ok(entity.as_attribute().expect("the table lists attributes"))
    }

    /// A value written as `wire`. Where that leaves its type open, `accepts` decides.
    pub(super) fn parameter(
        &mut self,
        wire: Wire,
        data: &mut Cursor,
        accepts: impl Fn(&Param) -> bool,
    ) -> Result<Param> {
        let cx = self.cx;
        let integer = |ty, number: u64| Attribute::from(IntegerAttr::get(cx, ty, number as i64));
        Ok(match wire {
            Wire::Required => Param::Attribute(self.attribute(data)?),
            Wire::Optional => self.optional_attribute(data)?.map_or(Param::Absent, Param::Attribute),
            Wire::Text => Param::Attribute(StringAttr::get_bytes(cx, self.string(data)?).into()),
            Wire::Bool => Param::Attribute(BoolAttr::get(cx, data.bool()?).into()),
            Wire::Number | Wire::OptionalNumber => {
                let number = match (wire, data.number()?) {
                    (Wire::Number, number) => number,
                    (_, flagged) if flagged & 1 == 1 => flagged >> 1,
                    _ => return Ok(Param::Absent),
                };
                let narrow = Param::Attribute(integer(Type::I32, number));
                if accepts(&narrow) { narrow } else { Param::Attribute(integer(Type::I64, number)) }
            }
            Wire::List | Wire::Numbers if !data.bool()? => Param::Attributes([].into()),
            Wire::List => Param::Attributes(data.list(|data| {
                self.optional_attribute(data)?.ok_or_else(|| data.corrupt("a list of attributes has a gap"))
            })?),
            Wire::Numbers => Param::Attributes(data.list(|data| Ok(integer(Type::I64, data.number()?)))?),
            Wire::Name(_, name_of) => match data.number()? {
                0 if accepts(&Param::Absent) => Param::Absent,
                number => {
                    let name = name_of(number)
                        .ok_or_else(|| data.corrupt(format_args!("no name has the number {number}")))?;
                    Param::Attribute(StringAttr::get(cx, &name).into())
                }
            },
        })
    }
}
