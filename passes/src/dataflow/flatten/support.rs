//! What structured code a graph can express.

use weft_dialects::dataflow::{
    self, Carry, ChannelReceive, ChannelSend, Demux, Graph, Invariant, Serialize, Stream,
};
use weft_dialects::mixed::Mixed;
use weft_dialects::{llvm, memref, scf};

use crate::prelude::*;

/// The most copies of one body that parallel loops may make between them.
const MOST_COPIES: u64 = 256;

/// Whether a token can have this type, and a port too.
pub(in crate::dataflow) fn is_plain_value(cx: &Context, ty: Type) -> bool {
    let is_number = |ty: Type| ty.is::<Either<Either<IntegerType, Index>, Either<AnyFloat, ComplexType>>>(cx);
    is_number(ty.cast::<VectorType>(cx).map_or(ty, |vector| vector.element(cx)))
        || ty.is::<llvm::PointerType>(cx)
}

/// For each dimension of a parallel loop with no results, the constant values that it takes.
pub(super) fn parallel_ranges(op: Op, ir: &Ir) -> Option<Vec<Vec<i64>>> {
    let mixed = |values: Values| values.into_iter().map(Mixed::from).collect();
    let [lower, upper, steps] = match op.cast::<scf::Parallel>(ir) {
        Some(op) => [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)].map(mixed),
        None => op.cast::<scf::Forall>(ir)?.bounds(ir),
    };
    let range = |dimension: usize| {
        let trips = scf::trip_count(ir, [lower[dimension], upper[dimension], steps[dimension]], false)?;
        let (first, step) = (lower[dimension].constant(ir)?, steps[dimension].constant(ir)?);
        let values = std::iter::successors(Some(first), |value| value.checked_add(step));
        (trips <= MOST_COPIES).then(|| values.take(trips as usize).collect())
    };
    (0..lower.len()).map(range).collect::<Option<_>>().filter(|_| op.results(ir).len() == 0)
}

/// The ops directly in `graph` that flattening replaces.
pub(super) fn structured_ops(graph: Graph, ir: &Ir) -> Vec<Op> {
    graph.entry(ir).ops(ir).filter(|&op| is_structured(op, ir)).collect()
}

fn is_structured(op: Op, ir: &Ir) -> bool {
    op.region_count(ir) > 0 || op.is::<memref::Load>(ir) || op.is::<memref::Store>(ir)
}

/// Checks that the structured code in `graph` can be flattened, and would mean the same among the other ops.
pub(super) fn check_graph(graph: Graph, ir: &Ir) -> Result {
    let structured = structured_ops(graph, ir);
    if structured.is_empty() {
        return Ok(());
    }
    let repeated = repeated_values(graph, ir);
    for root in structured {
        check_structure(root, ir)?;
        let mut ops = root.walk(ir).chain([root]);
        if let Some(user) = ops.find(|op| op.operands(ir).any(|value| repeated.contains(&value))) {
            return Err(user.error(ir, "uses a stream of tokens in structured code, which runs only once"));
        }
    }
    let is_unordered = |&op: &Op| {
        op.operand_types(ir).any(|ty| ty.is::<Either<AnyMemRef, llvm::PointerType>>(ir))
            && !(op.is_effect_free(ir) || is_structured(op, ir) || dataflow::is_actor(ir, op))
    };
    match graph.entry(ir).ops(ir).rev().skip(1).find(is_unordered) {
        Some(op) => Err(op.error(ir, "touches memory, but cannot be put in order with structured code")),
        None => Ok(()),
    }
}

/// The values of `graph` that may get more than one token in a run.
fn repeated_values(graph: Graph, ir: &Ir) -> Set<Value> {
    // A loop that runs once leaves by the first lane once.
    let is_exit = |value: Value| {
        let selector = value.defined_by::<Demux>(ir).map(|demux| demux.operand(ir, 0));
        value.index(ir) == 0 && selector.is_some_and(|phase| phase.defined_by::<Stream>(ir).is_some())
    };
    let repeats = |op: &Op| [Stream::DEF, Carry::DEF, Invariant::DEF, Serialize::DEF].contains(&op.def(ir));
    let mut pending = graph.inputs(ir).streams.into_vec();
    pending.extend(graph.entry(ir).ops(ir).filter(repeats).flat_map(|op| op.results(ir)));
    let mut repeated = Set::default();
    while let Some(value) = pending.pop() {
        for user in repeated.insert(value).then(|| value.users(ir)).into_iter().flatten() {
            pending.extend(user.results(ir).filter(|&result| !is_exit(result)));
            if let Some(stream) = user.cast::<Stream>(ir) {
                pending.extend(stream.phase(ir).users(ir).flat_map(|steered| steered.results(ir)));
            }
        }
    }
    repeated
}

/// Checks that `root` and all inside it can be flattened.
pub(in crate::dataflow) fn check_structure(root: Op, ir: &Ir) -> Result {
    let mut pending = vec![(root, 1_u64)];
    while let Some((op, mut copies)) = pending.pop() {
        let refuse = |reason: &str| Err(op.error(ir, format_args!("cannot become actors: {reason}")));
        let is_access = op.is::<memref::Load>(ir) || op.is::<memref::Store>(ir);
        let is_message = op.is::<ChannelSend>(ir) || op.is::<ChannelReceive>(ir);
        let is_control = op.is::<scf::For>(ir)
            || op.is::<scf::While>(ir)
            || op.is::<scf::If>(ir)
            || op.is::<scf::IndexSwitch>(ir);
        if op.is::<scf::Parallel>(ir) || op.is::<scf::Forall>(ir) {
            let Some(ranges) = parallel_ranges(op, ir) else {
                return refuse("a parallel loop needs small constant bounds and no results");
            };
            copies = ranges.iter().fold(copies, |copies, range| copies.saturating_mul(range.len() as u64));
            if copies > MOST_COPIES {
                return refuse(&format!("it would make more than {MOST_COPIES} copies of its body"));
            }
        } else if is_message && copies != 1 {
            return refuse("it would be copied for each point of a parallel loop");
        } else if dataflow::is_actor(ir, op) {
            return refuse("it is an actor inside structured code");
        } else if !is_control
            && !is_access
            && !is_message
            && (op.region_count(ir) > 0 || !op.is_effect_free(ir))
        {
            return refuse("only pure ops, loads, stores and structured control flow can");
        }
        let blocks = || op.regions(ir).flat_map(|region| region.blocks(ir));
        let mut routed = op.result_types(ir).chain(blocks().flat_map(|block| block.argument_types(ir)));
        let sent = op.cast::<ChannelSend>(ir).map(|send| send.message(ir).ty(ir));
        if let Some(ty) =
            routed.find(|&ty| !is_plain_value(ir, ty)).or(sent.filter(|&ty| !is_plain_value(ir, ty)))
        {
            return refuse(&format!("a token cannot be {}", ty.display(ir)));
        }
        pending.extend(blocks().flat_map(|block| block.ops(ir).rev().skip(1)).map(|inner| (inner, copies)));
    }
    Ok(())
}
