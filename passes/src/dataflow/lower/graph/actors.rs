//! The firing rules. Tokens have LLVM types here, and an op of another dialect sees them cast back.

use smallvec::smallvec;
use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::dataflow::{
    self, Access, Carry, Demux, Fence, Gate, Invariant, Mux, Pack, Parallelize, Serialize, StepKind, Stream,
    Synchronize, Unpack,
};
use weft_dialects::{cf, llvm};

use super::plan::{Actor, Edge, Kind};
use super::sweep::Sweep;
use super::{memory, vectors};
use crate::dataflow::lower::emit::{Emit, Storage};
use crate::prelude::*;

impl Actor {
    fn all_outputs(&self) -> Vec<&[Edge]> {
        self.outputs.iter().map(Vec::as_slice).collect()
    }

    fn flag(&self) -> Edge {
        self.state.expect("the plan gives this kind of actor a flag")
    }

    /// A rule that takes a token from each input and gives one on each output.
    pub fn map(
        &self,
        sweep: &mut Sweep,
        rw: &mut Rewriter,
        compute: impl FnOnce(&mut Rewriter, &[Value]) -> Values,
    ) {
        sweep.fire(&self.inputs, &self.all_outputs(), rw, compute);
    }
}

/// Builds the code that fires `actor` if it can.
pub(super) fn try_actor(actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) -> Result {
    sweep.fetch(actor.inputs.iter().chain(actor.outputs.iter().flatten()).chain(&actor.state).copied(), rw);
    match actor.kind {
        Kind::Op(op) => return try_op(op, actor, sweep, rw.with_location(op.location(rw))),
        Kind::Buffer => actor.map(sweep, rw, |_, tokens| tokens.into()),
        Kind::Result { drops_later } => sweep.when_ready(&actor.inputs, rw, |sweep, rw| {
            let has_result = sweep.is_set(actor.flag(), rw);
            sweep.branch(has_result, rw, |sweep, rw, has_result| match has_result {
                false => sweep.forward(&actor.inputs, 0, &[&[actor.flag()]], rw),
                true if drops_later => sweep.forward(&actor.inputs, 0, &[], rw),
                true => {}
            });
        }),
        Kind::Send(port) => {
            let (slot, frame, outputs) = (sweep.plan.slot(actor.inputs[0]), sweep.frame, sweep.outputs);
            actor.map(sweep, rw, |rw, _| {
                let arguments =
                    [outputs, rw.i64(port as i64), slot.address(rw, frame), rw.i64(slot.storage.size as i64)];
                llvm::Call::external(rw, "weftGraphSend", &arguments, None);
                Values::new()
            });
        }
    }
    Ok(())
}

fn try_op(op: Op, actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) -> Result {
    if let Some(stream) = op.cast::<Stream>(rw) {
        count(stream, actor, sweep, rw);
    } else if op.is::<Carry>(rw) {
        carry(actor, sweep, rw);
    } else if op.is::<Invariant>(rw) {
        invariant(actor, sweep, rw);
    } else if op.is::<Gate>(rw) {
        gate(actor, sweep, rw);
    } else if op.is::<Mux>(rw) {
        let (selector, lanes) = (actor.inputs[0], &actor.inputs[1..]);
        select(op, &[selector], lanes.len(), sweep, rw, |sweep, rw, lane| {
            sweep.forward(&[selector, lanes[lane]], 1, &actor.all_outputs(), rw);
        });
    } else if op.is::<Demux>(rw) {
        select(op, &actor.inputs, actor.outputs.len(), sweep, rw, |sweep, rw, lane| {
            sweep.forward(&actor.inputs, 1, &[&actor.outputs[lane]], rw);
        });
    } else if op.is::<Synchronize>(rw) {
        actor.map(sweep, rw, |_, tokens| tokens.into());
    } else if let Some(constant) = op.cast::<dataflow::Constant>(rw) {
        let value = arith_value(constant, rw)?;
        actor.map(sweep, rw, |rw, _| smallvec![arith::Constant::of(rw, value)]);
    } else if let Some(access) = Access::of(rw, op) {
        memory::access(op, &access, actor, sweep, rw)?;
    } else if op.is::<Fence>(rw) {
        actor.map(sweep, rw, |rw, _| memory::fence(rw));
    } else if op.is::<Pack>(rw) || op.is::<Unpack>(rw) {
        vectors::repack(op, actor, sweep, rw)?;
    } else if let Some(parallelize) = op.cast::<Parallelize>(rw) {
        vectors::parallelize(parallelize, actor, sweep, rw)?;
    } else if let Some(serialize) = op.cast::<Serialize>(rw) {
        vectors::serialize(serialize, actor, sweep, rw)?;
    } else {
        compute(op, actor, sweep, rw)?;
    }
    Ok(())
}

/// The value of `constant` as `arith.constant` takes it: an integer of any sign becomes signless.
pub(super) fn arith_value(constant: dataflow::Constant, ir: &Ir) -> Result<Attribute> {
    let (value, ty) = (constant.const_value(ir), constant.value(ir).ty(ir));
    let lowered = Storage::of(ir, *constant, ty)?.ty;
    if let Some((integer, lowered)) = value.cast::<IntegerAttr>(ir).zip(lowered) {
        return Ok(*IntegerAttr::get_big(ir, lowered, &integer.to_big(ir)));
    }
    let is_number = ty.element_or_self(ir).is::<Either<AnyFloat, SignlessIntegerOrIndex>>(ir);
    if is_number && (value.is::<FloatAttr>(ir) || value.is::<DenseElementsAttr>(ir)) {
        return Ok(value);
    }
    Err(constant.error(ir, "has a value that cannot be built at run time"))
}

/// An op of another dialect, which takes one token for each operand.
fn compute(op: Op, actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) -> Result {
    if op.operand_types(rw).chain(op.result_types(rw)).any(|ty| ty == Type::NONE) {
        let gives_only_events = op.is_effect_free(rw) && op.result_types(rw).all(|ty| ty == Type::NONE);
        if !gives_only_events {
            return Err(op.error(rw, "cannot take or give an event inside a graph"));
        }
        actor.map(sweep, rw, |_, _| Values::new());
        return Ok(());
    }
    let (memories, frame) = (sweep.memories, sweep.frame);
    actor.map(sweep, rw, |rw, tokens| {
        let (mut tokens, mut state) = (tokens.iter().copied(), OpState::from_op(rw, op));
        for operand in &mut state.operands {
            let value = memories.get(operand).map(|cell| cell.load(rw, frame)).or_else(|| tokens.next());
            let ty = operand.ty(rw);
            *operand = rw.reinterpret(value.expect("each operand is a memref or a token"), ty);
        }
        let copy = rw.create(&state);
        let results = copy.results(rw).collect();
        if let Some(assertion) = copy.cast::<cf::Assert>(rw) {
            rw.within(Point::Before(copy), |rw| rw.make_fatal(assertion));
        }
        results
    });
    Ok(())
}

/// Builds `case` for the lane that the token on the first of `needed` selects, once they all have one.
fn select(
    op: Op,
    needed: &[Edge],
    lanes: usize,
    sweep: &mut Sweep,
    rw: &mut Rewriter,
    mut case: impl FnMut(&mut Sweep, &mut Rewriter, usize),
) {
    sweep.when_ready(needed, rw, |sweep, rw| {
        let selector = sweep.peek(needed[0], rw);
        if lanes == 2 {
            return sweep.branch(selector, rw, |sweep, rw, holds| case(sweep, rw, holds.into()));
        }
        let is_outside = rw.compare_with(CmpIPredicate::Uge, selector, lanes as i64);
        rw.fault_if(is_outside, op, format_args!("has a selector that is none of its {lanes} lanes"));
        for lane in 0..lanes {
            let is_selected = rw.compare_with(CmpIPredicate::Eq, selector, lane as i64);
            sweep.when(Some(is_selected), rw, |sweep, rw| case(sweep, rw, lane));
        }
    });
}

/// The rule of an actor that is in a loop: a true calls for `repeat`, and a false ends the loop.
fn follow_phase(
    actor: &Actor,
    sweep: &mut Sweep,
    rw: &mut Rewriter,
    mut repeat: impl FnMut(&mut Sweep, &mut Rewriter),
) {
    let looping = [actor.inputs[0], actor.flag()];
    sweep.when_ready(&looping, rw, |sweep, rw| {
        let phase = sweep.peek(actor.inputs[0], rw);
        sweep.branch(
            phase,
            rw,
            |sweep, rw, holds| if holds { repeat(sweep, rw) } else { sweep.forward(&looping, 0, &[], rw) },
        );
    });
}

fn carry(actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) {
    let ([phase, init, next], output) = ([0, 1, 2].map(|index| actor.inputs[index]), &actor.outputs[0]);
    follow_phase(actor, sweep, rw, |sweep, rw| sweep.forward(&[phase, next], 1, &[output], rw));
    sweep.forward(&[init], 0, &[output, &[actor.flag()]], rw);
}

fn invariant(actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) {
    let (phase, init, output, frame) = (actor.inputs[0], actor.inputs[1], &actor.outputs[0], sweep.frame);
    let copy = sweep.plan.allocate(sweep.plan.slot(init).storage);
    follow_phase(actor, sweep, rw, |sweep, rw| {
        sweep.fire(&[phase], &[output], rw, |rw, _| smallvec![copy.load(rw, frame)])
    });
    sweep.fire(&[init], &[output, &[actor.flag()]], rw, |rw, tokens| {
        copy.store(rw, frame, tokens[0]);
        tokens.into()
    });
}

fn gate(actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) {
    let (inputs, more, value, open) = (&actor.inputs, &actor.outputs[0], &actor.outputs[1], actor.flag());
    sweep.when_ready(inputs, rw, |sweep, rw| {
        let (phase, is_open) = (sweep.peek(inputs[0], rw), sweep.is_set(open, rw));
        sweep.branch(phase, rw, |sweep, rw, holds| {
            sweep.branch(is_open, rw, |sweep, rw, is_open| match (is_open, holds) {
                (false, false) => sweep.forward(inputs, 0, &[], rw),
                (false, true) => sweep.forward(inputs, 1, &[value, &[open]], rw),
                (true, true) => sweep.forward(inputs, 0, &[more, value], rw),
                (true, false) => sweep.forward(&[inputs[0], inputs[1], open], 0, &[more], rw),
            });
        });
    });
}

fn count(stream: Stream, actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) {
    let (ivs, phases, running, frame) = (&actor.outputs[0], &actor.outputs[1], [actor.flag()], sweep.frame);
    let storage = sweep.plan.slot(actor.inputs[0]).storage;
    let cells @ [current, limit, step] = [(); 3].map(|()| sweep.plan.allocate(storage));
    sweep.fire(&actor.inputs, &[&running], rw, |rw, tokens| {
        cells.iter().zip(tokens).for_each(|(cell, &token)| cell.store(rw, frame, token));
        Values::new()
    });
    sweep.when_ready(&running, rw, |sweep, rw| {
        let (iv, limit) = (current.load(rw, frame), limit.load(rw, frame));
        let goes_on = rw.compare(stream.predicate(rw), iv, limit);
        sweep.branch(goes_on, rw, |sweep, rw, holds| match holds {
            false => sweep.fire(&running, &[phases], rw, |rw, _| smallvec![arith::Constant::bool(rw, false)]),
            true => sweep.fire(&[], &[ivs, phases], rw, |rw, _| {
                let step = step.load(rw, frame);
                let next = advance(stream, iv, step, rw);
                current.store(rw, frame, next);
                smallvec![iv, arith::Constant::bool(rw, true)]
            }),
        });
    });
}

fn advance(stream: Stream, iv: Value, step: Value, rw: &mut Rewriter) -> Value {
    let (kind, ty) = (stream.step_kind(rw), iv.ty(rw));
    let width = ty.bit_width(rw).unwrap_or(64);
    if matches!(kind, StepKind::Sdiv | StepKind::Udiv) {
        let is_zero = rw.compare_with(CmpIPredicate::Eq, step, 0);
        rw.fault_if(is_zero, *stream, "divides by zero");
    } else if matches!(kind, StepKind::Shl | StepKind::Ashr | StepKind::Lshr) {
        let is_too_far = rw.compare_with(CmpIPredicate::Ugt, step, i64::from(width) - 1);
        rw.fault_if(is_too_far, *stream, "shifts by its width or more");
    }
    if kind == StepKind::Sdiv {
        let least = -(Integer::from(1) << width.saturating_sub(1));
        let least = arith::Constant::of(rw, *IntegerAttr::get_big(rw, ty, &least.to_big()));
        let (is_least, negates) =
            (rw.compare(CmpIPredicate::Eq, iv, least), rw.compare_with(CmpIPredicate::Eq, step, -1));
        let overflows = rw.and(is_least, negates);
        rw.fault_if(overflows, *stream, "overflows in a signed division");
    }
    match kind {
        StepKind::Add => rw.add(iv, step),
        StepKind::Sub => rw.sub(iv, step),
        StepKind::Mul => rw.mul(iv, step),
        StepKind::Udiv => rw.div(iv, step),
        StepKind::Sdiv => arith::DivSI::build(rw, iv, step).result(rw),
        StepKind::Shl => arith::ShLI::build(rw, iv, step).result(rw),
        StepKind::Ashr => arith::ShRSI::build(rw, iv, step).result(rw),
        StepKind::Lshr => arith::ShRUI::build(rw, iv, step).result(rw),
    }
}
