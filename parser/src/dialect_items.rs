//! What follows `!` and `#`: aliases, and the types and attributes of dialects, known or not.

use weft_ir::declare::{Coverage, Entity, ItemDef};
use weft_ir::prelude::*;

use crate::lexer::{ascii, run_length, string_length, token_at};
use crate::reader::Reader;

/// `message`, with the closest of `known` added if `name` looks like a slip for it.
pub(crate) fn with_suggestion<'a>(
    message: String,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> String {
    /// Longer names are no slips of the hand, and would make the search slow.
    const LONGEST: usize = 100;
    let distance = |other: &str| {
        let other = other.split_once('.').filter(|_| !name.contains('.')).map_or(other, |parts| parts.1);
        strsim::osa_distance(name, other)
    };
    let closest = known.filter(|_| name.len() < LONGEST).map(|other| (distance(other), other)).min();
    match closest.filter(|closest| closest.0 <= (name.len() / 4).clamp(1, 3)) {
        Some((_, closest)) => format!("{message}; did you mean '{closest}'?"),
        None => message,
    }
}

impl Reader<'_> {
    pub fn dialect_type(&mut self) -> Result<Type> {
        Ok(self.dialect_item(None)?.as_type().expect("a name with '!' stands for a type"))
    }

    pub fn dialect_attribute(&mut self, given: Option<Type>) -> Result<Attribute> {
        Ok(self.dialect_item(given)?.as_attribute().expect("a name with '#' stands for an attribute"))
    }

    fn item_def(&self, is_type: bool, name: &str) -> Result<Option<&'static ItemDef>> {
        let declared = if is_type { self.cx.type_def(name) } else { self.cx.attribute_def(name) };
        if declared.is_none()
            && is_type
            && let Some((dialect, keyword)) = name.split_once('.')
            && let Some(resolve) = self.cx.dialect(dialect).and_then(|dialect| dialect.resolve_type)
        {
            return resolve(keyword).map(Some).map_err(|error| self.error(error.message()));
        }
        Ok(declared)
    }

    fn dialect_item(&mut self, given: Option<Type>) -> Result<Entity> {
        let (spelling, is_type) = (self.spelled(), self.token.kind == TokenKind::Bang);
        let name = ascii(&spelling[1..]);
        if name.contains('.') {
            let Some(def) = self.item_def(is_type, name)? else { return self.unknown_item(name, given) };
            self.bump();
            return def.parse(self, given);
        } else if self.text.get(self.token.end) != Some(&b'<') {
            let entity = self.aliases.get(spelling).copied();
            let entity =
                entity.ok_or_else(|| self.error(format_args!("undefined symbol alias id '{name}'")))?;
            self.bump();
            return Ok(entity);
        }
        // The long form: `!dialect<name ...>`.
        let word = token_at(self.text, self.token.end + 1);
        let full_name = match word.kind {
            TokenKind::Keyword => format!("{name}.{}", ascii(&self.text[word.start..word.end])),
            _ => name.into(),
        };
        let Some(def) = self.item_def(is_type, &full_name)? else {
            return self.unknown_item(&full_name, given);
        };
        self.seek(word.end);
        let entity = def.parse(self, given)?;
        self.expect(">", "to end the dialect's text").map(|()| entity)
    }

    /// Keeps as text the type or attribute that is next, which is called `name`.
    fn unknown_item(&mut self, name: &str, given: Option<Type>) -> Result<Entity> {
        let (cx, token, is_type) = (self.cx, self.token, self.token.kind == TokenKind::Bang);
        if let Some(refusal) = refusal_of_unknown(self.cx, if is_type { "type" } else { "attribute" }, name) {
            let dialects = cx.dialects();
            let known =
                dialects.iter().flat_map(|dialect| if is_type { dialect.types } else { dialect.attributes });
            return Err(self.error(with_suggestion(refusal, name, known.map(|def| def.name))));
        }
        let written = ascii(&self.spelled()[1..]);
        let (dialect, mnemonic) =
            written.split_once('.').map_or((written, None), |parts| (parts.0, Some(parts.1)));
        if !dialect.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            || dialect.contains('-')
        {
            return Err(self.error(format_args!("invalid dialect namespace '{dialect}'")));
        }
        let mut opaque =
            Opaque { dialect: dialect.into(), data: mnemonic.unwrap_or("").into(), references: Vec::new() };
        let mut end = token.end;
        if self.text.get(end) == Some(&b'<') {
            end = self.opaque_body(end, &mut opaque)?;
            if mnemonic.is_none() {
                opaque.data.pop();
                opaque.data.remove(0);
                opaque.references.iter_mut().for_each(|reference| reference.0 -= 1);
            }
        }
        self.seek(end);
        if is_type {
            return Ok(Entity::Type(Type::get(cx, TypeKind::Opaque(opaque.into()))));
        }
        let ty = self.optional_type(given)?.filter(|&ty| ty != Type::NONE);
        Ok(Entity::Attribute(Attribute::get(cx, AttributeKind::Opaque(opaque.into(), ty))))
    }

    /// Adds the text from the `<` at `start` through its `>` to `opaque`, and returns where it ends.
    fn opaque_body(&mut self, start: usize, opaque: &mut Opaque) -> Result<usize> {
        let (text, mut offset, mut closers) = (self.text, start, Vec::new());
        loop {
            if let Some((entity, end)) = self.reference_at(offset)? {
                opaque.references.push((opaque.data.len(), entity));
                offset = end;
                continue;
            }
            let length = match text[offset..] {
                [] => return Err(self.error_at(start, "unbalanced '<' character in pretty dialect name")),
                [b'\r', b'\n', ..] => {
                    offset += 1;
                    continue;
                }
                [b'-', b'>', ..] => 2,
                // A comparison, as in an integer set.
                [b'<' | b'>', b'=', ..] if closers.last() == Some(&b')') => 2,
                [b'"', ..] => match string_length(&text[offset + 1..]) {
                    Ok(length) => length + 1,
                    Err((fault, message)) => return Err(self.error_at(offset + 1 + fault, message)),
                },
                [opener @ (b'<' | b'[' | b'{' | b'('), ..] => {
                    closers.push(if opener == b'(' { b')' } else { opener + 2 });
                    1
                }
                [closer @ (b'>' | b']' | b'}' | b')'), ..] if closers.pop() != Some(closer) => {
                    let message = format!("unbalanced '{}' character in pretty dialect name", closer as char);
                    return Err(self.error_at(offset, message));
                }
                ref rest => run_length(rest, |&byte| byte.is_ascii_alphanumeric() || byte == b'_').max(1),
            };
            opaque.data.extend_from_slice(&text[offset..offset + length]);
            offset += length;
            if closers.is_empty() {
                return Ok(offset);
            }
        }
    }

    /// What the text at `offset` names outside itself, if anything, and where that text ends.
    fn reference_at(&mut self, offset: usize) -> Result<Option<(Entity, usize)>> {
        let (text, rest) = (self.text, &self.text[offset..]);
        let starts = |opening: &[u8], kind| {
            rest.starts_with(opening) && token_at(text, offset + opening.len()).kind == kind
        };
        let attribute = if matches!(rest.first(), Some(b'#' | b'!')) {
            let end = token_at(text, offset).end;
            let entity = self.aliases.get(&text[offset..end]).filter(|_| text.get(end) != Some(&b'<'));
            return Ok(entity.map(|&entity| (entity, end)));
        } else if starts(b"distinct[", TokenKind::Integer) {
            self.seek(offset);
            self.read_attribute(None)?
        } else if rest.starts_with(b"dense_resource<") {
            // Any type that follows is left to the text.
            self.seek(token_at(text, offset).end);
            let key = self.angled(Self::resource_key)?;
            Attribute::get(self.cx, AttributeKind::DenseResource(Type::NONE, self.resource(key)))
        } else {
            return Ok(None);
        };
        Ok(Some((Entity::Attribute(attribute), self.previous_end)))
    }
}

/// Why the `noun` called `name`, which no dialect declares, cannot be kept as text.
pub(crate) fn refusal_of_unknown(cx: &Context, noun: &str, name: &str) -> Option<String> {
    let dialect = name.split_once('.').map_or(name, |parts| parts.0);
    // An op whose name has no dot is in no dialect.
    let known = cx.dialect(dialect).filter(|_| noun != "operation" || dialect != name);
    let reason = match known.map(|dialect| dialect.coverage) {
        Some(Coverage::Open) => return None,
        Some(Coverage::Whole) => return Some(format!("the dialect '{dialect}' has no {noun} '{name}'")),
        _ if cx.allows_unregistered_dialects() => return None,
        Some(Coverage::Partial) => "is registered only in part",
        None => "is not registered",
    };
    Some(format!(
        "unregistered {noun} '{name}': the dialect '{dialect}' {reason}; \
             use --allow-unregistered-dialect to keep it as it is written"
    ))
}
