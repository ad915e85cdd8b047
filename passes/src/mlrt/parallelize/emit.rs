//! Writing out the streams of a plan.

use weft_dialects::func::{self, Func};
use weft_dialects::{mlrt, tf_mlrt};

use super::plan::{Cell, Interface, Plan, ROOT, is_constant};
use crate::mlrt::functions::{Deriver, reference};
use crate::prelude::*;

/// Moves each stream but the root into a function of its own.
pub(super) fn split(rw: &mut Rewriter, plan: &Plan, deriver: &mut Deriver) {
    let original = plan.function;
    let old_ops: Vec<Op> = original.block.ops(rw).collect();
    let order = plan.preorder();
    let mut funcs = vec![original.func; plan.streams.len()];
    for &position in &order[1..] {
        let suffix = format!("_stream_{}", plan.streams[position].id);
        let parameters = parameter_types(rw, &plan.interfaces[position]);
        funcs[position] = deriver
            .define(rw.before(original.func), original.func, &suffix, &parameters, &[])
            .make_private(rw);
    }
    for position in order {
        let block = funcs[position].entry(rw).expect("a stream has a body");
        rw.with_location(original.func.location(rw)).at(Point::End(block));
        let interface = &plan.interfaces[position];
        let scope =
            if position == ROOT { Scope::of_root(rw, interface) } else { Scope::of_child(rw, interface) };
        Emitter { plan, funcs: &funcs, scope, handles: Vec::new() }.stream(rw, position);
    }
    rw.erase_ops(&old_ops);
}

fn parameter_types(ir: &Ir, interface: &Interface) -> Types {
    let mut types = types_of(ir, &interface.inputs);
    types.extend(std::iter::repeat_n(Type::from(mlrt::FutureType::get(ir)), interface.futures.len()));
    types.extend(std::iter::repeat_n(Type::from(mlrt::PromiseType::get(ir)), interface.promises.len()));
    types
}

/// What stands, in one stream's function, for the values and cells of the original.
#[derive(Default)]
struct Scope {
    values: Mapping,
    futures: Map<Cell, Value>,
    promises: Map<Cell, Value>,
    /// The ops whose end the stream has waited for.
    awaited: Set<Op>,
}

impl Scope {
    /// Allocates every cell.
    fn of_root(rw: &mut Rewriter, interface: &Interface) -> Self {
        let values = rw.current_block().arguments(rw).map(|argument| (argument, argument)).collect();
        let mut scope = Self { values, ..Self::default() };
        for cells in interface.futures.chunk_by(|a, b| a.is_control() == b.is_control()) {
            let allocation: Op = match cells[0] {
                Cell::Data(_) => tf_mlrt::AllocateFutures::of(rw, cells.len()).into(),
                Cell::Control(_) => mlrt::AllocateControlFutures::of(rw, cells.len()).into(),
            };
            let mut ends = allocation.results(rw);
            scope.promises.extend(cells.iter().copied().zip(&mut ends));
            scope.futures.extend(cells.iter().copied().zip(ends));
        }
        scope
    }

    fn of_child(rw: &Rewriter, interface: &Interface) -> Self {
        let mut arguments = rw.current_block().arguments(rw);
        Self {
            values: interface.inputs.iter().copied().zip(&mut arguments).collect(),
            futures: interface.futures.iter().copied().zip(&mut arguments).collect(),
            promises: interface.promises.iter().copied().zip(arguments).collect(),
            awaited: Set::default(),
        }
    }
}

struct Emitter<'a> {
    plan: &'a Plan,
    funcs: &'a [Func],
    scope: Scope,
    handles: Vec<Value>,
}

impl Emitter<'_> {
    fn stream(mut self, rw: &mut Rewriter, position: usize) {
        for (op, launches) in self.plan.streams[position].steps() {
            if let Some(op) = op {
                self.op(rw, op);
            }
            launches.iter().for_each(|launch| self.launch(rw, launch.child));
        }
        if position != ROOT {
            self.join(rw);
            func::Return::build(rw, &[]);
        }
    }

    fn op(&mut self, rw: &mut Rewriter, op: Op) {
        rw.with_location(op.location(rw));
        for operand in op.operands(rw).collect::<Values>() {
            self.fetch(rw, operand);
        }
        for &predecessor in self.plan.predecessors(op) {
            if let Some(&future) = self.scope.futures.get(&Cell::Control(predecessor))
                && self.scope.awaited.insert(predecessor)
            {
                mlrt::AwaitControl::build(rw, future);
            }
        }
        if op == self.plan.function.exit {
            self.join(rw);
        }
        rw.clone_op(op, &mut self.scope.values);
        for cell in Cell::of_op(rw, op).collect::<smallvec::SmallVec<[Cell; 4]>>() {
            match (self.scope.promises.get(&cell), cell) {
                (Some(&promise), Cell::Data(value)) => {
                    tf_mlrt::TfPromise::build(rw, promise, self.scope.values.value(value));
                }
                (Some(&promise), Cell::Control(_)) => _ = mlrt::PromiseControl::build(rw, promise),
                (None, _) => {}
            }
        }
    }

    /// Makes `value` available, by copying its constant or by waiting for it.
    fn fetch(&mut self, rw: &mut Rewriter, value: Value) {
        if self.scope.values.values.contains_key(&value) {
            return;
        }
        if let Some(constant) = value.defining_op(rw).filter(|&op| is_constant(rw, op)) {
            rw.clone_op(constant, &mut self.scope.values);
        } else {
            let tensor = tf_mlrt::TfAwait::build(rw, self.scope.futures[&Cell::Data(value)], value.ty(rw));
            self.scope.values.insert(value, tensor.result(rw));
        }
    }

    fn launch(&mut self, rw: &mut Rewriter, child: usize) {
        let (interface, scope) = (&self.plan.interfaces[child], &self.scope);
        let arguments: Vec<Value> = (interface.inputs.iter().map(|&value| scope.values.value(value)))
            .chain(interface.futures.iter().map(|cell| scope.futures[cell]))
            .chain(interface.promises.iter().map(|cell| scope.promises[cell]))
            .collect();
        self.handles.push(mlrt::Async::build(rw, &arguments, reference(rw, self.funcs[child])).handle(rw));
    }

    fn join(&self, rw: &mut Rewriter) {
        self.handles.iter().for_each(|&handle| _ = mlrt::AwaitHandle::build(rw, handle));
    }
}
