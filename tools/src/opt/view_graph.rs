//! `--view-op-graph`. It prints, so it is a part of the tools and not of the library of passes.

use weft_passes::dot::OpGraph;
use weft_passes::prelude::*;

/// Prints a picture of the ops to standard error, in Graphviz's DOT language.
#[pass(name = "view-op-graph")]
pub struct ViewOpGraph {
    /// The most characters of a type or attribute to show.
    #[option(default = 20)]
    max_label_len: usize,
    /// Shows attributes.
    #[option(default = true)]
    print_attrs: bool,
    /// Draws an edge from each op to the next.
    print_control_flow_edges: bool,
    /// Draws an edge from each value to its users.
    #[option(default = true)]
    print_data_flow_edges: bool,
    /// Shows result types.
    #[option(default = true)]
    print_result_types: bool,
}

impl Pass for ViewOpGraph {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let graph = OpGraph {
            max_label_length: self.max_label_len,
            attributes: self.print_attrs,
            result_types: self.print_result_types,
            data_flow: self.print_data_flow_edges,
            control_flow: self.print_control_flow_edges,
        };
        crate::report::say(graph.draw(rw, root));
        Ok(())
    }
}
