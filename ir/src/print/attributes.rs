//! Printing attributes and locations.

use super::Printer;
use super::aliases::Subject;
use crate::attributes::Integer;
use crate::declare::Entity;
use crate::{Attribute, AttributeKind, Location, LocationKind, Type};

/// When an attribute's type is written after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Typing {
    Always,
    /// Unless the parser would take it for granted.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute, with its type.
    pub fn attribute(&mut self, attribute: Attribute) -> &mut Self {
        self.typed_attribute(attribute, Typing::Always)
    }

    /// Writes an attribute, without its type if that is `i64` or `f64`.
    pub fn attribute_without_default_type(&mut self, attribute: Attribute) -> &mut Self {
        self.typed_attribute(attribute, Typing::UnlessDefault)
    }

    /// Writes an attribute without its type.
    pub fn attribute_without_type(&mut self, attribute: Attribute) -> &mut Self {
        self.typed_attribute(attribute, Typing::Never)
    }

    fn typed_attribute(&mut self, attribute: Attribute, typing: Typing) -> &mut Self {
        use AttributeKind::{Float, I32Array, I64Array, Integer, String, SymbolRef, Unit};
        match attribute.kind(self.cx) {
            Unit | Integer(..) | Float(..) | String(_, None) | SymbolRef(..) | I32Array(_) | I64Array(_) => {
                self.attribute_in_full(attribute, typing);
                self
            }
            _ => self.by_alias_or(Entity::Attribute(attribute), |p| p.attribute_in_full(attribute, typing)),
        }
    }

    pub(super) fn attribute_in_full(&mut self, attribute: Attribute, typing: Typing) {
        let implied = self.attribute_value(attribute, typing == Typing::UnlessDefault);
        if let Some(ty) = attribute.ty(self.cx).filter(|&ty| typing != Typing::Never && ty != implied) {
            self.put(" : ").ty(ty);
        }
    }

    /// Writes what comes before the type, and returns the type that goes without saying.
    fn attribute_value(&mut self, attribute: Attribute, implies_default: bool) -> Type {
        let cx = self.cx;
        match attribute.kind(cx) {
            AttributeKind::Unit => self.put("unit"),
            AttributeKind::Integer(Type::I1, value) => {
                self.boolean(*value != Integer::Small(0));
                return Type::I1;
            }
            AttributeKind::Integer(_, value) => {
                self.integer(value);
                return if implies_default { Type::I64 } else { Type::NONE };
            }
            &AttributeKind::Float(ty, bits) => {
                let is_hex = ty.float_kind(cx).is_some_and(|format| format.write(bits, &mut self.out));
                return if implies_default && !is_hex { Type::F64 } else { Type::NONE };
            }
            AttributeKind::String(text, _) => self.string(text.bytes()),
            AttributeKind::Type(ty) => self.put(ty),
            AttributeKind::Array(elements) => self
                .put("[")
                .separated(elements, |p, &element| _ = p.attribute_without_default_type(element))
                .put("]"),
            AttributeKind::Dictionary(entries) => {
                self.entries(entries.iter().map(|(name, value)| (name.bytes(cx), *value)))
            }
            AttributeKind::SymbolRef(root, nested) => {
                nested.iter().fold(self.symbol_name(*root), |p, &name| p.put("::").symbol_name(name))
            }
            AttributeKind::I32Array(elements) => {
                self.array(Type::I32, elements, |p, &element| _ = p.put(element))
            }
            AttributeKind::I64Array(elements) => {
                self.array(Type::I64, elements, |p, &element| _ = p.put(element))
            }
            AttributeKind::DenseArray(ty, bytes) => self.dense_array(*ty, bytes),
            AttributeKind::DenseElements(..)
            | AttributeKind::DenseStrings(..)
            | AttributeKind::Sparse(..) => self.elements(attribute),
            AttributeKind::DenseResource(_, resource) => {
                self.put("dense_resource<").resource_key(resource).put(">")
            }
            AttributeKind::AffineMap(map) => self.put("affine_map<").affine_map(map).put(">"),
            AttributeKind::IntegerSet(set) => self.put("affine_set<").integer_set(set).put(">"),
            AttributeKind::Strided(strides, offset) => {
                self.put("strided<[").separated(strides, |p, &stride| _ = p.size(stride)).put("]");
                if *offset == 0 { self.put(">") } else { self.put(", offset: ").size(*offset).put(">") }
            }
            &AttributeKind::Distinct(id, inner) => self.distinct(id, inner),
            AttributeKind::Location(kind) => self.put("loc(").location_in_full(kind).put(")"),
            AttributeKind::Opaque(opaque, _) if opaque.dialect.is_empty() => self.bytes(&opaque.data),
            AttributeKind::Opaque(opaque, _) => self.put("#").opaque(opaque),
            AttributeKind::Dialect(item) => self.put("#").item(item, Entity::Attribute(attribute)),
        };
        Type::NONE
    }

    pub(super) fn boolean(&mut self, value: bool) -> &mut Self {
        self.put(if value { "true" } else { "false" })
    }

    fn integer(&mut self, value: &Integer) -> &mut Self {
        match value {
            Integer::Small(value) => self.put(*value),
            Integer::Big(value) => self.put(format_args!("{value}")),
        }
    }

    fn distinct(&mut self, id: u64, inner: Attribute) -> &mut Self {
        let next = self.distinct_numbers.len();
        let number = *self.distinct_numbers.entry(id).or_insert(next);
        self.put("distinct[").put(number).put("]<");
        if *inner.kind(self.cx) != AttributeKind::Unit {
            self.attribute(inner);
        }
        self.put(">")
    }

    /// Writes `loc(...)`.
    pub fn location(&mut self, location: Location, may_use_alias: bool) -> &mut Self {
        let subject = Subject::of_location(self.cx, location);
        self.put("loc(");
        if !self.location_alias(subject, may_use_alias) {
            self.location_in_full(&location.kind(self.cx));
        }
        self.put(")")
    }

    fn inner_location(&mut self, location: Location) -> &mut Self {
        let attribute = location.attribute(self.cx);
        self.by_alias_or(Entity::Attribute(attribute), |p| _ = p.location_in_full(&location.kind(p.cx)))
    }

    fn location_in_full(&mut self, kind: &LocationKind) -> &mut Self {
        let cx = self.cx;
        match *kind {
            LocationKind::Unknown => self.put("unknown"),
            LocationKind::File { name, start, end } => {
                self.string(name.bytes(cx)).put(":").put(start.0).put(":").put(start.1);
                match (start.0 == end.0, start.1 == end.1) {
                    (true, true) => self,
                    (true, false) => self.put(" to :").put(end.1),
                    (false, _) => self.put(" to ").put(end.0).put(":").put(end.1),
                }
            }
            LocationKind::Name(name, Location::UNKNOWN) => self.string(name.bytes(cx)),
            LocationKind::Name(name, child) => {
                self.string(name.bytes(cx)).put("(").inner_location(child).put(")")
            }
            LocationKind::CallSite(callee, caller) => {
                self.put("callsite(").inner_location(callee).put(" at ").inner_location(caller).put(")")
            }
            LocationKind::Fused(ref parts, metadata) => {
                self.put("fused");
                metadata.iter().for_each(|&metadata| _ = self.put("<").attribute(metadata).put(">"));
                self.put("[").separated(parts, |p, &part| _ = p.inner_location(part)).put("]")
            }
        }
    }
}
