//! What a dialect's syntax reads through. The `weft-parser` crate implements it.

use std::fmt::Display;

use num_bigint::BigInt;
use smallvec::SmallVec;

use crate::attributes::{AffineMap, DictionaryAttr, NamedAttribute, StringAttr};
use crate::declare::OpDef;
use crate::types::{FloatKind, Shape, TypeConstraint, TypeView};
use crate::{
    Attribute, Block, Context, Diagnostic, Location, OpState, Point, Region, Result, Rewriter, Type, Types,
    Value, Values,
};

/// Whether `spelling` is `word`. Words are short and mostly differ, so a loop beats a call to `memcmp`.
#[inline]
pub fn is_spelled(spelling: &[u8], word: &str) -> bool {
    spelling.len() == word.len() && spelling.iter().zip(word.as_bytes()).all(|(a, b)| a == b)
}

/// A position in the text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset(pub usize);

/// The class of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A bare word, such as `to`, `i32` or `arith.addi`.
    Keyword,
    /// `(`, `->`, `,` and the like.
    Punctuation,
    /// `42` or `0x2A`, with no sign.
    Integer,
    /// `1.5e3`, with no sign.
    Float,
    /// `"text"`.
    String,
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// `@name`.
    Symbol,
    /// `#name`.
    Hash,
    /// `!name`.
    Bang,
    /// Text that is no token.
    Invalid,
    /// The end of the input.
    End,
}

/// `%name` or `%name#1`, before it is looked up.
#[derive(Clone, Copy, Debug)]
pub struct Unresolved {
    /// Where the name starts.
    pub offset: Offset,
    /// The length of the name, with its `%`.
    pub length: u32,
    /// The number after `#`.
    pub number: u32,
}

/// An argument of a region's entry block that the op's own syntax declares.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// The name.
    pub name: Unresolved,
    /// The type.
    pub ty: Type,
    /// The location, if one was written.
    pub location: Option<Location>,
}

impl Argument {
    /// The argument `name` of type `ty`.
    pub fn new(name: Unresolved, ty: Type) -> Self {
        Self { name, ty, location: None }
    }
}

/// A reader of MLIR text, one token ahead. `dyn Parser` has more methods, built on these.
pub trait Parser {
    /// The context.
    fn context(&self) -> &Context;

    /// The class of the next token.
    fn peek(&self) -> TokenKind;

    /// The text of the next token, with any quotes and sigil.
    fn spelling(&self) -> &[u8];

    /// Moves past the next token.
    fn advance(&mut self);

    /// Moves past the keyword or punctuation `text`, if it is next.
    fn eat(&mut self, text: &str) -> bool;

    /// Where the next token starts.
    fn offset(&self) -> Offset;

    /// Goes on reading from `offset`, which may be behind or inside the next token.
    fn rewind(&mut self, offset: Offset);

    /// The location of `offset`.
    fn location_at(&self, offset: Offset) -> Location;

    /// The error that `expected` should have been next.
    fn expected(&self, expected: &dyn Display) -> Diagnostic;

    /// Reads an integer of any size, with an optional sign.
    fn big_integer(&mut self) -> Result<BigInt>;

    /// Reads a floating-point number, and returns its bits in `format`.
    fn float(&mut self, format: FloatKind) -> Result<u128>;

    /// Reads `"text"`.
    fn string(&mut self) -> Result<StringAttr>;

    /// Reads `@name` or `@"name"`.
    fn symbol_name(&mut self) -> Result<StringAttr>;

    /// Whether a type is next.
    fn at_type(&self) -> bool;

    /// Reads a type.
    fn ty(&mut self) -> Result<Type>;

    /// Reads `4x?x`: sizes, each followed by `x`. There may be none.
    fn dimensions(&mut self) -> Result<Shape>;

    /// The types being read that may hold themselves, outermost first, for their syntax to manage.
    fn open_types(&mut self) -> &mut Vec<Type>;

    /// Whether an attribute is next.
    fn at_attribute(&self) -> bool;

    /// Reads an attribute.
    fn attribute(&mut self) -> Result<Attribute>;

    /// Reads an attribute whose type is `ty`, and so is not written.
    fn attribute_of_type(&mut self, ty: Type) -> Result<Attribute>;

    /// Reads `{name = value, flag}`, in the order written.
    fn entries(&mut self) -> Result<SmallVec<[NamedAttribute; 4]>>;

    /// Reads `(d0)[s0] -> (d0 + s0)`.
    fn affine_map(&mut self) -> Result<AffineMap>;

    /// Reads `loc(...)`, if it is next.
    fn optional_location(&mut self) -> Result<Option<Location>>;

    /// Reads `%name` or `%name#1`.
    fn operand(&mut self) -> Result<Unresolved>;

    /// The value that `operand` names, which must have type `ty`. It may be defined later.
    fn resolve(&mut self, operand: Unresolved, ty: Type) -> Result<Value>;

    /// Reads `^name`.
    fn successor(&mut self) -> Result<Block>;

    /// Reads `{ ... }` as a region of the present op, with `arguments` for its entry block.
    fn region(&mut self, arguments: &[Argument]) -> Result<Region>;

    /// A region of the present op that has no blocks.
    fn empty_region(&mut self) -> Region;

    /// Runs `build`, to add what the custom form leaves out to the present op's regions.
    fn with_rewriter(&mut self, build: &mut dyn FnMut(&mut Rewriter));
}

impl dyn Parser + '_ {
    /// Whether the keyword or punctuation `text` is next.
    #[inline]
    pub fn at(&self, text: &str) -> bool {
        is_spelled(self.spelling(), text)
    }

    /// Reads the keyword or punctuation `text`.
    #[inline]
    pub fn expect(&mut self, text: &str) -> Result {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(format_args!("'{text}'"))) }
    }

    /// An error at the next token.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.offset(), message)
    }

    /// An error at `offset`.
    pub fn error_at(&self, offset: Offset, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.context(), self.location_at(offset), message)
    }

    /// The error that `expected` should have been next.
    pub fn unexpected(&self, expected: impl Display) -> Diagnostic {
        self.expected(&expected)
    }

    /// Reads any bare word.
    pub fn keyword(&mut self) -> Result<String> {
        if self.peek() != TokenKind::Keyword {
            return Err(self.unexpected("a keyword"));
        }
        let word = String::from_utf8_lossy(self.spelling()).into_owned();
        self.advance();
        Ok(word)
    }

    /// Reads an integer that fits in `T`.
    pub fn integer<T: TryFrom<BigInt>>(&mut self) -> Result<T> {
        let start = self.offset();
        T::try_from(self.big_integer()?).map_err(|_| self.error_at(start, "this integer is out of range"))
    }

    /// Reads one or more things, with commas between.
    pub fn comma_separated<T>(
        &mut self,
        mut parse: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 4]>> {
        let mut list = SmallVec::new();
        loop {
            list.push(parse(self)?);
            if !self.eat(",") {
                return Ok(list);
            }
        }
    }

    /// Reads any number of things between `open` and `close`, with commas between.
    pub fn delimited<T>(
        &mut self,
        open: &str,
        close: &str,
        parse: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 4]>> {
        self.expect(open)?;
        let list = if self.at(close) { SmallVec::new() } else { self.comma_separated(parse)? };
        self.expect(close).map(|()| list)
    }

    /// Reads a type that must be a `T`.
    pub fn type_of_kind<T: TypeView + TypeConstraint>(&mut self) -> Result<T> {
        let (start, ty) = (self.offset(), self.ty()?);
        let cx = self.context();
        let wrong =
            || self.error_at(start, format_args!("expected {}, not {}", T::describe(), ty.display(cx)));
        ty.cast(cx).ok_or_else(wrong)
    }

    /// Reads `: type`.
    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// Reads one or more types, with commas between.
    pub fn types(&mut self) -> Result<Types> {
        self.comma_separated(|p| p.ty())
    }

    /// Reads `-> type` or `-> (types)`, if an arrow is next.
    pub fn optional_arrow_types(&mut self) -> Result<Types> {
        match self.eat("->") {
            false => Ok(Types::new()),
            true if self.at("(") => self.delimited("(", ")", |p| p.ty()),
            true => Ok(smallvec::smallvec![self.ty()?]),
        }
    }

    /// Reads any number of operands, with commas between.
    pub fn operands(&mut self) -> Result<SmallVec<[Unresolved; 4]>> {
        if self.peek() == TokenKind::Value {
            self.comma_separated(|p| p.operand())
        } else {
            Ok(SmallVec::new())
        }
    }

    /// The values that `operands` name, which must have `types`.
    pub fn resolve_all(&mut self, operands: &[Unresolved], types: &[Type]) -> Result<Values> {
        crate::ensure!(
            operands.len() == types.len(),
            "there are {} operands, but {} types",
            operands.len(),
            types.len()
        );
        operands.iter().zip(types).map(|(&operand, &ty)| self.resolve(operand, ty)).collect()
    }

    /// Reads `%name: type`, and its location if there is one.
    pub fn argument(&mut self) -> Result<Argument> {
        Ok(Argument { name: self.operand()?, ty: self.colon_type()?, location: self.optional_location()? })
    }

    /// Reads `{...}` as a dictionary, if it is next.
    pub fn optional_dictionary(&mut self) -> Result<Option<DictionaryAttr>> {
        let entries = self.at("{").then(|| self.entries()).transpose()?;
        Ok(entries.map(|entries| DictionaryAttr::get(self.context(), entries)))
    }

    /// Reads `{...}`, if it is next, into the op's properties and discardable attributes.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result {
        if self.at("{") {
            let start = self.offset();
            for entry in self.entries()? {
                let name = entry.0.value(self.context());
                if state.def.slot(name).is_some_and(|slot| state.properties[slot].is_some()) {
                    return Err(self.error_at(start, format_args!("the attribute '{name}' is given twice")));
                }
                state.set_entry(self.context(), entry);
            }
        }
        Ok(())
    }

    /// Reads `attributes {...}`, if it is next.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result {
        match self.eat("attributes") {
            true if !self.at("{") => Err(self.unexpected("'{'")),
            true => self.attr_dict(state),
            false => Ok(()),
        }
    }

    /// Gives `region` a block if it has none, and ends its last block with an op of kind `terminator`
    /// if that has no terminator.
    pub fn ensure_terminator(&mut self, region: Region, terminator: &'static OpDef) {
        self.with_rewriter(&mut |rw| {
            let block = region.last_block(rw).unwrap_or_else(|| rw.append_block(region, &[]));
            if !block.last_op(rw).is_some_and(|op| op.has::<crate::traits::Terminator>(rw)) {
                let mut state = OpState::new(terminator);
                state.set_operand_segments(rw, terminator.operands.iter().map(|_| 0));
                rw.at(Point::End(block)).create(&state);
            }
        });
    }
}
