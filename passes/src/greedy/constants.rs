//! Merging equal constants, at the start of the function that they are in.

use std::collections::hash_map::Entry;

use smallvec::SmallVec;
use weft::declare::OpDef;
use weft::prelude::*;

/// The constants seen so far inside one op.
pub(crate) struct Constants {
    root: Op,
    known: Map<(Block, &'static OpDef, Attribute, Type), Op>,
    /// The last constant of the run that starts each home block.
    last: Map<Block, Op>,
    /// The home of each region that has been asked about.
    homes: Map<Region, Block>,
}

impl Constants {
    pub fn new(root: Op) -> Self {
        Self { root, known: Map::default(), last: Map::default(), homes: Map::default() }
    }

    /// Whether constants may not leave the regions of `op`.
    fn is_border(&self, op: Op, ir: &Ir) -> bool {
        op == self.root || op.might_have::<IsolatedFromAbove>(ir) || op.has::<OwnsConstants>(ir)
    }

    /// The entry of the nearest region that constants may not leave.
    fn home(&mut self, block: Block, ir: &Ir) -> Block {
        let (mut region, mut path) = (block.region(ir), SmallVec::<[Region; 4]>::new());
        let home = loop {
            if let Some(&home) = self.homes.get(&region) {
                break home;
            }
            path.push(region);
            match region.parent_op(ir).filter(|&parent| !self.is_border(parent, ir)) {
                Some(parent) => region = parent.parent_region(ir),
                None => break region.entry(ir).unwrap_or(block),
            }
        };
        path.into_iter().for_each(|region| _ = self.homes.insert(region, home));
        home
    }

    /// As [`adopt`](Self::adopt), but a constant that stays always goes first.
    pub fn hoist(&mut self, op: Op, rw: &mut Rewriter) -> Op {
        self.last.clear();
        self.adopt(op, rw)
    }

    /// Moves the constant `op` to the start of its function, or replaces it with an equal one that is
    /// there. Returns the one that stays. One that is shared or leaves its block loses its location.
    pub fn adopt(&mut self, op: Op, rw: &mut Rewriter) -> Op {
        let Some(Folded::Constant(value)) = op.fold(rw) else { return op };
        let home = self.home(op.block(rw), rw);
        match self.known.entry((home, op.def(rw), value, op.result_at(rw, 0).ty(rw))) {
            Entry::Occupied(earlier) => {
                let earlier = *earlier.get();
                rw.replace_op(op, earlier);
                forget_location(earlier, rw);
                return earlier;
            }
            Entry::Vacant(entry) => _ = entry.insert(op),
        }
        self.settle(op, home, rw);
        op
    }

    /// Puts `op` among the constants that start `home`, unless it is there.
    fn settle(&mut self, op: Op, home: Block, rw: &mut Rewriter) -> Option<Rewritten> {
        let block = op.block(rw);
        if block == home && op.previous(rw) == self.last.get(&home).copied() {
            self.last.insert(home, op);
            return None;
        } else if block != home {
            forget_location(op, rw);
        }
        rw.move_op(op, Point::Start(home));
        self.last.entry(home).or_insert(op);
        Some(Rewritten)
    }

    /// As [`adopt`](Self::adopt), but any edit may have been made since the last call.
    pub fn adopt_amid_edits(&mut self, op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
        let key_of = |op: Op| {
            let Folded::Constant(value) = op.fold(rw)? else { return None };
            Some((op.block(rw), op.def(rw), value, op.result_at(rw, 0).ty(rw)))
        };
        let (_, def, value, ty) = key_of(op)?;
        let outermost =
            op.ancestors(rw).find(|op| op.parent_op(rw).is_none_or(|parent| self.is_border(parent, rw)))?;
        let home = outermost.parent_region(rw).entry(rw)?;
        let key = (home, def, value, ty);
        let is_usable = |earlier: Op| {
            earlier.is_live(rw)
                && key_of(earlier) == Some(key)
                && (outermost.block(rw) != home || earlier.is_before(rw, outermost))
        };
        match self.known.get(&key).copied() {
            Some(earlier) if earlier == op && op.block(rw) == home => None,
            Some(earlier) if is_usable(earlier) => {
                forget_location(earlier, rw);
                Some(rw.replace_op(op, earlier))
            }
            _ => {
                self.known.insert(key, op);
                self.settle(op, home, rw)
            }
        }
    }
}

fn forget_location(op: Op, rw: &mut Rewriter) {
    if op.location(rw) != Location::UNKNOWN {
        rw.set_location(op, Location::UNKNOWN);
    }
}
