//! Drawing plans in Graphviz's DOT language.

use super::plan::{Plan, ROOT, is_constant};
use crate::dot::quote;
use crate::prelude::*;

pub(super) fn draw(ir: &Ir, plans: &[Plan]) -> String {
    let mut lines = vec!["digraph streams {".to_owned(), "  node [shape=box];".to_owned()];
    for (number, plan) in plans.iter().enumerate() {
        Picture::new(ir, plan, number).draw(&mut lines);
    }
    lines.push("}".to_owned());
    lines.join("\n")
}

/// The picture of one function. Constants are left out, since every stream has its own copies.
struct Picture<'a> {
    ir: &'a Ir,
    plan: &'a Plan,
    number: usize,
    /// The position of each op in its block, and that of its stream.
    places: Map<Op, (usize, usize)>,
}

impl<'a> Picture<'a> {
    fn new(ir: &'a Ir, plan: &'a Plan, number: usize) -> Self {
        let mut places: Map<_, _> =
            plan.function.block.ops(ir).zip(0..).map(|(op, at)| (op, (at, ROOT))).collect();
        for (position, stream) in plan.streams.iter().enumerate() {
            stream.ops.iter().for_each(|op| _ = places.entry(*op).and_modify(|place| place.1 = position));
        }
        Self { ir, plan, number, places }
    }

    /// The node of `op`, or of the function's arguments.
    fn node(&self, op: Option<Op>) -> String {
        op.map_or_else(
            || format!("f{}_entry", self.number),
            |op| format!("f{}_{}", self.number, self.places[&op].0),
        )
    }

    fn stream_of(&self, op: Option<Op>) -> usize {
        op.map_or(ROOT, |op| self.places[&op].1)
    }

    fn shown_ops(&self, stream: usize) -> impl Iterator<Item = Op> {
        self.plan.streams[stream].ops.iter().copied().filter(|&op| !is_constant(self.ir, op))
    }

    fn draw(&self, lines: &mut Vec<String>) {
        let (ir, number, order) = (self.ir, self.number, self.plan.preorder());
        let name = self.plan.function.func.sym_name(ir).value(ir);
        lines.push(format!("  subgraph cluster_{number} {{\n    label={};", quote(&format!("@{name}"))));
        for &position in &order {
            let stream = &self.plan.streams[position];
            let role = if position == ROOT { "root".to_owned() } else { format!("stream {}", stream.id) };
            lines.push(format!("    subgraph cluster_{number}_{} {{", stream.id));
            lines.push(format!("      label=\"{role}, cost {}\";", stream.cost));
            if position == ROOT {
                lines.push(format!("      {} [label=\"entry\", shape=oval];", self.node(None)));
            }
            for op in self.shown_ops(position) {
                lines.push(format!("      {} [label={}];", self.node(Some(op)), quote(op.name(ir))));
            }
            lines.push("    }".to_owned());
        }
        lines.push("  }".to_owned());
        order.into_iter().for_each(|position| self.draw_edges(position, lines));
    }

    fn draw_edges(&self, position: usize, lines: &mut Vec<String>) {
        let ir = self.ir;
        let mut edge = |from: Option<Op>, to: Op, style: &str| {
            let from = from.filter(|&op| !is_constant(ir, op));
            lines.push(format!("  {} -> {}{style};", self.node(from), self.node(Some(to))));
        };
        let inputs: Set<Value> = self.plan.interfaces[position].inputs.iter().copied().collect();
        for op in self.shown_ops(position) {
            for value in op.operands(ir) {
                let producer = value.defining_op(ir);
                if producer.is_some_and(|producer| is_constant(ir, producer)) {
                    continue;
                } else if self.stream_of(producer) == position {
                    edge(producer, op, "");
                } else {
                    let (way, color) =
                        if inputs.contains(&value) { ("input", "blue") } else { ("future", "red") };
                    let label = quote(&format!("{way} {}", value.ty(ir).display(ir)));
                    edge(producer, op, &format!(" [color={color}, label={label}]"));
                }
            }
            for &earlier in
                self.plan.predecessors(op).iter().filter(|&&op| self.stream_of(Some(op)) != position)
            {
                edge(Some(earlier), op, " [color=red, style=dashed, label=\"control\"]");
            }
        }
        for launch in &self.plan.streams[position].launches {
            if let Some(first) = self.shown_ops(launch.child).next() {
                edge(launch.after, first, " [style=dotted, label=\"launch\"]");
            }
        }
    }
}
