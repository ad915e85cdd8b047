//! The actors between scalars and vectors.

use weft::prelude::*;

type_constraint! {
    /// Accepts a vector of fixed size and at least one dimension, of integers or floats.
    pub NumberVector, "a fixed-size vector of integers or floats", |cx, ty| {
        ty.cast::<VectorType>(cx).is_some_and(|vector| {
            !vector.is_scalable(cx) && vector.rank(cx) > 0 && vector.element(cx).is::<Either<IntegerType, AnyFloat>>(cx)
        })
    }
}

/// Reads a vector as one integer, with lane 0 least significant: `%w = dataflow.pack %v : vector<4xi8> -> i32`.
#[op(name = "dataflow.pack", traits(Pure), verify)]
#[format("$vector attr-dict `:` type($vector) `->` type($packed)")]
pub struct Pack {
    vector: Operand<NumberVector>,
    packed: OpResult<SignlessInteger>,
}

/// Undoes [`Pack`]: `%v = dataflow.unpack %w : i32 -> vector<4xi8>`.
#[op(name = "dataflow.unpack", traits(Pure), verify)]
#[format("$packed attr-dict `:` type($packed) `->` type($vector)")]
pub struct Unpack {
    packed: Operand<SignlessInteger>,
    vector: OpResult<NumberVector>,
}

impl Verify for Pack {
    fn verify(self, ir: &Ir) -> Result {
        verify_same_bits(ir, self.vector(ir).ty(ir), self.packed(ir).ty(ir))
    }
}

impl Verify for Unpack {
    fn verify(self, ir: &Ir) -> Result {
        verify_same_bits(ir, self.vector(ir).ty(ir), self.packed(ir).ty(ir))
    }
}

/// How many bits the lanes of a scalar or a fixed-size vector add up to.
pub(super) fn total_bits(cx: &Context, ty: Type) -> Option<u64> {
    let lanes = if ty.is::<VectorType>(cx) { ty.element_count(cx)? } else { 1 };
    lanes.checked_mul(ty.element_or_self(cx).bit_width(cx)?.into())
}

fn verify_same_bits(cx: &Context, vector: Type, packed: Type) -> Result {
    let (from, to) = (vector.display(cx), packed.display(cx));
    ensure!(total_bits(cx, vector) == total_bits(cx, packed), "needs as many bits in {from} as in {to}");
    Ok(())
}

/// Gathers a loop's scalars into masked vectors:
/// `%v, %mask, %groups = dataflow.parallelize %x, %phase : (i8, i1) -> (vector<4xi8>, vector<4xi1>, i1)`.
#[op(name = "dataflow.parallelize", traits(Pure), verify)]
#[format("$data `,` $scalar_phase attr-dict `:` functional-type(operands, results)")]
pub struct Parallelize {
    data: Operand,
    scalar_phase: Operand<I1>,
    #[named("vector")]
    vector: OpResult<NumberVector>,
    #[named("mask")]
    mask: OpResult,
    #[named("group_phase")]
    group_phase: OpResult<I1>,
}

/// Gives the active lanes of a loop's vectors one by one:
/// `%x, %phase = dataflow.serialize %v, %mask, %groups : (vector<4xi8>, vector<4xi1>, i1) -> (i8, i1)`.
#[op(name = "dataflow.serialize", traits(Pure), verify)]
#[format("$vector `,` $mask `,` $group_phase attr-dict `:` functional-type(operands, results)")]
pub struct Serialize {
    vector: Operand<NumberVector>,
    mask: Operand,
    group_phase: Operand<I1>,
    #[named("data")]
    data: OpResult,
    #[named("scalar_phase")]
    scalar_phase: OpResult<I1>,
}

impl Verify for Parallelize {
    fn verify(self, ir: &Ir) -> Result {
        verify_group(ir, self.data(ir), self.vector(ir), self.mask(ir))
    }
}

impl Verify for Serialize {
    fn verify(self, ir: &Ir) -> Result {
        verify_group(ir, self.data(ir), self.vector(ir), self.mask(ir))
    }
}

fn verify_group(ir: &Ir, scalar: Value, vector: Value, mask: Value) -> Result {
    let (scalar, vector) = (scalar.ty(ir), vector.ty(ir));
    let is_row = vector.ranked_shape(ir).is_some_and(|shape| shape.len() == 1);
    ensure!(
        is_row && vector.element_or_self(ir) == scalar,
        "needs a rank-1 vector of {}",
        scalar.display(ir)
    );
    verify_mask(ir, mask.ty(ir), vector)
}

pub(super) fn verify_mask(cx: &Context, mask: Type, data: Type) -> Result {
    let needed = data.with_element(cx, Type::I1);
    ensure!(mask == needed, "needs a mask of type {}, not {}", needed.display(cx), mask.display(cx));
    Ok(())
}
