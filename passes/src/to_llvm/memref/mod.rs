//! Lowering `memref` to `llvm`.

mod access;
mod allocation;
mod buffer;
mod metadata;
mod unranked;
mod views;

pub(crate) use access::generic_atomic_rmw;
pub use allocation::Allocator;
use weft_dialects::llvm;
use weft_dialects::mixed::Mixed;

use super::{LlvmConverter, LlvmTypes};
use crate::prelude::*;

/// Adds the patterns that lower `memref`, with `allocator` for the heap.
///
/// `realloc`, `subview`, `expand_shape` and `collapse_shape` have none: [`lower`](crate::lower) expands them.
pub fn memref_patterns(conversion: Conversion<LlvmTypes>, allocator: Allocator) -> Conversion<LlvmTypes> {
    conversion
        .pattern(move |op, cv: &mut LlvmConverter| allocator.alloc(op, cv))
        .pattern(move |op, cv: &mut LlvmConverter| allocator.dealloc(op, cv))
        .pattern(allocation::alloca)
        .pattern(allocation::alloca_scope)
        .pattern(allocation::global)
        .pattern(allocation::get_global)
        .pattern(access::load)
        .pattern(access::store)
        .pattern(access::prefetch)
        .pattern(access::copy)
        .pattern(access::atomic_rmw)
        .pattern(access::generic_atomic_rmw)
        .pattern(metadata::dim)
        .pattern(metadata::rank)
        .pattern(metadata::aligned_pointer)
        .pattern(metadata::strided_metadata)
        .pattern(metadata::assume_alignment)
        .pattern(metadata::distinct_objects)
        .pattern(views::cast)
        .pattern(views::memory_space_cast)
        .pattern(views::reinterpret_cast)
        .pattern(views::reshape)
        .pattern(views::transpose)
        .pattern(views::view)
}

/// Builds a constant of the type that `index` becomes.
fn index(cv: &mut LlvmConverter, number: i64) -> Value {
    let ty = cv.types().index;
    llvm::Constant::index(cv, ty, number)
}

/// The lowered value of `entry`, or a new constant.
fn lowered(cv: &mut LlvmConverter, entry: Mixed) -> Value {
    match entry {
        Mixed::Static(number) => index(cv, number),
        Mixed::Dynamic(value) => cv.value(value),
    }
}

/// Builds the address that is `count` things of type `ty` after `pointer`.
fn advance(rw: &mut Rewriter, pointer: Value, ty: Type, count: impl Into<llvm::GepIndex>) -> Value {
    llvm::GEP::create(rw, pointer, ty, [count]).res(rw)
}

/// Builds the number of bytes in `count` things of type `ty`, in a way that suits any target.
fn size_in_bytes(cv: &mut LlvmConverter, ty: Type, count: impl Into<llvm::GepIndex>) -> Value {
    let (pointer, index) = (llvm::ptr(cv), cv.types().index);
    let null = llvm::Zero::build(cv, pointer).res(cv);
    let end = advance(cv, null, ty, count);
    llvm::PtrToInt::build(cv, end, index).res(cv)
}

/// `pointer` as one of type `ty`, which may be into another address space.
fn in_space(rw: &mut Rewriter, pointer: Value, ty: Type) -> Value {
    if pointer.ty(rw) == ty { pointer } else { llvm::AddrSpaceCast::build(rw, pointer, ty).res(rw) }
}

/// Builds `body` between a save and a restore of the stack, which frees what `body` put there.
pub(crate) fn with_own_stack<'r, R: std::ops::DerefMut<Target = Rewriter<'r>>>(
    rw: &mut R,
    body: impl FnOnce(&mut R),
) {
    let pointer = llvm::ptr(rw);
    let top = llvm::StackSave::build(rw, pointer).res(rw);
    body(rw);
    llvm::StackRestore::build(rw, top);
}
