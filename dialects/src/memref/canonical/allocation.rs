//! Patterns for allocations and their scopes.

use weft::prelude::*;

use super::{replace_through_cast, with_constant_sizes};
use crate::memref::{Alloc, Alloca, AllocaScope, Dealloc, Realloc, Store, ranked_type};

/// A constant size of an `alloc` or `alloca` moves into its type.
pub(in crate::memref) fn fold_constant_sizes(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let sizes: Values = op.operands_in(rw, op.operand_field(rw, 0)).collect();
    let (ty, sizes) = with_constant_sizes(rw, ranked_type(rw, op.result_at(rw, 0)), &sizes)?;
    replace_through_cast(op, ty, rw, |rw| {
        let new = rw.create(&OpState { result_types: Types::from_slice(&[ty]), ..OpState::from_op(rw, op) });
        rw.set_operand_field(new, 0, &sizes);
        new.result_at(rw, 0)
    })
}

/// A buffer that is only written and freed need not exist.
pub(in crate::memref) fn erase_unread(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let is_blind = |site: Use| site.op.is::<Dealloc>(rw) || (site.op.is::<Store>(rw) && site.index == 1);
    let mut doomed: Vec<Op> =
        op.result_at(rw, 0).uses(rw).map(|site| is_blind(site).then_some(site.op)).collect::<Option<_>>()?;
    doomed.push(op);
    if let Some(source) = op.cast::<Realloc>(rw).map(|op| op.source(rw)) {
        Dealloc::build(rw, source);
    }
    Some(rw.erase_ops(&doomed))
}

/// Whether only the terminator follows `op`, in a region of one block.
fn comes_last(ir: &Ir, op: Op) -> bool {
    let block = op.parent_region(ir).single_block(ir);
    block.is_some_and(|block| op.next(ir).is_some() && op.next(ir) == block.terminator(ir))
}

/// Whether anything directly in the care of the scope `op` may allocate on the stack.
fn may_allocate(ir: &Ir, op: Op) -> bool {
    op.regions(ir).flat_map(|region| region.ops(ir)).any(|inner| {
        let is_on_heap = inner.is::<Alloc>(ir) || inner.is::<Realloc>(ir);
        let allocates = |effect: &Effect| effect.kind == EffectKind::Allocate && !is_on_heap;
        inner.own_effects(ir).is_none_or(|effects| effects.iter().any(allocates))
            || (!inner.has::<AutomaticAllocationScope>(ir) && weft::with_stack(|| may_allocate(ir, inner)))
    })
}

/// A scope is needless if nothing in it allocates, or if the scope around it ends just after it.
pub(in crate::memref) fn inline_scope(op: AllocaScope, rw: &mut Rewriter) -> Option<Rewritten> {
    let ends_with_parent = op.parent_op(rw)?.has::<AutomaticAllocationScope>(rw) && comes_last(rw, *op);
    (ends_with_parent || !may_allocate(rw, *op)).then(|| op.inline(rw))
}

/// If nothing runs between the end of a scope and that of the next one out, its buffers can move there.
pub(in crate::memref) fn hoist_allocas(op: AllocaScope, rw: &mut Rewriter) -> Option<Rewritten> {
    let mut outermost = *op;
    loop {
        let parent = outermost.parent_op(rw).filter(|_| comes_last(rw, outermost))?;
        if parent.has::<AutomaticAllocationScope>(rw) {
            break;
        } else if parent.is_isolated(rw) {
            return None;
        }
        outermost = parent;
    }
    let is_outside =
        |value: Value| !value.block(rw).parent_op(rw).is_some_and(|owner| outermost.contains(rw, owner));
    let is_ours = |alloca: &Alloca| {
        alloca.ancestors(rw).find(|scope| scope.is_isolated(rw) || *scope == *op) == Some(*op)
    };
    let mut allocas = if outermost == *op { return None } else { op.find_all::<Alloca>(rw) };
    allocas.retain(|alloca| is_ours(alloca) && alloca.operands(rw).all(is_outside));
    allocas.iter().for_each(|&alloca| rw.move_op(alloca, Point::Before(outermost)));
    allocas.first().map(|_| Rewritten)
}
