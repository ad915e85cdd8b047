//! Compiles a graph to native code that fires its actors.
//!
//! Each use of a value is one slot in a frame, with a flag. `@g_fire` sweeps over the actors and fires
//! each whose inputs are full and whose outputs are empty. When that stalls, the runtime supplies
//! messages or room, and `@g_run` waits for it to finish. `runtime/src/dataflow` is the other half.

mod actors;
mod bindings;
mod memory;
mod plan;
mod sweep;
mod vectors;

use std::collections::BTreeMap;

use smallvec::smallvec;
use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::async_::TokenType;
use weft_dialects::dataflow::{Graph, HandleType};
use weft_dialects::{func, llvm, scf};

use self::bindings::{Bindings, is_binding};
use self::plan::{Cell, Plan};
use self::sweep::{FULL, Sweep};
use super::emit::{Emit, Helper, Storage};
use crate::prelude::*;

/// The size of a memref that only has a start.
pub(super) const UNKNOWN_LENGTH: i64 = i64::MAX;

/// The functions that stand for a graph.
pub(super) struct Compiled {
    create: Helper,
    /// Takes an invocation, the value inputs and the memory inputs, and gives the results that are no streams.
    pub run: Helper,
}

impl Compiled {
    /// Builds a new invocation.
    pub fn invoke(&self, rw: &mut Rewriter) -> Value {
        self.create.run(rw, &[])[0]
    }
}

pub(super) fn compile(graph: Graph, rw: &mut Rewriter) -> Result<Compiled> {
    let ops = graph.entry(rw).ops(rw).filter(|&op| op != *graph.exit(rw));
    let (bindings, actors): (Vec<Op>, Vec<Op>) = ops.partition(|&op| is_binding(rw, op));
    if let Some(op) = bindings.iter().find(|&&op| weft_dialects::dataflow::is_actor(rw, op)) {
        return Err(op.error(rw, "cannot pass a memref on: a memref is a fixed binding, not a token"));
    }
    let mut plan = Plan::new(graph, &actors, rw)?;
    let mut memories = Vec::new();
    let mut cells = Map::default();
    for (op, operand) in actors.iter().flat_map(|&op| op.operands(rw).map(move |operand| (op, operand))) {
        if operand.ty(rw).is::<AnyMemRef>(rw) && !cells.contains_key(&operand) {
            let cell = plan.allocate(Storage::of(rw, op, operand.ty(rw))?);
            cells.insert(operand, cell);
            memories.push((operand, cell));
        }
    }
    let fire = define_fire(graph, &mut plan, &cells, rw)?;
    if plan.frame_size > i32::MAX as u64 {
        return Err(graph.error(rw, "has tokens that take more than 2 GB together"));
    }
    let run = define_run(graph, &plan, fire, &bindings, &memories, rw)?;
    Ok(Compiled { create: define_create(graph, &plan, rw)?, run })
}

fn define_create(graph: Graph, plan: &Plan, rw: &mut Rewriter) -> Result<Helper> {
    let handle = *HandleType::get(rw);
    Helper::define(rw, (*graph, "create"), false, &[], &[handle], |rw, _| {
        let rows = plan.table();
        let bytes: Vec<u8> = rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let length = rows.as_flattened().len();
        let numbers = DenseElementsAttr::from_bytes(
            rw,
            *TensorType::get(rw, &[length as i64], Type::I32),
            bytes.clone(),
        );
        let table = rw.constant_data(*llvm::ArrayType::get(rw, Type::I32, length as u64), *numbers, &bytes);
        let arguments =
            [table, rw.i64(rows.len() as i64), rw.text(&plan.text), rw.i64(plan.frame_size as i64)];
        Ok(smallvec![rw.ask_runtime("weftGraphCreate", &arguments, handle)])
    })
}

fn fire_type(cx: &Context) -> FunctionType {
    FunctionType::get(cx, &[llvm::ptr(cx), llvm::ptr(cx), Type::I32], &[Type::I32])
}

/// The runtime's `Fire`: sweeps until no actor fires, or just once.
fn define_fire(
    graph: Graph,
    plan: &mut Plan,
    memories: &Map<Value, Cell>,
    rw: &mut Rewriter,
) -> Result<Helper> {
    let parameters = Types::from(fire_type(rw).inputs(rw));
    Helper::define(rw, (*graph, "fire"), false, &parameters, &[Type::I32], |rw, arguments| {
        let repeats = rw.compare_with(CmpIPredicate::Eq, arguments[2], 0);
        let mut outcome = Ok(());
        let sweep_once = |rw: &mut Rewriter, _: &[Value]| {
            let actors = std::mem::take(&mut plan.actors);
            let mut sweep = Sweep::new(plan, memories, arguments[0], arguments[1], rw);
            outcome = actors.iter().try_for_each(|actor| actors::try_actor(actor, &mut sweep, rw));
            sweep.write_back(rw.with_location(graph.location(rw)));
            (rw.and(sweep.fired, repeats), [sweep.fired])
        };
        let fired = scf::While::create(rw, &[], &[Type::I1], sweep_once, |_, _| []).outputs(rw)[0];
        outcome.map(|()| smallvec![arith::ExtUI::build(rw, fired, Type::I32).out(rw)])
    })
}

fn define_run(
    graph: Graph,
    plan: &Plan,
    fire: Helper,
    bindings: &[Op],
    memories: &[(Value, Cell)],
    rw: &mut Rewriter,
) -> Result<Helper> {
    let (inputs, results, exit) = (graph.input_ports(rw), graph.result_ports(rw), graph.exit(rw));
    let parameters = [&[*HandleType::get(rw)], inputs.values, inputs.memories].concat();
    let (results, inputs) = ([results.values, results.memories].concat(), graph.inputs(rw));
    Helper::define(rw, (*graph, "run"), true, &parameters, &results, |rw, arguments| {
        let invocation = arguments[0];
        let given = inputs.values.iter().chain(&inputs.memories).copied().zip(arguments[1..].iter().copied());
        let mut bound = Bindings::new(graph, given);
        bindings.iter().try_for_each(|&op| bound.bind(op, rw))?;
        let frame = rw.ask_runtime("weftGraphFrame", &[invocation], llvm::ptr(rw));
        memories.iter().for_each(|&(memory, cell)| cell.store(rw, frame, bound.mapping.value(memory)));

        let mut words = BTreeMap::<usize, u64>::new();
        for input in [graph.start(rw)].into_iter().chain(inputs.values.clone()) {
            for &edge in plan.argument_uses.get(&input).into_iter().flatten() {
                plan.slot(edge).store(rw, frame, bound.mapping.value(input));
                *words.entry(edge.word()).or_default() |= edge.bits(FULL);
            }
        }
        for (word, flags) in words {
            let flags = rw.i64(flags as i64);
            Cell::word(word).store(rw, frame, flags);
        }

        let fire = func::Constant::build(rw, fire.name(rw), *fire_type(rw)).result(rw);
        rw.retry("weftGraphRun", &[invocation, fire], |rw| {
            rw.ask_runtime("weftGraphWait", &[invocation], *TokenType::get(rw))
        });
        let read = |(&edge, &ty)| {
            let token = plan.slot(edge).load(rw, frame);
            rw.reinterpret(token, ty)
        };
        let mut returned: Values = plan.results.iter().zip(&results).map(read).collect();
        returned.extend(exit.memories(rw).into_iter().map(|memory| bound.mapping.value(memory)));
        rw.call_runtime("weftGraphRelease", &[invocation], &[]);
        bound.free_allocations(rw);
        Ok(returned)
    })
}
