//! Where the parts of an LLVM type lie in memory.

use std::collections::hash_map::Entry;

use weft_dialects::llvm::{self, Layout};
use weft_ir::prelude::{Context, Diagnostic, FloatKind, Map, Result, Type, TypeKind};

use super::scalar::Scalar;
use super::unsupported;

/// What one thread has measured. A struct takes time in its number of fields, so each is measured once.
#[derive(Default)]
pub(super) struct Layouts {
    layouts: Map<Type, Layout>,
    offsets: Map<llvm::StructType, Vec<u64>>,
}

impl Layouts {
    pub fn of(&mut self, cx: &Context, ty: Type) -> Result<Layout> {
        Ok(match self.layouts.entry(ty) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                *place.insert(Layout::of(cx, ty).ok_or_else(|| unsupported_type(cx, ty))?)
            }
        })
    }

    /// The type and the offset of a member of a struct, an array or a vector.
    pub fn member(&mut self, cx: &Context, ty: Type, index: u64) -> Result<(Type, u64)> {
        let missing = || {
            Diagnostic::new(format_args!("refers to member {index} of {}, which has none", ty.display(cx)))
        };
        if let Some(structure) = ty.cast::<llvm::StructType>(cx) {
            let measure = || Layout::field_offsets(cx, structure).unwrap_or_default();
            let offset = self.offsets.entry(structure).or_insert_with(measure).get(index as usize);
            return offset.map(|&offset| (structure.fields(cx)[index as usize], offset)).ok_or_else(missing);
        }
        let element = ty.cast::<llvm::ArrayType>(cx).map(|array| array.element(cx)).or(ty.element_type(cx));
        let element = element.ok_or_else(missing)?;
        Ok((element, self.of(cx, element)?.size.wrapping_mul(index)))
    }
}

/// The scalar that a value of type `ty` is.
pub(super) fn scalar(cx: &Context, ty: Type) -> Result<Scalar> {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    match *ty.kind(cx) {
        TypeKind::Integer(width @ 1..=128, _) => Ok(Scalar::Integer(width)),
        TypeKind::Float(format @ (BF16 | F16 | F32 | F64 | F80 | F128)) => Ok(Scalar::Float(format)),
        _ if ty.is::<llvm::PointerType>(cx) => Ok(Scalar::Pointer),
        _ => Err(unsupported_type(cx, ty)),
    }
}

fn unsupported_type(cx: &Context, ty: Type) -> Diagnostic {
    unsupported(format_args!("the type {}", ty.display(cx)))
}
