//! Changing an op in place, and redirecting uses.

use super::{Event, Point, Rewriter, key_in};
use crate::attributes::{DenseI32ArrayAttr, DictionaryAttr, FileResource, StringAttr};
use crate::declare::OpDef;
use crate::storage::{Attached, NO_USE, Origin};
use crate::{Attribute, Block, Location, Op, Type, Use, Value, Values};

/// Operands and successors.
impl Rewriter<'_> {
    /// Sets the operand at `index`.
    #[inline]
    pub fn set_operand(&mut self, op: impl Into<Op>, index: usize, value: Value) {
        let op = op.into();
        self.record(Event::LostUse(op.operand(self, index)));
        self.record(Event::Modified(op));
        let body = self.ir.body_mut(op.body);
        let link = body.ops[op.key()].operands.start as usize + index;
        body.operands.retarget(&mut body.values, link, key_in!(op.body, value, "operand"));
    }

    /// Sets all the operands. If their number changes and the op keeps segment sizes, use the
    /// field's own setter instead.
    pub fn set_operands(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.drop_operands(op);
        self.record(Event::Modified(op));
        let body = self.ir.body_mut(op.body);
        let keys = values.iter().map(|&value| key_in!(op.body, value, "operand"));
        body.ops[op.key()].operands = body.operands.link_all(&mut body.values, op.key(), values.len(), keys);
    }

    #[inline]
    pub(super) fn drop_operands(&mut self, op: Op) {
        if let Some(events) = &mut self.events {
            events.extend(op.operands(self.ir).map(Event::LostUse));
        }
        let body = self.ir.body_mut(op.body);
        let span = std::mem::take(&mut body.op_mut(op.key()).operands);
        body.operands.unlink_all(&mut body.values, span);
    }

    /// Sets the operands of the declared field at position `field`, and keeps the segment sizes right.
    pub fn set_operand_field(&mut self, op: Op, field: usize, values: &[Value]) {
        let range = op.operand_field(self, field);
        let (before, after) = (op.operands(self).take(range.start), op.operands(self).skip(range.end));
        let operands: Values = before.chain(values.iter().copied()).chain(after).collect();
        self.set_operands(op, &operands);
        if let Some(slot) = op.def(self).operand_segments {
            let mut sizes = op.segment_sizes(self, slot).to_vec();
            sizes[field] = values.len() as i32;
            self.set_slot(op, slot, Some(DenseI32ArrayAttr::get(self, &sizes).into()));
        }
    }

    /// Sets the successor at `index`.
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = op.into();
        let link = op.successor_span(self).range().nth(index).expect("this op has no such successor");
        self.record(Event::Modified(op));
        let body = self.ir.body_mut(op.body);
        body.successors.retarget(&mut body.blocks, link, key_in!(op.body, block, "successor"));
    }

    /// Sets all the successors.
    pub fn set_successors(&mut self, op: impl Into<Op>, blocks: &[Block]) {
        let op = op.into();
        self.record(Event::Modified(op));
        self.link_successors(op, blocks);
    }

    pub(crate) fn link_successors(&mut self, op: Op, blocks: &[Block]) {
        let old = op.successor_span(self);
        let body = self.ir.body_mut(op.body);
        body.successors.unlink_all(&mut body.blocks, old);
        let keys = blocks.iter().map(|&block| key_in!(op.body, block, "successor"));
        body.extra_mut(op.key()).successors =
            body.successors.link_all(&mut body.blocks, op.key(), blocks.len(), keys);
    }

    /// Makes every use of `old` a use of `new`.
    #[inline]
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        if old == new || old.is_unused(self) {
            return;
        }
        let new = key_in!(old.body, new, "replacement");
        let body = self.ir.body_mut(old.body);
        while let link = body.values[old.key()].first_use
            && link != NO_USE
        {
            if let Some(events) = &mut self.events {
                events.push(Event::Modified(Op::new(old.body, body.operands.items[link as usize].user)));
            }
            body.operands.retarget(&mut body.values, link as usize, new);
        }
        self.record(Event::LostUse(old));
    }

    /// Makes the uses of `old` that `filter` picks uses of `new`.
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut filter: impl FnMut(&crate::Ir, Use) -> bool,
    ) {
        let picked: Vec<Use> = old.uses(self).filter(|&site| filter(self, site)).collect();
        picked.into_iter().for_each(|site| self.set_operand(site.op, site.index, new));
    }

    /// Changes the type of a result or block argument.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        if let Origin::Result(key) = self.value_data(value).origin {
            self.record(Event::Modified(Op::new(value.body, key)));
        }
        self.ir.body_mut(value.body).values[value.key()].ty = ty;
    }

    /// Moves `op` to `point` in the same function. [`relocate_op`](Self::relocate_op) goes further.
    pub fn move_op(&mut self, op: impl Into<Op>, point: Point) {
        let op = op.into();
        let (block, before) = point.resolve(self);
        if before == Some(op) {
            return;
        }
        self.step_off(op);
        let body = self.ir.body_mut(op.body);
        body.unlink_op(op.key());
        body.link_op(op.key(), key_in!(op.body, block, "destination"), before.map(|next| next.key()));
        self.index_symbol(op);
        self.record(Event::Modified(op));
    }
}

/// Attributes and locations.
impl Rewriter<'_> {
    fn edit_attached(&mut self, op: Op, edit: impl FnOnce(&mut Attached)) {
        let mut attached = op.attached(self);
        edit(&mut attached);
        self.set_attached(op, attached);
    }

    pub(crate) fn set_attached(&mut self, op: Op, attached: Attached) {
        self.record(Event::Modified(op));
        // What is inside may be checked against these attributes, as a return is against a signature.
        if let Some(owned) = op.owned_body(self) {
            self.ir.body_mut(owned);
        }
        if let Some((anchor, edited)) = self.ir.worker.as_mut().and_then(|worker| worker.anchor.as_mut())
            && *anchor == op
        {
            *edited = Some(attached);
            return;
        }
        let changes_attributes = attached.attributes != op.discardable_dictionary(self);
        let body = self.ir.body_mut(op.body);
        body.properties.items[body.ops[op.key()].property_span().range()]
            .copy_from_slice(&attached.properties);
        body.ops[op.key()].location = attached.location;
        if changes_attributes {
            body.extra_mut(op.key()).attributes = attached.attributes;
        }
        self.index_symbol(op);
    }

    /// Sets a property of an op that nobody has been told of yet.
    #[inline]
    pub(crate) fn fill_slot(&mut self, op: Op, slot: usize, value: Option<Attribute>) {
        let body = self.ir.body_mut(op.body);
        body.properties.items[body.ops[op.key()].properties as usize + slot] = value;
    }

    /// Sets or clears the property in `slot`. A declared op has a setter for each.
    pub fn set_slot(&mut self, op: Op, slot: usize, value: Option<Attribute>) {
        let field = op.def(self).properties.get(slot);
        let value = field.map_or(value, |field| field.unless_default(self, value));
        self.edit_attached(op, |attached| attached.properties[slot] = value);
    }

    /// Sets the property called `name`, or a discardable attribute if the op has no such property.
    pub fn set_attribute(&mut self, op: impl Into<Op>, name: &str, value: impl Into<Attribute>) {
        self.update_attribute(op.into(), name, Some(value.into()));
    }

    /// Removes the property or discardable attribute called `name`.
    pub fn remove_attribute(&mut self, op: impl Into<Op>, name: &str) {
        self.update_attribute(op.into(), name, None);
    }

    fn update_attribute(&mut self, op: Op, name: &str, value: Option<Attribute>) {
        let properties = op.unregistered_properties(self).and_then(|all| all.cast::<DictionaryAttr>(self));
        if let Some(slot) = op.def(self).slot(name) {
            self.set_slot(op, slot, value);
        } else if let Some(properties) = properties.filter(|all| all.lookup(self, name).is_some()) {
            self.set_slot(
                op,
                OpDef::UNREGISTERED_PROPERTIES,
                Some(properties.with(self, name, value).into()),
            );
        } else {
            let old = DictionaryAttr::get(self, op.discardable_attributes(self).iter().copied());
            self.set_discardable_attributes(op, Some(old.with(self, name, value)));
        }
    }

    /// Replaces all the discardable attributes.
    pub fn set_discardable_attributes(&mut self, op: impl Into<Op>, attributes: Option<DictionaryAttr>) {
        let (op, attributes) = (op.into(), attributes.filter(|all| !all.entries(self).is_empty()));
        if attributes != op.discardable_dictionary(self) {
            self.edit_attached(op, |attached| attached.attributes = attributes);
        }
    }

    /// Sets where `op` came from.
    pub fn set_location(&mut self, op: impl Into<Op>, location: Location) {
        self.edit_attached(op.into(), |attached| attached.location = location);
    }
}

/// What only the printed file shows.
impl Rewriter<'_> {
    /// Has `value` printed as `%name`. Unnamed results after it print as a group with it.
    pub fn set_value_name(&mut self, value: Value, name: StringAttr) {
        self.ir.body_mut(value.body).names.get_or_insert_default().values.insert(value.key(), name);
    }

    /// Has `block` printed as `^name`.
    pub fn set_block_name(&mut self, block: Block, name: StringAttr) {
        self.ir.body_mut(block.body).names.get_or_insert_default().blocks.insert(block.key(), name);
    }

    /// Has the generic form of `op` put its properties in `{...}` with its attributes, not in `<{...}>`.
    pub fn print_properties_as_attributes(&mut self, op: Op) {
        self.ir.body_mut(op.body).extra_mut(op.key()).mixes_properties = true;
    }

    /// Adds an entry to the resource section.
    pub fn add_file_resource(&mut self, resource: FileResource) {
        self.ir.file_resources.push(resource);
    }
}
