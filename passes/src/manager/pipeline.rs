//! A list of passes and nested lists.

use std::fmt;
use std::sync::Arc;

use weft::prelude::*;

use super::pass::{erase, erase_pipeline};
use super::{AnyPass, Pass, PassInfo, PassManager, PipelinePass};

/// Passes to run in order. It displays as the text that [`parse`](Self::parse) reads; with `{:#}`, a pass to a line.
#[derive(Clone, Default)]
pub struct Pipeline {
    /// The name of the op that it runs on; `None` for any.
    anchor: Option<String>,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone)]
pub(super) enum Step {
    Pass(Arc<dyn AnyPass>),
    Nested(Pipeline),
}

impl Pipeline {
    /// An empty pipeline, for any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline for ops called `anchor`, or for any if that is `any`.
    pub fn on(anchor: &str) -> Self {
        Self { anchor: (anchor != "any").then(|| anchor.into()), steps: Vec::new() }
    }

    /// Reads `builtin.module(func.func(cse, canonicalize{top-down=false}))`, or a bare list such as
    /// `cse, symbol-dce`. `known` are the passes that it may name.
    pub fn parse(text: &str, known: &[PassInfo]) -> Result<Self> {
        super::text::parse(text, known)
    }

    /// Adds a pass.
    #[must_use]
    pub fn pass(self, pass: impl Pass) -> Self {
        self.step(Step::Pass(erase(pass)))
    }

    /// Adds a pass that stands for other passes.
    #[must_use]
    pub fn include(self, pass: impl PipelinePass) -> Self {
        self.step(Step::Pass(erase_pipeline(pass)))
    }

    /// Adds the pass called `name` among `known`, with `options` such as `max-iterations=4 top-down=false`.
    pub fn pass_named(self, name: &str, options: &str, known: &[PassInfo]) -> Result<Self> {
        Ok(self.step(Step::Pass((PassInfo::find(known, name)?.create)(options, known)?)))
    }

    /// Adds `inner`, to run in parallel on each op that it suits directly inside this pipeline's op.
    #[must_use]
    pub fn nest(self, inner: Self) -> Self {
        self.step(Step::Nested(inner))
    }

    /// Adds the steps of `later`.
    #[must_use]
    pub fn then(mut self, later: Self) -> Self {
        self.steps.extend(later.steps);
        self
    }

    fn step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// The name of the op that this runs on, or `any`.
    pub fn anchor(&self) -> &str {
        self.anchor.as_deref().unwrap_or("any")
    }

    /// The pipelines that are directly in this one.
    pub fn nested(&self) -> impl Iterator<Item = &Self> {
        self.steps.iter().filter_map(|step| if let Step::Nested(inner) = step { Some(inner) } else { None })
    }

    /// The number of passes and nested pipelines directly in this one.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there is nothing to run.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Runs this on `op`, verifying after each pass. A [`PassManager`] gives more control.
    pub fn run(&self, op: impl Into<Op>, rw: &mut Rewriter) -> Result {
        PassManager::default().run(self, op, rw)
    }

    pub(super) fn suits(&self, op: Op, ir: &Ir) -> bool {
        self.anchor.as_ref().is_none_or(|anchor| op.name(ir) == anchor)
    }

    /// A nested pipeline for any op picks the isolated ones that all its passes can run on.
    pub(super) fn can_schedule_on(&self, op: Op, ir: &Ir) -> bool {
        let accepts = |step: &Step| !matches!(step, Step::Pass(pass) if !pass.accepts(op, ir));
        self.anchor.is_some() || (op.is_isolated(ir) && self.steps.iter().all(accepts))
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spell = |step: &Step| match step {
            Step::Pass(pass) => pass.text(),
            Step::Nested(inner) if f.alternate() => format!("{inner:#}"),
            Step::Nested(inner) => inner.to_string(),
        };
        let steps: Vec<String> = self.steps.iter().map(spell).collect();
        if f.alternate() && !steps.is_empty() {
            write!(f, "{}(\n  {}\n)", self.anchor(), steps.join(",\n").replace('\n', "\n  "))
        } else {
            write!(f, "{}({})", self.anchor(), steps.join(","))
        }
    }
}
