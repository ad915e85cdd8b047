//! Where an op or a block argument came from.

use crate::attributes::StringAttr;
use crate::{Attribute, AttributeKind, Context, Position};

/// Where an op or a block argument came from.
///
/// One parsed from text is only a source offset until [`kind`](Self::kind) asks for more, so
/// compare locations by their [`attribute`](Self::attribute) when their origins may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(u32);

/// The forms that a location takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocationKind {
    /// `unknown`.
    Unknown,
    /// `"file":line:column`, with an end for a range.
    File {
        /// The file's name.
        name: StringAttr,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column; equal to `start` for a point.
        end: (u32, u32),
    },
    /// `"name"(child)`.
    Name(StringAttr, Location),
    /// `callsite(callee at caller)`.
    CallSite(Location, Location),
    /// `fused<metadata>[parts]`.
    Fused(Box<[Location]>, Option<Attribute>),
}

const OFFSET_TAG: u32 = 1 << 31;

impl Location {
    /// No known place.
    pub const UNKNOWN: Self = Self(0);
    pub(crate) const OFFSET_LIMIT: usize = OFFSET_TAG as usize;

    pub(crate) fn from_offset(offset: u32) -> Self {
        Self(offset | OFFSET_TAG)
    }

    fn offset(self) -> Option<u32> {
        (self.0 & OFFSET_TAG != 0).then_some(self.0 & !OFFSET_TAG)
    }

    /// The location of the given form.
    pub fn get(cx: &Context, mut kind: LocationKind) -> Self {
        let intern = |part: &mut Self| *part = part.interned(cx);
        match &mut kind {
            LocationKind::Unknown => return Self::UNKNOWN,
            LocationKind::File { .. } => {}
            LocationKind::Name(_, child) => intern(child),
            LocationKind::CallSite(callee, caller) => [callee, caller].into_iter().for_each(intern),
            LocationKind::Fused(parts, _) => parts.iter_mut().for_each(intern),
        }
        Self(Attribute::intern(cx, AttributeKind::Location(kind)).raw())
    }

    fn interned(self, cx: &Context) -> Self {
        if self.offset().is_some() { Self::get(cx, self.kind(cx)) } else { self }
    }

    /// A point in a file.
    pub fn file(cx: &Context, name: &str, line: u32, column: u32) -> Self {
        let point = (line, column);
        Self::get(cx, LocationKind::File { name: StringAttr::get(cx, name), start: point, end: point })
    }

    /// The fusion of `parts`, less unknown and repeated ones. Nested fusions with the same metadata flatten.
    pub fn fused(cx: &Context, parts: impl IntoIterator<Item = Self>, metadata: Option<Attribute>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part.kind(cx) {
                LocationKind::Fused(inner, other) if other == metadata => flat.extend(inner),
                LocationKind::Unknown => {}
                _ => flat.push(part.interned(cx)),
            }
        }
        let mut seen = crate::Set::default();
        flat.retain(|&part| seen.insert(part));
        match (&flat[..], metadata) {
            ([], None) => Self::UNKNOWN,
            (&[only], None) => only,
            ([], _) => Self::get(cx, LocationKind::Fused([Self::UNKNOWN].into(), metadata)),
            _ => Self::get(cx, LocationKind::Fused(flat.into(), metadata)),
        }
    }

    /// This location's form.
    pub fn kind(self, cx: &Context) -> LocationKind {
        if let Some(offset) = self.offset() {
            let (source, offset) = cx.source_at(offset);
            let point = source.line_and_column(offset);
            return LocationKind::File { name: source.interned_name(cx), start: point, end: point };
        }
        match Attribute::from_raw(self.0).map(|attribute| attribute.kind(cx)) {
            Some(AttributeKind::Location(kind)) => kind.clone(),
            _ => LocationKind::Unknown,
        }
    }

    /// The form of this location and of each one inside it, outer ones and callees first.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = LocationKind> {
        let (mut pending, mut seen) =
            (smallvec::SmallVec::<[Self; 4]>::from_slice(&[self]), crate::Set::default());
        std::iter::from_fn(move || {
            let location = pending.pop()?;
            let kind = location.kind(cx);
            match &kind {
                LocationKind::Unknown | LocationKind::File { .. } => {}
                // What is shared is entered once, or else the time could double with each level.
                _ if location != self && !seen.insert(location) => {}
                LocationKind::Fused(parts, _) => pending.extend(parts.iter().rev().copied()),
                LocationKind::Name(_, child) => pending.push(*child),
                LocationKind::CallSite(callee, caller) => pending.extend([*caller, *callee]),
            }
            Some(kind)
        })
    }

    /// This location as the attribute `loc(...)`.
    pub fn attribute(self, cx: &Context) -> Attribute {
        cx.expect_aliases();
        Attribute::from_raw(self.interned(cx).0)
            .unwrap_or_else(|| Attribute::get(cx, AttributeKind::Location(LocationKind::Unknown)))
    }

    /// The location that a `loc(...)` attribute holds.
    pub fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        match attribute.kind(cx) {
            AttributeKind::Location(LocationKind::Unknown) => Some(Self::UNKNOWN),
            AttributeKind::Location(_) => Some(Self(attribute.raw())),
            _ => None,
        }
    }

    /// The first place in a file that this location names.
    pub fn position(self, cx: &Context) -> Option<Position> {
        if let Some(offset) = self.offset() {
            let (source, offset) = cx.source_at(offset);
            return Some(source.position(offset));
        }
        let mut pending = vec![self];
        let mut seen = crate::Set::default();
        while let Some(location) = pending.pop() {
            match location.kind(cx) {
                _ if !seen.insert(location) => {}
                LocationKind::Unknown => {}
                LocationKind::File { name, start: (line, column), .. } => {
                    return Some(Position { file: name.value(cx).into(), line, column, excerpt: None });
                }
                LocationKind::Name(_, child) => pending.push(child),
                LocationKind::CallSite(callee, caller) => pending.extend([caller, callee]),
                LocationKind::Fused(parts, _) => pending.extend(parts.iter().rev()),
            }
        }
        None
    }
}
