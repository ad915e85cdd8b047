//! Editing many isolated ops at once. Each worker takes whole bodies, so no two can race.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use rayon::prelude::*;
use smallvec::SmallVec;

use super::{Bodies, Body, BodyId};
use crate::attributes::{DictionaryAttr, StringAttr};
use crate::{Attribute, Ir, Location, Map, Op, Placement, Rewriter};

/// What a worker's `Ir` has beyond its own bodies.
pub(crate) struct Worker {
    /// Every body that no worker took, read-only.
    pub snapshot: Arc<Bodies>,
    /// The op being worked on. Its record is in the snapshot, so edits to it are kept here.
    pub anchor: Option<(Op, Option<Attached>)>,
    pub declarations: Vec<Declaration>,
    /// The symbol of each declaration, by its table and name.
    pub declared: Map<(Op, StringAttr), Op>,
}

/// The parts of an op that its worker may edit.
#[derive(Clone, PartialEq)]
pub(crate) struct Attached {
    pub properties: SmallVec<[Option<Attribute>; 8]>,
    pub attributes: Option<DictionaryAttr>,
    pub location: Location,
}

/// A symbol that a worker built in its own root, to be moved into a table outside it.
pub(crate) struct Declaration {
    pub table: Op,
    pub placement: Placement,
    pub symbol: Op,
}

struct Task<R> {
    anchor: Op,
    bodies: SmallVec<[(BodyId, Box<Body>); 1]>,
    edited: Option<Attached>,
    outcome: Option<std::thread::Result<R>>,
}

/// With fewer ops than this in all, waking other threads costs more than it saves.
const PARALLEL_OPS: usize = 2000;

impl Ir {
    /// Whether spreading work on the insides of `ops` over threads is allowed and worthwhile.
    pub fn is_worth_threads(&self, ops: impl IntoIterator<Item = Op>) -> bool {
        let mut sizes =
            ops.into_iter().filter_map(|op| op.owned_body(self)).map(|id| self.body(id).ops.len());
        let (mut total, mut largest) = (0, 0);
        self.is_threaded()
            && sizes.any(|size| {
                (total, largest) = (total + size + 1, size.max(largest));
                total - largest > PARALLEL_OPS
            })
    }

    fn fork(&self, snapshot: &Arc<Bodies>) -> Ir {
        let mut ir = Ir::with_ids(&self.cx, self.base, self.next_body.clone());
        let (declarations, declared) = Default::default();
        ir.worker =
            Some(Box::new(Worker { snapshot: snapshot.clone(), anchor: None, declarations, declared }));
        ir
    }

    fn run_task<R>(&mut self, task: &mut Task<R>, work: impl Fn(Op, &mut Rewriter) -> R) {
        let anchor = task.anchor;
        task.bodies.drain(..).for_each(|(id, body)| self.put_body(id, body));
        self.worker.as_mut().expect("only workers run tasks").anchor = Some((anchor, None));
        let own = anchor.owned_body(self);
        self.room.next = own;
        // The bodies must get back to their owner even if the work panics.
        task.outcome = Some(catch_unwind(AssertUnwindSafe(|| work(anchor, &mut self.rewriter()))));
        task.edited = self.worker.as_mut().and_then(|worker| worker.anchor.take()?.1);
        if let Some(id) = own {
            self.shrink_body(id);
            task.bodies = self.take_bodies(id);
        }
    }
}

impl Rewriter<'_> {
    /// Runs `work` on each of `anchors`, in parallel, and returns the results in order.
    ///
    /// The anchors must be isolated from above, and none may be inside another. `work` may edit what
    /// is inside its anchor, and the anchor's attributes and location. It sees the rest of the IR as
    /// it was at the start, less the insides of the other anchors, and adds to it only through
    /// [`declare_symbol`](Self::declare_symbol). The outcome is the same on any number of threads.
    pub fn for_each_isolated<R: Send>(
        &mut self,
        anchors: &[Op],
        work: impl Fn(Op, &mut Rewriter) -> R + Sync,
    ) -> Vec<R> {
        self.distribute(anchors, |ir| ir.is_worth_threads(anchors.iter().copied()), work)
    }

    /// As [`for_each_isolated`](Self::for_each_isolated), for work that is large even if the anchors are small.
    pub fn for_each_isolated_on_threads<R: Send>(
        &mut self,
        anchors: &[Op],
        work: impl Fn(Op, &mut Rewriter) -> R + Sync,
    ) -> Vec<R> {
        self.distribute(anchors, |ir| ir.is_threaded(), work)
    }

    fn distribute<R: Send>(
        &mut self,
        anchors: &[Op],
        is_parallel: impl FnOnce(&Ir) -> bool,
        work: impl Fn(Op, &mut Rewriter) -> R + Sync,
    ) -> Vec<R> {
        if anchors.len() < 2 || self.worker.is_some() {
            return anchors.iter().map(|&anchor| work(anchor, &mut self.ir.rewriter())).collect();
        }
        let is_parallel = is_parallel(self);
        let ir = &mut *self.ir;
        // Asked of all in a row, so that the waits for memory overlap.
        let is_flat = anchors.iter().filter(|anchor| anchor.holds_isolated_ops(ir)).count() == 0;
        let take = |&anchor: &Op| {
            assert!(anchor.is_isolated(ir), "'{}' is not isolated from above", anchor.name(ir));
            // Built now, so that no worker builds it from its own renamed anchor.
            anchor.block(ir).symbol_index(ir);
            let bodies = match anchor.owned_body(ir) {
                Some(id) if is_flat => SmallVec::from_buf([ir.take_body(id)]),
                Some(id) => ir.take_bodies(id),
                None => SmallVec::new(),
            };
            Task { anchor, bodies, edited: None, outcome: None }
        };
        let mut tasks: Vec<Task<R>> = anchors.iter().map(take).collect();
        let snapshot = Arc::new(std::mem::take(&mut ir.bodies));
        let run_chunk = |chunk: &mut [Task<R>]| {
            let mut worker = ir.fork(&snapshot);
            chunk.iter_mut().for_each(|task| worker.run_task(task, &work));
            let declarations = worker.worker.take().map(|state| state.declarations);
            (worker, declarations.unwrap_or_default())
        };
        let workers: Vec<_> = if is_parallel {
            let chunk_size = anchors.len().div_ceil(8 * rayon::current_num_threads());
            tasks.par_chunks_mut(chunk_size).map(run_chunk).collect()
        } else {
            vec![run_chunk(&mut tasks)]
        };
        ir.bodies = Arc::into_inner(snapshot).expect("every worker has let go of the snapshot");
        for task in &mut tasks {
            task.bodies.drain(..).for_each(|(id, body)| self.ir.put_body(id, body));
            if let Some(attached) = task.edited.take() {
                self.set_attached(task.anchor, attached);
            }
        }
        workers.into_iter().for_each(|(worker, declarations)| self.merge(worker, declarations));
        let outcomes = tasks.into_iter().filter_map(|task| task.outcome);
        outcomes.map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    }

    fn merge(&mut self, mut worker: Ir, declarations: Vec<Declaration>) {
        self.ir.edits += worker.edits;
        self.ir.diagnostics.append(&mut worker.diagnostics);
        let root = worker.root().body;
        worker.take_bodies(root).into_iter().for_each(|(id, body)| self.ir.put_body(id, body));
        for Declaration { table, placement, symbol } in declarations {
            let name = symbol.symbol_name(self).expect("checked when it was declared");
            self.declare_symbol(table, name, placement, |rw| rw.relocate_op(symbol, &mut Default::default()));
        }
        self.ir.take_bodies(root);
    }
}
