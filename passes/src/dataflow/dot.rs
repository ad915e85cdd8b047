//! Pictures in Graphviz's DOT language.

use weft_dialects::dataflow::{self, ChannelCreate, Graph, GraphLaunch, Stream, ThreadLaunch, ThreadWait};

use super::roles::{Roles, uses_of_copies};
use crate::dot::quote;
use crate::prelude::*;

/// Draws a graph's actors. Events are dashed, memrefs dotted, and `i1` tokens blue.
pub fn draw_graph(ir: &Ir, graph: Graph) -> String {
    let mut picture = Picture::new(graph.sym_name(ir).value(ir));
    let inputs = graph.inputs(ir);
    let mut ports = Map::from_iter([(graph.start(ir), picture.node("start", "shape=invhouse"))]);
    for (kind, values) in ["value", "stream", "memory"].into_iter().zip(inputs.into_array()) {
        for (index, value) in values.into_iter().enumerate() {
            let label = format!("{kind} {index}\n{}", value.ty(ir).display(ir));
            ports.insert(
                value,
                picture.node(&label, if kind == "memory" { "shape=cylinder" } else { "shape=invhouse" }),
            );
        }
    }
    let mut node_of = |op: Op| {
        let style = if op == *graph.exit(ir) {
            "shape=house"
        } else if dataflow::is_actor(ir, op) {
            "shape=box"
        } else {
            "shape=ellipse"
        };
        (op, picture.node(&actor_label(ir, op), style))
    };
    let nodes: Map<Op, usize> = graph.entry(ir).ops(ir).map(&mut node_of).collect();
    for op in graph.entry(ir).ops(ir) {
        let captured = op.regions(ir).flat_map(|region| region.captured_values(ir));
        for value in op.operands(ir).chain(captured) {
            let (ty, producer) = (value.ty(ir), value.defining_op(ir));
            let style = match ty {
                Type::NONE => "style=dashed",
                Type::I1 => "color=blue",
                _ if ty.is::<AnyMemRef>(ir) => "style=dotted",
                _ => "style=solid",
            };
            let has_several = producer.is_some_and(|producer| producer.results(ir).len() > 1);
            let label = if has_several { format!("#{}", value.index(ir)) } else { String::new() };
            picture.edge(
                producer.map_or_else(|| ports[&value], |producer| nodes[&producer]),
                nodes[&op],
                &label,
                style,
            );
        }
    }
    picture.finish()
}

fn actor_label(ir: &Ir, op: Op) -> String {
    let name = op.name(ir).trim_start_matches("dataflow.");
    if let Some(stream) = op.cast::<Stream>(ir) {
        format!("{name}\n{} while {}", stream.step_kind(ir).name(), stream.predicate(ir).name())
    } else if let Some(value) =
        op.attribute(ir, "const_value").or_else(|| op.results(ir).next()?.constant(ir))
    {
        format!("{name}\n{:.40}", value.display(ir).to_string())
    } else {
        name.to_owned()
    }
}

/// Draws the thread launches inside `root`, what they depend on, who waits for them, and their channels.
pub fn draw_launches(ir: &Ir, root: Op) -> String {
    let (mut picture, mut nodes) = (Picture::new("launches"), Map::default());
    for op in root.walk(ir) {
        let host = || {
            op.ancestors(ir).find_map(|ancestor| ancestor.symbol_name(ir)).map_or("", |name| name.value(ir))
        };
        if let Some(launch) = op.cast::<ThreadLaunch>(ir) {
            nodes.insert(op, picture.node(&launch_label(ir, launch), "shape=box"));
        } else if op.is::<ThreadWait>(ir) {
            nodes.insert(op, picture.node(&format!("wait in @{}", host()), "shape=house"));
        } else if op.is::<ChannelCreate>(ir) && op.enclosing::<dataflow::Thread>(ir).is_none() {
            nodes.insert(
                op,
                picture.node(&op.result_at(ir, 0).ty(ir).display(ir).to_string(), "shape=cds, margin=0.2"),
            );
        }
    }
    for (op, &source) in root.walk(ir).filter_map(|op| Some((op, nodes.get(&op)?))) {
        for Use { op: user, index } in op.results(ir).flat_map(|result| uses_of_copies(result, ir)) {
            let Some(&target) = nodes.get(&user) else { continue };
            let thread = user.cast::<ThreadLaunch>(ir).and_then(|launch| launch.thread(ir));
            let Some(thread) = thread.filter(|_| op.is::<ChannelCreate>(ir)) else {
                picture.edge(source, target, "", "style=dashed");
                continue;
            };
            let roles = Roles::of(thread.inputs(ir)[index], ir);
            if !roles.writers.is_empty() {
                picture.edge(target, source, "sends", "color=blue");
            }
            if !roles.readers.is_empty() {
                picture.edge(source, target, "receives", "color=blue");
            }
        }
    }
    picture.finish()
}

fn launch_label(ir: &Ir, launch: ThreadLaunch) -> String {
    let mut lines = vec![format!("@{}", launch.callee(ir).name(ir).value(ir))];
    let extent =
        |extent: Value| extent.constant_integer(ir).map_or("?".to_owned(), |extent| extent.to_string());
    let extents: Vec<_> = launch.grid_upper_bounds(ir).into_iter().map(extent).collect();
    lines.extend((!extents.is_empty()).then(|| format!("grid {}", extents.join(" x "))));
    let graphs = launch.thread(ir).into_iter().flat_map(|thread| thread.find_all::<GraphLaunch>(ir));
    lines.extend(graphs.map(|graph| format!("runs @{}", graph.callee(ir).name(ir).value(ir))));
    lines.join("\n")
}

struct Picture {
    lines: Vec<String>,
}

impl Picture {
    fn new(name: &str) -> Self {
        Self { lines: vec![format!("digraph {} {{", quote(name))] }
    }

    /// Returns the node's number.
    fn node(&mut self, label: &str, style: &str) -> usize {
        let number = self.lines.len();
        self.lines.push(format!("  n{number} [label={}, {style}];", quote(label)));
        number
    }

    fn edge(&mut self, from: usize, to: usize, label: &str, style: &str) {
        self.lines.push(format!("  n{from} -> n{to} [label={}, {style}];", quote(label)));
    }

    fn finish(self) -> String {
        self.lines.join("\n") + "\n}"
    }
}
