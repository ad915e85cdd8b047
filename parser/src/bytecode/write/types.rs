//! The builtin types.

use weft_ir::prelude::*;

use super::Emit;
use super::tables::Tables;
use crate::bytecode::type_code::*;

impl Tables<'_> {
    /// Writes the binary form of `ty`, if it has one.
    pub(super) fn write_type(&mut self, ty: Type, out: &mut Vec<u8>) -> Option<()> {
        let cx = self.cx;
        let (code, attribute) = match ty.kind(cx) {
            TypeKind::Integer(..) => (INTEGER, None),
            TypeKind::Index => (INDEX, None),
            TypeKind::None => (NONE, None),
            TypeKind::Float(format) => {
                (FLOAT + FLOATS.iter().position(|known| known == format)? as u64, None)
            }
            TypeKind::Function(..) => (FUNCTION, None),
            TypeKind::Tuple(_) => (TUPLE, None),
            TypeKind::Complex(_) => (COMPLEX, None),
            TypeKind::Vector { scalable, .. } => {
                (if scalable.contains(&true) { SCALABLE_VECTOR } else { VECTOR }, None)
            }
            TypeKind::Tensor { shape: None, .. } => (UNRANKED_TENSOR, None),
            &TypeKind::Tensor { encoding, .. } => {
                (encoding.map_or(TENSOR, |_| TENSOR_WITH_ENCODING), encoding)
            }
            &TypeKind::MemRef { shape: None, space, .. } => {
                (space.map_or(UNRANKED_MEMREF, |_| UNRANKED_MEMREF_WITH_SPACE), space)
            }
            &TypeKind::MemRef { space, .. } => (space.map_or(MEMREF, |_| MEMREF_WITH_SPACE), space),
            TypeKind::Opaque(_) | TypeKind::Dialect(_) => return None,
        };
        out.number(code);
        attribute.into_iter().for_each(|attribute| out.index(self.attribute(attribute)));
        match ty.kind(cx) {
            TypeKind::Integer(width, signedness) => {
                out.index(
                    (*width as usize) << 2 | SIGNEDNESSES.iter().position(|known| known == signedness)?,
                );
            }
            TypeKind::Function(inputs, results) => {
                [inputs, results].into_iter().for_each(|types| self.write_types(types, out))
            }
            TypeKind::Tuple(members) => self.write_types(members, out),
            &TypeKind::Complex(part) => out.index(self.ty(part)),
            TypeKind::Vector { scalable, .. } if code == SCALABLE_VECTOR => {
                out.list(scalable, |out, &flag| out.push(flag.into()))
            }
            _ => {}
        }
        ty.ranked_shape(cx).into_iter().for_each(|shape| out.list(shape, |out, &size| out.signed(size)));
        ty.element_type(cx).into_iter().for_each(|element| out.index(self.ty(element)));
        if let Some(memref) = ty.cast::<MemRefType>(cx) {
            let identity = || AffineMapAttr::get(cx, AffineMap::identity(memref.rank(cx) as u32)).into();
            out.index(self.attribute(memref.layout(cx).unwrap_or_else(identity)));
        }
        Some(())
    }

    fn write_types(&mut self, types: &[Type], out: &mut Vec<u8>) {
        out.list(types, |out, &ty| out.index(self.ty(ty)));
    }
}
