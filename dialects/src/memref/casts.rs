//! The same buffer under another type.

use weft::prelude::*;

use super::canonical::*;
use super::{
    FlatMemRef, StridedMemRef, layout_of, ranked_type, verify_dynamic_sizes, verify_identity_layout,
    verify_same_storage,
};

/// The same memref, with more or less of its shape and layout known: `memref.cast %m : A to B`.
#[op(name = "memref.cast", traits(Pure), verify, fold)]
#[canonicalize(merge_casts)]
#[format("$source attr-dict `:` type($source) `to` type($dest)")]
pub struct Cast {
    source: Operand<AnyMemRef>,
    #[named("cast")]
    dest: OpResult<AnyMemRef>,
}

impl Cast {
    /// Whether one memref could have both types.
    pub fn is_possible(cx: &Context, from: Type, to: Type) -> bool {
        let agree = |a: &[i64], b: &[i64]| {
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
        };
        let layouts_agree = |(a, b): (StridedLayout, StridedLayout)| {
            agree(&a.strides, &b.strides) && agree(&[a.offset], &[b.offset])
        };
        verify_same_storage(cx, from, to).is_ok()
            && match (from.cast::<MemRefType>(cx), to.cast::<MemRefType>(cx)) {
                (Some(a), Some(b)) => {
                    agree(a.shape(cx), b.shape(cx))
                        && (a.layout(cx) == b.layout(cx)
                            || a.strided_layout(cx).zip(b.strided_layout(cx)).is_some_and(layouts_agree))
                }
                (a, b) => a.or(b).is_some(),
            }
    }

    /// `value` as type `ty`: itself, or a cast of it.
    pub fn if_needed(rw: &mut Rewriter, value: Value, ty: Type) -> Value {
        if value.ty(rw) == ty { value } else { Self::build(rw, value, ty).dest(rw) }
    }
}

impl Verify for Cast {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (self.source(ir).ty(ir), self.dest(ir).ty(ir));
        ensure!(Self::is_possible(ir, from, to), "cannot cast {} to {}", from.display(ir), to.display(ir));
        Ok(())
    }
}

/// The same memref, seen from another memory space.
#[op(name = "memref.memory_space_cast", traits(Pure), verify, fold)]
#[canonicalize(merge_space_casts)]
#[format("$source attr-dict `:` type($source) `to` type($dest)")]
pub struct MemorySpaceCast {
    source: Operand<AnyMemRef>,
    #[named("memspacecast")]
    dest: OpResult<AnyMemRef>,
}

impl Verify for MemorySpaceCast {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.source(ir), self.dest(ir)].map(|value| {
            let ty = value.ty(ir);
            (ty.ranked_shape(ir), ty.element_type(ir), ty.cast::<MemRefType>(ir).and_then(|ty| ty.layout(ir)))
        });
        ensure!(from == to, "can change nothing of the type but the memory space");
        Ok(())
    }
}

/// The same elements in a shape that another memref holds: `memref.reshape %source(%shape)`.
#[op(name = "memref.reshape", traits(Speculatable), verify)]
#[format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")]
pub struct Reshape {
    source: Operand<AnyMemRef>,
    #[read]
    shape: Operand<Of<FlatMemRef, SignlessIntegerOrIndex>>,
    #[named("reshape")]
    result: OpResult<AnyMemRef>,
}

impl Verify for Reshape {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        ensure!(source.element_type(ir) == result.element_type(ir), "cannot change the element type");
        verify_identity_layout(ir, source)?;
        verify_identity_layout(ir, result)?;
        if let Some(rank) = result.ranked_shape(ir).map(<[i64]>::len) {
            ensure!(
                ranked_type(ir, self.shape(ir)).shape(ir) == [rank as i64],
                "needs a shape operand of length {rank}, the rank of its result"
            );
        }
        Ok(())
    }
}

/// Bytes of a buffer as elements of any type: `memref.view %bytes[%shift][%rows] : A to B`.
#[op(name = "memref.view", traits(Pure), verify, fold)]
#[canonicalize(fold_view_sizes, view_before_cast)]
#[format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)")]
pub struct View {
    source: Operand<Of<FlatMemRef, I8>>,
    byte_shift: Operand<Index>,
    sizes: Variadic<Operand<Index>>,
    #[named("view")]
    result: OpResult<MemRefType>,
}

impl Verify for View {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), ranked_type(ir, self.result(ir)));
        verify_identity_layout(ir, source)?;
        verify_identity_layout(ir, *result)?;
        ensure!(source.memory_space(ir) == result.memory_space(ir), "cannot change the memory space");
        verify_dynamic_sizes(ir, result, self.sizes_range(ir).len())
    }
}

/// The same elements with the dimensions in another order: `memref.transpose %m (i, j) -> (j, i)`.
#[op(name = "memref.transpose", traits(Pure), syntax, verify, fold)]
#[canonicalize(merge_transposes)]
pub struct Transpose {
    source: Operand<StridedMemRef>,
    permutation: AffineMapAttr,
    #[named("transpose")]
    result: OpResult<StridedMemRef>,
}

impl Transpose {
    /// For each dimension of the result, the dimension of the source that it is.
    pub fn order(self, ir: &Ir) -> Vec<usize> {
        let dimension = |expr: &AffineExpr| match *expr {
            AffineExpr::Dimension(index) => Some(index as usize),
            _ => None,
        };
        self.permutation(ir).value(ir).results.iter().filter_map(dimension).collect()
    }
}

impl Verify for Transpose {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (ranked_type(ir, self.source(ir)), ranked_type(ir, self.result(ir)));
        let (map, order, rank) = (self.permutation(ir).value(ir), self.order(ir), source.rank(ir));
        let mut sorted = order.clone();
        sorted.sort_unstable();
        ensure!(
            (map.dimensions as usize, map.symbols, map.results.len()) == (rank, 0, rank)
                && sorted.into_iter().eq(0..rank),
            "needs a permutation of {rank} dimensions"
        );
        verify_same_storage(ir, *source, *result)?;
        let permuted = |list: &[i64]| order.iter().map(|&index| list[index]).collect::<Shape>();
        let (shape, mut layout) = (permuted(source.shape(ir)), layout_of(ir, self.source(ir)));
        layout.strides = permuted(&layout.strides);
        ensure!(
            result.shape(ir) == &shape[..] && layout_of(ir, self.result(ir)) == layout,
            "needs the result type {}",
            source.reshaped(ir, &shape, Some(&layout)).display(ir)
        );
        Ok(())
    }
}

impl Syntax for Transpose {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let (source, map) = (p.operand()?, p.affine_map()?);
        state.set(p.context(), "permutation", AffineMapAttr::get(p.context(), map));
        p.attr_dict(state)?;
        let ty = p.colon_type()?;
        state.operands.push(p.resolve(source, ty)?);
        p.expect("to")?;
        state.result_types.push(p.ty()?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let (order, dimension) = (self.order(ir), |p: &mut Printer, index: usize| _ = p.put("d").put(index));
        p.put(" ").put(self.source(ir)).put(" (").separated(0..order.len(), dimension);
        p.put(") -> (").separated(order, dimension).put(")").attr_dict(self, ir, &["permutation"]);
        p.put(" : ").put(self.source(ir).ty(ir)).put(" to ").put(self.result(ir).ty(ir));
    }
}
