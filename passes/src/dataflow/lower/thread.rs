//! Lowers the ops in a thread's body, whose events are tokens and whose channels are handles by now.

use weft_dialects::async_::{Await, Execute, TokenType};
use weft_dialects::dataflow::{
    ChannelReceive, ChannelSend, Graph, GraphLaunch, GraphWait, MemoryService, Synchronize, Thread,
    ThreadYield,
};
use weft_dialects::{cf, llvm};

use super::emit::{Emit, Storage, describe};
use super::graph::{Compiled, UNKNOWN_LENGTH};
use crate::lower::evaluate_affine;
use crate::prelude::*;
use crate::to_llvm::{Descriptor, LlvmTypes, Part};

/// Leaves only the thread's yield, with no operands, of the dialect's ops.
pub(super) fn lower_body(thread: Thread, graphs: &Map<Graph, Compiled>, rw: &mut Rewriter) -> Result {
    let control = thread.control(rw);
    let pending =
        |events: Values| -> Values { events.into_iter().filter(|&event| event != control).collect() };
    // Each op with the task that stands for it. Its values are awaited once all their users are lowered.
    let mut deferred = Vec::new();
    for op in thread.body(rw).walk(rw).collect::<Vec<_>>() {
        rw.before(op);
        if let Some(send) = op.cast::<ChannelSend>(rw) {
            lower_send(send, rw)?;
        } else if let Some(receive) = op.cast::<ChannelReceive>(rw) {
            lower_receive(receive, rw)?;
        } else if let Some(service) = op.cast::<MemoryService>(rw) {
            lower_service(service, rw)?;
        } else if let Some(assertion) = op.cast::<cf::Assert>(rw) {
            rw.make_fatal(assertion);
        } else if let Some(launch) = op.cast::<GraphLaunch>(rw) {
            let graph = launch.graph(rw).and_then(|graph| graphs.get(&graph));
            let graph =
                graph.ok_or_else(|| op.error(rw, "starts a graph that is outside what is lowered"))?;
            deferred.push((op, start_graph(launch, graph, thread, &pending(launch.dependencies(rw)), rw)));
        } else if op.is::<Synchronize>(rw) {
            let (events, values): (Values, Values) = op.operands(rw).partition(|&input| is_event(rw, input));
            let types: Types = values.iter().map(|value| value.ty(rw)).collect();
            deferred.push((op, Execute::create(rw, &pending(events), &[], &types, |_, _| values)));
        } else if op.is::<GraphWait>(rw) || op.is::<ThreadYield>(rw) {
            for event in pending(op.operands(rw).collect()) {
                if op.is::<GraphWait>(rw) { rw.wait_at(op, event) } else { _ = Await::of(rw, event) }
            }
            if op.is::<GraphWait>(rw) { _ = rw.erase_op(op) } else { rw.set_operands(op, &[]) }
        }
    }
    deferred.iter().for_each(|&(op, _)| rw.set_operands(op, &[]));
    deferred.into_iter().for_each(|(op, task)| replace_with_task(op, task, rw));
    if !control.is_unused(rw) {
        let event = rw.at(Point::Start(thread.entry(rw))).past_event();
        rw.replace_all_uses(control, event);
    }
    Ok(())
}

fn is_event(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is::<TokenType>(ir)
}

/// The op's events become the task's token, and each user of one of its values waits for the task's.
fn replace_with_task(op: Op, task: Execute, rw: &mut Rewriter) {
    let mut values = task.body_results(rw).into_iter();
    for result in op.results(rw).collect::<Values>() {
        if is_event(rw, result) {
            rw.replace_all_uses(result, task.token(rw));
        } else if let Some(value) = values.next() {
            for Use { op: user, index } in result.uses(rw).collect::<Vec<_>>() {
                let payload = Await::of(rw.before(user), value).expect("a value has a payload");
                rw.set_operand(user, index, payload);
            }
        }
    }
    rw.erase_op(op);
}

/// The invocation takes its turns at the channels here, in program order; only its run is deferred.
fn start_graph(
    launch: GraphLaunch,
    graph: &Compiled,
    thread: Thread,
    after: &[Value],
    rw: &mut Rewriter,
) -> Execute {
    let (invocation, point) = (graph.invoke(rw), thread.coordinates(rw));
    let maps: Vec<_> = launch.maps(rw).map(|map| map.value(rw).clone()).collect();
    for (channel, map) in launch.stream_inputs(rw).into_iter().zip(maps) {
        let source: Values = map.results.iter().map(|result| evaluate_affine(rw, result, &point)).collect();
        let [source, rank] = rw.index_array(&source);
        rw.call_runtime("weftGraphAddInput", &[invocation, channel, source, rank], &[]);
    }
    for channel in launch.stream_outputs(rw) {
        rw.call_runtime("weftGraphAddOutput", &[invocation, channel], &[]);
    }
    let arguments = [&[invocation], &launch.value_inputs(rw)[..], &launch.memory_inputs(rw)].concat();
    let results: Types = launch.result_types(rw).take(launch.results(rw).len() - 1).collect();
    Execute::create(rw, after, &[], &results, |rw, _| graph.run.run(rw, &arguments))
}

/// The storage of `message`, a place for it, and the runtime's arguments for moving it.
fn mailbox(op: Op, message: Value, rw: &mut Rewriter) -> Result<(Storage, [Value; 3])> {
    let storage = if is_event(rw, message) { Storage::EVENT } else { Storage::of(rw, op, message.ty(rw))? };
    let place = rw.scratch(storage.ty.unwrap_or(Type::I8), 1);
    Ok((storage, [op.operand(rw, 0), place, rw.i64(storage.size as i64)]))
}

fn lower_send(send: ChannelSend, rw: &mut Rewriter) -> Result {
    let message = send.message(rw);
    let (storage, arguments) = mailbox(*send, message, rw)?;
    if is_event(rw, message) {
        Await::of(rw, message);
    }
    storage.store(rw, message, arguments[1]);
    rw.call_runtime("weftChannelSend", &arguments, &[]);
    rw.erase_op(send);
    Ok(())
}

fn lower_receive(receive: ChannelReceive, rw: &mut Rewriter) -> Result {
    let old = receive.message(rw);
    let (storage, arguments @ [channel, place, _]) = mailbox(*receive, old, rw)?;
    rw.retry("weftChannelReceive", &arguments, |rw| {
        let description = rw.text(&format!("{} waits for a message", describe(rw, *receive)));
        rw.ask_runtime("weftChannelWait", &[channel, description], *TokenType::get(rw))
    });
    let message = if is_event(rw, old) { rw.past_event() } else { storage.load(rw, place) };
    let message = rw.reinterpret(message, old.ty(rw));
    rw.replace_op(receive, message);
    Ok(())
}

fn lower_service(service: MemoryService, rw: &mut Rewriter) -> Result {
    let (ty, mut pointer) = (service.memory(rw).ty(rw), service.pointer(rw));
    let lowered = LlvmTypes::new(rw, 0).lower(rw, ty);
    let lowered = lowered.ok_or_else(|| service.error(rw, "gives a memref that cannot be lowered"))?;
    if pointer.ty(rw) != llvm::ptr(rw) {
        pointer = llvm::AddrSpaceCast::build(rw, pointer, llvm::ptr(rw)).res(rw);
    }
    let mut descriptor = Descriptor::empty(rw, lowered);
    descriptor.set(rw, Part::Allocated, pointer).set(rw, Part::Aligned, pointer);
    for (part, number) in [(Part::Offset, 0), (Part::Size(0), UNKNOWN_LENGTH), (Part::Stride(0), 1)] {
        let number = rw.i64(number);
        descriptor.set(rw, part, number);
    }
    let memory = rw.reinterpret(descriptor.0, ty);
    rw.replace_op(service, memory);
    Ok(())
}
