//! Loads and stores as actors, and the events that keep them in order.
//!
//! Each group of memrefs that may alias has two: the last write, and that write with the reads since.

use std::collections::BTreeSet;

use smallvec::smallvec;
use weft::petgraph::unionfind::UnionFind;
use weft_dialects::dataflow::{self, ChannelSend, Graph, GraphLaunch};
use weft_dialects::{arith, memref};

use super::{Flattener, MAY_RUN, join};
use crate::prelude::*;

pub(super) struct Memories {
    graph: Graph,
    /// The group of each memref that is not in group 0, which is that of the plain memory inputs.
    groups: Map<Value, usize>,
    group_count: usize,
    /// The value inputs that were added for a dimension of a memory input.
    sizes: Vec<((Value, usize), Value)>,
}

impl Memories {
    pub fn new(graph: Graph, ir: &Ir) -> Self {
        let is_distinct = |input: &Value| {
            let attributes = graph
                .arg_attrs(ir)
                .and_then(|all| all.elements(ir)[input.index(ir) - 1].cast::<DictionaryAttr>(ir));
            attributes.is_some_and(|attributes| attributes.lookup(ir, "llvm.noalias").is_some())
        };
        let allocations =
            graph.find_all::<memref::Alloc>(ir).into_iter().map(|allocation| allocation.memref(ir));
        let distinct = graph.inputs(ir).memories.into_iter().filter(is_distinct).chain(allocations);
        let (groups, group_count) = group_aliases(graph, distinct, ir);
        Self { graph, groups, group_count, sizes: Vec::new() }
    }

    pub fn event_count(&self) -> usize {
        1 + 2 * self.group_count
    }

    /// The places of the events "written" and "read" for `memory`.
    fn events_of(&self, memory: Value) -> [usize; 2] {
        let group = self.groups.get(&memory).copied().unwrap_or(0);
        [1 + 2 * group, 2 + 2 * group]
    }

    /// A value of the graph's own that is the dynamic size of `memory` in `dimension`.
    fn size(&mut self, memory: Value, dimension: usize, rw: &mut Rewriter) -> Value {
        if let Some(allocation) = memory.defined_by::<memref::Alloc>(rw) {
            let earlier = &memory.ty(rw).ranked_shape(rw).unwrap_or_default()[..dimension];
            return allocation.dynamic_sizes(rw)[earlier.iter().filter(|&&size| size == DYNAMIC).count()];
        } else if memory.defining_op(rw).is_some() {
            return measure(memory, dimension, rw);
        } else if let Some(&(_, size)) = self.sizes.iter().find(|entry| entry.0 == (memory, dimension)) {
            return size;
        }
        let size = self.graph.add_value_input(rw, Type::INDEX);
        self.sizes.push(((memory, dimension), size));
        size
    }

    pub fn pass_sizes(&self, launches: &[GraphLaunch], rw: &mut Rewriter) {
        let first_memory =
            self.graph.entry(rw).arguments(rw).len() - self.graph.input_ports(rw).memories.len();
        for &launch in launches {
            let (memories, mut values) = (launch.memory_inputs(rw), launch.value_inputs(rw));
            for &((memory, dimension), _) in &self.sizes {
                let memory = memories[memory.index(rw) - first_memory];
                values.push(measure(memory, dimension, rw.before(launch)));
            }
            launch.set_value_inputs(rw, &values);
        }
    }
}

/// Gives each of the `distinct` memrefs a group, which it shares with all that may be made from it, and with what
/// else those may be made from. Also returns how many groups there may be.
fn group_aliases(graph: Graph, distinct: impl Iterator<Item = Value>, ir: &Ir) -> (Map<Value, usize>, usize) {
    let is_memory = |value: &Value| value.ty(ir).is::<AnyMemRef>(ir);
    let derivations = graph.entry(ir).ops(ir).flat_map(|op| {
        let sources = move |view| op.operands(ir).filter(is_memory).map(move |source| (view, source));
        op.results(ir).filter(is_memory).flat_map(sources)
    });
    let derivations: Vec<(Value, Value)> = derivations.collect();
    let mut numbers: Map<Value, usize> = distinct.zip(1..).collect();
    let count = 1 + numbers.len();
    numbers.extend(derivations.iter().map(|pair| pair.0).zip(count..));
    let number = |memory| numbers.get(&memory).copied().unwrap_or(0);
    let mut ties = UnionFind::new(count + derivations.len());
    derivations.iter().for_each(|&(view, source)| _ = ties.union(number(view), number(source)));
    let firsts: Map<usize, usize> = (0..count).rev().map(|group| (ties.find(group), group)).collect();
    let group = |(&memory, &number)| Some((memory, *firsts.get(&ties.find(number))?));
    (numbers.iter().filter_map(group).collect(), count)
}

fn measure(memory: Value, dimension: usize, rw: &mut Rewriter) -> Value {
    let dimension = arith::Constant::index(rw, dimension as i64);
    memref::Dim::build(rw, memory, dimension).result(rw)
}

/// The memref that a load or a store accesses.
fn accessed_by(op: Op, ir: &Ir) -> Option<Value> {
    op.cast::<memref::Load>(ir)
        .map(|load| load.memref(ir))
        .or_else(|| Some(op.cast::<memref::Store>(ir)?.memref(ir)))
}

impl Flattener {
    /// The events after which all code so far has run, [`MAY_RUN`] first.
    pub(super) fn final_events(&self) -> impl Iterator<Item = Value> {
        self.events.iter().copied().step_by(2)
    }

    /// The places of the events that the code inside `op` uses.
    pub(super) fn events_affected_by(&self, op: Op, ir: &Ir) -> Vec<usize> {
        if op.walk(ir).any(|inner| inner.is::<ChannelSend>(ir)) {
            return (0..self.events.len()).collect();
        }
        let memories = op.walk(ir).filter_map(|inner| accessed_by(inner, ir));
        let places: BTreeSet<_> =
            memories.flat_map(|memory| self.memories.events_of(memory)).chain([MAY_RUN]).collect();
        places.into_iter().collect()
    }

    /// Flattens `op` if it is a load, a store or a constant dimension, and returns its results.
    pub(super) fn memory_op(&mut self, op: Op, rw: &mut Rewriter) -> Option<Values> {
        if let Some(dim) = op.cast::<memref::Dim>(rw) {
            let (memory, dimension) =
                (dim.source(rw), usize::try_from(dim.index(rw).constant_integer(rw)?).ok()?);
            memory.ty(rw).ranked_shape(rw)?.get(dimension)?;
            return Some(smallvec![self.size(memory, dimension, rw)]);
        }
        let memory = accessed_by(op, rw)?;
        let [written, read] = self.memories.events_of(memory);
        if let Some(load) = op.cast::<memref::Load>(rw) {
            let address = self.address(memory, &load.indices(rw), rw);
            let control = join(rw, &[self.events[MAY_RUN], self.events[written]]);
            let actor = dataflow::Load::build(rw, memory, address, control, load.result(rw).ty(rw));
            self.events[read] = join(rw, &[self.events[read], actor.done(rw)]);
            return Some(smallvec![actor.data(rw)]);
        }
        let store = op.cast::<memref::Store>(rw)?;
        let (address, data) =
            (self.address(memory, &store.indices(rw), rw), self.tokens(store.value(rw), rw));
        let control = join(rw, &[self.events[MAY_RUN], self.events[read]]);
        let done = dataflow::Store::build(rw, memory, address, data, control).done(rw);
        (self.events[written], self.events[read]) = (done, done);
        Some(Values::new())
    }

    /// The row-major position of `indices`.
    fn address(&mut self, memory: Value, indices: &[Value], rw: &mut Rewriter) -> Value {
        let indices = self.all_tokens(indices, rw);
        let Some(&first) = indices.first() else { return self.index(0, rw) };
        indices.iter().enumerate().skip(1).fold(first, |outer, (dimension, &index)| {
            let size = self.size(memory, dimension, rw);
            let row = arith::MulI::build(rw, outer, size).result(rw);
            arith::AddI::build(rw, row, index).result(rw)
        })
    }

    fn size(&mut self, memory: Value, dimension: usize, rw: &mut Rewriter) -> Value {
        match memory.ty(rw).ranked_shape(rw).unwrap_or_default()[dimension] {
            DYNAMIC => {
                let size = self.memories.size(memory, dimension, rw);
                self.tokens(size, rw)
            }
            size => self.index(size, rw),
        }
    }
}
