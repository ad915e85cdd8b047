//! `convert-scf-to-cf`: regions become blocks and branches.

use weft_dialects::{arith, async_, cf, memref, scf};

use super::parallel_loops::{forall_to_parallel, parallel_to_for};
use crate::isolated::for_each_body;
use crate::prelude::*;
use crate::to_llvm::{LlvmTypes, generic_atomic_rmw, with_own_stack};

/// Replaces the loops and conditionals of `scf` with blocks and the branches of `cf`.
#[pass(name = "convert-scf-to-cf")]
pub struct ScfToCf {
    /// Has no effect, since no edit is ever undone.
    #[option(default = true)]
    allow_pattern_rollback: bool,
}

impl Pass for ScfToCf {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for_each_body(root, rw, &|function, rw| lower_scf_except(function, rw, |_| false))
    }
}

/// Whether `op` has one block, which could not hold the blocks that the ops inside it may become.
fn confines_regions(ir: &Ir, op: Op) -> bool {
    op.region(ir, 0).ops(ir).any(|inner| inner.regions(ir).len() > 0)
}

/// Lowers the `scf` ops of the function `root`, but for those that `is_kept` picks and all inside them.
pub fn lower_scf_except(root: Op, rw: &mut Rewriter, is_kept: impl Fn(Op) -> bool) -> Result {
    // Going from last to first, and from the outside in, moves each op and block a fixed number of times.
    let mut pending = Vec::new();
    push_nested(rw, root, &mut pending);
    while let Some(op) = pending.pop() {
        if is_kept(op) {
            continue;
        } else if let Some(task) = op.cast(rw) {
            let holder = make_room_for_blocks(task, rw);
            push_nested(rw, holder, &mut pending);
        } else if let Some(atomic) =
            op.cast::<memref::GenericAtomicRMW>(rw).filter(|_| confines_regions(rw, op))
        {
            push_nested(rw, op, &mut pending);
            let types = LlvmTypes::new(rw, 0);
            Converter::apply_once(rw.before(op), &types, |cv| generic_atomic_rmw(atomic, cv));
        } else if let Some(forall) = op.cast(rw) {
            pending.push(*forall_to_parallel(forall, rw.before(op))?);
        } else if let Some(parallel) = op.cast(rw) {
            pending.push(*parallel_to_for(parallel, rw.before(op)));
        } else {
            push_nested(rw, op, &mut pending);
            lower(op, rw.before(op));
        }
    }
    Ok(())
}

/// A task has one block, so a body that will have more goes into an `scf.execute_region`, which stays until
/// the task is lowered. Returns the op that holds the body.
fn make_room_for_blocks(task: async_::Execute, rw: &mut Rewriter) -> Op {
    let body = task.body(rw);
    let ops: Vec<Op> = body.ops(rw).collect();
    let (&end, inner) = ops.split_last().expect("a task ends in a yield");
    match inner {
        [only] if only.is::<scf::ExecuteRegion>(rw) => return *only,
        _ if inner.iter().all(|op| op.region_count(rw) == 0 || op.is::<async_::Execute>(rw)) => return *task,
        _ => {}
    }
    let (yielded, types): (Values, Types) = (end.operands(rw).collect(), end.operand_types(rw).collect());
    let holder = scf::ExecuteRegion::build(rw.before(end), &types);
    let block = rw.append_block(holder.body_region(rw), &[]);
    inner.iter().for_each(|&op| rw.move_op(op, Point::End(block)));
    scf::Yield::build(rw.at(Point::End(block)), &yielded);
    let results = holder.outputs(rw);
    rw.set_operands(end, &results);
    *holder
}

fn push_nested(ir: &Ir, op: Op, pending: &mut Vec<Op>) {
    let inner = op.regions(ir).flat_map(|region| region.ops(ir));
    pending.extend(inner.filter(|op| op.regions(ir).len() > 0 && !op.is_isolated(ir)));
}

fn lower(op: Op, rw: &mut Rewriter) {
    if let Some(op) = op.cast(rw) {
        lower_for(op, rw);
    } else if let Some(op) = op.cast(rw) {
        lower_if(op, rw);
    } else if let Some(op) = op.cast(rw) {
        lower_while(op, rw);
    } else if let Some(op) = op.cast(rw) {
        lower_switch(op, rw);
    } else if let Some(op) = op.cast::<scf::ExecuteRegion>(rw) {
        op.inline(rw);
    } else if let Some(op) = op.cast::<memref::AllocaScope>(rw)
        && confines_regions(rw, *op)
    {
        let after = op.next(rw).map_or(Point::End(op.block(rw)), Point::Before);
        with_own_stack(&mut &mut *rw, |rw| {
            op.inline(rw);
            rw.at(after);
        });
    }
}

/// Moves the blocks of `region` to just before `next`.
fn inline(region: Region, next: Block, rw: &mut Rewriter) {
    rw.move_blocks(region, next.region(rw), Some(next));
}

/// Hands hints such as `llvm.loop_annotation` from a loop to the branch that repeats it.
fn pass_on_hints(from: Op, latch: impl Into<Op>, rw: &mut Rewriter) {
    let is_hint =
        |entry: &&NamedAttribute| entry.1.item(rw).is_some_and(|item| item.def.name.starts_with("llvm."));
    if from.discardable_dictionary(rw).is_some() {
        let hints = DictionaryAttr::get(rw, from.discardable_attributes(rw).iter().filter(is_hint).copied());
        rw.set_discardable_attributes(latch, Some(hints));
    }
}

fn lower_for(op: scf::For, rw: &mut Rewriter) {
    let (header, counter, end) = (op.body(rw), op.induction_variable(rw), op.yield_op(rw));
    let (upper, step, carried) = (op.upper_bound(rw), op.step(rw), op.iter_args(rw));
    let exit = rw.split_block(Point::After(*op));
    let body = rw.split_block(Point::Start(header));
    inline(op.body_region(rw), exit, rw);

    let mut passed = op.init_args(rw);
    passed.insert(0, op.lower_bound(rw));
    cf::Br::build(rw, header, &passed);

    let mut passed = end.values(rw);
    passed.insert(0, arith::AddI::build(rw.at(Point::Before(*end)), counter, step).result(rw));
    let latch = cf::Br::build(rw, header, &passed);
    pass_on_hints(*op, latch, rw);
    rw.erase_op(end);

    let less = if op.unsigned_cmp(rw) { arith::CmpIPredicate::Ult } else { arith::CmpIPredicate::Slt };
    let goes_on = arith::CmpI::build(rw.at(Point::End(header)), less, counter, upper).result(rw);
    cf::CondBr::build(rw, goes_on, body, &[], exit, &[]);
    rw.replace_op(op, carried);
}

fn lower_if(op: scf::If, rw: &mut Rewriter) {
    let rest = rw.split_block(Point::After(*op));
    let mut join = rest;
    if op.result_count(rw) > 0 {
        join = rw.insert_block_before(rest, &[]);
        cf::Br::build(rw.at(Point::End(join)), rest, &[]);
        scf::receive_results(rw, *op, join);
    }
    let [then, otherwise] =
        [op.then_region(rw), op.else_region(rw)].map(|region| scf::inline_into_join(rw, region, join));
    let condition = op.condition(rw);
    cf::CondBr::build(rw.before(op), condition, then, &[], otherwise, &[]);
    rw.erase_op(op);
}

fn lower_while(op: scf::While, rw: &mut Rewriter) {
    let (before, after, test, end) =
        (op.before_body(rw), op.after_body(rw), op.condition_op(rw), op.yield_op(rw));
    let (inits, condition, passed) = (op.inits(rw), test.condition(rw), test.args(rw));
    let only_forwards = after.first_op(rw) == Some(*end) && end.operands(rw).eq(after.arguments(rw));
    let exit = rw.split_block(Point::After(*op));
    inline(op.before(rw), exit, rw);
    cf::Br::build(rw, before, &inits);
    let next = if only_forwards { before } else { after };
    let mut latch = *cf::CondBr::build(rw.before(test), condition, next, &passed, exit, &[]);
    rw.erase_op(test);
    if !only_forwards {
        inline(op.after(rw), exit, rw);
        let values = end.values(rw);
        latch = *cf::Br::build(rw.before(end), before, &values);
        rw.erase_op(end);
    }
    pass_on_hints(*op, latch, rw);
    rw.replace_op(op, passed);
}

fn lower_switch(op: scf::IndexSwitch, rw: &mut Rewriter) {
    let join = rw.split_block(Point::After(*op));
    scf::receive_results(rw, *op, join);
    let (values, regions) = (op.cases(rw).elements(rw).to_vec(), op.case_regions(rw));
    let case = |(value, region)| cf::Case {
        value: IntegerAttr::get(rw, Type::I64, value),
        destination: scf::inline_into_join(rw, region, join),
        operands: Values::new(),
    };
    let cases: Vec<cf::Case> = values.into_iter().zip(regions).map(case).collect();
    let (default, index) = (scf::inline_into_join(rw, op.default_region(rw), join), op.arg(rw));
    // A narrower flag would take a large index for a small one.
    let flag = arith::IndexCast::build(rw.before(op), index, Type::I64).out(rw);
    cf::Switch::create(rw, flag, default, &[], &cases);
    rw.erase_op(op);
}
