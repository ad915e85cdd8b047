//! Arrays and dictionaries.

use smallvec::SmallVec;

use super::{Attribute, AttributeKind, StringAttr, attribute_view};
use crate::{Context, Parser, Printer, Result};

/// An entry of a dictionary.
pub type NamedAttribute = (StringAttr, Attribute);

attribute_view! {
    /// `[a, b]`.
    ArrayAttr, "an array", AttributeKind::Array(_),
    fn starts(p: &dyn Parser) -> bool {
        p.at("[")
    }
}

impl ArrayAttr {
    /// The array of `elements`.
    pub fn get(cx: &Context, elements: impl IntoIterator<Item = impl Into<Attribute>>) -> Self {
        Self(Attribute::get(cx, AttributeKind::Array(elements.into_iter().map(Into::into).collect())))
    }

    /// The elements.
    pub fn elements(self, cx: &Context) -> &[Attribute] {
        let AttributeKind::Array(elements) = self.kind(cx) else { unreachable!() };
        elements
    }
}

attribute_view! {
    /// `{name = value}`, sorted by name.
    DictionaryAttr, "a dictionary", AttributeKind::Dictionary(_),
    fn starts(p: &dyn Parser) -> bool {
        p.at("{")
    }
}

impl DictionaryAttr {
    /// The dictionary of `entries`. Of two with one name, the later wins.
    pub fn get(cx: &Context, entries: impl IntoIterator<Item = NamedAttribute>) -> Self {
        let mut entries: SmallVec<[NamedAttribute; 2]> = entries.into_iter().collect();
        if !entries.is_sorted_by(|a, b| a.0.bytes(cx) < b.0.bytes(cx)) {
            entries.reverse();
            entries.sort_by_key(|entry| entry.0.bytes(cx));
            entries.dedup_by_key(|entry| entry.0);
        }
        Self(Attribute::get(cx, AttributeKind::Dictionary(entries)))
    }

    /// The entries, sorted by name.
    #[inline]
    pub fn entries(self, cx: &Context) -> &[NamedAttribute] {
        let AttributeKind::Dictionary(entries) = self.kind(cx) else { unreachable!() };
        entries
    }

    /// The value of the entry called `name`.
    pub fn lookup(self, cx: &Context, name: &str) -> Option<Attribute> {
        let entries = self.entries(cx);
        let index = entries.binary_search_by_key(&name.as_bytes(), |entry| entry.0.bytes(cx)).ok()?;
        Some(entries[index].1)
    }

    /// This dictionary with the entry `name` set to `value`, or removed.
    #[must_use]
    pub fn with(self, cx: &Context, name: &str, value: Option<Attribute>) -> Self {
        let name = StringAttr::get(cx, name);
        let others = self.entries(cx).iter().copied().filter(|entry| entry.0 != name);
        Self::get(cx, others.chain(value.map(|value| (name, value))))
    }
}

macro_rules! integer_array {
    ($name:ident, $variant:ident, $element:ty, $description:literal) => {
        attribute_view! {
            #[doc = concat!("`array<", stringify!($element), ": 1, 2>`, which a format writes as `[1, 2]`.")]
            $name, $description, AttributeKind::$variant(_),
            fn starts(p: &dyn Parser) -> bool {
                p.at("[")
            },
            fn parse(p: &mut dyn Parser) -> Result<Attribute> {
                if !p.at("[") {
                    return p.attribute();
                }
                let elements = p.delimited("[", "]", |p| p.integer::<$element>())?;
                Ok($name::get(p.context(), &elements).into())
            },
            fn print(p: &mut Printer, attribute: Attribute) {
                let elements = $name(attribute).elements(p.context());
                p.put("[").list(elements.iter().copied()).put("]");
            }
        }

        impl $name {
            /// The array of `elements`.
            pub fn get(cx: &Context, elements: &[$element]) -> Self {
                Self(Attribute::get(cx, AttributeKind::$variant(elements.into())))
            }

            /// The elements.
            #[inline]
            pub fn elements(self, cx: &Context) -> &[$element] {
                let AttributeKind::$variant(elements) = self.kind(cx) else { unreachable!() };
                elements
            }
        }
    };
}

integer_array!(DenseI32ArrayAttr, I32Array, i32, "an array<i32>");
integer_array!(DenseI64ArrayAttr, I64Array, i64, "an array<i64>");
