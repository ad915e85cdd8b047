//! `convert-dataflow-to-async`.

mod emit;
mod graph;
mod grid;
mod lifetimes;
mod thread;

use weft_dialects::async_::{TokenType, ValueType};
use weft_dialects::dataflow::{self, ChannelType, Graph, HandleType, Thread, ThreadTokenType};
use weft_dialects::dataflow::{ChannelCreate, ThreadLaunch, ThreadWait};

use self::emit::Emit;
use super::roles::Roles;
use crate::prelude::*;

/// Lowers threads, channels and graphs to `async` and calls of the runtime.
///
/// A launch becomes a task that runs its grid in chunks. A graph becomes a function that fires its actors.
#[pass(name = "convert-dataflow-to-async")]
pub struct DataflowToAsync {}

impl Pass for DataflowToAsync {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        if !root.walk(rw).any(|op| is_dataflow(rw, op)) {
            return Ok(());
        }
        super::FlattenGraphs {}.run(root, rw)?;
        let (graphs, threads) = (root.find_all::<Graph>(rw), root.find_all::<Thread>(rw));
        let roles: Vec<_> = threads.iter().map(|&thread| Roles::of_inputs(thread, rw)).collect();
        lifetimes::keep_buffers_alive(root, rw);
        let compiled =
            graphs.iter().map(|&graph| Ok((graph, graph::compile(graph, rw)?))).collect::<Result<_>>()?;
        retype(root, rw);
        for create in root.find_all::<ChannelCreate>(rw) {
            let handle = *HandleType::get(rw);
            let channel = rw.before(create).ask_runtime("weftChannelCreate", &[], handle);
            rw.replace_op(create, channel);
        }
        let mut grids = Map::default();
        for (&thread, roles) in threads.iter().zip(roles) {
            thread::lower_body(thread, &compiled, rw)?;
            grids.insert(thread, grid::Grid::define(thread, roles, rw)?);
        }
        let mut next_site = 0;
        for launch in root.find_all::<ThreadLaunch>(rw) {
            let grid = launch.thread(rw).and_then(|thread| grids.get(&thread));
            let grid =
                grid.ok_or_else(|| launch.error(rw, "starts a thread that is outside what is lowered"))?;
            grid.lower_launch(launch, &mut next_site, rw);
        }
        for wait in root.find_all::<ThreadWait>(rw) {
            for token in wait.async_dependencies(rw) {
                rw.before(wait).wait_at(*wait, token);
            }
            rw.erase_op(wait);
        }
        rw.erase_ops(
            &graphs
                .iter()
                .map(|graph| **graph)
                .chain(threads.iter().map(|thread| **thread))
                .collect::<Vec<_>>(),
        );
        match root.walk(rw).find(|&op| dataflow::is_actor(rw, op)) {
            Some(actor) => Err(actor.error(rw, "can run only inside a 'dataflow.graph'")),
            None => Ok(()),
        }
    }
}

fn is_dataflow(ir: &Ir, op: Op) -> bool {
    let is_lowered = |ty: Type| ty.is::<ChannelType>(ir) || ty.is::<ThreadTokenType>(ir);
    op.name(ir).starts_with("dataflow.")
        || op
            .cast::<FunctionOp>(ir)
            .is_some_and(|function| function.parameter_types(ir).into_iter().any(is_lowered))
}

/// Makes events and thread tokens `!async.token`, and channels handles, everywhere outside graphs.
fn retype(root: Op, rw: &mut Rewriter) {
    let mut pending = vec![root];
    while let Some(op) = pending.pop() {
        let blocks: Vec<Block> = op.regions(rw).flat_map(|region| region.blocks(rw)).collect();
        let values: Values =
            op.results(rw).chain(blocks.iter().flat_map(|block| block.arguments(rw))).collect();
        for value in values {
            let ty = lowered_type(rw, value.ty(rw));
            if ty != value.ty(rw) {
                rw.set_type(value, ty);
            }
        }
        if let Some(signature) =
            op.attribute(rw, "function_type").and_then(|signature| signature.cast::<TypeAttr>(rw))
        {
            rw.set_attribute(op, "function_type", TypeAttr::get(rw, lowered_type(rw, signature.value(rw))));
        }
        pending.extend(blocks.iter().flat_map(|block| block.ops(rw)).filter(|inner| !inner.is::<Graph>(rw)));
    }
}

fn lowered_type(cx: &Context, ty: Type) -> Type {
    let all = |types: &[Type]| -> Types {
        types.iter().map(|&ty| weft::with_stack(|| lowered_type(cx, ty))).collect()
    };
    if ty == Type::NONE || ty.is::<ThreadTokenType>(cx) {
        *TokenType::get(cx)
    } else if ty.is::<ChannelType>(cx) {
        *HandleType::get(cx)
    } else if let Some(function) = ty.cast::<FunctionType>(cx) {
        *FunctionType::get(cx, &all(function.inputs(cx)), &all(function.results(cx)))
    } else if let Some(value) = ty.cast::<ValueType>(cx) {
        *ValueType::get(cx, all(&[value.payload(cx)])[0])
    } else {
        ty
    }
}
