//! A region's control-flow graph, as `petgraph` sees it.

use petgraph::visit::{
    GraphBase, GraphProp, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, NodeCount,
    NodeIndexable, Visitable,
};
use petgraph::{Directed, Direction};

use crate::{Block, Ir, Map, Region, Set};

/// The blocks of a region and the branches between them. `petgraph`'s algorithms run on `&Cfg`,
/// and read the edges from the IR itself.
pub struct Cfg<'a> {
    ir: &'a Ir,
    blocks: Vec<Block>,
    positions: Map<Block, usize>,
}

type Blocks = smallvec::IntoIter<[Block; 2]>;

impl<'a> Cfg<'a> {
    /// The graph of `region`.
    pub fn new(ir: &'a Ir, region: Region) -> Self {
        let blocks: Vec<Block> = region.blocks(ir).collect();
        Self { ir, positions: blocks.iter().copied().zip(0..).collect(), blocks }
    }

    /// The blocks, in the region's order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The blocks that the entry reaches, each before its successors except along a loop's back edge.
    pub fn reverse_post_order(&self) -> Vec<Block> {
        let Some(&entry) = self.blocks.first() else { return Vec::new() };
        let mut search = petgraph::visit::DfsPostOrder::new(self, entry);
        let mut order: Vec<Block> = std::iter::from_fn(|| search.next(self)).collect();
        order.reverse();
        order
    }
}

impl GraphBase for Cfg<'_> {
    type NodeId = Block;
    type EdgeId = (Block, Block);
}

impl GraphProp for Cfg<'_> {
    type EdgeType = Directed;
}

impl NodeCount for Cfg<'_> {
    fn node_count(&self) -> usize {
        self.blocks.len()
    }
}

impl NodeIndexable for Cfg<'_> {
    fn node_bound(&self) -> usize {
        self.blocks.len()
    }

    fn to_index(&self, block: Block) -> usize {
        self.positions[&block]
    }

    fn from_index(&self, index: usize) -> Block {
        self.blocks[index]
    }
}

impl Visitable for Cfg<'_> {
    type Map = Set<Block>;

    fn visit_map(&self) -> Set<Block> {
        Set::with_capacity_and_hasher(self.blocks.len(), Default::default())
    }

    fn reset_map(&self, map: &mut Set<Block>) {
        map.clear();
    }
}

impl<'g> IntoNodeIdentifiers for &'g Cfg<'_> {
    type NodeIdentifiers = std::iter::Copied<std::slice::Iter<'g, Block>>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        self.blocks.iter().copied()
    }
}

impl IntoNeighbors for &Cfg<'_> {
    type Neighbors = Blocks;

    fn neighbors(self, block: Block) -> Blocks {
        self.neighbors_directed(block, Direction::Outgoing)
    }
}

impl IntoNeighborsDirected for &Cfg<'_> {
    type NeighborsDirected = Blocks;

    fn neighbors_directed(self, block: Block, direction: Direction) -> Blocks {
        let neighbors: smallvec::SmallVec<_> = match direction {
            Direction::Outgoing => block.successors(self.ir).collect(),
            Direction::Incoming => block.predecessors(self.ir).collect(),
        };
        neighbors.into_iter()
    }
}
