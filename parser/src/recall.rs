//! A file spells the same few types and attributes over and over. Each is read once, and then found by its text.

use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use crate::lexer::{Token, skip_blanks};
use crate::reader::Reader;

/// Longer texts seldom repeat.
const LONGEST: usize = 160;
/// A table that grew without bound would cost more than it saves.
const MOST_ENTRIES: usize = 8192;

impl Reader<'_> {
    /// The type or attribute that is next. `read` is called unless its text has been seen before.
    #[inline]
    pub fn recall_or<T: Copy>(
        &mut self,
        unwrap: fn(Entity) -> Option<T>,
        wrap: fn(T) -> Entity,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(end) = self.likely_end().filter(|_| self.open_types.is_empty()) else { return read(self) };
        let (text, is_type) = (&self.text[self.token.start..end], unwrap(Entity::Type(Type::NONE)).is_some());
        // Whatever could still belong to it must not follow.
        match self.text.get(skip_blanks(self.text, end)) {
            Some(b'<') => return read(self),
            Some(b':') if !is_type => return read(self),
            _ => {}
        }
        if let Some(known) = self.remembered.get(text).copied().and_then(unwrap) {
            self.seek(end);
            return Ok(known);
        }
        let thing = read(self)?;
        if self.previous_end == end {
            if self.remembered.len() == MOST_ENTRIES {
                self.remembered.clear();
            }
            self.remembered.insert(text, wrap(thing));
        }
        Ok(thing)
    }

    /// Where `name<...>`, `!name` or `{...}` would end, if one is next and is short.
    #[inline]
    fn likely_end(&self) -> Option<usize> {
        let Token { kind, start, end } = self.token;
        let (opening, open, close) = match (kind, self.text.get(end)) {
            (TokenKind::Keyword | TokenKind::Bang | TokenKind::Hash, Some(b'<')) => (end, b'<', b'>'),
            (TokenKind::Bang, _) => return Some(end),
            _ if self.at("{") => (start, b'{', b'}'),
            _ => return None,
        };
        let mut depth = 0;
        let length = self.text[opening..].iter().take(LONGEST).position(|&byte| {
            depth += i32::from(byte == open) - i32::from(byte == close);
            depth == 0
        })?;
        Some(opening + length + 1)
    }
}
