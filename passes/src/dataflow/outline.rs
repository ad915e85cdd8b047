//! `dataflow-outline-graphs`.

use weft_dialects::dataflow::{
    ChannelCreate, ChannelReceive, ChannelSend, ChannelType, Graph, GraphLaunch, GraphReturn, GraphWait,
    Ports, Thread,
};
use weft_dialects::{arith, scf};

use super::flatten::{check_structure, flatten, is_plain_value};
use crate::prelude::*;

/// Moves each outermost loop of a thread that a graph can express into one, and launches that.
///
/// A loop that uses channels is flattened at once, since a graph cannot hold a send or a receive.
#[pass(name = "dataflow-outline-graphs")]
pub struct OutlineGraphs {}

impl Pass for OutlineGraphs {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for thread in root.find_all::<Thread>(rw) {
            let module = thread.parent_op(rw).expect("a thread is in a module");
            let last_effect = thread.entry(rw).ops(rw).rev().find(|op| !op.is_effect_free(rw));
            for (number, candidate) in candidates(thread, rw).into_iter().enumerate() {
                let is_nested = candidate.op.block(rw) != thread.entry(rw);
                let is_observed =
                    is_nested || (last_effect != Some(candidate.op) && !candidate.op.is_effect_free(rw));
                let name = format!("g_{}_{number}", thread.sym_name(rw).value(rw));
                let done = candidate.outline(thread, module.fresh_symbol_name(rw, &name, &mut 1), rw);
                if is_observed {
                    GraphWait::build(rw, &[done]);
                }
                if let Some(end) = thread.entry(rw).last_op(rw).filter(|_| !is_nested) {
                    rw.set_operands(end, &end.operands(rw).chain([done]).collect::<Values>());
                }
            }
        }
        Ok(())
    }
}

fn candidates(thread: Thread, ir: &Ir) -> Vec<Candidate> {
    let (mut found, mut pending) = (Vec::new(), thread.entry(ir).ops(ir).rev().collect::<Vec<_>>());
    while let Some(op) = pending.pop() {
        let is_loop = op.is::<scf::For>(ir)
            || op.is::<scf::While>(ir)
            || op.is::<scf::Parallel>(ir)
            || op.is::<scf::Forall>(ir);
        if is_loop && let Some(candidate) = Candidate::of(op, thread, ir) {
            found.push(candidate);
        } else if op.name(ir).starts_with("scf.") {
            let inner: Vec<Op> = op.regions(ir).flat_map(|region| region.ops(ir)).collect();
            pending.extend(inner.into_iter().rev());
        }
    }
    found
}

/// A loop that can become a graph.
struct Candidate {
    op: Op,
    receives: Vec<ChannelReceive>,
    sends: Vec<ChannelSend>,
}

impl Candidate {
    fn of(op: Op, thread: Thread, ir: &Ir) -> Option<Self> {
        check_structure(op, ir).ok()?;
        let (receives, sends) = (op.find_all::<ChannelReceive>(ir), op.find_all::<ChannelSend>(ir));
        // Every use of a port gets every token, so a channel can have only one; and which channel it is
        // must be plain to see.
        let are_ports = |channels: Values| {
            let is_fixed = |channel: Value| {
                channel
                    .defining_op(ir)
                    .map_or(channel.block(ir) == thread.entry(ir), |op| op.is::<ChannelCreate>(ir))
            };
            let mut seen = Set::default();
            channels.into_iter().all(|channel| is_fixed(channel) && seen.insert(channel))
        };
        let can_cross = |value: Value| {
            let ty = value.ty(ir);
            ty.is::<AnyMemRef>(ir) || ty.is::<ChannelType>(ir) || is_plain_value(ir, ty)
        };
        let is_possible = (receives.is_empty() || thread.coordinates(ir).is_empty())
            && are_ports(receives.iter().map(|receive| receive.channel(ir)).collect())
            && are_ports(sends.iter().map(|send| send.channel(ir)).collect())
            && captured_by(op, ir).into_iter().all(can_cross);
        is_possible.then_some(Self { op, receives, sends })
    }

    /// Returns the launch's event, and leaves the rewriter after it.
    fn outline(self, thread: Thread, name: StringAttr, rw: &mut Rewriter) -> Value {
        let mut captured = captured_by(self.op, rw);
        let constants: Vec<Op> =
            captured.iter().filter_map(|value| Some(*value.defined_by::<arith::Constant>(rw)?)).collect();
        captured.retain(|value| {
            value.defined_by::<arith::Constant>(rw).is_none() && !value.ty(rw).is::<ChannelType>(rw)
        });
        let (memories, values): (Values, Values) =
            captured.into_iter().partition(|value| value.ty(rw).is::<AnyMemRef>(rw));
        let types_of = |values: &[Value]| -> Types { values.iter().map(|value| value.ty(rw)).collect() };
        let (value_types, memory_types) = (types_of(&values), types_of(&memories));
        let received: Types = self.receives.iter().map(|receive| receive.message(rw).ty(rw)).collect();
        let sent: Types = self.sends.iter().map(|send| send.message(rw).ty(rw)).collect();
        let results: Types = self.op.result_types(rw).collect();
        let inputs: Values = self.receives.iter().map(|receive| receive.channel(rw)).collect();
        let outputs: Values = self.sends.iter().map(|send| send.channel(rw)).collect();

        let maps = ArrayAttr::get(rw, inputs.iter().map(|_| AffineMapAttr::get(rw, AffineMap::identity(0))));
        let (callee, after) = (FlatSymbolRefAttr::get(rw, name), [thread.control(rw)]);
        let launch = GraphLaunch::build(
            rw.before(self.op),
            callee,
            &after,
            &values,
            &inputs,
            &memories,
            &outputs,
            maps,
            &results,
            &[],
        );
        let graph = rw.within(Point::Before(*thread), |rw| {
            let input_ports = Ports { values: &value_types[..], streams: &received, memories: &memory_types };
            let graph = Graph::define(
                rw,
                name,
                input_ports,
                Ports { values: &results, streams: &sent, memories: &[] },
            );
            let (ports, start) = (graph.inputs(rw), graph.start(rw));
            let mut mapping: Mapping = values
                .iter()
                .chain(&memories)
                .copied()
                .zip(ports.values.into_iter().chain(ports.memories))
                .collect();
            // Until it is flattened, each send and receive has a stand-in for its channel.
            inputs.iter().chain(&outputs).for_each(|&channel| mapping.insert(channel, start));
            constants.iter().for_each(|&constant| _ = rw.clone_op(constant, &mut mapping));
            let results: Values = rw.clone_op(self.op, &mut mapping).results(rw).collect();
            GraphReturn::build(rw, &results, &[], &[], &[start]);
            graph
        });
        if !inputs.is_empty() || !outputs.is_empty() {
            flatten(graph, &[launch], rw).expect("the results of a loop come from actors");
        }
        rw.replace_op(self.op, &launch.value_results(rw)[..]);
        rw.after(launch);
        launch.done(rw)
    }
}

/// The values from outside that `op` uses, in order of first use.
fn captured_by(op: Op, ir: &Ir) -> Vec<Value> {
    let mut seen = Set::default();
    let used = op.operands(ir).chain(op.regions(ir).flat_map(|region| region.captured_values(ir)));
    used.filter(|&value| seen.insert(value)).collect()
}
