//! Doubly linked use-lists, for values and for blocks.

use slotmap::{Key, SlotMap};

use super::pool::{Item, Pool, Span};
use super::{KeyMap, OpKey, erased};

pub(crate) const NO_USE: u32 = u32::MAX;

/// One operand or successor of an op.
#[derive(Clone, Copy)]
pub(crate) struct Link<K> {
    pub target: K,
    pub user: OpKey,
    previous: u32,
    pub next: u32,
}

impl<K: Key> Item for Link<K> {
    #[inline]
    fn vacant(next: u32) -> Self {
        Self { target: K::null(), user: OpKey::null(), previous: NO_USE, next }
    }

    #[inline]
    fn next_vacant(self) -> u32 {
        self.next
    }
}

/// Something that heads a use-list.
pub(crate) trait Used {
    const NAME: &'static str;
    fn first_use(&mut self) -> &mut u32;
}

impl<K: Key> Pool<Link<K>> {
    /// Makes `user` use each of `targets`, of which there are `count`.
    #[inline]
    pub fn link_all<T: Used>(
        &mut self,
        arena: &mut SlotMap<K, T>,
        user: OpKey,
        count: usize,
        targets: impl Iterator<Item = K>,
    ) -> Span {
        let span = self.allocate(count, Link { user, ..Link::vacant(NO_USE) });
        targets.enumerate().for_each(|(index, target)| self.link(arena, span.start as usize + index, target));
        span
    }

    #[inline]
    pub fn unlink_all<T: Used>(&mut self, arena: &mut SlotMap<K, T>, span: Span) {
        span.range().for_each(|index| self.unlink(arena, index));
        self.release(span);
    }

    #[inline]
    pub fn retarget<T: Used>(&mut self, arena: &mut SlotMap<K, T>, index: usize, target: K) {
        self.unlink(arena, index);
        self.link(arena, index, target);
    }

    #[inline]
    fn link<T: Used>(&mut self, arena: &mut SlotMap<K, T>, index: usize, target: K) {
        let head = arena.get_mut(target).unwrap_or_else(|| erased(T::NAME)).first_use();
        let next = std::mem::replace(head, index as u32);
        let link = &mut self.items[index];
        (link.target, link.previous, link.next) = (target, NO_USE, next);
        if let Some(next) = self.items.get_mut(next as usize) {
            next.previous = index as u32;
        }
    }

    #[inline]
    fn unlink<T: Used>(&mut self, arena: &mut SlotMap<K, T>, index: usize) {
        let Link { target, previous, next, .. } = self.items[index];
        if let Some(next) = self.items.get_mut(next as usize) {
            next.previous = previous;
        }
        if let Some(previous) = self.items.get_mut(previous as usize) {
            previous.next = next;
        } else if let Some(target) = arena.get_mut(target) {
            *target.first_use() = next;
        }
    }

    /// Adds the links of another pool, with their new keys, and returns how far they have moved.
    pub fn append_links(&mut self, source: &Self, targets: &KeyMap<K>, users: &KeyMap<OpKey>) -> u32 {
        let shift = self.len() as u32;
        self.append(source.items.iter().map(|link| Link {
            target: targets.get(link.target),
            user: users.get(link.user),
            previous: link.previous.saturating_add(shift),
            next: link.next.saturating_add(shift),
        }))
    }

    /// Puts the list that starts at `first` in front of the one that starts at `head`.
    pub fn join(&mut self, first: u32, head: &mut u32) {
        let Some((last, _)) = self.chain(first).last() else { return };
        let next = std::mem::replace(head, first);
        self.items[last as usize].next = next;
        if let Some(next) = self.items.get_mut(next as usize) {
            next.previous = last;
        }
    }

    /// The index and user of each link of the list that starts at `first`.
    #[inline]
    pub fn chain(&self, mut first: u32) -> impl Iterator<Item = (u32, OpKey)> + Clone {
        std::iter::from_fn(move || {
            let link = self.items.get(first as usize)?;
            Some((std::mem::replace(&mut first, link.next), link.user))
        })
    }
}
