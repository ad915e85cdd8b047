//! Byte-order marks and UTF-16.

use weft_ir::{Diagnostic, Result, ensure};

/// The text of a file as the lexer takes it. Bytes that are not UTF-8 pass unchanged.
pub(crate) fn to_utf8(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    match bytes[..] {
        [0xEF, 0xBB, 0xBF, ..] => {
            bytes.drain(..3);
            Ok(bytes)
        }
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(Diagnostic::new("this file is in UTF-32; convert it to UTF-8"))
        }
        [0xFF, 0xFE, ..] => from_utf16(&bytes[2..], u16::from_le_bytes),
        [0xFE, 0xFF, ..] => from_utf16(&bytes[2..], u16::from_be_bytes),
        // With no mark, UTF-16 shows in the zero halves of its ASCII characters.
        [1..=127, 0, _, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0, 1..=127, 0, _, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => Ok(bytes),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>> {
    let (pairs, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "this UTF-16 file ends in the middle of a character");
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.map(String::into_bytes)
        .map_err(|error| Diagnostic::new(format_args!("this UTF-16 file has an {error}")))
}
