//! The folds of `arith`: what an op is equal to, with nothing built.

mod cast;
mod compare;
mod float;
mod integer;

pub(super) use cast::exactly_extended;
use weft::prelude::*;

/// The operand of the `T` that defines `value`.
pub(super) fn input_of<T: OpView>(ir: &Ir, value: Value) -> Option<Value> {
    Some(value.defined_by::<T>(ir)?.into().operand(ir, 0))
}

/// The two operands of the `T` that defines `value`.
#[inline]
pub(super) fn inputs_of<T: OpView>(ir: &Ir, value: Value) -> Option<[Value; 2]> {
    let op: Op = value.defined_by::<T>(ir)?.into();
    Some([op.operand(ir, 0), op.operand(ir, 1)])
}

/// The integer `number`, in the type of the first result of `op`.
fn integer(op: Op, ir: &Ir, number: i64) -> Option<Folded> {
    Folded::integer(ir, op.result_at(ir, 0).ty(ir), number)
}
