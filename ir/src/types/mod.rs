//! Types: the interned handle, the builtin kinds, typed views and constraints.

mod constraints;
mod float;
mod shaped;
mod strided;
mod views;

use std::num::NonZeroU32;

pub use constraints::*;
pub use float::FloatKind;
pub use shaped::{DYNAMIC, MemRefType, Shape, TensorType, UnrankedMemRefType, VectorType};
use smallvec::SmallVec;
pub use strided::{StridedLayout, dynamic_add, dynamic_mul};
pub use views::{ComplexType, FunctionType, IntegerType, TupleType};

use crate::attributes::{Attribute, Opaque};
use crate::declare::Item;
use crate::{Context, Types};

/// An interned type. Two types of one [`Context`] are the same exactly when they are `==`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU32);

/// Whether an integer type says how its bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: the op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// The forms that a type takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// An integer of the given width.
    Integer(u32, Signedness),
    /// `index`.
    Index,
    /// A floating-point number.
    Float(FloatKind),
    /// `none`.
    None,
    /// `complex<T>`.
    Complex(Type),
    /// `tuple<T...>`.
    Tuple(Types),
    /// `(inputs) -> results`.
    Function(Types, Types),
    /// `vector<4x[8]xT>`.
    Vector {
        /// The size of each dimension.
        shape: Shape,
        /// For each dimension, whether it is scalable.
        scalable: SmallVec<[bool; 8]>,
        /// The element type.
        element: Type,
    },
    /// `tensor<?x4xT, encoding>` or `tensor<*xT>`.
    Tensor {
        /// The size of each dimension, if the tensor is ranked.
        shape: Option<Shape>,
        /// The element type.
        element: Type,
        /// The encoding.
        encoding: Option<Attribute>,
    },
    /// `memref<?x4xT, layout, space>` or `memref<*xT, space>`.
    MemRef {
        /// The size of each dimension, if the memref is ranked.
        shape: Option<Shape>,
        /// The element type.
        element: Type,
        /// The layout; `None` for the identity.
        layout: Option<Attribute>,
        /// The memory space; `None` for the default.
        space: Option<Attribute>,
    },
    /// A type of a dialect that the context does not know.
    Opaque(Box<Opaque>),
    /// A type declared with [`type_def`](crate::type_def).
    Dialect(Item),
}

/// A typed view of a [`Type`], such as [`MemRefType`].
pub trait TypeView: Copy + Into<Type> {
    /// The view of `ty`, if it is of this kind.
    fn from_type(cx: &Context, ty: Type) -> Option<Self>;
}

macro_rules! predefined {
    ($($name:ident $text:literal = $kind:expr;)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Predefined { $($name),* }

        impl Type {
            $(#[doc = concat!("`", $text, "`.")]
            pub const $name: Type = Type::from_index(Predefined::$name as u32);)*

            /// The spelling of a type that is one of these constants.
            #[inline]
            pub(crate) fn predefined_name(self) -> Option<&'static str> {
                [$($text),*].get(self.index()).copied()
            }
        }

        /// The kinds that every context interns first, so that their handles are constants.
        pub(crate) fn predefined() -> impl Iterator<Item = TypeKind> {
            [$($kind),*].into_iter()
        }
    };
}

predefined! {
    I1 "i1" = TypeKind::Integer(1, Signedness::Signless);
    I8 "i8" = TypeKind::Integer(8, Signedness::Signless);
    I16 "i16" = TypeKind::Integer(16, Signedness::Signless);
    I32 "i32" = TypeKind::Integer(32, Signedness::Signless);
    I64 "i64" = TypeKind::Integer(64, Signedness::Signless);
    I128 "i128" = TypeKind::Integer(128, Signedness::Signless);
    INDEX "index" = TypeKind::Index;
    BF16 "bf16" = TypeKind::Float(FloatKind::BF16);
    F16 "f16" = TypeKind::Float(FloatKind::F16);
    F32 "f32" = TypeKind::Float(FloatKind::F32);
    F64 "f64" = TypeKind::Float(FloatKind::F64);
    NONE "none" = TypeKind::None;
}

impl Type {
    pub(crate) const fn from_index(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// A small number that is unique to this type in its context, for side tables.
    ///
    /// It depends on the order in which threads interned types: never order output by it.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The type of the given form.
    pub fn get(cx: &Context, kind: TypeKind) -> Self {
        if let TypeKind::Dialect(mut item) = kind {
            return crate::declare::support::get_type(cx, item.def, &mut item.params);
        } else if kind.alias_stem().is_some()
            || matches!(&kind, TypeKind::Opaque(text) if !text.references.is_empty())
        {
            cx.expect_aliases();
        }
        Self::from_index(cx.0.types.intern(kind))
    }

    /// The signless integer type of `width` bits.
    pub fn integer(cx: &Context, width: u32) -> Self {
        Self::get(cx, TypeKind::Integer(width, Signedness::Signless))
    }

    /// The floating-point type of the given format.
    pub fn float(cx: &Context, kind: FloatKind) -> Self {
        Self::get(cx, TypeKind::Float(kind))
    }

    /// This type's form.
    #[inline]
    pub fn kind(self, cx: &Context) -> &TypeKind {
        cx.0.types.get(self.0.get() - 1)
    }

    /// This type as a typed view or a type interface.
    #[inline]
    pub fn cast<T: TypeView>(self, cx: &Context) -> Option<T> {
        T::from_type(cx, self)
    }

    /// Whether this type meets a constraint. Every typed view is one.
    #[inline]
    pub fn is<C: TypeConstraint>(self, cx: &Context) -> bool {
        C::accepts(cx, self)
    }

    /// The declaration and parameters of a dialect's type.
    #[inline]
    pub fn item(self, cx: &Context) -> Option<&Item> {
        if let TypeKind::Dialect(item) = self.kind(cx) { Some(item) } else { None }
    }

    /// Whether this type is of a dialect that the context does not know.
    pub fn is_opaque(self, cx: &Context) -> bool {
        matches!(self.kind(cx), TypeKind::Opaque(_))
    }

    /// The format of a floating-point type.
    pub fn float_kind(self, cx: &Context) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind(cx) { Some(*kind) } else { None }
    }

    /// The width of an integer or floating-point type. `index` has none.
    pub fn bit_width(self, cx: &Context) -> Option<u32> {
        match self.kind(cx) {
            TypeKind::Integer(width, _) => Some(*width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }
}

/// Declares a view of a builtin type.
macro_rules! type_view {
    ($(#[$doc:meta])* $name:ident, $description:literal, $pattern:pat) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Type);

        $crate::__view!($name, Type);

        impl $crate::types::TypeView for $name {
            #[inline]
            fn from_type(cx: &Context, ty: Type) -> Option<Self> {
                matches!(ty.kind(cx), $pattern).then_some(Self(ty))
            }
        }

        $crate::__type_view!($name, $description, None);
    };
}
use type_view;
