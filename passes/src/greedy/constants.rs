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

    /// The entry of the nearest region that constants may not leave.
    fn home(&mut self, block: Block, ir: &Ir) -> Block {
        let is_border = |parent: Op| {
            parent == self.root
                || parent.might_have::<IsolatedFromAbove>(ir)
                || parent.has::<OwnsConstants>(ir)
        };
        let (mut region, mut path) = (block.region(ir), SmallVec::<[Region; 4]>::new());
        let home = loop {
            if let Some(&home) = self.homes.get(&region) {
                break home;
            }
            path.push(region);
            match region.parent_op(ir).filter(|&parent| !is_border(parent)) {
                Some(parent) => region = parent.parent_region(ir),
                None => break region.entry(ir).unwrap_or(block),
            }
        };
        path.into_iter().for_each(|region| _ = self.homes.insert(region, home));
        home
    }

    /// The constants that already start the homes of `ops`.
    pub fn at_home(&mut self, ops: &[Op], ir: &Ir) -> Vec<Op> {
        let mut seen = Set::default();
        let homes = ops.iter().map(|op| self.home(op.block(ir), ir)).filter(|&home| seen.insert(home));
        homes.flat_map(|home| home.ops(ir).take_while(|op| op.has::<ConstantLike>(ir))).collect()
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
        let block = op.block(rw);
        let home = self.home(block, rw);
        match self.known.entry((home, op.def(rw), value, op.result_at(rw, 0).ty(rw))) {
            Entry::Occupied(earlier) if *earlier.get() == op => return op,
            Entry::Occupied(earlier) => {
                let earlier = *earlier.get();
                rw.replace_op(op, earlier);
                forget_location(earlier, rw);
                return earlier;
            }
            Entry::Vacant(entry) => _ = entry.insert(op),
        }
        if block == home && op.previous(rw) == self.last.get(&home).copied() {
            self.last.insert(home, op);
        } else {
            if block != home {
                forget_location(op, rw);
            }
            rw.move_op(op, Point::Start(home));
            self.last.entry(home).or_insert(op);
        }
        op
    }
}

fn forget_location(op: Op, rw: &mut Rewriter) {
    if op.location(rw) != Location::UNKNOWN {
        rw.set_location(op, Location::UNKNOWN);
    }
}
