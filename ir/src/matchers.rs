//! Short tests of constant operands, for folds and patterns. Each sees through a splat.
//!
//! With them, `x + 0 → x` is `self.rhs(ir).is_zero(ir).then(|| self.lhs(ir).into())`.

use crate::attributes::{DenseElementsAttr, FloatAttr, IntegerAttr};
use crate::declare::Folded;
use crate::{Attribute, Context, Ir, Type, Value};

impl Attribute {
    /// The constant of type `ty` whose every element is `element`: itself, unless `ty` has a shape.
    pub fn splat(cx: &Context, ty: Type, element: impl Into<Attribute>) -> Self {
        let is_shaped = ty.element_type(cx).is_some();
        if is_shaped { DenseElementsAttr::get(cx, ty, [element]).into() } else { element.into() }
    }

    /// The one value of a splat, or any attribute but a dense constant itself.
    #[inline]
    pub fn uniform(self, cx: &Context) -> Option<Self> {
        self.cast::<DenseElementsAttr>(cx).map_or(Some(self), |dense| dense.splat(cx))
    }
}

impl Value {
    /// The number, if this value is a constant integer or a splat of one.
    #[inline]
    pub fn splat_integer(self, ir: &Ir) -> Option<IntegerAttr> {
        self.constant(ir)?.uniform(ir)?.cast(ir)
    }

    /// The number, if this value is a constant floating-point number or a splat of one.
    #[inline]
    pub fn splat_float(self, ir: &Ir) -> Option<FloatAttr> {
        self.constant(ir)?.uniform(ir)?.cast(ir)
    }

    /// Whether this value is the integer `number`, wrapped to its width: -1 has every bit set.
    #[inline]
    pub fn is_integer(self, ir: &Ir, number: i64) -> bool {
        self.splat_integer(ir).is_some_and(|constant| match constant.width(ir) {
            width @ 1..=64 => (constant.value(ir) ^ number) << (64 - width) == 0,
            _ => constant == IntegerAttr::get(ir, constant.ty(ir), number),
        })
    }

    /// Whether this value is the integer 0.
    #[inline]
    pub fn is_zero(self, ir: &Ir) -> bool {
        self.is_integer(ir, 0)
    }

    /// Whether this value is the integer 1.
    #[inline]
    pub fn is_one(self, ir: &Ir) -> bool {
        self.is_integer(ir, 1)
    }

    /// Whether this value is exactly the floating-point `number`. `0.0` and `-0.0` differ.
    pub fn is_float(self, ir: &Ir, number: f64) -> bool {
        self.splat_float(ir).is_some_and(|constant| {
            let format = constant.format(ir);
            constant.value(ir).to_bits() == number.to_bits() && constant.bits(ir) == format.from_f64(number)
        })
    }
}

impl Folded {
    /// The integer `number` of type `ty`, or a splat of it. A shape that is not static has no constants.
    pub fn integer(cx: &Context, ty: Type, number: i64) -> Option<Self> {
        let element = ty.element_or_self(cx);
        let is_static = element == ty || ty.element_count(cx).is_some();
        is_static.then(|| Attribute::splat(cx, ty, IntegerAttr::get(cx, element, number)).into())
    }
}
