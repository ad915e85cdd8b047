//! Views that offsets, sizes and strides describe.

use weft::prelude::*;
use weft::smallvec::{SmallVec, smallvec};

use super::canonical::*;
use super::{StridedMemRef, layout_of, ranked_type, verify_same_storage};
use crate::family::impl_each;
use crate::mixed::{self, Mixed, MixedList, parse_mixed_list, print_mixed_list};

/// The three lists of a [`SubView`] or [`ReinterpretCast`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slice {
    /// Where the view starts.
    pub offsets: MixedList,
    /// How many elements it has in each dimension.
    pub sizes: MixedList,
    /// How far apart they are.
    pub strides: MixedList,
}

impl Slice {
    /// The type of this part of `source`, with no dimension dropped. `source` must be strided.
    pub fn subview_type(&self, cx: &Context, source: MemRefType) -> MemRefType {
        let mut layout = source.strided_layout(cx).expect("the source of a subview is strided");
        let steps = Mixed::numbers(&self.offsets).into_iter().zip(Mixed::numbers(&self.strides));
        for (stride, (start, step)) in layout.strides.iter_mut().zip(steps) {
            layout.offset = dynamic_add(layout.offset, dynamic_mul(start, *stride));
            *stride = dynamic_mul(*stride, step);
        }
        source.reshaped(cx, &Mixed::numbers(&self.sizes), Some(&layout))
    }

    /// This offset and these sizes and strides, with a number wherever the strided `ty` has one.
    #[must_use]
    pub fn refined(mut self, cx: &Context, ty: MemRefType) -> Self {
        let layout = ty.strided_layout(cx).expect("the type is strided");
        let known = [layout.offset].into_iter().chain(ty.shape(cx).iter().copied()).chain(layout.strides);
        for (entry, number) in
            self.offsets.iter_mut().chain(&mut self.sizes).chain(&mut self.strides).zip(known)
        {
            if number != DYNAMIC {
                *entry = number.into();
            }
        }
        self
    }

    /// Checks what is static of this slice against `shape`.
    pub(super) fn verify_bounds(&self, shape: &[i64]) -> Result {
        let [offsets, sizes, strides] =
            [&self.offsets, &self.sizes, &self.strides].map(|list| Mixed::numbers(list));
        for (dimension, &limit) in shape.iter().enumerate() {
            let (first, size, stride) = (offsets[dimension], sizes[dimension], strides[dimension]);
            if limit == DYNAMIC || first == DYNAMIC || (size == 0 && first <= limit) {
                continue;
            }
            ensure!(first < limit, "starts at {first} in dimension {dimension}, which has {limit} elements");
            let last = i128::from(first) + (i128::from(size) - 1) * i128::from(stride);
            ensure!(
                size == DYNAMIC || stride == DYNAMIC || (0..limit.into()).contains(&last),
                "reaches element {last} in dimension {dimension}, which has {limit} elements"
            );
        }
        Ok(())
    }
}

impl_each!(SubView, ReinterpretCast => {
    impl {
        /// Creates the view of type `ty` that `slice` describes.
        pub fn create(rw: &mut Rewriter, source: Value, slice: &Slice, ty: Type) -> Self {
            let [a, b, c] = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| Mixed::split(rw, list));
            Self::build(rw, source, &a.1, &b.1, &c.1, a.0, b.0, c.0, ty)
        }

        /// The offsets, sizes and strides.
        pub fn slice(self, ir: &Ir) -> Slice {
            let [offsets, sizes, strides] = self.lists(ir).map(|(numbers, values)| Mixed::join(numbers, &values));
            Slice { offsets, sizes, strides }
        }

        fn lists(self, ir: &Ir) -> [(&[i64], Values); 3] {
            [
                (self.static_offsets(ir).elements(ir), self.offsets(ir)),
                (self.static_sizes(ir).elements(ir), self.sizes(ir)),
                (self.static_strides(ir).elements(ir), self.strides(ir)),
            ]
        }
    }
});

fn verify_lists(lists: [(&[i64], Values); 3], lengths: [usize; 3]) -> Result {
    for (((numbers, values), length), name) in lists.iter().zip(lengths).zip(["offsets", "sizes", "strides"])
    {
        ensure!(numbers.len() == length, "needs {length} {name}, but has {}", numbers.len());
        mixed::verify_list(name, numbers, values)?;
        ensure!(
            name == "strides" || numbers.iter().all(|&number| number >= 0 || number == DYNAMIC),
            "cannot have negative {name}"
        );
    }
    Ok(())
}

/// A part of a memref: `memref.subview %m[%i, 0] [4, %n] [1, 1] : A to B`. The result may leave out
/// dimensions of size 1.
#[op(name = "memref.subview", traits(Pure), verify, fold)]
#[canonicalize(fold_constant_slice, slice_before_cast, drop_whole_slice)]
#[format(
    "$source `` custom<MixedList>($offsets, $static_offsets) custom<MixedList>($sizes, $static_sizes)
     custom<MixedList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)"
)]
pub struct SubView {
    source: Operand<StridedMemRef>,
    offsets: Variadic<Operand<Index>>,
    sizes: Variadic<Operand<Index>>,
    strides: Variadic<Operand<Index>>,
    static_offsets: DenseI64ArrayAttr,
    static_sizes: DenseI64ArrayAttr,
    static_strides: DenseI64ArrayAttr,
    #[named("subview")]
    result: OpResult<StridedMemRef>,
}

impl SubView {
    /// For each dimension of the result, the dimension of the source that it is.
    pub fn kept_dimensions(self, ir: &Ir) -> SmallVec<[usize; 4]> {
        self.match_dimensions(ir).expect("a valid subview drops only dimensions of size 1")
    }

    fn full_type(self, ir: &Ir) -> MemRefType {
        self.slice(ir).subview_type(ir, ranked_type(ir, self.source(ir)))
    }

    /// Of two dimensions that look alike, the outer one counts as dropped.
    fn match_dimensions(self, ir: &Ir) -> Option<SmallVec<[usize; 4]>> {
        let (full, result) = (self.full_type(ir), ranked_type(ir, self.result(ir)));
        let (have, want) = (full.strided_layout(ir)?, result.strided_layout(ir)?);
        let mut wanted = result.shape(ir).iter().zip(&want.strides).rev().peekable();
        let mut kept: SmallVec<[usize; 4]> = smallvec![];
        for (dimension, extent) in full.shape(ir).iter().zip(&have.strides).enumerate().rev() {
            if wanted.next_if_eq(&extent).is_some() {
                kept.push(dimension);
            } else if *extent.0 != 1 {
                return None;
            }
        }
        kept.reverse();
        (wanted.peek().is_none() && have.offset == want.offset).then_some(kept)
    }
}

impl Verify for SubView {
    fn verify(self, ir: &Ir) -> Result {
        let source = ranked_type(ir, self.source(ir));
        verify_lists(self.lists(ir), [source.rank(ir); 3])?;
        verify_same_storage(ir, *source, self.result(ir).ty(ir))?;
        ensure!(
            self.match_dimensions(ir).is_some(),
            "needs the result type {}, less any dimensions of size 1",
            self.full_type(ir).display(ir)
        );
        self.slice(ir).verify_bounds(source.shape(ir))
    }
}

/// The buffer of a memref with a new offset, sizes and strides, whatever the old ones were.
#[op(name = "memref.reinterpret_cast", traits(Pure), verify, fold)]
#[canonicalize(reinterpret_first_source, reassemble, fold_constant_layout)]
#[format(
    "$source `to` `offset` `` `:` custom<MixedList>($offsets, $static_offsets)
     `` `,` `sizes` `` `:` custom<MixedList>($sizes, $static_sizes)
     `` `,` `strides` `` `:` custom<MixedList>($strides, $static_strides)
     attr-dict `:` type($source) `to` type($result)"
)]
pub struct ReinterpretCast {
    source: Operand<AnyMemRef>,
    offsets: Variadic<Operand<Index>>,
    sizes: Variadic<Operand<Index>>,
    strides: Variadic<Operand<Index>>,
    static_offsets: DenseI64ArrayAttr,
    static_sizes: DenseI64ArrayAttr,
    static_strides: DenseI64ArrayAttr,
    #[named("reinterpret_cast")]
    result: OpResult<StridedMemRef>,
}

impl Verify for ReinterpretCast {
    fn verify(self, ir: &Ir) -> Result {
        let (result, layout) = (ranked_type(ir, self.result(ir)), layout_of(ir, self.result(ir)));
        verify_lists(self.lists(ir), [1, result.rank(ir), result.rank(ir)])?;
        verify_same_storage(ir, self.source(ir).ty(ir), *result)?;
        let declared =
            [("offset", &[layout.offset][..]), ("sizes", result.shape(ir)), ("strides", &layout.strides)];
        for ((given, _), (name, declared)) in self.lists(ir).into_iter().zip(declared) {
            ensure!(
                declared
                    .iter()
                    .zip(given)
                    .all(|(&declared, &given)| declared == DYNAMIC || declared == given),
                "does not give the {name} of its result type, {}",
                result.display(ir)
            );
        }
        Ok(())
    }
}
