//! Where a small body grows.
//!
//! Letting each of many small functions double its own arenas is slow, and leaves a third of the memory
//! unused. So one set of roomy arenas is lent to the body being built, which then moves into arenas of
//! just its size. A large body keeps its own, since room that is never touched costs it nothing.

use std::mem::swap;

use super::{Body, BodyId, Ir};

#[derive(Default)]
pub(super) struct Room {
    /// The roomy arenas, or else those that their holder had before. What is in them means nothing.
    spare: Option<Box<Body>>,
    /// The body that gets them as soon as it is full.
    pub next: Option<BodyId>,
    holder: Option<BodyId>,
}

/// Runs `$each` on the pairs of like arenas of two bodies, and then swaps them.
macro_rules! for_arenas {
    ($($arena:ident)*, |$a:ident in $first:ident, $b:ident in $second:ident| $each:expr) => {$({
        let ($a, $b) = (&mut $first.$arena, &mut $second.$arena);
        $each;
        swap($a, $b);
    })*};
}

impl Ir {
    /// Adds a body that is about to be filled.
    pub(crate) fn add_empty_body(&mut self) -> BodyId {
        let id = self.add_body(Body::default());
        self.room.next = Some(id);
        id
    }

    /// The body `id`, for adding an op or a block to.
    #[inline]
    pub(crate) fn growing_body(&mut self, id: BodyId) -> &mut Body {
        if self.room.next == Some(id) && self.body(id).ops.len() == self.body(id).ops.capacity() {
            self.lend_room(id);
        }
        self.body_mut(id)
    }

    /// A copy of an arena keeps every key, so no handle notices.
    #[cold]
    fn lend_room(&mut self, id: BodyId) {
        self.room.next = None;
        if self.body(id).is_small() {
            let (mut spare, body) = (self.room.spare.take().unwrap_or_default(), self.body_mut(id));
            for_arenas!(
                ops values blocks operands successors results properties extras,
                |own in body, roomy in spare| roomy.clone_from(own)
            );
            (self.room.spare, self.room.holder) = (Some(spare), Some(id));
        }
    }

    /// Moves a body that was lent the room into arenas of just its size.
    pub(crate) fn shrink_body(&mut self, id: BodyId) {
        let slot = self.slot(id);
        if self.room.holder.take_if(|holder| *holder == id).is_some()
            && let Some(body) = self.bodies[slot].as_deref_mut().filter(|body| body.is_small())
            && let Some(spare) = &mut self.room.spare
        {
            // These two have gaps, so their length does not say whether they would fit where they were.
            for_arenas!(ops values, |roomy in body, own in spare| *own = roomy.clone());
            for_arenas!(
                blocks operands successors results properties extras,
                |roomy in body, own in spare| match roomy.len() <= own.capacity() {
                    true => own.clone_from(roomy),
                    false => *own = roomy.clone(),
                }
            );
        }
    }
}
