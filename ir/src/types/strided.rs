//! A memref's layout as strides and an offset.

use smallvec::smallvec;

use super::{DYNAMIC, MemRefType, Shape};
use crate::attributes::{AffineExpr, AffineMapAttr, AffineOperator, StridedLayoutAttr};
use crate::{Attribute, Context};

/// The sum of two sizes, strides or offsets; [`DYNAMIC`] if either is, or if it does not fit.
pub fn dynamic_add(a: i64, b: i64) -> i64 {
    a.checked_add(b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}

/// The product of two sizes, strides or offsets; [`DYNAMIC`] if it is not known or does not fit.
pub fn dynamic_mul(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.checked_mul(b).unwrap_or(DYNAMIC),
    }
}

/// Where the elements of a memref lie: at `offset` plus each index times its stride, in elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StridedLayout {
    /// The step of each dimension, which may be [`DYNAMIC`].
    pub strides: Shape,
    /// The position of the first element, which may be [`DYNAMIC`].
    pub offset: i64,
}

impl StridedLayout {
    /// The row-major layout of `shape`, with no gaps.
    pub fn contiguous(shape: &[i64]) -> Self {
        let mut strides: Shape = smallvec![1; shape.len()];
        for (outer, &size) in shape.iter().skip(1).enumerate().rev() {
            strides[outer] = if size > 0 { dynamic_mul(strides[outer + 1], size) } else { DYNAMIC };
        }
        Self { strides, offset: 0 }
    }

    /// This layout as `strided<...>`.
    pub fn attribute(&self, cx: &Context) -> Attribute {
        StridedLayoutAttr::get(cx, &self.strides, self.offset).into()
    }

    /// Adds `factor` times `expr`, unless that is not linear in the dimensions.
    fn add_term(&mut self, expr: &AffineExpr, factor: i64) -> Option<()> {
        match expr {
            AffineExpr::Dimension(index) => {
                let stride = self.strides.get_mut(*index as usize)?;
                *stride = dynamic_add(*stride, factor);
            }
            AffineExpr::Symbol(_) => self.offset = dynamic_add(self.offset, dynamic_mul(factor, DYNAMIC)),
            AffineExpr::Constant(number) => {
                self.offset = dynamic_add(self.offset, dynamic_mul(factor, *number))
            }
            AffineExpr::Binary(AffineOperator::Add, lhs, rhs) => {
                crate::with_stack(|| self.add_term(lhs, factor).and_then(|()| self.add_term(rhs, factor)))?;
            }
            AffineExpr::Binary(AffineOperator::Mul, lhs, rhs) => crate::with_stack(|| {
                let scaled = |term, scale| Some((term, coefficient(scale)?));
                let (term, scale) = scaled(lhs, rhs).or_else(|| scaled(rhs, lhs))?;
                self.add_term(term, dynamic_mul(factor, scale))
            })?,
            AffineExpr::Binary(..) => return None,
        }
        Some(())
    }
}

/// The value of an expression that holds no dimension.
fn coefficient(expr: &AffineExpr) -> Option<i64> {
    match expr {
        AffineExpr::Dimension(_) => None,
        AffineExpr::Symbol(_) => Some(DYNAMIC),
        AffineExpr::Constant(number) => Some(*number),
        AffineExpr::Binary(_, lhs, rhs) => {
            crate::with_stack(|| coefficient(lhs).and(coefficient(rhs)).and(Some(DYNAMIC)))
        }
    }
}

impl MemRefType {
    /// The layout as strides and an offset, if it can be put so.
    pub fn strided_layout(self, cx: &Context) -> Option<StridedLayout> {
        let Some(layout) = self.layout(cx) else { return Some(StridedLayout::contiguous(self.shape(cx))) };
        if let Some(layout) = layout.cast::<StridedLayoutAttr>(cx) {
            let (strides, offset) = layout.value(cx);
            return Some(StridedLayout { strides: strides.into(), offset });
        }
        let [position] = &layout.cast::<AffineMapAttr>(cx)?.value(cx).results[..] else { return None };
        let mut layout = StridedLayout { strides: smallvec![0; self.rank(cx)], offset: 0 };
        layout.add_term(position, 1).map(|()| layout)
    }

    /// The memref with the same element and memory space, of `shape`, laid out by `layout` or row by row.
    #[must_use]
    pub fn reshaped(self, cx: &Context, shape: &[i64], layout: Option<&StridedLayout>) -> Self {
        Self::get_with(
            cx,
            shape,
            self.element(cx),
            layout.map(|layout| layout.attribute(cx)),
            self.memory_space(cx),
        )
    }
}
