//! Ops of `memref` as simpler ones that `finalize-memref-to-llvm` knows.

use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::memref::{self, Slice};
use weft_dialects::mixed::{Mixed, MixedList};
use weft_dialects::scf;

use crate::prelude::*;

/// Replaces `memref.subview`, `expand_shape` and `collapse_shape` with arithmetic on offsets, sizes and
/// strides, and a `memref.reinterpret_cast`.
#[pass(name = "expand-strided-metadata")]
pub struct ExpandStridedMetadata;

impl Pass for ExpandStridedMetadata {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let conversion =
            Conversion::new(SameTypes).pattern(subview).pattern(expand_shape).pattern(collapse_shape);
        conversion.parallel().run(root, rw)
    }
}

/// Replaces the view `op` with one of the same buffer. `describe` gets the slice that the source is.
fn reinterpret(
    op: Op,
    rw: &mut Rewriter,
    describe: impl FnOnce(&mut Rewriter, Slice) -> Slice,
) -> Option<Rewritten> {
    let (source, result) = (op.operand(rw, 0), op.result_at(rw, 0));
    let parts = memref::ExtractStridedMetadata::create(rw, source);
    let (base, whole) = (parts.base_buffer(rw), parts.slice(rw));
    let slice = describe(rw, whole).refined(rw, memref::ranked_type(rw, result));
    let ty = result.ty(rw);
    let view = memref::ReinterpretCast::create(rw, base, &slice, ty);
    Some(rw.replace_op(op, view))
}

fn subview(op: memref::SubView, cv: &mut Converter<SameTypes>) -> Option<Rewritten> {
    let (part, kept) = (op.slice(cv), op.kept_dimensions(cv));
    reinterpret(*op, cv, |rw, whole| {
        let offset =
            part.offsets.iter().zip(&whole.strides).fold(whole.offsets[0], |offset, (start, &stride)| {
                let distance = start.times(rw, stride);
                offset.plus(rw, distance)
            });
        Slice {
            offsets: smallvec::smallvec![offset],
            sizes: kept.iter().map(|&dimension| part.sizes[dimension]).collect(),
            strides: kept
                .iter()
                .map(|&dimension| part.strides[dimension].times(rw, whole.strides[dimension]))
                .collect(),
        }
    })
}

fn expand_shape(op: memref::ExpandShape, cv: &mut Converter<SameTypes>) -> Option<Rewritten> {
    let (groups, sizes) = (op.groups(cv), op.sizes(cv));
    reinterpret(*op, cv, |rw, whole| {
        let mut strides = MixedList::from_elem(1.into(), sizes.len());
        for (group, stride) in groups.into_iter().zip(whole.strides) {
            strides[group.end - 1] = stride;
            for inner in group.skip(1).rev() {
                strides[inner - 1] = strides[inner].times(rw, sizes[inner]);
            }
        }
        Slice { offsets: whole.offsets, sizes, strides }
    })
}

fn collapse_shape(op: memref::CollapseShape, cv: &mut Converter<SameTypes>) -> Option<Rewritten> {
    let (groups, is_contiguous) = (op.groups(cv), memref::ranked_type(cv, op.src(cv)).layout(cv).is_none());
    reinterpret(*op, cv, |rw, whole| {
        let mut joined = Slice { offsets: whole.offsets, ..Slice::default() };
        for group in groups {
            let (mut size, mut stride) = (whole.sizes[group.start], whole.strides[group.start]);
            for (&inner_size, &inner_stride) in
                whole.sizes[group.clone()].iter().zip(&whole.strides[group]).skip(1)
            {
                size = size.times(rw, inner_size);
                // The stride of a dimension of size 1 may be anything.
                stride = match inner_size {
                    Mixed::Static(1) => stride,
                    Mixed::Dynamic(size) if !is_contiguous => {
                        let [one, outer, inner] =
                            [1.into(), stride, inner_stride].map(|entry| entry.materialize(rw));
                        let is_unit = arith::CmpI::build(rw, CmpIPredicate::Eq, size, one).result(rw);
                        arith::Select::build(rw, is_unit, outer, inner).result(rw).into()
                    }
                    _ => inner_stride,
                };
            }
            joined.sizes.push(size);
            joined.strides.push(stride);
        }
        joined
    })
}

/// Replaces each `memref.realloc` with a test of the sizes, and an allocation and a copy if it grows.
#[pass(name = "expand-realloc")]
pub struct ExpandRealloc {
    /// Frees the old buffer after the copy.
    #[option(default = true)]
    emit_deallocs: bool,
}

impl Pass for ExpandRealloc {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        root.find_all::<memref::Realloc>(rw).into_iter().for_each(|op| self.expand(op, rw.before(op)));
        Ok(())
    }
}

impl ExpandRealloc {
    fn expand(&self, op: memref::Realloc, rw: &mut Rewriter) {
        let (source, ty, given) =
            (op.source(rw), memref::ranked_type(rw, op.result(rw)), op.dynamic_result_size(rw));
        let (old, new) =
            (memref::size_of(rw, source, 0), given.map_or(ty.shape(rw)[0].into(), Mixed::Dynamic));
        let first = |count: Mixed| {
            let [offsets, sizes, strides] =
                [0.into(), count, 1.into()].map(|entry| smallvec::smallvec![entry]);
            Slice { offsets, sizes, strides }
        };
        let [old_count, new_count] = [old, new].map(|count| count.materialize(rw));
        let grows = arith::CmpI::build(rw, CmpIPredicate::Ult, old_count, new_count).result(rw);
        let grow = |rw: &mut Rewriter| {
            let alloc = memref::Alloc::build(rw, *ty, given.as_slice());
            let (buffer, alignment, start) =
                (alloc.memref(rw), op.alignment(rw), first(old).subview_type(rw, ty));
            alloc.set_alignment(rw, alignment);
            // A subview would not verify if static sizes showed that this branch never runs.
            let start = memref::ReinterpretCast::create(rw, buffer, &first(old), *start).result(rw);
            memref::Copy::build(rw, source, start);
            if self.emit_deallocs {
                memref::Dealloc::build(rw, source);
            }
            [buffer]
        };
        let shrink =
            |rw: &mut Rewriter| [memref::ReinterpretCast::create(rw, source, &first(new), *ty).result(rw)];
        let choice = scf::If::create(rw, grows, &[*ty], grow, shrink);
        rw.replace_op(op, choice);
    }
}
