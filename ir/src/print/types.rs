//! Printing types, and what follows `!` or `#`.

use super::Printer;
use super::aliases::Subject;
use crate::attributes::Opaque;
use crate::declare::{Entity, Item};
use crate::types::{DYNAMIC, Signedness};
use crate::{Type, TypeKind};

/// Whether `body` can follow its dialect's name after a dot, and so needs no angle brackets.
fn is_pretty(body: &[u8]) -> bool {
    let name_length =
        body.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"._".contains(byte)).count();
    body.first().is_some_and(u8::is_ascii_alphabetic) && matches!(body[name_length..], [] | [b'<', .., b'>'])
}

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match ty.predefined_name() {
            Some(name) => self.put(name),
            None => self.other_type(ty),
        }
    }

    fn other_type(&mut self, ty: Type) -> &mut Self {
        const LONGEST_KEPT: usize = 200;
        const MOST_KEPT: usize = 8192;
        // Inside a type that may hold itself, the text depends on the place.
        if !self.open_types.is_empty() || self.is_collecting_aliases() || self.ir.is_none() {
            return self.by_alias_or(Entity::Type(ty), |p| p.type_in_full(ty));
        } else if let Some(text) = self.type_texts.get(&ty) {
            self.out.extend_from_slice(text);
            return self;
        }
        let start = self.out.len();
        self.open_items += 1;
        self.by_alias_or(Entity::Type(ty), |p| p.type_in_full(ty)).open_items -= 1;
        if self.out.len() - start <= LONGEST_KEPT && self.type_texts.len() < MOST_KEPT {
            self.type_texts.insert(ty, self.out[start..].into());
        }
        self
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.kind(self.cx) {
            TypeKind::Integer(width, Signedness::Signless) => self.put("i").put(*width),
            TypeKind::Integer(width, Signedness::Signed) => self.put("si").put(*width),
            TypeKind::Integer(width, Signedness::Unsigned) => self.put("ui").put(*width),
            TypeKind::Index => self.put("index"),
            TypeKind::None => self.put("none"),
            TypeKind::Float(kind) => self.put(kind.name()),
            TypeKind::Complex(part) => self.put("complex<").put(part).put(">"),
            TypeKind::Tuple(members) => self.put("tuple<").list(members).put(">"),
            TypeKind::Function(inputs, results) => {
                self.functional_type(inputs.iter().copied(), results.iter().copied())
            }
            TypeKind::Vector { shape, scalable, element } => {
                self.put("vector<");
                for (&size, &is_scalable) in shape.iter().zip(scalable) {
                    if is_scalable {
                        self.put("[").put(size).put("]x")
                    } else {
                        self.put(size).put("x")
                    };
                }
                self.put(element).put(">")
            }
            TypeKind::Tensor { shape, element, encoding } => {
                self.put("tensor<").shape(shape.as_deref()).put(element);
                encoding.iter().for_each(|&encoding| _ = self.put(", ").attribute(encoding));
                self.put(">")
            }
            TypeKind::MemRef { shape, element, layout, space } => {
                self.put("memref<").shape(shape.as_deref()).put(element);
                layout
                    .iter()
                    .chain(space)
                    .for_each(|&part| _ = self.put(", ").attribute_without_default_type(part));
                self.put(">")
            }
            TypeKind::Opaque(opaque) => self.put("!").opaque(opaque),
            TypeKind::Dialect(item) => self.put("!").item(item, Entity::Type(ty)),
        };
    }

    fn shape(&mut self, shape: Option<&[i64]>) -> &mut Self {
        let Some(sizes) = shape else { return self.put("*x") };
        sizes.iter().for_each(|&size| _ = self.size(size).put("x"));
        self
    }

    /// Writes a size, stride or offset: a number, or `?`.
    pub fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.put("?") } else { self.put(size) }
    }

    /// Writes a dialect's type or attribute without its name, or by its alias; anything else in full.
    pub fn stripped(&mut self, entity: Entity) -> &mut Self {
        match (entity.item(self.cx).filter(|item| item.def.has_body()), entity) {
            (Some(item), _) => self.by_alias_or(entity, |p| item.def.print(p, entity)),
            (None, Entity::Type(ty)) => self.ty(ty),
            (None, Entity::Attribute(attribute)) => self.attribute(attribute),
        }
    }

    pub(super) fn item(&mut self, item: &Item, entity: Entity) -> &mut Self {
        let (dialect, mnemonic) = item.def.name.split_once('.').unwrap_or((item.def.name, ""));
        self.in_dialect(dialect, |p| item.def.print(p.put(mnemonic), entity))
    }

    pub(super) fn opaque(&mut self, opaque: &Opaque) -> &mut Self {
        self.in_dialect(&opaque.dialect, |p| {
            let mut written = 0;
            for &(offset, entity) in &opaque.references {
                p.bytes(&opaque.data[std::mem::replace(&mut written, offset)..offset]);
                if !p.alias(Subject::referred(p.cx, entity)) {
                    crate::with_stack(|| p.entity_in_full(entity));
                }
            }
            p.bytes(&opaque.data[written..]);
        })
    }

    /// Writes `dialect.body`, or `dialect<body>` if that would not read back.
    fn in_dialect(&mut self, dialect: &str, body: impl FnOnce(&mut Self)) -> &mut Self {
        let dot = self.put(dialect).out.len();
        self.open_items += 1;
        body(self.put("."));
        self.open_items -= 1;
        if !is_pretty(&self.out[dot + 1..]) {
            self.out[dot] = b'<';
            self.put(">");
        }
        self
    }

    pub(super) fn entity_in_full(&mut self, entity: Entity) {
        match entity {
            Entity::Type(ty) => self.type_in_full(ty),
            Entity::Attribute(attribute) => {
                self.attribute_in_full(attribute, super::attributes::Typing::Always)
            }
        }
    }
}
