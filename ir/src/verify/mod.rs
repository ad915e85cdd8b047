//! The verifier: one sweep over each body, and none over a body that has not changed since it passed.

mod fields;
mod op;
mod scopes;

use rayon::prelude::*;
use smallvec::SmallVec;

use self::op::{check_after_regions, check_before_regions};
use self::scopes::Scopes;
use crate::interfaces::SymbolUserOp;
use crate::storage::{Body, BodyId, OpKey, Verified};
use crate::traits::{IsolatedFromAbove, NoTerminator, SymbolTable, Terminator};
use crate::{Block, Diagnostic, Ir, Op, Region, Result};

/// Checks `op` and all that is inside it, and returns the first error.
///
/// Uses of symbols are checked when their symbol table is `op` or is inside it.
pub fn verify(ir: &Ir, op: impl Into<Op>) -> Result {
    let op = op.into();
    if op.is_isolated(ir) {
        return verify_isolated(ir, op, &mut Vec::new());
    }
    let mut sweep = Sweep::new(ir, op.body);
    sweep.op(op)?;
    verify_all(ir, op.body, &sweep.found(), &mut Vec::new())?;
    sweep.scopes.finish()
}

/// `users` gets the symbol users whose table is further out.
fn verify_isolated(ir: &Ir, op: Op, users: &mut Vec<Op>) -> Result {
    check_before_regions(ir, op)?;
    let Some(id) = op.owned_body(ir) else { return check_after_regions(ir, op) };
    let cache = &ir.body(id).verified;
    let (mut sweep, mut found) = (Sweep::new(ir, id), Verified::default());
    if cache.get().is_none() {
        sweep.regions(op)?;
        found = sweep.found();
    }
    let first_user = users.len();
    verify_all(ir, id, cache.get().unwrap_or(&found), users)?;
    check_after_regions(ir, op)?;
    if op.has::<SymbolTable>(ir) {
        check_symbol_users(ir, &users[first_user..])?;
        users.truncate(first_user);
    }
    sweep.scopes.finish()?;
    cache.get_or_init(|| found);
    Ok(())
}

/// Checks the isolated ops that a sweep of `body` found, and gathers the symbol users.
fn verify_all(ir: &Ir, body: BodyId, found: &Verified, users: &mut Vec<Op>) -> Result {
    users.extend(found.symbol_users.iter().map(|&key| Op::new(body, key)));
    let isolated = found.isolated.iter().map(|&key| Op::new(body, key));
    let is_changed = |op: &Op| op.owned_body(ir).is_some_and(|id| ir.body(id).verified.get().is_none());
    if found.isolated.len() < 2 || !ir.is_worth_threads(isolated.clone().filter(is_changed)) {
        return isolated.into_iter().try_for_each(|op| crate::with_stack(|| verify_isolated(ir, op, users)));
    }
    let outcomes: Vec<Result<Vec<Op>>> = (found.isolated.par_chunks(16))
        .map(|chunk| {
            let mut users = Vec::new();
            chunk
                .iter()
                .try_for_each(|&key| {
                    crate::with_stack(|| verify_isolated(ir, Op::new(body, key), &mut users))
                })
                .map(|()| users)
        })
        .collect();
    outcomes.into_iter().try_for_each(|outcome| outcome.map(|found| users.extend(found)))
}

fn check_symbol_users(ir: &Ir, users: &[Op]) -> Result {
    const BATCH: usize = 2000;
    let check = |users: &[Op]| users.iter().try_for_each(|&user| check_symbol_uses(ir, user));
    if users.len() <= BATCH || !ir.is_threaded() {
        return check(users);
    }
    users.par_chunks(BATCH).find_map_first(|batch| check(batch).err()).map_or(Ok(()), Err)
}

fn check_symbol_uses(ir: &Ir, op: Op) -> Result {
    op.cast::<SymbolUserOp>(ir)
        .map_or(Ok(()), |user| user.verify_symbol_uses(ir))
        .map_err(|error| error.or_on(ir, op))
}

/// A pass over the ops of one body.
struct Sweep<'a> {
    ir: &'a Ir,
    body: &'a Body,
    scopes: Scopes<'a>,
    isolated: Vec<OpKey>,
    symbol_users: SmallVec<[OpKey; 64]>,
}

impl<'a> Sweep<'a> {
    fn new(ir: &'a Ir, body: BodyId) -> Self {
        let (isolated, symbol_users) = Default::default();
        Self { ir, body: ir.body(body), scopes: Scopes::new(ir), isolated, symbol_users }
    }

    fn found(&self) -> Verified {
        Verified { isolated: self.isolated[..].into(), symbol_users: self.symbol_users[..].into() }
    }

    #[inline]
    fn op(&mut self, op: Op) -> Result {
        let (ir, body) = (self.ir, self.body);
        let data = body.op(op.key());
        self.scopes.check_operands(op, body, data);
        if !data.def.interfaces.is_empty() && op.is::<SymbolUserOp>(ir) {
            self.symbol_users.push(op.key());
        }
        if data.def.has::<IsolatedFromAbove>() {
            self.isolated.push(op.key());
            return Ok(());
        }
        check_before_regions(ir, op)?;
        if body.extra(data).is_some_and(|extra| !extra.regions.is_empty()) {
            crate::with_stack(|| self.regions(op))?;
        }
        if data.def.regions.is_empty() { Ok(()) } else { check_after_regions(ir, op) }
    }

    fn regions(&mut self, parent: Op) -> Result {
        let ir = self.ir;
        for region in parent.regions(ir) {
            let Some(entry) = region.entry(ir) else { continue };
            if entry.uses(ir).next().is_some() {
                return Err(parent.error(ir, "has a region whose entry block has predecessors"));
            }
            // First, so that a dominator tree is only ever built for a sound graph.
            region.blocks(ir).try_for_each(|block| check_successors(ir, region, block))?;
            self.scopes.enter(region);
            for block in region.blocks(ir) {
                block.ops(ir).try_for_each(|op| self.op(op))?;
                check_terminator(ir, parent, region, block)?;
            }
            self.scopes.leave();
        }
        Ok(())
    }
}

fn check_successors(ir: &Ir, region: Region, block: Block) -> Result {
    match block.last_op(ir) {
        Some(last) if last.successors(ir).any(|successor| successor.region(ir) != region) => {
            Err(last.error(ir, "branches to a block of another region"))
        }
        _ => Ok(()),
    }
}

fn check_terminator(ir: &Ir, parent: Op, region: Region, block: Block) -> Result {
    match block.last_op(ir) {
        Some(last) if last.might_have::<Terminator>(ir) => Ok(()),
        _ if region.single_block(ir).is_some() && parent.might_have::<NoTerminator>(ir) => Ok(()),
        Some(last) => {
            let message = format_args!("block with no terminator: it ends in '{}'", last.name(ir));
            Err(Diagnostic::error(ir, last.location(ir), message))
        }
        None => Err(Diagnostic::error(ir, parent.location(ir), "empty block: expect at least a terminator")),
    }
}
