//! Answering questions about a memref from its type or its definition.

use weft::prelude::*;

use super::{before_cast, sizes_of};
use crate::arith;
use crate::memref::{
    Alloc, Alloca, Dim, ExtractStridedMetadata, Load, Rank, Reshape, StridedMemRef, SubView, View,
    ranked_type,
};
use crate::mixed::{Mixed, MixedList};

/// The sizes that the op that defines `memref` gave it.
fn given_sizes(ir: &Ir, memref: Value) -> Option<MixedList> {
    let op = memref.defining_op(ir)?;
    if let Some(op) = op.cast::<SubView>(ir) {
        let sizes = op.slice(ir).sizes;
        return Some(op.kept_dimensions(ir).into_iter().map(|dimension| sizes[dimension]).collect());
    }
    let values = (op.cast::<Alloc>(ir).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| op.cast::<Alloca>(ir).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| op.cast::<View>(ir).map(|op| op.sizes(ir)))?;
    Some(sizes_of(ir, ranked_type(ir, memref), &values))
}

impl Fold for Dim {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (source, position) = (self.source(ir), self.position(ir)?);
        let size = match ranked_type(ir, source).shape(ir)[position] {
            DYNAMIC => given_sizes(ir, source)?[position],
            size => size.into(),
        };
        match size {
            Mixed::Static(size) => Folded::integer(ir, Type::INDEX, size),
            Mixed::Dynamic(size) => Some(size.into()),
        }
    }
}

pub(in crate::memref) fn dim_of_cast(op: Dim, rw: &mut Rewriter) -> Option<Rewritten> {
    op.index(rw).constant(rw).filter(|_| op.source(rw).ty(rw).is::<MemRefType>(rw))?;
    rw.set_operand(op, 0, before_cast(rw, op.source(rw))?);
    Some(Rewritten)
}

/// A size of a reshaped memref is what its shape operand held at that moment.
pub(in crate::memref) fn dim_of_reshape(op: Dim, rw: &mut Rewriter) -> Option<Rewritten> {
    let (reshape, index) = (op.source(rw).defined_by::<Reshape>(rw)?, op.index(rw));
    // The index must exist by the time of the reshape.
    let within_block = reshape.ancestors(rw).find(|outer| outer.block(rw) == index.block(rw));
    let is_earlier = match within_block {
        Some(outer) => index.defining_op(rw).is_none_or(|definition| definition.is_before(rw, outer)),
        None => {
            index.block(rw).is_entry(rw)
                && reshape.ancestors(rw).any(|outer| outer.parent_region(rw) == index.block(rw).region(rw))
        }
    };
    let shape = is_earlier.then(|| reshape.shape(rw))?;
    let mut size = Load::build(rw.at(Point::After(*reshape)), shape, &[index]).result(rw);
    if size.ty(rw) != Type::INDEX {
        size = arith::IndexCast::build(rw, size, Type::INDEX).out(rw);
    }
    Some(rw.replace_op(op, size))
}

impl Fold for Rank {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Folded::integer(ir, Type::INDEX, self.memref(ir).ty(ir).ranked_shape(ir)?.len() as i64)
    }
}

/// What the source's type says about its offset, sizes and strides is a constant.
pub(in crate::memref) fn fold_static_metadata(
    op: ExtractStridedMetadata,
    rw: &mut Rewriter,
) -> Option<Rewritten> {
    let (slice, mut outcome) = (op.slice(rw), None);
    for (known, index) in slice.offsets.into_iter().chain(slice.sizes).chain(slice.strides).zip(1..) {
        let result = op.result_at(rw, index);
        if known.value().is_none() && !result.is_unused(rw) {
            let constant = known.materialize(rw);
            rw.replace_all_uses(result, constant);
            outcome = Some(Rewritten);
        }
    }
    if let Some(source) =
        before_cast(rw, op.source(rw)).filter(|source| source.ty(rw).is::<StridedMemRef>(rw))
    {
        rw.set_operand(op, 0, source);
        outcome = Some(Rewritten);
    }
    outcome
}
