//! A graph as actors and edges, in the order that a sweep tries them, and the frame that they live in.

use weft_dialects::dataflow::{
    Access, Carry, Demux, Gate, Graph, Invariant, Mux, Parallelize, Serialize, Stream,
};
use weft_dialects::llvm;

use crate::dataflow::lower::emit::{Emit, Storage, describe};
use crate::prelude::*;

/// An edge has three flags: it holds a token, it may not be taken from, and it may not be put on.
const FLAG_BITS: usize = 3;
const EDGES_PER_WORD: usize = 64 / FLAG_BITS;

/// The place of an edge's flags, and of its row in the runtime's table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge(usize);

impl Edge {
    pub fn word(self) -> usize {
        self.0 / EDGES_PER_WORD
    }

    /// `flags`, moved to this edge's place in its word.
    pub fn bits(self, flags: u64) -> u64 {
        flags << (self.0 % EDGES_PER_WORD * FLAG_BITS)
    }
}

/// A place in the frame.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub storage: Storage,
    offset: u64,
}

impl Cell {
    /// The word of flags at `index`.
    pub fn word(index: usize) -> Self {
        Self { storage: Storage { ty: Some(Type::I64), size: 8, alignment: 8 }, offset: 8 * index as u64 }
    }

    pub fn address(self, rw: &mut Rewriter, frame: Value) -> Value {
        let offset = rw.i64(self.offset as i64);
        llvm::GEP::create(rw, frame, Type::I8, [offset]).res(rw)
    }

    pub fn load(self, rw: &mut Rewriter, frame: Value) -> Value {
        let address = self.storage.ty.map_or(frame, |_| self.address(rw, frame));
        self.storage.load(rw, address)
    }

    pub fn store(self, rw: &mut Rewriter, frame: Value, value: Value) {
        let address = self.storage.ty.map_or(frame, |_| self.address(rw, frame));
        self.storage.store(rw, value, address);
    }
}

/// What the runtime makes of an edge.
#[derive(Clone, Copy)]
enum Role {
    /// One use of a value.
    Queue = 0,
    /// A result, which must be there before the graph is complete.
    Result = 1,
    /// One bit of an actor's state.
    State = 2,
}

struct Row {
    role: Role,
    slot: Cell,
    port: Option<usize>,
    /// The actors at its ends, if they compute from stream inputs alone.
    producer: Option<usize>,
    consumer: Option<usize>,
    /// The colour of the actor that feeds it.
    colour: Option<usize>,
    label: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// An op of the graph.
    Op(Op),
    /// Passes tokens on, which makes an edge hold one more.
    Buffer,
    /// Keeps the first token in its state. It drops later ones unless they stand for messages.
    Result { drops_later: bool },
    /// Sends each token on the stream output with this number.
    Send(usize),
}

pub(super) struct Actor {
    pub kind: Kind,
    /// One for each operand that is no memref; the start event, if there is none.
    pub inputs: Vec<Edge>,
    /// For each result, its uses.
    pub outputs: Vec<Vec<Edge>>,
    /// A flag of its own, if it needs one.
    pub state: Option<Edge>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub actors: Vec<Actor>,
    /// The uses of the graph's arguments.
    pub argument_uses: Map<Value, Vec<Edge>>,
    /// Where each value result ends up.
    pub results: Vec<Edge>,
    pub frame_size: u64,
    /// The descriptions that rows point into, each ended by a zero.
    pub text: String,
    rows: Vec<Row>,
}

impl Plan {
    /// `ops` are those that fire.
    pub fn new(graph: Graph, ops: &[Op], ir: &Ir) -> Result<Self> {
        let mut planner = Planner::new(graph, ir);
        // A loop takes one sweep a trip if what feeds it back comes after its body.
        let (late, early): (Vec<Op>, Vec<Op>) =
            producers_first(ops, ir).into_iter().partition(|&op| feeds_back(op, ir));
        early.into_iter().chain(late).try_for_each(|op| planner.add_op(op))?;
        planner.add_exit()?;
        planner.add_buffers();
        Ok(planner.finish())
    }

    pub fn slot(&self, edge: Edge) -> Cell {
        self.rows[edge.0].slot
    }

    /// Reserves a place in the frame, which starts zeroed.
    pub fn allocate(&mut self, storage: Storage) -> Cell {
        let offset = self.frame_size.next_multiple_of(storage.alignment);
        self.frame_size = offset.saturating_add(storage.size).min(u64::from(u32::MAX));
        Cell { storage, offset }
    }

    /// Gives each actor the least colour that no neighbour has. The runtime makes room by colour.
    fn colour_actors(&mut self) {
        let mut colours_at_ends = vec![None; self.rows.len()];
        for actor in &self.actors {
            let edges = || actor.inputs.iter().chain(actor.outputs.iter().flatten());
            let taken: Set<usize> = edges().filter_map(|edge| colours_at_ends[edge.0]).collect();
            let colour = (0..).find(|colour| !taken.contains(colour));
            edges().for_each(|edge| colours_at_ends[edge.0] = colour);
            actor.outputs.iter().flatten().for_each(|edge| self.rows[edge.0].colour = colour);
        }
    }

    /// The runtime's table, row by row.
    pub fn table(&self) -> Vec<[i32; 8]> {
        let number = |field: Option<usize>| field.map_or(-1, |field| field as i32);
        let encode = |&Row { role, slot, port, producer, consumer, colour, label }: &Row| {
            let (offset, size) = (slot.offset as i32, slot.storage.size as i32);
            let [port, producer, consumer, colour] = [port, producer, consumer, colour].map(number);
            [role as i32, offset, size, port, producer, consumer, colour, label as i32]
        };
        self.rows.iter().map(encode).collect()
    }
}

fn feeds_back(op: Op, ir: &Ir) -> bool {
    op.is::<Carry>(ir) || op.is::<Invariant>(ir)
}

/// Orders `ops` so that each follows those that feed it, but for feedback and in other cycles.
fn producers_first(ops: &[Op], ir: &Ir) -> Vec<Op> {
    let (mut order, mut unseen) = (Vec::new(), ops.iter().copied().collect::<Set<Op>>());
    let mut pending: Vec<_> = ops.iter().rev().map(|&op| (op, false)).collect();
    while let Some((op, has_producers)) = pending.pop() {
        if has_producers {
            order.push(op);
        } else if unseen.remove(&op) {
            pending.push((op, true));
            let producers = op.operands(ir).rev().filter_map(|operand| operand.defining_op(ir));
            pending.extend(
                producers.filter(|&producer| !feeds_back(producer, ir)).map(|producer| (producer, false)),
            );
        }
    }
    order
}

struct Planner<'a> {
    graph: Graph,
    ir: &'a Ir,
    plan: Plan,
    ports: Map<Value, usize>,
    uses: Map<Value, Vec<Edge>>,
    /// The results of actors that compute from stream inputs alone.
    from_messages: Map<Value, usize>,
    /// The edges that get a buffer in front, with the value that they carry.
    buffered: Vec<(Value, Edge)>,
}

impl<'a> Planner<'a> {
    fn new(graph: Graph, ir: &'a Ir) -> Self {
        let ports = graph.inputs(ir).streams.into_iter().zip(0..).collect();
        let (plan, uses, from_messages, buffered) = Default::default();
        Self { graph, ir, plan, ports, uses, from_messages, buffered }
    }

    fn add_op(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let mut operands: Values =
            op.operands(ir).filter(|operand| !operand.ty(ir).is::<AnyMemRef>(ir)).collect();
        if operands.is_empty() {
            operands.push(self.graph.start(ir));
        }
        let has_state = feeds_back(op, ir) || op.is::<Stream>(ir) || op.is::<Gate>(ir);
        let is_steering =
            op.is::<Mux>(ir) || op.is::<Demux>(ir) || op.is::<Parallelize>(ir) || op.is::<Serialize>(ir);
        let is_function = !has_state && !is_steering && Access::of(ir, op).is_none() && op.is_effect_free(ir);
        let number = (is_function && operands.iter().all(|&operand| self.is_message(operand)))
            .then_some(self.plan.actors.len());
        // A gate says whether a value is the last only along with the next, so the first must wait somewhere.
        let is_late =
            |value: Value| value.defined_by::<Gate>(ir).is_some_and(|gate| gate.after_cond(ir) == value);
        let lags = operands.iter().any(|&operand| is_late(operand));
        let label = self.label(format!("{} has a token, but cannot fire", describe(ir, op)));
        let mut inputs = Vec::new();
        for operand in operands {
            let is_buffered = operand.defining_op(ir) == Some(op) || (lags && !is_late(operand));
            inputs.push(self.add_use(op, operand, label, is_buffered)?);
            self.plan.rows.last_mut().into_iter().for_each(|row| row.consumer = number);
        }
        self.from_messages.extend(op.results(ir).filter_map(|result| Some((result, number?))));
        let state = has_state.then(|| self.add_edge(Role::State, Storage::EVENT, label));
        self.plan.actors.push(Actor { kind: Kind::Op(op), inputs, outputs: Vec::new(), state });
        Ok(())
    }

    fn add_exit(&mut self) -> Result {
        let (ir, exit) = (self.ir, self.graph.exit(self.ir));
        let name = self.graph.sym_name(ir).value(ir);
        let label = self.label(format!("{} lacks a token to complete @{name}", describe(ir, *exit)));
        for (port, value) in exit.streams(ir).into_iter().enumerate() {
            let inputs = vec![self.add_use(*exit, value, label, false)?];
            self.plan.actors.push(Actor { kind: Kind::Send(port), inputs, outputs: Vec::new(), state: None });
        }
        for value in exit.values(ir).into_iter().chain(exit.complete(ir)) {
            let input = self.add_use(*exit, value, label, false)?;
            let result = self.add_edge(Role::Result, self.plan.slot(input).storage, label);
            let kind = Kind::Result { drops_later: !self.is_message(value) };
            self.plan.actors.push(Actor {
                kind,
                inputs: vec![input],
                outputs: Vec::new(),
                state: Some(result),
            });
            self.plan.results.extend((value.ty(ir) != Type::NONE).then_some(result));
        }
        Ok(())
    }

    fn add_buffers(&mut self) {
        for (value, output) in std::mem::take(&mut self.buffered) {
            let Row { slot, label, .. } = self.plan.rows[output.0];
            let input = self.add_edge(Role::Queue, slot.storage, label);
            self.connect(value, input);
            let outputs = vec![vec![output]];
            self.plan.actors.push(Actor { kind: Kind::Buffer, inputs: vec![input], outputs, state: None });
        }
    }

    fn add_use(&mut self, user: Op, value: Value, mut label: usize, is_buffered: bool) -> Result<Edge> {
        if let Some(port) = self.ports.get(&value) {
            let name = self.graph.sym_name(self.ir).value(self.ir);
            label =
                self.label(format!("{} waits at stream input #{port} of @{name}", describe(self.ir, user)));
        }
        let edge = self.add_edge(Role::Queue, Storage::of(self.ir, user, value.ty(self.ir))?, label);
        if is_buffered && !self.is_message(value) {
            self.buffered.push((value, edge))
        } else {
            self.connect(value, edge)
        }
        Ok(edge)
    }

    fn is_message(&self, value: Value) -> bool {
        self.ports.contains_key(&value) || self.from_messages.contains_key(&value)
    }

    fn connect(&mut self, value: Value, edge: Edge) {
        self.plan.rows[edge.0].port = self.ports.get(&value).copied();
        self.plan.rows[edge.0].producer = self.from_messages.get(&value).copied();
        self.uses.entry(value).or_default().push(edge);
    }

    fn add_edge(&mut self, role: Role, storage: Storage, label: usize) -> Edge {
        let slot = Cell { storage, offset: 0 };
        self.plan.rows.push(Row {
            role,
            slot,
            port: None,
            producer: None,
            consumer: None,
            colour: None,
            label,
        });
        Edge(self.plan.rows.len() - 1)
    }

    fn label(&mut self, description: String) -> usize {
        let start = self.plan.text.len();
        self.plan.text.extend([&description, "\0"]);
        start
    }

    /// Connects the actors' outputs, and lays out the slots after the words of flags.
    fn finish(mut self) -> Plan {
        for actor in &mut self.plan.actors {
            if let Kind::Op(op) = actor.kind {
                actor.outputs =
                    op.results(self.ir).map(|result| self.uses.remove(&result).unwrap_or_default()).collect();
            }
        }
        let mut plan = Plan { argument_uses: self.uses, ..self.plan };
        plan.colour_actors();
        plan.frame_size = Cell::word(plan.rows.len().div_ceil(EDGES_PER_WORD)).offset;
        for index in 0..plan.rows.len() {
            plan.rows[index].slot = plan.allocate(plan.rows[index].slot.storage);
        }
        plan
    }
}
