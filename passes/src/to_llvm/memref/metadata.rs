//! Reading a descriptor, and promises about its pointers.

use weft::declare::Property;
use weft_dialects::llvm;
use weft_dialects::memref::{self, ranked_type};

use super::buffer::Buffer;
use super::unranked::{Stored, read_parts};
use super::{advance, index};
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmConverter, Part};

pub(super) fn dim(op: memref::Dim, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (source, ty) = (op.source(cv), cv.types().index);
    let (buffer, position) = (Buffer::of(cv, source), cv.value(op.index(cv)));
    let address = match (buffer, op.position(cv)) {
        (Some(buffer), Some(position)) => {
            let size = buffer.number(cv, buffer.ty.shape(cv)[position], Part::Size(position));
            return Some(cv.replace(op, size));
        }
        (Some(buffer), None) => {
            let (one, pointer) = (index(cv, 1), llvm::ptr(cv));
            let sizes = llvm::ExtractValue::at(cv, buffer.descriptor.0, &Part::Size(0).position()[..1]);
            let array = sizes.ty(cv);
            let slot = llvm::Alloca::build(cv, one, array, pointer).res(cv);
            llvm::Store::build(cv, sizes, slot);
            llvm::GEP::create(cv, slot, array, [llvm::GepIndex::from(0), position.into()]).res(cv)
        }
        (None, _) => {
            // The sizes follow the offset.
            let (offset, one) = (Stored::behind(cv, source)?.field(cv, 1, 2), index(cv, 1));
            let distance = llvm::Add::build(cv, one, position).res(cv);
            advance(cv, offset, ty, distance)
        }
    };
    let size = llvm::Load::build(cv, address, ty);
    Some(cv.replace(op, size))
}

pub(super) fn rank(op: memref::Rank, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let memref = op.memref(cv);
    let rank = match memref.ty(cv).ranked_shape(cv).map(<[i64]>::len) {
        Some(rank) => index(cv, rank as i64),
        None => Descriptor(cv.value(memref)).get(cv, Part::Rank),
    };
    Some(cv.replace(op, rank))
}

pub(super) fn aligned_pointer(
    op: memref::ExtractAlignedPointerAsIndex,
    cv: &mut LlvmConverter,
) -> Option<Rewritten> {
    let ([aligned], ty) = (read_parts(cv, op.source(cv), [Part::Aligned])?, cv.types().index);
    let address = llvm::PtrToInt::build(cv, aligned, ty);
    Some(cv.replace(op, address))
}

pub(super) fn strided_metadata(
    op: memref::ExtractStridedMetadata,
    cv: &mut LlvmConverter,
) -> Option<Rewritten> {
    let (source, base) = (Buffer::of(cv, op.source(cv))?, ranked_type(cv, op.base_buffer(cv)));
    let [allocated, aligned] = [Part::Allocated, Part::Aligned].map(|part| source.descriptor.get(cv, part));
    let mut results = Values::from_slice(&[Descriptor::from_static(cv, base, allocated, aligned)?.0]);
    let known = [&[source.layout.offset], source.ty.shape(cv), &source.layout.strides].concat();
    for (known, &part) in known.into_iter().zip(&Part::all(cv, *source.ty)[2..]) {
        results.push(source.number(cv, known, part));
    }
    Some(cv.replace(op, results))
}

/// Tells LLVM the fact that it knows as `tag`, about `subjects`. `truth` is the constant `true`.
fn assume(rw: &mut Rewriter, truth: Value, tag: &str, subjects: [Value; 2]) {
    let mut state = OpState::new(llvm::Assume::DEF);
    state.operands.extend([truth, subjects[0], subjects[1]]);
    state.set(rw, "op_bundle_sizes", DenseI32ArrayAttr::get(rw, &[2]));
    state.set(rw, "op_bundle_tags", ArrayAttr::get(rw, [StringAttr::get(rw, tag)]));
    rw.create(&state);
}

fn truth(rw: &mut Rewriter) -> Value {
    let value = bool::encode(rw, true);
    llvm::Constant::build(rw, value, Type::I1).res(rw)
}

pub(super) fn assume_alignment(op: memref::AssumeAlignment, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let buffer = Buffer::of(cv, op.memref(cv))?;
    let (start, truth, alignment) = (buffer.start(cv), truth(cv), index(cv, op.alignment(cv).into()));
    assume(cv, truth, "align", [start, alignment]);
    Some(cv.replace(op, buffer.descriptor.0))
}

pub(super) fn distinct_objects(op: memref::DistinctObjects, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let buffers: Vec<Buffer> =
        op.memrefs(cv).into_iter().map(|memref| Buffer::of(cv, memref)).collect::<Option<_>>()?;
    if buffers.len() > 1 {
        let starts: Values = buffers.iter().map(|buffer| buffer.start(cv)).collect();
        let truth = truth(cv);
        for (position, &first) in starts.iter().enumerate() {
            starts[position + 1..]
                .iter()
                .for_each(|&second| assume(cv, truth, "separate_storage", [first, second]));
        }
    }
    Some(cv.replace(op, buffers.iter().map(|buffer| buffer.descriptor.0).collect::<Values>()))
}
