//! The code that takes a parallel loop's place: it sizes the blocks, starts their tasks and waits.

use weft_dialects::arith::{self, CmpIPredicate, Constant};
use weft_dialects::{async_, func, scf};

use super::compute::Compute;
use super::indices::{add, and, combine, compare, div, div_ceil, max, min, mul, select, sub};
use super::trip_counts;
use crate::async_::outline::Outliner;
use crate::prelude::*;

/// How to split a loop.
pub(super) struct Schedule {
    /// Whether each task hands half of its blocks to another, or the caller starts them all.
    pub halves: bool,
    /// How many threads to plan for; `None` asks the runtime.
    pub workers: Option<u32>,
    pub min_task_size: i64,
    /// Whether to make a second function for blocks that hold whole runs of short inner loops.
    pub aligns_inner_loops: bool,
}

/// Blocks for each thread, so that uneven ones even out. Many threads get fewer each, since some sit idle:
/// the factor after each count holds for more threads than that.
const BLOCKS_PER_WORKER: (f64, [(u32, f64); 5]) =
    (8.0, [(4, 4.0), (8, 2.0), (16, 1.0), (32, 0.8), (64, 0.6)]);

/// The most iterations that the inner loops may have for blocks to be aligned to them.
const MAX_ALIGNED_ITERATIONS: u64 = 512;

/// The loop being replaced, and the values that all its blocks share.
struct Split<'a> {
    op: scf::Parallel,
    outliner: &'a mut Outliner,
    trips: Values,
    total: Value,
    zero: Value,
    one: Value,
}

impl Schedule {
    /// Replaces `op`, which has no reductions.
    pub fn split(&self, op: scf::Parallel, outliner: &mut Outliner, rw: &mut Rewriter) -> Result {
        rw.before(op);
        let [zero, one] = [0, 1].map(|number| Constant::index(rw, number));
        let bounds = op.lower_bound(rw).into_iter().zip(op.upper_bound(rw)).zip(op.step(rw));
        let trips = bounds.map(|((lower, upper), step)| {
            let range = sub(rw, upper, lower);
            div_ceil(rw, range, step)
        });
        let trips: Values = trips.collect();
        let total = combine(rw, &trips, mul);
        let is_empty = compare(rw, CmpIPredicate::Eq, total, zero);
        let [_, not_empty] = branch(rw, is_empty);
        // A range that runs backward is empty too, though its count is not zero.
        rw.at(not_empty);
        let forward: Values =
            trips.iter().map(|&trips| compare(rw, CmpIPredicate::Sgt, trips, zero)).collect();
        let all_forward = combine(rw, &forward, and);
        let guarded = scf::If::create_then(rw, all_forward, |_| {}).then_yield(rw);

        let block_size = self.block_size(total, one, rw.before(guarded));
        let mut split = Split { op, outliner, trips, total, zero, one };
        if let Some((aligned, iterations)) = short_inner_loops(op, rw).filter(|_| self.aligns_inner_loops) {
            let iterations = Constant::index(rw, iterations);
            let holds_a_run = compare(rw, CmpIPredicate::Sge, block_size, iterations);
            let [large, small] = branch(rw, holds_a_run);
            let runs = div_ceil(rw.at(large), block_size, iterations);
            let aligned_size = mul(rw, runs, iterations);
            split.run_blocks(aligned_size, aligned, self.halves, rw)?;
            rw.at(small);
        }
        split.run_blocks(block_size, 0, self.halves, rw)?;
        rw.erase_op(op);
        Ok(())
    }

    fn block_size(&self, total: Value, one: Value, rw: &mut Rewriter) -> Value {
        let blocks = match self.workers {
            Some(workers) => {
                let (few, brackets) = BLOCKS_PER_WORKER;
                let factor =
                    brackets.iter().rfind(|bracket| workers > bracket.0).map_or(few, |bracket| bracket.1);
                Constant::index(rw, (factor * f64::from(workers)) as i64)
            }
            None => blocks_for_the_runtime(rw),
        };
        let blocks = max(rw, blocks, one);
        let even = div_ceil(rw, total, blocks);
        let least = Constant::index(rw, self.min_task_size);
        let size = max(rw, even, least);
        min(rw, size, total)
    }
}

/// Builds an `scf.if`, and returns the places for what it does if so and if not.
fn branch(rw: &mut Rewriter, condition: Value) -> [Point; 2] {
    let op = scf::If::create(rw, condition, &[], |_| [], |_| []);
    [0, 1].map(|index| Point::Before(op.region(rw, index).ops(rw).next().expect("each side has its yield")))
}

/// Builds [`BLOCKS_PER_WORKER`] times the runtime's number of threads.
fn blocks_for_the_runtime(rw: &mut Rewriter) -> Value {
    let (few, brackets) = BLOCKS_PER_WORKER;
    let mut factor = Constant::float(rw, Type::F32, few);
    let brackets = brackets
        .map(|(count, factor)| (Constant::index(rw, count.into()), Constant::float(rw, Type::F32, factor)));
    let workers = async_::RuntimeNumWorkerThreads::build(rw).result(rw);
    for (count, smaller) in brackets {
        let is_over = compare(rw, CmpIPredicate::Sgt, workers, count);
        factor = select(rw, is_over, smaller, factor);
    }
    let workers = arith::IndexCast::build(rw, workers, Type::I32).out(rw);
    let workers = arith::SIToFP::build(rw, workers, Type::F32).out(rw);
    let blocks = arith::MulF::build(rw, factor, workers).result(rw);
    let blocks = arith::FPToSI::build(rw, blocks, Type::I32).out(rw);
    arith::IndexCast::build(rw, blocks, Type::INDEX).out(rw)
}

/// How many inner dimensions are short enough to align blocks to, and their iterations together.
fn short_inner_loops(op: scf::Parallel, ir: &Ir) -> Option<(usize, i64)> {
    let products = trip_counts(op, ir).into_iter().skip(1).rev().scan(1u64, |product, trips| {
        *product = product.checked_mul(trips?)?;
        (1..=MAX_ALIGNED_ITERATIONS).contains(product).then_some(*product as i64)
    });
    (1..).zip(products).last()
}

impl Split<'_> {
    fn run_blocks(&mut self, block_size: Value, aligned: usize, halves: bool, rw: &mut Rewriter) -> Result {
        let Self { op, zero, one, .. } = *self;
        let Compute { function: compute, captured } = Compute::new(op, aligned, self.outliner, rw)?;
        let lists = [self.trips.clone(), op.lower_bound(rw), op.upper_bound(rw), op.step(rw), captured];
        let shared: Values = std::iter::once(block_size).chain(lists.into_iter().flatten()).collect();
        let blocks = div_ceil(rw, self.total, block_size);
        if halves {
            let is_single = compare(rw, CmpIPredicate::Eq, blocks, one);
            let [single, several] = branch(rw, is_single);
            call(rw.at(single), compute, &[zero], &shared);
            rw.at(several);
        }
        let tasks = sub(rw, blocks, one);
        let group = async_::CreateGroup::build(rw, tasks).result(rw);
        if halves {
            let point = rw.point();
            let dispatch = self.halving_function(compute, rw)?;
            call(rw.at(point), dispatch, &[group, zero, blocks], &shared);
        } else {
            scf::For::create(rw, one, blocks, one, &[], |rw, block, _| {
                start_task(rw, group, |rw| call(rw, compute, &[block], &shared));
                []
            });
            call(rw, compute, &[zero], &shared);
        }
        async_::AwaitAll::build(rw, group);
        Ok(())
    }

    /// Builds the function `(group, start, end, ...)`, which hands the upper half of its blocks to a new
    /// task until one block is left, and runs that.
    fn halving_function(&mut self, compute: func::Func, rw: &mut Rewriter) -> Result<func::Func> {
        let mut parameters = compute.parameter_types(rw);
        parameters.insert_from_slice(0, &[*async_::GroupType::get(rw), Type::INDEX]);
        let function = self.outliner.function(rw, *self.op, "async_dispatch_fn", &parameters, &[])?;
        let arguments: Values = rw.current_block().arguments(rw).collect();
        let (group, range, shared) = (arguments[0], &arguments[1..3], &arguments[3..]);
        let [one, two] = [1, 2].map(|number| Constant::index(rw, number));
        let has_several = |rw: &mut Rewriter, range: &[Value]| {
            let count = sub(rw, range[1], range[0]);
            (compare(rw, CmpIPredicate::Sgt, count, one), [range[0], range[1]])
        };
        let halve = |rw: &mut Rewriter, range: &[Value]| {
            let count = sub(rw, range[1], range[0]);
            let half = div(rw, count, two);
            let middle = add(rw, range[0], half);
            start_task(rw, group, |rw| call(rw, function, &[group, middle, range[1]], shared));
            [range[0], middle]
        };
        scf::While::create(rw, range, &[Type::INDEX; 2], has_several, halve);
        call(rw, compute, &range[..1], shared);
        func::Return::build(rw, &[]);
        Ok(function)
    }
}

fn call(rw: &mut Rewriter, function: func::Func, own: &[Value], shared: &[Value]) {
    func::Call::to(rw, function, &[own, shared].concat());
}

fn start_task(rw: &mut Rewriter, group: Value, body: impl FnOnce(&mut Rewriter)) {
    let task = async_::Execute::create(rw, &[], &[], &[], |rw, _| {
        body(rw);
        Values::new()
    });
    let token = task.token(rw);
    async_::AddToGroup::build(rw, token, group);
}
