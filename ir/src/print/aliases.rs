//! Aliases: `#map = ...` at the top of a file, and `#loc3 = ...` at its end.
//!
//! A first run of the printer, whose text is thrown away, finds what needs an alias. As in MLIR, aliases
//! are numbered by how deep others nest in them, and then by first use.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Printer;
use crate::attributes::Opaque;
use crate::declare::Entity;
use crate::{AttributeKind, Context, Location, Map, Op, Type, TypeKind};

/// What an alias may stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Entity(Entity),
    /// Something with no alias of its own, where the text of an unknown dialect refers to it. That dialect
    /// may accept nothing but an alias there.
    Referred(Entity),
}

/// How a printer treats aliases.
pub(super) enum Aliases {
    Unused,
    Collecting(Box<Collector>),
    Known(Arc<Table>),
}

#[derive(Default)]
pub(super) struct Collector {
    nodes: Vec<Node>,
    positions: Map<Subject, u32>,
    /// The node whose text is being run through.
    parent: Option<u32>,
    /// Whether that is part of an op's location, whose alias may be defined after its use.
    defers: bool,
}

struct Node {
    subject: Subject,
    /// 0 if there is no alias in it or for it.
    depth: u32,
    is_deferred: bool,
    children: SmallVec<[u32; 4]>,
}

pub(super) struct Table {
    /// In the order of their definitions.
    aliases: Vec<Alias>,
    positions: Map<Subject, u32>,
}

struct Alias {
    entity: Entity,
    stem: Box<str>,
    number: u32,
    is_deferred: bool,
}

impl TypeKind {
    /// The name that the aliases of this type start with, if it gets one.
    #[inline]
    pub(crate) fn alias_stem(&self) -> Option<&'static str> {
        const LONGEST_INLINE_TUPLE: usize = 16;
        match self {
            Self::Tuple(members) if members.len() > LONGEST_INLINE_TUPLE => Some("tuple"),
            Self::Dialect(item) if !item.def.alias.is_empty() => Some(item.def.alias),
            _ => None,
        }
    }
}

impl AttributeKind {
    /// The name that the aliases of this attribute start with, if it gets one.
    #[inline]
    pub(crate) fn alias_stem(&self, cx: &Context) -> Option<&'static str> {
        match self {
            Self::AffineMap(_) => Some("map"),
            Self::IntegerSet(_) => Some("set"),
            Self::Location(_) => Some("loc"),
            Self::Distinct(_, inner) if *inner.kind(cx) != Self::Unit => Some("distinct"),
            Self::Dialect(item) if !item.def.alias.is_empty() => Some(item.def.alias),
            _ => None,
        }
    }
}

impl Subject {
    pub fn of_location(cx: &Context, location: Location) -> Self {
        Self::Entity(Entity::Attribute(location.attribute(cx)))
    }

    pub fn referred(cx: &Context, entity: Entity) -> Self {
        use AttributeKind::{DenseResource, Distinct};
        let was_inline = entity
            .as_attribute()
            .is_some_and(|it| matches!(it.kind(cx), Distinct(..) | DenseResource(Type::NONE, _)));
        if was_inline || Self::Entity(entity).stem(cx).is_some() {
            Self::Entity(entity)
        } else {
            Self::Referred(entity)
        }
    }

    fn entity(self) -> Entity {
        let (Self::Entity(entity) | Self::Referred(entity)) = self;
        entity
    }

    fn stem(self, cx: &Context) -> Option<&str> {
        match self {
            Self::Entity(Entity::Type(ty)) => ty.kind(cx).alias_stem(),
            Self::Entity(Entity::Attribute(attribute)) => attribute.kind(cx).alias_stem(cx),
            Self::Referred(Entity::Type(ty)) => match ty.kind(cx) {
                TypeKind::Opaque(opaque) => mnemonic(opaque).or(Some("type")),
                _ => Some("type"),
            },
            Self::Referred(Entity::Attribute(attribute)) => match attribute.kind(cx) {
                AttributeKind::Opaque(opaque, _) => mnemonic(opaque).or(Some("attr")),
                _ => Some("attr"),
            },
        }
    }
}

/// The word that an unknown type or attribute starts with. It ends in a letter, so no number blurs it.
fn mnemonic(opaque: &Opaque) -> Option<&str> {
    let length = opaque.data.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'_').count();
    Some(str::from_utf8(&opaque.data[..length]).ok()?.trim_end_matches('_')).filter(|word| !word.is_empty())
}

impl Collector {
    /// The node of `subject`, and whether it is new.
    fn node(&mut self, cx: &Context, subject: Subject) -> (u32, bool) {
        let next = self.nodes.len() as u32;
        let position = *self.positions.entry(subject).or_insert(next);
        if position == next {
            let depth = subject.stem(cx).is_some().into();
            self.nodes.push(Node { subject, depth, is_deferred: self.defers, children: SmallVec::new() });
        } else if !self.defers {
            self.define_early(position);
        }
        (position, position == next)
    }

    fn define_early(&mut self, position: u32) {
        let mut pending: SmallVec<[u32; 8]> = smallvec::smallvec![position];
        while let Some(position) = pending.pop() {
            let node = &mut self.nodes[position as usize];
            if std::mem::take(&mut node.is_deferred) {
                pending.extend_from_slice(&node.children);
            }
        }
    }

    fn add_to_parent(&mut self, position: u32) {
        let depth = self.nodes[position as usize].depth;
        if let Some(parent) = self.parent.filter(|_| depth > 0).map(|parent| &mut self.nodes[parent as usize])
        {
            parent.depth = parent.depth.max(depth + 1);
            parent.children.push(position);
        }
    }

    fn into_table(self, cx: &Context) -> Table {
        let mut named: Vec<_> =
            self.nodes.iter().filter_map(|node| Some((node, node.subject.stem(cx)?))).collect();
        named.sort_by_key(|&(node, stem)| (node.depth, node.subject.entity().as_type().is_none(), stem));
        let mut counts = Map::default();
        let aliases = named.iter().map(|&(node, stem)| {
            let count = counts.entry(stem).or_insert(0);
            *count += 1;
            Alias {
                entity: node.subject.entity(),
                stem: stem.into(),
                number: *count - 1,
                is_deferred: node.is_deferred,
            }
        });
        Table {
            aliases: aliases.collect(),
            positions: named.iter().map(|entry| entry.0.subject).zip(0..).collect(),
        }
    }
}

impl Printer<'_> {
    /// Finds the aliases of what is inside `op`, to be used from now on.
    pub(super) fn collect_aliases(&mut self, op: Op) {
        let mut scout = Printer::new(self.cx, self.ir, self.options);
        scout.aliases = Aliases::Collecting(Box::default());
        scout.scout_op(op);
        if let Aliases::Collecting(collector) = scout.aliases {
            let table = collector.into_table(self.cx);
            if !table.aliases.is_empty() {
                self.aliases = Aliases::Known(table.into());
            }
        }
    }

    #[inline]
    pub(super) fn is_collecting_aliases(&self) -> bool {
        matches!(self.aliases, Aliases::Collecting(_))
    }

    /// Writes the alias of `entity`, or calls `in_full` if it has none.
    #[inline]
    pub(super) fn by_alias_or(&mut self, entity: Entity, in_full: impl FnOnce(&mut Self)) -> &mut Self {
        if !self.alias(Subject::Entity(entity)) {
            crate::with_stack(|| in_full(self));
        }
        self
    }

    /// Writes the alias of `subject`. Returns false if it is left to the caller to write.
    pub(super) fn alias(&mut self, subject: Subject) -> bool {
        match &self.aliases {
            Aliases::Unused => return false,
            Aliases::Collecting(_) => self.visit(subject),
            Aliases::Known(table) => {
                let Some(&position) = subject.stem(self.cx).and_then(|_| table.positions.get(&subject))
                else {
                    return false;
                };
                table.aliases[position as usize].write(&mut self.out);
            }
        }
        true
    }

    /// As [`alias`](Self::alias), for an op's location, or for an argument's, which is written in full.
    pub(super) fn location_alias(&mut self, subject: Subject, is_of_op: bool) -> bool {
        self.set_deferral(is_of_op);
        let is_written = (is_of_op || self.is_collecting_aliases()) && self.alias(subject);
        self.set_deferral(false);
        is_written
    }

    fn set_deferral(&mut self, defers: bool) {
        if let Aliases::Collecting(collector) = &mut self.aliases {
            collector.defers = defers;
        }
    }

    fn collector(&mut self) -> &mut Collector {
        let Aliases::Collecting(collector) = &mut self.aliases else { unreachable!("checked by the caller") };
        collector
    }

    fn visit(&mut self, subject: Subject) {
        let cx = self.cx;
        let (position, is_new) = self.collector().node(cx, subject);
        if is_new {
            let outer = self.collector().parent.replace(position);
            crate::with_stack(|| self.entity_in_full(subject.entity()));
            self.collector().parent = outer;
        }
        self.collector().add_to_parent(position);
    }

    /// Writes the definitions that go before the ops, or the `deferred` ones that go after.
    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        let Aliases::Known(table) = &self.aliases else { return };
        for alias in table.clone().aliases.iter().filter(|alias| alias.is_deferred == deferred) {
            alias.write(&mut self.out);
            self.put(" = ").entity_in_full(alias.entity);
            self.put("\n").flush_if_large();
        }
    }
}

impl Alias {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(if self.entity.as_type().is_some() { b'!' } else { b'#' });
        out.extend_from_slice(self.stem.as_bytes());
        if self.number > 0 {
            out.extend(self.stem.ends_with(|last: char| last.is_ascii_digit()).then_some(b'_'));
            out.extend_from_slice(itoa::Buffer::new().format(self.number).as_bytes());
        }
    }
}
