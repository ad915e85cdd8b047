//! The Rust types that a parameter of a type or attribute may have.

use super::Property;
use crate::attributes::StringAttr;
use crate::{Attribute, Context, Parser, Printer, Result, TokenKind, Type};

/// A stored parameter of a type or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Param {
    /// An optional parameter that is missing.
    Absent,
    /// A type.
    Type(Type),
    /// Any [`Property`], or a string.
    Attribute(Attribute),
    /// A list of types.
    Types(Box<[Type]>),
    /// A list of attributes.
    Attributes(Box<[Attribute]>),
    /// A list of numbers.
    Integers(Box<[i64]>),
}

/// A Rust type that can be a field of a type or attribute.
///
/// These have it: every [`Property`], `Type`, `String`, a `Vec` of `Type`, `Attribute` or `i64`, and an
/// `Option` of any of them. Strings and lists are passed and returned by reference.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a field of a type or attribute",
    note = "use `Type`, `String`, an integer, `bool`, an attribute view, an enumeration, or a `Vec` of `Type`, `Attribute` or `i64`"
)]
pub trait Parameter {
    /// What `get` takes and the accessor returns.
    type Value<'a>;
    /// What is accepted, to follow "must be".
    const EXPECTED: &'static str;

    /// The stored form of `value`.
    fn store(cx: &Context, value: Self::Value<'_>) -> Param;

    /// The value that `param` holds, if it is acceptable.
    fn load<'a>(cx: &'a Context, param: &'a Param) -> Option<Self::Value<'a>>;

    /// Whether the next token starts a value.
    fn is_next(p: &dyn Parser) -> bool;

    /// Reads a value.
    fn read(p: &mut dyn Parser) -> Result<Param>;

    /// Writes a value that `load` accepts.
    fn write(p: &mut Printer, param: &Param) {
        p.put(param);
    }
}

/// A parameter of a type or attribute.
pub struct ParamField {
    /// The name that `struct(...)` writes.
    pub name: &'static str,
    /// The value when the text leaves it out, if it may.
    pub default: Option<fn(&Context) -> Param>,
    /// What is accepted, in words.
    pub expected: &'static str,
    /// Whether a stored value is acceptable.
    pub accepts: fn(&Context, &Param) -> bool,
    /// See [`Parameter::is_next`].
    pub is_next: fn(&dyn Parser) -> bool,
    /// See [`Parameter::read`].
    pub read: fn(&mut dyn Parser) -> Result<Param>,
    /// See [`Parameter::write`].
    pub write: fn(&mut Printer, &Param),
}

impl ParamField {
    /// The parameter of Rust type `P`.
    pub const fn of<P: Parameter>(name: &'static str, default: Option<fn(&Context) -> Param>) -> Self {
        let accepts = |cx: &Context, param: &Param| P::load(cx, param).is_some();
        Self {
            name,
            default,
            expected: P::EXPECTED,
            accepts,
            is_next: P::is_next,
            read: P::read,
            write: P::write,
        }
    }
}

impl<P: Property> Parameter for P {
    type Value<'a> = P::Value;
    const EXPECTED: &'static str = P::DESCRIPTION;

    fn store(cx: &Context, value: P::Value) -> Param {
        Param::Attribute(P::encode(cx, value))
    }

    fn load(cx: &Context, param: &Param) -> Option<P::Value> {
        if let Param::Attribute(attribute) = *param { P::decode(cx, attribute) } else { None }
    }

    fn is_next(p: &dyn Parser) -> bool {
        P::starts(p)
    }

    fn read(p: &mut dyn Parser) -> Result<Param> {
        P::parse(p).map(Param::Attribute)
    }

    fn write(p: &mut Printer, param: &Param) {
        if let Param::Attribute(attribute) = *param {
            P::print(p, attribute);
        }
    }
}

impl<P: Parameter> Parameter for Option<P> {
    type Value<'a> = Option<P::Value<'a>>;
    const EXPECTED: &'static str = P::EXPECTED;

    fn store(cx: &Context, value: Self::Value<'_>) -> Param {
        value.map_or(Param::Absent, |value| P::store(cx, value))
    }

    fn load<'a>(cx: &'a Context, param: &'a Param) -> Option<Self::Value<'a>> {
        if *param == Param::Absent { Some(None) } else { P::load(cx, param).map(Some) }
    }

    fn is_next(p: &dyn Parser) -> bool {
        P::is_next(p)
    }

    fn read(p: &mut dyn Parser) -> Result<Param> {
        P::read(p)
    }

    fn write(p: &mut Printer, param: &Param) {
        P::write(p, param);
    }
}

impl Parameter for Type {
    type Value<'a> = Type;
    const EXPECTED: &'static str = "a type";

    fn store(_: &Context, value: Type) -> Param {
        Param::Type(value)
    }

    #[inline]
    fn load(_: &Context, param: &Param) -> Option<Type> {
        if let Param::Type(ty) = *param { Some(ty) } else { None }
    }

    fn is_next(p: &dyn Parser) -> bool {
        p.at_type()
    }

    fn read(p: &mut dyn Parser) -> Result<Param> {
        p.ty().map(Param::Type)
    }
}

impl Parameter for String {
    type Value<'a> = &'a str;
    const EXPECTED: &'static str = "a string";

    fn store(cx: &Context, value: &str) -> Param {
        Param::Attribute(StringAttr::get(cx, value).into())
    }

    fn load<'a>(cx: &'a Context, param: &Param) -> Option<&'a str> {
        Some(StringAttr::load(cx, param)?.value(cx))
    }

    fn is_next(p: &dyn Parser) -> bool {
        p.peek() == TokenKind::String
    }

    fn read(p: &mut dyn Parser) -> Result<Param> {
        Ok(Param::Attribute(p.string()?.into()))
    }
}

macro_rules! list_parameter {
    ($($element:ty, $variant:ident, $expected:literal, $is_next:expr, $read:expr;)*) => {$(
        impl Parameter for Vec<$element> {
            type Value<'a> = &'a [$element];
            const EXPECTED: &'static str = $expected;

            fn store(_: &Context, value: &[$element]) -> Param {
                Param::$variant(value.into())
            }

            fn load<'a>(_: &'a Context, param: &'a Param) -> Option<&'a [$element]> {
                if let Param::$variant(elements) = param { Some(elements) } else { None }
            }

            fn is_next(p: &dyn Parser) -> bool {
                $is_next(p)
            }

            fn read(p: &mut dyn Parser) -> Result<Param> {
                let elements = if Self::is_next(p) { p.comma_separated($read)? } else { Default::default() };
                Ok(Param::$variant(elements.into_boxed_slice()))
            }
        }
    )*};
}

list_parameter! {
    Type, Types, "a list of types", Type::is_next, |p| p.ty();
    Attribute, Attributes, "a list of attributes", Attribute::is_next, |p| p.attribute();
    i64, Integers, "a list of integers", i64::is_next, |p| p.integer();
}
