//! Printing the ops of a long block on several threads. The text is the same on any number of them.

use std::convert::Infallible;
use std::iter::{Peekable, from_fn};
use std::ops::ControlFlow::Continue;

use super::Printer;
use super::aliases::Aliases;
use crate::{Ir, Op, work_ahead};

/// About how many ops one task prints.
const BATCH: usize = 2000;
/// Room for the text of an op that seldom falls short.
const USUAL_LINE: usize = 128;
/// A batch with more text than this is not held in memory, but printed as it is written.
const LONGEST_TEXT: usize = 16 << 20;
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

/// The next ops that are light, up to about a batch of them.
fn next_batch(ops: &mut Peekable<impl Iterator<Item = (Op, usize)>>) -> Vec<Op> {
    let (mut batch, mut load) = (Vec::new(), 0);
    while let Some((op, weight)) = ops.next_if(|&(_, weight)| weight < BATCH && load < BATCH) {
        batch.push(op);
        load += weight;
    }
    batch
}

impl<'a> Printer<'a> {
    /// Prints each of `ops` on a line of its own.
    pub(super) fn ops(&mut self, ops: impl Iterator<Item = Op>) {
        if self.is_collecting_aliases() {
            return ops.for_each(|op| self.scout_op(op));
        } else if !self.may_fork || self.indent > DEEPEST_INDENT {
            return ops.for_each(|op| self.op(op));
        }
        let ir = self.ir();
        let mut ops = ops.map(|op| (op, weight(ir, op))).peekable();
        loop {
            self.batches(&mut from_fn(|| Some(next_batch(&mut ops)).filter(|batch| !batch.is_empty())));
            // A heavy op shares out its own blocks.
            let Some((heavy, _)) = ops.next() else { return };
            self.op(heavy);
        }
    }

    fn batches(&mut self, batches: &mut dyn Iterator<Item = Vec<Op>>) {
        let (Some(first), second) = (batches.next(), batches.next()) else { return };
        self.may_fork = false;
        if let Some(second) = second {
            let print = self.batch_printer();
            let work = |batch: Vec<Op>| print(&batch).ok_or(batch);
            let Continue(()) = work_ahead([first, second].into_iter().chain(batches), work, |printed| {
                match printed {
                    Ok(text) => self.pass_on(&text),
                    Err(batch) => batch.into_iter().for_each(|op| self.op(op)),
                }
                Continue::<Infallible>(())
            });
        } else {
            first.into_iter().for_each(|op| self.op(op));
        }
        self.may_fork = true;
    }

    /// What gives the text of some ops, unless that is very long or depends on what is printed before it.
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
