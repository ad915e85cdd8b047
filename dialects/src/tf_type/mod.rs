//! The `tf_type` dialect: TensorFlow's element types and its shape attribute.

use weft::declare::{ItemDef, ItemText};
use weft::prelude::*;

use crate::family::impl_each;

/// Declares the dialect, with a type for each keyword that nothing needs a view of.
macro_rules! dialect_with_keywords {
    ($($keyword:ident)*) => {
        /// The dialect.
        pub const DIALECT: Dialect = Dialect {
            types: &[StringType::DEF, ResourceType::DEF, VariantType::DEF, $({
                static TABLE: ItemDef = keyword_type(concat!("tf_type.", stringify!($keyword)));
                &TABLE
            }),*],
            resolve_type: Some(resolve_type),
            attributes: &[ShapeAttr::DEF],
            ..Dialect::new("tf_type")
        };
    };
}

dialect_with_keywords! {
    qint8 qint16 qint32 quint8 quint16
    boolref int8ref int16ref int32ref int64ref uint8ref uint16ref uint32ref uint64ref
    halfref bfloat16ref f32ref f64ref complex64ref complex128ref stringref
    qint8ref qint16ref qint32ref quint8ref quint16ref
}

/// TensorFlow reads any keyword that begins with `resource` or `variant` as that type.
fn resolve_type(keyword: &str) -> Result<&'static ItemDef> {
    match keyword {
        _ if keyword.starts_with("resource") => Ok(ResourceType::DEF),
        _ if keyword.starts_with("variant") => Ok(VariantType::DEF),
        _ => crate::mlrt::unknown_type(keyword),
    }
}

const fn keyword_type(name: &'static str) -> ItemDef {
    ItemDef {
        name,
        doc: "A quantized or reference element type.",
        is_type: true,
        params: &[],
        self_type: None,
        text: ItemText::Format(&[]),
        alias: "",
        verify: None,
        interfaces: &[],
    }
}

/// The keyword of a type of this dialect: `qint8` for `!tf_type.qint8`.
pub fn keyword(cx: &Context, ty: Type) -> Option<&'static str> {
    ty.item(cx)?.def.name.strip_prefix("tf_type.")
}

/// Whether `element` is a reference type, such as `!tf_type.f32ref`: a variable of TensorFlow 1.
pub fn is_reference(cx: &Context, element: Type) -> bool {
    keyword(cx, element).is_some_and(|keyword| keyword.ends_with("ref"))
}

/// A string of bytes: `!tf_type.string`.
#[type_def(name = "tf_type.string")]
pub struct StringType {}

/// A handle to mutable state, with the types of what it holds: `!tf_type.resource<tensor<2xf32>>`.
#[type_def(name = "tf_type.resource", syntax)]
pub struct ResourceType {
    subtypes: Vec<Type>,
}

/// Any immutable value, such as a list of tensors: `!tf_type.variant<tensor<*xf32>>`.
#[type_def(name = "tf_type.variant", syntax)]
pub struct VariantType {
    subtypes: Vec<Type>,
}

impl_each!(ResourceType, VariantType => {
    impl ItemSyntax {
        fn parse(p: &mut dyn Parser) -> Result<Self> {
            let subtype = |p: &mut dyn Parser| p.type_of_kind::<TensorType>().map(Type::from);
            let subtypes = if p.at("<") { p.delimited("<", ">", |p| subtype(p))? } else { Types::new() };
            Ok(Self::get(p.context(), &subtypes))
        }

        fn print(self, cx: &Context, p: &mut Printer) {
            if !self.subtypes(cx).is_empty() {
                p.put("<").list(self.subtypes(cx).iter().copied()).put(">");
            }
        }
    }
});

/// A shape that may be known only in part: `#tf_type.shape<?x3>`, `<>` for a scalar, `<*>` for any rank.
#[attribute_def(name = "tf_type.shape", syntax)]
pub struct ShapeAttr {
    is_ranked: bool,
    sizes: Vec<i64>,
}

impl ItemSyntax for ShapeAttr {
    fn parse(p: &mut dyn Parser) -> Result<Self> {
        p.expect("<")?;
        let is_ranked = !p.eat("*");
        let mut sizes = Shape::new();
        while is_ranked && !p.at(">") {
            if !sizes.is_empty() {
                skip_separator(p)?;
            }
            sizes.push(parse_size(p)?);
        }
        p.expect(">")?;
        Ok(Self::get(p.context(), is_ranked, &sizes))
    }

    fn print(self, cx: &Context, p: &mut Printer) {
        p.put(if self.is_ranked(cx) { "<" } else { "<*" });
        for (index, &size) in self.sizes(cx).iter().enumerate() {
            p.put(if index == 0 { "" } else { "x" });
            if size == DYNAMIC {
                p.put("?")
            } else {
                p.put(size)
            };
        }
        p.put(">");
    }
}

/// The lexer reads `x3` as one word.
fn skip_separator(p: &mut dyn Parser) -> Result {
    if !p.spelling().starts_with(b"x") {
        return Err(p.unexpected("'x' or '>'"));
    }
    p.rewind(Offset(p.offset().0 + 1));
    Ok(())
}

fn parse_size(p: &mut dyn Parser) -> Result<i64> {
    if p.eat("?") {
        Ok(DYNAMIC)
    } else if p.spelling().starts_with(b"0x") {
        // The lexer reads `0x3` as one hexadecimal number.
        p.rewind(Offset(p.offset().0 + 1));
        Ok(0)
    } else if p.peek() == TokenKind::Integer {
        p.integer()
    } else {
        Err(p.unexpected("a size or '?'"))
    }
}
