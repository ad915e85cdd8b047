//! Checking that each definition dominates its uses.

use std::cell::OnceCell;

use smallvec::SmallVec;

use crate::storage::{BlockKey, Body, OpData, Origin, RegionKey};
use crate::{Block, Diagnostic, DominatorTree, Ir, Map, Op, Region, Result, Value};

/// How many of the outermost open regions are found by a search.
const SEARCHED: usize = 8;

/// The regions of one body that a sweep is inside.
pub(super) struct Scopes<'a> {
    ir: &'a Ir,
    open: SmallVec<[Scope; 2]>,
    /// The position of each region that has been open and too deep to search for.
    deep: Map<RegionKey, usize>,
    /// Held back until the end, since a fault of structure explains more.
    first_error: Option<Diagnostic>,
}

struct Scope {
    region: Region,
    entry: Option<BlockKey>,
    is_graph: bool,
    /// The op of this region that is being checked, or that holds the one that is.
    current: Option<Op>,
    tree: OnceCell<DominatorTree>,
}

impl<'a> Scopes<'a> {
    pub fn new(ir: &'a Ir) -> Self {
        Self { ir, open: SmallVec::new(), deep: Map::default(), first_error: None }
    }

    pub fn enter(&mut self, region: Region) {
        if self.open.len() >= SEARCHED {
            self.deep.insert(region.key(), self.open.len());
        }
        self.open.push(Scope {
            region,
            entry: self.ir.region_data(region).first,
            is_graph: region.is_graph(self.ir),
            current: None,
            tree: OnceCell::new(),
        });
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    /// Takes over the outcome of checking a later part of the same region.
    pub fn absorb(&mut self, later: Self) {
        self.first_error = self.first_error.take().or(later.first_error);
    }

    pub fn finish(self) -> Result {
        self.first_error.map_or(Ok(()), Err)
    }

    #[inline]
    pub fn check_operands(&mut self, op: Op, body: &Body, data: &OpData) {
        let Some(scope) = self.open.last_mut() else { return };
        scope.current = Some(op);
        let entry = scope.entry;
        for (index, link) in body.operands.get(data.operands).iter().enumerate() {
            let is_plainly_above = match body.values[link.target].origin {
                Origin::Result(key) if body.ops[key].block == data.block => body.ops[key].order < data.order,
                Origin::Result(key) => Some(body.ops[key].block) == entry,
                Origin::Argument(block) => block == data.block || Some(block) == entry,
                Origin::Placeholder => false,
            };
            if !is_plainly_above {
                self.check_distant(op, index, Value::new(op.body, link.target));
            }
        }
    }

    fn check_distant(&mut self, op: Op, index: usize, value: Value) {
        let ir = self.ir;
        let is_reachable = || self.open.last().is_none_or(|scope| scope.tree(ir).is_reachable(op.block(ir)));
        if self.first_error.is_none() && !self.dominates(value) && is_reachable() {
            let error = Diagnostic::error(
                ir,
                op.location(ir),
                format_args!("operand #{index} does not dominate this use"),
            );
            self.first_error = Some(error.note_at(ir, value.location(ir), "operand defined here"));
        }
    }

    /// Whether `value` is available to the op being checked.
    fn dominates(&self, value: Value) -> bool {
        let ir = self.ir;
        let block = value.block(ir);
        let home: RegionKey = block.region(ir).key();
        let mut candidates =
            self.open.iter().take(SEARCHED).chain(self.deep.get(&home).and_then(|&at| self.open.get(at)));
        let Some(scope @ &Scope { current: Some(user), .. }) =
            candidates.find(|scope| scope.region.key() == home)
        else {
            // The sweep may have started below the definition.
            return self.open[0].region.ancestors(ir).any(|region| region == block.region(ir));
        };
        if block == user.block(ir) {
            return scope.is_graph || value.defining_op(ir).is_none_or(|definer| definer.is_before(ir, user));
        }
        block.is_entry(ir)
            || (scope.tree.get().is_none() && is_just_above(ir, block, user.block(ir)))
            || scope.tree(ir).dominates(block, user.block(ir))
    }
}

impl Scope {
    fn tree(&self, ir: &Ir) -> &DominatorTree {
        self.tree.get_or_init(|| DominatorTree::new(ir, self.region))
    }
}

/// A short search that settles most uses with no tree: whether every way back from `block` soon meets `above`.
fn is_just_above(ir: &Ir, above: Block, block: Block) -> bool {
    const REACH: usize = 16;
    let mut seen: SmallVec<[Block; REACH]> = smallvec::smallvec![block];
    let mut next = 0;
    while let Some(&block) = seen.get(next) {
        if block.is_entry(ir) {
            return false;
        }
        for (count, predecessor) in block.predecessors(ir).enumerate() {
            if seen.len() == REACH || count == REACH {
                return false;
            } else if predecessor != above && !seen.contains(&predecessor) {
                seen.push(predecessor);
            }
        }
        next += 1;
    }
    true
}
