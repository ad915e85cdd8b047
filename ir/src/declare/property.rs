//! The Rust types that an op's property may have.

use std::marker::PhantomData;

use crate::attributes::{AttributeView, BoolAttr, IntegerAttr, TypeAttr};
use crate::types::TypeView;
use crate::{Attribute, AttributeKind, Context, Parser, Printer, Result, TokenKind, Type};

/// A Rust type that can be the field of an op, a type or an attribute: how it is stored and written.
///
/// Every attribute view and enumeration has it, and so do `i32`, `i64`, `u32` and `u64`, which are
/// signless integers of their width written with no type. So does `Index`, read as an `i64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a field of a declaration",
    note = "use `Operand<C>`, `OpResult<C>`, `Region`, `Successor`, an attribute view, an enumeration, an integer or `bool`"
)]
pub trait Property {
    /// What the accessor returns.
    type Value: Copy;
    /// What is accepted, to follow "must be".
    const DESCRIPTION: &'static str;
    /// Whether the text ends in `: type`, which a `:` that follows in a format would be taken for.
    const ENDS_IN_TYPE: bool = false;

    /// The value that `attribute` holds, if it is acceptable.
    fn decode(cx: &Context, attribute: Attribute) -> Option<Self::Value>;

    /// The attribute that holds `value`.
    fn encode(cx: &Context, value: Self::Value) -> Attribute;

    /// Whether the next token starts a value, for a field that leads an optional group.
    fn starts(p: &dyn Parser) -> bool {
        p.at_attribute()
    }

    /// Reads a value as a format writes it.
    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        p.attribute()
    }

    /// Writes a value that `decode` accepts.
    fn print(p: &mut Printer, attribute: Attribute) {
        p.attribute(attribute);
    }
}

/// Whether a property must be there, and what holds when it is not.
#[derive(Clone, Copy)]
pub enum Presence {
    /// It must be there.
    Required,
    /// It may be missing.
    Optional,
    /// `#[default(value)]`: it is always there, and the generic form prints it.
    Default(fn(&Context) -> Attribute),
    /// `#[fallback(value)]`: it may be missing, and then reads as this value.
    Fallback(fn(&Context) -> Attribute),
}

/// A property of an op.
pub struct PropertyField {
    /// The name in the generic form.
    pub name: &'static str,
    /// Whether it must be there.
    pub presence: Presence,
    /// What is accepted, in words.
    pub description: &'static str,
    /// See [`Property::ENDS_IN_TYPE`].
    pub ends_in_type: bool,
    /// Whether an attribute is acceptable.
    pub accepts: fn(&Context, Attribute) -> bool,
    /// See [`Property::starts`].
    pub starts: fn(&dyn Parser) -> bool,
    /// See [`Property::parse`].
    pub parse: fn(&mut dyn Parser) -> Result<Attribute>,
    /// See [`Property::print`].
    pub print: fn(&mut Printer, Attribute),
}

impl PropertyField {
    /// The property of Rust type `P`.
    pub const fn of<P: Property>(name: &'static str, presence: Presence) -> Self {
        Self {
            name,
            presence,
            description: P::DESCRIPTION,
            ends_in_type: P::ENDS_IN_TYPE,
            accepts: |cx, attribute| P::decode(cx, attribute).is_some(),
            starts: P::starts,
            parse: P::parse,
            print: P::print,
        }
    }

    /// The value that a slot holding `stored` stands for in the generic form.
    #[inline]
    pub fn or_default(&self, cx: &Context, stored: Option<Attribute>) -> Option<Attribute> {
        match self.presence {
            Presence::Default(default) if stored.is_none() => Some(default(cx)),
            _ => stored,
        }
    }

    /// What to store for `value`. A default is not stored, so equal ops have equal slots.
    #[inline]
    pub fn unless_default(&self, cx: &Context, value: Option<Attribute>) -> Option<Attribute> {
        value.filter(|&value| !matches!(self.presence, Presence::Default(default) if default(cx) == value))
    }

    /// `stored`, unless the custom form leaves it out for being the default.
    #[inline]
    pub fn if_notable(&self, cx: &Context, stored: Option<Attribute>) -> Option<Attribute> {
        stored.filter(|&value| !matches!(self.presence, Presence::Fallback(default) if default(cx) == value))
    }
}

impl AttributeView for Attribute {
    fn from_attribute(_: &Context, attribute: Attribute) -> Option<Self> {
        Some(attribute)
    }
}

crate::__attribute_view!(Attribute, "any attribute");

macro_rules! integer_property {
    ($($rust:ty => $value:ty, $ty:ident, $description:literal;)*) => {$(
        impl Property for $rust {
            type Value = $value;
            const DESCRIPTION: &'static str = $description;

            #[inline]
            fn decode(cx: &Context, attribute: Attribute) -> Option<$value> {
                let integer = attribute.cast::<IntegerAttr>(cx).filter(|integer| integer.ty(cx) == Type::$ty)?;
                Some(integer.value(cx) as $value)
            }

            fn encode(cx: &Context, value: $value) -> Attribute {
                IntegerAttr::get(cx, Type::$ty, value as i64).into()
            }

            fn starts(p: &dyn Parser) -> bool {
                p.peek() == TokenKind::Integer || p.at("-")
            }

            fn parse(p: &mut dyn Parser) -> Result<Attribute> {
                p.attribute_of_type(Type::$ty)
            }

            fn print(p: &mut Printer, attribute: Attribute) {
                p.list(Self::decode(p.context(), attribute));
            }
        }
    )*};
}

integer_property! {
    i8 => i8, I8, "an integer of type i8";
    i16 => i16, I16, "an integer of type i16";
    i32 => i32, I32, "an integer of type i32";
    u32 => u32, I32, "an integer of type i32";
    i64 => i64, I64, "an integer of type i64";
    u64 => u64, I64, "an integer of type i64";
    crate::types::Index => i64, INDEX, "an integer of type index";
}

/// `true` or `false`, as a parameter of a type or attribute. In an op, a `bool` field is a flag instead.
impl Property for bool {
    type Value = bool;
    const DESCRIPTION: &'static str = "a boolean";

    fn decode(cx: &Context, attribute: Attribute) -> Option<bool> {
        Some(attribute.cast::<BoolAttr>(cx)?.value(cx))
    }

    fn encode(cx: &Context, value: bool) -> Attribute {
        BoolAttr::get(cx, value).into()
    }

    fn starts(p: &dyn Parser) -> bool {
        BoolAttr::starts(p)
    }
}

/// `unit`: how an op stores a flag that is set.
impl Property for () {
    type Value = ();
    const DESCRIPTION: &'static str = "a unit attribute";

    fn decode(cx: &Context, attribute: Attribute) -> Option<()> {
        matches!(attribute.kind(cx), AttributeKind::Unit).then_some(())
    }

    fn encode(cx: &Context, (): ()) -> Attribute {
        Attribute::unit(cx)
    }
}

/// A property that holds a type: `TypeOf<FunctionType>`, or `TypeOf<Type>` for any.
pub struct TypeOf<T>(PhantomData<T>);

impl TypeView for Type {
    fn from_type(_: &Context, ty: Type) -> Option<Self> {
        Some(ty)
    }
}

impl<T: TypeView> Property for TypeOf<T> {
    type Value = T;
    const DESCRIPTION: &'static str = "a type of the declared kind";

    #[inline]
    fn decode(cx: &Context, attribute: Attribute) -> Option<T> {
        attribute.cast::<TypeAttr>(cx)?.value(cx).cast(cx)
    }

    fn encode(cx: &Context, value: T) -> Attribute {
        TypeAttr::get(cx, value).into()
    }

    fn starts(p: &dyn Parser) -> bool {
        p.at_type()
    }
}
