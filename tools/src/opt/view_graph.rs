//! The passes that draw pictures. They print, so they are a part of the tools and not of the library of passes.

use weft_passes::dataflow;
use weft_passes::dot::OpGraph;
use weft_passes::mlrt::Parallelize;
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

/// Prints to standard error, in Graphviz's DOT language, how `tf-mlrt-parallelization` would split each
/// function: which op goes to which stream, and what crosses.
#[pass(name = "tf-mlrt-view-streams")]
pub struct ViewStreams {
    /// Streams that cost less than this are merged; 0 picks a threshold for each function.
    #[option(default = 1)]
    tfrt_cost_threshold: i64,
    /// Merge first those streams that exchange values.
    tfrt_merge_inter_dependent_streams: bool,
}

impl Pass for ViewStreams {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let Self { tfrt_cost_threshold, tfrt_merge_inter_dependent_streams } = *self;
        crate::report::say(
            Parallelize { tfrt_cost_threshold, tfrt_merge_inter_dependent_streams }.to_dot(rw, module),
        );
        Ok(())
    }
}

/// Prints to standard error, in Graphviz's DOT language, the thread launches with their dependencies and
/// channels, or the actors of one graph.
#[pass(name = "dataflow-view")]
pub struct ViewDataflow {
    /// The name of the graph to draw.
    graph: String,
}

impl Pass for ViewDataflow {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        if self.graph.is_empty() {
            crate::report::say(dataflow::draw_launches(rw, *module));
            return Ok(());
        }
        let graph = module.symbol(rw, StringAttr::get(rw, &self.graph)).and_then(|symbol| symbol.cast(rw));
        let graph =
            graph.ok_or_else(|| module.error(rw, format_args!("has no graph named '{}'", self.graph)))?;
        crate::report::say(dataflow::draw_graph(rw, graph));
        Ok(())
    }
}
