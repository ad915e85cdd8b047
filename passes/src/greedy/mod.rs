//! The greedy driver: folds, patterns and dead-code removal, until nothing changes.

mod constants;
mod driver;
mod merge_blocks;
mod regions;
mod worklist;

use std::fmt;
use std::sync::Arc;

pub(crate) use constants::Constants;
pub(crate) use regions::erase_unreachable_blocks;
use weft::prelude::*;

use self::driver::Driver;
use crate::patterns::{Pattern, Patterns, function_name};

type Apply = dyn Fn(Op, &mut Rewriter) -> Option<Rewritten> + Send + Sync;
type Filter = dyn Fn(&str) -> bool + Send + Sync;
type Listener = dyn Fn(&Trace, &Ir) + Send + Sync;

/// Applies patterns to the ops inside an op until none applies. It also folds ops, merges constants at
/// the start of each function, and erases dead ops and blocks.
///
/// A pattern is a function whose first parameter picks the op. It finishes matching before it edits.
pub struct Greedy {
    patterns: Patterns<Apply>,
    uses_canonical: bool,
    filter: Option<Box<Filter>>,
    max_iterations: u32,
    max_rewrites: Option<u64>,
    is_top_down: bool,
    folds: bool,
    is_parallel: bool,
    simplification: RegionSimplification,
    listener: Option<Box<Listener>>,
}

/// How far the driver simplifies control flow.
#[enumeration]
pub enum RegionSimplification {
    /// Not at all.
    Disabled = 0,
    /// It erases unreachable blocks, and block arguments that nothing needs.
    Normal = 1,
    /// It also merges blocks that differ only in the values that they use.
    Aggressive = 2,
}

/// Why the driver stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Nothing more applies.
    FixedPoint,
    /// It ran out of sweeps or rewrites.
    IterationLimit {
        /// The patterns that fired in the last sweep, sorted.
        firing: Vec<&'static str>,
    },
}

/// One thing that the driver did, for a [listener](Greedy::listener).
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    /// The pattern's name; `fold` for a fold, and `erase-dead` for the removal of a dead op.
    pub pattern: &'static str,
    /// The name of the op that it was tried on.
    pub op_name: &'a str,
    /// That op's location.
    pub location: Location,
    /// The edits that it made, or else the reason that it gave for [declining](Rewriter::decline).
    pub outcome: Result<&'a [weft::Event], Option<&'a str>>,
}

impl fmt::Display for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { pattern, op_name, .. } = self;
        match self.outcome {
            Ok(_) => write!(f, "{pattern} fired on '{op_name}'"),
            Err(None) => write!(f, "{pattern} declined '{op_name}'"),
            Err(Some(reason)) => write!(f, "{pattern} declined '{op_name}': {reason}"),
        }
    }
}

impl Default for Greedy {
    fn default() -> Self {
        Self {
            patterns: Patterns::default(),
            uses_canonical: false,
            filter: None,
            max_iterations: 10,
            max_rewrites: None,
            is_top_down: true,
            folds: true,
            is_parallel: false,
            simplification: RegionSimplification::Normal,
            listener: None,
        }
    }
}

impl Greedy {
    /// A driver with no patterns.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern with a benefit of 1.
    #[must_use]
    pub fn pattern<T: OpView>(
        self,
        apply: impl Fn(T, &mut Rewriter) -> Option<Rewritten> + Send + Sync + 'static,
    ) -> Self {
        self.pattern_with_benefit(1, apply)
    }

    /// Adds a pattern. Of those for one op, the one with the highest benefit is tried first.
    #[must_use]
    pub fn pattern_with_benefit<T: OpView, F>(mut self, benefit: u32, apply: F) -> Self
    where
        F: Fn(T, &mut Rewriter) -> Option<Rewritten> + Send + Sync + 'static,
    {
        let apply: Arc<Apply> = Arc::new(move |op: Op, rw: &mut Rewriter| apply(op.cast(rw)?, rw));
        self.patterns.add(T::KIND, Pattern { name: function_name::<F>(), benefit, apply });
        self
    }

    /// Also applies each op's canonical patterns, after those that were added.
    #[must_use]
    pub fn canonical_patterns(self) -> Self {
        Self { uses_canonical: true, ..self }
    }

    /// Applies only the patterns whose names pass `test`.
    #[must_use]
    pub fn filter(self, test: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self { filter: Some(Box::new(test)), ..self }
    }

    /// Sets the most sweeps, of which the last must change nothing for a fixed point. It is 10 at first.
    #[must_use]
    pub fn max_iterations(self, sweeps: u32) -> Self {
        Self { max_iterations: sweeps, ..self }
    }

    /// Sets how many patterns may fire in one sweep. At first that is a large multiple of the number of
    /// ops, so that patterns which undo each other come to an end.
    #[must_use]
    pub fn max_rewrites(self, rewrites: u64) -> Self {
        Self { max_rewrites: Some(rewrites), ..self }
    }

    /// Sets whether a sweep starts at the first op, as at first, or at the last.
    #[must_use]
    pub fn top_down(self, is_top_down: bool) -> Self {
        Self { is_top_down, ..self }
    }

    /// Sets whether ops are folded and constants merged. They are at first.
    #[must_use]
    pub fn fold(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Sets how far control flow is simplified.
    #[must_use]
    pub fn simplify_regions(self, simplification: RegionSimplification) -> Self {
        Self { simplification, ..self }
    }

    /// Rewrites functions in parallel. A pattern may then edit only the function that its op is in.
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    /// Calls `listen` for each pattern that fires or declines, each fold and each dead op.
    #[must_use]
    pub fn listener(self, listen: impl Fn(&Trace, &Ir) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listen)), ..self }
    }

    /// Rewrites the ops inside `root`.
    pub fn run(&self, root: impl Into<Op>, rw: &mut Rewriter) -> Stop {
        let root = root.into();
        let mut stops = Vec::new();
        if self.is_parallel {
            stops = crate::isolated::for_isolated_inside(root, rw, |op, rw| self.run(op, rw));
        }
        stops.push(rw.record_events(|rw| Driver::new(self, root).run(rw)));
        stops.into_iter().find(|stop| *stop != Stop::FixedPoint).unwrap_or(Stop::FixedPoint)
    }
}
