//! The arenas of one isolated op, and the records in them.

use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use slotmap::SlotMap;
use smallvec::SmallVec;

use super::pool::{Pool, Span};
use super::uses::{Link, NO_USE, Used};
use super::{BlockKey, BodyId, Op, OpKey, RegionKey, ValueKey, erased};
use crate::attributes::{DictionaryAttr, StringAttr};
use crate::declare::OpDef;
use crate::{Attribute, Location, Map, Type};

/// Everything inside one op that is isolated from above, less what nested isolated ops own.
#[derive(Clone)]
pub(crate) struct Body {
    pub ops: SlotMap<OpKey, OpData>,
    pub values: SlotMap<ValueKey, ValueData>,
    pub blocks: SlotMap<BlockKey, BlockData>,
    pub regions: SlotMap<RegionKey, RegionData>,
    pub operands: Pool<Link<ValueKey>>,
    pub successors: Pool<Link<BlockKey>>,
    pub results: Pool<ValueKey>,
    pub properties: Pool<Option<Attribute>>,
    pub extras: Vec<Extra>,
    free_extras: Vec<u32>,
    pub owner: Option<Op>,
    /// Whether an op here has ever owned a body.
    pub has_nested: bool,
    pub edits: u64,
    pub names: Option<Box<KeptNames>>,
    /// Set by the verifier and cleared by any edit, so that an unchanged body is verified once.
    pub verified: OnceLock<Verified>,
}

impl Default for Body {
    /// Most bodies have one region and one block, and growing an arena would make room for several.
    fn default() -> Self {
        let (blocks, regions) = (SlotMap::with_capacity_and_key(1), SlotMap::with_capacity_and_key(1));
        let (ops, values, operands, successors, results, properties, extras, free_extras) =
            Default::default();
        let (owner, has_nested, edits, names, verified) = Default::default();
        Self {
            ops,
            values,
            blocks,
            regions,
            operands,
            successors,
            results,
            properties,
            extras,
            free_extras,
            owner,
            has_nested,
            edits,
            names,
            verified,
        }
    }
}

/// The names that values and blocks are to be printed with, if they are free.
#[derive(Clone, Default)]
pub(crate) struct KeptNames {
    pub values: Map<ValueKey, StringAttr>,
    pub blocks: Map<BlockKey, StringAttr>,
}

/// The ops of a verified body that depend on something outside it, and so are checked each time.
#[derive(Clone, Default)]
pub(crate) struct Verified {
    pub isolated: Box<[OpKey]>,
    pub symbol_users: Box<[OpKey]>,
    /// The state of the symbol table in which the body, its op and its uses of symbols all passed.
    pub suited: Stamp,
}

/// A number that a reader may set. A copy starts with none.
#[derive(Default)]
pub(crate) struct Stamp(pub AtomicU64);

impl Clone for Stamp {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone)]
pub(crate) struct OpData {
    pub def: &'static OpDef,
    pub block: BlockKey,
    pub previous: Option<OpKey>,
    pub next: Option<OpKey>,
    pub operands: Span,
    pub results: Span,
    /// The start of the property slots, whose number the declaration gives.
    pub properties: u32,
    /// An index into `extras`; out of bounds if the op needs none.
    pub extra: u32,
    pub location: Location,
    /// Rises along the block.
    pub order: u32,
}

const _: () = assert!(size_of::<OpData>() <= 64);

impl OpData {
    #[inline]
    pub fn property_span(&self) -> Span {
        Span { start: self.properties, len: self.def.slot_count() as u32 }
    }
}

/// The parts that most ops lack.
#[derive(Clone, Default)]
pub(crate) struct Extra {
    pub attributes: Option<DictionaryAttr>,
    /// Whether the generic form puts the properties among the attributes.
    pub mixes_properties: bool,
    pub successors: Span,
    pub regions: SmallVec<[RegionKey; 2]>,
    /// The body that holds the regions, if the op is isolated.
    pub owned: Option<BodyId>,
}

#[derive(Clone)]
pub(crate) struct ValueData {
    pub ty: Type,
    pub first_use: u32,
    /// The position among the results or arguments.
    pub index: u32,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Result(OpKey),
    Argument(BlockKey),
    Placeholder,
}

/// For each name, the ops of a block that have had it. Lookups skip those that no longer do.
pub(crate) type SymbolIndex = Map<StringAttr, SmallVec<[OpKey; 2]>>;

#[derive(Clone)]
pub(crate) struct BlockData {
    pub region: RegionKey,
    pub previous: Option<BlockKey>,
    pub next: Option<BlockKey>,
    pub first: Option<OpKey>,
    pub last: Option<OpKey>,
    pub first_use: u32,
    pub arguments: SmallVec<[(ValueKey, Location); 1]>,
    /// Built by the first lookup, then kept current.
    pub symbols: OnceLock<Box<SymbolIndex>>,
}

#[derive(Clone)]
pub(crate) struct RegionData {
    pub parent: Parent,
    /// The next region of the same op.
    pub next: Option<RegionKey>,
    pub first: Option<BlockKey>,
    pub last: Option<BlockKey>,
}

#[derive(Clone, Copy)]
pub(crate) enum Parent {
    /// The root region, or one whose op is yet to be created.
    None,
    Local(OpKey),
    /// The op that owns this body.
    Owner,
}

impl RegionData {
    pub fn new(parent: Parent) -> Self {
        Self { parent, next: None, first: None, last: None }
    }
}

impl Used for ValueData {
    const NAME: &'static str = "value";

    #[inline]
    fn first_use(&mut self) -> &mut u32 {
        &mut self.first_use
    }
}

impl Used for BlockData {
    const NAME: &'static str = "block";

    #[inline]
    fn first_use(&mut self) -> &mut u32 {
        &mut self.first_use
    }
}

impl Body {
    /// Reads a small body from end to end, in which order no read waits for the one before it. A walk, whose
    /// reads do, then finds all in the processor's cache.
    pub fn warm_cache(&self) {
        fn touch<T: Copy>(items: &[T]) {
            items.iter().step_by(64 / size_of::<T>()).for_each(|&item| _ = black_box(item));
        }
        if self.is_small() {
            black_box((self.ops.keys().count(), self.values.keys().count(), self.blocks.keys().count()));
            self.extras.iter().for_each(|extra| _ = black_box(extra.attributes));
            touch(&self.operands.items);
            touch(&self.successors.items);
            touch(&self.results.items);
            touch(&self.properties.items);
        }
    }

    /// Whether the processor's nearest caches can hold it.
    pub fn is_small(&self) -> bool {
        const LARGE: usize = 4096;
        self.ops.len() < LARGE && self.values.len() < LARGE
    }

    #[inline]
    pub fn note_edit(&mut self) {
        self.edits += 1;
        if self.verified.get().is_some() {
            self.verified.take();
        }
    }

    #[inline]
    pub fn op(&self, key: OpKey) -> &OpData {
        self.ops.get(key).unwrap_or_else(|| erased("op"))
    }

    #[inline]
    pub fn op_mut(&mut self, key: OpKey) -> &mut OpData {
        self.ops.get_mut(key).unwrap_or_else(|| erased("op"))
    }

    #[inline]
    pub fn block(&self, key: BlockKey) -> &BlockData {
        self.blocks.get(key).unwrap_or_else(|| erased("block"))
    }

    #[inline]
    pub fn block_mut(&mut self, key: BlockKey) -> &mut BlockData {
        self.blocks.get_mut(key).unwrap_or_else(|| erased("block"))
    }

    #[inline]
    pub fn extra(&self, op: &OpData) -> Option<&Extra> {
        self.extras.get(op.extra as usize)
    }

    pub fn extra_mut(&mut self, key: OpKey) -> &mut Extra {
        if self.extra(self.op(key)).is_none() {
            self.ops[key].extra = self.free_extras.pop().unwrap_or_else(|| {
                self.extras.push(Extra::default());
                self.extras.len() as u32 - 1
            });
        }
        &mut self.extras[self.ops[key].extra as usize]
    }

    pub fn nested_bodies(&self) -> impl Iterator<Item = BodyId> {
        let extras = if self.has_nested { &self.extras[..] } else { &[] };
        extras.iter().filter_map(|extra| extra.owned)
    }

    #[inline]
    pub fn create_value(&mut self, ty: Type, origin: Origin, index: usize) -> ValueKey {
        self.values.insert(ValueData { ty, first_use: NO_USE, index: index as u32, origin })
    }

    /// Frees an op's record and results. It must be out of its block, and use nothing.
    #[inline]
    pub fn free_op(&mut self, key: OpKey) -> Option<Extra> {
        let op = self.ops.remove(key)?;
        for &result in self.results.get(op.results) {
            let value = self.values.remove(result);
            let is_unused = value.is_none_or(|value| value.first_use == NO_USE);
            assert!(is_unused, "'{}' cannot be erased while its result has uses", op.def.name);
        }
        self.results.release(op.results);
        self.properties.release(op.property_span());
        let extra = std::mem::take(self.extras.get_mut(op.extra as usize)?);
        self.free_extras.push(op.extra);
        Some(extra)
    }

    /// Frees a block's record and arguments. Its ops are the caller's to free.
    pub fn free_block(&mut self, key: BlockKey) {
        let block = self.blocks.remove(key).unwrap_or_else(|| erased("block"));
        assert!(block.first_use == NO_USE, "a block cannot be erased while something branches to it");
        for (argument, _) in block.arguments {
            let is_unused = self.values.remove(argument).is_none_or(|value| value.first_use == NO_USE);
            assert!(is_unused, "a block cannot be erased while its argument has uses");
        }
    }

    pub fn create_block(&mut self, region: RegionKey, before: Option<BlockKey>) -> BlockKey {
        let key = self.blocks.insert(BlockData {
            region,
            previous: None,
            next: None,
            first: None,
            last: None,
            first_use: NO_USE,
            arguments: SmallVec::new(),
            symbols: OnceLock::new(),
        });
        self.link_block(key, region, before);
        key
    }

    pub fn link_block(&mut self, key: BlockKey, region: RegionKey, before: Option<BlockKey>) {
        let list = self.regions.get_mut(region).unwrap_or_else(|| erased("region"));
        let previous = match before {
            Some(next) => self.blocks[next].previous.replace(key),
            None => list.last.replace(key),
        };
        match previous {
            Some(previous) => self.blocks[previous].next = Some(key),
            None => list.first = Some(key),
        }
        let block = &mut self.blocks[key];
        (block.region, block.previous, block.next) = (region, previous, before);
    }

    pub fn unlink_block(&mut self, key: BlockKey) {
        let BlockData { region, previous, next, .. } = *self.block_mut(key);
        match previous {
            Some(previous) => self.blocks[previous].next = next,
            None => self.regions[region].first = next,
        }
        match next {
            Some(next) => self.blocks[next].previous = previous,
            None => self.regions[region].last = previous,
        }
    }
}
