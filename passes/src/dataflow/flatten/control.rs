//! Loops and branches as actors. The events that an op affects pass through it as its values do.

use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::dataflow::{Carry, Demux, Mux, StepKind, Stream};
use weft_dialects::scf;

use super::support::parallel_ranges;
use super::{Entry, Flattener, join};
use crate::prelude::*;

/// The lanes of a `demux` on a phase.
const EXIT: usize = 0;
const AGAIN: usize = 1;

impl Flattener {
    /// The events at `places`, and then `values`.
    fn pack(&self, places: &[usize], values: &[Value]) -> Values {
        places.iter().map(|&place| self.events[place]).chain(values.iter().copied()).collect()
    }

    /// Undoes `pack`: sets the events, and returns the values.
    fn unpack(&mut self, places: &[usize], packed: &[Value]) -> Values {
        places.iter().zip(packed).for_each(|(&place, &event)| self.events[place] = event);
        packed[places.len()..].into()
    }

    pub(super) fn for_loop(&mut self, op: scf::For, rw: &mut Rewriter) -> Values {
        let ty = op.lower_bound(rw).ty(rw);
        let cast = |rw: &mut Rewriter, value, to| {
            if ty == Type::INDEX { arith::IndexCast::build(rw, value, to).out(rw) } else { value }
        };
        let [lower, upper, step] = [op.lower_bound(rw), op.upper_bound(rw), op.step(rw)].map(|bound| {
            let bound = self.tokens(bound, rw);
            cast(rw, bound, Type::I64)
        });
        let predicate = if op.unsigned_cmp(rw) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
        let stream = Stream::build(rw, lower, upper, step, StepKind::Add, predicate);
        let (iv, phase) = (cast(rw, stream.iv(rw), ty), stream.phase(rw));

        let (places, inits) = (self.events_affected_by(*op, rw), self.all_tokens(&op.init_args(rw), rw));
        let carries = open_rings(phase, &self.pack(&places, &inits), rw);
        let carried: Values = carries.iter().map(|carry| carry.output(rw)).collect();
        let lanes = steer(phase, &carried, 2, rw);
        let arguments = [&[iv], &self.unpack(&places, &lanes[AGAIN])[..]].concat();
        let next = self.within(Entry::Body { phase }, |this| this.block(op.body(rw), &arguments, rw));
        close_rings(&carries, &self.pack(&places, &next), rw);
        self.unpack(&places, &lanes[EXIT])
    }

    pub(super) fn while_loop(&mut self, op: scf::While, rw: &mut Rewriter) -> Values {
        let (places, inits) = (self.events_affected_by(*op, rw), self.all_tokens(&op.inits(rw), rw));
        // The test, which needs the phase to repeat its inputs, is also what computes it.
        let phase = rw.placeholder(Type::I1);
        let carries = open_rings(phase, &self.pack(&places, &inits), rw);
        let carried: Values = carries.iter().map(|carry| carry.output(rw)).collect();
        let arguments = self.unpack(&places, &carried);
        let (condition, exits) = self.within(Entry::Test { phase }, |this| {
            let mut forwarded = this.block(op.before_body(rw), &arguments, rw);
            let condition = forwarded.remove(0);
            let mut lanes = steer(condition, &this.pack(&places, &forwarded), 2, rw);
            let arguments = this.unpack(&places, &lanes[AGAIN]);
            let entry = Entry::Lane { selector: condition, lanes: 2, lane: AGAIN };
            let next = this.within(entry, |this| this.block(op.after_body(rw), &arguments, rw));
            close_rings(&carries, &this.pack(&places, &next), rw);
            (condition, lanes.swap_remove(EXIT))
        });
        rw.resolve_placeholder(phase, condition);
        self.unpack(&places, &exits)
    }

    /// Runs the one of `blocks` that `selector` picks. A missing block does nothing.
    pub(super) fn choice(
        &mut self,
        op: Op,
        selector: Value,
        blocks: &[Option<Block>],
        rw: &mut Rewriter,
    ) -> Values {
        let (places, lanes) = (self.events_affected_by(op, rw), blocks.len());
        let entering = steer(selector, &self.pack(&places, &[]), lanes, rw);
        let run = |(lane, block): (usize, &Option<Block>)| {
            self.unpack(&places, &entering[lane]);
            let entry = Entry::Lane { selector, lanes, lane };
            let yielded = block.map(|block| self.within(entry, |this| this.block(block, &[], rw)));
            self.pack(&places, &yielded.unwrap_or_default())
        };
        let leaving: Vec<Values> = blocks.iter().enumerate().map(run).collect();
        let merge = |index: usize| {
            let inputs: Values = leaving.iter().map(|lane| lane[index]).collect();
            Mux::build(rw, selector, &inputs, inputs[0].ty(rw)).output(rw)
        };
        let merged: Values = (0..leaving[0].len()).map(merge).collect();
        self.unpack(&places, &merged)
    }

    pub(super) fn switch(&mut self, op: scf::IndexSwitch, rw: &mut Rewriter) -> Values {
        let (cases, value) = (op.cases(rw).elements(rw).to_vec(), self.tokens(op.arg(rw), rw));
        let blocks: Vec<_> = op.regions(rw).map(|region| region.entry(rw)).collect();
        let is_case = |case: i64, rw: &mut Rewriter| {
            let case = self.index(case, rw);
            arith::CmpI::build(rw, CmpIPredicate::Eq, value, case).result(rw)
        };
        let selector = match cases[..] {
            [] => return self.block(blocks[0].expect("a switch has a default"), &[], rw),
            [only] => is_case(only, rw),
            _ => cases.iter().zip(1..).fold(self.index(0, rw), |otherwise, (&case, lane)| {
                let (matches, lane) = (is_case(case, rw), self.index(lane, rw));
                arith::Select::build(rw, matches, lane, otherwise).result(rw)
            }),
        };
        self.choice(*op, selector, &blocks, rw)
    }

    /// One copy of the body for each point, all starting from the same events.
    pub(super) fn parallel(&mut self, op: Op, rw: &mut Rewriter) -> Values {
        let ranges = parallel_ranges(op, rw).expect("the structure has been checked");
        let origin = if ranges.iter().any(Vec::is_empty) { Vec::new() } else { vec![Vec::new()] };
        let points = ranges.iter().fold(origin, |points: Vec<Vec<i64>>, range| {
            points
                .iter()
                .flat_map(|point| range.iter().map(move |&last| [point, &[last][..]].concat()))
                .collect()
        });
        let (body, places) =
            (op.region(rw, 0).entry(rw).expect("a loop has a body"), self.events_affected_by(op, rw));
        let before = self.pack(&places, &[]);
        let mut after = vec![before.clone()];
        for point in points {
            self.unpack(&places, &before);
            let point: Values = point.into_iter().map(|coordinate| self.index(coordinate, rw)).collect();
            self.block(body, &point, rw);
            after.push(self.pack(&places, &[]));
        }
        let join_copies =
            |index: usize| join(rw, &after.iter().map(|events| events[index]).collect::<Values>());
        let joined: Values = (0..places.len()).map(join_copies).collect();
        self.unpack(&places, &joined)
    }
}

fn open_rings(phase: Value, inits: &[Value], rw: &mut Rewriter) -> Vec<Carry> {
    inits.iter().map(|&init| Carry::build(rw, phase, init, init)).collect()
}

fn close_rings(carries: &[Carry], next: &[Value], rw: &mut Rewriter) {
    const FEEDBACK: usize = 2;
    carries.iter().zip(next).for_each(|(&carry, &next)| rw.set_operand(carry, FEEDBACK, next));
}

/// For each lane, where `selector` sends each of `values`.
fn steer(selector: Value, values: &[Value], lanes: usize, rw: &mut Rewriter) -> Vec<Values> {
    let outputs: Vec<Values> = values.iter().map(|&value| Demux::of(rw, selector, value, lanes)).collect();
    (0..lanes).map(|lane| outputs.iter().map(|outputs| outputs[lane]).collect()).collect()
}
