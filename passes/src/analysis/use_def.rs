//! The flow of values between ops, as `petgraph` sees it.

use petgraph::Direction;
use petgraph::visit::{
    GraphBase, GraphRef, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, Visitable,
};
use weft::prelude::*;

/// The ops inside `root`, with an edge from each to the users of its results. `petgraph`'s algorithms, such
/// as `toposort`, run on it, and read the edges from the IR itself.
#[derive(Clone, Copy)]
pub struct UseDefGraph<'a> {
    /// The IR.
    pub ir: &'a Ir,
    /// The op whose insides are the nodes.
    pub root: Op,
}

type Ops = std::vec::IntoIter<Op>;

impl GraphBase for UseDefGraph<'_> {
    type NodeId = Op;
    type EdgeId = Use;
}

impl GraphRef for UseDefGraph<'_> {}

impl Visitable for UseDefGraph<'_> {
    type Map = Set<Op>;

    fn visit_map(&self) -> Set<Op> {
        Set::default()
    }

    fn reset_map(&self, map: &mut Set<Op>) {
        map.clear();
    }
}

impl IntoNodeIdentifiers for UseDefGraph<'_> {
    type NodeIdentifiers = Ops;

    fn node_identifiers(self) -> Ops {
        self.root.find_all(self.ir).into_iter()
    }
}

impl IntoNeighbors for UseDefGraph<'_> {
    type Neighbors = Ops;

    fn neighbors(self, op: Op) -> Ops {
        self.neighbors_directed(op, Direction::Outgoing)
    }
}

impl IntoNeighborsDirected for UseDefGraph<'_> {
    type NeighborsDirected = Ops;

    fn neighbors_directed(self, op: Op, direction: Direction) -> Ops {
        let Self { ir, root } = self;
        let mut ops: Vec<Op> = match direction {
            Direction::Outgoing => op.results(ir).flat_map(|result| result.users(ir)).collect(),
            Direction::Incoming => op.operands(ir).filter_map(|operand| operand.defining_op(ir)).collect(),
        };
        ops.retain(|&other| other != root && root.contains(ir, other));
        ops.into_iter()
    }
}
