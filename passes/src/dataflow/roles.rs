//! What a thread does with each channel that it is given.

use weft_dialects::dataflow::{ChannelReceive, ChannelSend, ChannelType, GraphLaunch, Thread};

use crate::prelude::*;

/// The ops that may write and read one channel.
#[derive(Clone, Default)]
pub(super) struct Roles {
    /// Sends, and graph launches that bind it to a stream output.
    pub writers: Vec<Op>,
    /// Receives, and graph launches that bind it to a stream input, with the operand that it is.
    pub readers: Vec<Use>,
}

impl Roles {
    /// The roles of each input of `thread`; `None` for one that is no channel.
    pub fn of_inputs(thread: Thread, ir: &Ir) -> Vec<Option<Self>> {
        let inputs = thread.inputs(ir).into_iter();
        inputs.map(|input| input.ty(ir).is::<ChannelType>(ir).then(|| Self::of(input, ir))).collect()
    }

    pub fn of(channel: Value, ir: &Ir) -> Self {
        let mut roles = Self::default();
        for usage in uses_of_copies(channel, ir) {
            let launch = usage.op.cast::<GraphLaunch>(ir);
            let is_input = launch.is_some_and(|launch| launch.stream_inputs_range(ir).contains(&usage.index));
            if is_input || usage.op.is::<ChannelReceive>(ir) {
                roles.readers.push(usage);
            } else if launch.is_some() || usage.op.is::<ChannelSend>(ir) {
                roles.writers.push(usage.op);
            }
        }
        roles
    }
}

/// The uses of `value`, and of each value of its type that it may be passed on to.
pub(super) fn uses_of_copies(value: Value, ir: &Ir) -> Vec<Use> {
    let (mut uses, mut pending, mut seen) = (Vec::new(), vec![value], Set::from_iter([value]));
    while let Some(copy) = pending.pop() {
        for usage in copy.uses(ir) {
            uses.push(usage);
            let copies = destinations(usage, ir).into_iter().filter(|next| next.ty(ir) == value.ty(ir));
            pending.extend(copies.filter(|&next| seen.insert(next)));
        }
    }
    uses
}

/// Where an operand may turn up again.
fn destinations(Use { op, index }: Use, ir: &Ir) -> Values {
    if let Some(branch) = op.cast::<BranchOp>(ir) {
        let passed = op.successors(ir).enumerate().filter_map(|(successor, block)| {
            let position = branch.forwarded(ir, successor).position(|operand| operand == index)?;
            Some(block.argument(ir, branch.produced(ir, successor) + position))
        });
        return passed.collect();
    }
    let owner = if op.has::<Terminator>(ir) { op.parent_op(ir).unwrap_or(op) } else { op };
    let Some(owner) = owner.cast::<RegionBranchOp>(ir) else { return owner.results(ir).collect() };
    let edges = owner.edges(ir).into_iter().filter(|edge| owner.sources(ir, edge).contains(&op));
    edges
        .filter_map(|edge| owner.targets(ir, &edge).get(index.checked_sub(edge.first_operand)?).copied())
        .collect()
}
