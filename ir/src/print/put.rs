//! The small pieces of text that syntax is made of.

use std::io::Write;

use super::Printer;
use crate::attributes::StringAttr;
use crate::declare::Param;
use crate::{Block, Type, TypeKind, Value};

/// Something that [`Printer::put`] can write: text, a number, a value, a block, a type or an attribute.
pub trait Print {
    /// Writes this.
    fn print_to(self, p: &mut Printer);
}

macro_rules! print_with {
    ($($($rust:ty),* => |$this:ident, $p:ident| $body:expr;)*) => {$($(
        impl Print for $rust {
            #[inline]
            fn print_to(self, $p: &mut Printer) {
                let $this = self;
                $body;
            }
        }
    )*)*};
}

print_with! {
    &str, &String, String => |text, p| p.bytes(text.as_bytes());
    i8, i16, i32, i64, i128, u8, u32, u64, u128, usize => |number, p| p.put(itoa::Buffer::new().format(number));
    std::fmt::Arguments<'_> => |text, p| p.out.write_fmt(text).expect("the text can be formatted");
    Type, &Type => |ty, p| p.ty(ty.to_owned());
    Value, &Value => |value, p| p.value(value.to_owned());
    Block, &Block => |block, p| p.block_name(block.to_owned());
    &Param => |param, p| match param {
        Param::Absent => p,
        Param::Type(ty) => p.ty(*ty),
        Param::Attribute(attribute) => p.attribute(*attribute),
        Param::Types(types) => p.list(types),
        Param::Attributes(attributes) => p.list(attributes.iter().copied()),
        Param::Integers(numbers) => p.list(numbers.iter().copied()),
    };
}

/// Whether `text` can be written with no quotes.
fn is_bare(text: &[u8]) -> bool {
    matches!(text.first(), Some(first) if first.is_ascii_alphabetic() || *first == b'_')
        && text.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'))
}

impl Printer<'_> {
    /// Writes `thing`.
    #[inline]
    pub fn put(&mut self, thing: impl Print) -> &mut Self {
        thing.print_to(self);
        self
    }

    /// Writes raw bytes.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        match *bytes {
            // Much of the text is single marks, for which a call to `memcpy` would cost the most.
            [byte] => self.out.push(byte),
            _ => self.out.extend_from_slice(bytes),
        }
        self
    }

    /// Writes `things` with commas between.
    #[inline]
    pub fn list(&mut self, things: impl IntoIterator<Item = impl Print>) -> &mut Self {
        self.separated(things, |p, thing| thing.print_to(p))
    }

    /// Calls `print` for each of `things`, with commas between.
    #[inline]
    pub fn separated<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, thing) in things.into_iter().enumerate() {
            if index > 0 {
                self.put(", ");
            }
            print(self, thing);
        }
        self
    }

    /// Starts a new line at the present op's indentation.
    pub fn newline(&mut self) -> &mut Self {
        self.put("\n").margin()
    }

    #[inline]
    pub(super) fn margin(&mut self) -> &mut Self {
        /// Copying a fixed length needs no call.
        const USUAL: [u8; 16] = [b' '; 16];
        let end = self.out.len() + self.indent;
        self.out.extend_from_slice(&USUAL);
        self.out.resize(end, b' ');
        self
    }

    /// Runs `print` with new lines indented one level more.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent += 2;
        print(self);
        self.indent -= 2;
        self
    }

    /// Writes `text` in quotes, with escapes.
    pub fn string(&mut self, text: &[u8]) -> &mut Self {
        self.put("\"");
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        if text.iter().all(is_plain) {
            return self.bytes(text).put("\"");
        }
        for run in text.split_inclusive(|byte| !is_plain(byte)) {
            match run.split_last() {
                Some((b'\\', _)) => self.bytes(run).put("\\"),
                Some((last, plain)) if !is_plain(last) => self.bytes(plain).put(format_args!("\\{last:02X}")),
                _ => self.bytes(run),
            };
        }
        self.put("\"")
    }

    /// Writes `text` bare if it is a keyword, or else in quotes.
    pub fn keyword_or_string(&mut self, text: &[u8]) -> &mut Self {
        if is_bare(text) { self.bytes(text) } else { self.string(text) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: StringAttr) -> &mut Self {
        let name = name.bytes(self.cx);
        self.put("@").keyword_or_string(name)
    }

    /// Writes `(inputs) -> results`.
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> &mut Self {
        self.put("(").list(inputs).put(")").arrow_types(results)
    }

    /// Writes ` -> type`, or ` -> (types)` for any other number of them.
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let mut types = types.into_iter();
        match [types.next(), types.next()] {
            [Some(only), None] if !matches!(only.kind(self.cx), TypeKind::Function(..)) => {
                self.put(" -> ").put(only)
            }
            first_two => self.put(" -> (").list(first_two.into_iter().flatten().chain(types)).put(")"),
        }
    }

    /// As [`arrow_types`](Self::arrow_types), but writes nothing for no types.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() { self.arrow_types(types) } else { self }
    }
}
