//! The stack of an inlined function: its own slots, and the copies of arguments passed by value.

use weft::prelude::*;

use super::parameter_attribute;
use crate::llvm::*;

/// The type that the parameter at `index` is a copy of, and its layout.
pub(super) fn copied_layout(function: Func, ir: &Ir, index: usize) -> Option<(Type, Layout)> {
    let ty = parameter_attribute(function, ir, index, "llvm.byval")?.cast::<TypeAttr>(ir)?.value(ir);
    Some((ty, Layout::of(ir, ty)?))
}

fn promised_alignment(function: Func, ir: &Ir, index: usize) -> Option<u64> {
    Some(parameter_attribute(function, ir, index, "llvm.align")?.cast::<IntegerAttr>(ir)?.value(ir) as u64)
}

/// Copies what `argument` points to, if the parameter is passed by value and the callee could tell.
pub(super) fn pass_by_value(
    callee: Func,
    rw: &mut Rewriter,
    call: Op,
    index: usize,
    argument: Value,
) -> Option<Value> {
    let (ty, layout) = copied_layout(callee, rw, index)?;
    let alignment = promised_alignment(callee, rw, index).unwrap_or(1).max(layout.align);
    let only_reads = callee
        .memory_effects(rw)
        .is_some_and(|effects| matches!(effects.arguments(rw), ModRef::None | ModRef::Read));
    if only_reads && (alignment == layout.align || align(rw, argument, alignment) >= Some(alignment)) {
        return None;
    }
    rw.with_location(argument.location(rw));
    let copy = rw.within(Point::Start(frame_entry(rw, call)), |rw| {
        let one = Constant::integer(rw, Type::I64, 1);
        Alloca::build(rw, one, ty, argument.ty(rw))
    });
    copy.set_alignment(rw, Some(alignment));
    let size = Constant::integer(rw, Type::I64, layout.size as i64);
    Memcpy::build(rw, copy.res(rw), argument, size, false);
    Some(copy.res(rw))
}

/// The alignment that `pointer` is known to have, once a stack slot has been raised to `wanted`.
fn align(rw: &mut Rewriter, pointer: Value, wanted: u64) -> Option<u64> {
    match pointer.definition(rw) {
        Definition::Argument(block, index) => {
            promised_alignment(block.parent_op(rw).filter(|_| block.is_entry(rw))?.cast(rw)?, rw, index)
        }
        Definition::Result(op, _) if let Some(slot) = op.cast::<Alloca>(rw) => {
            slot.set_alignment(rw, slot.alignment(rw).max(Some(wanted)));
            slot.alignment(rw)
        }
        Definition::Result(op, _) => {
            op.lookup_symbol(rw, op.cast::<AddressOf>(rw)?.global_name(rw))?.cast::<Global>(rw)?.alignment(rw)
        }
    }
}

/// The first block of the nearest region around `call` that has a stack frame of its own.
fn frame_entry(ir: &Ir, call: Op) -> Block {
    let has_frame = |op: Op| op.might_have::<IsolatedFromAbove>(ir) || op.has::<AutomaticAllocationScope>(ir);
    let frame =
        call.parent_region(ir).ancestors(ir).find(|region| region.parent_op(ir).is_none_or(has_frame));
    frame.and_then(|region| region.entry(ir)).unwrap_or_else(|| call.block(ir))
}

/// Keeps the stack from growing when `blocks` run in a loop. A slot of fixed size moves to the start
/// of the caller and is marked as live for just this call; any other is given back at each return.
pub(super) fn settle_slots(rw: &mut Rewriter, call: Op, blocks: &[Block]) {
    let slots: Vec<Alloca> =
        blocks.iter().flat_map(|block| block.walk(rw)).filter_map(|op| op.cast(rw)).collect();
    let (mut marked, mut has_dynamic) = (Vec::new(), false);
    for slot in slots {
        let (count, pointer) = (slot.array_size(rw), slot.res(rw));
        let Some(number) = count.constant_integer(rw).filter(|_| slot.block(rw) == blocks[0]) else {
            has_dynamic = true;
            continue;
        };
        if number != 0
            && !pointer.users(rw).any(|user| user.is::<LifetimeStart>(rw) || user.is::<LifetimeEnd>(rw))
        {
            LifetimeStart::build(rw.before(slot), pointer);
            marked.push(pointer);
        }
        rw.move_op(slot, Point::Start(frame_entry(rw, call)));
        let ty = count.ty(rw);
        let count = Constant::integer(rw.before(slot), ty, number);
        rw.set_operand(slot, 0, count);
    }
    rw.with_location(call.location(rw)).at(Point::Start(blocks[0]));
    let saved = has_dynamic.then(|| StackSave::build(rw, ptr(rw)).res(rw));
    for block in blocks {
        let Some(exit) = block.last_op(rw).filter(|last| last.has::<ReturnLike>(rw)) else { continue };
        rw.at(Point::Before(exit));
        saved.into_iter().for_each(|saved| _ = StackRestore::build(rw, saved));
        marked.iter().for_each(|&pointer| _ = LifetimeEnd::build(rw, pointer));
    }
}
