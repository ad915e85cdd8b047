//! An op that is yet to be created.

use smallvec::{SmallVec, smallvec};

use super::OpDef;
use crate::attributes::{DenseI32ArrayAttr, NamedAttribute, StringAttr};
use crate::{Attribute, Block, Context, Ir, Op, Region, Types, Values};

/// The parts of an op, gathered for [`Rewriter::create`](crate::Rewriter::create).
#[derive(Clone)]
pub struct OpState {
    /// The kind of op.
    pub def: &'static OpDef,
    /// The operands of all fields, in order.
    pub operands: Values,
    /// The results' types.
    pub result_types: Types,
    /// The properties, by slot.
    pub properties: SmallVec<[Option<Attribute>; 8]>,
    /// The discardable attributes.
    pub attributes: SmallVec<[NamedAttribute; 2]>,
    /// The successors.
    pub successors: SmallVec<[Block; 2]>,
    /// The regions, from the parser or [`Rewriter::detached_region`](crate::Rewriter::detached_region).
    pub regions: SmallVec<[Region; 2]>,
}

impl OpState {
    /// An op of kind `def`, with nothing in it.
    #[inline]
    pub fn new(def: &'static OpDef) -> Self {
        Self {
            def,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            properties: match def.slot_count() {
                count @ ..=8 => SmallVec::from_buf_and_len([None; 8], count),
                count => smallvec![None; count],
            },
            attributes: SmallVec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
        }
    }

    /// An op called `name`, which is unregistered if the context does not know it.
    pub fn named(cx: &Context, name: &str) -> Self {
        cx.op_def(name).map_or_else(|| Self::unregistered(StringAttr::get(cx, name)), Self::new)
    }

    /// An unregistered op called `name`.
    pub fn unregistered(name: StringAttr) -> Self {
        let mut state = Self::new(OpDef::UNREGISTERED);
        state.properties[OpDef::UNREGISTERED_NAME] = Some(name.into());
        state
    }

    /// The parts of `op`, less its regions.
    pub fn from_op(ir: &Ir, op: Op) -> Self {
        Self {
            def: op.def(ir),
            operands: op.operands(ir).collect(),
            result_types: op.result_types(ir).collect(),
            properties: op.slots(ir).into(),
            attributes: op.discardable_attributes(ir).into(),
            successors: op.successors(ir).collect(),
            regions: SmallVec::new(),
        }
    }

    /// Sets the property called `name`, or a discardable attribute if the op has no such property.
    pub fn set(&mut self, cx: &Context, name: &str, value: impl Into<Attribute>) {
        match self.def.slot(name) {
            Some(slot) => self.set_slot(cx, slot, Some(value.into())),
            None => self.attributes.push((StringAttr::get(cx, name), value.into())),
        }
    }

    /// As [`set`](Self::set), for an entry of a dictionary.
    pub fn set_entry(&mut self, cx: &Context, (name, value): NamedAttribute) {
        match self.def.slot(name.value(cx)) {
            Some(slot) => self.set_slot(cx, slot, Some(value)),
            None => self.attributes.push((name, value)),
        }
    }

    /// Sets or clears the property in `slot`.
    #[inline]
    pub fn set_slot(&mut self, cx: &Context, slot: usize, value: Option<Attribute>) {
        self.properties[slot] = self.def.properties[slot].unless_default(cx, value);
    }

    /// The property or discardable attribute called `name`.
    pub fn get(&self, cx: &Context, name: &str) -> Option<Attribute> {
        match self.def.slot(name) {
            Some(slot) => self.def.properties[slot].or_default(cx, self.properties[slot]),
            None => self.attributes.iter().rfind(|entry| entry.0.value(cx) == name).map(|entry| entry.1),
        }
    }

    /// Records how many operands each operand field has, if the op keeps that.
    pub fn set_operand_segments(&mut self, cx: &Context, sizes: impl IntoIterator<Item = usize>) {
        if let Some(slot) = self.def.operand_segments {
            self.properties[slot] = Some(segment_sizes(cx, sizes));
        }
    }

    /// Records how many results each result field has, if the op keeps that.
    pub fn set_result_segments(&mut self, cx: &Context, sizes: impl IntoIterator<Item = usize>) {
        if let Some(slot) = self.def.result_segments {
            self.properties[slot] = Some(segment_sizes(cx, sizes));
        }
    }
}

pub(super) fn segment_sizes(cx: &Context, sizes: impl IntoIterator<Item = usize>) -> Attribute {
    let mut numbers = SmallVec::<[i32; 8]>::new();
    sizes.into_iter().for_each(|size| numbers.push(size as i32));
    DenseI32ArrayAttr::get(cx, &numbers).into()
}
