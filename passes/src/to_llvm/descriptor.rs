//! The struct that stands for a memref in LLVM.

use smallvec::{SmallVec, smallvec};
use weft_dialects::llvm::{Constant, ExtractValue, InsertValue, Poison};

use super::{LlvmConverter, LlvmTypes};
use crate::prelude::*;

/// A part of a [`Descriptor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The pointer to free.
    Allocated,
    /// The pointer that elements are counted from.
    Aligned,
    /// The position of the first element.
    Offset,
    /// The size of a dimension.
    Size(usize),
    /// The step of a dimension.
    Stride(usize),
    /// The rank of an unranked memref.
    Rank,
    /// The pointer from an unranked memref to its ranked descriptor.
    Ranked,
}

impl Part {
    /// Every part of a memref of type `ty`, in the order in which a function receives them.
    pub fn all(cx: &Context, ty: Type) -> SmallVec<[Self; 9]> {
        let Some(rank) = ty.ranked_shape(cx).map(<[_]>::len) else {
            return smallvec![Self::Rank, Self::Ranked];
        };
        let lists = (0..rank).map(Self::Size).chain((0..rank).map(Self::Stride));
        [Self::Allocated, Self::Aligned, Self::Offset].into_iter().chain(lists).collect()
    }

    /// Where it is in the struct.
    pub fn position(self) -> SmallVec<[i64; 2]> {
        match self {
            Self::Allocated | Self::Rank => smallvec![0],
            Self::Aligned | Self::Ranked => smallvec![1],
            Self::Offset => smallvec![2],
            Self::Size(dimension) => smallvec![3, dimension as i64],
            Self::Stride(dimension) => smallvec![4, dimension as i64],
        }
    }
}

/// A lowered memref: `{allocated, aligned, offset, sizes, strides}`, or `{rank, ranked}` if it is unranked.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor(pub Value);

impl Descriptor {
    /// Builds a descriptor of the struct type `ty` that has no part set.
    pub fn empty(rw: &mut Rewriter, ty: Type) -> Self {
        Self(Poison::build(rw, ty).result_at(rw, 0))
    }

    /// Builds the read of a part.
    pub fn get(self, rw: &mut Rewriter, part: Part) -> Value {
        ExtractValue::at(rw, self.0, &part.position())
    }

    /// Builds the descriptor that has `value` for a part, and becomes that.
    pub fn set(&mut self, rw: &mut Rewriter, part: Part, value: Value) -> &mut Self {
        self.0 = InsertValue::at(rw, self.0, value, &part.position());
        self
    }

    /// Builds the descriptor of a memref of type `ty` from a value for each of its [parts](Part::all).
    pub fn pack(cv: &mut LlvmConverter, ty: Type, values: &[Value]) -> Option<Self> {
        let lowered = cv.ty(ty)?;
        let mut descriptor = Self::empty(cv, lowered);
        let mut parts: SmallVec<[(Part, &Value); 9]> = Part::all(cv, ty).into_iter().zip(values).collect();
        // Each size is followed by its stride, as in MLIR's output.
        parts.sort_by_key(|entry| entry.0.position().get(1).copied());
        for (part, &value) in parts {
            descriptor.set(cv, part, value);
        }
        Some(descriptor)
    }

    /// Builds the reads of all the [parts](Part::all) of a memref of type `ty`.
    pub fn unpack(self, rw: &mut Rewriter, ty: Type) -> Values {
        Part::all(rw, ty).into_iter().map(|part| self.get(rw, part)).collect()
    }

    /// Builds the descriptor of a memref whose type says all but its pointers.
    pub fn from_static(
        cv: &mut LlvmConverter,
        ty: MemRefType,
        allocated: Value,
        aligned: Value,
    ) -> Option<Self> {
        let (layout, lowered, index) = (static_layout(cv, *ty)?, cv.ty(ty)?, cv.types().index);
        let mut descriptor = Self::empty(cv, lowered);
        descriptor.set(cv, Part::Allocated, allocated).set(cv, Part::Aligned, aligned);
        let dimensions = ty.shape(cv).iter().zip(layout.strides).enumerate();
        let numbers =
            dimensions.flat_map(|(at, (&size, stride))| [(Part::Size(at), size), (Part::Stride(at), stride)]);
        for (part, number) in [(Part::Offset, layout.offset)].into_iter().chain(numbers).collect::<Vec<_>>() {
            let value = Constant::index(cv, index, number);
            descriptor.set(cv, part, value);
        }
        Some(descriptor)
    }

    /// Builds the number of bytes in the ranked descriptor that this unranked one points to.
    pub fn ranked_size(self, rw: &mut Rewriter, types: LlvmTypes) -> Value {
        use weft_dialects::llvm::{Add, Mul};
        let index_size = types.index.bit_width(rw).unwrap_or(64).div_ceil(8);
        let [one, two, index_size, pointer_size] =
            [1, 2, index_size.into(), 8].map(|n| Constant::index(rw, types.index, n));
        let pointers = Mul::build(rw, two, pointer_size).res(rw);
        let rank = self.get(rw, Part::Rank);
        let lists = Mul::build(rw, two, rank).res(rw);
        let numbers = Add::build(rw, lists, one).res(rw);
        let bytes = Mul::build(rw, numbers, index_size).res(rw);
        Add::build(rw, pointers, bytes).res(rw)
    }
}

/// The layout of `ty`, if it is a memref with nothing left to run time but its pointers.
pub(super) fn static_layout(cx: &Context, ty: Type) -> Option<StridedLayout> {
    let ty = ty.cast::<MemRefType>(cx).filter(|ty| !ty.shape(cx).contains(&DYNAMIC))?;
    ty.strided_layout(cx).filter(|layout| layout.offset != DYNAMIC && !layout.strides.contains(&DYNAMIC))
}
