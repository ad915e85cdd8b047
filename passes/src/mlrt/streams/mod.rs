//! Stream analysis: dividing the ops of a block into a tree of sequences that can run side by side.

mod placement;

use weft_dialects::tf::StaticCosts;

use self::placement::Placement;
use crate::prelude::*;

/// Says how long ops take, in any unit.
pub trait CostModel {
    /// The cost of `op`.
    fn cost(&self, ir: &Ir, op: Op) -> u64;
}

impl CostModel for StaticCosts {
    fn cost(&self, ir: &Ir, op: Op) -> u64 {
        self.of(ir, op)
    }
}

impl<F: Fn(&Ir, Op) -> u64> CostModel for F {
    fn cost(&self, ir: &Ir, op: Op) -> u64 {
        self(ir, op)
    }
}

/// When streams are merged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StreamOptions {
    /// Streams cheaper than this are merged. With `None`, they are merged for as long as that does not
    /// lengthen the costliest path.
    pub threshold: Option<u64>,
    /// Whether to merge first those streams that exchange values.
    pub merges_interdependent: bool,
}

impl StreamOptions {
    /// The attribute that holds [`threshold`](Self::threshold). Zero or less stands for `None`.
    pub const THRESHOLD: &str = "tfrt.cost_threshold";
    /// The attribute that holds [`merges_interdependent`](Self::merges_interdependent).
    pub const MERGES_INTERDEPENDENT: &str = "tfrt.merge_inter_dependent_streams";

    /// These options, but for those that the attributes of `op` set.
    #[must_use]
    pub fn overridden_by(self, ir: &Ir, op: Op) -> Self {
        let threshold = op.attribute(ir, Self::THRESHOLD).and_then(|value| value.cast::<IntegerAttr>(ir));
        let merges =
            op.attribute(ir, Self::MERGES_INTERDEPENDENT).and_then(|value| value.cast::<BoolAttr>(ir));
        Self {
            threshold: threshold.map_or(self.threshold, |value| Self::threshold_from(value.value(ir))),
            merges_interdependent: merges.map_or(self.merges_interdependent, |flag| flag.value(ir)),
        }
    }

    /// The threshold that the number in an attribute or option stands for.
    pub fn threshold_from(number: i64) -> Option<u64> {
        (number > 0).then_some(number.unsigned_abs())
    }
}

/// Ops that run one after another.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    /// A number that no other stream of the block has. The numbers may have gaps.
    pub id: usize,
    /// The sum of its ops' costs.
    pub cost: u64,
    /// Its ops, in program order.
    pub ops: Vec<Op>,
    /// The streams that it starts, in the order in which it starts them.
    pub launches: Vec<Launch>,
}

/// The start of one stream by another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Launch {
    /// The op after which the child starts; `None` for the start of the block.
    pub after: Option<Op>,
    /// The child's position in [`StreamAnalysis::streams`].
    pub child: usize,
}

impl Stream {
    /// The start (`None`) and then each op, with the launches that follow it.
    pub fn steps(&self) -> impl Iterator<Item = (Option<Op>, &[Launch])> {
        let mut rest = &self.launches[..];
        std::iter::once(None).chain(self.ops.iter().copied().map(Some)).map(move |op| {
            let count = rest.iter().take_while(|launch| launch.after == op).count();
            (op, rest.split_off(..count).unwrap_or_default())
        })
    }
}

/// The streams of a block, found from its data edges alone.
#[derive(Clone, Debug)]
pub struct StreamAnalysis {
    /// Every stream, each after the one that starts it. The first is the root, which holds the last op.
    pub streams: Vec<Stream>,
}

impl StreamAnalysis {
    /// The position of the root.
    pub const ROOT: usize = 0;

    /// Divides the ops of `block`. Values from outside it count as its arguments do.
    pub fn new(ir: &Ir, block: Block, costs: &dyn CostModel, options: StreamOptions) -> Self {
        let ops: Vec<Op> = block.ops(ir).collect();
        let mut placement = Placement::new(&nodes(ir, &ops, costs), options);
        let mut streams = Vec::new();
        let mut positions = Map::default();
        let mut position_of = |streams: &mut Vec<Stream>, placement: &Placement, id| {
            *positions.entry(id).or_insert_with(|| {
                streams.push(Stream { id, cost: placement.cost(id), ..Stream::default() });
                streams.len() - 1
            })
        };
        for (node, op) in std::iter::once(None).chain(ops.into_iter().map(Some)).enumerate() {
            let id = placement.stream_of(node);
            let position = position_of(&mut streams, &placement, id);
            streams[position].ops.extend(op);
            for &child in placement.children(node) {
                let child = position_of(&mut streams, &placement, child);
                streams[position].launches.push(Launch { after: op, child });
            }
        }
        Self { streams }
    }
}

/// An op, or the entry, which defines the block's arguments and is node 0.
struct Node {
    cost: u64,
    /// The cost of the costliest path that ends here.
    path_cost: u64,
    /// The producer whose result comes last. The entry's is itself.
    trigger: usize,
    /// The node that defines each operand.
    producers: smallvec::SmallVec<[usize; 2]>,
}

const ENTRY: usize = 0;

fn nodes(ir: &Ir, ops: &[Op], costs: &dyn CostModel) -> Vec<Node> {
    let mut nodes = Vec::with_capacity(ops.len() + 1);
    nodes.push(Node { cost: 1, path_cost: 1, trigger: ENTRY, producers: Default::default() });
    let mut numbers = Map::with_capacity_and_hasher(ops.len(), Default::default());
    for &op in ops {
        let producer = |value: Value| value.defining_op(ir).and_then(|op| numbers.get(&op).copied());
        let producers: smallvec::SmallVec<_> =
            op.operands(ir).map(|value| producer(value).unwrap_or(ENTRY)).collect();
        // Of equal maxima `max_by_key` takes the last, and the first operand is wanted.
        let trigger = producers.iter().copied().rev().max_by_key(|&node: &usize| nodes[node].path_cost);
        let cost = costs.cost(ir, op);
        let path_cost = trigger.map_or(0, |node| nodes[node].path_cost).saturating_add(cost);
        numbers.insert(op, nodes.len());
        nodes.push(Node { cost, path_cost, trigger: trigger.unwrap_or(ENTRY), producers });
    }
    nodes
}
