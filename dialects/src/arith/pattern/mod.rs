//! The canonical patterns of `arith`.

mod cast;
mod compare;
mod integer;

pub(crate) use cast::*;
pub(super) use compare::*;
pub(super) use integer::*;
use weft::prelude::*;

use super::NegF;
use super::fold::{input_of, inputs_of};

/// `-a * -b` becomes `a * b`, and likewise for a quotient.
pub(super) fn cancel_negations(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let operands = [input_of::<NegF>(rw, op.operand(rw, 0))?, input_of::<NegF>(rw, op.operand(rw, 1))?];
    rw.set_operands(op, &operands);
    Some(Rewritten)
}

/// Replaces `op` with what `build` makes.
fn replace<R: weft::Replacement>(
    op: impl Into<Op>,
    rw: &mut Rewriter,
    build: impl FnOnce(&mut Rewriter) -> R,
) -> Option<Rewritten> {
    let new = build(rw);
    Some(rw.replace_op(op, new))
}

/// The inputs of two operands that are extended from one type by a `T` each.
fn narrow_operands<T: OpView>(ir: &Ir, op: Op) -> Option<[Value; 2]> {
    let (a, b) = (input_of::<T>(ir, op.operand(ir, 0))?, input_of::<T>(ir, op.operand(ir, 1))?);
    (a.ty(ir) == b.ty(ir)).then_some([a, b])
}

/// Builds an op of kind `def` that has one result and no properties.
fn build_plain(rw: &mut Rewriter, def: &'static weft::declare::OpDef, operands: &[Value], ty: Type) -> Value {
    let mut state = OpState::new(def);
    state.operands.extend_from_slice(operands);
    state.result_types.push(ty);
    rw.create(&state).result_at(rw, 0)
}
