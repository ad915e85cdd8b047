//! Printing the ops of a long block on several threads. The text is the same on any number of them.

use rayon::prelude::*;

use super::Printer;
use super::aliases::Aliases;
use crate::{Ir, Op};

/// About how many ops one task prints.
const BATCH: usize = 2000;
/// Room for the text of an op that seldom falls short.
const USUAL_LINE: usize = 128;
/// How many batches for each thread are held in memory at once.
const BATCHES_PER_THREAD: usize = 8;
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

impl Printer<'_> {
    /// Prints each of `ops` on a line of its own.
    pub(super) fn ops(&mut self, ops: impl Iterator<Item = Op>) {
        if self.is_collecting_aliases() {
            return ops.for_each(|op| self.scout_op(op));
        } else if !self.may_fork || self.indent > DEEPEST_INDENT {
            return ops.for_each(|op| self.op(op));
        }
        let (mut full, mut batch, mut load) = (Vec::new(), Vec::new(), 0);
        for op in ops {
            let weight = weight(self.ir(), op);
            if weight >= BATCH {
                self.batches(&mut full, &mut batch).op(op);
                load = 0;
                continue;
            }
            batch.push(op);
            load += weight;
            if load >= BATCH {
                full.push(std::mem::take(&mut batch));
                load = 0;
                if full.len() == BATCHES_PER_THREAD * rayon::current_num_threads() {
                    self.batches(&mut full, &mut batch);
                }
            }
        }
        self.batches(&mut full, &mut batch);
    }

    /// Prints and empties the `full` batches, and then the `last` one.
    fn batches(&mut self, full: &mut Vec<Vec<Op>>, last: &mut Vec<Op>) -> &mut Self {
        self.may_fork = false;
        if !full.is_empty() {
            for (batch, text) in full.iter().zip(self.texts(full)) {
                match text {
                    Some(text) => self.pass_on(&text),
                    None => batch.iter().for_each(|&op| self.op(op)),
                }
            }
            full.clear();
        }
        last.drain(..).for_each(|op| self.op(op));
        self.may_fork = true;
        self
    }

    /// The text of each batch, unless it depends on what is printed before it.
    fn texts(&self, batches: &[Vec<Op>]) -> Vec<Option<Vec<u8>>> {
        let Self { cx, ir, options, indent, default_dialect, ref namings, .. } = *self;
        let table = if let Aliases::Known(table) = &self.aliases { Some(table) } else { None };
        let print = |batch: &Vec<Op>| {
            let (namings, aliases) =
                (namings.clone(), table.cloned().map_or(Aliases::Unused, Aliases::Known));
            let mut p =
                Printer { indent, default_dialect, namings, aliases, ..Printer::new(cx, ir, options) };
            p.out.reserve(BATCH * USUAL_LINE);
            batch.iter().for_each(|&op| p.op(op));
            (p.distinct_numbers.is_empty() && p.resources.is_empty()).then_some(p.out)
        };
        batches.par_iter().map(print).collect()
    }
}
