//! Creating ops.

use slotmap::Key;

use super::{Event, Rewriter, key_in};
use crate::attributes::DictionaryAttr;
use crate::declare::{OpDef, OpState};
use crate::storage::{Body, NO_USE, OpData, Origin, Parent, RegionData, Span, ValueKey};
use crate::traits::IsolatedFromAbove;
use crate::{Attribute, Op, Region, Type, Value};

impl Rewriter<'_> {
    /// Creates the op that `state` describes. A declared op's `build` is shorter.
    pub fn create(&mut self, state: &OpState) -> Op {
        let op = self.create_bare(state.def, &[&state.operands], &state.result_types, &state.properties);
        if !state.attributes.is_empty() {
            let attributes = DictionaryAttr::get(self, state.attributes.iter().copied());
            self.ir.body_mut(op.body).extra_mut(op.key()).attributes = Some(attributes);
        }
        if !state.successors.is_empty() {
            self.set_successors(op, &state.successors);
        }
        state.regions.iter().for_each(|&region| self.adopt_region(op, region));
        self.finish_creation(op)
    }

    #[inline]
    pub(crate) fn finish_creation(&mut self, op: Op) -> Op {
        self.index_symbol(op);
        self.record(Event::Created(op));
        op
    }

    /// Creates an op with no regions, successors or discardable attributes, and tells nobody yet.
    /// `operands` are joined, and the slots after `properties` are empty.
    pub(crate) fn create_bare(
        &mut self,
        def: &'static OpDef,
        operands: &[&[Value]],
        result_types: &[Type],
        properties: &[Option<Attribute>],
    ) -> Op {
        let (block, before) = self.point.resolve(self);
        let body = self.ir.growing_body(block.body);
        let slots = body.properties.allocate(def.slot_count(), None);
        body.properties.items[slots.range()]
            .iter_mut()
            .zip(properties)
            .for_each(|(slot, value)| *slot = *value);
        let results = body.results.allocate(result_types.len(), ValueKey::null());
        let key = body.ops.insert(OpData {
            def,
            block: block.key(),
            previous: None,
            next: None,
            operands: Span::default(),
            results,
            properties: slots.start,
            extra: u32::MAX,
            location: self.location,
            order: 0,
        });
        for (index, &ty) in result_types.iter().enumerate() {
            body.results.items[results.start as usize + index] =
                body.create_value(ty, Origin::Result(key), index);
        }
        let count = operands.iter().map(|field| field.len()).sum();
        let keys = operands.iter().copied().flatten().map(|&value| key_in!(block.body, value, "operand"));
        body.ops[key].operands = body.operands.link_all(&mut body.values, key, count, keys);
        body.link_op(key, block.key(), before.map(Op::key));
        Op::new(block.body, key)
    }

    /// Creates a region for an op of kind `def` that will be created at the present point, to be
    /// filled first and then listed in its [`OpState`]. `sibling` is any earlier region of that op.
    pub fn detached_region(&mut self, def: &OpDef, sibling: Option<Region>) -> Region {
        let body = match sibling {
            Some(sibling) => sibling.body,
            None if def.has::<IsolatedFromAbove>() => self.ir.add_empty_body(),
            None => self.current_block().body,
        };
        Region::new(body, self.ir.body_mut(body).regions.insert(RegionData::new(Parent::None)))
    }

    /// Frees the room that was set aside for more ops inside `op`, if it is isolated from above.
    pub fn shrink_to_fit(&mut self, op: Op) {
        if let Some(body) = op.owned_body(self) {
            self.ir.shrink_body(body);
        }
    }

    /// Frees the storage of a [detached region](Self::detached_region) whose op will never be created.
    pub fn abandon_region(&mut self, region: Region) {
        let is_orphan = |body: &Body| body.owner.is_none() && region.body != self.root().body;
        if self.owned_body(region.body).is_some_and(is_orphan) {
            self.ir.take_bodies(region.body);
        }
    }

    pub(super) fn adopt_region(&mut self, op: Op, region: Region) {
        let parent = if op.is_isolated(self) {
            let owned = *self.ir.body_mut(op.body).extra_mut(op.key()).owned.get_or_insert(region.body);
            assert!(owned == region.body && owned != op.body, "this region was made for another op");
            self.ir.body_mut(owned).owner = Some(op);
            self.ir.body_mut(op.body).has_nested = true;
            Parent::Owner
        } else {
            key_in!(op.body, region, "region");
            Parent::Local(op.key())
        };
        let previous = op.regions(self).next_back();
        let regions = &mut self.ir.body_mut(region.body).regions;
        (regions[region.key()].parent, regions[region.key()].next) = (parent, None);
        if let Some(previous) = previous {
            regions[previous.key()].next = Some(region.key());
        }
        self.ir.body_mut(op.body).extra_mut(op.key()).regions.push(region.key());
    }

    /// Adds an empty region to `op`.
    pub fn add_region(&mut self, op: impl Into<Op>) -> Region {
        let op = op.into();
        let (def, sibling) = (op.def(self), op.regions(self).next());
        let region = self.within(super::Point::Before(op), |rw| rw.detached_region(def, sibling));
        self.adopt_region(op, region);
        region
    }

    /// Creates a constant of type `ty` as the dialect of `like` would, if it has a way.
    pub fn materialize_constant(&mut self, like: &OpDef, value: Attribute, ty: Type) -> Option<Value> {
        let materialize = self.dialect_of(like.name)?.constant?;
        Some(materialize(self, value, ty)?.result_at(self, 0))
    }

    /// Creates a value that stands in for one that is not defined yet, in the present function.
    pub fn placeholder(&mut self, ty: Type) -> Value {
        let body = self.current_block().body;
        Value::new(body, self.ir.body_mut(body).create_value(ty, Origin::Placeholder, 0))
    }

    /// Gives the uses of a [`placeholder`](Self::placeholder) to `value`, and frees it.
    pub fn resolve_placeholder(&mut self, placeholder: Value, value: Value) {
        self.replace_all_uses(placeholder, value);
        let freed = self.ir.body_mut(placeholder.body).values.remove(placeholder.key());
        let is_done =
            freed.is_some_and(|data| matches!(data.origin, Origin::Placeholder) && data.first_use == NO_USE);
        assert!(is_done, "this value is not a placeholder");
    }
}
