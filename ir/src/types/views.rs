//! Views of the builtin types that have no shape.

use super::{Signedness, Type, TypeKind, type_view};
use crate::Context;

type_view! {
    /// `i32`, `si8`, `ui64`: an integer of any width.
    IntegerType, "an integer type", TypeKind::Integer(..)
}

impl IntegerType {
    /// The widest integer type.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The integer type of this width and signedness.
    pub fn get(cx: &Context, width: u32, signedness: Signedness) -> Self {
        Self(Type::get(cx, TypeKind::Integer(width, signedness)))
    }

    fn parts(self, cx: &Context) -> (u32, Signedness) {
        let TypeKind::Integer(width, signedness) = *self.kind(cx) else { unreachable!() };
        (width, signedness)
    }

    /// The width in bits.
    pub fn width(self, cx: &Context) -> u32 {
        self.parts(cx).0
    }

    /// Whether the type is signless, signed or unsigned.
    pub fn signedness(self, cx: &Context) -> Signedness {
        self.parts(cx).1
    }
}

type_view! {
    /// `complex<f32>`.
    ComplexType, "a complex type", TypeKind::Complex(_)
}

impl ComplexType {
    /// The complex type whose parts are of type `element`.
    pub fn get(cx: &Context, element: Type) -> Self {
        Self(Type::get(cx, TypeKind::Complex(element)))
    }

    /// The type of the real and imaginary parts.
    pub fn element(self, cx: &Context) -> Type {
        let TypeKind::Complex(element) = *self.kind(cx) else { unreachable!() };
        element
    }
}

type_view! {
    /// `tuple<i32, f32>`.
    TupleType, "a tuple type", TypeKind::Tuple(_)
}

impl TupleType {
    /// The tuple of `members`.
    pub fn get(cx: &Context, members: &[Type]) -> Self {
        Self(Type::get(cx, TypeKind::Tuple(members.into())))
    }

    /// The member types.
    pub fn members(self, cx: &Context) -> &[Type] {
        let TypeKind::Tuple(members) = self.kind(cx) else { unreachable!() };
        members
    }
}

type_view! {
    /// `(i32, f32) -> i1`.
    FunctionType, "a function type", TypeKind::Function(..)
}

impl FunctionType {
    /// The type of functions from `inputs` to `results`.
    pub fn get(cx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self(Type::get(cx, TypeKind::Function(inputs.into(), results.into())))
    }

    fn parts(self, cx: &Context) -> (&[Type], &[Type]) {
        let TypeKind::Function(inputs, results) = self.kind(cx) else { unreachable!() };
        (inputs, results)
    }

    /// The parameter types.
    pub fn inputs(self, cx: &Context) -> &[Type] {
        self.parts(cx).0
    }

    /// The result types.
    pub fn results(self, cx: &Context) -> &[Type] {
        self.parts(cx).1
    }
}
