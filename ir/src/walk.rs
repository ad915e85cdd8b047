//! Visiting nested ops, with no recursion and no stack.

use crate::declare::OpView;
use crate::storage::{Body, BodyId, OpKey};
use crate::{Block, Ir, Op, Region};

/// Visits each op before those inside it.
#[derive(Clone)]
struct Walk<'a> {
    ir: &'a Ir,
    /// The next op, and the body that holds it.
    cursor: Option<(BodyId, &'a Body, OpKey)>,
    /// How many of the ops visited are around that one.
    depth: u32,
    extent: Extent,
}

/// What a walk covers.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Block,
    Region,
    Op,
    /// An op, less the insides of the isolated ops in it.
    Shallow,
}

#[derive(Clone, Copy)]
enum Place {
    RegionStart(Region),
    BlockStart(Block),
    After(Op),
    BlockEnd(Block),
    RegionEnd(Region),
}

impl Place {
    /// The first op from here on, and its depth.
    fn seek(mut self, ir: &Ir, mut depth: u32, extent: Extent) -> Option<(Op, u32)> {
        loop {
            self = match self {
                Self::RegionStart(region) => {
                    region.entry(ir).map_or(Self::RegionEnd(region), Self::BlockStart)
                }
                Self::BlockStart(block) => match block.first_op(ir) {
                    Some(first) => return Some((first, depth)),
                    None => Self::BlockEnd(block),
                },
                Self::After(op) => match op.next(ir) {
                    Some(next) => return Some((next, depth)),
                    None => Self::BlockEnd(op.block(ir)),
                },
                Self::BlockEnd(_) if depth == 0 && extent == Extent::Block => return None,
                Self::BlockEnd(block) => {
                    block.next(ir).map_or(Self::RegionEnd(block.region(ir)), Self::BlockStart)
                }
                Self::RegionEnd(_) if depth == 0 && extent == Extent::Region => return None,
                Self::RegionEnd(region) => match ir.region_data(region).next {
                    Some(next) => Self::RegionStart(Region::new(region.body, next)),
                    None => {
                        depth = depth.checked_sub(1)?;
                        Self::After(region.parent_op(ir)?)
                    }
                },
            };
        }
    }
}

/// The op that follows one which has regions or ends its block. It takes no `Walk`, which can so stay in registers.
#[inline(never)]
fn follower(ir: &Ir, op: Op, depth: u32, extent: Extent) -> Option<(Op, u32)> {
    match op.regions(ir).next().filter(|_| extent != Extent::Shallow || !op.is_isolated(ir)) {
        Some(region) => Place::RegionStart(region).seek(ir, depth + 1, extent),
        None => Place::After(op).seek(ir, depth, extent),
    }
}

impl<'a> Walk<'a> {
    #[inline]
    fn new(ir: &'a Ir, start: Option<Place>, extent: Extent) -> Self {
        let mut walk = Self { ir, cursor: None, depth: 0, extent };
        walk.jump(start.and_then(|start| start.seek(ir, 0, extent)));
        walk
    }

    #[inline]
    fn jump(&mut self, target: Option<(Op, u32)>) {
        self.cursor = target.map(|(op, _)| (op.body, self.ir.body(op.body), op.key()));
        self.depth = target.map_or(0, |(_, depth)| depth);
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let (id, body, key) = self.cursor?;
        let (op, data) = (Op::new(id, key), body.op(key));
        match data.next.filter(|_| body.extra(data).is_none_or(|extra| extra.regions.is_empty())) {
            Some(next) => self.cursor = Some((id, body, next)),
            None => self.jump(follower(self.ir, op, self.depth, self.extent)),
        }
        Some(op)
    }
}

impl Op {
    /// Every op inside this one, at any depth, each before those inside it. This op is left out.
    #[inline]
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        Walk::new(ir, self.regions(ir).next().map(Place::RegionStart), Extent::Op)
    }

    /// As [`walk`](Self::walk), but it stays out of the isolated ops that it meets, such as a module's functions.
    #[inline]
    pub fn walk_shallow(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        Walk::new(ir, self.regions(ir).next().map(Place::RegionStart), Extent::Shallow)
    }

    /// Every op inside this one that is a `T`, in the order of [`walk`](Self::walk), as a list that
    /// stays while you edit.
    pub fn find_all<T: OpView>(self, ir: &Ir) -> Vec<T> {
        self.walk(ir).filter_map(|op| op.cast(ir)).collect()
    }

    /// The ops of [`walk_shallow`](Self::walk_shallow) that pass `test`. It is much quicker than a walk on
    /// a function that holds none.
    pub fn find_shallow(self, ir: &Ir, test: impl Fn(Op) -> bool) -> Vec<Op> {
        let mut found = Vec::new();
        if let Some(id) = self.owned_body(ir) {
            // In the order of storage, no read waits for the one before it.
            if !ir.body(id).ops.keys().any(|key| test(Op::new(id, key))) {
                return found;
            }
            ir.body(id).warm_cache();
            found.reserve(ir.body(id).ops.len().min(64));
        }
        found.extend(self.walk_shallow(ir).filter(|&op| test(op)));
        found
    }

    /// Every op inside this one, each after those inside it. This op is left out.
    pub fn post_order(self, ir: &Ir) -> Vec<Op> {
        let mut walk = Walk::new(ir, self.regions(ir).next().map(Place::RegionStart), Extent::Op);
        let (mut order, mut open) = (Vec::new(), Vec::new());
        while let Some(op) = walk.next() {
            open.push(op);
            order.extend(open.drain(walk.depth as usize..).rev());
        }
        order
    }
}

impl Region {
    /// Every op in this region, at any depth, each before those inside it.
    #[inline]
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        Walk::new(ir, Some(Place::RegionStart(self)), Extent::Region)
    }
}

impl Block {
    /// Every op in this block, at any depth, each before those inside it.
    #[inline]
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        Walk::new(ir, Some(Place::BlockStart(self)), Extent::Block)
    }
}
