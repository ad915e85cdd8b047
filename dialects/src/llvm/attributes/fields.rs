//! Field types for the dialect's declarations, where the core's do not read or print as needed.

use std::marker::PhantomData;

use weft::AttributeKind;
use weft::declare::{Param, Parameter, Property};
use weft::prelude::*;

use super::Overflow;

/// A property that is `true` or `false`. A field written `bool` is a flag instead.
pub type Boolean = bool;

/// An array whose elements are all `T`.
pub struct ArrayOf<T>(PhantomData<T>);

impl<T: Property> Property for ArrayOf<T> {
    type Value = ArrayAttr;
    const DESCRIPTION: &'static str = "an array of the declared kind of attribute";

    fn decode(cx: &Context, attribute: Attribute) -> Option<ArrayAttr> {
        let array = attribute.cast::<ArrayAttr>(cx)?;
        array.elements(cx).iter().all(|&element| T::decode(cx, element).is_some()).then_some(array)
    }

    fn encode(_: &Context, array: ArrayAttr) -> Attribute {
        array.into()
    }
}

/// A parameter that is any number of `T`, with commas between and no brackets.
pub struct List<T>(PhantomData<T>);

impl<T: Property> Parameter for List<T> {
    type Value<'a> = &'a [Attribute];
    const EXPECTED: &'static str = "a list of the declared kind of attribute";

    fn store(_: &Context, elements: &[Attribute]) -> Param {
        Param::Attributes(elements.into())
    }

    fn load<'a>(cx: &'a Context, param: &'a Param) -> Option<&'a [Attribute]> {
        let Param::Attributes(elements) = param else { return None };
        elements.iter().all(|&element| T::decode(cx, element).is_some()).then_some(elements)
    }

    fn is_next(p: &dyn Parser) -> bool {
        T::starts(p)
    }

    fn read(p: &mut dyn Parser) -> Result<Param> {
        let mut elements = Vec::new();
        let mut end = p.offset();
        while (elements.is_empty() || p.eat(",")) && T::starts(p) {
            elements.push(T::parse(p)?);
            end = p.offset();
        }
        // A last comma belongs to the list of parameters that this one is in.
        p.rewind(end);
        Ok(Param::Attributes(elements.into()))
    }

    fn write(p: &mut Printer, param: &Param) {
        if let Param::Attributes(elements) = param {
            p.separated(elements, |p, &element| T::print(p, element));
        }
    }
}

/// An enumeration that is written in quotes, as in `llvm.icmp "eq"`.
pub struct Quoted<E>(PhantomData<E>);

impl<E: Enumeration + Property<Value = E>> Property for Quoted<E> {
    type Value = E;
    const DESCRIPTION: &'static str = E::DESCRIPTION;

    fn decode(cx: &Context, attribute: Attribute) -> Option<E> {
        E::decode(cx, attribute)
    }

    fn encode(cx: &Context, value: E) -> Attribute {
        E::encode(cx, value)
    }

    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        if p.peek() == TokenKind::String { E::parse(p) } else { Err(p.unexpected("a string")) }
    }

    fn print(p: &mut Printer, attribute: Attribute) {
        let value = E::decode(p.context(), attribute);
        p.string(value.map_or("", E::name).as_bytes());
    }
}

/// [`Overflow`] flags that are stored as an `i32`, and written `overflow<nsw>`.
pub enum OverflowClause {}

impl Property for OverflowClause {
    type Value = Overflow;
    const DESCRIPTION: &'static str = "overflow flags, as an i32";

    fn decode(cx: &Context, attribute: Attribute) -> Option<Overflow> {
        match u32::decode(cx, attribute) {
            Some(bits) => Overflow::from_bits(bits.into()),
            None => Overflow::decode(cx, attribute),
        }
    }

    fn encode(cx: &Context, flags: Overflow) -> Attribute {
        u32::encode(cx, flags.bits() as u32)
    }

    fn starts(p: &dyn Parser) -> bool {
        p.at("overflow")
    }

    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        p.expect("overflow")?;
        p.expect("<")?;
        let flags = Overflow::parse_bare(p)?;
        p.expect(">").map(|()| Self::encode(p.context(), flags))
    }

    fn print(p: &mut Printer, attribute: Attribute) {
        let flags = Self::decode(p.context(), attribute).unwrap_or_default();
        flags.print_bare(p.put("overflow<"));
        p.put(">");
    }
}

/// An `f64` that is written with no type.
pub enum Double {}

impl Property for Double {
    type Value = f64;
    const DESCRIPTION: &'static str = "a number of type f64";

    fn decode(cx: &Context, attribute: Attribute) -> Option<f64> {
        attribute
            .cast::<FloatAttr>(cx)
            .filter(|number| number.ty(cx) == Type::F64)
            .map(|number| number.value(cx))
    }

    fn encode(cx: &Context, value: f64) -> Attribute {
        FloatAttr::get(cx, Type::F64, value).into()
    }

    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        p.attribute_of_type(Type::F64)
    }

    fn print(p: &mut Printer, attribute: Attribute) {
        p.attribute_without_type(attribute);
    }
}

/// Declares a field type that takes the attributes for which a test holds.
macro_rules! attribute_class {
    ($(#[$doc:meta])* $name:ident, $description:literal, |$cx:ident, $attribute:ident| $test:expr) => {
        $(#[$doc])*
        pub enum $name {}

        impl weft::declare::Property for $name {
            type Value = Attribute;
            const DESCRIPTION: &'static str = $description;

            fn decode($cx: &Context, $attribute: Attribute) -> Option<Attribute> {
                $test.then_some($attribute)
            }

            fn encode(_: &Context, attribute: Attribute) -> Attribute {
                attribute
            }
        }
    };
}
pub(super) use attribute_class;

attribute_class! {
    /// `distinct[0]<>`: what makes a node differ from all others.
    Distinct, "a distinct attribute", |cx, attribute| matches!(attribute.kind(cx), AttributeKind::Distinct(..))
}

attribute_class! {
    /// `loc(fused[...])`.
    FusedLocation, "a fused location",
    |cx, attribute| matches!(attribute.kind(cx), AttributeKind::Location(weft::LocationKind::Fused(..)))
}
