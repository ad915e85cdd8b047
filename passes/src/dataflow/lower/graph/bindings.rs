//! A graph's memrefs, which are fixed before any actor fires.

use weft_dialects::dataflow::{self, Graph};
use weft_dialects::{arith, memref};

use super::actors::arith_value;
use crate::dataflow::lower::emit::Emit;
use crate::prelude::*;

/// Whether `op` gives a memref, and so runs once, up front.
pub(super) fn is_binding(ir: &Ir, op: Op) -> bool {
    op.result_types(ir).any(|ty| ty.is::<AnyMemRef>(ir))
}

/// Copies the ops that make a graph's memrefs, and those that they need, into a function.
pub(super) struct Bindings {
    graph: Graph,
    /// Maps the graph's value inputs and memory inputs too.
    pub mapping: Mapping,
    is_known: Map<Value, bool>,
}

impl Bindings {
    pub fn new(graph: Graph, inputs: impl Iterator<Item = (Value, Value)> + Clone) -> Self {
        Self {
            graph,
            mapping: inputs.clone().collect(),
            is_known: inputs.map(|(input, _)| (input, true)).collect(),
        }
    }

    pub fn bind(&mut self, op: Op, rw: &mut Rewriter) -> Result {
        if op.results(rw).collect::<Values>().into_iter().all(|result| self.compute(result, rw)) {
            return Ok(());
        }
        let error = op.error(rw, "gives a memref that depends on tokens");
        Err(error.note("in a graph, a memref can depend only on memory inputs, value inputs and constants"))
    }

    /// Builds `value`, and says whether that is possible.
    fn compute(&mut self, value: Value, rw: &mut Rewriter) -> bool {
        if let Some(&is_known) = self.is_known.get(&value) {
            return is_known;
        }
        let Some(op) = value.defining_op(rw) else { return false };
        // A cycle meets this entry.
        self.is_known.insert(value, false);
        let is_known = if let Some(constant) = op.cast::<dataflow::Constant>(rw) {
            let number = arith_value(constant, rw).ok().filter(|_| constant.ctrl(rw) == self.graph.start(rw));
            number
                .inspect(|&number| {
                    let number = arith::Constant::of(rw, number);
                    self.mapping.insert(value, rw.reinterpret(number, value.ty(rw)));
                })
                .is_some()
        } else {
            let operands: Values = op.operands(rw).collect();
            let is_known = !dataflow::is_actor(rw, op)
                && (is_binding(rw, op) || op.is_effect_free(rw))
                && operands.into_iter().all(|operand| weft::with_stack(|| self.compute(operand, rw)));
            if is_known {
                rw.clone_op(op, &mut self.mapping);
            }
            is_known
        };
        self.is_known.extend(op.results(rw).map(|result| (result, is_known)));
        is_known
    }

    /// Frees what the graph allocated and does not return.
    pub fn free_allocations(&self, rw: &mut Rewriter) {
        let (mut returned, mut pending) = (Set::default(), self.graph.exit(rw).memories(rw));
        while let Some(memory) = pending.pop() {
            if returned.insert(memory) {
                pending.extend(memory.defining_op(rw).into_iter().flat_map(|op| op.operands(rw)));
            }
        }
        for allocation in self.graph.find_all::<memref::Alloc>(rw) {
            if !returned.contains(&allocation.memref(rw)) {
                memref::Dealloc::build(rw, self.mapping.value(allocation.memref(rw)));
            }
        }
    }
}
