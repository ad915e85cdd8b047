//! One pass over the ops of one body.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::op::{check_after_regions, check_before_regions};
use super::scopes::Scopes;
use crate::interfaces::SymbolUserOp;
use crate::storage::{Body, BodyId, OpKey, Verified};
use crate::traits::{IsolatedFromAbove, NoTerminator, Terminator};
use crate::{Block, Diagnostic, Ir, Op, Region, Result};

/// How many ops of a long block one thread checks at a time.
const OPS_PER_TASK: usize = 4096;

pub(super) struct Sweep<'a> {
    ir: &'a Ir,
    body: &'a Body,
    pub scopes: Scopes<'a>,
    isolated: Vec<OpKey>,
    symbol_users: SmallVec<[OpKey; 64]>,
    /// Whether the next regions, which are the outermost, are shared out among threads.
    may_fork: bool,
}

impl<'a> Sweep<'a> {
    pub fn new(ir: &'a Ir, body: BodyId) -> Self {
        let (isolated, symbol_users) = Default::default();
        Self { ir, body: ir.body(body), scopes: Scopes::new(ir), isolated, symbol_users, may_fork: false }
    }

    /// A sweep of a whole body, which uses other threads if that is large.
    pub fn of_whole(ir: &'a Ir, body: BodyId) -> Self {
        let may_fork = ir.body(body).ops.len() > 4 * OPS_PER_TASK && ir.is_threaded();
        Self { may_fork, ..Self::new(ir, body) }
    }

    pub fn found(&self) -> Verified {
        Verified {
            isolated: self.isolated[..].into(),
            symbol_users: self.symbol_users[..].into(),
            ..Verified::default()
        }
    }

    #[inline]
    pub fn op(&mut self, op: Op) -> Result {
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

    /// Checks a long block in parts. A check may already meet ops that are not checked yet, as in a graph.
    fn ops_on_threads(&mut self, block: Block) -> Result {
        let (ir, ops) = (self.ir, block.ops(self.ir).map(Op::key).collect::<Vec<_>>());
        let check = |part: &[OpKey]| {
            let mut sweep = Box::new(Sweep::new(ir, block.body));
            sweep.scopes.enter(block.region(ir));
            part.iter().try_for_each(|&key| sweep.op(Op::new(block.body, key))).map(|()| sweep)
        };
        for part in ops.par_chunks(OPS_PER_TASK).map(check).collect::<Vec<_>>() {
            let part = *part?;
            self.scopes.absorb(part.scopes);
            self.isolated.extend(part.isolated);
            self.symbol_users.extend(part.symbol_users);
        }
        Ok(())
    }

    pub fn regions(&mut self, parent: Op) -> Result {
        let (ir, may_fork) = (self.ir, std::mem::take(&mut self.may_fork));
        for region in parent.regions(ir) {
            let Some(entry) = region.entry(ir) else { continue };
            if entry.uses(ir).next().is_some() {
                return Err(parent.error(ir, "has a region whose entry block has predecessors"));
            }
            // First, so that a dominator tree is only ever built for a sound graph.
            region.blocks(ir).try_for_each(|block| check_successors(ir, region, block))?;
            self.scopes.enter(region);
            for block in region.blocks(ir) {
                if may_fork && region.single_block(ir).is_some() {
                    self.ops_on_threads(block)?;
                } else {
                    block.ops(ir).try_for_each(|op| self.op(op))?;
                }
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
