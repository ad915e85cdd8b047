//! How a thread starts graphs and waits for them.

use weft::prelude::*;

use super::graph::verify_group;
use super::{ChannelType, Graph, host_thread};

/// Starts a graph once its dependencies have occurred, and returns at once:
/// `%v, %done = dataflow.graph.launch @g deps(%c) values(%x) stream_inputs() memories() stream_outputs()
/// : (none, i32) -> (i32, none)`.
#[op(name = "dataflow.graph.launch", implements(SymbolUser), syntax, verify)]
pub struct GraphLaunch {
    callee: FlatSymbolRefAttr,
    dependencies: Variadic<Operand<NoneType>>,
    value_inputs: Variadic<Operand>,
    stream_inputs: Variadic<Operand<ChannelType>>,
    memory_inputs: Variadic<Operand>,
    stream_outputs: Variadic<Operand<ChannelType>>,
    source_maps: ArrayAttr,
    #[named("valueResults")]
    value_results: Variadic<OpResult>,
    #[named("memoryResults")]
    memory_results: Variadic<OpResult>,
    #[fixed]
    #[named("done")]
    done: OpResult<NoneType>,
}

impl GraphLaunch {
    /// The graph that it starts.
    pub fn graph(self, ir: &Ir) -> Option<Graph> {
        self.lookup_symbol(ir, self.callee(ir))?.cast(ir)
    }

    /// For each stream input, the map from this instance's point to the producer's that it reads.
    pub fn maps(self, ir: &Ir) -> impl Iterator<Item = AffineMapAttr> {
        self.source_maps(ir).elements(ir).iter().filter_map(move |map| map.cast(ir))
    }
}

const GROUPS: [&str; 5] = ["deps", "values", "stream_inputs", "memories", "stream_outputs"];

impl Syntax for GraphLaunch {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let callee = p.symbol_name()?;
        state.set(p.context(), "callee", FlatSymbolRefAttr::get(p.context(), callee));
        let (mut operands, mut sizes, mut maps) = (Vec::new(), Vec::new(), Vec::new());
        for keyword in GROUPS {
            p.expect(keyword)?;
            let group = p.delimited("(", ")", |p| {
                let operand = p.operand()?;
                if keyword == "stream_inputs" {
                    p.expect("source_map")?;
                    maps.push(p.attribute()?);
                }
                Ok(operand)
            })?;
            sizes.push(group.len());
            operands.extend(group);
        }
        state.set(p.context(), "source_maps", ArrayAttr::get(p.context(), maps));
        p.attr_dict(state)?;
        p.expect(":")?;
        let start = p.offset();
        let ty: FunctionType = p.type_of_kind()?;
        let (inputs, results) = (Types::from(ty.inputs(p.context())), Types::from(ty.results(p.context())));
        let Some((_, ports)) = results.split_last() else {
            return Err(p.error_at(start, "a graph launch's last result must be its 'none' event"));
        };
        let values = ports.iter().take_while(|ty| !ty.is::<AnyMemRef>(p.context())).count();
        state.set_result_segments(p.context(), [values, ports.len() - values, 1]);
        state.result_types = results;
        state.operands.extend(p.resolve_all(&operands, &inputs)?);
        state.set_operand_segments(p.context(), sizes);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").symbol_name(self.callee(ir).name(ir));
        p.put(" deps(").list(self.dependencies(ir)).put(") values(").list(self.value_inputs(ir));
        p.put(") stream_inputs(").separated(
            self.stream_inputs(ir).into_iter().zip(self.maps(ir)),
            |p, (channel, map)| {
                p.put(channel).put(" source_map ").put(*map);
            },
        );
        p.put(") memories(")
            .list(self.memory_inputs(ir))
            .put(") stream_outputs(")
            .list(self.stream_outputs(ir));
        p.put(")").attr_dict(self, ir, &["callee", "source_maps"]).put(" : ");
        p.functional_type(self.operand_types(ir), self.result_types(ir));
    }
}

impl Verify for GraphLaunch {
    fn verify(self, ir: &Ir) -> Result {
        let thread = host_thread(ir, *self)?;
        let (inputs, outputs) = (self.stream_inputs(ir), self.stream_outputs(ir));
        ensure!(
            thread.is_dense(ir) || (inputs.is_empty() && outputs.is_empty()),
            "cannot bind streams inside a 'dynamic_work' thread"
        );
        ensure!(
            self.source_maps(ir).elements(ir).len() == inputs.len() && self.maps(ir).count() == inputs.len(),
            "needs one affine map in 'source_maps' for each stream input"
        );
        let rank = thread.coordinates(ir).len();
        for map in self.maps(ir).map(|map| map.value(ir)) {
            ensure!(
                map.symbols == 0 && map.dimensions as usize == rank,
                "needs source maps with no symbols and {rank} dimensions, one for each coordinate of its thread"
            );
        }
        let mut seen = Set::default();
        ensure!(
            outputs.into_iter().all(|channel| seen.insert(channel)),
            "binds one channel to two stream outputs"
        );
        Ok(())
    }
}

impl SymbolUser for GraphLaunch {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let name = self.callee(ir).name(ir).value(ir);
        let graph = self.graph(ir).ok_or_else(|| self.error(ir, format_args!("'{name}' is not a graph")))?;
        let (inputs, results) = (graph.input_ports(ir), graph.result_ports(ir));
        let channels =
            |ports: &[Type]| ports.iter().map(|&port| *ChannelType::get(ir, port)).collect::<Types>();
        verify_group(ir, "value input", &self.value_inputs(ir), inputs.values)?;
        verify_group(ir, "stream input", &self.stream_inputs(ir), &channels(inputs.streams))?;
        verify_group(ir, "memory input", &self.memory_inputs(ir), inputs.memories)?;
        verify_group(ir, "stream output", &self.stream_outputs(ir), &channels(results.streams))?;
        verify_group(ir, "value result", &self.value_results(ir), results.values)?;
        verify_group(ir, "memory result", &self.memory_results(ir), results.memories)
    }
}

/// Blocks a thread until events have occurred: `dataflow.graph.wait %done : none`.
#[op(name = "dataflow.graph.wait", verify)]
#[format("$completion_frontier `:` type($completion_frontier) attr-dict")]
pub struct GraphWait {
    completion_frontier: Variadic<Operand<NoneType>>,
}

impl Verify for GraphWait {
    fn verify(self, ir: &Ir) -> Result {
        host_thread(ir, *self)?;
        ensure!(self.operands(ir).len() > 0, "needs at least one event");
        Ok(())
    }
}
