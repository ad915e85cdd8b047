//! `verify-ref-counts`: runs each function on counts alone, along every path.
//!
//! It shares nothing with the pass that places the counts but the rules of ownership: it needs no
//! liveness, and only keeps how many references each value holds.
//!
//! Every op changes the counts by fixed amounts, so paths that disagree somewhere disagree from there to
//! each exit, where at most one of them can be right. Two states for each block therefore find any fault.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use smallvec::SmallVec;

use super::for_each_body;
use crate::prelude::*;

/// Checks that on every path each reference is released exactly once, and not used afterwards.
#[pass(name = "verify-ref-counts")]
pub struct VerifyRefCounts {}

impl Pass for VerifyRefCounts {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for_each_body(root, rw, &|function, rw| {
            super::require_lowered(function, rw)?;
            let mut entries = function.regions(rw).filter_map(|region| region.entry(rw));
            entries.try_for_each(|entry| Checker::new(rw, function).run(entry))
        })
    }
}

/// The references that each value holds.
#[derive(Clone, Default)]
struct Counts {
    /// A value with none has no entry.
    held: Map<Value, i64>,
    /// A hash of the entries that does not depend on their order.
    digest: u64,
}

impl Counts {
    fn of(&self, value: Value) -> i64 {
        self.held.get(&value).copied().unwrap_or(0)
    }

    fn set(&mut self, value: Value, count: i64) {
        let old = if count == 0 { self.held.remove(&value) } else { self.held.insert(value, count) };
        let weight = BuildHasherDefault::<DefaultHasher>::default().hash_one(value) | 1;
        let change = count.wrapping_sub(old.unwrap_or(0)) as u64;
        self.digest = self.digest.wrapping_add(weight.wrapping_mul(change));
    }
}

/// Where a path goes on: at the start of a block, or after an op with regions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Block(Block),
    After(Op),
}

/// How many of a path's last steps an error shows.
const SHOWN_STEPS: usize = 12;

/// One step of a path: the op that led to a place, and the step before.
struct Step {
    from: Op,
    to: Place,
    previous: Option<usize>,
}

struct Checker<'a> {
    ir: &'a Ir,
    function: Op,
    steps: Vec<Step>,
    pending: Vec<(usize, Counts)>,
    /// A digest of each state in which a place was reached.
    seen: Map<Place, SmallVec<[u64; 2]>>,
    /// The present path's last step, and its counts.
    step: Option<usize>,
    counts: Counts,
}

impl<'a> Checker<'a> {
    fn new(ir: &'a Ir, function: Op) -> Self {
        let (steps, pending, seen, counts) = Default::default();
        Self { ir, function, steps, pending, seen, step: None, counts }
    }

    fn run(mut self, entry: Block) -> Result {
        self.follow(Place::Block(entry))?;
        while let Some((step, counts)) = self.pending.pop() {
            (self.step, self.counts) = (Some(step), counts);
            self.follow(self.steps[step].to)?;
        }
        Ok(())
    }

    /// Runs the ops from `place` to the next that may go several ways.
    fn follow(&mut self, place: Place) -> Result {
        let ir = self.ir;
        let (block, mut cursor) = match place {
            Place::Block(block) => {
                block.arguments(ir).try_for_each(|argument| self.define(argument, 1))?;
                (block, block.first_op(ir))
            }
            Place::After(op) => {
                self.define_results(op)?;
                if op.next(ir).is_none() {
                    return self.end_block(op);
                }
                (op.block(ir), op.next(ir))
            }
        };
        while let Some(op) = cursor {
            self.use_operands(op)?;
            if op.region_count(ir) > 0 && !op.is_isolated(ir) {
                self.enter_regions(op, None, op);
                return Ok(());
            }
            self.define_results(op)?;
            cursor = op.next(ir);
        }
        match block.last_op(ir) {
            Some(last) => self.end_block(last),
            None => self.leave_region(block, block.parent_op(ir).unwrap_or(self.function)),
        }
    }

    fn define(&mut self, value: Value, count: i64) -> Result {
        if !value.ty(self.ir).is_counted(self.ir) {
            return Ok(());
        }
        if self.counts.of(value) > 0 {
            let at = self.step.map_or(self.function, |step| self.steps[step].from);
            return Err(self.fault(at, value, "leaks a reference on the way round a loop"));
        }
        self.counts.set(value, count);
        Ok(())
    }

    fn define_results(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let mut counted = op.results(ir).filter(|result| result.ty(ir).is_counted(ir));
        counted.try_for_each(|result| self.define(result, i64::from(!op.lends_results(ir))))
    }

    fn use_operands(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if let Some(change) = op.cast::<CountChangeOp>(ir).map(|op| op.change(ir)) {
            let value = op.operand(ir, 0);
            if change < 0 {
                return self.release(op, value, -change);
            }
            self.require_alive(op, value)?;
            self.counts.set(value, self.counts.of(value).saturating_add(change));
            return Ok(());
        }
        let counted = op.operands(ir).enumerate().filter(|(_, value)| value.ty(ir).is_counted(ir));
        counted.clone().try_for_each(|(_, value)| self.require_alive(op, value))?;
        let mut taken = counted.filter(|&(index, _)| op.takes_reference(ir, index));
        taken.try_for_each(|(_, value)| self.release(op, value, 1))
    }

    /// A value is alive if it holds a reference, or was lent by values that are all alive.
    fn require_alive(&self, op: Op, value: Value) -> Result {
        let ir = self.ir;
        let (mut pending, mut met) = (Values::from_slice(&[value]), Set::default());
        while let Some(next) = pending.pop() {
            if self.counts.of(next) == 0 && met.insert(next) {
                let Some(lender) = next.defining_op(ir).filter(|lender| lender.lends_results(ir)) else {
                    return Err(self.fault(op, value, "uses a value after its release"));
                };
                pending.extend(lender.operands(ir).filter(|operand| operand.ty(ir).is_counted(ir)));
            }
        }
        Ok(())
    }

    fn release(&mut self, op: Op, value: Value, count: i64) -> Result {
        let left = self.counts.of(value) - count;
        if left < 0 {
            return Err(self.fault(op, value, "releases a reference twice"));
        }
        self.counts.set(value, left);
        Ok(())
    }

    fn end_block(&mut self, last: Op) -> Result {
        let ir = self.ir;
        if last.successor_count(ir) == 0 {
            return self.leave_region(last.block(ir), last);
        }
        // A coroutine keeps its references while it is suspended, and the runtime never destroys one.
        let resumption = last.cast::<SuspensionOp>(ir).map(|op| op.resumption(ir));
        let edges = resumption.map_or(0..last.successor_count(ir), |index| index..index + 1);
        for index in edges.clone().rev() {
            let for_next_edge = if index > edges.start { self.counts.clone() } else { Counts::default() };
            let passed = last.cast::<BranchOp>(ir).map(|branch| branch.forwarded_values(ir, index));
            for value in passed.into_iter().flatten().filter(|value| value.ty(ir).is_counted(ir)) {
                self.release(last, value, 1)?;
            }
            let counts = std::mem::replace(&mut self.counts, for_next_edge);
            self.go(last, Place::Block(last.successor(ir, index)), counts);
        }
        Ok(())
    }

    /// The values of a region end with it. Those from outside may go on.
    fn leave_region(&mut self, block: Block, last: Op) -> Result {
        let (ir, region) = (self.ir, block.region(self.ir));
        let is_leaked = |value: &Value| self.counts.of(*value) > 0;
        if self.counts.held.keys().any(|value| value.block(ir).region(ir) == region) {
            let defined =
                |block: Block| block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir)));
            if let Some(value) = region.blocks(ir).flat_map(defined).find(is_leaked) {
                return Err(self.fault(last, value, "leaks a reference"));
            }
        }
        if let Some(parent) = region.parent_op(ir).filter(|&parent| parent != self.function) {
            self.enter_regions(parent, parent.regions(ir).position(|other| other == region), last);
        }
        Ok(())
    }

    /// Goes each way that `op` may from its region number `from`, or from its start. An op that does not
    /// say may run its regions in any order and any number of times.
    fn enter_regions(&mut self, op: Op, from: Option<usize>, source: Op) {
        let ir = self.ir;
        let targets: Vec<Option<usize>> = match op.cast::<RegionBranchOp>(ir) {
            Some(op) => {
                op.edges(ir).into_iter().filter(|edge| edge.from == from).map(|edge| edge.to).collect()
            }
            None => (0..op.region_count(ir)).map(Some).chain([None]).collect(),
        };
        for target in targets.into_iter().rev() {
            let entry = target.and_then(|index| op.region(ir, index).entry(ir));
            self.go(source, entry.map_or(Place::After(op), Place::Block), self.counts.clone());
        }
    }

    fn go(&mut self, from: Op, to: Place, counts: Counts) {
        let (digest, seen) = (counts.digest, self.seen.entry(to).or_default());
        if seen.len() < 2 && !seen.contains(&digest) {
            seen.push(digest);
            self.pending.push((self.steps.len(), counts));
            self.steps.push(Step { from, to, previous: self.step });
        }
    }

    fn fault(&self, op: Op, value: Value, message: &str) -> Diagnostic {
        let ir = self.ir;
        let defined = format_args!("the {} is defined here", value.ty(ir).display(ir));
        let mut error = op.error(ir, message).note_at(ir, value.location(ir), defined);
        let path = std::iter::successors(self.step, |&step| self.steps[step].previous);
        let choices = path.filter_map(|step| self.describe(&self.steps[step]));
        let mut choices: Vec<(Op, String)> = choices.collect();
        if choices.len() > SHOWN_STEPS {
            error =
                error.note(format_args!("the path starts with {} more choices", choices.len() - SHOWN_STEPS));
            choices.truncate(SHOWN_STEPS);
        }
        choices.into_iter().rev().fold(error, |error, (op, choice)| {
            error.note_at(ir, op.location(ir), format_args!("on the path where '{}' {choice}", op.name(ir)))
        })
    }

    /// The choice that `step` made, unless it had none.
    fn describe(&self, step: &Step) -> Option<(Op, String)> {
        let (ir, from) = (self.ir, step.from);
        match step.to {
            Place::After(op) => Some((op, "ends".into())),
            Place::Block(block) if block.is_entry(ir) => {
                let parent = block.parent_op(ir)?;
                let index = parent.regions(ir).position(|region| region == block.region(ir))?;
                Some((parent, format!("enters region #{index}")))
            }
            Place::Block(_) if from.successor_count(ir) == 1 || from.is::<SuspensionOp>(ir) => None,
            Place::Block(block) => {
                let index = from.successors(ir).position(|successor| successor == block)?;
                Some((from, format!("goes to successor #{index}")))
            }
        }
    }
}
