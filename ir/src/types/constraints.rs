//! What an operand or a result may be: the `C` of `Operand<C>`.

use std::marker::PhantomData;

use super::{Signedness, Type, TypeKind};
use crate::Context;
use crate::declare::ItemDef;

/// A set of types. Declare one with [`type_constraint!`](crate::type_constraint).
pub trait TypeConstraint {
    /// The declaration of the one dialect type that this accepts. A format leaves its name out,
    /// unless it says `qualified(...)`.
    const ITEM: Option<&'static ItemDef> = None;

    /// Whether `ty` is in the set.
    fn accepts(cx: &Context, ty: Type) -> bool;

    /// The set in words, to follow "must be".
    fn describe() -> String;
}

/// A constraint with an obvious type, which formats and builders can therefore leave out.
#[diagnostic::on_unimplemented(
    message = "the format does not give this field's type, and `{Self}` allows several",
    label = "nothing says which type this is",
    note = "add `type($field)` to the format, or mark the field with `#[type_of(other)]`"
)]
pub trait FixedType {
    /// The type.
    fn fixed(cx: &Context) -> Type;
}

/// Declares a [`TypeConstraint`].
///
/// ```
/// # use weft_ir::prelude::*;
/// type_constraint! {
///     /// A type that fits in a byte.
///     pub Narrow, "at most 8 bits wide", |cx, ty| ty.bit_width(cx).is_some_and(|width| width <= 8)
/// }
/// assert!(Type::I1.is::<Narrow>(&Context::new([])));
/// ```
#[macro_export]
macro_rules! type_constraint {
    ($(#[$doc:meta])* $vis:vis $name:ident, $description:expr, |$cx:pat_param, $ty:pat_param| $test:expr) => {
        $(#[$doc])*
        $vis enum $name {}

        impl $crate::types::TypeConstraint for $name {
            #[inline]
            fn accepts($cx: &$crate::Context, $ty: $crate::Type) -> bool {
                $test
            }

            fn describe() -> String {
                $description.into()
            }
        }
    };
}

macro_rules! exact {
    ($($name:ident $constant:ident $text:literal;)*) => {$(
        type_constraint!(#[doc = concat!("Exactly `", $text, "`.")] pub $name, $text, |_, ty| ty == Type::$constant);

        impl FixedType for $name {
            fn fixed(_: &Context) -> Type {
                Type::$constant
            }
        }
    )*};
}

exact! {
    I1 I1 "i1";
    I8 I8 "i8";
    I16 I16 "i16";
    I32 I32 "i32";
    I64 I64 "i64";
    Index INDEX "index";
    F32 F32 "f32";
    F64 F64 "f64";
    NoneType NONE "none";
}

macro_rules! of_kind {
    ($($name:ident $description:literal $pattern:pat,)*) => {$(
        type_constraint! {
            #[doc = concat!("Accepts ", $description, ".")]
            pub $name, $description, |cx, ty| matches!(ty.kind(cx), $pattern)
        }
    )*};
}

of_kind! {
    SignlessInteger "a signless integer" TypeKind::Integer(_, Signedness::Signless),
    SignlessIntegerOrIndex "a signless integer or index" TypeKind::Integer(_, Signedness::Signless) | TypeKind::Index,
    AnyFloat "a floating-point type" TypeKind::Float(_),
    AnyMemRef "a ranked or unranked memref" TypeKind::MemRef { .. },
    AnyShaped "a vector, tensor or memref" TypeKind::Vector { .. } | TypeKind::Tensor { .. } | TypeKind::MemRef { .. },
}

type_constraint!(#[doc = "Accepts every type."] pub AnyType, "any type", |_, _| true);

macro_rules! combinator {
    ($(#[$doc:meta])* $name:ident<$($part:ident),*>, $description:literal, |$cx:ident, $ty:ident| $test:expr) => {
        $(#[$doc])*
        pub struct $name<$($part),*>(PhantomData<($($part,)*)>);

        impl<$($part: TypeConstraint),*> TypeConstraint for $name<$($part),*> {
            #[inline]
            fn accepts($cx: &Context, $ty: Type) -> bool {
                $test
            }

            fn describe() -> String {
                format!($description, $($part::describe()),*)
            }
        }
    };
}

combinator! {
    /// Accepts what `A` or `B` accepts.
    Either<A, B>, "{} or {}", |cx, ty| A::accepts(cx, ty) || B::accepts(cx, ty)
}

combinator! {
    /// Accepts `C`, or a vector or tensor of it.
    Like<C>, "{}, or a vector or tensor of that", |cx, ty| match *ty.kind(cx) {
        TypeKind::Vector { element, .. } | TypeKind::Tensor { element, .. } => C::accepts(cx, element),
        _ => C::accepts(cx, ty),
    }
}

combinator! {
    /// Accepts a `Container` whose elements are `C`, such as `Of<VectorType, I1>`.
    Of<Container, C>, "{} whose element is {}", |cx, ty| {
        Container::accepts(cx, ty) && ty.element_type(cx).is_some_and(|element| C::accepts(cx, element))
    }
}

/// For `#[type_of(x, element_of)]`: the element type of a vector, tensor or memref.
pub fn element_of(cx: &Context, ty: Type) -> Option<Type> {
    ty.element_type(cx)
}

/// For `#[type_of(x, i1_of_same_shape)]`: `i1`, or a vector or tensor of it in the shape of `ty`.
pub fn i1_of_same_shape(cx: &Context, ty: Type) -> Option<Type> {
    Some(ty.with_element(cx, Type::I1))
}
