//! Adding the contents of one body to another, arena by arena.

use slotmap::{Key, SlotMap};

use super::{BlockData, BlockKey, Body, Extra, OpData, OpKey, Origin, Parent, RegionKey, ValueKey};

/// The new key for each slot of an arena.
pub(crate) struct KeyMap<K>(Vec<K>);

fn slot(key: impl Key) -> usize {
    key.data().as_ffi() as u32 as usize
}

impl<K: Key> KeyMap<K> {
    /// Copies the records of `source` to `target`, but for those that are `given` a key there.
    fn copying<T: Clone>(source: &SlotMap<K, T>, target: &mut SlotMap<K, T>, given: &[(K, K)]) -> Self {
        let mut keys = vec![K::null(); source.capacity() + 1];
        given.iter().for_each(|&(old, new)| keys[slot(old)] = new);
        for (key, record) in source {
            if keys[slot(key)].is_null() {
                keys[slot(key)] = target.insert(record.clone());
            }
        }
        Self(keys)
    }

    /// Freed lists in a pool hold stale keys, whose result is never used.
    #[inline]
    pub fn get(&self, old: K) -> K {
        self.0.get(slot(old)).copied().unwrap_or_default()
    }

    #[inline]
    fn update(&self, links: [&mut Option<K>; 2]) {
        links.into_iter().flatten().for_each(|key| *key = self.get(*key));
    }
}

pub(crate) struct Renumbering {
    pub ops: KeyMap<OpKey>,
    pub values: KeyMap<ValueKey>,
    blocks: KeyMap<BlockKey>,
    regions: KeyMap<RegionKey>,
}

impl Body {
    /// Copies all of `source` but its outermost block `root`, whose ops go to `block`, before an op or at the end.
    /// The uses of each placeholder in `imports` go to its partner. Every use-list is then as if the ops had been
    /// built here.
    pub fn append(
        &mut self,
        source: &Body,
        root: BlockKey,
        (block, before): (BlockKey, Option<OpKey>),
        imports: &[(ValueKey, ValueKey)],
    ) -> Renumbering {
        let outermost = (source.block(root).region, self.block(block).region);
        let new = Renumbering {
            ops: KeyMap::copying(&source.ops, &mut self.ops, &[]),
            values: KeyMap::copying(&source.values, &mut self.values, imports),
            blocks: KeyMap::copying(&source.blocks, &mut self.blocks, &[(root, block)]),
            regions: KeyMap::copying(&source.regions, &mut self.regions, &[outermost]),
        };
        let operands = self.operands.append_links(&source.operands, &new.values, &new.ops);
        let successors = self.successors.append_links(&source.successors, &new.blocks, &new.ops);
        self.append_op_lists(source, &new, operands, successors);

        for (key, old) in &source.values {
            let key = new.values.get(key);
            let origin = match old.origin {
                Origin::Result(op) => Origin::Result(new.ops.get(op)),
                Origin::Argument(block) => Origin::Argument(new.blocks.get(block)),
                Origin::Placeholder => continue,
            };
            let value = &mut self.values[key];
            (value.origin, value.first_use) = (origin, old.first_use.saturating_add(operands));
        }
        let placeholders = source.values.values().filter(|value| matches!(value.origin, Origin::Placeholder));
        assert!(placeholders.count() == imports.len(), "each placeholder needs one value to stand for");
        for &(placeholder, value) in imports {
            let uses = source.values[placeholder].first_use.saturating_add(operands);
            self.operands.join(uses, &mut self.values[value].first_use);
        }
        for key in source.blocks.keys().filter(|&key| key != root) {
            new.update_block(&mut self.blocks[new.blocks.get(key)], successors);
        }
        for key in source.regions.keys().filter(|&key| key != outermost.0) {
            let region = &mut self.regions[new.regions.get(key)];
            if let Parent::Local(op) = &mut region.parent {
                *op = new.ops.get(*op);
            }
            region.next = region.next.map(|next| new.regions.get(next));
            new.blocks.update([&mut region.first, &mut region.last]);
        }
        for key in std::iter::successors(source.block(root).first, |&key| source.ops[key].next) {
            self.link_op(new.ops.get(key), block, before);
        }
        if let Some(theirs) = &source.names {
            let ours = self.names.get_or_insert_default();
            ours.values.extend(theirs.values.iter().map(|(&key, &name)| (new.values.get(key), name)));
            ours.blocks.extend(theirs.blocks.iter().map(|(&key, &name)| (new.blocks.get(key), name)));
        }
        self.has_nested |= source.has_nested;
        new
    }

    /// Points the copied ops at their lists. Their operands and successors have moved by the amounts given.
    fn append_op_lists(&mut self, source: &Body, new: &Renumbering, operands: u32, successors: u32) {
        let results = self.results.append(source.results.items.iter().map(|&key| new.values.get(key)));
        let properties = self.properties.append(source.properties.items.iter().copied());
        let extras = self.extras.len() as u32;
        self.extras.extend(source.extras.iter().map(|extra| new.extra(extra, successors)));
        for key in source.ops.keys() {
            let op: &mut OpData = &mut self.ops[new.ops.get(key)];
            op.block = new.blocks.get(op.block);
            new.ops.update([&mut op.previous, &mut op.next]);
            op.operands.start += operands;
            op.results.start += results;
            op.properties += properties;
            op.extra = op.extra.saturating_add(extras);
        }
    }
}

impl Renumbering {
    fn extra(&self, old: &Extra, successors: u32) -> Extra {
        let mut extra = old.clone();
        extra.successors.start += successors;
        if extra.owned.is_none() {
            extra.regions.iter_mut().for_each(|region| *region = self.regions.get(*region));
        }
        extra
    }

    fn update_block(&self, block: &mut BlockData, successors: u32) {
        block.region = self.regions.get(block.region);
        self.blocks.update([&mut block.previous, &mut block.next]);
        self.ops.update([&mut block.first, &mut block.last]);
        block.first_use = block.first_use.saturating_add(successors);
        block.arguments.iter_mut().for_each(|(value, _)| *value = self.values.get(*value));
        block.symbols.take();
    }
}
