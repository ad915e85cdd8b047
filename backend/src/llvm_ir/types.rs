//! Types, and the suffixes that they give to intrinsics' names.

use std::fmt::Write;

use weft_dialects::llvm::{self, ArrayType, FuncType, PointerType, StructType, TargetExtType};
use weft_ir::prelude::*;
use weft_ir::{TypeKind, with_stack};

use super::writer::{Name, Writer};

impl Writer<'_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: Type) -> &mut Self {
        match self.type_texts.get(&ty) {
            Some(text) => self.piece.text.extend_from_slice(text),
            None => {
                let start = self.piece.text.len();
                with_stack(|| self.new_type(ty));
                self.type_texts.insert(ty, self.piece.text[start..].into());
            }
        }
        self
    }

    fn new_type(&mut self, ty: Type) {
        let cx = self.ir;
        match ty.kind(cx) {
            TypeKind::Integer(width @ 1.., Signedness::Signless) => self.put("i").put(*width),
            TypeKind::Float(kind) if let Some((name, _)) = float_names(*kind) => self.put(name),
            _ if let Some((length, is_scalable)) = llvm::vector_length(cx, ty) => {
                self.put("<").put_if(is_scalable, "vscale x ").put(length).put(" x ");
                self.put(ty.element_or_self(cx)).put(">")
            }
            _ if let Some(pointer) = ty.cast::<PointerType>(cx) => {
                self.put("ptr").address_space(" ", pointer.address_space(cx))
            }
            _ if let Some(array) = ty.cast::<ArrayType>(cx) => {
                self.put("[").put(array.length(cx)).put(" x ").put(array.element(cx)).put("]")
            }
            _ if let Some(fields) = ty.cast::<StructType>(cx) => match fields.name(cx) {
                Some(name) => {
                    self.piece.structs.push(fields);
                    self.put(Name("%", name))
                }
                None => self.struct_body(fields),
            },
            _ if let Some(function) = ty.cast::<FuncType>(cx) => {
                let parameters = function.parameters(cx);
                self.put(function.return_type(cx)).put(" (").list(parameters.iter().copied());
                self.ellipsis(function).put(")")
            }
            _ if let Some(target) = ty.cast::<TargetExtType>(cx) => {
                self.put("target(").put(target.name(cx));
                target.types(cx).iter().for_each(|&ty| _ = self.put(", ").put(ty));
                target.integers(cx).iter().for_each(|&integer| _ = self.put(", ").put(integer));
                self.put(")")
            }
            TypeKind::Dialect(item) if let Some(keyword) = item.def.name.strip_prefix("llvm.") => {
                self.put(keyword)
            }
            _ => self.fail(format_args!("uses the type {}, which LLVM IR lacks", ty.display(cx))),
        };
    }

    /// Writes `...` after the parameters of a variadic function.
    pub(super) fn ellipsis(&mut self, function: FuncType) -> &mut Self {
        let text = if function.parameters(self.ir).is_empty() { "..." } else { ", ..." };
        self.put_if(function.is_variadic(self.ir), text)
    }

    /// Writes `addrspace(n)` after `lead`, unless the space is the default one.
    pub(super) fn address_space(&mut self, lead: &str, space: u32) -> &mut Self {
        if space == 0 { self } else { self.put(lead).put("addrspace(").put(space).put(")") }
    }

    fn struct_body(&mut self, ty: StructType) -> &mut Self {
        let (fields, is_packed) = (ty.fields(self.ir), ty.is_packed(self.ir));
        self.put_if(is_packed, "<").put("{").put_if(!fields.is_empty(), " ").list(fields.iter().copied());
        self.put_if(!fields.is_empty(), " ").put("}").put_if(is_packed, ">")
    }

    /// Defines the identified `structs`, and those that they mention.
    pub(super) fn struct_definitions(&mut self, structs: Vec<StructType>) {
        self.piece.structs = structs;
        let (mut defined, mut next) = (Set::default(), 0);
        while let Some(&ty) = self.piece.structs.get(next) {
            next += 1;
            if defined.insert(ty) {
                self.put_if(defined.len() == 1, "\n").put(*ty).put(" = type ");
                if ty.is_opaque(self.ir) { self.put("opaque") } else { self.struct_body(ty) }.put("\n");
            }
        }
        let (ir, mut sound) = (self.ir, Map::default());
        if let Some(ty) = self.piece.structs.iter().find(|&&ty| !is_finite(ir, *ty, &mut sound)).copied() {
            self.fail(format_args!("uses {}, which holds a struct that holds itself", ty.display(ir)));
        }
    }
}

/// Whether no struct inside `ty` holds itself. `known` has the answer for those met, and no for those still open.
fn is_finite(cx: &Context, ty: Type, known: &mut Map<StructType, bool>) -> bool {
    if let Some(array) = ty.cast::<ArrayType>(cx) {
        return with_stack(|| is_finite(cx, array.element(cx), known));
    }
    let Some(ty) = ty.cast::<StructType>(cx) else { return true };
    if !known.contains_key(&ty) {
        known.insert(ty, false);
        let answer = ty.fields(cx).iter().all(|&field| with_stack(|| is_finite(cx, field, known)));
        known.insert(ty, answer);
    }
    known[&ty]
}

/// The name of a floating-point type, and its suffix.
fn float_names(kind: FloatKind) -> Option<(&'static str, &'static str)> {
    Some(match kind {
        FloatKind::F16 => ("half", "f16"),
        FloatKind::BF16 => ("bfloat", "bf16"),
        FloatKind::F32 => ("float", "f32"),
        FloatKind::F64 => ("double", "f64"),
        FloatKind::F80 => ("x86_fp80", "f80"),
        FloatKind::F128 => ("fp128", "f128"),
        _ => return None,
    })
}

/// Appends what `ty` adds to the name of an overloaded intrinsic.
pub(super) fn mangle(cx: &Context, ty: Type, name: &mut String) {
    let mut around = |before: std::fmt::Arguments, inner: &[Type], after: &str| {
        name.write_fmt(before).expect("writing to memory cannot fail");
        inner.iter().for_each(|&ty| with_stack(|| mangle(cx, ty, name)));
        name.push_str(after);
    };
    match ty.kind(cx) {
        TypeKind::Integer(width, _) => around(format_args!("i{width}"), &[], ""),
        TypeKind::Float(kind) => {
            around(format_args!(""), &[], float_names(*kind).map_or("", |names| names.1))
        }
        _ if let Some((length, is_scalable)) = llvm::vector_length(cx, ty) => around(
            format_args!("{}v{length}", if is_scalable { "nx" } else { "" }),
            &[ty.element_or_self(cx)],
            "",
        ),
        _ if let Some(space) = llvm::address_space(cx, ty) => around(format_args!("p{space}"), &[], ""),
        _ if let Some(array) = ty.cast::<ArrayType>(cx) => {
            around(format_args!("a{}", array.length(cx)), &[array.element(cx)], "")
        }
        _ if let Some(fields) = ty.cast::<StructType>(cx) => match fields.name(cx) {
            Some(own) => around(format_args!("s_{}", own.value(cx)), &[], "s"),
            None => around(format_args!("sl_"), fields.fields(cx), "s"),
        },
        // LLVM mends a suffix that is not the one it would give.
        _ => around(format_args!(""), &[], if ty.is::<llvm::PpcFp128Type>(cx) { "ppcf128" } else { "t" }),
    }
}

/// Whether an instruction that gives `ty` may have fast-math flags.
pub(super) fn is_float_like(cx: &Context, mut ty: Type) -> bool {
    if let Some(fields) = ty.cast::<StructType>(cx).filter(|ty| ty.name(cx).is_none()).map(|ty| ty.fields(cx))
    {
        return fields
            .first()
            .is_some_and(|first| first.is::<llvm::Floats>(cx) && fields.iter().all(|field| field == first));
    }
    while let Some(array) = ty.cast::<ArrayType>(cx) {
        ty = array.element(cx);
    }
    ty.is::<llvm::Floats>(cx)
}
