//! Pictures of the IR, in Graphviz's DOT language.

use weft::prelude::*;

/// `text` as a DOT string, in quotes. A newline starts a new line of the label.
pub fn quote(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}

/// What a picture of ops shows.
#[derive(Clone, Copy, Debug)]
pub struct OpGraph {
    /// The most characters of a type or attribute to show.
    pub max_label_length: usize,
    /// Whether attributes are shown.
    pub attributes: bool,
    /// Whether result types are shown.
    pub result_types: bool,
    /// Whether an edge leads from each value to its users.
    pub data_flow: bool,
    /// Whether an edge leads from each op to the next, and to its successors.
    pub control_flow: bool,
}

impl OpGraph {
    /// The picture of `root`: a node for each op and block argument, and a box round each op's regions.
    pub fn draw(self, ir: &Ir, root: Op) -> String {
        let ops: Vec<Op> = [root].into_iter().chain(root.walk(ir)).collect();
        let blocks = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
        let arguments = blocks.flat_map(|block| block.arguments(ir)).zip(ops.len()..).collect();
        let lines = vec!["digraph G {".into(), "node [shape=box];".into()];
        let mut picture =
            Picture { style: self, ir, ops: ops.iter().copied().zip(0..).collect(), arguments, lines };
        picture.nodes(root);
        ops[1..].iter().for_each(|&op| picture.edges(op));
        picture.lines.join("\n") + "\n}"
    }
}

struct Picture<'a> {
    style: OpGraph,
    ir: &'a Ir,
    ops: Map<Op, usize>,
    arguments: Map<Value, usize>,
    lines: Vec<String>,
}

impl Picture<'_> {
    fn shortened(&self, text: impl std::fmt::Display) -> String {
        let text = text.to_string();
        let end = text.char_indices().nth(self.style.max_label_length);
        end.map(|(end, _)| format!("{}...", &text[..end])).unwrap_or(text)
    }

    fn label(&self, op: Op) -> String {
        let (ir, mut label) = (self.ir, op.name(self.ir).to_owned());
        for ty in op.result_types(ir).filter(|_| self.style.result_types) {
            label += &format!("\n-> {}", self.shortened(ty.display(ir)));
        }
        let discardable = op.discardable_attributes(ir).iter().map(|&(name, value)| (name.value(ir), value));
        let properties = op.properties(ir).map(|(name, value)| (name as &str, value));
        for (name, value) in discardable.chain(properties).filter(|_| self.style.attributes) {
            label += &format!("\n{name}: {}", self.shortened(value.display(ir)));
        }
        quote(&label)
    }

    fn nodes(&mut self, op: Op) {
        let (ir, node) = (self.ir, self.ops[&op]);
        let declaration = format!("v{node} [label={}];", self.label(op));
        if op.region_count(ir) == 0 {
            return self.lines.push(declaration);
        }
        self.lines.extend([format!("subgraph cluster_{node} {{"), declaration]);
        for (position, block) in op.regions(ir).flat_map(|region| region.blocks(ir)).enumerate() {
            self.lines.push(format!("subgraph cluster_{node}_{position} {{\nstyle=dotted;"));
            for argument in block.arguments(ir) {
                let label = quote(&format!(
                    "arg{}: {}",
                    argument.index(ir),
                    self.shortened(argument.ty(ir).display(ir))
                ));
                self.lines.push(format!("v{} [shape=ellipse, label={label}];", self.arguments[&argument]));
            }
            weft::with_stack(|| block.ops(ir).for_each(|inner| self.nodes(inner)));
            self.lines.push("}".into());
        }
        self.lines.push("}".into());
    }

    fn edges(&mut self, op: Op) {
        let (ir, node) = (self.ir, self.ops[&op]);
        for operand in op.operands(ir).filter(|_| self.style.data_flow) {
            let source =
                operand.defining_op(ir).map_or(self.arguments.get(&operand), |source| self.ops.get(&source));
            self.lines.extend(source.map(|source| format!("v{source} -> v{node};")));
        }
        let following =
            op.next(ir).into_iter().chain(op.successors(ir).filter_map(|block| block.first_op(ir)));
        for next in following.filter(|_| self.style.control_flow) {
            self.lines.push(format!("v{node} -> v{} [style=dashed];", self.ops[&next]));
        }
    }
}
