//! The table that the declaration of a type or attribute becomes, and its instances.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Interface, ItemElement, Param, ParamField};
use crate::{Attribute, AttributeKind, Context, Parser, Printer, Result, Type, TypeKind, ensure};

/// All that is known of one kind of type or attribute. Two are equal only if they are the same table.
pub struct ItemDef {
    /// The full name, such as `async.value`.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// Whether this declares a type, not an attribute.
    pub is_type: bool,
    /// The parameters.
    pub params: &'static [ParamField],
    /// The parameter that is an attribute's own type, written after it as `: type`.
    pub self_type: Option<usize>,
    /// How what follows the name is written.
    pub text: ItemText,
    /// The name that the printer gives it as an alias at the top of the file; empty for none.
    pub alias: &'static str,
    /// The check of its parameters.
    pub verify: Option<fn(Entity, &Context) -> Result>,
    /// The interfaces.
    pub interfaces: &'static [Interface],
}

/// How a type or attribute reads and prints.
pub enum ItemText {
    /// By a declarative format.
    Format(&'static [ItemElement]),
    /// By an implementation of [`ItemSyntax`](super::ItemSyntax).
    Custom(fn(&mut dyn Parser) -> Result<Entity>, fn(Entity, &Context, &mut Printer)),
}

/// A type or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
}

impl Entity {
    /// The declaration and parameters, if this is a dialect's.
    pub fn item(self, cx: &Context) -> Option<&Item> {
        match self {
            Self::Type(ty) => ty.item(cx),
            Self::Attribute(attribute) => attribute.item(cx),
        }
    }

    /// The type, if this is one.
    pub fn as_type(self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    /// The attribute, if this is one.
    pub fn as_attribute(self) -> Option<Attribute> {
        if let Self::Attribute(attribute) = self { Some(attribute) } else { None }
    }
}

/// A dialect's type or attribute: its declaration and parameters.
#[derive(Clone, Debug)]
pub struct Item {
    /// The declaration.
    pub def: &'static ItemDef,
    /// One entry for each of the declaration's fields.
    pub params: Box<[Param]>,
    /// Parameters that are set once, later, and are no part of the identity. A named type can hold
    /// itself through them.
    pub late: OnceLock<Box<[Param]>>,
}

impl Item {
    pub(crate) fn self_type(&self) -> Option<Type> {
        if let Param::Type(ty) = self.params[self.def.self_type?] { Some(ty) } else { None }
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.def == other.def && self.params == other.params
    }
}

impl Eq for Item {}

impl Hash for Item {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.def, state);
        self.params.hash(state);
    }
}

impl ItemDef {
    /// The type or attribute of this kind that has `params`.
    pub fn instantiate(&'static self, cx: &Context, mut params: Box<[Param]>) -> Entity {
        self.intern(cx, &mut params)
    }

    /// Takes `params` only if the instance is new.
    pub(crate) fn intern(&'static self, cx: &Context, params: &mut [Param]) -> Entity {
        if !self.alias.is_empty() {
            cx.expect_aliases();
        }
        let hash = crate::intern::hash_of(&(std::ptr::from_ref(self), &*params));
        let is_same = |params: &[Param], item: &Item| item.def == self && *item.params == *params;
        let own = |params: &mut [Param]| {
            let params = params.iter_mut().map(|param| std::mem::replace(param, Param::Absent)).collect();
            Item { def: self, params, late: OnceLock::new() }
        };
        if self.is_type {
            Entity::Type(Type::from_index(cx.0.types.intern_by(
                hash,
                params,
                |params, kind| matches!(kind, TypeKind::Dialect(item) if is_same(params, item)),
                |params| TypeKind::Dialect(own(params)),
            )))
        } else {
            Entity::Attribute(Attribute::from_index(cx.0.attributes.intern_by(
                hash,
                params,
                |params, kind| matches!(kind, AttributeKind::Dialect(item) if is_same(params, item)),
                |params| AttributeKind::Dialect(own(params)),
            )))
        }
    }

    /// Checks the parameters of an instance that came from outside.
    pub fn check(&self, cx: &Context, entity: Entity) -> Result {
        let Some(item) = entity.item(cx).filter(|item| item.def == self) else { return Ok(()) };
        for (field, param) in self.params.iter().zip(&item.params) {
            ensure!(
                (field.accepts)(cx, param),
                "'{}' of '{}' must be {}",
                field.name,
                self.name,
                field.expected
            );
        }
        self.verify.map_or(Ok(()), |verify| verify(entity, cx))
    }

    /// Reads and checks what follows the name. `self_type` is the type written after an attribute.
    pub fn parse(&'static self, p: &mut dyn Parser, self_type: Option<Type>) -> Result<Entity> {
        let start = p.offset();
        let entity = match self.text {
            ItemText::Format(format) => super::item_format::parse(p, self, format, self_type),
            ItemText::Custom(parse, _) => parse(p),
        };
        let checked = entity.and_then(|entity| self.check(p.context(), entity).map(|()| entity));
        checked.map_err(|error| error.or_at(p.context(), p.location_at(start)))
    }

    /// Prints what follows the name of `entity`, which is of this kind.
    pub fn print(&self, p: &mut Printer, entity: Entity) {
        let cx = p.context();
        match (&self.text, entity.item(cx)) {
            (ItemText::Format(format), Some(item)) => super::item_format::print(p, item, format),
            (ItemText::Custom(_, print), _) => print(entity, cx, p),
            (_, None) => {}
        }
    }

    /// Whether anything follows the name.
    pub fn has_body(&self) -> bool {
        !matches!(self.text, ItemText::Format([]))
    }
}

impl PartialEq for ItemDef {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for ItemDef {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
