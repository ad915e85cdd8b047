//! Strings, symbol references, and the text of unknown dialects.

use super::{Attribute, AttributeKind, attribute_view};
use crate::declare::Entity;
use crate::intern::hash_of;
use crate::{Context, Parser, Printer, Result, TokenKind};

/// The bytes of a string, which need not be UTF-8.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text {
    lossy: Box<str>,
    /// Present only where `lossy` lost something.
    exact: Option<Box<[u8]>>,
}

impl Text {
    /// The text of `bytes`.
    pub fn new(bytes: &[u8]) -> Self {
        let lossy = String::from_utf8_lossy(bytes);
        let exact = matches!(lossy, std::borrow::Cow::Owned(_)).then(|| bytes.into());
        Self { lossy: lossy.into(), exact }
    }

    /// The text, with U+FFFD for bytes that are not UTF-8.
    pub fn as_str(&self) -> &str {
        &self.lossy
    }

    /// The exact bytes.
    pub fn bytes(&self) -> &[u8] {
        self.exact.as_deref().unwrap_or(self.lossy.as_bytes())
    }
}

/// A type or attribute of an unknown dialect, kept as text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// The dialect's name. It is empty for a `dense` or `sparse` constant of an unknown type.
    pub dialect: Box<str>,
    /// What follows the dialect's name: `handle<read>` in `!ext.handle<read>`.
    pub data: Vec<u8>,
    /// What the text named by an alias, each with the offset in `data` that it was cut from, in order.
    pub references: Vec<(usize, Entity)>,
}

attribute_view! {
    /// `"text"`. Names of symbols and of dictionary entries are strings too.
    StringAttr, "a string", AttributeKind::String(..),
    fn starts(p: &dyn Parser) -> bool {
        p.peek() == TokenKind::String
    },
    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        p.attribute_of_type(crate::Type::NONE)
    }
}

impl StringAttr {
    /// The string `text`.
    pub fn get(cx: &Context, text: &str) -> Self {
        Self::get_bytes(cx, text.as_bytes())
    }

    /// The string of `bytes`, which need not be UTF-8.
    pub fn get_bytes(cx: &Context, bytes: &[u8]) -> Self {
        Self(Attribute::from_index(cx.0.attributes.intern_by(
            hash_of(bytes),
            bytes,
            |bytes, kind| matches!(kind, AttributeKind::String(text, None) if text.bytes() == *bytes),
            |bytes| AttributeKind::String(Text::new(bytes), None),
        )))
    }

    #[inline]
    fn text(self, cx: &Context) -> &Text {
        let AttributeKind::String(text, _) = self.kind(cx) else { unreachable!() };
        text
    }

    /// The text, with U+FFFD for bytes that are not UTF-8.
    #[inline]
    pub fn value(self, cx: &Context) -> &str {
        self.text(cx).as_str()
    }

    /// The exact bytes.
    #[inline]
    pub fn bytes(self, cx: &Context) -> &[u8] {
        self.text(cx).bytes()
    }
}

attribute_view! {
    /// `@root::@nested`: a reference to a symbol.
    SymbolRefAttr, "a symbol reference", AttributeKind::SymbolRef(..),
    fn starts(p: &dyn Parser) -> bool {
        p.peek() == TokenKind::Symbol
    }
}

impl SymbolRefAttr {
    /// The reference to `root`, or to the symbols `nested` in it.
    pub fn get(cx: &Context, root: StringAttr, nested: &[StringAttr]) -> Self {
        Self(Attribute::get(cx, AttributeKind::SymbolRef(root, nested.into())))
    }

    #[inline]
    pub(crate) fn parts(self, cx: &Context) -> (StringAttr, &[StringAttr]) {
        let AttributeKind::SymbolRef(root, nested) = self.kind(cx) else { unreachable!() };
        (*root, nested)
    }

    /// The first name.
    pub fn root(self, cx: &Context) -> StringAttr {
        self.parts(cx).0
    }

    /// The names after the first.
    pub fn nested(self, cx: &Context) -> &[StringAttr] {
        self.parts(cx).1
    }
}

attribute_view! {
    /// `@name`: a reference to a symbol of the nearest symbol table.
    FlatSymbolRefAttr, "a flat symbol reference", AttributeKind::SymbolRef(_, nested) if nested.is_empty(),
    fn starts(p: &dyn Parser) -> bool {
        p.peek() == TokenKind::Symbol
    }
}

impl FlatSymbolRefAttr {
    /// The reference to the symbol `name`.
    pub fn get(cx: &Context, name: StringAttr) -> Self {
        Self(SymbolRefAttr::get(cx, name, &[]).0)
    }

    /// The symbol's name.
    pub fn name(self, cx: &Context) -> StringAttr {
        SymbolRefAttr(self.0).root(cx)
    }
}

impl From<FlatSymbolRefAttr> for SymbolRefAttr {
    fn from(flat: FlatSymbolRefAttr) -> Self {
        Self(flat.0)
    }
}

/// The field type of `sym_name`: a string that a format writes as `@name`.
pub enum SymbolName {}

impl crate::declare::Property for SymbolName {
    type Value = StringAttr;
    const DESCRIPTION: &'static str = "a string";

    fn decode(cx: &Context, attribute: Attribute) -> Option<StringAttr> {
        attribute.cast(cx)
    }

    fn encode(_: &Context, name: StringAttr) -> Attribute {
        name.into()
    }

    fn starts(p: &dyn Parser) -> bool {
        p.peek() == TokenKind::Symbol
    }

    fn parse(p: &mut dyn Parser) -> Result<Attribute> {
        p.symbol_name().map(Into::into)
    }

    fn print(p: &mut Printer, attribute: Attribute) {
        p.symbol_name(StringAttr(attribute));
    }
}
