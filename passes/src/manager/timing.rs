//! Measuring what passes cost and what they do.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use weft::prelude::*;

use super::{AnyPass, Instrument};

/// The [`Instrument`] behind `--mlir-timing` and `--mlir-pass-statistics`.
#[derive(Default)]
pub struct Timer(Mutex<State>);

#[derive(Default)]
struct State {
    totals: Vec<Totals>,
    /// When the pass on each op began, and how many ops were in it.
    running: Map<Op, (Instant, usize)>,
}

/// The sums over all runs of the passes that have one name.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// The name of the pass, or of another stage of the work.
    pub name: &'static str,
    /// The time, on all threads together, with the verification after each run.
    pub time: Duration,
    /// How many times it ran.
    pub runs: usize,
    /// The number of ops that it was given.
    pub ops_before: usize,
    /// The number of ops that it left.
    pub ops_after: usize,
}

impl State {
    fn totals_of(&mut self, name: &'static str) -> &mut Totals {
        let index = self.totals.iter().position(|totals| totals.name == name).unwrap_or(self.totals.len());
        if index == self.totals.len() {
            self.totals.push(Totals { name, ..Totals::default() });
        }
        &mut self.totals[index]
    }
}

impl Timer {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts `time` for a stage that is no pass, such as parsing.
    pub fn add(&self, stage: &'static str, time: Duration) {
        self.state().totals_of(stage).time += time;
    }

    /// The sums so far, in the order in which each pass or stage first ended.
    pub fn totals(&self) -> Vec<Totals> {
        self.state().totals.clone()
    }

    /// A table of times.
    pub fn timing(&self) -> String {
        let all = self.totals();
        let total: f64 = all.iter().map(|totals| totals.time.as_secs_f64()).sum();
        let row =
            |seconds: f64, name| format!("  {seconds:8.4} ({:5.1}%)  {name}\n", 100.0 * seconds / total);
        let rows: String = all.iter().map(|totals| row(totals.time.as_secs_f64(), totals.name)).collect();
        let summary =
            format!("  Total Execution Time: {total:.4} seconds\n\n  ---Thread Time---  ----Name----\n");
        banner("Execution time report") + &summary + &rows + &row(total, "Total")
    }

    /// A table of op counts.
    pub fn statistics(&self) -> String {
        let mut text = banner("Pass statistics report");
        for Totals { name, runs, ops_before, ops_after, .. } in
            self.totals().into_iter().filter(|totals| totals.runs > 0)
        {
            text += &format!(
                "{name}\n  (S) {runs} runs\n  (S) {ops_before} ops before\n  (S) {ops_after} ops after\n"
            );
        }
        text
    }
}

fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{:25}... {title} ...\n{rule}\n", "")
}

impl Instrument for Timer {
    fn allows_threads(&self) -> bool {
        true
    }

    fn before(&self, _: &dyn AnyPass, op: Op, ir: &Ir) {
        let size = op.walk(ir).count();
        self.state().running.insert(op, (Instant::now(), size));
    }

    fn after(&self, pass: &dyn AnyPass, op: Op, ir: &Ir, _: &Result) {
        let (end, size) = (Instant::now(), op.walk(ir).count());
        let mut state = self.state();
        let Some((start, size_before)) = state.running.remove(&op) else { return };
        let totals = state.totals_of(pass.name());
        totals.time += end - start;
        totals.runs += 1;
        totals.ops_before += size_before;
        totals.ops_after += size;
    }
}
