//! The verifier: one sweep over each body, and none over a body that has not changed since it passed.

mod fields;
mod op;
mod scopes;
mod sweep;
mod symbols;

use rayon::prelude::*;

use self::op::{check_after_regions, check_before_regions};
use self::sweep::Sweep;
use self::symbols::SoundTable;
use crate::storage::{BodyId, OpKey, Verified};
use crate::traits::SymbolTable;
use crate::{Ir, Op, Result};

/// Checks `op` and all that is inside it, and returns the first error.
///
/// Uses of symbols are checked when their symbol table is `op` or is inside it.
pub fn verify(ir: &Ir, op: impl Into<Op>) -> Result {
    let op = op.into();
    if op.is_isolated(ir) {
        return verify_isolated(ir, op, None, &mut Vec::new());
    }
    let mut sweep = Sweep::new(ir, op.body);
    sweep.op(op)?;
    verify_all(ir, op.body, &sweep.found(), None, &mut Vec::new())?;
    sweep.scopes.finish()
}

/// `table` is the symbol table that `op` is directly in. `users` gets the symbol users that are left to check.
fn verify_isolated(ir: &Ir, op: Op, table: Option<SoundTable>, users: &mut Vec<Op>) -> Result {
    let Some(id) = op.owned_body(ir) else {
        return check_before_regions(ir, op).and_then(|()| check_after_regions(ir, op));
    };
    let body = ir.body(id);
    let cached = body.verified.get();
    if table.zip(cached).is_some_and(|(table, found)| table.has_seen(found)) {
        return Ok(());
    } else if cached.is_none_or(|found| table.is_some() && !found.symbol_users.is_empty()) {
        body.warm_cache();
    }
    check_before_regions(ir, op)?;
    if let Some(found) = cached {
        return verify_dependents(ir, op, id, found, table, users);
    }
    let mut sweep = Sweep::of_whole(ir, id);
    sweep.regions(op)?;
    let found = sweep.found();
    verify_dependents(ir, op, id, &found, table, users)?;
    sweep.scopes.finish()?;
    body.verified.get_or_init(|| found);
    Ok(())
}

/// Checks what may have broken even if `body`, which is the inside of `op`, has not changed.
fn verify_dependents(
    ir: &Ir,
    op: Op,
    body: BodyId,
    found: &Verified,
    table: Option<SoundTable>,
    users: &mut Vec<Op>,
) -> Result {
    let (is_table, first_user) = (op.has::<SymbolTable>(ir), users.len());
    let own_users = found.symbol_users.iter().map(|&key| Op::new(body, key));
    if found.isolated.is_empty() {
        check_after_regions(ir, op)?;
        if !table.is_some_and(|table| table.try_early(ir, body, found)) {
            users.extend(own_users);
        }
    } else {
        users.extend(own_users);
        let inner_table = is_table.then(|| SoundTable::of(ir, body, found)).flatten();
        crate::with_stack(|| verify_all(ir, body, found, inner_table, users))?;
        check_after_regions(ir, op)?;
    }
    if is_table {
        symbols::check_users(ir, &users[first_user..])?;
        users.truncate(first_user);
    }
    Ok(())
}

/// Checks the isolated ops that a sweep of `body` found.
fn verify_all(
    ir: &Ir,
    body: BodyId,
    found: &Verified,
    table: Option<SoundTable>,
    users: &mut Vec<Op>,
) -> Result {
    let check = |keys: &[OpKey], users: &mut Vec<Op>| {
        keys.iter().try_for_each(|&key| verify_isolated(ir, Op::new(body, key), table, users))
    };
    if found.isolated.len() < 2 || !ir.is_worth_threads(found.isolated.iter().map(|&key| Op::new(body, key)))
    {
        return check(&found.isolated, users);
    }
    let check_chunk = |keys: &[OpKey]| {
        let mut users = Vec::new();
        check(keys, &mut users).map(|()| users)
    };
    let outcomes: Vec<Result<Vec<Op>>> = found.isolated.par_chunks(16).map(check_chunk).collect();
    outcomes.into_iter().try_for_each(|outcome| outcome.map(|found| users.extend(found)))
}
