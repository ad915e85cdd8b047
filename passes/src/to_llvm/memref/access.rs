//! Reading, writing and copying elements.

use weft_dialects::arith::AtomicRMWKind;
use weft_dialects::llvm::{self, AtomicBinOp, AtomicOrdering};
use weft_dialects::memref;

use super::buffer::Buffer;
use super::unranked::{forget_rank, spill};
use super::{advance, index, size_in_bytes, with_own_stack};
use crate::prelude::*;
use crate::to_llvm::{LlvmConverter, Part};

/// Gives the lowered load or store `new` the hints of `old`.
fn pass_on_hints(rw: &mut Rewriter, new: Op, alignment: Option<u64>, nontemporal: BoolAttr) {
    if let Some(alignment) = alignment {
        rw.set_attribute(new, "alignment", IntegerAttr::get(rw, Type::I64, alignment as i64));
    }
    if nontemporal.value(rw) {
        rw.set_attribute(new, "nontemporal", Attribute::unit(rw));
    }
}

pub(super) fn load(op: memref::Load, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (buffer, alignment, nontemporal) =
        (Buffer::of(cv, op.memref(cv))?, op.alignment(cv), op.nontemporal(cv));
    let address = buffer.address_in_bounds(cv, &op.indices(cv));
    let load = llvm::Load::build(cv, address, buffer.element);
    pass_on_hints(cv, *load, alignment, nontemporal);
    Some(cv.replace(op, load))
}

pub(super) fn store(op: memref::Store, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (buffer, alignment, nontemporal) =
        (Buffer::of(cv, op.memref(cv))?, op.alignment(cv), op.nontemporal(cv));
    let (address, value) = (buffer.address_in_bounds(cv, &op.indices(cv)), cv.value(op.value(cv)));
    let store = llvm::Store::build(cv, value, address);
    pass_on_hints(cv, *store, alignment, nontemporal);
    Some(cv.erase_op(op))
}

pub(super) fn prefetch(op: memref::Prefetch, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let address = Buffer::of(cv, op.memref(cv))?.address(cv, &op.indices(cv));
    let (is_write, locality, is_data) =
        (op.is_write(cv).value(cv), op.locality_hint(cv), op.is_data_cache(cv).value(cv));
    llvm::Prefetch::build(cv, address, is_write.into(), locality, is_data.into());
    Some(cv.erase_op(op))
}

pub(super) fn copy(op: memref::Copy, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (memrefs, element) =
        ([op.source(cv), op.target(cv)], cv.ty(op.source(cv).ty(cv).element_or_self(cv))?);
    if let [Some(source), Some(target)] =
        memrefs.map(|memref| Buffer::of(cv, memref).filter(|buffer| buffer.is_contiguous(cv)))
    {
        let count = (0..source.ty.rank(cv)).fold(index(cv, 1), |count, dimension| {
            let size = source.descriptor.get(cv, Part::Size(dimension));
            llvm::Mul::build(cv, count, size).res(cv)
        });
        let element_size = size_in_bytes(cv, element, 1);
        let bytes = llvm::Mul::build(cv, count, element_size).res(cv);
        let [from, to] = [source, target].map(|buffer| {
            let [aligned, offset] = [Part::Aligned, Part::Offset].map(|part| buffer.descriptor.get(cv, part));
            advance(cv, aligned, element, offset)
        });
        llvm::Memcpy::build(cv, to, from, bytes, false);
    } else {
        with_own_stack(cv, |cv| {
            let unranked =
                memrefs.map(|memref| forget_rank(cv, memref).expect("the operands' types have lowerings"));
            let [from, to] = spill(cv, unranked);
            let element_size = size_in_bytes(cv, element, 1);
            llvm::Call::external(cv, "memrefCopy", &[element_size, from, to], None);
        });
    }
    Some(cv.erase_op(op))
}

pub(super) fn atomic_rmw(op: memref::AtomicRMW, cv: &mut LlvmConverter) -> Option<Rewritten> {
    use {AtomicBinOp as Llvm, AtomicRMWKind as Kind};
    let (buffer, value, indices) = (Buffer::of(cv, op.memref(cv))?, cv.value(op.value(cv)), op.indices(cv));
    if value.ty(cv) != op.value(cv).ty(cv) && op.kind(cv) != Kind::Assign {
        return cv.decline("LLVM cannot compute in this format");
    }
    let operation = match op.kind(cv) {
        Kind::Addf => Llvm::Fadd,
        Kind::Addi => Llvm::Add,
        Kind::Andi => Llvm::And,
        Kind::Assign => Llvm::Xchg,
        Kind::Maximumf => Llvm::Fmaximum,
        Kind::Maxnumf => Llvm::Fmax,
        Kind::Maxs => Llvm::Max,
        Kind::Maxu => Llvm::Umax,
        Kind::Minimumf => Llvm::Fminimum,
        Kind::Minnumf => Llvm::Fmin,
        Kind::Mins => Llvm::Min,
        Kind::Minu => Llvm::Umin,
        Kind::Ori => Llvm::Or,
        Kind::Xori => Llvm::Xor,
        Kind::Mulf => {
            return retry(*op, &buffer, &indices, cv, |cv, old| llvm::FMul::build(cv, old, value).res(cv));
        }
        Kind::Muli => {
            return retry(*op, &buffer, &indices, cv, |cv, old| llvm::Mul::build(cv, old, value).res(cv));
        }
    };
    let address = buffer.address(cv, &indices);
    let update = llvm::AtomicRMW::build(cv, operation, address, value, AtomicOrdering::AcqRel);
    Some(cv.replace(op, update))
}

pub(crate) fn generic_atomic_rmw(op: memref::GenericAtomicRMW, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (buffer, body, ty) = (Buffer::of(cv, op.memref(cv))?, op.body(cv), op.result(cv).ty(cv));
    retry(*op, &buffer, &op.indices(cv), cv, |cv, old| {
        let (old, point) = (cv.cast(old, ty), cv.point());
        let new = cv.inline_body(body, point, &[old])[0];
        cv.value(new)
    })
}

/// Replaces `op` with a loop that offers what `update` makes of the element, until no other thread came between.
fn retry(
    op: Op,
    buffer: &Buffer,
    indices: &[Value],
    cv: &mut LlvmConverter,
    update: impl FnOnce(&mut LlvmConverter, Value) -> Value,
) -> Option<Rewritten> {
    // Only integers can be compared and exchanged.
    let bits = Type::integer(cv, buffer.element.bit_width(cv)?);
    let retype = |rw: &mut Rewriter, value: Value, ty: Type| {
        if value.ty(rw) == ty { value } else { llvm::Bitcast::build(rw, value, ty).res(rw) }
    };
    let address = buffer.address(cv, indices);
    let first = llvm::Load::build(cv, address, bits).res(cv);
    let (rest, head) = (op.block(cv), cv.split_off_head(op));
    let attempt = cv.insert_block_after(head, &[bits]);
    llvm::Br::build(cv.at(Point::End(head)), attempt, &[first]);
    let expected = attempt.argument(cv, 0);
    let old = retype(cv.at(Point::End(attempt)), expected, buffer.element);
    let new = update(cv, old);
    let new = retype(cv, new, bits);
    let outcome = llvm::AtomicCmpXchg::build(
        cv,
        address,
        expected,
        new,
        AtomicOrdering::AcqRel,
        AtomicOrdering::Monotonic,
    )
    .res(cv);
    let [found, is_done] = [0, 1].map(|field| llvm::ExtractValue::at(cv, outcome, &[field]));
    llvm::CondBr::build(cv, is_done, rest, &[], attempt, &[found]);
    let result = retype(cv.before(op), found, buffer.element);
    Some(cv.replace(op, result))
}
