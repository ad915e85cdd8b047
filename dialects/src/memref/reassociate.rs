//! Splitting and joining dimensions.

use std::ops::Range;

use weft::declare::Property;
use weft::prelude::*;

use super::canonical::*;
use super::{StridedMemRef, has_identity_layout, ranked_type};
use crate::mixed::{self, Mixed, MixedList, parse_mixed_list, print_mixed_list};

/// For each dimension of the shorter shape, the dimensions of the longer one that make it up.
pub type Groups = Vec<Range<usize>>;

/// Reads `[[0, 1], [2]]`, which must count up from 0.
fn decode_groups(cx: &Context, reassociation: ArrayAttr) -> Option<Groups> {
    let mut next = 0;
    let group = |group: &Attribute| {
        let (members, start) = (group.cast::<ArrayAttr>(cx)?.elements(cx), next);
        next += members.len();
        let counts_up =
            members.iter().map(|&member| u64::decode(cx, member)).eq((start as u64..next as u64).map(Some));
        (counts_up && start < next).then_some(start..next)
    };
    reassociation.elements(cx).iter().map(group).collect()
}

fn encode_groups(cx: &Context, groups: &[Range<usize>]) -> ArrayAttr {
    let group =
        |group: &Range<usize>| ArrayAttr::get(cx, group.clone().map(|member| u64::encode(cx, member as u64)));
    ArrayAttr::get(cx, groups.iter().map(group))
}

/// The size of a dimension that is made of `sizes`.
pub(super) fn joined_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, dynamic_mul) }
}

fn verify_groups(cx: &Context, reassociation: ArrayAttr, short: &[i64], long: &[i64]) -> Result<Groups> {
    let Some(groups) = decode_groups(cx, reassociation) else {
        return Err(Diagnostic::new("needs groups of dimensions that count up from 0"));
    };
    ensure!(
        groups.len() == short.len(),
        "needs {} groups of dimensions, but has {}",
        short.len(),
        groups.len()
    );
    match groups.last() {
        Some(last) => {
            ensure!(last.end == long.len(), "needs groups that hold {} dimensions in all", long.len())
        }
        None => {
            ensure!(long.iter().all(|&size| size == 1), "can match rank 0 only with dimensions of size 1")
        }
    }
    for (index, (group, &size)) in groups.iter().zip(short).enumerate() {
        ensure!(
            joined_size(&long[group.clone()]) == size,
            "needs the sizes of group #{index} to multiply to its dimension's, which is dynamic exactly if one of them is"
        );
    }
    Ok(groups)
}

fn verify_result(ir: &Ir, result: Value, expected: MemRefType) -> Result {
    ensure!(result.ty(ir) == *expected, "needs the result type {}", expected.display(ir));
    Ok(())
}

/// Splits dimensions: `memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>`.
#[op(name = "memref.expand_shape", traits(Pure), verify, fold)]
#[canonicalize(merge_expansions, expansion_of_collapse, expand_before_cast)]
#[format(
    "$src $reassociation `output_shape` custom<MixedList>($output_shape, $static_output_shape) attr-dict
     `:` type($src) `into` type($result)"
)]
pub struct ExpandShape {
    src: Operand<StridedMemRef>,
    reassociation: ArrayAttr,
    output_shape: Variadic<Operand<Index>>,
    static_output_shape: DenseI64ArrayAttr,
    #[named("expand_shape")]
    result: OpResult<StridedMemRef>,
}

impl ExpandShape {
    /// Creates the op that splits `source` by `groups` into `sizes`, with the result type `ty`.
    pub fn create(
        rw: &mut Rewriter,
        source: Value,
        groups: &[Range<usize>],
        sizes: &[Mixed],
        ty: Type,
    ) -> Self {
        let (numbers, values) = Mixed::split(rw, sizes);
        Self::build(rw, source, encode_groups(rw, groups), &values, numbers, ty)
    }

    /// The type that the strided `source` has once `groups` split it into `shape`.
    pub fn result_type(
        cx: &Context,
        source: MemRefType,
        groups: &[Range<usize>],
        shape: &[i64],
    ) -> MemRefType {
        let layout = source.strided_layout(cx).filter(|_| !has_identity_layout(cx, source)).map(|layout| {
            let mut strides = Shape::from_elem(1, shape.len());
            for (group, mut stride) in groups.iter().zip(layout.strides) {
                for dimension in group.clone().rev() {
                    strides[dimension] = stride;
                    stride = dynamic_mul(stride, shape[dimension]);
                }
            }
            StridedLayout { strides, offset: layout.offset }
        });
        source.reshaped(cx, shape, layout.as_ref())
    }

    /// For each dimension of the source, those of the result that it becomes.
    pub fn groups(self, ir: &Ir) -> Groups {
        decode_groups(ir, self.reassociation(ir)).unwrap_or_default()
    }

    /// The sizes of the result.
    pub fn sizes(self, ir: &Ir) -> MixedList {
        Mixed::join(self.static_output_shape(ir).elements(ir), &self.output_shape(ir))
    }
}

impl Verify for ExpandShape {
    fn verify(self, ir: &Ir) -> Result {
        let (source, shape) = (ranked_type(ir, self.src(ir)), ranked_type(ir, self.result(ir)).shape(ir));
        let groups = verify_groups(ir, self.reassociation(ir), source.shape(ir), shape)?;
        verify_result(ir, self.result(ir), Self::result_type(ir, source, &groups, shape))?;
        let given = self.static_output_shape(ir).elements(ir);
        ensure!(
            given.len() == shape.len()
                && shape.iter().zip(given).all(|(&size, &given)| size == DYNAMIC || size == given),
            "needs an output shape that matches its result type"
        );
        mixed::verify_list("output shape", given, &self.output_shape(ir))
    }
}

/// Joins dimensions that lie together in memory: `memref.collapse_shape %m [[0, 1]] : A into B`.
#[op(name = "memref.collapse_shape", traits(Pure), verify, fold)]
#[canonicalize(merge_collapses, collapse_of_expansion, collapse_before_cast)]
#[format("$src $reassociation attr-dict `:` type($src) `into` type($result)")]
pub struct CollapseShape {
    src: Operand<StridedMemRef>,
    reassociation: ArrayAttr,
    #[named("collapse_shape")]
    result: OpResult<StridedMemRef>,
}

impl CollapseShape {
    /// Creates the op that joins each of `groups`, with the result type `ty`.
    pub fn create(rw: &mut Rewriter, source: Value, groups: &[Range<usize>], ty: Type) -> Self {
        Self::build(rw, source, encode_groups(rw, groups), ty)
    }

    /// The type that `source` has once each of `groups` is joined, unless one is known to have gaps.
    pub fn result_type(cx: &Context, source: MemRefType, groups: &[Range<usize>]) -> Option<MemRefType> {
        let sizes = source.shape(cx);
        let shape: Shape = groups.iter().map(|group| joined_size(&sizes[group.clone()])).collect();
        if has_identity_layout(cx, source) {
            return Some(source.reshaped(cx, &shape, None));
        }
        let StridedLayout { strides, offset } = source.strided_layout(cx)?;
        let joined_stride = |group: &Range<usize>| {
            let inner = group.clone().rfind(|&dimension| sizes[dimension] != 1).unwrap_or(group.start);
            // A dynamic size may turn out to be 1, and then its stride means nothing.
            let stride =
                if sizes[inner] == DYNAMIC && inner > group.start { DYNAMIC } else { strides[inner] };
            let mut expected = stride;
            let has_gap = (group.start..inner).rev().any(|outer| {
                expected = dynamic_mul(expected, sizes[outer + 1]);
                sizes[outer] != 1
                    && ![expected, strides[outer]].contains(&DYNAMIC)
                    && expected != strides[outer]
            });
            (!has_gap).then_some(stride)
        };
        let strides = groups.iter().map(joined_stride).collect::<Option<_>>()?;
        Some(source.reshaped(cx, &shape, Some(&StridedLayout { strides, offset })))
    }

    /// For each dimension of the result, those of the source that make it up.
    pub fn groups(self, ir: &Ir) -> Groups {
        decode_groups(ir, self.reassociation(ir)).unwrap_or_default()
    }
}

impl Verify for CollapseShape {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (ranked_type(ir, self.src(ir)), ranked_type(ir, self.result(ir)));
        let groups = verify_groups(ir, self.reassociation(ir), result.shape(ir), source.shape(ir))?;
        let expected = Self::result_type(ir, source, &groups);
        let expected =
            expected.ok_or_else(|| Diagnostic::new("cannot join dimensions that have gaps between them"))?;
        verify_result(ir, self.result(ir), expected)
    }
}
