//! `async-runtime-policy-based-ref-counting`: counts from fixed rules, with no analysis.

use weft_dialects::async_::{self, TokenType, ValueType};

use super::{COUNTED, change_count, for_each_body, is_counted, require_lowered};

use crate::prelude::*;

/// Counts references for programs in which each object has one consumer, as `async-parallel-for` makes.
///
/// A token is dropped once it has joined a group or been checked for an error, a group once it has been
/// checked, and a value once it has been read.
#[pass(name = "async-runtime-policy-based-ref-counting")]
pub struct PolicyBasedRefCounting {}

impl Pass for PolicyBasedRefCounting {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for_each_body(root, rw, &|function, rw| {
            require_lowered(function, rw)?;
            let ops: Vec<Op> = function.walk_shallow(rw).collect();
            ops.iter().for_each(|&op| apply_policy(op, rw));
            let entry = function.cast::<FunctionOp>(rw).and_then(|function| function.entry(rw));
            let arguments = entry.into_iter().flat_map(|entry| entry.argument_types(rw));
            let mut types = arguments.chain(ops.iter().flat_map(|op| op.result_types(rw)));
            let has_counted_values = types.any(|ty| ty.is_counted(rw));
            drop(types);
            if has_counted_values && !is_counted(function, rw) {
                rw.set_attribute(function, COUNTED, Attribute::unit(rw));
            }
            Ok(())
        })
    }
}

fn apply_policy(op: Op, rw: &mut Rewriter) {
    let Some(object) = op.operands(rw).next() else { return };
    let ty = object.ty(rw);
    let is_last_use = op.is::<async_::RuntimeLoad>(rw)
        || op.is::<async_::RuntimeIsError>(rw) && !ty.is::<ValueType>(rw)
        || op.is::<async_::RuntimeAddToGroup>(rw) && ty.is::<TokenType>(rw);
    if is_last_use {
        rw.after(op);
        // A counted payload must outlive the value that it was read from.
        op.results(rw).collect::<Values>().into_iter().for_each(|result| change_count(rw, result, 1));
        change_count(rw, object, -1);
    }
}
