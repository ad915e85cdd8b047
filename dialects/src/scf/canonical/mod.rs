//! The canonical patterns of `scf`.

mod carried;
mod conditionals;
mod counted;
mod while_loop;

pub(super) use carried::*;
pub(super) use conditionals::*;
pub(super) use counted::*;
use weft::prelude::*;
pub(super) use while_loop::*;

/// Creates an op like `op`, with other operands and result types, and hands it `op`'s regions.
fn reissue(op: Op, operands: &[Value], result_types: &[Type], rw: &mut Rewriter) -> Op {
    let state =
        OpState { operands: operands.into(), result_types: result_types.into(), ..OpState::from_op(rw, op) };
    let new = rw.before(op).create(&state);
    rw.swap_regions(op, new);
    new
}

/// Whether `block` holds nothing but its terminator.
fn does_nothing(ir: &Ir, block: Block) -> bool {
    block.first_op(ir) == block.last_op(ir)
}

/// Whether a region of `op` itself defines `value`.
fn is_local(ir: &Ir, op: Op, value: Value) -> bool {
    value.block(ir).parent_op(ir) == Some(op)
}

/// Gives the uses of `old` to what `new` builds, if there are any.
fn replace_if_used(
    old: Value,
    rw: &mut Rewriter,
    new: impl FnOnce(&mut Rewriter) -> Value,
) -> Option<Rewritten> {
    (!old.is_unused(rw)).then(|| {
        let new = new(rw);
        rw.replace_all_uses(old, new);
        Rewritten
    })
}
