//! The builtin types.

use smallvec::{SmallVec, smallvec};
use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use super::{Cursor, Tables};
use crate::bytecode::type_code::*;

impl Tables<'_> {
    pub(super) fn builtin_type(&mut self, data: &mut Cursor) -> Result<Type> {
        let cx = self.cx;
        Ok(match data.number()? {
            INTEGER => {
                let both = data.index()?;
                let width = u32::try_from(both >> 2).ok().filter(|&width| width <= IntegerType::MAX_WIDTH);
                let width = width.ok_or_else(|| data.corrupt("an integer type is too wide"))?;
                IntegerType::get(cx, width, *data.pick(&SIGNEDNESSES, both & 3, "signedness")?).into()
            }
            INDEX => Type::INDEX,
            NONE => Type::NONE,
            code @ FLOAT..COMPLEX => Type::float(cx, FLOATS[(code - FLOAT) as usize]),
            FUNCTION => Type::get(cx, TypeKind::Function(self.types(data)?, self.types(data)?)),
            TUPLE => Type::get(cx, TypeKind::Tuple(self.types(data)?)),
            code => {
                let ty = self.container_type(code, data)?;
                let has_layout = |ty: Type| ty.cast::<MemRefType>(cx).and_then(|ty| ty.layout(cx)).is_some();
                let is_same = self
                    .reread(Entity::Type(ty))?
                    .as_type()
                    .is_some_and(|again| has_layout(again) == has_layout(ty));
                return if is_same {
                    Ok(ty)
                } else {
                    Err(data.corrupt("a memref's layout or space is of the wrong kind"))
                };
            }
        })
    }

    fn types(&mut self, data: &mut Cursor) -> Result<Types> {
        data.list(|data| self.ty(data))
    }

    /// A type with an element type, not yet checked.
    fn container_type(&mut self, code: u64, data: &mut Cursor) -> Result<Type> {
        let cx = self.cx;
        let has_attribute =
            matches!(code, MEMREF_WITH_SPACE | UNRANKED_MEMREF_WITH_SPACE | TENSOR_WITH_ENCODING);
        let attribute = has_attribute.then(|| self.attribute(data)).transpose()?;
        let read_shape = |data: &mut Cursor| data.list::<_, Shape>(Cursor::signed);
        Ok(match code {
            COMPLEX => ComplexType::get(cx, self.ty(data)?).into(),
            MEMREF | MEMREF_WITH_SPACE => MemRefType::get_with(
                cx,
                &read_shape(data)?,
                self.ty(data)?,
                Some(self.attribute(data)?),
                attribute,
            )
            .into(),
            UNRANKED_MEMREF | UNRANKED_MEMREF_WITH_SPACE => {
                UnrankedMemRefType::get(cx, self.ty(data)?, attribute).into()
            }
            TENSOR | TENSOR_WITH_ENCODING => Type::get(
                cx,
                TypeKind::Tensor {
                    shape: Some(read_shape(data)?),
                    element: self.ty(data)?,
                    encoding: attribute,
                },
            ),
            UNRANKED_TENSOR => TensorType::get_unranked(cx, self.ty(data)?).into(),
            VECTOR | SCALABLE_VECTOR => {
                let scalable: Option<SmallVec<_>> =
                    (code == SCALABLE_VECTOR).then(|| data.list(Cursor::bool)).transpose()?;
                let shape = read_shape(data)?;
                let scalable = scalable.unwrap_or_else(|| smallvec![false; shape.len()]);
                if scalable.len() != shape.len() {
                    return Err(data.corrupt("a vector type has two ranks"));
                }
                Type::get(cx, TypeKind::Vector { shape, scalable, element: self.ty(data)? })
            }
            _ => return Err(data.corrupt(format_args!("no builtin type has the code {code}"))),
        })
    }
}
