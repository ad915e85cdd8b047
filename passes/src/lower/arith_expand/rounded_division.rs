//! Divisions that round up or down, from those that round toward zero.

use weft::prelude::*;
use weft_dialects::arith::CmpIPredicate::{self, Eq, Ne, Slt};
use weft_dialects::arith::{AddI, AndI, DivSI, DivUI, MulI, SubI};

use super::emit::Emit;

/// `a == 0 ? 0 : (a - 1) / b + 1`.
pub(super) fn ceil_unsigned(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (a, b) = (op.operand(rw, 0), op.operand(rw, 1));
    let zero = rw.integer_like(a, 0);
    let is_zero = rw.cmpi(Eq, a, zero);
    let one = rw.integer_like(a, 1);
    let less = rw.binary::<SubI>(a, one);
    let quotient = rw.binary::<DivUI>(less, b);
    let more = rw.binary::<AddI>(quotient, one);
    Some(rw.select(is_zero, zero, more))
}

/// One more than the quotient, if that is inexact and the signs agree.
pub(super) fn ceil_signed(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (a, b) = (op.operand(rw, 0), op.operand(rw, 1));
    let (zero, one) = (rw.integer_like(a, 0), rw.integer_like(a, 1));
    let (quotient, is_inexact) = divide(rw, a, b);
    let needs_step = inexact_with_signs(rw, is_inexact, Eq, [a, b], zero);
    let stepped = rw.binary::<AddI>(quotient, one);
    Some(rw.select(needs_step, stepped, quotient))
}

/// One less than the quotient, if that is inexact and the signs differ.
pub(super) fn floor_signed(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (a, b) = (op.operand(rw, 0), op.operand(rw, 1));
    let (quotient, is_inexact) = divide(rw, a, b);
    let zero = rw.integer_like(a, 0);
    let needs_step = inexact_with_signs(rw, is_inexact, Ne, [a, b], zero);
    let stepped = rw.with_integer::<AddI>(quotient, -1);
    Some(rw.select(needs_step, stepped, quotient))
}

/// The signed quotient, and whether it is inexact.
fn divide(rw: &mut Rewriter, a: Value, b: Value) -> (Value, Value) {
    let quotient = rw.binary::<DivSI>(a, b);
    let product = rw.binary::<MulI>(quotient, b);
    (quotient, rw.cmpi(Ne, a, product))
}

fn inexact_with_signs(
    rw: &mut Rewriter,
    is_inexact: Value,
    relation: CmpIPredicate,
    operands: [Value; 2],
    zero: Value,
) -> Value {
    let [a_sign, b_sign] = operands.map(|operand| rw.cmpi(Slt, operand, zero));
    let signs_relate = rw.cmpi(relation, a_sign, b_sign);
    rw.binary::<AndI>(is_inexact, signs_relate)
}
