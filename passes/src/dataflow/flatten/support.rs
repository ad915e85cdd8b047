//! What structured code a graph can express.

use weft_dialects::dataflow::{self, ChannelReceive, ChannelSend};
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
