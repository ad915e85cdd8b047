//! `dataflow-flatten-graphs`.
//!
//! Every value has exactly one token for each run of the region that it is in. A value from an outer
//! region is brought in when it is first used: repeated for a loop, and steered for a branch.

mod control;
mod memory;
mod support;

use weft_dialects::arith;
use weft_dialects::dataflow::{
    self, ChannelReceive, ChannelSend, Demux, Gate, Graph, Invariant, Synchronize,
};
use weft_dialects::scf;

use self::memory::Memories;
use self::support::{check_graph, structured_ops};
pub(super) use self::support::{check_structure, is_plain_value};
use crate::prelude::*;

/// Replaces the loops, branches, loads and stores in each graph with actors.
#[pass(name = "dataflow-flatten-graphs")]
pub struct FlattenGraphs {}

impl Pass for FlattenGraphs {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let graphs = root.find_all::<Graph>(rw);
        graphs.iter().try_for_each(|&graph| check_graph(graph, rw))?;
        let mut launches = Map::<Graph, Vec<dataflow::GraphLaunch>>::default();
        for launch in root.find_all::<dataflow::GraphLaunch>(rw) {
            launch.graph(rw).into_iter().for_each(|graph| launches.entry(graph).or_default().push(launch));
        }
        for graph in graphs {
            flatten(graph, &launches.remove(&graph).unwrap_or_default(), rw)?;
        }
        Ok(())
    }
}

/// Flattens a graph whose structure has been checked. Its sends and receives, in order, get its stream
/// ports. Its `launches` pass it any sizes of memrefs that it turns out to need.
pub(super) fn flatten(graph: Graph, launches: &[dataflow::GraphLaunch], rw: &mut Rewriter) -> Result {
    let ops = structured_ops(graph, rw);
    if ops.is_empty() {
        return Ok(());
    }
    let (start, exit, memories) = (graph.start(rw), graph.exit(rw), Memories::new(graph, rw));
    let ports = graph.find_all::<ChannelReceive>(rw).into_iter().zip(graph.inputs(rw).streams).collect();
    let events = smallvec::smallvec![start; memories.event_count()];
    let scopes = vec![Scope { entry: Entry::Graph, values: Map::default() }];
    let mut flattener =
        Flattener { scopes, events, memories, ports, sent: Values::new(), steered: Map::default() };
    for op in ops {
        flattener.op(op, rw.before(op));
        let results: Values = op.results(rw).map(|result| flattener.scopes[0].values[&result]).collect();
        flattener.scopes[0].values.clear();
        if results.iter().any(|result| result.defining_op(rw) == Some(op)) {
            return Err(op.error(rw, "cannot become actors: it yields its own result"));
        }
        rw.replace_op(op, &results[..]);
    }
    let events: Values =
        flattener.final_events().chain(exit.complete(rw)).filter(|&event| event != start).collect();
    let done = if events.is_empty() { start } else { join(rw.before(exit), &events) };
    let results = [&[done], &exit.values(rw)[..]].concat();
    let mut synced = Synchronize::of(rw.before(exit), &results);
    exit.set_complete(rw, &[synced.remove(0)]);
    exit.set_values(rw, &synced);
    exit.set_streams(rw, &[exit.streams(rw), flattener.sent].concat());
    flattener.memories.pass_sizes(launches, rw);
    Ok(())
}

/// An event that follows all of `events`.
fn join(rw: &mut Rewriter, events: &[Value]) -> Value {
    let mut seen = Set::default();
    let distinct: Values = events.iter().copied().filter(|&event| seen.insert(event)).collect();
    if let [only] = distinct[..] { only } else { Synchronize::of(rw, &distinct)[0] }
}

/// How a value gets into a region from the one around it.
#[derive(Clone, Copy)]
enum Entry {
    /// There is none around it.
    Graph,
    /// The body of a `for`, which runs for each true of the phase.
    Body { phase: Value },
    /// The test of a `while`, which runs for each token of the phase.
    Test { phase: Value },
    /// One of the `lanes` regions that a selector chooses from.
    Lane { selector: Value, lanes: usize, lane: usize },
}

struct Scope {
    entry: Entry,
    /// The tokens of each value that is known here.
    values: Map<Value, Value>,
}

/// Where in [`Flattener::events`] the event "this code may run" is.
const MAY_RUN: usize = 0;

struct Flattener {
    /// The regions that are open, outermost first.
    scopes: Vec<Scope>,
    /// The event [`MAY_RUN`], and those that order memory accesses.
    events: Values,
    memories: Memories,
    ports: Map<ChannelReceive, Value>,
    sent: Values,
    /// The lanes that each selector sends each value to.
    steered: Map<(Value, Value), Values>,
}

impl Flattener {
    fn op(&mut self, op: Op, rw: &mut Rewriter) {
        rw.with_location(op.location(rw));
        let results = if let Some(constant) = op.cast::<arith::Constant>(rw) {
            smallvec::smallvec![self.constant(constant.value(rw), rw)]
        } else if let Some(op) = op.cast::<scf::For>(rw) {
            self.for_loop(op, rw)
        } else if let Some(op) = op.cast::<scf::While>(rw) {
            self.while_loop(op, rw)
        } else if let Some(branch) = op.cast::<scf::If>(rw) {
            let condition = self.tokens(branch.condition(rw), rw);
            self.choice(op, condition, &[branch.else_block(rw), Some(branch.then_block(rw))], rw)
        } else if let Some(op) = op.cast::<scf::IndexSwitch>(rw) {
            self.switch(op, rw)
        } else if op.region_count(rw) > 0 {
            self.parallel(op, rw)
        } else if let Some(results) = self.memory_op(op, rw) {
            results
        } else if let Some(receive) = op.cast::<ChannelReceive>(rw) {
            self.at_turn(&[], self.ports[&receive], rw)
        } else if let Some(send) = op.cast::<ChannelSend>(rw) {
            let (earlier, message): (Values, _) =
                (self.final_events().skip(1).collect(), self.tokens(send.message(rw), rw));
            let sent = self.at_turn(&earlier, message, rw);
            self.sent.extend(sent);
            Values::new()
        } else {
            self.pure_op(op, rw)
        };
        self.define(op.results(rw), &results);
    }

    /// Lets one token of `value` through once this code may run and `events` have occurred.
    /// Later code follows it.
    fn at_turn(&mut self, events: &[Value], value: Value, rw: &mut Rewriter) -> Values {
        let synced = Synchronize::of(rw, &[&[value, self.events[MAY_RUN]], events].concat());
        self.events[MAY_RUN] = synced[1];
        synced[..1].into()
    }

    fn pure_op(&mut self, op: Op, rw: &mut Rewriter) -> Values {
        let mut operands: Values = op.operands(rw).collect();
        operands.retain(|operand| !operand.ty(rw).is::<AnyMemRef>(rw));
        let mut mapping: Mapping =
            operands.iter().map(|&operand| (operand, self.tokens(operand, rw))).collect();
        let results: Values = rw.clone_op(op, &mut mapping).results(rw).collect();
        // An op that takes no token gives one for the whole graph.
        if operands.is_empty() { self.all_tokens(&results, rw) } else { results }
    }

    fn constant(&self, value: Attribute, rw: &mut Rewriter) -> Value {
        let ty = value.ty(rw).expect("a constant has a type");
        dataflow::Constant::build(rw, self.events[MAY_RUN], value, ty).value(rw)
    }

    fn index(&self, number: i64, rw: &mut Rewriter) -> Value {
        self.constant(*IntegerAttr::get(rw, Type::INDEX, number), rw)
    }

    /// Flattens all of `block` but its terminator, and returns the tokens of that op's operands.
    fn block(&mut self, block: Block, arguments: &[Value], rw: &mut Rewriter) -> Values {
        self.define(block.arguments(rw), arguments);
        let mut ops: Vec<Op> = block.ops(rw).collect();
        let passed: Values = ops.pop().into_iter().flat_map(|terminator| terminator.operands(rw)).collect();
        ops.into_iter().for_each(|op| weft::with_stack(|| self.op(op, rw)));
        self.all_tokens(&passed, rw)
    }

    fn define(&mut self, values: impl Iterator<Item = Value>, tokens: &[Value]) {
        let innermost = self.scopes.last_mut().expect("the graph's scope is always open");
        innermost.values.extend(values.zip(tokens.iter().copied()));
    }

    fn within<T>(&mut self, entry: Entry, build: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope { entry, values: Map::default() });
        let result = build(self);
        self.scopes.pop();
        result
    }

    /// The tokens of `value` in the innermost region. A value that no scope knows is the graph's own.
    fn tokens(&mut self, value: Value, rw: &mut Rewriter) -> Value {
        let home = self.scopes.iter().rposition(|scope| scope.values.contains_key(&value));
        let mut tokens = home.map_or(value, |home| self.scopes[home].values[&value]);
        for scope in &mut self.scopes[home.map_or(0, |home| home + 1)..] {
            tokens = match scope.entry {
                Entry::Graph => tokens,
                Entry::Test { phase } => Invariant::build(rw, phase, tokens).output(rw),
                Entry::Body { phase } => {
                    let repeated = Invariant::build(rw, phase, tokens).output(rw);
                    Gate::build(rw, phase, repeated).after_value(rw)
                }
                Entry::Lane { selector, lanes, lane } => self
                    .steered
                    .entry((selector, tokens))
                    .or_insert_with(|| Demux::of(rw, selector, tokens, lanes))[lane],
            };
            scope.values.insert(value, tokens);
        }
        tokens
    }

    fn all_tokens(&mut self, values: &[Value], rw: &mut Rewriter) -> Values {
        values.iter().map(|&value| self.tokens(value, rw)).collect()
    }
}
