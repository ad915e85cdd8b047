//! `canonicalize`.

use std::sync::{Arc, Mutex, PoisonError};

use crate::greedy::RegionSimplification;
use crate::prelude::*;

/// Folds ops, applies their canonical patterns and erases dead code, until nothing changes.
#[pass(name = "canonicalize")]
pub struct Canonicalizer {
    /// The most sweeps to make; -1 for no limit.
    #[option(default = 10)]
    pub max_iterations: i64,
    /// How many patterns may fire in one sweep; -1 for a limit that follows the number of ops.
    #[option(default = -1)]
    pub max_num_rewrites: i64,
    /// How far control flow is simplified: disabled, normal or aggressive.
    #[option(default = RegionSimplification::Normal)]
    pub region_simplify: RegionSimplification,
    /// Fails if the patterns have not come to rest by then.
    pub test_convergence: bool,
    /// Starts each sweep at the first op, not the last.
    #[option(default = true)]
    pub top_down: bool,
    /// The patterns to leave out, by the names that `trace` shows.
    pub disable_patterns: Vec<String>,
    /// The only patterns to use.
    pub enable_patterns: Vec<String>,
    /// Emits a remark for each pattern that fires or declines.
    pub trace: bool,
}

impl Pass for Canonicalizer {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let mut greedy =
            Greedy::new().canonical_patterns().top_down(self.top_down).simplify_regions(self.region_simplify);
        greedy = greedy.max_iterations(self.max_iterations.try_into().unwrap_or(u32::MAX));
        if let Ok(rewrites) = self.max_num_rewrites.try_into() {
            greedy = greedy.max_rewrites(rewrites);
        }
        if !self.disable_patterns.is_empty() || !self.enable_patterns.is_empty() {
            let (disabled, enabled) = (self.disable_patterns.clone(), self.enable_patterns.clone());
            let has = |names: &[String], name: &str| names.iter().any(|other| other == name);
            greedy = greedy
                .filter(move |name| !has(&disabled, name) && (enabled.is_empty() || has(&enabled, name)));
        }
        let stop = if self.trace { run_traced(greedy, root, rw) } else { greedy.parallel().run(root, rw) };
        match stop {
            Stop::IterationLimit { firing } if self.test_convergence => {
                let error = root.error(rw, "did not reach a fixed point");
                Err(firing.iter().fold(error, |error, name| error.note(format_args!("'{name}' kept firing"))))
            }
            _ => Ok(()),
        }
    }
}

fn run_traced(greedy: Greedy, root: Op, rw: &mut Rewriter) -> Stop {
    let remarks = Arc::new(Mutex::new(Vec::new()));
    let log = remarks.clone();
    let greedy = greedy.listener(move |trace, ir| {
        let remark = Diagnostic::error(ir, trace.location, trace).with_severity(weft::Severity::Remark);
        log.lock().unwrap_or_else(PoisonError::into_inner).push(remark);
    });
    let stop = greedy.run(root, rw);
    remarks.lock().unwrap_or_else(PoisonError::into_inner).drain(..).for_each(|remark| rw.emit(remark));
    stop
}
