//! The resource section of a file, `{-# ... #-}`, and references to its blobs.

use std::borrow::Cow;

use weft_ir::prelude::*;

use crate::dense::decode_hex;
use crate::dialect_items::refusal_of_unknown;
use crate::lexer::unquote;
use crate::reader::Reader;

impl<'a> Reader<'a> {
    /// The builtin resource that this file calls `key`.
    pub fn resource(&mut self, key: Cow<'a, [u8]>) -> Resource {
        let declare = |key: &Cow<[u8]>| Resource::new(StringAttr::get_bytes(self.cx, key));
        self.resources.entry(key).or_insert_with_key(declare).clone()
    }

    pub fn resource_key(&mut self) -> Result<Cow<'a, [u8]>> {
        match self.token.kind {
            TokenKind::Keyword | TokenKind::String => self.keyword_or_string("a key"),
            _ => Err(self.error("expected identifier key for 'resource' entry")),
        }
    }

    pub fn resource_section(&mut self) -> Result {
        self.bump();
        self.list_until("#-}", |reader| {
            let start = reader.token.start;
            let is_external =
                match reader.take(TokenKind::Keyword, "identifier key in file metadata dictionary")? {
                    b"dialect_resources" => false,
                    b"external_resources" => true,
                    _ => return Err(reader.error_at(start, "unknown key in file metadata dictionary")),
                };
            reader.resource_map(|reader| {
                let start = reader.token.start;
                let owner = reader.resource_key()?;
                reader.resource_group(start, is_external, &owner)
            })
        })
    }

    /// Reads `: { entries }`.
    fn resource_map(&mut self, entry: impl FnMut(&mut Self) -> Result) -> Result {
        self.expect(":", "after the key")?;
        self.expect("{", "to begin the resources")?;
        self.list_until("}", entry)
    }

    fn resource_group(&mut self, start: usize, is_external: bool, owner: &[u8]) -> Result {
        let is_builtin = !is_external && owner == b"builtin";
        if !is_external && !is_builtin {
            let refusal = refusal_of_unknown(self.cx, "resource", &String::from_utf8_lossy(owner));
            refusal.map_or(Ok(()), |refusal| Err(self.error_at(start, refusal)))?;
        }
        self.resource_map(|reader| {
            let key = reader.resource_key()?;
            reader.expect(":", "after the key")?;
            if is_builtin {
                let (start, blob) = (reader.token.start, reader.blob()?);
                let is_first = reader.resource(key).define(blob);
                return if is_first {
                    Ok(())
                } else {
                    Err(reader.error_at(start, "this resource is defined twice"))
                };
            }
            let value = if reader.at("true") || reader.at("false") {
                ResourceValue::Bool(reader.bump() == b"true")
            } else {
                ResourceValue::String(
                    unquote(reader.take(TokenKind::String, "a string, 'true' or 'false'")?).into(),
                )
            };
            let [owner, key] = [owner, &key].map(|name| StringAttr::get_bytes(reader.cx, name));
            reader.file_resources.push(FileResource { is_external, owner, key, value });
            Ok(())
        })
    }

    /// Reads `"0x..."`: four bytes of alignment, and then the data.
    fn blob(&mut self) -> Result<Blob> {
        let bytes =
            Some(self.spelled()).filter(|_| self.token.kind == TokenKind::String).and_then(decode_hex);
        let mut data = bytes.ok_or_else(|| self.error("expected hex string blob"))?;
        let Some(alignment) = data.first_chunk().copied().map(u32::from_le_bytes) else {
            return Err(self.error("expected hex string blob to encode alignment in first 4 bytes"));
        };
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(
                self.error(format_args!("the alignment of a blob must be a power of 2, not {alignment}"))
            );
        }
        self.bump();
        data.drain(..size_of::<u32>());
        Ok(Blob { alignment, data })
    }
}
