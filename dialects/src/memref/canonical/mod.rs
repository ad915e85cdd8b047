//! The folds and canonical patterns of `memref`.

mod allocation;
mod casts;
mod metadata;
mod reassociate;
mod slices;

pub(super) use allocation::*;
pub(crate) use casts::*;
pub(super) use metadata::*;
pub(super) use reassociate::*;
pub(super) use slices::*;
use weft::prelude::*;

use super::Cast;
use crate::mixed::{Mixed, MixedList};

/// Replaces `op` with `value`, cast to the type of its result if that differs. It declines if no memref
/// can have both types, which only code that must never run can bring about.
fn replace_through_cast(
    op: impl Into<Op>,
    ty: Type,
    rw: &mut Rewriter,
    build: impl FnOnce(&mut Rewriter) -> Value,
) -> Option<Rewritten> {
    let op = op.into();
    let old = op.result_at(rw, 0).ty(rw);
    (ty == old || Cast::is_possible(rw, ty, old)).then(|| {
        let value = build(rw);
        let value = Cast::if_needed(rw, value, old);
        rw.replace_op(op, value)
    })
}

/// The sizes of `ty`, whose dynamic ones `values` give.
fn sizes_of(ir: &Ir, ty: MemRefType, values: &[Value]) -> MixedList {
    Mixed::join(ty.shape(ir), values)
}

/// `list` with a number for each constant value that is not negative.
fn folded_extents(ir: &Ir, list: &[Mixed]) -> MixedList {
    list.iter().map(|entry| entry.folded(ir, |number| number >= 0)).collect()
}

/// `ty` and the values of its dynamic sizes, once the constant ones are part of the type; `None` if none is.
fn with_constant_sizes(ir: &Ir, ty: MemRefType, values: &[Value]) -> Option<(Type, Values)> {
    values.iter().find(|value| value.constant_integer(ir).is_some_and(|size| size >= 0))?;
    let (shape, values) = Mixed::split(ir, &folded_extents(ir, &sizes_of(ir, ty, values)));
    Some((
        *MemRefType::get_with(ir, shape.elements(ir), ty.element(ir), ty.layout(ir), ty.memory_space(ir)),
        values,
    ))
}
