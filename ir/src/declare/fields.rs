//! The fields of an op's declaration, and where each lies among the op's operands or results.

use std::marker::PhantomData;
use std::ops::Range;

use super::ValueField;
use crate::attributes::DenseI32ArrayAttr;
use crate::types::AnyType;
use crate::{Ir, Op, Type, Value, Values};

/// Declares an operand whose type meets the constraint `C`.
pub struct Operand<C = AnyType>(PhantomData<C>);

/// Declares a result whose type meets the constraint `C`.
pub struct OpResult<C = AnyType>(PhantomData<C>);

/// Declares a block that the op may branch to.
pub enum Successor {}

/// Declares any number of operands, results, regions or successors: `Variadic<Operand<Index>>`.
pub struct Variadic<T>(PhantomData<T>);

/// How many of something a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

/// A field, by its position among those of its kind; or all of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// An operand field.
    Operand(u8),
    /// A result field.
    Result(u8),
    /// A property, by slot.
    Property(u8),
    /// A region field.
    Region(u8),
    /// A successor field.
    Successor(u8),
    /// All the operands.
    Operands,
    /// All the results.
    Results,
    /// All the regions.
    Regions,
    /// All the successors.
    Successors,
}

/// The place of `fields[field]` among `total` values, when every field of varying size is equally long.
#[inline]
pub(crate) fn evenly_divided(fields: &[ValueField], field: usize, total: usize) -> Range<usize> {
    if total == fields.len() {
        return field..field + 1;
    } else if fields.len() == 1 && fields[0].arity != Arity::One {
        return 0..total;
    }
    let varying = |fields: &[ValueField]| fields.iter().filter(|field| field.arity != Arity::One).count();
    let (all, before) = (varying(fields), varying(&fields[..field]));
    let size = total.saturating_sub(fields.len() - all).checked_div(all).unwrap_or(0);
    let start = field - before + before * size;
    start..start + if fields[field].arity == Arity::One { 1 } else { size }
}

impl Op {
    #[inline]
    pub(crate) fn segment_sizes(self, ir: &Ir, slot: usize) -> &[i32] {
        let sizes = self.slots(ir)[slot].and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(ir));
        sizes.map_or(&[], |sizes| sizes.elements(ir))
    }

    #[inline]
    fn segment(
        self,
        ir: &Ir,
        fields: &[ValueField],
        slot: Option<usize>,
        field: usize,
        total: usize,
    ) -> Range<usize> {
        let Some(slot) = slot else { return evenly_divided(fields, field, total) };
        let sizes = self.segment_sizes(ir, slot);
        let start = sizes[..field].iter().sum::<i32>() as usize;
        start..start + sizes[field] as usize
    }

    /// The positions of the operands of the declared operand field number `field`.
    #[inline]
    pub fn operand_field(self, ir: &Ir, field: usize) -> Range<usize> {
        let data = ir.op_data(self);
        self.segment(ir, data.def.operands, data.def.operand_segments, field, data.operands.len as usize)
    }

    /// The positions of the results of the declared result field number `field`.
    #[inline]
    pub fn result_field(self, ir: &Ir, field: usize) -> Range<usize> {
        let data = ir.op_data(self);
        self.segment(ir, data.def.results, data.def.result_segments, field, data.results.len as usize)
    }

    /// The type of `field`, if it is an operand or result field that holds exactly one value.
    #[inline]
    pub(crate) fn sole_type(self, ir: &Ir, field: Field) -> Option<Type> {
        let sole = |range: Range<usize>| (range.len() == 1).then_some(range.start);
        match field {
            Field::Operand(field) => {
                Some(self.operand(ir, sole(self.operand_field(ir, field.into()))?).ty(ir))
            }
            Field::Result(field) => {
                Some(self.result_at(ir, sole(self.result_field(ir, field.into()))?).ty(ir))
            }
            _ => None,
        }
    }

    /// The operands or results that `field` names.
    pub fn field_values(self, ir: &Ir, field: Field) -> Values {
        let mut values = Values::new();
        self.for_each_in_field(ir, field, |value| values.push(value));
        values
    }

    #[inline]
    pub(crate) fn for_each_in_field(self, ir: &Ir, field: Field, visit: impl FnMut(Value)) {
        match field {
            Field::Operand(field) => {
                self.operands_in(ir, self.operand_field(ir, field.into())).for_each(visit)
            }
            Field::Result(field) => {
                self.result_field(ir, field.into()).map(|i| self.result_at(ir, i)).for_each(visit)
            }
            Field::Operands => self.operands(ir).for_each(visit),
            Field::Results => self.results(ir).for_each(visit),
            _ => {}
        }
    }
}
