//! The resource sections.

use weft_ir::prelude::*;

use super::Emit;
use super::tables::{BUILTIN, Tables};
use crate::bytecode::resource_kind;
use crate::dense::decode_hex;

pub(super) struct ResourceSections {
    pub index: Vec<u8>,
    pub contents: Vec<u8>,
    /// What `contents` must be aligned to in the file.
    pub alignment: usize,
}

impl ResourceSections {
    /// Adds the entry whose key is the string `key`. `write` gives its contents, and returns their kind.
    fn entry(&mut self, key: usize, write: impl FnOnce(&mut Self) -> u8) {
        let (start, kind) = (self.contents.len(), write(self));
        self.index.index(key);
        self.index.index(self.contents.len() - start);
        self.index.push(kind);
    }

    fn blob(&mut self, alignment: u32, data: &[u8]) -> u8 {
        let alignment = alignment.max(1) as usize;
        self.alignment = self.alignment.max(alignment);
        self.contents.index(alignment);
        self.contents.index(data.len());
        self.contents.pad_to(alignment);
        self.contents.extend_from_slice(data);
        resource_kind::BLOB
    }
}

impl Tables<'_> {
    /// The sections for the blobs that attributes have referred to, and for the `foreign` resources.
    pub(super) fn resource_sections(&mut self, foreign: &[FileResource]) -> ResourceSections {
        let mut sections = ResourceSections { index: Vec::new(), contents: Vec::new(), alignment: 1 };
        let groups = foreign.chunk_by(|a, b| (a.is_external, a.owner) == (b.is_external, b.owner));
        let (external, of_dialects): (Vec<_>, Vec<_>) = groups.partition(|group| group[0].is_external);
        sections.index.index(external.len());
        external.into_iter().for_each(|group| self.write_group(group, &mut sections));
        // Attributes count resources from the first that a dialect has, so the builtin ones lead.
        let blobs = self.fragments.resources();
        if !blobs.is_empty() {
            sections.index.index(BUILTIN);
            sections.index.index(blobs.len());
        }
        for (resource, key) in blobs {
            sections.entry(self.strings.add(key), |sections| {
                resource.blob().map_or(resource_kind::BLOB, |blob| sections.blob(blob.alignment, &blob.data))
            });
        }
        of_dialects.into_iter().for_each(|group| self.write_group(group, &mut sections));
        sections
    }

    fn write_group(&mut self, group: &[FileResource], sections: &mut ResourceSections) {
        let names = if group[0].is_external { &mut self.strings } else { &mut self.dialects };
        sections.index.index(names.add(group[0].owner.bytes(self.cx)));
        sections.index.index(group.len());
        for resource in group {
            sections.entry(self.strings.add(resource.key.bytes(self.cx)), |sections| match &resource.value {
                &ResourceValue::Bool(truth) => {
                    sections.contents.push(truth.into());
                    resource_kind::BOOL
                }
                ResourceValue::String(text) if let Some((alignment, data)) = spelled_blob(text) => {
                    sections.blob(alignment, &data)
                }
                ResourceValue::String(text) => {
                    sections.contents.index(self.strings.add(text));
                    resource_kind::STRING
                }
            });
        }
    }
}

/// The alignment and the data of the blob that `text` spells, if it spells one.
fn spelled_blob(text: &[u8]) -> Option<(u32, Vec<u8>)> {
    let mut bytes = decode_hex(&[b"\"", text, b"\""].concat())?;
    let alignment = u32::from_le_bytes(*bytes.first_chunk()?);
    alignment.is_power_of_two().then(|| (alignment, bytes.split_off(size_of::<u32>())))
}
