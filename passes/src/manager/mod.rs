//! Passes, the pipelines that they form, and the manager that runs those.

mod pass;
mod pipeline;
mod printing;
mod text;
mod timing;

use std::sync::Arc;

pub use pass::{AnyPass, Pass, PassInfo, PipelinePass};
pub use pipeline::Pipeline;
pub use printing::{IrPrinter, Selection};
pub use timing::{Timer, Totals};
use weft::prelude::*;

use self::pass::Action;
use self::pipeline::Step;

/// Watches passes run, to print or time them.
pub trait Instrument: Send + Sync {
    /// Whether passes may run on several functions at once. If not, the hooks are called in source
    /// order and can read the whole module.
    fn allows_threads(&self) -> bool {
        false
    }

    /// Called just before `pass` runs on `op`.
    fn before(&self, _pass: &dyn AnyPass, _op: Op, _ir: &Ir) {}

    /// Called once `pass` has run on `op` and the result has been verified.
    fn after(&self, _pass: &dyn AnyPass, _op: Op, _ir: &Ir, _outcome: &Result) {}
}

/// Runs pipelines. [`Pipeline::run`] uses one with the defaults.
#[derive(Clone)]
pub struct PassManager {
    verifies_each: bool,
    instruments: Vec<Arc<dyn Instrument>>,
}

impl Default for PassManager {
    fn default() -> Self {
        Self { verifies_each: true, instruments: Vec::new() }
    }
}

impl PassManager {
    /// Sets whether the IR is verified after each pass. It is at first.
    #[must_use]
    pub fn verify_each(mut self, verifies: bool) -> Self {
        self.verifies_each = verifies;
        self
    }

    /// Adds a watcher.
    #[must_use]
    pub fn instrument(mut self, instrument: Arc<dyn Instrument>) -> Self {
        self.instruments.push(instrument);
        self
    }

    /// Runs `pipeline` on `op`, and stops at the first error.
    pub fn run(&self, pipeline: &Pipeline, op: impl Into<Op>, rw: &mut Rewriter) -> Result {
        let op = op.into();
        if !pipeline.suits(op, rw) {
            return Err(op.error(rw, format_args!("cannot run a pipeline for '{}'", pipeline.anchor())));
        }
        pipeline.steps.iter().try_for_each(|step| match step {
            Step::Pass(pass) => self.run_pass(pass.as_ref(), op, rw),
            Step::Nested(inner) => {
                let suits = |child: Op, ir: &Ir| inner.suits(child, ir) && inner.can_schedule_on(child, ir);
                self.for_children(op, rw, suits, |child, rw| weft::with_stack(|| self.run(inner, child, rw)))
            }
        })
    }

    fn run_pass(&self, pass: &dyn AnyPass, op: Op, rw: &mut Rewriter) -> Result {
        if !pass.accepts(op, rw) {
            if !op.has::<SymbolTable>(rw) {
                let message = format_args!("cannot run '{}', which is for '{}'", pass.name(), pass.anchor());
                return Err(op.error(rw, message));
            }
            let accepts = |child: Op, ir: &Ir| child.is_isolated(ir) && pass.accepts(child, ir);
            return self.for_children(op, rw, accepts, |child, rw| self.run_pass(pass, child, rw));
        }
        if let Action::Pipeline(pipeline) = pass.action(op, rw) {
            return self.run(&pipeline, op, rw);
        }
        self.instruments.iter().for_each(|instrument| instrument.before(pass, op, rw));
        let edits = rw.edit_count();
        let outcome = pass.run(op, rw).map_err(|error| error.or_on(rw, op)).and_then(|()| {
            let blame =
                |error: Diagnostic| error.note(format_args!("found after the pass '{}'", pass.name()));
            self.check(op, edits, rw).map_err(blame)
        });
        rw.drop_stale_analyses();
        self.instruments.iter().rev().for_each(|instrument| instrument.after(pass, op, rw, &outcome));
        outcome
    }

    fn for_children(
        &self,
        parent: Op,
        rw: &mut Rewriter,
        picks: impl Fn(Op, &Ir) -> bool,
        work: impl Fn(Op, &mut Rewriter) -> Result + Sync,
    ) -> Result {
        let children = parent.regions(rw).flat_map(|region| region.ops(rw));
        let children: Vec<Op> = children.filter(|&child| picks(child, rw)).collect();
        if let Some(open) = children.iter().find(|child| !child.is_isolated(rw)) {
            return Err(open.error(rw, "cannot have a pipeline of its own: it is not isolated from above"));
        }
        let edits = rw.edit_count();
        if self.instruments.iter().all(|instrument| instrument.allows_threads()) {
            rw.for_each_isolated(&children, work).into_iter().collect::<Result>()?;
        } else {
            children.into_iter().try_for_each(|child| work(child, rw))?;
        }
        self.check(parent, edits, rw)
    }

    /// Verifies `op` if there has been an edit since there were `edits`.
    fn check(&self, op: Op, edits: u64, ir: &Ir) -> Result {
        if self.verifies_each && ir.edit_count() != edits { weft::verify(ir, op) } else { Ok(()) }
    }
}
