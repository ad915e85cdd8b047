//! The resource sections.

use weft_ir::prelude::*;

use super::{Cursor, File, Tables};
use crate::bytecode::{resource_kind, section};
use crate::dialect_items::refusal_of_unknown;

impl<'a> Tables<'a> {
    /// Keeps the builtin blobs for attributes to refer to, and returns the other resources.
    pub(super) fn read_resources(&mut self, file: &File<'a>) -> Result<Vec<FileResource>> {
        let (cx, mut foreign) = (self.cx, Vec::new());
        if [section::RESOURCES, section::RESOURCE_SIZES].iter().all(|&id| file.section(id).is_err()) {
            return Ok(foreign);
        }
        let (mut index, mut contents) =
            (file.section(section::RESOURCE_SIZES)?, file.section(section::RESOURCES)?);
        let external_groups = index.count()?;
        for is_external in (0..).map(|group| group < external_groups) {
            let owner = match is_external {
                true => self.string(&mut index)?,
                false if index.is_empty() => break,
                false => index.choice(&self.dialects, "dialect")?,
            };
            self.charge(&index, owner.len())?;
            let (is_builtin, owner) = (!is_external && owner == b"builtin", StringAttr::get_bytes(cx, owner));
            for _ in 0..index.count()? {
                let key = StringAttr::get_bytes(cx, self.string(&mut index)?);
                let (mut data, kind) = (contents.part(index.index()?)?, index.byte()?);
                let resource = is_builtin.then(|| Resource::new(key));
                match &resource {
                    _ if data.is_empty() => {}
                    Some(resource) if kind == resource_kind::BLOB => {
                        _ = resource.define(read_blob(&mut data)?)
                    }
                    Some(_) => return Err(data.corrupt("a builtin resource is not a blob")),
                    None => {
                        match refusal_of_unknown(cx, "resource", owner.value(cx)).filter(|_| !is_external) {
                            Some(refusal) => return Err(Diagnostic::new(refusal)),
                            None => foreign.push(FileResource {
                                is_external,
                                owner,
                                key,
                                value: self.resource_value(kind, &mut data)?,
                            }),
                        }
                    }
                }
                data.expect_end()?;
                self.resources.extend((!is_external).then_some(resource));
            }
        }
        Ok(foreign)
    }

    /// A blob is kept as the text form spells it.
    fn resource_value(&mut self, kind: u8, data: &mut Cursor) -> Result<ResourceValue> {
        Ok(match kind {
            resource_kind::BOOL => ResourceValue::Bool(data.bool()?),
            resource_kind::STRING => ResourceValue::String(self.string(data)?.into()),
            resource_kind::BLOB => {
                let Blob { alignment, data } = read_blob(data)?;
                let nibbles =
                    alignment.to_le_bytes().into_iter().chain(data).flat_map(|byte| [byte >> 4, byte & 15]);
                let digits = nibbles.map(|nibble| b"0123456789ABCDEF"[usize::from(nibble)]);
                ResourceValue::String(b"0x".iter().copied().chain(digits).collect())
            }
            _ => return Err(data.corrupt(format_args!("no resource is of kind {kind}"))),
        })
    }
}

fn read_blob(data: &mut Cursor) -> Result<Blob> {
    let (alignment, length) = (data.index()?, data.index()?);
    data.align(alignment)?;
    Ok(Blob { alignment: alignment as u32, data: data.bytes(length)?.into() })
}
