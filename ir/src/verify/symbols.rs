//! Checking the uses of symbols.
//!
//! They are checked once their whole table is known to be right. By then a large module has left the
//! processor's cache, so uses that read only a symbol's fields are tried early, just after their function. An
//! early try reports nothing: it only spares the uses that pass it a later check.

use std::sync::atomic::Ordering;

use rayon::prelude::*;

use crate::interfaces::SymbolUserOp;
use crate::storage::{BodyId, Verified};
use crate::{Ir, Op, Result};

/// One state of a symbol table, in which the fields of every symbol are right.
#[derive(Clone, Copy)]
pub(super) struct SoundTable(u64);

impl SoundTable {
    /// The table whose ops are in `body`, of which all but the isolated ones have passed.
    pub fn of(ir: &Ir, body: BodyId, found: &Verified) -> Option<Self> {
        let check_fields = |op: Op| super::fields::check(ir, op, op.def(ir));
        let is_sound = ir.body(body).verified.get().is_some()
            || in_batches(ir, &found.isolated, |&key| check_fields(Op::new(body, key))).is_ok();
        let (slot, edits) = (body.0 as u32, u32::try_from(ir.body(body).edits).ok()?);
        is_sound.then_some(Self(u64::from(slot) << 32 | u64::from(edits)))
    }

    /// Whether a body passed whole while the table was in this state.
    pub fn has_seen(self, found: &Verified) -> bool {
        found.suited.0.load(Ordering::Relaxed) == self.0
    }

    /// Checks the symbol users of a body that is otherwise right, and says whether all could be and passed.
    pub fn try_early(self, ir: &Ir, body: BodyId, found: &Verified) -> bool {
        let mut users =
            found.symbol_users.iter().filter_map(|&key| Op::new(body, key).cast::<SymbolUserOp>(ir));
        let passed = users.all(|user| user.reads_only_fields(ir) && user.verify_symbol_uses(ir).is_ok());
        found.suited.0.store(if passed { self.0 } else { 0 }, Ordering::Relaxed);
        passed
    }
}

pub(super) fn check_users(ir: &Ir, users: &[Op]) -> Result {
    in_batches(ir, users, |&user| check_user(ir, user))
}

/// The first error, looked for on several threads if there are many `items`.
fn in_batches<T: Sync>(ir: &Ir, items: &[T], check: impl Fn(&T) -> Result + Sync) -> Result {
    const BATCH: usize = 1000;
    if items.len() <= 2 * BATCH || !ir.is_threaded() {
        return items.iter().try_for_each(check);
    }
    items
        .par_chunks(BATCH)
        .find_map_first(|batch| batch.iter().try_for_each(&check).err())
        .map_or(Ok(()), Err)
}

#[inline]
fn check_user(ir: &Ir, op: Op) -> Result {
    op.cast::<SymbolUserOp>(ir)
        .map_or(Ok(()), |user| user.verify_symbol_uses(ir))
        .map_err(|error| error.or_on(ir, op))
}
