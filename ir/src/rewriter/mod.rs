//! Editing the IR. Every edit passes through here, so a driver can see them all.

mod absorb;
mod blocks;
mod clone;
mod create;
mod erase;
mod modify;

use std::borrow::Cow;
use std::ops::Deref;

pub use absorb::Absorbed;
pub use clone::Mapping;
pub use erase::Replacement;

use crate::{Block, Diagnostic, Ir, Location, Op, Value};

/// Builds and edits ops. It derefs to `&Ir` for reading.
///
/// New ops go at its [`point`](Self::point) and take its [`location`](Self::current_location).
pub struct Rewriter<'a> {
    pub(crate) ir: &'a mut Ir,
    /// `Before` or `End`, so that a run of new ops stays in order.
    point: Point,
    location: Location,
    events: Option<Vec<Event>>,
    declined: Option<Cow<'static, str>>,
}

/// A place for an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    /// Just before an op.
    Before(Op),
    /// Just after an op.
    After(Op),
    /// At the start of a block.
    Start(Block),
    /// At the end of a block.
    End(Block),
}

/// Which end of a symbol table a new symbol goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Before every op.
    Start,
    /// After every op but a terminator.
    End,
}

/// What a pattern returns to say that it changed the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewritten;

/// An edit that a rewriter [recorded](Rewriter::record_events). Its handle may since have been erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The op was created.
    Created(Op),
    /// The op moved, or its operands, successors, attributes, result types or regions changed.
    Modified(Op),
    /// The op was erased, with all that was inside it.
    Erased(Op),
    /// The value has one use less.
    LostUse(Value),
}

impl Point {
    /// The block, and the op that this place is before.
    #[inline]
    pub fn resolve(self, ir: &Ir) -> (Block, Option<Op>) {
        match self {
            Self::Before(op) => (op.block(ir), Some(op)),
            Self::After(op) => (op.block(ir), op.next(ir)),
            Self::Start(block) => (block, block.first_op(ir)),
            Self::End(block) => (block, None),
        }
    }
}

impl Deref for Rewriter<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl<'a> Rewriter<'a> {
    pub(crate) fn new(ir: &'a mut Ir) -> Self {
        let point = Point::End(ir.root());
        Self { ir, point, location: Location::UNKNOWN, events: None, declined: None }
    }

    /// A rewriter of the same IR, to hand over by value. It starts at the root, and records no events.
    pub fn reborrow(&mut self) -> Rewriter<'_> {
        Rewriter::new(self.ir)
    }

    /// Where the next op goes.
    #[inline]
    pub fn point(&self) -> Point {
        self.point
    }

    /// The block that the next op goes in.
    pub fn current_block(&self) -> Block {
        self.point.resolve(self).0
    }

    /// Builds at `point` from now on.
    #[inline]
    pub fn at(&mut self, point: Point) -> &mut Self {
        self.point = match point {
            Point::Before(_) | Point::End(_) => point,
            Point::After(_) | Point::Start(_) => {
                let (block, before) = point.resolve(self);
                before.map_or(Point::End(block), Point::Before)
            }
        };
        self
    }

    /// Builds just before `op`, with its location.
    #[inline]
    pub fn before(&mut self, op: impl Into<Op>) -> &mut Self {
        let op = op.into();
        self.location = op.location(self);
        self.at(Point::Before(op))
    }

    /// Builds just after `op`, with its location.
    pub fn after(&mut self, op: impl Into<Op>) -> &mut Self {
        let op = op.into();
        self.location = op.location(self);
        self.at(Point::After(op))
    }

    /// Runs `build` at `point`, then goes back to the present point and location.
    pub fn within<R>(&mut self, point: Point, build: impl FnOnce(&mut Self) -> R) -> R {
        let saved = (self.point, self.location);
        let result = build(self.at(point));
        (self.point, self.location) = saved;
        result
    }

    /// The location that new ops and block arguments take.
    pub fn current_location(&self) -> Location {
        self.location
    }

    /// Gives new ops and block arguments `location` from now on.
    #[inline]
    pub fn with_location(&mut self, location: Location) -> &mut Self {
        self.location = location;
        self
    }

    /// Keeps a warning or remark for [`Ir::take_diagnostics`].
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        self.ir.diagnostics.push(diagnostic);
    }

    /// Says why a pattern does not apply, for traces and errors: `return rw.decline("not a constant")`.
    pub fn decline<T>(&mut self, reason: impl Into<Cow<'static, str>>) -> Option<T> {
        self.declined = Some(reason.into());
        None
    }

    /// Takes the reason last given to [`decline`](Self::decline).
    #[inline]
    pub fn take_decline_reason(&mut self) -> Option<Cow<'static, str>> {
        self.declined.take()
    }

    /// Runs a driver, during which edits are recorded for [`take_events`](Self::take_events).
    pub fn record_events<R>(&mut self, drive: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.events.replace(Vec::with_capacity(32));
        let result = drive(self);
        self.events = outer;
        result
    }

    /// Replaces the contents of `events` with the edits recorded since the last call.
    #[inline]
    pub fn take_events(&mut self, events: &mut Vec<Event>) {
        events.clear();
        if let Some(recorded) = &mut self.events {
            events.append(recorded);
        }
    }

    #[inline]
    fn record(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }

    /// Keeps the point in place when the op that marks it goes away.
    #[inline]
    fn step_off(&mut self, op: Op) {
        if self.point == Point::Before(op) {
            self.at(Point::After(op));
        }
    }
}

#[cold]
#[track_caller]
fn crossed_isolation(what: &str) -> ! {
    panic!(
        "this {what} is inside another op that is isolated from above (another function, say); \
         pass values as arguments, and carry ops across with `clone_op` or `relocate_op`"
    )
}

/// The key of a handle that must be in `$body`.
macro_rules! key_in {
    ($body:expr, $handle:expr, $what:literal) => {{
        let handle = $handle;
        if handle.body != $body {
            $crate::rewriter::crossed_isolation($what);
        }
        handle.key()
    }};
}
use key_in;
