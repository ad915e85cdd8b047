//! Running `scf.parallel` on threads.
//!
//! The iterations are numbered in row-major order and cut into blocks of equal size. A function runs one
//! block; the loop becomes code that starts a task for each block but the first, which it runs itself.

mod compute;
mod dispatch;
mod indices;

use weft_dialects::mixed::Mixed;
use weft_dialects::{async_, scf, vector};

use self::dispatch::Schedule;
use super::counting::is_counted;
use super::outline::Outliner;
use crate::prelude::*;

/// Splits each `scf.parallel` that has no reductions into tasks.
#[pass(name = "async-parallel-for")]
pub struct ParallelFor {
    /// Starts the tasks by halving the range in each, and not all from one loop in the caller.
    #[option(default = true)]
    async_dispatch: bool,
    /// How many threads to plan for; -1 asks the runtime.
    #[option(default = 8)]
    num_workers: i32,
    /// The fewest iterations that a task gets.
    #[option(default = 1000)]
    min_task_size: i32,
}

impl Pass for ParallelFor {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let schedule = Schedule {
            halves: self.async_dispatch,
            workers: u32::try_from(self.num_workers).ok(),
            min_task_size: self.min_task_size.max(1).into(),
            aligns_inner_loops: true,
        };
        let loops = module.post_order(rw).into_iter().filter_map(|op| op.cast(rw));
        let loops: Vec<scf::Parallel> = loops.filter(|&op| can_split(op, rw)).collect();
        let mut outliner = Outliner::default();
        loops.into_iter().try_for_each(|op| schedule.split(op, &mut outliner, rw))
    }
}

/// Splits the outermost `scf.parallel` loops that gain by it, for as many threads as the runtime has.
#[pass(name = "async-parallel-for-auto")]
pub struct AutoParallelFor {}

/// About how many ops a task must run to be worth starting.
const WORTHWHILE_OPS: u64 = 20_000;

impl Pass for AutoParallelFor {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let (mut outliner, mut counted) = (Outliner::default(), Map::default());
        for op in module.find_all::<scf::Parallel>(rw) {
            // A loop inside one that was split has gone to another function.
            if !op.is_live(rw) || !can_split(op, rw) || op.walk(rw).any(|op| op.is::<vector::Print>(rw)) {
                continue;
            }
            // The counts that are there would not cover the new group and tokens.
            let function = op.ancestors(rw).find(|op| op.is_isolated(rw)).unwrap_or(*module);
            if *counted.entry(function).or_insert_with(|| is_counted(function, rw)) {
                continue;
            }
            let min_task_size = WORTHWHILE_OPS.div_ceil(cost_of_body(*op, rw).max(1));
            if iterations(op, rw).is_none_or(|count| count > min_task_size) {
                let min_task_size = min_task_size as i64;
                let schedule =
                    Schedule { halves: true, workers: None, min_task_size, aligns_inner_loops: false };
                schedule.split(op, &mut outliner, rw)?;
            }
        }
        Ok(())
    }
}

/// A loop in a task must stay there if it can fail the task, or if the task could not wait where it is.
fn can_split(op: scf::Parallel, ir: &Ir) -> bool {
    let Some(coroutine) = async_::enclosing_coroutine(*op, ir) else { return op.result_count(ir) == 0 };
    let mut around = op.ancestors(ir).take_while(|&op| op != coroutine);
    op.result_count(ir) == 0
        && around.all(|op| op.name(ir).starts_with("scf."))
        && !op.walk(ir).any(|op| async_::is_exit(op, ir))
}

/// The trip count of each dimension, where constants decide it.
fn trip_counts(op: scf::Parallel, ir: &Ir) -> Vec<Option<u64>> {
    let count = |((lower, upper), step)| scf::trip_count(ir, [lower, upper, step].map(Mixed::Dynamic), false);
    op.lower_bound(ir).into_iter().zip(op.upper_bound(ir)).zip(op.step(ir)).map(count).collect()
}

fn iterations(op: scf::Parallel, ir: &Ir) -> Option<u64> {
    trip_counts(op, ir).into_iter().try_fold(1u64, |product, count| product.checked_mul(count?))
}

/// About how many ops one run of `op`'s regions takes. A call, or a loop of unknown length, may take any.
fn cost_of_body(op: Op, ir: &Ir) -> u64 {
    let cost = |op: Op| {
        let runs = match (op.cast::<scf::For>(ir), op.cast::<scf::Parallel>(ir)) {
            (Some(op), _) => op.trip_count(ir),
            (_, Some(op)) => iterations(op, ir),
            _ => (!op.is::<LoopOp>(ir) && !op.is::<CallOp>(ir)).then_some(1),
        };
        runs.map_or(u64::MAX, |runs| runs.saturating_mul(cost_of_body(op, ir).saturating_add(1)))
    };
    let inner = op.regions(ir).flat_map(|region| region.ops(ir));
    weft::with_stack(|| inner.map(cost).fold(0, u64::saturating_add))
}
