//! Printing types.

use super::Printer;
use crate::declare::Entity;
use crate::types::Signedness;
use crate::{Type, TypeKind};

impl Printer<'_> {
    /// Writes a type.
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match ty.kind(self.cx) {
            TypeKind::Integer(width, Signedness::Signless) => self.put("i").put(*width),
            TypeKind::Index => self.put("index"),
            TypeKind::Float(kind) => self.put(kind.name()),
            TypeKind::Function(inputs, results) => self.functional_type(inputs.clone(), results.clone()),
            other => self.put(format_args!("{other:?}")),
        }
    }

    /// Writes a dialect's type or attribute without its name, or by its alias; anything else in full.
    pub fn stripped(&mut self, entity: Entity) -> &mut Self {
        match (entity.item(self.cx).filter(|item| item.def.has_body()), entity) {
            (Some(item), _) => item.def.print(self, entity),
            (None, Entity::Type(ty)) => _ = self.ty(ty),
            (None, Entity::Attribute(attribute)) => _ = self.attribute(attribute),
        }
        self
    }
}
