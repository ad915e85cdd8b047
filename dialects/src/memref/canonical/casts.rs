//! Looking through casts, and the patterns of the ops that only change a type.

use weft::prelude::*;

use super::{replace_through_cast, with_constant_sizes};
use crate::memref::{
    AssumeAlignment, Cast, Copy, MemorySpaceCast, Store, Transpose, View, has_identity_layout, ranked_type,
};

/// The ranked memref that `value` is a cast of.
pub(crate) fn before_cast(ir: &Ir, value: Value) -> Option<Value> {
    Some(value.defined_by::<Cast>(ir)?.source(ir)).filter(|source| source.ty(ir).is::<MemRefType>(ir))
}

/// The strided memref that `value` is a cast of, if the cast only forgets what its type knows.
pub(super) fn before_forgetful_cast(ir: &Ir, value: Value) -> Option<Value> {
    let source = before_cast(ir, value)?;
    let numbers = |value: Value| {
        let ty: MemRefType = value.ty(ir).cast(ir)?;
        let layout = ty.strided_layout(ir)?;
        Some(ty.shape(ir).iter().copied().chain(layout.strides).chain([layout.offset]))
    };
    numbers(source)?.zip(numbers(value)?).all(|(from, to)| from != DYNAMIC || to == DYNAMIC).then_some(source)
}

/// Sets each operand of `op` to what `better` gives for it.
fn replace_operands(
    op: Op,
    rw: &mut Rewriter,
    better: impl Fn(&Ir, usize, Value) -> Option<Value>,
) -> Option<Rewritten> {
    let operands = 0..op.operand_count(rw);
    let replace =
        |index| better(rw, index, op.operand(rw, index)).map(|value| rw.set_operand(op, index, value));
    operands.map(replace).fold(None, Option::or).map(|()| Rewritten)
}

/// An op that only accesses memory can do so through the memref before a cast.
pub(in crate::memref) fn skip_casts(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let is_stored = |ir: &Ir, index| index == 0 && op.is::<Store>(ir);
    replace_operands(op, rw, |ir, index, value| before_cast(ir, value).filter(|_| !is_stored(ir, index)))
}

/// A copy can use the more precise type, if the two shapes still agree.
pub(in crate::memref) fn skip_forgetful_casts(op: Copy, rw: &mut Rewriter) -> Option<Rewritten> {
    replace_operands(*op, rw, |ir, index, value| {
        let other = op.operand(ir, 1 - index).ty(ir);
        before_forgetful_cast(ir, value).filter(|source| shapes_agree(ir, [source.ty(ir), other].into_iter()))
    })
}

pub(in crate::memref) fn erase_idle_copy(op: Copy, rw: &mut Rewriter) -> Option<Rewritten> {
    let is_empty = op.operand_types(rw).any(|ty| ty.ranked_shape(rw).is_some_and(|shape| shape.contains(&0)));
    (is_empty || op.source(rw) == op.target(rw)).then(|| rw.erase_op(op))
}

/// The first operand, if the result has its type.
pub(super) fn source_if_same_type(ir: &Ir, op: Op) -> Option<Folded> {
    let source = op.operand(ir, 0);
    (source.ty(ir) == op.result_at(ir, 0).ty(ir)).then(|| source.into())
}

impl Fold for Cast {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let undone = || before_cast(ir, self.source(ir)).filter(|first| first.ty(ir) == self.dest(ir).ty(ir));
        source_if_same_type(ir, *self).or_else(|| undone().map(Folded::Value))
    }
}

pub(in crate::memref) fn merge_casts(op: Cast, rw: &mut Rewriter) -> Option<Rewritten> {
    replace_operands(*op, rw, |ir, _, value| {
        before_cast(ir, value).filter(|first| Cast::is_possible(ir, first.ty(ir), op.dest(ir).ty(ir)))
    })
}

impl Fold for MemorySpaceCast {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        source_if_same_type(ir, *self)
    }
}

pub(in crate::memref) fn merge_space_casts(op: MemorySpaceCast, rw: &mut Rewriter) -> Option<Rewritten> {
    replace_operands(*op, rw, |ir, _, value| Some(value.defined_by::<MemorySpaceCast>(ir)?.source(ir)))
}

impl Fold for AssumeAlignment {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let earlier: Self = self.memref(ir).defined_by(ir)?;
        (earlier.alignment(ir) == self.alignment(ir)).then(|| self.memref(ir).into())
    }
}

impl Fold for Transpose {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        source_if_same_type(ir, *self).filter(|_| self.permutation(ir).value(ir).is_identity())
    }
}

pub(in crate::memref) fn merge_transposes(op: Transpose, rw: &mut Rewriter) -> Option<Rewritten> {
    let inner: Transpose = op.source(rw).defined_by(rw)?;
    let first = inner.permutation(rw).value(rw);
    let results = op.order(rw).into_iter().map(|index| first.results[index].clone()).collect();
    op.set_permutation(rw, AffineMapAttr::get(rw, AffineMap { results, ..*first }));
    rw.set_operand(op, 0, inner.source(rw));
    Some(Rewritten)
}

impl Fold for View {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        source_if_same_type(ir, *self)
            .filter(|_| self.sizes_range(ir).is_empty() && self.byte_shift(ir).is_zero(ir))
    }
}

pub(in crate::memref) fn fold_view_sizes(op: View, rw: &mut Rewriter) -> Option<Rewritten> {
    let (ty, sizes) = with_constant_sizes(rw, ranked_type(rw, op.result(rw)), &op.sizes(rw))?;
    let (source, shift) = (op.source(rw), op.byte_shift(rw));
    replace_through_cast(op, ty, rw, |rw| View::build(rw, source, shift, &sizes, ty).result(rw))
}

pub(in crate::memref) fn view_before_cast(op: View, rw: &mut Rewriter) -> Option<Rewritten> {
    let source =
        before_cast(rw, op.source(rw)).filter(|&source| has_identity_layout(rw, ranked_type(rw, source)))?;
    rw.set_operand(op, 0, source);
    Some(Rewritten)
}
