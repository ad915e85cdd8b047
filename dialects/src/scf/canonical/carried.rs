//! Patterns for the values that any op passes into, between and out of its regions.

use weft::petgraph::unionfind::UnionFind;
use weft::prelude::*;
use weft::smallvec::SmallVec;

use super::{is_local, reissue, replace_if_used};

type Few<T> = SmallVec<[T; 4]>;

/// The results and region arguments of an op that receive operands, numbered in order of appearance.
#[derive(Default)]
struct Flow {
    receivers: Values,
    numbers: Map<Value, usize>,
    /// For each receiver, the operands that it may get, in the order of the op's edges.
    senders: Few<SmallVec<[Use; 2]>>,
}

impl Flow {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let has_arguments =
            |region: Region| region.entry(ir).is_some_and(|entry| entry.arguments(ir).len() > 0);
        // A loop with no results has only its counter, unless it has two regions.
        if op.results(ir).len() == 0 && !(op.regions(ir).len() > 1 && op.regions(ir).any(has_arguments)) {
            return None;
        }
        let (op, mut flow) = (op.cast::<RegionBranchOp>(ir)?, Self::default());
        for edge in op.edges(ir) {
            let sources = op.sources(ir, &edge);
            for (receiver, index) in op.targets(ir, &edge).into_iter().zip(edge.first_operand..) {
                let number = *flow.numbers.entry(receiver).or_insert_with(|| {
                    flow.receivers.push(receiver);
                    flow.senders.push(SmallVec::new());
                    flow.receivers.len() - 1
                });
                flow.senders[number].extend(sources.iter().map(|&op| Use { op, index }));
            }
        }
        Some(flow)
    }

    fn sent(&self, ir: &Ir, receiver: usize) -> impl Iterator<Item = Value> {
        self.senders[receiver].iter().map(|site| site.op.operand(ir, site.index))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    None,
    One(Value),
    Many,
}

/// Applies the first of the three patterns below that applies. They share one look at the op.
pub(in crate::scf) fn simplify_carried_values(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let flow = Flow::of(rw, op)?;
    forward_invariants(op, &flow, rw)
        .or_else(|| merge_duplicates(&flow, rw))
        .or_else(|| drop_unused(op, &flow, rw))
}

/// A result or argument that can only ever be one value from outside the op is that value.
fn forward_invariants(op: Op, flow: &Flow, rw: &mut Rewriter) -> Option<Rewritten> {
    let count = flow.receivers.len();
    let (mut origins, mut feeds, mut pending) =
        (Few::from_elem(Origin::None, count), Few::from_elem(Few::new(), count), Few::new());
    for receiver in 0..count {
        for value in flow.sent(rw, receiver) {
            match flow.numbers.get(&value) {
                Some(&earlier) => feeds[earlier].push(receiver),
                None => pending.push((
                    receiver,
                    if is_local(rw, op, value) { Origin::Many } else { Origin::One(value) },
                )),
            }
        }
    }
    while let Some((receiver, origin)) = pending.pop() {
        if origins[receiver] != origin && origins[receiver] != Origin::Many {
            origins[receiver] = if origins[receiver] == Origin::None { origin } else { Origin::Many };
            pending.extend(feeds[receiver].iter().map(|&later| (later, origins[receiver])));
        }
    }
    let forward = |(receiver, origin)| match origin {
        Origin::One(value) => replace_if_used(receiver, rw, |_| value),
        Origin::None | Origin::Many => None,
    };
    flow.receivers.iter().copied().zip(origins).map(forward).fold(None, Option::or)
}

/// Of two results, or two arguments of a block, that always get the same values, only the first is used.
fn merge_duplicates(flow: &Flow, rw: &mut Rewriter) -> Option<Rewritten> {
    // Each edge numbers its receivers in a row.
    flow.receivers.windows(2).find(|pair| pair[0].block(rw) == pair[1].block(rw))?;
    let signature =
        |(number, receiver): (usize, &Value)| (receiver.block(rw), flow.sent(rw, number).collect());
    let signatures: Vec<(Block, Values)> = flow.receivers.iter().enumerate().map(signature).collect();
    let mut firsts = Map::default();
    let merge = |(receiver, signature): (Value, (Block, Values))| {
        let first = *firsts.entry((receiver.ty(rw), signature)).or_insert(receiver);
        (first != receiver).then(|| replace_if_used(receiver, rw, |_| first))?
    };
    flow.receivers.iter().copied().zip(signatures).map(merge).fold(None, Option::or)
}

/// Unused results and arguments go, with their operands, unless one of those also goes to a used one.
fn drop_unused(op: Op, flow: &Flow, rw: &mut Rewriter) -> Option<Rewritten> {
    flow.receivers.iter().find(|receiver| receiver.is_unused(rw))?;
    let (count, mut owners) = (flow.receivers.len(), Map::default());
    let mut ties = UnionFind::new(count);
    for (receiver, senders) in flow.senders.iter().enumerate() {
        senders.iter().for_each(|&site| _ = ties.union(receiver, *owners.entry(site).or_insert(receiver)));
    }
    let classes = ties.into_labeling();
    let used: Set<usize> =
        (0..count).filter(|&n| !flow.receivers[n].is_unused(rw)).map(|n| classes[n]).collect();
    let is_dead = |number: &usize| !used.contains(&classes[*number]);
    (0..count).find(is_dead)?;

    let kept_operands = |ir: &Ir, sender: Op| -> Values {
        let is_kept = |index| !owners.get(&Use { op: sender, index }).is_some_and(is_dead);
        sender
            .operands(ir)
            .enumerate()
            .filter(|operand| is_kept(operand.0))
            .map(|operand| operand.1)
            .collect()
    };
    let is_doomed = |value: Value| flow.numbers.get(&value).is_some_and(is_dead);
    for block in op.regions(rw).flat_map(|region| region.blocks(rw)).collect::<Vec<_>>() {
        let end = block.last_op(rw).expect("the block has a terminator");
        let operands = kept_operands(rw, end);
        if operands.len() < end.operand_count(rw) {
            rw.set_operands(end, &operands);
        }
        let marks: Vec<bool> = block.arguments(rw).map(is_doomed).collect();
        rw.erase_arguments(block, |position| marks[position]);
    }
    let results: Values = op.results(rw).filter(|&result| !is_doomed(result)).collect();
    let new = reissue(op, &kept_operands(rw, op), &types_of(rw, &results), rw);
    for (index, old) in results.into_iter().enumerate() {
        rw.replace_all_uses(old, new.result_at(rw, index));
    }
    Some(rw.erase_op(op))
}
