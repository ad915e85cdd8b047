//! The core of Weft: IR storage, declarations, the rewriter, the verifier and the printer.
//!
//! A [`Context`] holds dialects and interned [`Type`]s and [`Attribute`]s. An [`Ir`] holds
//! [`Op`]s, [`Region`]s, [`Block`]s and [`Value`]s, which are `Copy` handles. Reading takes
//! `&Ir`; every edit goes through a [`Rewriter`]. A rewriter derefs to its `Ir`, and an `Ir` to
//! its context, so one variable serves wherever any of them is asked for.

// The macros name this crate as `::weft`, as they do in a user's crate.
extern crate self as weft;

pub mod attributes;
pub mod builtin;
pub mod cfg;
pub mod declare;
pub mod interfaces;
pub mod prelude;
pub mod print;
pub mod signature;
pub mod traits;
pub mod types;

mod ahead;
mod analysis;
mod block;
mod context;
mod diagnostic;
mod dominance;
mod effects;
mod intern;
mod location;
mod matchers;
mod op;
mod parse;

mod region;
mod rewriter;
mod source;
mod storage;
mod symbols;
mod value;
mod verify;
mod walk;

pub use ahead::work_ahead;
pub use analysis::Analysis;
pub use attributes::{Attribute, AttributeKind};
pub use context::Context;
pub use declare::{Dialect, OpState};
pub use diagnostic::{Diagnostic, Result, Severity};
pub use dominance::DominatorTree;
pub use effects::{Effect, EffectKind};
pub use location::{Location, LocationKind};
pub use parse::{Argument, Offset, Parser, TokenKind, Unresolved, is_spelled};
pub use print::{PrintOptions, Printer};
pub use rewriter::{Absorbed, Event, Mapping, Placement, Point, Replacement, Rewriter, Rewritten};
pub use source::{Position, Source};
pub use storage::{Block, DenseMap, Handle, Ir, Op, Region, Value};
pub use types::{Type, TypeKind};
pub use value::{Definition, Use, types_of};
pub use verify::verify;
pub use weft_macros::{attribute_def, enumeration, interface, op, pass, type_def};
pub use {num_bigint, petgraph, smallvec};

/// A hash map with a fast hasher. Its order is arbitrary: never let it decide the output.
pub type Map<K, V> = rustc_hash::FxHashMap<K, V>;
/// A hash set with a fast hasher. Its order is arbitrary: never let it decide the output.
pub type Set<T> = rustc_hash::FxHashSet<T>;
/// A short list of values.
pub type Values = smallvec::SmallVec<[Value; 4]>;
/// A short list of types.
pub type Types = smallvec::SmallVec<[Type; 4]>;

/// Runs `step`, on a fresh stack segment if little stack is left.
///
/// Wrap each level of a recursion over regions, types or attributes in it, so that no depth of
/// nesting overflows the stack of the calling thread.
#[inline]
pub fn with_stack<R>(step: impl FnOnce() -> R) -> R {
    const RED_ZONE: usize = 256 * 1024;
    const SEGMENT: usize = 4 * 1024 * 1024;
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}
