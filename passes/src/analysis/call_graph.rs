//! Which functions call which.

use petgraph::visit::{
    GraphBase, GraphProp, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, NodeCount,
    NodeIndexable, Visitable,
};
use weft::Analysis;
use weft::prelude::*;

/// The functions inside an op and their direct calls: `module.analysis::<CallGraph>(ir)`.
///
/// `petgraph`'s algorithms run on `&CallGraph`, with the functions as nodes.
pub struct CallGraph {
    functions: Vec<FunctionOp>,
    callees: Vec<Vec<FunctionOp>>,
    callers: Vec<Vec<FunctionOp>>,
    positions: Map<FunctionOp, usize>,
}

impl Analysis for CallGraph {
    fn compute(ir: &Ir, root: Op) -> Self {
        let functions = root.find_all::<FunctionOp>(ir);
        let positions: Map<FunctionOp, usize> = functions.iter().copied().zip(0..).collect();
        let callees_of = |function: &FunctionOp| {
            let callees = function.walk(ir).filter_map(|op| op.cast::<CallOp>(ir)?.resolve(ir)?.cast(ir));
            let mut seen = Set::default();
            callees.filter(|callee| positions.contains_key(callee) && seen.insert(*callee)).collect()
        };
        let callees: Vec<Vec<FunctionOp>> = functions.iter().map(callees_of).collect();
        let mut callers = vec![Vec::new(); functions.len()];
        for (&caller, callees) in functions.iter().zip(&callees) {
            callees.iter().for_each(|callee| callers[positions[callee]].push(caller));
        }
        Self { functions, callees, callers, positions }
    }
}

impl CallGraph {
    /// Every function, in source order.
    pub fn functions(&self) -> &[FunctionOp] {
        &self.functions
    }

    /// The functions that `caller` calls by name, each once.
    pub fn callees(&self, caller: FunctionOp) -> &[FunctionOp] {
        &self.callees[self.positions[&caller]]
    }

    /// The functions that call `callee` by name, each once.
    pub fn callers(&self, callee: FunctionOp) -> &[FunctionOp] {
        &self.callers[self.positions[&callee]]
    }

    /// The groups of functions that call each other, each before the groups that call it.
    pub fn bottom_up(&self) -> Vec<Vec<FunctionOp>> {
        petgraph::algo::kosaraju_scc(self)
    }
}

impl GraphBase for CallGraph {
    type NodeId = FunctionOp;
    type EdgeId = (FunctionOp, FunctionOp);
}

impl GraphProp for CallGraph {
    type EdgeType = petgraph::Directed;
}

impl NodeCount for CallGraph {
    fn node_count(&self) -> usize {
        self.functions.len()
    }
}

impl NodeIndexable for CallGraph {
    fn node_bound(&self) -> usize {
        self.functions.len()
    }

    fn to_index(&self, function: FunctionOp) -> usize {
        self.positions[&function]
    }

    fn from_index(&self, index: usize) -> FunctionOp {
        self.functions[index]
    }
}

impl Visitable for CallGraph {
    type Map = Set<FunctionOp>;

    fn visit_map(&self) -> Self::Map {
        Set::default()
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

type Functions<'g> = std::iter::Copied<std::slice::Iter<'g, FunctionOp>>;

impl<'g> IntoNodeIdentifiers for &'g CallGraph {
    type NodeIdentifiers = Functions<'g>;

    fn node_identifiers(self) -> Functions<'g> {
        self.functions.iter().copied()
    }
}

impl<'g> IntoNeighbors for &'g CallGraph {
    type Neighbors = Functions<'g>;

    fn neighbors(self, caller: FunctionOp) -> Functions<'g> {
        self.callees(caller).iter().copied()
    }
}

impl<'g> IntoNeighborsDirected for &'g CallGraph {
    type NeighborsDirected = Functions<'g>;

    fn neighbors_directed(self, function: FunctionOp, direction: petgraph::Direction) -> Functions<'g> {
        if direction == petgraph::Outgoing { self.callees(function) } else { self.callers(function) }
            .iter()
            .copied()
    }
}
