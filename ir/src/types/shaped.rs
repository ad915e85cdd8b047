//! Vectors, tensors and memrefs.

use smallvec::{SmallVec, smallvec};

use super::{Type, TypeKind, type_view};
use crate::attributes::{AffineMapAttr, IntegerAttr};
use crate::{Attribute, Context};

/// A size, stride or offset that is known only at run time: `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The sizes of a type's dimensions.
pub type Shape = SmallVec<[i64; 3]>;

impl Type {
    /// The element type of a vector, tensor or memref.
    #[inline]
    pub fn element_type(self, cx: &Context) -> Option<Type> {
        match *self.kind(cx) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::MemRef { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref; any other type itself.
    #[inline]
    pub fn element_or_self(self, cx: &Context) -> Type {
        self.element_type(cx).unwrap_or(self)
    }

    /// The shape of a vector, or of a ranked tensor or memref.
    #[inline]
    pub fn ranked_shape(self, cx: &Context) -> Option<&[i64]> {
        match self.kind(cx) {
            TypeKind::Vector { shape, .. } => Some(shape),
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => shape.as_deref(),
            _ => None,
        }
    }

    /// The number of elements, if the shape is static and the count fits.
    pub fn element_count(self, cx: &Context) -> Option<u64> {
        self.ranked_shape(cx)?.iter().try_fold(1u64, |count, &size| count.checked_mul(size.try_into().ok()?))
    }

    /// The same vector, tensor or memref with other elements; for any other type, `element` itself.
    pub fn with_element(self, cx: &Context, new: Type) -> Type {
        if self.element_type(cx).is_none() {
            return new;
        }
        let mut kind = self.kind(cx).clone();
        if let TypeKind::Vector { element, .. }
        | TypeKind::Tensor { element, .. }
        | TypeKind::MemRef { element, .. } = &mut kind
        {
            *element = new;
        }
        Type::get(cx, kind)
    }

    /// The memory space of a ranked or unranked memref, unless it is the default.
    pub fn memory_space(self, cx: &Context) -> Option<Attribute> {
        if let TypeKind::MemRef { space, .. } = *self.kind(cx) { space } else { None }
    }
}

macro_rules! shaped_accessors {
    ($($view:ident)* ; ranked $($ranked:ident)*) => {
        $(impl $view {
            /// The element type.
            pub fn element(self, cx: &Context) -> Type {
                self.element_or_self(cx)
            }
        })*
        $(impl $ranked {
            /// The size of each dimension.
            pub fn shape(self, cx: &Context) -> &[i64] {
                self.ranked_shape(cx).unwrap_or_default()
            }

            /// The number of dimensions.
            pub fn rank(self, cx: &Context) -> usize {
                self.shape(cx).len()
            }
        })*
    };
}

shaped_accessors!(VectorType TensorType MemRefType UnrankedMemRefType; ranked VectorType MemRefType);

type_view! {
    /// `vector<4x[8]xf32>`.
    VectorType, "a vector", TypeKind::Vector { .. }
}

impl VectorType {
    /// A vector with no scalable dimension.
    pub fn get(cx: &Context, shape: &[i64], element: Type) -> Self {
        let scalable: SmallVec<[bool; 8]> = smallvec![false; shape.len()];
        Self::get_scalable(cx, shape, &scalable, element)
    }

    /// A vector with one `scalable` flag for each dimension.
    pub fn get_scalable(cx: &Context, shape: &[i64], scalable: &[bool], element: Type) -> Self {
        Self(Type::get(cx, TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element }))
    }

    /// For each dimension, whether it is scalable.
    pub fn scalable(self, cx: &Context) -> &[bool] {
        let TypeKind::Vector { scalable, .. } = self.kind(cx) else { unreachable!() };
        scalable
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self, cx: &Context) -> bool {
        self.scalable(cx).contains(&true)
    }
}

type_view! {
    /// `tensor<?x4xf32>` or `tensor<*xf32>`. [`Type::ranked_shape`] gives its shape.
    TensorType, "a tensor", TypeKind::Tensor { .. }
}

impl TensorType {
    /// A ranked tensor with no encoding.
    pub fn get(cx: &Context, shape: &[i64], element: Type) -> Self {
        Self(Type::get(cx, TypeKind::Tensor { shape: Some(shape.into()), element, encoding: None }))
    }

    /// A tensor of unknown rank.
    pub fn get_unranked(cx: &Context, element: Type) -> Self {
        Self(Type::get(cx, TypeKind::Tensor { shape: None, element, encoding: None }))
    }

    /// The encoding.
    pub fn encoding(self, cx: &Context) -> Option<Attribute> {
        let TypeKind::Tensor { encoding, .. } = *self.kind(cx) else { unreachable!() };
        encoding
    }
}

/// Memory space 0 is the default one.
fn canonical_space(cx: &Context, space: Option<Attribute>) -> Option<Attribute> {
    space.filter(|space| space.cast::<IntegerAttr>(cx).is_none_or(|number| number.to_i64(cx) != Some(0)))
}

type_view! {
    /// `memref<?x4xf32>`: a ranked memref.
    MemRefType, "a ranked memref", TypeKind::MemRef { shape: Some(_), .. }
}

impl MemRefType {
    /// A memref with the identity layout, in the default memory space.
    pub fn get(cx: &Context, shape: &[i64], element: Type) -> Self {
        Self::get_with(cx, shape, element, None, None)
    }

    /// A memref with a layout and a memory space. An identity map and space 0 are dropped.
    pub fn get_with(
        cx: &Context,
        shape: &[i64],
        element: Type,
        layout: Option<Attribute>,
        space: Option<Attribute>,
    ) -> Self {
        let is_identity = |layout: Attribute| {
            layout.cast::<AffineMapAttr>(cx).is_some_and(|map| map.value(cx).is_identity())
        };
        let (layout, space) = (layout.filter(|&layout| !is_identity(layout)), canonical_space(cx, space));
        Self(Type::get(cx, TypeKind::MemRef { shape: Some(shape.into()), element, layout, space }))
    }

    /// The layout, unless it is the identity.
    pub fn layout(self, cx: &Context) -> Option<Attribute> {
        let TypeKind::MemRef { layout, .. } = *self.kind(cx) else { unreachable!() };
        layout
    }
}

type_view! {
    /// `memref<*xf32>`.
    UnrankedMemRefType, "an unranked memref", TypeKind::MemRef { shape: None, .. }
}

impl UnrankedMemRefType {
    /// The unranked memref of `element` in `space`.
    pub fn get(cx: &Context, element: Type, space: Option<Attribute>) -> Self {
        let space = canonical_space(cx, space);
        Self(Type::get(cx, TypeKind::MemRef { shape: None, element, layout: None, space }))
    }
}
