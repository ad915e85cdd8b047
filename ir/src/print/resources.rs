//! Printing the resource section that ends a file.

use super::Printer;
use crate::attributes::{Blob, Resource, ResourceValue};
use crate::{Map, Set};

/// The resources that have been referred to, in that order, each with a key of its own.
#[derive(Default)]
pub(super) struct UsedResources {
    pub list: Vec<(Resource, Vec<u8>)>,
    pub positions: Map<Resource, usize>,
    taken: Set<Vec<u8>>,
}

impl UsedResources {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

enum Content<'a> {
    Blob(&'a Blob),
    Other(&'a ResourceValue),
}

struct Entry<'a> {
    is_external: bool,
    owner: &'a [u8],
    key: &'a [u8],
    content: Content<'a>,
}

impl Printer<'_> {
    pub(super) fn resource_key(&mut self, resource: &Resource) -> &mut Self {
        let UsedResources { list, positions, taken } = &mut self.resources;
        let position = *positions.entry(resource.clone()).or_insert_with(|| {
            let wish = resource.key().bytes(self.cx);
            let suffixed = (1..).map(|number| [wish, format!("_{number}").as_bytes()].concat());
            let key = [wish.to_vec()].into_iter().chain(suffixed).find(|key| taken.insert(key.clone()));
            list.push((resource.clone(), key.expect("some suffix is free")));
            list.len() - 1
        });
        let key = list[position].1.clone();
        self.keyword_or_string(&key)
    }

    pub(super) fn resource_section(&mut self) {
        let (ir, used) = (self.ir(), std::mem::take(&mut self.resources).list);
        let blobs = used.iter().filter_map(|(resource, key)| {
            Some(Entry {
                is_external: false,
                owner: b"builtin",
                key,
                content: Content::Blob(resource.blob()?),
            })
        });
        let others = ir.file_resources().iter().map(|entry| Entry {
            is_external: entry.is_external,
            owner: entry.owner.bytes(ir),
            key: entry.key.bytes(ir),
            content: Content::Other(&entry.value),
        });
        let limit = self.options.elide_resources_above.unwrap_or(u64::MAX);
        let mut entries: Vec<Entry> =
            blobs.chain(others).filter(|entry| entry.content.length() <= limit).collect();
        if entries.is_empty() {
            return;
        }
        entries.sort_by_key(|entry| entry.is_external);
        self.put("\n{-#").lines(entries.chunk_by(|a, b| a.is_external == b.is_external), |p, section| {
            p.put(if section[0].is_external { "external_resources: {" } else { "dialect_resources: {" });
            p.lines(section.chunk_by(|a, b| a.owner == b.owner), |p, group| {
                p.keyword_or_string(group[0].owner).put(": {").lines(group, Self::resource_entry).put("}");
            });
            p.put("}");
        });
        self.put("#-}\n");
    }

    /// Writes each of `things` on an indented line, with commas between.
    fn lines<T>(&mut self, things: impl IntoIterator<Item = T>, print: impl Fn(&mut Self, T)) -> &mut Self {
        self.indented(|p| {
            for (index, thing) in things.into_iter().enumerate() {
                print(p.put(if index > 0 { "," } else { "" }).newline(), thing);
            }
        });
        self.newline()
    }

    fn resource_entry(&mut self, entry: &Entry) {
        self.keyword_or_string(entry.key).put(": ");
        match entry.content {
            Content::Blob(blob) => {
                self.put("\"0x").hex(&blob.alignment.to_le_bytes()).hex(&blob.data).put("\"")
            }
            Content::Other(ResourceValue::Bool(value)) => self.boolean(*value),
            Content::Other(ResourceValue::String(text)) => self.string(text),
        };
    }
}

impl Content<'_> {
    /// The length of its text, with the quotes but with no escapes.
    fn length(&self) -> u64 {
        let length = match self {
            Self::Blob(blob) => "\"0x\"".len() + 2 * (size_of::<u32>() + blob.data.len()),
            Self::Other(ResourceValue::Bool(value)) => value.to_string().len(),
            Self::Other(ResourceValue::String(text)) => text.len() + 2,
        };
        length as u64
    }
}
