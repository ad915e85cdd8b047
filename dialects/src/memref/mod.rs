//! The `memref` dialect: buffers, their elements, and views of them.

mod access;
mod allocation;
mod canonical;
mod casts;
mod dma;
mod global;
mod metadata;
mod reassociate;
mod slices;

pub use access::*;
pub use allocation::*;
pub(crate) use canonical::before_cast;
pub use casts::*;
pub use dma::*;
pub use global::*;
pub use metadata::*;
pub use reassociate::*;
pub use slices::*;
use weft::declare::Property;
use weft::prelude::*;

/// The dialect.
#[rustfmt::skip]
pub const DIALECT: Dialect = Dialect {
    ops: ops![
        Alloc, Alloca, AllocaScope, AllocaScopeReturn, AssumeAlignment, AtomicRMW, AtomicYield, Cast, CollapseShape,
        Copy, Dealloc, Dim, DistinctObjects, DmaStart, DmaWait, ExpandShape, ExtractAlignedPointerAsIndex,
        ExtractStridedMetadata, GenericAtomicRMW, GetGlobal, Global, Load, MemorySpaceCast, Prefetch, Rank, Realloc,
        ReinterpretCast, Reshape, Store, SubView, Transpose, View,
    ],
    constant: Some(crate::arith::Constant::materialize),
    ..Dialect::new("memref")
};

type_constraint! {
    /// Accepts a ranked memref whose layout can be put as strides and an offset.
    pub StridedMemRef, "a strided memref",
    |cx, ty| ty.cast::<MemRefType>(cx).is_some_and(|ty| ty.layout(cx).is_none() || ty.strided_layout(cx).is_some())
}

type_constraint! {
    /// Accepts a memref of rank 1.
    pub FlatMemRef, "a memref of rank 1", |cx, ty| ty.cast::<MemRefType>(cx).is_some_and(|ty| ty.rank(cx) == 1)
}

/// The field type of an alignment in bytes: an `i64` that is a power of two.
pub enum Alignment {}

impl Property for Alignment {
    type Value = u64;
    const DESCRIPTION: &'static str = "an integer of type i64 that is a power of two";

    fn decode(cx: &Context, attribute: Attribute) -> Option<u64> {
        u64::try_from(i64::decode(cx, attribute)?).ok().filter(|bytes| bytes.is_power_of_two())
    }

    fn encode(cx: &Context, bytes: u64) -> Attribute {
        u64::encode(cx, bytes)
    }
}

/// The type of `value`, which must be a ranked memref.
pub fn ranked_type(ir: &Ir, value: Value) -> MemRefType {
    value.ty(ir).cast(ir).expect("this value is a ranked memref")
}

/// The layout of `value`, which must be a strided memref.
pub fn layout_of(ir: &Ir, value: Value) -> StridedLayout {
    ranked_type(ir, value).strided_layout(ir).expect("this value is a strided memref")
}

/// Checks that two memref types have the same element type and memory space.
fn verify_same_storage(cx: &Context, a: Type, b: Type) -> Result {
    let (first, second) = (a.display(cx), b.display(cx));
    ensure!(a.element_type(cx) == b.element_type(cx), "needs the same element type in {first} and {second}");
    ensure!(a.memory_space(cx) == b.memory_space(cx), "needs the same memory space in {first} and {second}");
    Ok(())
}

/// Whether `ty` has no layout, or `strided<[1]>`, which spells the identity map of rank 1.
fn has_identity_layout(cx: &Context, ty: MemRefType) -> bool {
    ty.layout(cx).is_none_or(|layout| {
        layout.cast::<StridedLayoutAttr>(cx).is_some_and(|layout| layout.value(cx) == (&[1], 0))
    })
}

fn verify_identity_layout(cx: &Context, ty: Type) -> Result {
    let is_identity = ty.cast(cx).is_none_or(|ty| has_identity_layout(cx, ty));
    ensure!(is_identity, "needs the identity layout in {}", ty.display(cx));
    Ok(())
}

/// Checks that `count` operands give the dynamic sizes of `ty`.
fn verify_dynamic_sizes(cx: &Context, ty: MemRefType, count: usize) -> Result {
    let needed = ty.shape(cx).iter().filter(|&&size| size == DYNAMIC).count();
    ensure!(count == needed, "needs {needed} dynamic sizes for {}, but has {count}", ty.display(cx));
    Ok(())
}

/// Checks that `count` indices pick one element of `memref`.
fn verify_indices(ir: &Ir, memref: Value, count: usize) -> Result {
    let ty = ranked_type(ir, memref);
    ensure!(count == ty.rank(ir), "needs {} indices for {}, but has {count}", ty.rank(ir), ty.display(ir));
    Ok(())
}
