//! Debug locations.

use weft_dialects::llvm::DILocalScope;
use weft_ir::declare::Property;
use weft_ir::prelude::*;
use weft_ir::{LocationKind, with_stack};

use crate::llvm_ir::writer::{Hole, Writer};

/// A `DILocation`.
#[derive(Clone, Copy)]
pub(in crate::llvm_ir) struct Place {
    line: u32,
    column: u32,
    scope: Attribute,
    /// The [node](Self::node) of the call that this was inlined at.
    inlined_at: Option<Attribute>,
}

/// What each location has been found to be, inside a scope and a call.
pub(in crate::llvm_ir) type Places = Map<(Location, Option<Attribute>, Option<Attribute>), Option<Place>>;

/// LLVM has 16 bits for a column, and 0 for one that is unknown.
pub(super) fn fitting_column(column: u32) -> u32 {
    u16::try_from(column).map_or(0, u32::from)
}

impl Place {
    /// An attribute that stands for this place, so that it can be numbered and shared like any node.
    fn node(self, cx: &Context) -> Attribute {
        let numbers = [self.line, self.column].map(|number| u32::encode(cx, number));
        *ArrayAttr::get(cx, numbers.into_iter().chain([self.scope]).chain(self.inlined_at))
    }

    pub(super) fn from_node(cx: &Context, node: Attribute) -> Option<Self> {
        let &[line, column, scope, ref call @ ..] = node.cast::<ArrayAttr>(cx)?.elements(cx) else {
            return None;
        };
        let (line, column) = (u32::decode(cx, line)?, u32::decode(cx, column)?);
        Some(Self { line, column, scope, inlined_at: call.first().copied() })
    }

    /// The calls that this place was inlined at, outermost first, and then the place itself.
    fn frames(self, cx: &Context) -> impl Iterator<Item = Self> {
        let outward = std::iter::successors(Some(self), |place| Self::from_node(cx, place.inlined_at?));
        outward.collect::<Vec<_>>().into_iter().rev()
    }

    /// What two places have in common, in the innermost call that holds both. A line or column of 0 is unknown.
    fn merge(self, other: Self, cx: &Context) -> Self {
        let (mut a, mut b) = (self, other);
        for pair in
            (a.inlined_at != b.inlined_at).then(|| a.frames(cx).zip(b.frames(cx))).into_iter().flatten()
        {
            (a, b) = pair;
            if (a.line, a.column, a.scope) != (b.line, b.column, b.scope) {
                break;
            }
        }
        let line = if (a.line, a.scope) == (b.line, b.scope) { a.line } else { 0 };
        Self { line, column: if line != 0 && a.column == b.column { a.column } else { 0 }, ..a }
    }
}

impl Writer<'_> {
    #[inline]
    pub(super) fn place_of(&mut self, op: Op) -> Option<Place> {
        let scope = *self.subprogram?;
        self.find_place(op.location(self.ir), Some(scope), None)
    }

    /// The place that `location` names inside `scope`, if it has a line and some scope.
    pub(super) fn find_place(
        &mut self,
        location: Location,
        scope: Option<Attribute>,
        inlined_at: Option<Attribute>,
    ) -> Option<Place> {
        let (ir, key) = (self.ir, (location, scope, inlined_at));
        let kind = location.kind(ir);
        if let LocationKind::File { start: (line, column), .. } = kind {
            return Some(Place { line, column: fitting_column(column), scope: scope?, inlined_at });
        } else if let Some(&known) = self.places.get(&key) {
            return known;
        }
        let place = with_stack(|| match kind {
            LocationKind::Unknown | LocationKind::File { .. } => None,
            LocationKind::Name(_, child) => self.find_place(child, scope, inlined_at),
            LocationKind::CallSite(callee, caller) => {
                let call =
                    self.find_place(caller, scope, inlined_at).map(|call| call.node(ir)).or(inlined_at)?;
                self.find_place(callee, None, Some(call)).or_else(|| Place::from_node(ir, call))
            }
            LocationKind::Fused(parts, metadata) => {
                let scope = metadata.and_then(|metadata| DILocalScope::decode(ir, metadata)).or(scope);
                let places = parts.into_iter().filter_map(|part| self.find_place(part, scope, inlined_at));
                places.reduce(|merged, place| merged.merge(place, ir))
            }
        });
        self.places.insert(key, place);
        place
    }

    pub(super) fn place(&mut self, place: Place) -> &mut Self {
        self.put("!DILocation(line: ").put(place.line).put(", column: ").put(place.column);
        self.put(", scope: ").put(Hole::Node(place.scope));
        if let Some(call) = place.inlined_at {
            self.put(", inlinedAt: ").put(Hole::Node(call));
        }
        self.put(")")
    }
}
