//! A lowered ranked memref, and the addresses of its elements.

use weft_dialects::llvm::{self, NoWrap, Overflow};

use super::{advance, index};
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmConverter, Part};

/// A lowered ranked memref, with what its type says about it.
pub(super) struct Buffer {
    pub ty: MemRefType,
    pub layout: StridedLayout,
    /// The lowered type of an element.
    pub element: Type,
    pub descriptor: Descriptor,
}

impl Buffer {
    pub fn of(cv: &mut LlvmConverter, memref: Value) -> Option<Self> {
        let ty: MemRefType = memref.ty(cv).cast(cv)?;
        let (layout, element) = (ty.strided_layout(cv)?, cv.ty(ty.element(cv))?);
        Some(Self { ty, layout, element, descriptor: Descriptor(cv.value(memref)) })
    }

    /// Builds a constant if `known` is static, and else the read of `part`.
    pub fn number(&self, cv: &mut LlvmConverter, known: i64, part: Part) -> Value {
        if known == DYNAMIC { self.descriptor.get(cv, part) } else { index(cv, known) }
    }

    /// Builds the address of the first element.
    pub fn start(&self, cv: &mut LlvmConverter) -> Value {
        let aligned = self.descriptor.get(cv, Part::Aligned);
        if self.layout.offset == 0 {
            return aligned;
        }
        let offset = self.number(cv, self.layout.offset, Part::Offset);
        advance(cv, aligned, self.element, offset)
    }

    /// Builds the address of the element at `indices`, which are not lowered yet.
    pub fn address(&self, cv: &mut LlvmConverter, indices: &[Value]) -> Value {
        self.address_with(cv, indices, NoWrap::NONE, Overflow::NONE)
    }

    /// As [`address`](Self::address), for an element that is known to exist.
    pub fn address_in_bounds(&self, cv: &mut LlvmConverter, indices: &[Value]) -> Value {
        // A negative stride wraps as an unsigned number, and a dynamic one of an explicit layout may be negative.
        if self.ty.layout(cv).is_none() || self.layout.strides.iter().all(|&stride| stride >= 0) {
            self.address_with(cv, indices, NoWrap::INBOUNDS | NoWrap::NUW, Overflow::NSW | Overflow::NUW)
        } else {
            self.address_with(cv, indices, NoWrap::INBOUNDS, Overflow::NSW)
        }
    }

    fn address_with(
        &self,
        cv: &mut LlvmConverter,
        indices: &[Value],
        no_wrap: NoWrap,
        overflow: Overflow,
    ) -> Value {
        let (start, mut position) = (self.start(cv), None);
        for (dimension, (&index, &stride)) in indices.iter().zip(&self.layout.strides).enumerate() {
            let mut distance = cv.value(index);
            if stride != 1 {
                let stride = self.number(cv, stride, Part::Stride(dimension));
                let product = llvm::Mul::build(cv, distance, stride);
                product.set_overflow_flags(cv, overflow);
                distance = product.res(cv);
            }
            if let Some(before) = position {
                let sum = llvm::Add::build(cv, before, distance);
                sum.set_overflow_flags(cv, overflow);
                distance = sum.res(cv);
            }
            position = Some(distance);
        }
        position.map_or(start, |position| {
            let address = llvm::GEP::create(cv, start, self.element, [position]);
            address.set_no_wrap_flags(cv, no_wrap);
            address.res(cv)
        })
    }

    /// Whether the elements are known to lie in row-major order with no gaps.
    pub fn is_contiguous(&self, cx: &Context) -> bool {
        let (shape, expected) = (self.ty.shape(cx), StridedLayout::contiguous(self.ty.shape(cx)).strides);
        let fits =
            |(&size, (&stride, expected)): (&i64, (&i64, i64))| size == 1 || (size > 0 && stride == expected);
        self.ty.layout(cx).is_none() || shape.iter().zip(self.layout.strides.iter().zip(expected)).all(fits)
    }
}
