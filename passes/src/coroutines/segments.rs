//! The stretches of a coroutine that run without a suspension.
//!
//! A segment is a head, which is where a resumption starts or where paths from different segments
//! meet, and the blocks that are reached only by way of it. A value keeps its register inside the
//! segment that defines it. Any other segment that uses it loads it once, at its head, so a loop
//! with no suspension in it never reads the frame.

use weft::cfg::Cfg;

use super::anatomy::Coroutine;
use crate::prelude::*;

/// The segments of one coroutine.
pub struct Segments {
    /// The blocks that a resumed coroutine can be in or has been in, in reverse post order.
    pub order: Vec<Block>,
    heads: Map<Block, Block>,
}

impl Segments {
    pub fn new(coroutine: &Coroutine, ir: &Ir) -> Self {
        let order = Cfg::new(ir, coroutine.function.body(ir)).reverse_post_order();
        let mut own_heads: Set<Block> =
            coroutine.suspensions.iter().map(|suspension| suspension.resume).collect();
        own_heads.insert(order[0]);
        loop {
            let mut heads = Map::default();
            for &block in order.iter().filter(|block| !coroutine.ends.contains(block)) {
                let mut incoming = block.predecessors(ir).filter_map(|source| heads.get(&source).copied());
                let head = match incoming.next() {
                    _ if own_heads.contains(&block) => block,
                    Some(first) if incoming.all(|other| other == first) => first,
                    Some(_) => block,
                    None => continue,
                };
                heads.insert(block, head);
            }
            // Back edges were taken on trust. One from another segment makes its loop's header a head.
            let is_misjudged = |(&block, &head): (&Block, &Block)| {
                let mut incoming = block.predecessors(ir).filter_map(|source| heads.get(&source));
                (head != block && incoming.any(|&other| other != head)).then_some(block)
            };
            let before = own_heads.len();
            own_heads.extend(heads.iter().filter_map(is_misjudged));
            if own_heads.len() == before {
                return Self {
                    order: order.into_iter().filter(|block| heads.contains_key(block)).collect(),
                    heads,
                };
            }
        }
    }

    /// Each operand that is defined in another segment, with the head of the segment that uses it.
    pub fn crossings(&self, ir: &Ir) -> Vec<Crossing> {
        let mut crossings = Vec::new();
        for &block in &self.order {
            let head = self.heads[&block];
            for op in block.ops(ir) {
                let foreign = op
                    .operands(ir)
                    .enumerate()
                    .filter(|(_, value)| self.heads.get(&value.block(ir)) != Some(&head));
                crossings.extend(foreign.map(|(index, value)| Crossing {
                    value,
                    user: Use { op, index },
                    head,
                }));
            }
        }
        crossings
    }
}

/// A use of a value that a suspension may have come between.
pub struct Crossing {
    pub value: Value,
    pub user: Use,
    pub head: Block,
}
