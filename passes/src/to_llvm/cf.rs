//! Lowering `cf` to `llvm`.

use weft::declare::OpDef;
use weft_dialects::{async_, cf, llvm};

use super::strings::c_string;
use super::{LlvmConverter, LlvmTypes};
use crate::prelude::*;

/// Adds the patterns that lower `cf`.
pub fn cf_patterns(conversion: Conversion<LlvmTypes>) -> Conversion<LlvmTypes> {
    conversion
        .pattern(assert)
        .pattern(|op: cf::Br, cv| branch(*op, llvm::Br::DEF, cv))
        .pattern(|op: cf::CondBr, cv| branch(*op, llvm::CondBr::DEF, cv))
        .pattern(|op: cf::Switch, cv| branch(*op, llvm::Switch::DEF, cv))
}

/// Replaces `op` with an op of `kind`, which has the same fields, and converts the blocks that it leads to.
fn branch(op: Op, kind: &'static OpDef, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let mut state = OpState::new(kind);
    state.successors.extend(op.successors(cv));
    // A block may pass on its own arguments, so they change first.
    state.successors.iter().try_for_each(|&block| cv.convert_block(block))?;
    state.operands = cv.operands(op);
    op.properties(cv).for_each(|(name, value)| state.set(cv, name, value));
    op.discardable_attributes(cv).iter().for_each(|&entry| state.set_entry(cv, entry));
    if let Some(values) = op.cast::<cf::Switch>(cv).and_then(|op| op.case_values(cv)) {
        let signless = values.ty(cv).with_element(cv, state.operands[0].ty(cv));
        state.set(cv, "case_values", DenseElementsAttr::from_bytes(cv, signless, values.bytes(cv).into()));
    }
    cv.before(op).create(&state);
    Some(cv.erase_op(op))
}

fn assert(op: cf::Assert, cv: &mut LlvmConverter) -> Option<Rewritten> {
    if async_::enclosing_coroutine(*op, cv).is_some() {
        return cv.decline("it fails its task, and not the program: run async-to-async-runtime first");
    }
    let (rest, condition, message) = (op.block(cv), op.arg(cv), op.msg(cv));
    let (head, region) = (cv.split_off_head(*op), rest.region(cv));
    let failure = cv.append_block(region, &[]);
    llvm::CondBr::build(cv.at(Point::End(head)), condition, rest, &[], failure, &[]);
    let text = c_string(cv.at(Point::End(failure)), *op, "assert_msg", message);
    llvm::Call::external(cv, "puts", &[text], None);
    // `abort` drops what the C library has buffered, as it does when the output is a pipe or a file.
    let pointer = llvm::ptr(cv);
    let every_stream = llvm::Zero::build(cv, pointer).res(cv);
    llvm::Call::external(cv, "fflush", &[every_stream], Some(Type::I32));
    llvm::Call::external(cv, "abort", &[], None);
    llvm::Unreachable::build(cv);
    Some(cv.erase_op(op))
}
