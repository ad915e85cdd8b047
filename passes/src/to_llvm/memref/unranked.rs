//! The ranked descriptor in memory that an unranked memref points to.

use weft_dialects::llvm;

use super::{advance, index};
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmConverter, Part};

/// A ranked descriptor in memory, whose rank is known only at run time.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub address: Value,
    /// The type of its two pointers.
    pointer: Type,
}

impl Stored {
    /// The descriptor at `address`, of a memref in the memory space of `ty`.
    pub fn at(cv: &LlvmConverter, address: Value, ty: Type) -> Option<Self> {
        Some(Self { address, pointer: cv.types().pointer_for(cv, ty)? })
    }

    /// The descriptor that the unranked `memref` points to.
    pub fn behind(cv: &mut LlvmConverter, memref: Value) -> Option<Self> {
        let pointer = cv.types().pointer_for(cv, memref.ty(cv))?;
        Some(Self { address: Descriptor(cv.value(memref)).get(cv, Part::Ranked), pointer })
    }

    /// Builds an unranked memref of type `ty` and of `rank`, with room on the stack for its ranked
    /// descriptor. Also returns the number of bytes in that.
    pub fn allocate(cv: &mut LlvmConverter, ty: Type, rank: Value) -> Option<(Descriptor, Self, Value)> {
        let (lowered, pointer, types) = (cv.ty(ty)?, llvm::ptr(cv), *cv.types());
        let mut unranked = Descriptor::empty(cv, lowered);
        let size = unranked.set(cv, Part::Rank, rank).ranked_size(cv, types);
        let address = llvm::Alloca::build(cv, size, Type::I8, pointer).res(cv);
        unranked.set(cv, Part::Ranked, address);
        Some((unranked, Self::at(cv, address, ty)?, size))
    }

    /// Builds the address of `part`, which is one of the two pointers or the offset.
    pub fn address_of(self, rw: &mut Rewriter, part: Part) -> Value {
        match part.position()[0] {
            0 => self.address,
            position => advance(rw, self.address, self.pointer, position as i32),
        }
    }

    /// Builds the read of one of the two pointers or of the offset.
    pub fn get(self, cv: &mut LlvmConverter, part: Part) -> Value {
        let (address, ty) =
            (self.address_of(cv, part), if part == Part::Offset { cv.types().index } else { self.pointer });
        llvm::Load::build(cv, address, ty).res(cv)
    }

    /// Builds the write of one of the two pointers or of the offset.
    pub fn set(self, rw: &mut Rewriter, part: Part, value: Value) {
        let address = self.address_of(rw, part);
        llvm::Store::build(rw, value, address);
    }

    /// Builds the address of field number `field`, as if the descriptor had `numbers` after its pointers.
    pub fn field(self, cv: &mut LlvmConverter, numbers: usize, field: i32) -> Value {
        let fields = [self.pointer, self.pointer, cv.types().index, cv.types().index];
        let head = *llvm::StructType::literal(cv, &fields[..2 + numbers]);
        llvm::GEP::create(cv, self.address, head, [0, field]).res(cv)
    }
}

/// Builds the reads of `parts`, each one of the two pointers or the offset, of a ranked or unranked `memref`.
pub(super) fn read_parts<const N: usize>(
    cv: &mut LlvmConverter,
    memref: Value,
    parts: [Part; N],
) -> Option<[Value; N]> {
    if memref.ty(cv).is::<MemRefType>(cv) {
        let descriptor = Descriptor(cv.value(memref));
        return Some(parts.map(|part| descriptor.get(cv, part)));
    }
    let stored = Stored::behind(cv, memref)?;
    Some(parts.map(|part| stored.get(cv, part)))
}

/// Builds a copy of each of `values` on the stack, and gives their addresses.
pub(super) fn spill<const N: usize>(rw: &mut Rewriter, values: [Value; N]) -> [Value; N] {
    let (one, pointer) = (llvm::Constant::index(rw, Type::I64, 1), llvm::ptr(rw));
    values.map(|value| {
        let slot = llvm::Alloca::build(rw, one, value.ty(rw), pointer).res(rw);
        llvm::Store::build(rw, value, slot);
        slot
    })
}

/// The lowered `memref` as an unranked one. The descriptor of a ranked one goes on the stack.
pub(super) fn forget_rank(cv: &mut LlvmConverter, memref: Value) -> Option<Value> {
    let (ty, value) = (memref.ty(cv), cv.value(memref));
    let Some(rank) = ty.ranked_shape(cv).map(<[i64]>::len) else { return Some(value) };
    let ([address], unranked) =
        (spill(cv, [value]), UnrankedMemRefType::get(cv, ty.element_or_self(cv), None));
    let rank = index(cv, rank as i64);
    Some(Descriptor::pack(cv, *unranked, &[rank, address])?.0)
}
