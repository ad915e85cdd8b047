//! The state of a parse, its steps over tokens, and the [`Parser`] that dialects see.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use num_bigint::BigInt;
use smallvec::SmallVec;
use weft_ir::declare::Entity;
use weft_ir::prelude::*;
use weft_ir::{Source, is_spelled};

use crate::lexer::{self, Token};
use crate::names::Scopes;
use crate::ops::OpenOp;
use crate::{NESTING_LIMIT, ReadOptions};

/// A parse of one file. Each part of the grammar adds its methods in a file of its own.
pub(crate) struct Reader<'a> {
    pub cx: &'a Context,
    pub source: &'a Source,
    pub text: &'a [u8],
    pub options: &'a ReadOptions,
    pub rw: Rewriter<'a>,
    pub token: Token,
    /// Where the token before the next one ends.
    pub previous_end: usize,
    pub depth: u32,
    /// How many more bytes may be searched for ops to read on other threads.
    pub search_allowance: usize,
    pub scopes: Scopes<'a>,
    pub open_op: OpenOp,
    /// The unregistered ops that have been met, by their names in quotes.
    pub unregistered: Map<&'a [u8], StringAttr>,
    pub open_types: Vec<Type>,
    /// By name, with its sigil.
    pub aliases: Arc<Map<&'a [u8], Entity>>,
    /// What each short text that has been read stood for.
    pub remembered: Map<&'a [u8], Entity>,
    /// For each `loc(#alias)` that comes before its definition: its stand-in, and the alias.
    pub pending_locations: Vec<(Location, Token)>,
    pub distinct: Map<u64, Attribute>,
    pub resources: Map<Cow<'a, [u8]>, Resource>,
    pub file_resources: Vec<FileResource>,
}

impl<'a> Reader<'a> {
    pub fn new(cx: &'a Context, source: &'a Source, rw: Rewriter<'a>, options: &'a ReadOptions) -> Self {
        Self {
            cx,
            source,
            text: source.text(),
            options,
            rw,
            token: lexer::token_at(source.text(), 0),
            previous_end: 0,
            depth: 0,
            search_allowance: 3 * source.text().len(),
            scopes: Scopes::default(),
            open_op: OpenOp::TOP,
            unregistered: Map::default(),
            open_types: Vec::new(),
            aliases: Arc::default(),
            remembered: Map::default(),
            pending_locations: Vec::new(),
            distinct: Map::default(),
            resources: Map::default(),
            file_resources: Vec::new(),
        }
    }

    /// The text of the next token.
    #[inline]
    pub fn spelled(&self) -> &'a [u8] {
        &self.text[self.token.start..self.token.end]
    }

    /// Moves past the next token, and returns its text.
    #[inline]
    pub fn bump(&mut self) -> &'a [u8] {
        let spelling = self.spelled();
        self.seek(self.token.end);
        spelling
    }

    /// Goes on reading from `offset`.
    #[inline(never)]
    pub fn seek(&mut self, offset: usize) {
        self.previous_end = offset;
        self.token = lexer::token_at(self.text, offset);
    }

    #[inline]
    pub fn at(&self, text: &str) -> bool {
        is_spelled(self.spelled(), text)
    }

    #[inline]
    pub fn accept(&mut self, text: &str) -> bool {
        let is_next = self.at(text);
        if is_next {
            self.seek(self.token.end);
        }
        is_next
    }

    /// Reads the punctuation or keyword `text`. `place` ends the message if it is missing.
    #[inline]
    pub fn expect(&mut self, text: &str, place: &str) -> Result {
        if self.accept(text) { Ok(()) } else { Err(self.missing_mark(text, place)) }
    }

    pub fn expect_end(&self) -> Result {
        if self.token.kind == TokenKind::End {
            Ok(())
        } else {
            Err(self.error("expected the end of the text"))
        }
    }

    /// Reads a token of class `kind`, which a message calls `what`.
    #[inline]
    pub fn take(&mut self, kind: TokenKind, what: &str) -> Result<&'a [u8]> {
        if self.token.kind == kind { Ok(self.bump()) } else { Err(self.missing(what)) }
    }

    /// Reads a keyword or a string, and returns the name that it spells.
    #[inline]
    pub fn keyword_or_string(&mut self, what: &str) -> Result<Cow<'a, [u8]>> {
        match self.token.kind {
            TokenKind::String => Ok(lexer::unquote(self.bump())),
            _ => self.take(TokenKind::Keyword, what).map(Cow::from),
        }
    }

    /// Reads any number of things with commas between, and then `close`.
    #[inline]
    pub fn list_until(&mut self, close: &str, mut read: impl FnMut(&mut Self) -> Result) -> Result {
        if self.accept(close) {
            return Ok(());
        }
        loop {
            read(self)?;
            if !self.accept(",") {
                return self.expect(close, "or ','");
            }
        }
    }

    /// Runs `read` one level of nesting deeper.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        /// The stack is checked this seldom; so few levels fit well within the room that a check ensures.
        const LEVELS_PER_CHECK: u32 = 2;
        if self.depth == NESTING_LIMIT {
            return Err(
                self.error(format_args!("the nesting is deeper than the limit of {NESTING_LIMIT} levels"))
            );
        }
        self.depth += 1;
        let is_due = self.depth.is_multiple_of(LEVELS_PER_CHECK);
        let result = if is_due { weft_ir::with_stack(|| read(self)) } else { read(self) };
        self.depth -= 1;
        result
    }

    #[inline]
    pub fn location_of(&self, offset: usize) -> Location {
        self.source.location(self.cx, offset)
    }

    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.cx, self.location_of(offset), message)
    }

    /// An error at the next token. If that is no token, the error says so instead.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        if self.token.kind == TokenKind::Invalid {
            let (offset, message) = lexer::fault(self.text, self.token);
            return self.error_at(offset, message);
        }
        self.error_at(self.token.start, message)
    }

    /// The error that `what` should have been next. What a line lacks is reported on that line.
    #[cold]
    pub fn missing(&self, what: impl Display) -> Diagnostic {
        let is_on_later_line = self.text[self.previous_end..self.token.start].contains(&b'\n');
        if is_on_later_line && self.previous_end > 0 && self.token.kind != TokenKind::Invalid {
            return self.error_at(self.previous_end, format_args!("expected {what}"));
        }
        self.error(format_args!("expected {what}"))
    }

    #[cold]
    fn missing_mark(&self, text: &str, place: &str) -> Diagnostic {
        self.missing(format_args!("'{text}' {place}"))
    }
}

impl Parser for Reader<'_> {
    fn context(&self) -> &Context {
        self.cx
    }

    fn peek(&self) -> TokenKind {
        self.token.kind
    }

    fn spelling(&self) -> &[u8] {
        self.spelled()
    }

    fn advance(&mut self) {
        self.bump();
    }

    fn eat(&mut self, text: &str) -> bool {
        self.accept(text)
    }

    fn offset(&self) -> Offset {
        Offset(self.token.start)
    }

    fn rewind(&mut self, offset: Offset) {
        self.seek(offset.0.min(self.text.len()));
    }

    fn location_at(&self, offset: Offset) -> Location {
        self.location_of(offset.0)
    }

    fn expected(&self, expected: &dyn Display) -> Diagnostic {
        self.missing(expected)
    }

    fn big_integer(&mut self) -> Result<BigInt> {
        self.read_integer().map(|integer| integer.to_big())
    }

    fn float(&mut self, format: FloatKind) -> Result<u128> {
        let number = self.read_number()?;
        self.float_bits(number, format)
    }

    fn string(&mut self) -> Result<StringAttr> {
        let spelling = self.take(TokenKind::String, "a string")?;
        Ok(StringAttr::get_bytes(self.cx, &lexer::unquote(spelling)))
    }

    fn symbol_name(&mut self) -> Result<StringAttr> {
        let name = &self.take(TokenKind::Symbol, "valid '@'-identifier for symbol name")?[1..];
        let name = if name[0] == b'"' { lexer::unquote(name) } else { name.into() };
        Ok(StringAttr::get_bytes(self.cx, &name))
    }

    fn at_type(&self) -> bool {
        self.starts_type()
    }

    fn ty(&mut self) -> Result<Type> {
        self.read_type()
    }

    fn dimensions(&mut self) -> Result<Shape> {
        self.read_dimensions()
    }

    fn open_types(&mut self) -> &mut Vec<Type> {
        &mut self.open_types
    }

    fn at_attribute(&self) -> bool {
        self.starts_attribute()
    }

    fn attribute(&mut self) -> Result<Attribute> {
        self.read_attribute(None)
    }

    fn attribute_of_type(&mut self, ty: Type) -> Result<Attribute> {
        self.read_attribute(Some(ty))
    }

    fn entries(&mut self) -> Result<SmallVec<[NamedAttribute; 4]>> {
        self.read_entries()
    }

    fn affine_map(&mut self) -> Result<AffineMap> {
        self.read_affine_map()
    }

    fn optional_location(&mut self) -> Result<Option<Location>> {
        self.trailing_location()
    }

    fn operand(&mut self) -> Result<Unresolved> {
        self.read_operand()
    }

    fn resolve(&mut self, operand: Unresolved, ty: Type) -> Result<Value> {
        self.use_value(operand, ty)
    }

    fn successor(&mut self) -> Result<Block> {
        self.read_successor()
    }

    fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.read_region(arguments)
    }

    fn empty_region(&mut self) -> Region {
        self.new_region()
    }

    fn with_rewriter(&mut self, build: &mut dyn FnMut(&mut Rewriter)) {
        let (point, location) = (self.rw.point(), self.location_of(self.open_op.start));
        self.rw.within(point, |rw| build(rw.with_location(location)));
    }
}
