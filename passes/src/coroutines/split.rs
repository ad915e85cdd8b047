//! Making the two functions of a coroutine.

use weft::DominatorTree;
use weft_dialects::{async_, llvm};

use super::anatomy::Coroutine;
use super::buffers::{self, Buffers};
use super::emit;
use super::frame::{self, Frame, STATE_OFFSET, Slot};
use super::segments::{Crossing, Segments};
use crate::greedy::erase_unreachable_blocks;
use crate::prelude::*;

/// Leaves the start of `coroutine` in its function, and puts the rest in a new one called `name`.
pub fn split(coroutine: &Coroutine, name: StringAttr, rw: &mut Rewriter) -> Result {
    let (function, handle) = (coroutine.function, coroutine.handle);
    let mut buffers = place_buffers(coroutine, rw)?;
    let frame_buffers: Vec<Value> = buffers.iter().map(|slot| slot.tenants[0]).collect();
    let promise = coroutine
        .promise
        .and_then(|promise| frame_buffers.iter().position(|&buffer| buffer == promise.result_at(rw, 0)));
    let promise = promise.map(|position| buffers.remove(position));
    for free in function.find_all::<llvm::CoroFree>(rw) {
        rw.replace_op(free, free.operand(rw, 1));
    }

    let segments = Segments::new(coroutine, rw);
    let mut crossings = segments.crossings(rw);
    let recomputed: Set<Value> = frame_buffers.iter().copied().chain([handle]).collect();
    crossings.retain(|crossing| !recomputed.contains(&crossing.value));
    let mut seen = Set::default();
    let saved = crossings.iter().map(|crossing| crossing.value);
    let saved: Vec<Value> = saved.filter(|&value| !is_constant(value, rw) && seen.insert(value)).collect();
    buffers.extend(frame::share_slots(&saved, &crossings, &segments.order, rw)?);
    let frame = Frame::new(promise, buffers);

    fill_frame(coroutine, name, &saved, &frame, rw);
    let (resume, mapping) = copy_for_resuming(coroutine, name, &crossings, &frame, rw);
    let start = Point::Start(coroutine.start);
    let memory = handle.defining_op(rw).expect("the handle is a result").operand(rw, 1);
    finish(coroutine, function, &Mapping::default(), (memory, start), &frame_buffers, &frame, rw);
    let entry = resume.body(rw).entry(rw).expect("it was given a block");
    finish(
        coroutine,
        resume,
        &mapping,
        (entry.argument(rw, 0), Point::Start(entry)),
        &frame_buffers,
        &frame,
        rw,
    );
    drop_coroutine_marker(function, rw);
    Ok(())
}

/// Whether `value` is cheaper to make again than to save.
fn is_constant(value: Value, ir: &Ir) -> bool {
    value.defining_op(ir).is_some_and(|op| {
        op.has::<ConstantLike>(ir) || op.is::<llvm::CoroSize>(ir) || op.is::<llvm::CoroAlign>(ir)
    })
}

/// Moves the stack buffers that cannot be in the frame to the heap, and returns slots for those
/// that must be. One that no suspension follows stays on the stack.
fn place_buffers(coroutine: &Coroutine, rw: &mut Rewriter) -> Result<Vec<Slot>> {
    let function = coroutine.function;
    let Buffers { fixed, mut dynamic } = Buffers::find(function, rw)?;
    let mut slots = Vec::new();
    if !fixed.is_empty() {
        let (exposed, dominators) =
            (blocks_before_suspensions(coroutine, rw), DominatorTree::new(rw, function.body(rw)));
        for (alloca, layout) in fixed.into_iter().filter(|(alloca, _)| exposed.contains(&alloca.block(rw))) {
            let address = alloca.result_at(rw, 0);
            let has_frame = |user: Op| {
                user.is::<llvm::CoroId>(rw) || dominators.dominates(coroutine.start, user.block(rw))
            };
            if address.users(rw).all(has_frame) {
                slots.push(Slot { layout, tenants: vec![address] });
            } else {
                dynamic.push(alloca);
            }
        }
    }
    if let Some(promise) = coroutine.promise.filter(|promise| dynamic.contains(promise)) {
        return Err(promise.error(
            rw,
            "is a promise, so it needs a constant size and no use before 'llvm.intr.coro.begin'",
        ));
    }
    buffers::move_out_of_coroutine(function, &dynamic, rw)?;
    Ok(slots)
}

fn blocks_before_suspensions(coroutine: &Coroutine, ir: &Ir) -> Set<Block> {
    let mut pending: Vec<Block> =
        coroutine.suspensions.iter().map(|suspension| suspension.fork.block(ir)).collect();
    let mut found = Set::default();
    while let Some(block) = pending.pop() {
        if found.insert(block) {
            pending.extend(block.predecessors(ir));
        }
    }
    found
}

/// Stores the resume function, each saved value as soon as it exists, and the state before each suspension.
fn fill_frame(coroutine: &Coroutine, resume: StringAttr, saved: &[Value], frame: &Frame, rw: &mut Rewriter) {
    let store = |rw: &mut Rewriter, value, offset| {
        let address = emit::offset(rw, coroutine.handle, offset);
        llvm::Store::build(rw, value, address);
    };
    let dominators = DominatorTree::new(rw, coroutine.function.body(rw));
    for &value in saved {
        let point = match value.definition(rw) {
            _ if !dominators.dominates(coroutine.start, value.block(rw)) => Point::Start(coroutine.start),
            Definition::Result(op, _) => Point::After(op),
            Definition::Argument(block, _) => Point::Start(block),
        };
        let location = value.location(rw);
        store(rw.at(point).with_location(location), value, frame.offsets[&value]);
    }
    let address =
        llvm::AddressOf::symbol(rw.before(coroutine.function).at(Point::Start(coroutine.start)), resume);
    store(rw, address, 0);
    for (suspension, state) in coroutine.suspensions.iter().zip(0..) {
        let state = llvm::Constant::integer(rw.before(suspension.save), Type::I32, state);
        store(rw, state, STATE_OFFSET);
    }
}

/// Copies the coroutine into a function that starts at the suspension that the frame names, loads
/// the values that cross one, and returns where the coroutine ends.
fn copy_for_resuming(
    coroutine: &Coroutine,
    name: StringAttr,
    crossings: &[Crossing],
    frame: &Frame,
    rw: &mut Rewriter,
) -> (llvm::Func, Mapping) {
    let ty = llvm::FuncType::fixed(rw, &[llvm::ptr(rw)], None);
    let resume = llvm::Func::build(rw.after(coroutine.function), name, ty);
    resume.set_linkage(rw, llvm::Linkage::Internal);
    let (body, entry, mut mapping) = (resume.body(rw), resume.add_entry(rw), Mapping::default());
    let handle = entry.argument(rw, 0);
    rw.clone_region(coroutine.function.body(rw), body, None, &mut mapping);

    let originals = coroutine.function.body(rw).ops(rw);
    let copies: Map<Op, Op> = originals.zip(body.ops(rw)).collect();
    let mut reloaded = Map::default();
    for &Crossing { value, user, head } in crossings {
        let copy = *reloaded.entry((value, head)).or_insert_with(|| {
            rw.before(copies[&user.op]).at(Point::Start(mapping.block(head)));
            match frame.offsets.get(&value) {
                Some(&offset) => {
                    let address = emit::offset(rw, handle, offset);
                    emit::load(rw, value.ty(rw), address)
                }
                None => {
                    let constant = value.defining_op(rw).expect("what is not saved is a constant");
                    rw.clone_op(constant, &mut Mapping::default()).result_at(rw, 0)
                }
            }
        });
        rw.set_operand(copies[&user.op], user.index, copy);
    }

    let exit = rw.before(coroutine.function).append_block(body, &[]);
    llvm::Return::build(rw.at(Point::End(exit)), None);
    for end in coroutine
        .function
        .body(rw)
        .blocks(rw)
        .filter(|block| coroutine.ends.contains(block))
        .collect::<Vec<_>>()
    {
        let edges: Vec<Use> = mapping.block(end).uses(rw).collect();
        edges.into_iter().for_each(|edge| rw.set_successor(edge.op, edge.index, exit));
    }

    let address = emit::offset(rw.at(Point::End(entry)), handle, STATE_OFFSET);
    let state = emit::load(rw, Type::I32, address);
    let targets: Vec<Block> =
        coroutine.suspensions.iter().map(|suspension| mapping.block(suspension.resume)).collect();
    emit::jump_table(rw, state, if targets.is_empty() { std::slice::from_ref(&exit) } else { &targets });
    (resume, mapping)
}

/// Removes what is left of the coroutine ops from `function`, which `mapping` maps the coroutine to.
/// The frame is at `memory` from the point `start` on.
fn finish(
    coroutine: &Coroutine,
    function: llvm::Func,
    mapping: &Mapping,
    (memory, start): (Value, Point),
    frame_buffers: &[Value],
    frame: &Frame,
    rw: &mut Rewriter,
) {
    rw.replace_all_uses(mapping.value(coroutine.handle), memory);
    for buffer in frame_buffers {
        let address = emit::offset(rw.at(start), memory, frame.offsets[buffer]);
        rw.replace_all_uses(mapping.value(*buffer), address);
    }
    for suspension in &coroutine.suspensions {
        let leave = mapping.block(suspension.leave);
        let fork = leave.uses(rw).next().expect("the fork leads here").op;
        llvm::Br::build(rw.before(fork), leave, &[]);
        rw.erase_op(fork);
    }
    let mut leftovers = Vec::new();
    for op in function.walk(rw).collect::<Vec<_>>() {
        let number = match op.name(rw).strip_prefix("llvm.intr.coro.") {
            Some("size") => frame.layout.size,
            Some("align") => frame.layout.align,
            // It says whether this is the resume function, which has returned by then.
            Some("end") => 0,
            Some(_) => {
                leftovers.push(op);
                continue;
            }
            None => continue,
        };
        let results: Values = op
            .result_types(rw)
            .collect::<Types>()
            .into_iter()
            .map(|ty| llvm::Constant::integer(rw.before(op), ty, number as i64))
            .collect();
        rw.replace_op(op, &results[..]);
    }
    leftovers.extend(frame_buffers.iter().filter_map(|&buffer| mapping.value(buffer).defining_op(rw)));
    rw.erase_ops(&leftovers);
    erase_unreachable_blocks(&[function.body(rw)], rw);
}

/// Removes the attribute that asks LLVM to split the function.
fn drop_coroutine_marker(function: llvm::Func, rw: &mut Rewriter) {
    let Some(all) = function.attribute(rw, "passthrough").and_then(|all| all.cast::<ArrayAttr>(rw)) else {
        return;
    };
    let marker = Attribute::from(StringAttr::get(rw, async_::COROUTINE_FLAG));
    let others: Vec<Attribute> = all.elements(rw).iter().copied().filter(|&other| other != marker).collect();
    match others[..] {
        [] => rw.remove_attribute(function, "passthrough"),
        _ => rw.set_attribute(function, "passthrough", ArrayAttr::get(rw, others)),
    }
}
