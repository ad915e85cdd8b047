//! Patterns for `memref.subview` and `memref.reinterpret_cast`.

use weft::prelude::*;

use super::{before_forgetful_cast, folded_extents, replace_through_cast, source_if_same_type};
use crate::memref::{Cast, ExtractStridedMetadata, ReinterpretCast, Slice, SubView, layout_of, ranked_type};
use crate::mixed::Mixed;

/// `slice` with a number for each constant value that may stand there.
fn folded(ir: &Ir, slice: &Slice) -> Slice {
    Slice {
        offsets: folded_extents(ir, &slice.offsets),
        sizes: folded_extents(ir, &slice.sizes),
        strides: slice.strides.iter().map(|stride| stride.folded(ir, |stride| stride != 0)).collect(),
    }
}

fn are_all(ir: &Ir, list: &[Mixed], number: i64) -> bool {
    list.iter().all(|entry| entry.constant(ir) == Some(number))
}

/// Whether the type of the strided `memref` says all about its shape and layout.
fn is_static(ir: &Ir, memref: Value) -> bool {
    let layout = layout_of(ir, memref);
    !ranked_type(ir, memref)
        .shape(ir)
        .iter()
        .chain(&layout.strides)
        .chain([&layout.offset])
        .any(|&n| n == DYNAMIC)
}

impl Slice {
    /// Whether this takes each element from the first on.
    fn is_prefix(&self, ir: &Ir) -> bool {
        are_all(ir, &self.offsets, 0) && are_all(ir, &self.strides, 1)
    }
}

impl Fold for SubView {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = source_if_same_type(ir, *self)?;
        let repeats =
            |inner: Self| self.slice(ir).is_prefix(ir) && self.slice(ir).sizes == inner.slice(ir).sizes;
        (is_static(ir, self.result(ir)) || self.source(ir).defined_by(ir).is_some_and(repeats))
            .then_some(source)
    }
}

/// Replaces `op` with `slice` of `source`, less the same dimensions, unless that is out of bounds.
fn reslice(op: SubView, source: Value, slice: &Slice, rw: &mut Rewriter) -> Option<Rewritten> {
    let whole = ranked_type(rw, source);
    slice.verify_bounds(whole.shape(rw)).ok()?;
    let (full, kept) = (slice.subview_type(rw, whole), op.kept_dimensions(rw));
    let pick = |list: &[i64]| kept.iter().map(|&dimension| list[dimension]).collect::<Shape>();
    let layout = full.strided_layout(rw)?;
    let layout = StridedLayout { strides: pick(&layout.strides), ..layout };
    let ty = *full.reshaped(rw, &pick(full.shape(rw)), Some(&layout));
    replace_through_cast(op, ty, rw, |rw| SubView::create(rw, source, slice, ty).result(rw))
}

pub(in crate::memref) fn fold_constant_slice(op: SubView, rw: &mut Rewriter) -> Option<Rewritten> {
    let slice = op.slice(rw);
    let better = Some(folded(rw, &slice)).filter(|better| *better != slice)?;
    reslice(op, op.source(rw), &better, rw)
}

pub(in crate::memref) fn slice_before_cast(op: SubView, rw: &mut Rewriter) -> Option<Rewritten> {
    reslice(op, before_forgetful_cast(rw, op.source(rw))?, &op.slice(rw), rw)
}

/// A view of everything is a cast.
pub(in crate::memref) fn drop_whole_slice(op: SubView, rw: &mut Rewriter) -> Option<Rewritten> {
    let (source, slice) = (op.source(rw), op.slice(rw));
    let ty = ranked_type(rw, source);
    let has_all = slice.sizes.iter().zip(ty.shape(rw)).all(|(size, &whole)| size.constant(rw) == Some(whole));
    (has_all && slice.is_prefix(rw)).then(|| replace_through_cast(op, *ty, rw, |_| source))?
}

impl Fold for ReinterpretCast {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        source_if_same_type(ir, *self).filter(|_| is_static(ir, self.result(ir)))
    }
}

/// Only the source's buffer matters, so the views in between do not.
pub(in crate::memref) fn reinterpret_first_source(
    op: ReinterpretCast,
    rw: &mut Rewriter,
) -> Option<Rewritten> {
    let view = op.source(rw).defining_op(rw)?;
    let starts_at_zero = |view: SubView| are_all(rw, &view.slice(rw).offsets, 0);
    if !(view.is::<ReinterpretCast>(rw) || view.is::<Cast>(rw) || view.cast(rw).is_some_and(starts_at_zero)) {
        return None;
    }
    rw.set_operand(op, 0, view.operand(rw, 0));
    Some(Rewritten)
}

/// Putting a memref together from its own parts gives it back.
pub(in crate::memref) fn reassemble(op: ReinterpretCast, rw: &mut Rewriter) -> Option<Rewritten> {
    let parts: ExtractStridedMetadata = op.source(rw).defined_by(rw)?;
    let (source, slice) =
        (parts.source(rw), folded(rw, &op.slice(rw)).refined(rw, ranked_type(rw, op.result(rw))));
    if slice == parts.slice(rw) {
        return replace_through_cast(op, source.ty(rw), rw, |_| source);
    }
    rw.set_operand(op, 0, source);
    Some(Rewritten)
}

pub(in crate::memref) fn fold_constant_layout(op: ReinterpretCast, rw: &mut Rewriter) -> Option<Rewritten> {
    let (source, slice) = (op.source(rw), op.slice(rw));
    let better = Some(folded(rw, &slice)).filter(|better| *better != slice)?;
    let layout = StridedLayout {
        strides: Mixed::numbers(&better.strides),
        offset: Mixed::numbers(&better.offsets)[0],
    };
    let ty = *ranked_type(rw, op.result(rw)).reshaped(rw, &Mixed::numbers(&better.sizes), Some(&layout));
    replace_through_cast(op, ty, rw, |rw| ReinterpretCast::create(rw, source, &better, ty).result(rw))
}
