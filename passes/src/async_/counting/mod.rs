//! Reference counting, for any type that implements [`Counted`].

mod cancel;
mod check;
mod insert;
mod policy;

pub use cancel::RefCountingOpt;
pub use check::VerifyRefCounts;
pub use insert::{Calls, count_references};
pub use policy::PolicyBasedRefCounting;
use weft_dialects::async_;

use crate::isolated::for_each_body;
use crate::prelude::*;

/// The unit attribute of a function that is counted although it holds no op that changes a count.
const COUNTED: &str = "async.counted";

/// Adds and drops references, so that each counted object is freed right after its last use.
#[pass(name = "async-runtime-ref-counting")]
pub struct RefCounting {}

impl Pass for RefCounting {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for_each_body(root, rw, &|function, rw| {
            require_lowered(function, rw)?;
            count_references(function, rw, Calls::Copy)
        })
    }
}

/// Counts references in the functions that have no counts yet, and moves a reference into its last call.
#[pass(name = "async-count-missing-refs")]
pub struct CountMissingRefs {}

impl Pass for CountMissingRefs {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for_each_body(root, rw, &|function, rw| {
            require_lowered(function, rw)?;
            if is_counted(function, rw) { Ok(()) } else { count_references(function, rw, Calls::Move) }
        })
    }
}

pub(super) fn is_counted(function: Op, ir: &Ir) -> bool {
    function.attribute(ir, COUNTED).is_some()
        || function.walk_shallow(ir).any(|op| op.is::<CountChangeOp>(ir))
}

/// A task outlives its op, and an await leaves its block on an error: neither shows before lowering.
fn require_lowered(function: Op, ir: &Ir) -> Result {
    let hides_control_flow = |op: Op| {
        op.is::<async_::Execute>(ir)
            || op.is::<async_::Await>(ir)
            || op.is::<async_::AwaitAll>(ir)
            || op.is::<async_::Return>(ir)
    };
    match function.find_shallow(ir, hides_control_flow).first() {
        Some(op) => Err(op
            .error(ir, "must be lowered before references are counted")
            .note("run async-to-async-runtime first")),
        None => Ok(()),
    }
}

/// Adds `change` references to `value` at the rewriter's point, or drops as many if it is negative.
fn change_count(rw: &mut Rewriter, value: Value, change: i64) {
    if let Some(ty) = value.ty(rw).cast::<CountedType>(rw).filter(|_| change != 0) {
        ty.change_count(rw, value, change);
    }
}
