//! The arenas behind an [`Ir`], and the handles into them.

mod append;
mod body;
mod handle;
mod order;
mod pool;
mod room;
mod uses;
mod worker;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

pub(crate) use append::{KeyMap, Renumbering};
pub(crate) use body::{
    BlockData, Body, Extra, KeptNames, OpData, Origin, Parent, RegionData, SymbolIndex, ValueData, Verified,
};
pub use handle::{Block, DenseMap, Handle, Op, Region, Value};
pub(crate) use handle::{BlockKey, BodyId, OpKey, RegionKey, ValueKey};
pub(crate) use pool::Span;
pub(crate) use uses::NO_USE;
pub(crate) use worker::{Attached, Declaration, Worker};

use self::room::Room;
use crate::attributes::FileResource;
use crate::{Context, Diagnostic, Rewriter};

type Bodies = Vec<Option<Box<Body>>>;

/// Ops, with their regions, blocks and values. It holds any number of modules.
///
/// Read it through handles such as [`Op`]; edit it through its [`rewriter`](Self::rewriter).
pub struct Ir {
    cx: Context,
    /// The id of body 0. Each `Ir` has its own range of ids, so a foreign handle is out of bounds.
    base: u64,
    bodies: Bodies,
    /// Shared with workers. Ids are never reused, so a handle into a dropped body stays stale.
    next_body: Arc<AtomicUsize>,
    root: Option<Block>,
    edits: u64,
    room: Room,
    pub(crate) worker: Option<Box<Worker>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) analyses: crate::analysis::Analyses,
    pub(crate) file_resources: Vec<FileResource>,
}

impl Deref for Ir {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.cx
    }
}

#[cold]
#[track_caller]
pub(crate) fn erased(what: &str) -> ! {
    panic!("this {what} was erased, so its handle can no longer be used")
}

impl Ir {
    /// An IR with no ops.
    pub fn new(cx: &Context) -> Self {
        static NEXT_IDENTITY: AtomicU32 = AtomicU32::new(0);
        let base = u64::from(NEXT_IDENTITY.fetch_add(1, Ordering::Relaxed)) << 32;
        Self::with_ids(cx, base, Arc::default())
    }

    fn with_ids(cx: &Context, base: u64, next_body: Arc<AtomicUsize>) -> Self {
        let (bodies, diagnostics, file_resources, analyses) = Default::default();
        let mut ir = Self {
            cx: cx.clone(),
            base,
            bodies,
            next_body,
            root: None,
            edits: 0,
            room: Room::default(),
            worker: None,
            diagnostics,
            file_resources,
            analyses,
        };
        let mut body = Body::default();
        let region = body.regions.insert(RegionData::new(Parent::None));
        let key = body.create_block(region, None);
        ir.root = Some(Block::new(ir.add_body(body), key));
        ir
    }

    /// The context of this IR's types and attributes.
    pub fn context(&self) -> &Context {
        &self.cx
    }

    /// The block that holds the top-level ops, such as modules. It has no parent op.
    pub fn root(&self) -> Block {
        self.root.expect("set on creation")
    }

    /// A number that grows with every edit.
    pub fn edit_count(&self) -> u64 {
        self.edits
    }

    /// A rewriter that builds at the end of the [`root`](Self::root).
    pub fn rewriter(&mut self) -> Rewriter<'_> {
        Rewriter::new(self)
    }

    /// Takes the warnings and remarks that passes have [emitted](Rewriter::emit), in source order.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.diagnostics)
    }

    /// The entries of the files' resource sections that no builtin attribute refers to.
    pub fn file_resources(&self) -> &[FileResource] {
        &self.file_resources
    }

    #[inline]
    fn slot(&self, id: BodyId) -> usize {
        usize::try_from(id.0.wrapping_sub(self.base)).unwrap_or(usize::MAX)
    }

    #[inline]
    pub(crate) fn owned_body(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(self.slot(id))?.as_deref()
    }

    /// Inlined, so that the compiler sees that it only reads, and merges the lookups around it.
    #[cold]
    #[inline]
    fn shared_body(&self, id: BodyId) -> Option<&Body> {
        self.worker.as_ref()?.snapshot.get(self.slot(id))?.as_deref()
    }

    #[inline]
    pub(crate) fn try_body(&self, id: BodyId) -> Option<&Body> {
        self.owned_body(id).or_else(|| self.shared_body(id))
    }

    #[inline]
    pub(crate) fn body(&self, id: BodyId) -> &Body {
        self.try_body(id).unwrap_or_else(|| self.missing_body(id))
    }

    #[inline]
    pub(crate) fn body_mut(&mut self, id: BodyId) -> &mut Body {
        if self.owned_body(id).is_none() {
            self.missing_body(id);
        }
        self.edits += 1;
        let slot = self.slot(id);
        let body = self.bodies[slot].as_deref_mut().expect("checked above");
        body.note_edit();
        body
    }

    #[cold]
    fn missing_body(&self, id: BodyId) -> ! {
        if id.0 >> 32 != self.base >> 32 {
            panic!("this handle is from another `Ir`");
        } else if self.try_body(id).is_some() {
            panic!("a parallel pass may edit only its own op and what is inside it; see `declare_symbol`");
        } else if self.worker.is_some() {
            panic!("this handle was erased, or is inside an op that another run of a parallel pass holds");
        }
        erased("handle's enclosing op")
    }

    pub(crate) fn add_body(&mut self, body: impl Into<Box<Body>>) -> BodyId {
        let slot = self.next_body.fetch_add(1, Ordering::Relaxed);
        let id = BodyId(self.base + u64::from(u32::try_from(slot).expect("fewer than 2^32 isolated ops")));
        self.put_body(id, body.into());
        id
    }

    fn put_body(&mut self, id: BodyId, body: Box<Body>) {
        let slot = self.slot(id);
        if slot >= self.bodies.len() {
            self.bodies.resize_with(slot + 1, || None);
        }
        self.bodies[slot] = Some(body);
    }

    /// `id` and the bodies nested in it, at any depth, outermost first.
    pub(crate) fn body_tree(&self, id: BodyId) -> smallvec::SmallVec<[BodyId; 2]> {
        let mut tree: smallvec::SmallVec<[BodyId; 2]> = smallvec::smallvec![id];
        let mut next = 0;
        while let Some(&id) = tree.get(next) {
            tree.extend(self.body(id).nested_bodies());
            next += 1;
        }
        tree
    }

    /// Removes a body and those nested in it.
    pub(crate) fn take_bodies(&mut self, id: BodyId) -> smallvec::SmallVec<[(BodyId, Box<Body>); 1]> {
        self.body_tree(id).into_iter().map(|id| self.take_body(id)).collect()
    }

    pub(crate) fn take_body(&mut self, id: BodyId) -> (BodyId, Box<Body>) {
        let slot = self.slot(id);
        let body = self.bodies.get_mut(slot).and_then(Option::take);
        (id, body.unwrap_or_else(|| self.missing_body(id)))
    }

    #[inline]
    pub(crate) fn op_data(&self, op: Op) -> &OpData {
        self.body(op.body).op(op.key())
    }

    #[inline]
    pub(crate) fn block_data(&self, block: Block) -> &BlockData {
        self.body(block.body).block(block.key())
    }

    #[inline]
    pub(crate) fn region_data(&self, region: Region) -> &RegionData {
        self.body(region.body).regions.get(region.key()).unwrap_or_else(|| erased("region"))
    }

    #[inline]
    pub(crate) fn value_data(&self, value: Value) -> &ValueData {
        self.body(value.body).values.get(value.key()).unwrap_or_else(|| erased("value"))
    }
}
