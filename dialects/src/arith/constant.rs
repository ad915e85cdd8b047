//! `arith.constant`.

use weft::AttributeKind;
use weft::prelude::*;

use crate::ub;

/// An integer, a floating-point number, or a vector or tensor of them: `arith.constant 7 : i32`.
#[op(name = "arith.constant", traits(ConstantLike, Pure), fold, verify, names)]
#[format("attr-dict $value")]
pub struct Constant {
    value: Attribute,
    #[type_of(value)]
    result: OpResult,
}

impl Constant {
    /// Builds a constant, and returns its result.
    pub fn of(rw: &mut Rewriter, value: impl Into<Attribute>) -> Value {
        Self::build(rw, value.into()).result(rw)
    }

    /// Builds an `index`.
    pub fn index(rw: &mut Rewriter, value: i64) -> Value {
        Self::integer(rw, Type::INDEX, value)
    }

    /// Builds `true` or `false`.
    pub fn bool(rw: &mut Rewriter, value: bool) -> Value {
        Self::of(rw, BoolAttr::get(rw, value))
    }

    /// Builds an integer or `index` of type `ty`; for a vector or tensor, a splat.
    pub fn integer(rw: &mut Rewriter, ty: Type, value: i64) -> Value {
        Self::of(rw, Attribute::splat(rw, ty, IntegerAttr::get(rw, ty.element_or_self(rw), value)))
    }

    /// Builds a floating-point number of type `ty`; for a vector or tensor, a splat.
    pub fn float(rw: &mut Rewriter, ty: Type, value: f64) -> Value {
        Self::of(rw, Attribute::splat(rw, ty, FloatAttr::get(rw, ty.element_or_self(rw), value)))
    }

    /// Builds the op for a folded value: a constant or poison. It suits [`Dialect::constant`].
    pub fn materialize(rw: &mut Rewriter, value: Attribute, ty: Type) -> Option<Op> {
        if value.ty(rw) == Some(ty) && flaw(rw, value, ty).is_none() {
            return Some(Self::build(rw, value).into());
        }
        ub::Poison::materialize(rw, value, ty)
    }
}

/// Why `value`, whose type is `ty`, cannot be a constant.
fn flaw(cx: &Context, value: Attribute, ty: Type) -> Option<&'static str> {
    let is_number = matches!(value.kind(cx), AttributeKind::Integer(..) | AttributeKind::Float(..));
    let is_splat = || value.cast::<DenseElementsAttr>(cx).is_some_and(|dense| dense.splat(cx).is_some());
    if ty.is::<IntegerType>(cx) && !ty.is::<SignlessInteger>(cx) {
        Some("needs its integer type to be signless")
    } else if is_number || value.is_opaque(cx) {
        None
    } else if !value.is::<ElementsAttr>(cx) {
        Some("needs an integer, a floating-point number, or a vector or tensor of elements")
    } else if ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx)) && !is_splat() {
        Some("needs one value for all the elements of a scalable vector")
    } else {
        None
    }
}

impl Verify for Constant {
    fn verify(self, ir: &Ir) -> Result {
        flaw(ir, self.value(ir), self.result(ir).ty(ir)).map_or(Ok(()), |flaw| Err(Diagnostic::new(flaw)))
    }
}

impl Fold for Constant {
    #[inline]
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl NameResults for Constant {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        let result = self.result(ir);
        let AttributeKind::Integer(ty, number) = self.value(ir).kind(ir) else {
            return names.set(result, "cst");
        };
        match (ty.bit_width(ir), number) {
            (Some(1), Integer::Small(0)) => names.set(result, "false"),
            (Some(1), _) => names.set(result, "true"),
            (None, Integer::Small(number)) => names.set(result, format_args!("c{number}")),
            (Some(width), Integer::Small(number)) => names.set(result, format_args!("c{number}_i{width}")),
            (_, Integer::Big(number)) => names.set(result, format_args!("c{number}_{}", ty.display(ir))),
        }
    }
}
