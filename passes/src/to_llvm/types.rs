//! What builtin types become in LLVM.

use weft::TypeKind;
use weft_dialects::llvm::{self, ArrayType, FuncType, PointerType, StructType};

use crate::prelude::*;

/// The [`Converter`] of a pattern that lowers to `llvm`.
pub type LlvmConverter<'a, 'r> = Converter<'a, 'r, LlvmTypes>;

/// The type converter of every lowering to `llvm`.
///
/// | Type | Becomes |
/// |---|---|
/// | `index` | an integer as wide as asked for |
/// | a float format that LLVM lacks | an integer of its width |
/// | `complex<T>` | a struct of two `T` |
/// | a function | a pointer |
/// | a vector of several dimensions | arrays of vectors |
/// | a memref | a [`Descriptor`](super::Descriptor) |
#[derive(Clone, Copy, Debug)]
pub struct LlvmTypes {
    /// The type that `index` becomes.
    pub index: Type,
}

impl LlvmTypes {
    /// The converter that makes `index` this many bits wide; 0 stands for 64.
    pub fn new(cx: &Context, index_bitwidth: u32) -> Self {
        Self { index: if index_bitwidth == 0 { Type::I64 } else { Type::integer(cx, index_bitwidth) } }
    }

    /// A parallel conversion with these types, no patterns, and the `llvm` dialect as its target.
    pub fn conversion(self) -> Conversion<Self> {
        Conversion::new(self).legal_dialect("llvm").fold_first().parallel()
    }

    /// The type that `ty` becomes.
    #[inline]
    pub fn lower(self, cx: &Context, ty: Type) -> Option<Type> {
        match ty.kind(cx) {
            TypeKind::Integer(_, Signedness::Signless) => Some(ty),
            TypeKind::Index => Some(self.index),
            _ => weft::with_stack(|| self.lower_within(cx, ty, &mut Vec::new())),
        }
    }

    /// The pointer into the memory space of the memref type `ty`.
    pub fn pointer_for(self, cx: &Context, ty: Type) -> Option<Type> {
        let space = ty.memory_space(cx).map_or(Some(0), |space| space.cast::<IntegerAttr>(cx)?.to_i64(cx))?;
        Some(PointerType::get(cx, space.try_into().ok()?).into())
    }

    /// `open` are the named structs around `ty`, which it may mention again.
    fn lower_within(self, cx: &Context, ty: Type, open: &mut Vec<StructType>) -> Option<Type> {
        let mut inner = |ty: Type| weft::with_stack(|| self.lower_within(cx, ty, open));
        let literal = |fields: &[Type]| Some(StructType::literal(cx, fields).into());
        match *ty.kind(cx) {
            TypeKind::Index => Some(self.index),
            TypeKind::Integer(width, _) => Some(Type::integer(cx, width)),
            TypeKind::Float(_) if ty.is::<llvm::Float>(cx) => Some(ty),
            TypeKind::Float(format) => Some(Type::integer(cx, format.width())),
            TypeKind::Complex(part) => literal(&[inner(part)?; 2]),
            TypeKind::Function(..) => Some(llvm::ptr(cx)),
            TypeKind::Vector { ref shape, ref scalable, element } => {
                let (&length, outer) = shape.split_last().unwrap_or((&1, &[]));
                let is_scalable = scalable.last() == Some(&true);
                (!scalable[..outer.len()].contains(&true)).then_some(())?;
                let row = VectorType::get_scalable(cx, &[length], &[is_scalable], inner(element)?).into();
                Some(outer.iter().rfold(row, |row, &count| ArrayType::get(cx, row, count as u64).into()))
            }
            TypeKind::MemRef { shape: None, element, .. } => {
                inner(element)?;
                literal(&[self.index, llvm::ptr(cx)])
            }
            TypeKind::MemRef { shape: Some(ref shape), element, layout, .. } => {
                inner(element)?;
                if layout.is_some() {
                    ty.cast::<MemRefType>(cx)?.strided_layout(cx)?;
                }
                let (pointer, list) =
                    (self.pointer_for(cx, ty)?, ArrayType::get(cx, self.index, shape.len() as u64));
                literal(&[pointer, pointer, self.index, *list, *list][..if shape.is_empty() { 3 } else { 5 }])
            }
            TypeKind::Dialect(_) if llvm::is_compatible(cx, ty) => Some(ty),
            TypeKind::Dialect(_) => self.lower_container(cx, ty, open),
            _ => None,
        }
    }

    /// Lowers the types inside an LLVM array, function or struct.
    fn lower_container(self, cx: &Context, ty: Type, open: &mut Vec<StructType>) -> Option<Type> {
        let all = |types: &[Type], open: &mut Vec<StructType>| -> Option<Types> {
            types.iter().map(|&ty| weft::with_stack(|| self.lower_within(cx, ty, open))).collect()
        };
        if let Some(array) = ty.cast::<ArrayType>(cx) {
            return Some(ArrayType::get(cx, all(&[array.element(cx)], open)?[0], array.length(cx)).into());
        } else if let Some(function) = ty.cast::<FuncType>(cx) {
            let (result, parameters) =
                (all(&[function.return_type(cx)], open)?[0], all(function.parameters(cx), open)?);
            return Some(FuncType::get(cx, result, &parameters, function.is_variadic(cx)).into());
        }
        let old = ty.cast::<StructType>(cx)?;
        let Some(name) = old.name(cx) else {
            return Some(StructType::get(cx, None, &all(old.fields(cx), open)?, old.is_packed(cx)).into());
        };
        let new =
            StructType::identified(cx, StringAttr::get_bytes(cx, &[b"_Converted.", name.bytes(cx)].concat()));
        if !open.contains(&old) {
            open.push(old);
            let fields = all(old.fields(cx), open);
            open.pop();
            new.define(cx, &fields?, old.is_packed(cx)).ok()?;
        }
        Some(new.into())
    }
}

impl TypeConverter for LlvmTypes {
    #[inline]
    fn convert(&self, cx: &Context, ty: Type) -> Option<Types> {
        Some(smallvec::smallvec![self.lower(cx, ty)?])
    }
}
