//! Data that a file keeps apart from its ops, in the section `{-# ... #-}`.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::StringAttr;

/// What `dense_resource<key>` refers to. Two are equal only if one is a clone of the other.
#[derive(Clone, Debug)]
pub struct Resource(Arc<(StringAttr, OnceLock<Blob>)>);

/// The data of a [`Resource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    /// The alignment that the data asks for, in bytes.
    pub alignment: u32,
    /// The bytes.
    pub data: Vec<u8>,
}

impl Resource {
    /// A resource that has no data yet.
    pub fn new(key: StringAttr) -> Self {
        Self(Arc::new((key, OnceLock::new())))
    }

    /// The name. The printer adds a suffix if two resources share one.
    pub fn key(&self) -> StringAttr {
        self.0.0
    }

    /// The data, unless the file left it out.
    pub fn blob(&self) -> Option<&Blob> {
        self.0.1.get()
    }

    /// Gives the resource its data. Returns false, and changes nothing, if it has data already.
    pub fn define(&self, blob: Blob) -> bool {
        self.0.1.set(blob).is_ok()
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Resource {}

impl Hash for Resource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// An entry of the resource section that no builtin attribute refers to. It is kept, and printed again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileResource {
    /// Whether it is under `external_resources`, not `dialect_resources`.
    pub is_external: bool,
    /// The dialect or tool that it is for.
    pub owner: StringAttr,
    /// Its name.
    pub key: StringAttr,
    /// Its value.
    pub value: ResourceValue,
}

/// The value of a [`FileResource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResourceValue {
    /// `true` or `false`.
    Bool(bool),
    /// A string. One that starts with `0x` spells a blob.
    String(Box<[u8]>),
}
