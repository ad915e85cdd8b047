//! Computing with constants: exact integers and floats of any type, and folds over their elements.

mod float;
mod int;

pub use float::Float;
pub use int::Int;
use weft::prelude::*;

use crate::ub::PoisonAttr;

/// A number that a fold can take from a constant.
pub trait Input: Clone {
    /// The number in a scalar constant.
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self>;

    /// The element of type `ty` that a dense constant stores as `bytes`.
    fn from_bytes(cx: &Context, ty: Type, bytes: &[u8]) -> Option<Self>;

    /// The number, if `value` is a constant scalar or a splat.
    #[inline]
    fn of(ir: &Ir, value: Value) -> Option<Self> {
        Self::from_attribute(ir, value.constant(ir)?.uniform(ir)?)
    }
}

/// A number that a fold can give.
pub trait Output {
    /// The scalar constant of type `ty`.
    fn into_attribute(self, cx: &Context, ty: Type) -> Attribute;

    /// Stores the element of type `ty` in `bytes`, which start as zeros.
    fn store(self, cx: &Context, ty: Type, bytes: &mut [u8]);
}

/// Applies `compute` to the `N` operands of `op`, element by element, if all are constants.
///
/// If one is poison, so is the result. If `compute` declines any element, nothing is folded.
#[inline]
pub fn evaluate<const N: usize, I: Input, O: Output>(
    op: Op,
    ir: &Ir,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Attribute> {
    evaluate_result(op.result_at(ir, 0), op, ir, compute)
}

/// As [`evaluate`], for any one `result` of `op`.
#[inline]
pub fn evaluate_result<const N: usize, I: Input, O: Output>(
    result: Value,
    op: Op,
    ir: &Ir,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Attribute> {
    let constants: [_; N] = std::array::from_fn(|index| op.operand(ir, index).constant(ir));
    if let Some(&poison) = constants.iter().flatten().find(|constant| constant.is::<PoisonAttr>(ir)) {
        return Some(poison);
    }
    map_elements(ir, all(constants)?, result.ty(ir), compute)
}

/// Applies `compute` to `constants`, element by element, for a constant of type `ty`.
pub fn map_elements<const N: usize, I: Input, O: Output>(
    cx: &Context,
    constants: [Attribute; N],
    ty: Type,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Attribute> {
    let Some(element) = ty.element_type(cx) else {
        let scalars = all(constants.map(|constant| I::from_attribute(cx, constant)))?;
        return Some(compute(scalars)?.into_attribute(cx, ty));
    };
    let columns = all(constants.map(|constant| Column::of(cx, constant)))?;
    let is_splat = columns.iter().all(|column| column.bytes.len() == column.size);
    let count = ty.element_count(cx).filter(|_| !ty.is::<AnyMemRef>(cx))? as usize;
    let size = DenseElementsAttr::element_size(cx, element)?;
    let mut bytes = vec![0; size * if is_splat { 1 } else { count }];
    for (index, place) in bytes.chunks_exact_mut(size).enumerate() {
        let inputs = all(columns.map(|column| I::from_bytes(cx, column.element, column.get(index)?)))?;
        compute(inputs)?.store(cx, element, place);
    }
    Some(DenseElementsAttr::from_bytes(cx, ty, bytes).into())
}

/// The stored elements of a dense constant.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    element: Type,
    size: usize,
    bytes: &'a [u8],
}

impl<'a> Column<'a> {
    pub(crate) fn of(cx: &'a Context, constant: Attribute) -> Option<Self> {
        let dense = constant.cast::<DenseElementsAttr>(cx)?;
        let element = dense.ty(cx).element_or_self(cx);
        Some(Self { element, size: DenseElementsAttr::element_size(cx, element)?, bytes: dense.bytes(cx) })
    }

    /// The bytes of the element at `index`. A splat has one at every index.
    pub(crate) fn get(self, index: usize) -> Option<&'a [u8]> {
        let start = if self.bytes.len() == self.size { 0 } else { index * self.size };
        self.bytes.get(start..start + self.size)
    }
}

#[inline]
fn all<const N: usize, T>(options: [Option<T>; N]) -> Option<[T; N]> {
    options.iter().all(Option::is_some).then(|| options.map(|option| option.expect("none is missing")))
}

fn low_bits(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

/// Implements `Fold` for ops from lists of rules. The first rule that gives `Some` decides.
///
/// The header names the op and the IR, and each row names the operands.
macro_rules! folds {
    (|$op:ident, $ir:ident| $($name:ident($($operand:ident),*) { $($rule:expr;)* })*) => {$(
        impl Fold for $name {
            fn fold(self, $ir: &Ir) -> Option<Folded> {
                let $op: Op = self.into();
                let [$($operand),*]: [Value; _] = std::array::from_fn(|index| $op.operand($ir, index));
                $(if let Some(folded) = $rule {
                    return Some(folded.into());
                })*
                None
            }
        }
    )*};
}
pub(crate) use folds;
