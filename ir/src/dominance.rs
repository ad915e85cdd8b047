//! Which blocks of a region dominate which.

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
        let search = Search::new(region.entry(ir), |block| block.successors(ir));
        Self::arrange(ir, region, &search, &search.dominators(|block| block.predecessors(ir)))
    }

    /// The tree of `region` with its branches turned round, in which a block dominates those from which every
    /// way out of the region passes it. A block with no way out counts as unreachable.
    pub fn of_post_dominators(ir: &Ir, region: Region) -> Self {
        let exits = region.blocks(ir).filter(|block| block.successors(ir).len() == 0);
        let search = Search::new(exits, |block| block.predecessors(ir));
        Self::arrange(ir, region, &search, &search.dominators(|block| block.successors(ir)))
    }

    fn arrange(ir: &Ir, region: Region, search: &Search, dominators: &[usize]) -> Self {
        let mut children = vec![smallvec::SmallVec::<[usize; 2]>::new(); dominators.len()];
        for &number in region.blocks(ir).filter_map(|block| search.numbers.get(&block)) {
            children[dominators[number]].push(number);
        }
        let mut nodes = Vec::with_capacity(search.blocks.len());
        let mut pending: Vec<_> = children[0].iter().rev().map(|&root| (root, None)).collect();
        while let Some((number, parent)) = pending.pop() {
            pending.extend(children[number].iter().rev().map(|&child| (child, Some(nodes.len()))));
            nodes.push(Node { block: search.blocks[number - 1], parent, end: nodes.len() + 1 });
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

/// Blocks numbered from 1 in depth-first order. Number 0 stands above all the roots.
struct Search {
    blocks: Vec<Block>,
    numbers: Map<Block, usize>,
    parents: Vec<usize>,
}

impl Search {
    fn new<I: Iterator<Item = Block>>(
        roots: impl IntoIterator<Item = Block>,
        onward: impl Fn(Block) -> I,
    ) -> Self {
        let mut search = Self { blocks: Vec::new(), numbers: Map::default(), parents: vec![0] };
        let mut pending: Vec<(Block, usize)> = roots.into_iter().map(|root| (root, 0)).collect();
        while let Some((block, parent)) = pending.pop() {
            let number = search.parents.len();
            if *search.numbers.entry(block).or_insert(number) == number {
                search.blocks.push(block);
                search.parents.push(parent);
                pending.extend(onward(block).map(|next| (next, number)));
            }
        }
        search
    }

    /// The number of each block's nearest dominator, by the Semi-NCA algorithm. The one in `petgraph` takes
    /// quadratic time on a long chain of blocks that share an exit.
    fn dominators<I: Iterator<Item = Block>>(&self, backward: impl Fn(Block) -> I) -> Vec<usize> {
        let mut semi: Vec<usize> = (0..self.parents.len()).collect();
        // A forest of the blocks that are done, and the least semidominator on the way up from each.
        let (mut above, mut least, mut path) = (self.parents.clone(), semi.clone(), Vec::new());
        for (number, &block) in (1..self.parents.len()).zip(&self.blocks).rev() {
            semi[number] = self.parents[number];
            for &source in backward(block).filter_map(|source| self.numbers.get(&source)) {
                path.extend(
                    std::iter::successors(Some(source), |&node| Some(above[node]))
                        .take_while(|&node| above[node] > number),
                );
                while let Some(node) = path.pop() {
                    (least[node], above[node]) = (least[node].min(least[above[node]]), above[above[node]]);
                }
                semi[number] = semi[number].min(least[source]);
            }
            least[number] = semi[number];
        }
        let mut dominators = self.parents.clone();
        for number in 1..dominators.len() {
            while dominators[number] > semi[number] {
                dominators[number] = dominators[dominators[number]];
            }
        }
        dominators
    }
}
