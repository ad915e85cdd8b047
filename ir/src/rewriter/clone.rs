//! Copying ops and regions, within a function or into another.

use smallvec::SmallVec;

use super::{Point, Rewriter};
use crate::storage::BodyId;
use crate::{Attribute, Block, Map, Op, Region, Types, Value, Values};

/// Which new value or block stands for which old one.
///
/// Fill it before a copy to replace values that the copied ops use. The copy adds what it defines,
/// except inside ops that are isolated from above.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// Old values to new.
    pub values: Map<Value, Value>,
    /// Old blocks to new.
    pub blocks: Map<Block, Block>,
}

impl Mapping {
    /// Maps `old` to `new`.
    pub fn insert(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// What `value` maps to, or `value` itself.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What `block` maps to, or `block` itself.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl FromIterator<(Value, Value)> for Mapping {
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(pairs: I) -> Self {
        Self { values: pairs.into_iter().collect(), blocks: Map::default() }
    }
}

/// A copy in progress. Operands are set last, since one may be defined after its use.
struct Copy<'a> {
    mapping: &'a mut Mapping,
    pairs: SmallVec<[(Op, Op); 4]>,
    /// Whether the originals will be erased, so that nested bodies can be handed over.
    steals_bodies: bool,
}

impl Rewriter<'_> {
    /// Copies `op` and all that is inside it to the present point.
    pub fn clone_op(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        self.copy(mapping, false, |rw, copy| rw.copy_op(op.into(), copy))
    }

    /// Moves `op` to the present point, which may be in another function, and returns its new handle.
    /// Its results must have no uses that stay behind.
    pub fn relocate_op(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        let op = op.into();
        let moved = self.copy(mapping, true, |rw, copy| rw.copy_op(op, copy));
        self.erase_op(op);
        moved
    }

    /// Copies the blocks of `source` into `region`: before `next`, or to the end. An entry argument that
    /// `mapping` already has is left out of the copy.
    pub fn clone_region(
        &mut self,
        source: Region,
        region: Region,
        next: Option<Block>,
        mapping: &mut Mapping,
    ) {
        self.copy(mapping, false, |rw, copy| rw.copy_blocks(source, region, next, copy));
    }

    fn copy<R>(
        &mut self,
        mapping: &mut Mapping,
        steals_bodies: bool,
        run: impl FnOnce(&mut Self, &mut Copy) -> R,
    ) -> R {
        let mut copy = Copy { mapping, pairs: SmallVec::new(), steals_bodies };
        let saved = (self.point, self.location);
        let result = run(self, &mut copy);
        (self.point, self.location) = saved;
        let events = self.events.take();
        for &(old, new) in &copy.pairs {
            let operands: Values = old.operands(self).map(|value| copy.mapping.value(value)).collect();
            self.set_operands(new, &operands);
            if old.successors(self).len() > 0 {
                let blocks: SmallVec<[Block; 2]> =
                    old.successors(self).map(|block| copy.mapping.block(block)).collect();
                self.set_successors(new, &blocks);
            }
        }
        self.events = events;
        for (_, new) in copy.pairs {
            self.finish_creation(new);
        }
        result
    }

    fn copy_op(&mut self, old: Op, copy: &mut Copy) -> Op {
        let types: Types = old.result_types(self).collect();
        let properties: SmallVec<[Option<Attribute>; 8]> = old.slots(self).into();
        self.location = old.location(self);
        let new = self.create_bare(old.def(self), &[], &types, &properties);
        if let Some(attributes) = old.discardable_dictionary(self) {
            self.ir.body_mut(new.body).extra_mut(new.key()).attributes = Some(attributes);
        }
        if old.mixes_properties(self) {
            self.print_properties_as_attributes(new);
        }
        copy.mapping.values.extend(old.results(self).zip(new.results(self)));
        copy.pairs.push((old, new));
        let regions: SmallVec<[Region; 2]> = old.regions(self).collect();
        if let Some(owned) = old.owned_body(self) {
            let body =
                if copy.steals_bodies { self.release_regions(old)[0].body } else { self.copy_body(owned) };
            regions.into_iter().for_each(|region| self.adopt_region(new, Region::new(body, region.key())));
        } else {
            for source in regions {
                let region = self.add_region(new);
                crate::with_stack(|| self.copy_blocks(source, region, None, copy));
            }
        }
        new
    }

    fn copy_blocks(&mut self, source: Region, region: Region, next: Option<Block>, copy: &mut Copy) {
        let is_outermost = copy.pairs.is_empty();
        for old in source.blocks(self).collect::<SmallVec<[Block; 4]>>() {
            let new = match next {
                Some(next) => self.insert_block_before(next, &[]),
                None => self.append_block(region, &[]),
            };
            copy.mapping.blocks.insert(old, new);
            for argument in old.arguments(self).collect::<Values>() {
                if !(is_outermost && old.is_entry(self) && copy.mapping.values.contains_key(&argument)) {
                    self.location = argument.location(self);
                    copy.mapping.insert(argument, self.add_argument(new, argument.ty(self)));
                }
            }
            let mut cursor = old.first_op(self);
            while let Some(op) = cursor {
                cursor = op.next(self);
                self.at(Point::End(new)).copy_op(op, copy);
            }
        }
    }

    /// Copies whole arenas, which keeps every key and so needs no mapping.
    fn copy_body(&mut self, old: BodyId) -> BodyId {
        let body = self.body(old).clone();
        let owners: Vec<_> = body.nested_bodies().map(|nested| (nested, self.body(nested).owner)).collect();
        let new = self.ir.add_body(body);
        for (nested, owner) in owners {
            let owner = Op::new(new, owner.expect("a nested body has an owner").key());
            let copied = crate::with_stack(|| self.copy_body(nested));
            self.ir.body_mut(copied).owner = Some(owner);
            self.ir.body_mut(new).extra_mut(owner.key()).owned = Some(copied);
        }
        new
    }
}
