//! Printing the ops of a long block on several threads. The text is the same on any number of them.

use rayon::prelude::*;

use super::Printer;
use super::aliases::Aliases;
use crate::{Ir, Op};

/// About how many ops one task prints.
const BATCH: usize = 2000;
/// Room for the text of an op that seldom falls short.
const USUAL_LINE: usize = 128;
/// A batch with more text than this is not held in memory, but printed as it is written.
const LONGEST_TEXT: usize = 16 << 20;
/// How many batches for each thread make a wave. One wave is written while the next is printed.
const BATCHES_PER_THREAD: usize = 6;
/// Blocks that are indented further are not worth measuring again at each level.
const DEEPEST_INDENT: usize = 16;

pub(super) fn is_worthwhile(ir: &Ir, top: Op) -> bool {
    ir.is_threaded() && top.walk(ir).nth(2 * BATCH).is_some() && rayon::current_num_threads() > 1
}

/// How many ops `op` is and holds. Counting stops at a batch.
fn weight(ir: &Ir, op: Op) -> usize {
    match op.owned_body(ir) {
        Some(body) if !op.holds_isolated_ops(ir) => 1 + ir.body(body).ops.len(),
        _ if op.regions(ir).len() > 0 => op.walk(ir).take(BATCH).count(),
        _ => 1,
    }
}

/// Ops, and their text once it is printed, unless that is very long or depends on what is printed before it.
struct Batch {
    ops: Vec<Op>,
    text: Option<Vec<u8>>,
}

/// The ops that have been met but not written, oldest first.
#[derive(Default)]
struct Backlog {
    printed: Vec<Batch>,
    full: Vec<Batch>,
    last: Vec<Op>,
    /// The weight of `last`.
    load: usize,
}

impl<'a> Printer<'a> {
    /// Prints each of `ops` on a line of its own.
    pub(super) fn ops(&mut self, ops: impl Iterator<Item = Op>) {
        if self.is_collecting_aliases() {
            return ops.for_each(|op| self.scout_op(op));
        } else if !self.may_fork || self.indent > DEEPEST_INDENT {
            return ops.for_each(|op| self.op(op));
        }
        let mut backlog = Backlog::default();
        for op in ops {
            let weight = weight(self.ir(), op);
            if weight >= BATCH {
                self.catch_up(std::mem::take(&mut backlog)).op(op);
                continue;
            }
            backlog.last.push(op);
            backlog.load += weight;
            if backlog.load >= BATCH {
                backlog.full.push(Batch { ops: std::mem::take(&mut backlog.last), text: None });
                backlog.load = 0;
                if backlog.full.len() == BATCHES_PER_THREAD * rayon::current_num_threads() {
                    self.next_wave(&mut backlog);
                }
            }
        }
        self.catch_up(backlog);
    }

    fn catch_up(&mut self, mut backlog: Backlog) -> &mut Self {
        if !backlog.full.is_empty() {
            self.next_wave(&mut backlog);
        }
        self.write_batches(backlog.printed.into_iter().chain([Batch { ops: backlog.last, text: None }]));
        self
    }

    /// Prints the full batches on other threads, and meanwhile writes those that are printed.
    fn next_wave(&mut self, backlog: &mut Backlog) {
        let (print, mut wave) = (self.batch_printer(), std::mem::take(&mut backlog.full));
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| wave.par_iter_mut().for_each(|batch| batch.text = print(&batch.ops)));
            self.write_batches(backlog.printed.drain(..));
        });
        backlog.printed = wave;
    }

    fn write_batches(&mut self, batches: impl Iterator<Item = Batch>) {
        self.may_fork = false;
        for Batch { ops, text } in batches {
            match text {
                Some(text) => self.pass_on(&text),
                None => ops.into_iter().for_each(|op| self.op(op)),
            }
        }
        self.may_fork = true;
    }

    fn batch_printer(&self) -> impl Fn(&[Op]) -> Option<Vec<u8>> + Sync + use<'a> {
        let Self { cx, ir, options, indent, default_dialect, .. } = *self;
        let table = if let Aliases::Known(table) = &self.aliases { Some(table.clone()) } else { None };
        let namings = self.namings.clone();
        move |ops| {
            let (namings, aliases) = (namings.clone(), table.clone().map_or(Aliases::Unused, Aliases::Known));
            let mut p =
                Printer { indent, default_dialect, namings, aliases, ..Printer::new(cx, ir, options) };
            p.out.reserve(BATCH * USUAL_LINE);
            for &op in ops {
                p.op(op);
                (p.out.len() < LONGEST_TEXT).then_some(())?;
            }
            (p.distinct_numbers.is_empty() && p.resources.is_empty()).then_some(p.out)
        }
    }
}
