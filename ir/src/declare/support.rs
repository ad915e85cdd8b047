//! What the macros' output calls. Nothing here is for users.

use smallvec::SmallVec;

use super::state::segment_sizes;
use super::{Arity, Entity, Enumeration, Field, ItemDef, OpDef, Param, Parameter, Property, TypeSource};
use crate::attributes::IntegerAttr;
use crate::{
    Attribute, Block, Context, Ir, Op, Parser, Region, Result, Rewriter, TokenKind, Type, Types, Value,
    Values,
};

/// Makes a view of a handle that is known to be of its kind.
pub trait Wraps<H>: Copy {
    fn wrap(handle: H) -> Self;
}

#[doc(hidden)]
#[macro_export]
macro_rules! __view {
    ($name:ident, $handle:ident) => {
        impl ::core::ops::Deref for $name {
            type Target = $crate::$handle;

            #[inline]
            fn deref(&self) -> &$crate::$handle {
                &self.0
            }
        }

        impl From<$name> for $crate::$handle {
            #[inline]
            fn from(view: $name) -> Self {
                view.0
            }
        }

        impl $crate::declare::support::Wraps<$crate::$handle> for $name {
            #[inline]
            fn wrap(handle: $crate::$handle) -> Self {
                Self(handle)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __type_view {
    ($name:ident, $description:expr, $item:expr) => {
        impl $crate::types::TypeConstraint for $name {
            const ITEM: Option<&'static $crate::declare::ItemDef> = $item;

            #[inline]
            fn accepts(cx: &$crate::Context, ty: $crate::Type) -> bool {
                ty.cast::<Self>(cx).is_some()
            }

            fn describe() -> String {
                $description.into()
            }
        }

        impl $crate::print::Print for $name {
            fn print_to(self, p: &mut $crate::Printer) {
                p.ty(self.into());
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __attribute_view {
    ($name:ident, $description:expr $(, $member:item)*) => {
        impl $crate::declare::Property for $name {
            type Value = Self;
            const DESCRIPTION: &'static str = $description;

            #[inline]
            fn decode(cx: &$crate::Context, attribute: $crate::Attribute) -> Option<Self> {
                attribute.cast(cx)
            }

            #[inline]
            fn encode(_: &$crate::Context, value: Self) -> $crate::Attribute {
                value.into()
            }

            $($member)*
        }

        impl $crate::print::Print for $name {
            fn print_to(self, p: &mut $crate::Printer) {
                p.attribute(self.into());
            }
        }
    };
}

/// The arguments of a generated builder, by field.
pub struct Parts<'a> {
    pub operands: &'a [&'a [Value]],
    pub results: &'a [&'a [Type]],
    pub properties: &'a [(usize, Option<Attribute>)],
    pub successors: &'a [&'a [Block]],
    /// How many regions a variadic field gets.
    pub more_regions: usize,
}

pub fn build(rw: &mut Rewriter, def: &'static OpDef, parts: &Parts) -> Op {
    let (mut types, mut sizes) = (Types::new(), SmallVec::<[usize; 4]>::new());
    let types = match parts.results {
        [] => &[],
        [given] if def.built_types.is_empty() => *given,
        fields => {
            for (index, &given) in fields.iter().enumerate() {
                let start = types.len();
                match def.built_types.iter().find(|rule| rule.0 == Field::Result(index as u8)) {
                    Some(rule) => infer(rw, def, index, &rule.1, parts, &mut types),
                    None => given.iter().for_each(|&ty| types.push(ty)),
                }
                sizes.push(types.len() - start);
            }
            &types[..]
        }
    };
    let op = rw.create_bare(def, parts.operands, types, &[]);
    for &(slot, value) in parts.properties {
        rw.fill_slot(op, slot, def.properties[slot].unless_default(rw, value));
    }
    if let Some(slot) = def.operand_segments {
        rw.fill_slot(op, slot, Some(segment_sizes(rw, parts.operands.iter().map(|field| field.len()))));
    }
    if let Some(slot) = def.result_segments {
        rw.fill_slot(op, slot, Some(segment_sizes(rw, sizes)));
    }
    if !parts.successors.is_empty() {
        let mut blocks = SmallVec::<[Block; 4]>::new();
        parts.successors.iter().copied().flatten().for_each(|&block| blocks.push(block));
        rw.link_successors(op, &blocks);
    }
    let fixed_regions = def.regions.iter().filter(|field| field.arity == Arity::One).count();
    for _ in 0..fixed_regions + parts.more_regions {
        rw.add_region(op);
    }
    rw.finish_creation(op)
}

/// Adds the types of the result field number `field`: one, or else one for each value that they follow from.
#[inline]
fn infer(ir: &Ir, def: &OpDef, field: usize, source: &TypeSource, parts: &Parts, types: &mut Types) {
    let count = match source.field().filter(|_| def.results[field].arity != Arity::One) {
        Some(Field::Operand(field)) => parts.operands[field as usize].len(),
        Some(Field::Result(field)) => parts.results[field as usize].len(),
        _ => 1,
    };
    for index in 0..count {
        let from = match source.field() {
            Some(Field::Operand(field)) => {
                parts.operands[field as usize].get(index).map(|value| value.ty(ir))
            }
            Some(Field::Result(field)) => parts.results[field as usize].get(index).copied(),
            Some(Field::Property(slot)) => {
                parts.properties.iter().find(|given| given.0 == slot.into()).and_then(|given| given.1?.ty(ir))
            }
            _ => None,
        };
        let cannot = || panic!("the result type of '{}' does not follow from these operands", def.name);
        types.push(source.apply(ir, from).unwrap_or_else(cannot));
    }
}

pub fn operands(ir: &Ir, op: Op, field: u8) -> Values {
    op.field_values(ir, Field::Operand(field))
}

pub fn optional_operand(ir: &Ir, op: Op, field: u8) -> Option<Value> {
    op.operand_field(ir, field.into()).next().map(|index| op.operand(ir, index))
}

pub fn operand(ir: &Ir, op: Op, field: u8) -> Value {
    op.operand(ir, op.operand_field(ir, field.into()).start)
}

pub fn results(ir: &Ir, op: Op, field: u8) -> Values {
    op.field_values(ir, Field::Result(field))
}

pub fn optional_result(ir: &Ir, op: Op, field: u8) -> Option<Value> {
    op.result_field(ir, field.into()).next().map(|index| op.result_at(ir, index))
}

pub fn result(ir: &Ir, op: Op, field: u8) -> Value {
    op.result_at(ir, op.result_field(ir, field.into()).start)
}

pub fn regions(ir: &Ir, op: Op, first: usize) -> Vec<Region> {
    op.regions(ir).skip(first).collect()
}

pub fn successors(ir: &Ir, op: Op, first: usize) -> Vec<Block> {
    op.successors(ir).skip(first).collect()
}

pub fn types(ir: &Ir, op: Op, field: Field) -> Types {
    let mut types = Types::new();
    op.for_each_in_field(ir, field, |value| types.push(value.ty(ir)));
    types
}

#[inline]
pub fn optional_property<P: Property>(ir: &Ir, op: Op, slot: usize) -> Option<P::Value> {
    P::decode(ir, op.slots(ir)[slot]?)
}

#[inline]
pub fn property<P: Property>(ir: &Ir, op: Op, slot: usize) -> P::Value {
    optional_property::<P>(ir, op, slot).unwrap_or_else(|| invalid_property(ir, op, slot))
}

#[cold]
fn invalid_property(ir: &Ir, op: Op, slot: usize) -> ! {
    let field = &op.def(ir).properties[slot];
    panic!("'{}' of this '{}' is not {}; the op would not verify", field.name, op.name(ir), field.description)
}

#[inline]
pub fn param<P: Parameter>(cx: &Context, entity: Entity, index: usize) -> P::Value<'_> {
    let param = entity.item(cx).and_then(|item| P::load(cx, &item.params[index]));
    param.expect("a view is made only of an instance of its kind")
}

pub fn get_type(cx: &Context, def: &'static ItemDef, params: &mut [Param]) -> Type {
    def.intern(cx, params).as_type().expect("the declaration is of a type")
}

pub fn get_attribute(cx: &Context, def: &'static ItemDef, params: &mut [Param]) -> Attribute {
    def.intern(cx, params).as_attribute().expect("the declaration is of an attribute")
}

/// Reads a dialect's attribute with or without its name.
pub fn parse_stripped(p: &mut dyn Parser, def: &'static ItemDef) -> Result<Attribute> {
    if p.peek() == TokenKind::Hash {
        return p.attribute();
    }
    let attribute = def.parse(p, None)?.as_attribute();
    attribute.ok_or_else(|| p.unexpected("an attribute"))
}

pub fn starts_stripped(p: &dyn Parser) -> bool {
    p.peek() == TokenKind::Hash || p.at("<")
}

pub fn enum_to_integer<E: Enumeration>(cx: &Context, ty: Type, value: E) -> Attribute {
    IntegerAttr::get(cx, ty, value.bits() as i64).into()
}

#[inline]
pub fn enum_from_integer<E: Enumeration>(cx: &Context, ty: Type, attribute: Attribute) -> Option<E> {
    let integer = attribute.cast::<IntegerAttr>(cx).filter(|integer| integer.ty(cx) == ty)?;
    E::from_bits(integer.value(cx) as u64 & (u64::MAX >> (64 - integer.width(cx))))
}

/// An enumeration as the one parameter of the attribute that wraps it.
pub struct Bare<E>(E);

impl<E: Enumeration> Property for Bare<E> {
    type Value = E;
    const DESCRIPTION: &'static str = "one of its cases";

    fn decode(cx: &Context, attribute: Attribute) -> Option<E> {
        enum_from_integer(cx, Type::I64, attribute)
    }

    fn encode(cx: &Context, value: E) -> Attribute {
        enum_to_integer(cx, Type::I64, value)
    }

    fn starts(p: &dyn Parser) -> bool {
        E::TABLE.is_next(p)
    }

    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        let value = E::parse_bare(p)?;
        Ok(Self::encode(p.context(), value))
    }

    fn print(p: &mut crate::Printer, attribute: Attribute) {
        Self::decode(p.context(), attribute).into_iter().for_each(|value| value.print_bare(p));
    }
}
