//! Which types the dialect's ops take.

use std::marker::PhantomData;

use weft::TypeKind;
use weft::prelude::*;

use super::*;

/// Whether `ty`, and every type inside it, has a counterpart in LLVM IR.
pub fn is_compatible(cx: &Context, ty: Type) -> bool {
    if !ty.is::<Either<Aggregate, FuncType>>(cx) {
        return ty.is::<Compatible>(cx);
    }
    let (mut pending, mut seen) = (Types::from_slice(&[ty]), Set::default());
    while let Some(ty) = pending.pop() {
        if !ty.is::<Compatible>(cx) {
            return false;
        } else if let Some(array) = ty.cast::<ArrayType>(cx) {
            pending.push(array.element(cx));
        } else if let Some(function) = ty.cast::<FuncType>(cx) {
            pending.extend(function.parameters(cx).iter().copied().chain([function.return_type(cx)]));
        } else if let Some(fields) = ty.cast::<StructType>(cx).filter(|_| seen.insert(ty)) {
            pending.extend_from_slice(fields.fields(cx));
        }
    }
    true
}

type_constraint! {
    /// A type of LLVM IR, whatever is inside it. One of an unknown dialect might be.
    pub Compatible, "an LLVM type", |cx, ty| match ty.kind(cx) {
        TypeKind::Integer(_, Signedness::Signless) | TypeKind::Opaque(_) => true,
        TypeKind::Dialect(item) => item.def.name.starts_with("llvm."),
        TypeKind::Vector { .. } => ty.is::<AnyVector>(cx),
        _ => ty.is::<Float>(cx),
    }
}

type_constraint! {
    /// A floating-point type that LLVM has.
    pub Float, "an LLVM floating-point type", |cx, ty| {
        use FloatKind::*;
        matches!(ty.float_kind(cx), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || ty.is::<PpcFp128Type>(cx)
    }
}

type_constraint! {
    /// A one-dimensional vector of integers, floats or pointers.
    pub AnyVector, "an LLVM vector", |cx, ty| {
        let element = ty.element_or_self(cx);
        vector_length(cx, ty).is_some()
            && (element.is::<Either<SignlessInteger, Either<Float, PointerType>>>(cx) || element.is_opaque(cx))
    }
}

type_constraint! {
    /// A pointer into any address space. A format prints it in full.
    pub Pointer, "an LLVM pointer", |cx, ty| ty.is::<PointerType>(cx)
}

type_constraint! {
    /// `!llvm.ptr`.
    pub DefaultPointer, "!llvm.ptr", |cx, ty| ty.cast::<PointerType>(cx).is_some_and(|ty| ty.address_space(cx) == 0)
}

impl FixedType for DefaultPointer {
    fn fixed(cx: &Context) -> Type {
        ptr(cx)
    }
}

type_constraint! {
    /// A struct or an array.
    pub Aggregate, "an LLVM struct or array", |cx, ty| ty.is::<StructType>(cx) || ty.is::<ArrayType>(cx)
}

type_constraint! {
    /// An LLVM type that is neither a struct nor an array.
    pub NonAggregate, "an LLVM type that is no aggregate", |cx, ty| ty.is::<Compatible>(cx) && !ty.is::<Aggregate>(cx)
}

type_constraint! {
    /// A type that a field, an element or a global may have.
    pub Storable, "a type with a size", |cx, ty| {
        let sizeless = [VoidType::DEF, FuncType::DEF, TokenType::DEF, LabelType::DEF, MetadataType::DEF];
        ty.item(cx).is_none_or(|item| !sizeless.contains(&item.def))
    }
}

type_constraint! {
    /// A type that can be loaded and stored.
    pub Loadable, "an LLVM type with a size", |cx, ty| {
        ty.is::<Compatible>(cx)
            && !ty.is::<Either<VoidType, FuncType>>(cx)
            && !ty.cast::<StructType>(cx).is_some_and(|ty| ty.is_opaque(cx))
            && ty.cast::<TargetExtType>(cx).is_none_or(|ty| ty.is_in_memory(cx))
    }
}

/// An LLVM vector of `C`.
pub type VectorOf<C> = Of<AnyVector, C>;

/// Accepts `C`, or an LLVM vector of it.
pub struct ScalarOrVector<C>(PhantomData<C>);

impl<C: TypeConstraint> TypeConstraint for ScalarOrVector<C> {
    fn accepts(cx: &Context, ty: Type) -> bool {
        C::accepts(cx, ty) || ty.is::<VectorOf<C>>(cx)
    }

    fn describe() -> String {
        format!("{}, or an LLVM vector of that", C::describe())
    }
}

/// An integer, or a vector of them.
pub type Integers = ScalarOrVector<SignlessInteger>;
/// A floating-point number, or a vector of them.
pub type Floats = ScalarOrVector<Float>;
/// A pointer, or a vector of them.
pub type Pointers = ScalarOrVector<Pointer>;
