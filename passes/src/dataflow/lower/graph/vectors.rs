//! The rules of the actors between scalars and vectors, and the lanes of LLVM vectors.

use smallvec::smallvec;
use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::dataflow::{Pack, Parallelize, Serialize};
use weft_dialects::llvm;

use super::plan::{Actor, Cell};
use super::sweep::Sweep;
use crate::dataflow::lower::emit::{Emit, Storage};
use crate::prelude::*;

/// The lanes, in row-major order, of a vector or of nested arrays of vectors.
pub(super) fn lanes_of(rw: &mut Rewriter, vector: Value) -> Vec<Value> {
    let ty = vector.ty(rw);
    if let Some(array) = ty.cast::<llvm::ArrayType>(rw) {
        let rows: Values =
            (0..array.length(rw) as i64).map(|row| llvm::ExtractValue::at(rw, vector, &[row])).collect();
        return rows.into_iter().flat_map(|row| weft::with_stack(|| lanes_of(rw, row))).collect();
    }
    let count = ty.element_count(rw).unwrap_or(0);
    let lane = |lane| {
        let lane = rw.i64(lane as i64);
        llvm::ExtractElement::build(rw, vector, lane).res(rw)
    };
    (0..count).map(lane).collect()
}

/// Undoes [`lanes_of`], for the LLVM type `ty`.
pub(super) fn assemble(rw: &mut Rewriter, ty: Type, lanes: &[Value]) -> Value {
    let zero = llvm::Zero::build(rw, ty).res(rw);
    let Some(array) = ty.cast::<llvm::ArrayType>(rw) else {
        return lanes.iter().enumerate().fold(zero, |vector, (index, &lane)| {
            let index = rw.i64(index as i64);
            llvm::InsertElement::build(rw, vector, lane, index).res(rw)
        });
    };
    let rows = lanes.chunks(lanes.len() / array.length(rw) as usize).enumerate();
    rows.fold(zero, |all, (index, row)| {
        let row = weft::with_stack(|| assemble(rw, array.element(rw), row));
        llvm::InsertValue::at(rw, all, row, &[index as i64])
    })
}

/// `value` with its bits read as `ty`.
fn bitcast(rw: &mut Rewriter, value: Value, ty: Type) -> Value {
    if value.ty(rw) == ty { value } else { llvm::Bitcast::build(rw, value, ty).res(rw) }
}

/// The integer whose bits are those of `lanes`, the first least significant.
pub(super) fn pack(rw: &mut Rewriter, lanes: &[Value]) -> Value {
    let width = lanes[0].ty(rw).bit_width(rw).unwrap_or(0);
    let (narrow, wide) = (Type::integer(rw, width), Type::integer(rw, width * lanes.len() as u32));
    let zero = arith::Constant::integer(rw, wide, 0);
    lanes.iter().zip(0..).fold(zero, |packed, (&lane, index)| {
        let bits = bitcast(rw, lane, narrow);
        let bits = if narrow == wide { bits } else { arith::ExtUI::build(rw, bits, wide).out(rw) };
        let shift = rw.like(bits, index * i64::from(width));
        let bits = arith::ShLI::build(rw, bits, shift).result(rw);
        rw.or(packed, bits)
    })
}

/// Undoes [`pack`], for lanes of the LLVM type `lane`.
pub(super) fn unpack(rw: &mut Rewriter, packed: Value, lane: Type) -> Vec<Value> {
    let [width, total] = [lane, packed.ty(rw)].map(|ty| ty.bit_width(rw).unwrap_or(1).max(1));
    let narrow = Type::integer(rw, width);
    let extract = |index| {
        let shift = rw.like(packed, i64::from(index * width));
        let bits = arith::ShRUI::build(rw, packed, shift).result(rw);
        let bits = if width == total { bits } else { arith::TruncI::build(rw, bits, narrow).out(rw) };
        bitcast(rw, bits, lane)
    };
    (0..total / width).map(extract).collect()
}

/// The LLVM type of `ty`, which `op` handles and which is no event.
pub(super) fn lowered(ir: &Ir, op: Op, ty: Type) -> Result<Type> {
    Storage::of(ir, op, ty)?.ty.ok_or_else(|| op.error(ir, "cannot keep an event in memory"))
}

/// A `pack` or an `unpack`.
pub(super) fn repack(op: Op, actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) -> Result {
    let result = op.result_at(rw, 0).ty(rw);
    let (ty, lane) = (lowered(rw, op, result)?, lowered(rw, op, result.element_or_self(rw))?);
    actor.map(sweep, rw, |rw, tokens| {
        smallvec![if op.is::<Pack>(rw) {
            let lanes = lanes_of(rw, tokens[0]);
            pack(rw, &lanes)
        } else {
            let lanes = unpack(rw, tokens[0], lane);
            assemble(rw, ty, &lanes)
        }]
    });
    Ok(())
}

/// The lane that an actor is at, which starts at 0.
#[derive(Clone, Copy)]
struct Cursor {
    cell: Cell,
    frame: Value,
    lanes: i64,
}

impl Cursor {
    fn new(op: Op, vector: Value, sweep: &mut Sweep, ir: &Ir) -> Result<Self> {
        let lanes = vector.ty(ir).element_count(ir).unwrap_or(0) as i64;
        Ok(Self { cell: sweep.plan.allocate(Storage::of(ir, op, Type::I64)?), frame: sweep.frame, lanes })
    }

    fn get(self, rw: &mut Rewriter) -> Value {
        self.cell.load(rw, self.frame)
    }

    fn advance(self, rw: &mut Rewriter) {
        let (lane, one) = (self.get(rw), rw.i64(1));
        let next = rw.add(lane, one);
        self.cell.store(rw, self.frame, next);
    }

    fn reset(self, rw: &mut Rewriter) {
        let zero = rw.i64(0);
        self.cell.store(rw, self.frame, zero);
    }
}

pub(super) fn parallelize(op: Parallelize, actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) -> Result {
    let (cursor, frame) = (Cursor::new(*op, op.vector(rw), sweep, rw)?, sweep.frame);
    let vector = sweep.plan.allocate(Storage::of(rw, *op, op.vector(rw).ty(rw))?);
    let mask = sweep.plan.allocate(Storage::of(rw, *op, op.mask(rw).ty(rw))?);
    let (phase, all) = (actor.inputs[1], [0, 1, 2].map(|index| &actor.outputs[index][..]));
    let fill = |rw: &mut Rewriter, scalar: Value| {
        let (lane, active) = (cursor.get(rw), arith::Constant::bool(rw, true));
        for (cell, element) in [(vector, scalar), (mask, active)] {
            let old = cell.load(rw, frame);
            let new = llvm::InsertElement::build(rw, old, element, lane).res(rw);
            cell.store(rw, frame, new);
        }
        cursor.advance(rw);
        Values::new()
    };
    let flush = |rw: &mut Rewriter| -> Values {
        let [vector, mask] = [vector, mask].map(|cell| {
            let group = cell.load(rw, frame);
            let zero = llvm::Zero::build(rw, group.ty(rw)).res(rw);
            cell.store(rw, frame, zero);
            group
        });
        cursor.reset(rw);
        smallvec![vector, mask, arith::Constant::bool(rw, true)]
    };
    sweep.when_ready(&[phase], rw, |sweep, rw| {
        let (goes_on, lane) = (sweep.peek(phase, rw), cursor.get(rw));
        sweep.branch(goes_on, rw, |sweep, rw, goes_on| {
            let at_edge =
                rw.compare_with(CmpIPredicate::Eq, lane, if goes_on { cursor.lanes - 1 } else { 0 });
            sweep.branch(at_edge, rw, |sweep, rw, at_edge| match (goes_on, at_edge) {
                (true, false) => sweep.fire(&actor.inputs, &[], rw, |rw, tokens| fill(rw, tokens[0])),
                (true, true) => sweep.fire(&actor.inputs, &all, rw, |rw, tokens| {
                    fill(rw, tokens[0]);
                    flush(rw)
                }),
                (false, false) => sweep.fire(&[], &all, rw, |rw, _| flush(rw)),
                (false, true) => sweep.forward(&[phase], 0, &all[2..], rw),
            });
        });
    });
    Ok(())
}

/// A group stays on its edges while its lanes are sent, one a sweep.
pub(super) fn serialize(op: Serialize, actor: &Actor, sweep: &mut Sweep, rw: &mut Rewriter) -> Result {
    let cursor = Cursor::new(*op, op.vector(rw), sweep, rw)?;
    let ([vector, mask, phase], all) =
        ([0, 1, 2].map(|index| actor.inputs[index]), [0, 1].map(|index| &actor.outputs[index][..]));
    let send_lane = |sweep: &mut Sweep, rw: &mut Rewriter, lane: Value| {
        let [scalar, is_active] = [vector, mask].map(|edge| {
            let lanes = sweep.peek(edge, rw);
            llvm::ExtractElement::build(rw, lanes, lane).res(rw)
        });
        sweep.branch(is_active, rw, |sweep, rw, holds| {
            sweep.fire(&[], if holds { &all } else { &[] }, rw, |rw, _| {
                cursor.advance(rw);
                smallvec![scalar, is_active]
            });
        });
    };
    let send_group = |sweep: &mut Sweep, rw: &mut Rewriter| {
        let lane = cursor.get(rw);
        let is_past_end = rw.compare_with(CmpIPredicate::Eq, lane, cursor.lanes);
        sweep.branch(is_past_end, rw, |sweep, rw, is_past_end| match is_past_end {
            false => send_lane(sweep, rw, lane),
            true => sweep.fire(&actor.inputs, &[], rw, |rw, _| {
                cursor.reset(rw);
                Values::new()
            }),
        });
    };
    sweep.when_ready(&[phase], rw, |sweep, rw| {
        let goes_on = sweep.peek(phase, rw);
        sweep.branch(goes_on, rw, |sweep, rw, goes_on| match goes_on {
            true => sweep.when_ready(&[vector, mask], rw, send_group),
            false => sweep.forward(&[phase], 0, &all[1..], rw),
        });
    });
    Ok(())
}
