//! Which values are still needed where.
//!
//! Each use is followed backward to its definition, 64 values at a time, so the time and the memory
//! follow the lengths of the live ranges rather than blocks times values.

use std::collections::BinaryHeap;

use smallvec::SmallVec;
use weft::DenseMap;
use weft::prelude::*;

/// The values that are live into and out of each block of a region, and of the regions nested in it.
///
/// A value is followed through the blocks of the region that defines it. A use in a nested region counts
/// as a use by the op that holds that region. Values from outside the analysed region are left out.
#[derive(Default)]
pub struct Liveness {
    values: Vec<Tracked>,
    numbers: DenseMap<Value, u32>,
    blocks: Vec<BlockFacts>,
    positions: DenseMap<Block, u32>,
}

struct Tracked {
    value: Value,
    /// The position of the block that defines it, and how many regions are around that.
    home: u32,
    depth: u32,
    /// Its latest entry among the blocks' last uses.
    latest_use: Option<(u32, u32)>,
}

struct BlockFacts {
    block: Block,
    live_in: ValueSet,
    live_out: ValueSet,
    last_uses: SmallVec<[LastUse; 1]>,
}

/// The last op of a block that uses a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastUse {
    /// The value.
    pub value: Value,
    /// The op.
    pub op: Op,
    /// Whether the value is used inside the op's regions.
    pub is_nested: bool,
}

impl Liveness {
    /// The liveness of every value that `region` defines.
    pub fn new(ir: &Ir, region: Region) -> Self {
        Self::of_values(ir, region, |_| true)
    }

    /// The liveness of the values that `is_tracked` picks.
    pub fn of_values(ir: &Ir, region: Region, is_tracked: impl Fn(Value) -> bool) -> Self {
        let (blocks, values) = (Vec::with_capacity(region.blocks(ir).count()), Vec::with_capacity(16));
        let mut liveness = Self { blocks, values, ..Self::default() };
        liveness.scan(ir, region, &is_tracked, &mut Vec::new());
        liveness.propagate(ir);
        liveness
    }

    /// Whether no value is tracked.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Whether `value` is tracked.
    pub fn tracks(&self, value: Value) -> bool {
        self.numbers.contains(value)
    }

    /// The blocks that were analysed. Those of one region are in order.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.blocks.iter().map(|facts| facts.block)
    }

    /// The values that are defined before `block` and needed in it or after it, in order of definition.
    pub fn live_in(&self, block: Block) -> impl Iterator<Item = Value> {
        self.members(self.live_in_set(block))
    }

    /// The values that are needed after `block`, in order of definition.
    pub fn live_out(&self, block: Block) -> impl Iterator<Item = Value> {
        self.members(self.live_out_set(block))
    }

    /// [`live_in`](Self::live_in) as a set.
    pub fn live_in_set(&self, block: Block) -> &ValueSet {
        &self.facts(block).live_in
    }

    /// [`live_out`](Self::live_out) as a set.
    pub fn live_out_set(&self, block: Block) -> &ValueSet {
        &self.facts(block).live_out
    }

    /// The last use in `block` of each value that it uses and that no successor needs.
    pub fn deaths(&self, block: Block) -> impl Iterator<Item = LastUse> {
        let facts = self.facts(block);
        facts.last_uses.iter().copied().filter(|last| !self.contains(&facts.live_out, last.value))
    }

    /// The values in `set`, in order of definition.
    pub fn members(&self, set: &ValueSet) -> impl Iterator<Item = Value> {
        set.numbers().map(|number| self.values[number].value)
    }

    /// Whether `value` is in `set`.
    pub fn contains(&self, set: &ValueSet, value: Value) -> bool {
        self.numbers.get(value).is_some_and(|&number| set.word(number / 64) & (1 << (number % 64)) != 0)
    }

    fn facts(&self, block: Block) -> &BlockFacts {
        &self.blocks[self.positions[block] as usize]
    }

    /// Numbers the blocks and values, and finds the last uses. `around` holds, for each region around
    /// this one, the block and the op that lead here.
    fn scan(
        &mut self,
        ir: &Ir,
        region: Region,
        is_tracked: &impl Fn(Value) -> bool,
        around: &mut Vec<(u32, Op)>,
    ) {
        let (first, depth) = (self.blocks.len() as u32, around.len() as u32);
        for (block, home) in region.blocks(ir).zip(first..) {
            let (live_in, live_out, last_uses) = Default::default();
            self.blocks.push(BlockFacts { block, live_in, live_out, last_uses });
            self.positions.insert(block, home);
            let defined = block.arguments(ir).chain(block.ops(ir).flat_map(|op| op.results(ir)));
            defined.filter(|&value| is_tracked(value)).for_each(|value| {
                self.numbers.insert(value, self.values.len() as u32);
                self.values.push(Tracked { value, home, depth, latest_use: None });
            });
        }
        for (block, position) in region.blocks(ir).zip(first..) {
            for op in block.ops(ir) {
                around.push((position, op));
                op.operands(ir).for_each(|value| self.note_use(value, around));
                for inner in op.regions(ir).filter(|_| !op.is_isolated(ir)) {
                    weft::with_stack(|| self.scan(ir, inner, is_tracked, around));
                }
                around.pop();
            }
        }
    }

    fn note_use(&mut self, value: Value, around: &[(u32, Op)]) {
        let Some(&number) = self.numbers.get(value) else { return };
        let tracked = &mut self.values[number as usize];
        let (position, op) = around[tracked.depth as usize];
        let last = LastUse { value, op, is_nested: tracked.depth as usize + 1 < around.len() };
        let last_uses = &mut self.blocks[position as usize].last_uses;
        match tracked.latest_use {
            Some((latest, index)) if latest == position => last_uses[index as usize] = last,
            _ => {
                tracked.latest_use = Some((position, last_uses.len() as u32));
                last_uses.push(last);
            }
        }
    }

    fn propagate(&mut self, ir: &Ir) {
        let mut exposed: Vec<(u32, u32)> =
            Vec::with_capacity(self.blocks.iter().map(|facts| facts.last_uses.len()).sum());
        for (facts, position) in self.blocks.iter().zip(0..) {
            let used = facts.last_uses.iter().map(|last| self.numbers[last.value]);
            let outer = used.filter(|&number| self.values[number as usize].home != position);
            exposed.extend(outer.map(|number| (number, position)));
        }
        exposed.sort_unstable();
        // For the present word of values: those that each block defines, and those that it has yet to pass on.
        let (mut defined, mut fresh) = (vec![0u64; self.blocks.len()], vec![0u64; self.blocks.len()]);
        // Later blocks go first, so that most are visited once.
        let mut pending = BinaryHeap::with_capacity(exposed.len());
        for uses in exposed.chunk_by(|a, b| a.0 / 64 == b.0 / 64) {
            let word = uses[0].0 / 64;
            let homes =
                || self.values.iter().skip(word as usize * 64).take(64).map(|value| value.home as usize);
            homes().enumerate().for_each(|(bit, home)| defined[home] |= 1 << bit);
            for &(number, position) in uses {
                fresh[position as usize] |=
                    self.blocks[position as usize].live_in.add(word, 1 << (number % 64));
                pending.push(position as usize);
            }
            while let Some(position) = pending.pop() {
                let bits = std::mem::take(&mut fresh[position]);
                for source in self.blocks[position].block.predecessors(ir).take_while(|_| bits != 0) {
                    let source = self.positions[source] as usize;
                    let facts = &mut self.blocks[source];
                    let through = facts.live_out.add(word, bits) & !defined[source];
                    let added = facts.live_in.add(word, through);
                    if added != 0 && fresh[source] == 0 {
                        pending.push(source);
                    }
                    fresh[source] |= added;
                }
            }
            homes().for_each(|home| defined[home] = 0);
        }
    }
}

/// Some of the values that one [`Liveness`] tracks. [`Liveness::members`] lists them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueSet {
    /// The words of a bit set that are not zero, each after its index, in order.
    words: SmallVec<[(u32, u64); 1]>,
}

impl ValueSet {
    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.1.count_ones() as usize).sum()
    }

    /// The values that `other` lacks.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        let mut others = other.words.iter().peekable();
        let remaining = self.words.iter().map(|&(index, bits)| {
            while others.next_if(|other| other.0 < index).is_some() {}
            (index, bits & !others.next_if(|other| other.0 == index).map_or(0, |other| other.1))
        });
        Self { words: remaining.filter(|word| word.1 != 0).collect() }
    }

    fn word(&self, index: u32) -> u64 {
        self.words.binary_search_by_key(&index, |word| word.0).map_or(0, |found| self.words[found].1)
    }

    fn numbers(&self) -> impl Iterator<Item = usize> {
        self.words.iter().flat_map(|&(index, bits)| {
            let suffixes =
                std::iter::successors(Some(bits), |bits| Some(bits & (bits - 1)).filter(|&rest| rest != 0));
            suffixes.map(move |bits| index as usize * 64 + bits.trailing_zeros() as usize)
        })
    }

    /// Sets `bits` in the word at `index`, which no stored word follows, and returns those that were clear.
    fn add(&mut self, index: u32, bits: u64) -> u64 {
        match self.words.last_mut() {
            Some(last) if last.0 == index => {
                let added = bits & !last.1;
                last.1 |= bits;
                return added;
            }
            _ if bits != 0 => self.words.push((index, bits)),
            _ => {}
        }
        bits
    }
}
