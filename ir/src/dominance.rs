//! Which blocks of a region dominate which.

use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::visit::NodeIndexable;

use crate::cfg::Cfg;
use crate::{Block, Ir, Map, Region};

/// The dominator tree of one region. Queries take constant time.
#[derive(Clone, Debug, Default)]
pub struct DominatorTree {
    /// The reachable blocks, each before those that it dominates.
    nodes: Vec<Node>,
    positions: Map<Block, usize>,
}

#[derive(Clone, Debug)]
struct Node {
    block: Block,
    parent: Option<usize>,
    /// One past the position of the last block that this one dominates.
    end: usize,
}

impl DominatorTree {
    /// The tree of `region`.
    pub fn new(ir: &Ir, region: Region) -> Self {
        let Some(entry) = region.entry(ir) else { return Self::default() };
        let cfg = Cfg::new(ir, region);
        let dominators: Dominators<Block> = simple_fast(&cfg, entry);
        let mut children = vec![smallvec::SmallVec::<[Block; 2]>::new(); cfg.blocks().len()];
        for &block in cfg.blocks().iter().rev() {
            if let Some(parent) = dominators.immediate_dominator(block) {
                children[cfg.to_index(parent)].push(block);
            }
        }
        let mut nodes = Vec::new();
        let mut pending = vec![(entry, None)];
        while let Some((block, parent)) = pending.pop() {
            pending.extend(children[cfg.to_index(block)].iter().map(|&child| (child, Some(nodes.len()))));
            nodes.push(Node { block, parent, end: nodes.len() + 1 });
        }
        for index in (0..nodes.len()).rev() {
            if let Some(parent) = nodes[index].parent {
                nodes[parent].end = nodes[parent].end.max(nodes[index].end);
            }
        }
        Self { positions: nodes.iter().map(|node| node.block).zip(0..).collect(), nodes }
    }

    /// Whether any path leads from the entry to `block`.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.positions.contains_key(&block)
    }

    /// Whether every path from the entry to `block` passes `dominator`. A block dominates itself, and
    /// every block dominates an unreachable one.
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let Some(position) = self.positions.get(&block) else { return true };
        self.positions.get(&dominator).is_some_and(|&start| (start..self.nodes[start].end).contains(position))
    }

    /// The nearest other block that dominates `block`.
    pub fn parent(&self, block: Block) -> Option<Block> {
        Some(self.nodes[self.nodes[*self.positions.get(&block)?].parent?].block)
    }

    /// The reachable blocks, in a depth-first order of the tree.
    pub fn pre_order(&self) -> impl DoubleEndedIterator<Item = Block> {
        self.nodes.iter().map(|node| node.block)
    }
}
