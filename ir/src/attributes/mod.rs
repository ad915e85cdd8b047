//! Attributes: the interned handle, the builtin kinds and typed views.

mod affine;
mod arithmetic;
mod collections;
mod dense;
mod number;
mod resource;
mod simplify;
mod text;

use std::num::NonZeroU32;
use std::sync::atomic::Ordering;

pub use affine::{AffineExpr, AffineMap, AffineMapAttr, AffineOperator, IntegerSet, StridedLayoutAttr};
pub use collections::{ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, DictionaryAttr, NamedAttribute};
pub use dense::{DenseElementsAttr, ElementsAttr};
pub use number::{BoolAttr, FloatAttr, Integer, IntegerAttr};
pub use resource::{Blob, FileResource, Resource, ResourceValue};
use smallvec::SmallVec;
pub use text::{FlatSymbolRefAttr, Opaque, StringAttr, SymbolName, SymbolRefAttr, Text};

use crate::declare::Item;
use crate::types::Shape;
use crate::{Context, LocationKind, Type};

/// Interned constant data. Two attributes of one [`Context`] are the same exactly when they are `==`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute(NonZeroU32);

/// The forms that an attribute takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttributeKind {
    /// `unit`.
    Unit,
    /// An integer, `index` or boolean value.
    Integer(Type, Integer),
    /// A floating-point value, as its bits.
    Float(Type, u128),
    /// A string, and the type written after it.
    String(Text, Option<Type>),
    /// A type.
    Type(Type),
    /// `[a, b]`.
    Array(SmallVec<[Attribute; 4]>),
    /// `{name = value}`, sorted by name.
    Dictionary(SmallVec<[NamedAttribute; 2]>),
    /// `@root::@nested`.
    SymbolRef(StringAttr, SmallVec<[StringAttr; 2]>),
    /// `array<i32: ...>`.
    I32Array(SmallVec<[i32; 4]>),
    /// `array<i64: ...>`.
    I64Array(Shape),
    /// `array<T: ...>` of any other element type, stored as [`DenseElementsAttr`] stores elements.
    DenseArray(Type, Vec<u8>),
    /// `dense<...>` of numbers. See [`DenseElementsAttr`].
    DenseElements(Type, Vec<u8>),
    /// `dense<...>` of strings; a single one for a splat.
    DenseStrings(Type, Vec<Vec<u8>>),
    /// `sparse<indices, values>`.
    Sparse(Type, Attribute, Attribute),
    /// `dense_resource<key>`.
    DenseResource(Type, Resource),
    /// `affine_map<...>`.
    AffineMap(AffineMap),
    /// `affine_set<...>`.
    IntegerSet(IntegerSet),
    /// `strided<[strides], offset: offset>`.
    Strided(Shape, i64),
    /// `distinct[n]<attribute>`, with a number that is unique in the context.
    Distinct(u64, Attribute),
    /// `loc(...)`.
    Location(LocationKind),
    /// An attribute of a dialect that the context does not know, and the type written after it.
    Opaque(Box<Opaque>, Option<Type>),
    /// An attribute declared with [`attribute_def`](crate::attribute_def).
    Dialect(Item),
}

/// A typed view of an [`Attribute`], such as [`IntegerAttr`].
pub trait AttributeView: Copy + Into<Attribute> {
    /// The view of `attribute`, if it is of this kind.
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self>;
}

impl Attribute {
    pub(crate) fn from_index(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    pub(crate) fn from_raw(raw: u32) -> Option<Self> {
        NonZeroU32::new(raw).map(Self)
    }

    pub(crate) fn raw(self) -> u32 {
        self.0.get()
    }

    /// A small number that is unique to this attribute in its context, for side tables.
    ///
    /// It depends on the order in which threads interned attributes: never order output by it.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The attribute of the given form. The views' `get` functions also bring a value into
    /// canonical form, so prefer them.
    pub fn get(cx: &Context, kind: AttributeKind) -> Self {
        match &kind {
            AttributeKind::String(text, None) => return StringAttr::get_bytes(cx, text.bytes()).into(),
            AttributeKind::Opaque(text, _) if !text.references.is_empty() => cx.expect_aliases(),
            _ if kind.alias_stem(cx).is_some() => cx.expect_aliases(),
            _ => {}
        }
        Self::intern(cx, kind)
    }

    pub(crate) fn intern(cx: &Context, kind: AttributeKind) -> Self {
        match kind {
            AttributeKind::Integer(ty, number) => IntegerAttr::of(cx, ty, number).into(),
            AttributeKind::Dialect(mut item) => {
                crate::declare::support::get_attribute(cx, item.def, &mut item.params)
            }
            kind => Self::from_index(cx.0.attributes.intern(kind)),
        }
    }

    /// `distinct[n]<inner>`: an attribute that is equal to no other.
    pub fn distinct(cx: &Context, inner: Self) -> Self {
        Self::get(cx, AttributeKind::Distinct(cx.0.next_distinct.fetch_add(1, Ordering::Relaxed), inner))
    }

    /// `unit`.
    pub fn unit(cx: &Context) -> Self {
        Self::get(cx, AttributeKind::Unit)
    }

    /// This attribute's form.
    #[inline]
    pub fn kind(self, cx: &Context) -> &AttributeKind {
        cx.0.attributes.get(self.0.get() - 1)
    }

    /// This attribute as a typed view or an attribute interface.
    #[inline]
    pub fn cast<T: AttributeView>(self, cx: &Context) -> Option<T> {
        T::from_attribute(cx, self)
    }

    /// Whether this attribute is of the kind that `T` views.
    #[inline]
    pub fn is<T: AttributeView>(self, cx: &Context) -> bool {
        self.cast::<T>(cx).is_some()
    }

    /// The declaration and parameters of a dialect's attribute.
    #[inline]
    pub fn item(self, cx: &Context) -> Option<&Item> {
        if let AttributeKind::Dialect(item) = self.kind(cx) { Some(item) } else { None }
    }

    /// Whether this attribute is of a dialect that the context does not know.
    pub fn is_opaque(self, cx: &Context) -> bool {
        matches!(self.kind(cx), AttributeKind::Opaque(..))
    }

    /// The type of the value that this attribute stands for, if it has one.
    #[inline]
    pub fn ty(self, cx: &Context) -> Option<Type> {
        use AttributeKind::*;
        match *self.kind(cx) {
            Integer(ty, _) | Float(ty, _) => Some(ty),
            DenseElements(ty, _) | DenseStrings(ty, _) | Sparse(ty, ..) | DenseResource(ty, _) => Some(ty),
            String(_, ty) | Opaque(_, ty) => Some(ty.unwrap_or(crate::Type::NONE)),
            Dialect(ref item) => item.self_type(),
            _ => None,
        }
    }
}

/// Declares a view of a builtin attribute.
macro_rules! attribute_view {
    ($(#[$doc:meta])* $name:ident, $description:literal, $pattern:pat $(if $guard:expr)? $(, $member:item)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Attribute);

        $crate::__view!($name, Attribute);

        impl $crate::attributes::AttributeView for $name {
            #[inline]
            fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
                matches!(attribute.kind(cx), $pattern $(if $guard)?).then_some(Self(attribute))
            }
        }

        $crate::__attribute_view!($name, $description $(, $member)*);
    };
}
use attribute_view;

attribute_view! {
    /// A type, as an attribute.
    TypeAttr, "a type", AttributeKind::Type(_)
}

impl TypeAttr {
    /// The attribute that holds `ty`.
    pub fn get(cx: &Context, ty: impl Into<Type>) -> Self {
        Self(Attribute::get(cx, AttributeKind::Type(ty.into())))
    }

    /// The type held.
    pub fn value(self, cx: &Context) -> Type {
        let AttributeKind::Type(ty) = *self.kind(cx) else { unreachable!() };
        ty
    }
}
