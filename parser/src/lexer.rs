//! Tokens.

use std::borrow::Cow;

use logos::{Lexer, Logos};
use weft_ir::TokenKind;

/// A token's class and place.
#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

/// Strings, numbers and comments are scanned by loops of our own: unoptimised, the generated code
/// would take a stack frame for each of their characters.
#[derive(Logos)]
#[logos(source = [u8])]
enum Lexeme {
    #[regex(b"[a-zA-Z_][a-zA-Z0-9_$.]*")]
    Keyword,
    #[regex(br"[:,(){}\[\]<>=+*?|/-]")]
    #[token(b"->")]
    #[token(b"...")]
    #[token(b"{-#")]
    #[token(b"#-}")]
    Punctuation,
    #[regex(b"[0-9]+", number)]
    Number(TokenKind),
    #[token(b"\"", string)]
    String,
    #[regex(b"%[0-9]+")]
    #[regex(b"%[a-zA-Z$._-][a-zA-Z0-9$._-]*")]
    Value,
    #[regex(br"\^[0-9]+")]
    #[regex(br"\^[a-zA-Z$._-][a-zA-Z0-9$._-]*")]
    Block,
    #[regex(b"#[0-9]+")]
    #[regex(b"#[a-zA-Z$._-][a-zA-Z0-9$._-]*")]
    Hash,
    #[regex(b"![0-9]+")]
    #[regex(b"![a-zA-Z$._-][a-zA-Z0-9$._-]*")]
    Bang,
    #[regex(b"@[a-zA-Z_][a-zA-Z0-9_$.]*")]
    #[token(b"@\"", string)]
    Symbol,
}

/// The first token at or after `offset`.
#[inline(always)]
pub(crate) fn token_at(text: &[u8], offset: usize) -> Token {
    let start = skip_blanks(text, offset);
    // Half of all tokens are marks that start no longer token.
    if let Some(b',' | b':' | b'=' | b'(' | b')' | b'[' | b']' | b'<' | b'>' | b'}') = text.get(start) {
        return Token { kind: TokenKind::Punctuation, start, end: start + 1 };
    }
    let mut lexer = Lexeme::lexer(&text[start..]);
    let kind = match lexer.next() {
        Some(Ok(Lexeme::Keyword)) => TokenKind::Keyword,
        Some(Ok(Lexeme::Punctuation)) => TokenKind::Punctuation,
        Some(Ok(Lexeme::Number(kind))) => kind,
        Some(Ok(Lexeme::String)) => TokenKind::String,
        Some(Ok(Lexeme::Value)) => TokenKind::Value,
        Some(Ok(Lexeme::Block)) => TokenKind::Block,
        Some(Ok(Lexeme::Hash)) => TokenKind::Hash,
        Some(Ok(Lexeme::Bang)) => TokenKind::Bang,
        Some(Ok(Lexeme::Symbol)) => TokenKind::Symbol,
        Some(Err(())) => TokenKind::Invalid,
        None => TokenKind::End,
    };
    Token { kind, start, end: start + lexer.span().end }
}

/// The first offset from `offset` on that is not in white space or a comment.
#[inline]
pub(crate) fn skip_blanks(text: &[u8], mut offset: usize) -> usize {
    loop {
        match text.get(offset) {
            Some(b' ' | b'\n' | b'\t' | b'\r' | 0) => offset += 1,
            Some(b'/') if text.get(offset + 1) == Some(&b'/') => {
                offset =
                    memchr::memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |end| offset + end);
            }
            _ => return offset,
        }
    }
}

/// How many bytes at the start of `text` pass `test`.
#[inline]
pub(crate) fn run_length(text: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    text.iter().position(|byte| !test(byte)).unwrap_or(text.len())
}

/// Goes on from a number's first digits.
fn number(lexer: &mut Lexer<Lexeme>) -> TokenKind {
    let digits = |text| run_length(text, u8::is_ascii_digit);
    match lexer.remainder() {
        [b'x', rest @ ..] if lexer.slice() == b"0" && rest.first().is_some_and(u8::is_ascii_hexdigit) => {
            lexer.bump(1 + run_length(rest, u8::is_ascii_hexdigit));
            TokenKind::Integer
        }
        [b'.', rest @ ..] => {
            lexer.bump(1 + digits(rest));
            match lexer.remainder() {
                [b'e' | b'E', b'+' | b'-', rest @ ..] if digits(rest) > 0 => lexer.bump(2 + digits(rest)),
                [b'e' | b'E', rest @ ..] if digits(rest) > 0 => lexer.bump(1 + digits(rest)),
                _ => {}
            }
            TokenKind::Float
        }
        _ => TokenKind::Integer,
    }
}

fn string(lexer: &mut Lexer<Lexeme>) -> bool {
    string_length(lexer.remainder()).map(|length| lexer.bump(length)).is_ok()
}

/// The length of a string from just after its opening quote through its closing one; or else the
/// place and nature of its fault.
pub(crate) fn string_length(rest: &[u8]) -> Result<usize, (usize, &'static str)> {
    let mut offset = 0;
    loop {
        offset += memchr::memchr3(b'"', b'\\', b'\n', &rest[offset..]).unwrap_or(rest.len() - offset);
        offset += match rest[offset..] {
            [b'"', ..] => return Ok(offset + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
            [b'\\', ..] => return Err((offset, "unknown escape in string literal")),
            _ => return Err((offset, "expected '\"' in string literal")),
        };
    }
}

/// Where and why `token`, which is invalid, is so.
pub(crate) fn fault(text: &[u8], token: Token) -> (usize, String) {
    let in_string = |skip: usize| {
        let (offset, message) = string_length(&text[token.start + skip..]).err()?;
        Some((token.start + skip + offset, message))
    };
    let fault = match text[token.start..] {
        [b'"', ..] => in_string(1),
        [b'@', b'"', ..] => in_string(2),
        [b'@', ..] => Some((token.start, "@ identifier expected to start with letter or '_'")),
        [b'%', ..] => Some((token.start, "invalid SSA name")),
        [b'^', ..] => Some((token.start, "invalid block name")),
        [b'#', ..] => Some((token.start, "invalid attribute name")),
        [b'!', ..] => Some((token.start, "invalid type identifier")),
        [b'.', ..] => Some((token.start, "expected three consecutive dots for an ellipsis")),
        _ => None,
    };
    fault.map_or_else(
        || (token.start, stray(&text[token.start..])),
        |(offset, message)| (offset, message.into()),
    )
}

/// Names the character that `rest` starts with, since it may be one that does not show.
fn stray(rest: &[u8]) -> String {
    let longest = &rest[..rest.len().min(char::MAX.len_utf8())];
    match longest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(mark) if mark.is_ascii_graphic() => format!("unexpected character '{mark}'"),
        Some('\u{1B}') => "unexpected escape character; was this text coloured for a terminal?".into(),
        Some('\u{A0}') => "unexpected no-break space (U+00A0); use a plain space".into(),
        Some(other) => {
            format!("unexpected character U+{:04X}; only strings and comments may hold it", other as u32)
        }
        None => format!("unexpected byte 0x{:02X}, which is not UTF-8", rest[0]),
    }
}

/// The value of a hexadecimal digit, or more than 15 for any other byte.
#[inline]
pub(crate) fn hex_digit(byte: u8) -> u8 {
    let (digit, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
    if digit < 10 { digit } else { letter.saturating_add(10) }
}

/// The bytes that a string token stands for.
#[inline]
pub(crate) fn unquote(spelling: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = &spelling[1..spelling.len() - 1];
    let mut bytes = Vec::new();
    while let Some(escape) = memchr::memchr(b'\\', rest) {
        let (byte, length) = match rest[escape + 1] {
            b'n' => (b'\n', 2),
            b't' => (b'\t', 2),
            mark @ (b'"' | b'\\') => (mark, 2),
            high => (hex_digit(high) << 4 | hex_digit(rest[escape + 2]), 3),
        };
        bytes.extend_from_slice(&rest[..escape]);
        bytes.push(byte);
        rest = &rest[escape + length..];
    }
    if bytes.is_empty() {
        return rest.into();
    }
    bytes.extend_from_slice(rest);
    bytes.into()
}

/// The text of a token that can hold only ASCII.
#[inline]
pub(crate) fn ascii(spelling: &[u8]) -> &str {
    str::from_utf8(spelling).unwrap_or_default()
}
