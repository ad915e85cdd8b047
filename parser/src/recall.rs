//! A file spells the same few types and attributes over and over. Each is read once, and then found by its text.

use weft_ir::declare::Entity;
use weft_ir::prelude::*;

use crate::lexer::skip_blanks;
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

    /// Where `name<...>` or `!name` would end, if one is next and is short.
    #[inline]
    fn likely_end(&self) -> Option<usize> {
        let rest = &self.text[self.token.end..];
        match (self.token.kind, rest.first()) {
            (TokenKind::Keyword | TokenKind::Bang | TokenKind::Hash, Some(b'<')) => {
                let mut depth = 0;
                let length = rest.iter().take(LONGEST).position(|&byte| {
                    depth += i32::from(byte == b'<') - i32::from(byte == b'>');
                    depth == 0
                })?;
                Some(self.token.end + length + 1)
            }
            (TokenKind::Bang, _) => Some(self.token.end),
            _ => None,
        }
    }
}
