//! Minima and maxima, from comparisons and choices.

use weft::declare::{OpDef, Property};
use weft::prelude::*;
use weft_dialects::arith::{self, CmpFPredicate as F, CmpIPredicate as I, FastMathFlags};

use super::Expansion;
use super::emit::Emit;

pub(super) const EXTREMES: &[(&OpDef, Expansion)] = &[
    (arith::MaxSI::DEF, |op, rw| integer(op, rw, I::Sgt)),
    (arith::MaxUI::DEF, |op, rw| integer(op, rw, I::Ugt)),
    (arith::MinSI::DEF, |op, rw| integer(op, rw, I::Slt)),
    (arith::MinUI::DEF, |op, rw| integer(op, rw, I::Ult)),
    (arith::MaximumF::DEF, |op, rw| keeping_nan(op, rw, F::Ugt)),
    (arith::MinimumF::DEF, |op, rw| keeping_nan(op, rw, F::Ult)),
    (arith::MaxNumF::DEF, |op, rw| Some(float(op, rw, F::Ugt, 0))),
    (arith::MinNumF::DEF, |op, rw| Some(float(op, rw, F::Ult, 0))),
];

fn integer(op: Op, rw: &mut Rewriter, wins: I) -> Option<Value> {
    let (a, b) = (op.operand(rw, 0), op.operand(rw, 1));
    let a_wins = rw.cmpi(wins, a, b);
    Some(rw.select(a_wins, a, b))
}

/// The left operand if it `wins`, which any NaN makes it do; but the right if the one at `watched` is NaN.
fn float(op: Op, rw: &mut Rewriter, wins: F, watched: usize) -> Value {
    let (a, b, watched) = (op.operand(rw, 0), op.operand(rw, 1), op.operand(rw, watched));
    let a_wins = rw.cmpf(wins, a, b);
    let winner = rw.select(a_wins, a, b);
    let is_nan = rw.cmpf(F::Uno, watched, watched);
    rw.select(is_nan, b, winner)
}

fn keeping_nan(op: Op, rw: &mut Rewriter, wins: F) -> Option<Value> {
    let winner = float(op, rw, wins, 1);
    if FastMathFlags::decode(rw, op.attribute(rw, "fastmath")?)?.contains(FastMathFlags::NSZ) {
        return Some(winner);
    }
    // The two zeros compare as equal, yet `-0.0` is the smaller.
    let (a, b) = (op.operand(rw, 0), op.operand(rw, 1));
    let (is_tie, is_negative) = (rw.cmpf(F::Oeq, a, b), rw.sign_bit(a));
    let by_sign = if wins == F::Ugt { rw.select(is_negative, b, a) } else { rw.select(is_negative, a, b) };
    Some(rw.select(is_tie, by_sign, winner))
}
