//! Finding the parts of a coroutine, and giving each a block of its own.

use weft::DominatorTree;
use weft_dialects::llvm;

use super::emit;
use crate::greedy::erase_unreachable_blocks;
use crate::prelude::*;

/// What `llvm.intr.coro.suspend` gives when the coroutine goes on, and when it has just stopped.
const RESUMED: i64 = 0;
const SUSPENDED: i64 = -1;

/// A function with one `llvm.intr.coro.begin`.
pub struct Coroutine {
    pub function: llvm::Func,
    /// The result of `llvm.intr.coro.begin`: the address of the frame.
    pub handle: Value,
    /// The stack buffer that `llvm.intr.coro.id` names as the promise.
    pub promise: Option<llvm::Alloca>,
    /// The block that follows `llvm.intr.coro.begin`.
    pub start: Block,
    pub suspensions: Vec<Suspension>,
    /// The blocks that start with `llvm.intr.coro.end`. Once resumed, the coroutine returns there.
    pub ends: Set<Block>,
}

/// A place where the coroutine stops. The dialect has no op that destroys one, so there is no third way on.
pub struct Suspension {
    /// The op before which the frame must be ready, since another thread may resume it from then on.
    pub save: Op,
    /// The terminator that stands for the suspension. It has an edge to each of the next two.
    pub fork: Op,
    /// Where the coroutine goes to give up control.
    pub leave: Block,
    /// Where it goes on when resumed. No other edge leads here.
    pub resume: Block,
}

impl Coroutine {
    /// Brings `function` into this form, if it is a coroutine.
    pub fn normalize(function: llvm::Func, rw: &mut Rewriter) -> Result<Option<Self>> {
        if !function.walk(rw).any(|op| op.is::<llvm::CoroBegin>(rw) || op.is::<llvm::CoroSuspend>(rw)) {
            return Ok(None);
        }
        let body = function.body(rw);
        erase_unreachable_blocks(&[body], rw);
        let begin = match function.find_all::<llvm::CoroBegin>(rw)[..] {
            [begin] => begin,
            [] => return Err(function.error(rw, "suspends, but never reaches 'llvm.intr.coro.begin'")),
            [_, second, ..] => return Err(second.error(rw, "is the second in its function")),
        };
        let mut ends = Set::default();
        for end in function.find_all::<llvm::CoroEnd>(rw).into_iter().rev() {
            ends.insert(emit::split_block(rw.before(end), Point::Before(*end)));
        }
        let start = emit::split_block(rw.before(begin), Point::After(*begin));
        let suspends = function.find_all::<llvm::CoroSuspend>(rw);
        let dominators = DominatorTree::new(rw, body);
        if let Some(early) = suspends.iter().find(|suspend| !dominators.dominates(start, suspend.block(rw))) {
            return Err(early.error(rw, "can be reached before 'llvm.intr.coro.begin'"));
        }
        let suspensions = suspends.into_iter().map(|suspend| Suspension::normalize(suspend, rw));
        let suspensions = suspensions.collect::<Result<_>>()?;
        let id = begin.operand(rw, 0).defined_by::<llvm::CoroId>(rw);
        let promise = id.and_then(|id| id.operand(rw, 1).defined_by(rw));
        Ok(Some(Self { function, handle: begin.result_at(rw, 0), promise, start, suspensions, ends }))
    }
}

impl Suspension {
    fn normalize(suspend: llvm::CoroSuspend, rw: &mut Rewriter) -> Result<Self> {
        let block = suspend.block(rw);
        let terminator = block.last_op(rw).expect("a block of a function has a terminator");
        let targets = [SUSPENDED, RESUMED].map(|outcome| successor_for(suspend, outcome, terminator, rw));
        let ([Some(suspended), Some(resumed)], Some(branch)) = (targets, terminator.cast::<BranchOp>(rw))
        else {
            return Err(suspend.error(rw, "must be followed at once by an 'llvm.switch' on its result"));
        };
        let [resume, leave] = [resumed, suspended].map(|index| {
            let (edge, passed) =
                (rw.before(suspend).insert_block_after(block, &[]), branch.forwarded_values(rw, index));
            let target = terminator.successor(rw, index);
            llvm::Br::build(rw.at(Point::End(edge)), target, &passed);
            edge
        });
        let save = suspend.operand(rw, 0).defined_by::<llvm::CoroSave>(rw);
        let undecided = llvm::Constant::integer(rw.before(terminator), Type::I1, 0);
        let fork = *llvm::CondBr::build(rw, undecided, resume, &[], leave, &[]);
        rw.erase_op(terminator);
        let outcome = suspend.result_at(rw, 0);
        rw.before(suspend);
        let stopped = llvm::Constant::integer(rw, outcome.ty(rw), SUSPENDED);
        rw.replace_op(suspend, stopped);
        Ok(Self { save: save.map_or(fork, |save| *save), fork, leave, resume })
    }
}

/// The successor that `terminator` takes when `suspend` gives `outcome`, if nothing else happens
/// between the two and nothing else reads the outcome.
fn successor_for(suspend: llvm::CoroSuspend, mut outcome: i64, terminator: Op, ir: &Ir) -> Option<usize> {
    let mut value = suspend.result_at(ir, 0);
    for op in std::iter::successors(suspend.next(ir), |op| op.next(ir)).filter(|&op| op != terminator) {
        if op.has::<ConstantLike>(ir) {
            continue;
        }
        let is_extension = op.is::<llvm::SExt>(ir) || op.is::<llvm::ZExt>(ir);
        if !is_extension || op.operand(ir, 0) != value || !value.has_one_use(ir) {
            return None;
        }
        if op.is::<llvm::ZExt>(ir) {
            outcome &= (u64::MAX >> 64u32.saturating_sub(value.ty(ir).bit_width(ir)?)) as i64;
        }
        value = op.result_at(ir, 0);
    }
    if terminator.is::<llvm::Br>(ir) && value.is_unused(ir) {
        return Some(0);
    }
    let switch = terminator
        .cast::<llvm::Switch>(ir)
        .filter(|switch| switch.value(ir) == value && value.has_one_use(ir))?;
    let case = switch.cases(ir).position(|case| case.value(ir) == outcome);
    Some(case.map_or(0, |case| case + 1))
}
