//! The dialects and interned data that every IR of a compiler shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::declare::{Dialect, ItemDef, OpDef};
use crate::intern::Interner;
use crate::source::Sources;
use crate::{AttributeKind, Map, TypeKind, builtin, types};

/// Dialects, source files, and interned types and attributes.
///
/// Cloning is cheap and shares everything. Clone it to keep a borrowed name or shape alive while
/// you edit the IR.
#[derive(Clone)]
pub struct Context(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    dialects: Map<&'static str, Dialect>,
    ops: Map<&'static [u8], &'static OpDef>,
    type_defs: Map<&'static str, &'static ItemDef>,
    attribute_defs: Map<&'static str, &'static ItemDef>,
    allows_unregistered: AtomicBool,
    is_threaded: AtomicBool,
    may_need_aliases: AtomicBool,
    pub next_distinct: AtomicU64,
    pub types: Interner<TypeKind>,
    pub attributes: Interner<AttributeKind>,
    pub sources: Sources,
}

impl Context {
    /// A context that knows `builtin` and `dialects`.
    pub fn new(dialects: impl IntoIterator<Item = Dialect>) -> Self {
        let dialects: Map<_, _> =
            dialects.into_iter().chain([builtin::DIALECT]).map(|dialect| (dialect.name, dialect)).collect();
        let items = |pick: fn(&Dialect) -> &'static [&'static ItemDef]| {
            dialects.values().flat_map(pick).map(|&def| (def.name, def)).collect()
        };
        let shared = Shared {
            ops: dialects.values().flat_map(Dialect::all_ops).map(|def| (def.name.as_bytes(), def)).collect(),
            type_defs: items(|dialect| dialect.types),
            attribute_defs: items(|dialect| dialect.attributes),
            dialects,
            allows_unregistered: AtomicBool::new(false),
            is_threaded: AtomicBool::new(true),
            may_need_aliases: AtomicBool::new(false),
            next_distinct: AtomicU64::new(0),
            types: Interner::new(),
            attributes: Interner::new(),
            sources: Sources::default(),
        };
        for kind in types::predefined() {
            shared.types.intern(kind);
        }
        Self(Arc::new(shared))
    }

    /// Whether `other` is this context or a clone of it.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Sets whether ops, types and attributes of unknown dialects are accepted. They are not at first.
    pub fn allow_unregistered_dialects(&self, allow: bool) {
        self.0.allows_unregistered.store(allow, Ordering::Relaxed);
    }

    /// Whether ops, types and attributes of unknown dialects are accepted.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.0.allows_unregistered.load(Ordering::Relaxed)
    }

    /// Sets whether work may spread over the current `rayon` pool. It may at first.
    pub fn set_threaded(&self, threaded: bool) {
        self.0.is_threaded.store(threaded, Ordering::Relaxed);
    }

    /// Whether work may spread over threads. Results never depend on it.
    pub fn is_threaded(&self) -> bool {
        self.0.is_threaded.load(Ordering::Relaxed)
    }

    /// Notes that there is a type or attribute that prints by an alias.
    pub(crate) fn expect_aliases(&self) {
        if !self.may_need_aliases() {
            self.0.may_need_aliases.store(true, Ordering::Relaxed);
        }
    }

    /// Whether the printer must look for aliases. Most IR has none, which saves it a run.
    pub(crate) fn may_need_aliases(&self) -> bool {
        self.0.may_need_aliases.load(Ordering::Relaxed)
    }

    /// The dialect called `name`.
    pub fn dialect(&self, name: &str) -> Option<&Dialect> {
        self.0.dialects.get(name)
    }

    /// The dialect that a dotted name such as `arith.addi` belongs to.
    pub fn dialect_of(&self, dotted_name: &str) -> Option<&Dialect> {
        self.dialect(dotted_name.split_once('.')?.0)
    }

    /// Every dialect, sorted by name.
    pub fn dialects(&self) -> Vec<&Dialect> {
        let mut dialects: Vec<_> = self.0.dialects.values().collect();
        dialects.sort_by_key(|dialect| dialect.name);
        dialects
    }

    /// The declaration of the op called `name`, such as `arith.addi`.
    #[inline]
    pub fn op_def(&self, name: impl AsRef<[u8]>) -> Option<&'static OpDef> {
        self.0.ops.get(name.as_ref()).copied()
    }

    /// The declaration of the type called `name`, such as `async.token`.
    pub fn type_def(&self, name: &str) -> Option<&'static ItemDef> {
        self.0.type_defs.get(name).copied()
    }

    /// The declaration of the attribute called `name`, such as `arith.fastmath`.
    pub fn attribute_def(&self, name: &str) -> Option<&'static ItemDef> {
        self.0.attribute_defs.get(name).copied()
    }
}
