//! New descriptors for a buffer that exists.

use weft_dialects::llvm::{self, ICmpPredicate};
use weft_dialects::memref::{self, layout_of, ranked_type};
use weft_dialects::mixed::Mixed;

use super::buffer::Buffer;
use super::unranked::{Stored, forget_rank, read_parts};
use super::{advance, in_space, index, lowered};
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmConverter, Part};

const POINTERS: [Part; 2] = [Part::Allocated, Part::Aligned];

pub(super) fn cast(op: memref::Cast, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (source, ty) = (op.source(cv), cv.type_of(op.dest(cv))?);
    let result = match [source, op.dest(cv)].map(|memref| memref.ty(cv).is::<MemRefType>(cv)) {
        [true, true] => cv.value(source),
        [false, true] => {
            let address = Descriptor(cv.value(source)).get(cv, Part::Ranked);
            llvm::Load::build(cv, address, ty).res(cv)
        }
        [_, false] => forget_rank(cv, source)?,
    };
    Some(cv.replace(op, result))
}

pub(super) fn memory_space_cast(op: memref::MemorySpaceCast, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (from, to, source) = (op.source(cv).ty(cv), op.dest(cv).ty(cv), Descriptor(cv.value(op.source(cv))));
    let pointer = cv.types().pointer_for(cv, from).and(cv.types().pointer_for(cv, to))?;
    if to.is::<MemRefType>(cv) {
        let mut parts = source.unpack(cv, from);
        parts[..2].iter_mut().for_each(|part| *part = in_space(cv, *part, pointer));
        let result = Descriptor::pack(cv, to, &parts)?;
        return Some(cv.replace(op, result.0));
    }
    let (rank, old) = (source.get(cv, Part::Rank), Stored::behind(cv, op.source(cv))?);
    let (result, new, size) = Stored::allocate(cv, to, rank)?;
    let pointers = POINTERS.map(|part| old.get(cv, part)).map(|value| in_space(cv, value, pointer));
    POINTERS.into_iter().zip(pointers).for_each(|(part, value)| new.set(cv, part, value));
    let [old_numbers, new_numbers] = [old, new].map(|stored| stored.address_of(cv, Part::Offset));
    let pointer_bytes = index(cv, 2 * llvm::Layout::of(cv, pointer)?.size as i64);
    let number_bytes = llvm::Sub::build(cv, size, pointer_bytes).res(cv);
    llvm::Memcpy::build(cv, new_numbers, old_numbers, number_bytes, false);
    Some(cv.replace(op, result.0))
}

/// Builds a descriptor for the result of `op` that has only the pointers of its first operand.
fn same_buffer(op: Op, cv: &mut LlvmConverter) -> Option<Descriptor> {
    let ty = cv.type_of(op.result_at(cv, 0))?;
    let mut descriptor = Descriptor::empty(cv, ty);
    let [allocated, aligned] = read_parts(cv, op.operand(cv, 0), POINTERS)?;
    Some(*descriptor.set(cv, Part::Allocated, allocated).set(cv, Part::Aligned, aligned))
}

fn set_number(descriptor: &mut Descriptor, cv: &mut LlvmConverter, part: Part, number: Mixed) -> Value {
    let value = lowered(cv, number);
    descriptor.set(cv, part, value);
    value
}

pub(super) fn reinterpret_cast(op: memref::ReinterpretCast, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (mut result, slice) = (same_buffer(*op, cv)?, op.slice(cv));
    set_number(&mut result, cv, Part::Offset, slice.offsets[0]);
    for (dimension, (size, stride)) in slice.sizes.into_iter().zip(slice.strides).enumerate() {
        set_number(&mut result, cv, Part::Size(dimension), size);
        set_number(&mut result, cv, Part::Stride(dimension), stride);
    }
    Some(cv.replace(op, result.0))
}

pub(super) fn transpose(op: memref::Transpose, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (source, ty) = (Descriptor(cv.value(op.source(cv))), cv.type_of(op.result(cv))?);
    let mut result = Descriptor::empty(cv, ty);
    let moved = op.order(cv).into_iter().enumerate();
    let moved = moved
        .flat_map(|(to, from)| [(Part::Size(to), Part::Size(from)), (Part::Stride(to), Part::Stride(from))]);
    for (to, from) in
        [Part::Allocated, Part::Aligned, Part::Offset].map(|part| (part, part)).into_iter().chain(moved)
    {
        let value = source.get(cv, from);
        result.set(cv, to, value);
    }
    Some(cv.replace(op, result.0))
}

pub(super) fn view(op: memref::View, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (source, ty) = (Descriptor(cv.value(op.source(cv))), cv.type_of(op.result(cv))?);
    let sizes = Mixed::join(ranked_type(cv, op.result(cv)).shape(cv), &op.sizes(cv));
    let (mut result, allocated) = (Descriptor::empty(cv, ty), source.get(cv, Part::Allocated));
    result.set(cv, Part::Allocated, allocated);
    let (aligned, shift) = (source.get(cv, Part::Aligned), cv.value(op.byte_shift(cv)));
    let start = advance(cv, aligned, Type::I8, shift);
    set_number(result.set(cv, Part::Aligned, start), cv, Part::Offset, 0.into());
    let mut inner = None;
    for (dimension, known) in layout_of(cv, op.result(cv)).strides.into_iter().enumerate().rev() {
        let size = set_number(&mut result, cv, Part::Size(dimension), sizes[dimension]);
        let stride = match inner {
            Some((stride, size)) if known == DYNAMIC => llvm::Mul::build(cv, stride, size).res(cv),
            _ => index(cv, known),
        };
        result.set(cv, Part::Stride(dimension), stride);
        inner = Some((stride, size));
    }
    Some(cv.replace(op, result.0))
}

/// Builds the read of a size from a shape operand whose elements are of type `element`.
fn read_size(cv: &mut LlvmConverter, address: Value, element: Type) -> Value {
    let (size, ty) = (llvm::Load::build(cv, address, element).res(cv), cv.types().index);
    match element.bit_width(cv).cmp(&ty.bit_width(cv)) {
        std::cmp::Ordering::Less => llvm::SExt::build(cv, size, ty).res(cv),
        std::cmp::Ordering::Equal => size,
        std::cmp::Ordering::Greater => llvm::Trunc::build(cv, size, ty).res(cv),
    }
}

pub(super) fn reshape(op: memref::Reshape, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let shape = Buffer::of(cv, op.shape(cv))?;
    let Some(ty) = op.result(cv).ty(cv).cast::<MemRefType>(cv) else {
        return reshape_to_any_rank(op, &shape, cv);
    };
    let mut result = same_buffer(*op, cv)?;
    set_number(&mut result, cv, Part::Offset, 0.into());
    let mut running = None;
    for (dimension, known) in layout_of(cv, op.result(cv)).strides.into_iter().enumerate().rev() {
        let stride = running.filter(|_| known == DYNAMIC).unwrap_or_else(|| index(cv, known));
        let size = match ty.shape(cv)[dimension] {
            DYNAMIC => {
                let position = index(cv, dimension as i64);
                let address = shape.address_in_bounds(cv, &[position]);
                read_size(cv, address, shape.element)
            }
            size => index(cv, size),
        };
        result.set(cv, Part::Size(dimension), size).set(cv, Part::Stride(dimension), stride);
        running = Some(llvm::Mul::build(cv, stride, size).res(cv));
    }
    Some(cv.replace(op, result.0))
}

/// Fills a descriptor on the stack in a loop, from the innermost dimension out.
fn reshape_to_any_rank(op: memref::Reshape, shape: &Buffer, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (rank, ty) = (shape.descriptor.get(cv, Part::Size(0)), cv.types().index);
    let (result, stored, _) = Stored::allocate(cv, op.result(cv).ty(cv), rank)?;
    let parts = [Part::Allocated, Part::Aligned, Part::Offset];
    let values = read_parts(cv, op.source(cv), parts)?;
    parts.into_iter().zip(values).for_each(|(part, value)| stored.set(cv, part, value));
    let sizes = stored.field(cv, 2, 3);
    let (strides, given, one) = (advance(cv, sizes, ty, rank), shape.start(cv), index(cv, 1));
    let innermost = llvm::Sub::build(cv, rank, one).res(cv);

    let (rest, head) = (op.block(cv), cv.split_off_head(*op));
    let (test, body) = (cv.insert_block_before(rest, &[ty, ty]), cv.insert_block_before(rest, &[]));
    llvm::Br::build(cv.at(Point::End(head)), test, &[innermost, one]);
    let (dimension, stride) = (test.argument(cv, 0), test.argument(cv, 1));
    cv.at(Point::End(test));
    let zero = index(cv, 0);
    let goes_on = llvm::ICmp::build(cv, ICmpPredicate::Sge, dimension, zero).res(cv);
    llvm::CondBr::build(cv, goes_on, body, &[], rest, &[]);

    cv.at(Point::End(body));
    let position = match shape.layout.strides[0] {
        1 => dimension,
        known => {
            let step = shape.number(cv, known, Part::Stride(0));
            llvm::Mul::build(cv, dimension, step).res(cv)
        }
    };
    let address = advance(cv, given, shape.element, position);
    let size = read_size(cv, address, shape.element);
    for (list, value) in [(sizes, size), (strides, stride)] {
        let address = advance(cv, list, ty, dimension);
        llvm::Store::build(cv, value, address);
    }
    let outer_stride = llvm::Mul::build(cv, stride, size).res(cv);
    let outer = llvm::Sub::build(cv, dimension, one).res(cv);
    llvm::Br::build(cv, test, &[outer, outer_stride]);
    Some(cv.replace(op, result.0))
}
