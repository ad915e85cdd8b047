//! Constants: what is known of a value before the program runs, and its text.

mod fold;
mod scalars;

use std::rc::Rc;

use weft_dialects::llvm::{self, ArrayType, StructType};
use weft_ir::prelude::*;
use weft_ir::{AttributeKind, with_stack};

use super::writer::{Hole, Quoted, Spelling, SymbolRef, Typed, Writer};
use crate::sparse;

/// The most members that one constant is written with. A splat in an array must be spelled out.
const MOST_MEMBERS: u64 = 1 << 28;

/// A constant. Its type is kept by whoever holds it.
#[derive(Clone, PartialEq)]
pub(super) enum Constant {
    Zero,
    Undef,
    Poison,
    /// A number, string, symbol or array of attributes.
    Attribute(Attribute),
    /// The scalars of a `dense` or `dense_resource` attribute, from this one on.
    Elements(Attribute, u64),
    /// The members of a struct, array or vector.
    Members(Rc<Vec<Constant>>),
    /// What the op gives on its constant operands, and how many ops that takes to write.
    Expression(Op, u32),
}

impl Constant {
    pub fn of(cx: &Context, value: Attribute) -> Self {
        match value.kind(cx) {
            AttributeKind::DenseElements(..) | AttributeKind::DenseResource(..) => Self::Elements(value, 0),
            &AttributeKind::Sparse(ty, indices, values)
                if ty.element_count(cx).is_some_and(|count| count <= MOST_MEMBERS)
                    && let Some(bytes) = sparse::expand(cx, ty, indices, values) =>
            {
                Self::Elements(*DenseElementsAttr::from_bytes(cx, ty, bytes), 0)
            }
            AttributeKind::Dialect(_) if value.is::<llvm::ZeroAttr>(cx) => Self::Zero,
            AttributeKind::Dialect(_) if value.is::<llvm::UndefAttr>(cx) => Self::Undef,
            AttributeKind::Dialect(_) if value.is::<llvm::PoisonAttr>(cx) => Self::Poison,
            _ => Self::Attribute(value),
        }
    }

    /// Member `index` of this constant, which is of type `ty`.
    fn member(&self, cx: &Context, ty: Type, index: u64) -> Option<Self> {
        match self {
            Self::Zero | Self::Undef | Self::Poison => Some(self.clone()),
            Self::Members(members) => members.get(index as usize).cloned(),
            &Self::Elements(data, first) => {
                // A struct here is a complex number, whose parts are numbers.
                let fits = |member: &Type| !ty.is::<StructType>(cx) || member.bit_width(cx).is_some();
                let before =
                    index.checked_mul(scalar_count(cx, member_type(cx, ty, index).filter(fits)?)?)?;
                Some(Self::Elements(data, first.checked_add(before)?))
            }
            Self::Attribute(value) => match value.kind(cx) {
                AttributeKind::Array(members) if member_count(cx, ty) == Some(members.len() as u64) => {
                    Some(Self::of(cx, *members.get(index as usize)?))
                }
                AttributeKind::String(text, _) if member_count(cx, ty) == Some(text.bytes().len() as u64) => {
                    let byte = *text.bytes().get(index as usize)?;
                    Some(Self::Attribute(IntegerAttr::get(cx, Type::I8, byte.into()).into()))
                }
                _ => None,
            },
            Self::Expression(..) => None,
        }
    }
}

/// How many members a struct, array or vector has; for a scalable vector, the least.
fn member_count(cx: &Context, ty: Type) -> Option<u64> {
    let of_struct = || Some(ty.cast::<StructType>(cx)?.fields(cx).len() as u64);
    let of_vector = || Some(llvm::vector_length(cx, ty)?.0);
    ty.cast::<ArrayType>(cx).map(|array| array.length(cx)).or_else(of_struct).or_else(of_vector)
}

fn member_type(cx: &Context, ty: Type, index: u64) -> Option<Type> {
    ty.element_type(cx).or_else(|| llvm::member_type(cx, ty, index))
}

/// How many scalars `ty` holds. A struct counts as the parts of a complex number.
fn scalar_count(cx: &Context, mut ty: Type) -> Option<u64> {
    let mut count = 1u64;
    while let Some(members) = member_count(cx, ty) {
        count = count.checked_mul(members)?;
        let Some(inner) = member_type(cx, ty, 0).filter(|_| !ty.is::<StructType>(cx)) else { break };
        ty = inner;
    }
    Some(count)
}

impl Writer<'_> {
    /// Writes `constant`, which is of type `ty`, without the type.
    pub(super) fn constant(&mut self, constant: &Constant, ty: Type) -> &mut Self {
        let cx = self.ir;
        match *constant {
            Constant::Undef => self.put("undef"),
            Constant::Poison => self.put("poison"),
            Constant::Zero if ty.is::<llvm::Pointer>(cx) => self.put("null"),
            Constant::Zero if ty.is::<llvm::TokenType>(cx) => self.put("none"),
            Constant::Expression(op, _) => with_stack(|| self.expression(op)),
            _ if let Some(bits) = scalars::bits(cx, constant, ty) => self.scalar(bits, ty),
            Constant::Zero => self.put("zeroinitializer"),
            Constant::Attribute(value) if let Some(name) = value.cast::<FlatSymbolRefAttr>(cx) => {
                let is_known =
                    self.shared.module.symbol(cx, name.name(cx)).is_some() && ty.is::<llvm::Pointer>(cx);
                if is_known { self.put(SymbolRef(name.name(cx))) } else { self.mismatch(ty) }
            }
            Constant::Elements(..) if scalar_count(cx, ty) == Some(0) => self.put("zeroinitializer"),
            _ if let Some(text) = as_string(cx, constant, ty) => self.put("c").put(Quoted(text)),
            _ if is_all_zero(cx, constant) && member_count(cx, ty).is_some() => self.put("zeroinitializer"),
            _ => with_stack(|| self.members(constant, ty)),
        }
    }

    /// Writes the value of a global, which no verifier has compared with its type.
    pub(super) fn unchecked_constant(&mut self, value: Attribute, ty: Type) -> &mut Self {
        let (cx, constant) = (self.ir, Constant::of(self.ir, value));
        if let Constant::Elements(data, _) = constant
            && !scalars::is_splat(cx, data)
        {
            let stored = scalars::storage(cx, data);
            let count = stored
                .and_then(|(bytes, scalar)| Some(bytes.len() / DenseElementsAttr::element_size(cx, scalar)?));
            if count.is_none_or(|count| scalar_count(cx, ty) != Some(count as u64)) {
                return self.mismatch(ty);
            }
        }
        self.constant(&constant, ty)
    }

    fn mismatch(&mut self, ty: Type) -> &mut Self {
        let ty = ty.display(self.ir);
        self.fail(format_args!("has or uses a constant that does not fit the type {ty}"))
    }

    fn members(&mut self, constant: &Constant, ty: Type) -> &mut Self {
        let cx = self.ir;
        let Some(count) = member_count(cx, ty) else { return self.mismatch(ty) };
        let member =
            |w: &mut Self, index: u64| match constant.member(cx, ty, index).zip(member_type(cx, ty, index)) {
                Some((member, ty)) => _ = w.put(ty).put(" ").constant(&member, ty),
                None => _ = w.mismatch(ty),
            };
        let is_splat = matches!(constant, Constant::Elements(data, _) if scalars::is_splat(cx, *data));
        let (open, close) = match ty.cast::<StructType>(cx) {
            Some(fields) if fields.is_packed(cx) => ("<{ ", " }>"),
            Some(_) => ("{ ", " }"),
            None if ty.is::<ArrayType>(cx) => ("[", "]"),
            None if is_splat => return self.put("splat (").separated([0], member).put(")"),
            None => ("<", ">"),
        };
        if is_splat && scalar_count(cx, ty).is_none_or(|count| count > MOST_MEMBERS) {
            return self.fail(format_args!("has or uses a constant of more than {MOST_MEMBERS} elements"));
        }
        self.put(open);
        if let Some(element) = member_type(cx, ty, 0).filter(|_| !ty.is::<StructType>(cx))
            && let Some(row) = scalars::row(cx, constant, element, count)
        {
            return self
                .separated(row, |w, bits| _ = w.put(element).put(" ").scalar(bits, element))
                .put(close);
        }
        for index in 0..count {
            member(self.put_if(index > 0, ", "), index);
            if self.has_failed() {
                break;
            }
        }
        self.put(close)
    }

    fn expression(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        if let Some(address) = op.cast::<llvm::DSOLocalEquivalent>(ir) {
            return self.put("dso_local_equivalent ").put(SymbolRef(address.function_name(ir).name(ir)));
        } else if let Some(address) = op.cast::<llvm::BlockAddress>(ir) {
            let Some(tag) = address.resolve(ir) else { return self.fail("names a block that is not there") };
            self.put("blockaddress(").put(SymbolRef(address.block_addr(ir).function(ir).name(ir))).put(", ");
            return match self.name_of_tagged(tag.block(ir)) {
                Some(label) => self.put("%").put(label).put(")"),
                None => self.put(Hole::Label(tag.block(ir))).put(")"),
            };
        }
        // A constant `trunc` takes no flags.
        if op.is::<llvm::Trunc>(ir) { self.put("trunc") } else { self.opcode(op) }.put(" (");
        match op.cast::<llvm::GEP>(ir) {
            Some(address) => self.element_address(address),
            None if op.operands(ir).len() == 1 => self.conversion(op),
            None => self.list(op.operands(ir).map(Typed)),
        };
        self.put(")")
    }

    /// What is known of `value`, if it is constant.
    pub(super) fn known(&self, value: Value) -> Option<&Constant> {
        if let Spelling::Constant(constant) = self.values.get(value)? { Some(constant) } else { None }
    }
}

/// The bytes of `constant`, if `ty` is an array of `i8` and they are at hand.
fn as_string<'a>(cx: &'a Context, constant: &Constant, ty: Type) -> Option<&'a [u8]> {
    let length = ty.cast::<ArrayType>(cx).filter(|array| array.element(cx) == Type::I8)?.length(cx) as usize;
    match *constant {
        Constant::Attribute(value) => {
            Some(value.cast::<StringAttr>(cx)?.bytes(cx)).filter(|text| text.len() == length)
        }
        Constant::Elements(data, first) => {
            let (bytes, _) = scalars::storage(cx, data).filter(|storage| storage.1 == Type::I8)?;
            bytes.get(first as usize..)?.get(..length)
        }
        _ => None,
    }
}

fn is_all_zero(cx: &Context, constant: &Constant) -> bool {
    let Constant::Elements(data, _) = *constant else { return false };
    scalars::is_splat(cx, data)
        && scalars::storage(cx, data).is_some_and(|(bytes, _)| bytes.iter().all(|&byte| byte == 0))
}
