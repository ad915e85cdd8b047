//! What a memref knows about itself, and what the program promises about it.

use weft::prelude::*;

use super::canonical::*;
use super::{Slice, StridedMemRef, ranked_type};
use crate::mixed::Mixed;

type_constraint! {
    WithDimensions, "a memref that is unranked or has a dimension",
    |cx, ty| ty.is::<AnyMemRef>(cx) && ty.ranked_shape(cx).is_none_or(|shape| !shape.is_empty())
}

/// The size of one dimension: `memref.dim %buffer, %c0 : memref<?xf32>`.
#[op(name = "memref.dim", traits(NoMemoryEffect), implements(Speculation), fold)]
#[canonicalize(dim_of_cast, dim_of_reshape)]
#[format("attr-dict $source `,` $index `:` type($source)")]
pub struct Dim {
    source: Operand<WithDimensions>,
    index: Operand<Index>,
    #[named("dim")]
    result: OpResult<Index>,
}

impl Dim {
    /// The dimension, if it is a constant and the source is known to have it.
    pub fn position(self, ir: &Ir) -> Option<usize> {
        let rank = self.source(ir).ty(ir).ranked_shape(ir)?.len();
        usize::try_from(self.index(ir).constant_integer(ir)?).ok().filter(|&position| position < rank)
    }
}

/// The size of a dimension of the ranked `memref`: a number, or else a new [`Dim`].
pub fn size_of(rw: &mut Rewriter, memref: Value, dimension: usize) -> Mixed {
    match ranked_type(rw, memref).shape(rw)[dimension] {
        DYNAMIC => {
            let index = crate::arith::Constant::index(rw, dimension as i64);
            Dim::build(rw, memref, index).result(rw).into()
        }
        size => size.into(),
    }
}

impl Speculation for Dim {
    fn is_safe_to_speculate(self, ir: &Ir) -> bool {
        self.position(ir).is_some()
    }
}

/// The number of dimensions.
#[op(name = "memref.rank", traits(Pure), fold)]
#[format("$memref attr-dict `:` type($memref)")]
pub struct Rank {
    memref: Operand<AnyMemRef>,
    result: OpResult<Index>,
}

/// The address that a memref's offset counts from.
#[op(name = "memref.extract_aligned_pointer_as_index", traits(Pure))]
#[format("$source `:` type($source) `->` type($aligned_pointer) attr-dict")]
pub struct ExtractAlignedPointerAsIndex {
    source: Operand<AnyMemRef>,
    #[named("intptr")]
    aligned_pointer: OpResult<Index>,
}

/// Takes a memref apart into its buffer, offset, sizes and strides.
#[op(name = "memref.extract_strided_metadata", traits(Pure, SameVariadicResultSize), names, verify)]
#[canonicalize(fold_static_metadata)]
#[format("$source `:` type($source) `->` type(results) attr-dict")]
pub struct ExtractStridedMetadata {
    source: Operand<StridedMemRef>,
    base_buffer: OpResult<MemRefType>,
    offset: OpResult<Index>,
    sizes: Variadic<OpResult<Index>>,
    strides: Variadic<OpResult<Index>>,
}

impl ExtractStridedMetadata {
    /// Creates the op, with the result types that `source` calls for.
    pub fn create(rw: &mut Rewriter, source: Value) -> Self {
        let ty = ranked_type(rw, source);
        let indices = vec![Type::INDEX; ty.rank(rw)];
        Self::build(rw, source, *ty.reshaped(rw, &[], None), Type::INDEX, &indices, &indices)
    }

    /// The offset, sizes and strides: numbers where the source's type has them, and else the results.
    pub fn slice(self, ir: &Ir) -> Slice {
        let lists =
            [1, 2, 3].map(|field| self.result_field(ir, field).map(|index| self.result_at(ir, index).into()));
        let [offsets, sizes, strides] = lists.map(Iterator::collect);
        Slice { offsets, sizes, strides }.refined(ir, ranked_type(ir, self.source(ir)))
    }
}

impl NameResults for ExtractStridedMetadata {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        for (field, name) in ["base_buffer", "offset", "sizes", "strides"].into_iter().enumerate() {
            self.result_field(ir, field).take(1).for_each(|index| names.set(self.result_at(ir, index), name));
        }
    }
}

impl Verify for ExtractStridedMetadata {
    fn verify(self, ir: &Ir) -> Result {
        let ty = ranked_type(ir, self.source(ir));
        let base = *ty.reshaped(ir, &[], None);
        ensure!(
            self.base_buffer(ir).ty(ir) == base,
            "needs {} as the type of its base buffer",
            base.display(ir)
        );
        ensure!(self.sizes(ir).len() == ty.rank(ir), "needs a size and a stride for each dimension");
        Ok(())
    }
}

/// The same memref, with the promise that its buffer is aligned to a number of bytes.
#[op(name = "memref.assume_alignment", traits(Pure, SameOperandsAndResultType), verify, fold)]
#[format("$memref `,` $alignment attr-dict `:` type($memref)")]
pub struct AssumeAlignment {
    memref: Operand<MemRefType>,
    alignment: i32,
    #[named("assume_align")]
    result: OpResult<MemRefType>,
}

impl Verify for AssumeAlignment {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            u32::try_from(self.alignment(ir)).is_ok_and(u32::is_power_of_two),
            "needs a power of two as its alignment"
        );
        Ok(())
    }
}

/// The same memrefs, with the promise that no two overlap.
#[op(name = "memref.distinct_objects", traits(Pure), verify)]
#[format("$memrefs attr-dict `:` type($memrefs)")]
pub struct DistinctObjects {
    memrefs: Variadic<Operand<MemRefType>>,
    #[type_of(memrefs)]
    outputs: Variadic<OpResult>,
}

impl Verify for DistinctObjects {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.operands(ir).len() > 0, "needs at least one operand");
        Ok(())
    }
}
