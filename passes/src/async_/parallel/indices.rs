//! Arithmetic on indices, in few words.

use weft_dialects::arith::{self, CmpIPredicate};

use crate::prelude::*;

macro_rules! binary {
    ($($name:ident $op:ident),*) => {$(
        pub(super) fn $name(rw: &mut Rewriter, a: Value, b: Value) -> Value {
            arith::$op::build(rw, a, b).result_at(rw, 0)
        }
    )*};
}
binary!(add AddI, sub SubI, mul MulI, div DivSI, div_ceil CeilDivSI, rem RemSI, min MinSI, max MaxSI, and AndI);

pub(super) fn compare(rw: &mut Rewriter, predicate: CmpIPredicate, a: Value, b: Value) -> Value {
    arith::CmpI::build(rw, predicate, a, b).result_at(rw, 0)
}

pub(super) fn select(rw: &mut Rewriter, condition: Value, then: Value, otherwise: Value) -> Value {
    arith::Select::build(rw, condition, then, otherwise).result_at(rw, 0)
}

/// Combines `values`, of which there is at least one, from left to right.
pub(super) fn combine(
    rw: &mut Rewriter,
    values: &[Value],
    with: fn(&mut Rewriter, Value, Value) -> Value,
) -> Value {
    values[1..].iter().fold(values[0], |total, &value| with(rw, total, value))
}
