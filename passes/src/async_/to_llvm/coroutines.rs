//! The coroutine ops, as LLVM's switched-resume intrinsics.

use weft_dialects::async_;
use weft_dialects::llvm::{self, Constant};

use super::{AsyncConverter, AsyncTypes, callback, shared_constant};
use crate::prelude::*;

pub(super) fn patterns(conversion: Conversion<AsyncTypes>) -> Conversion<AsyncTypes> {
    conversion.pattern(id).pattern(begin).pattern(free).pattern(end).pattern(save).pattern(suspend)
}

fn id(op: async_::CoroId, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let &AsyncTypes { ptr, token } = cv.types();
    let usual_alignment = Constant::integer(cv, Type::I32, 0);
    let null = llvm::Zero::build(cv, ptr).res(cv);
    let id = llvm::CoroId::build(cv, usual_alignment, null, null, null, token);
    Some(cv.replace(op, id))
}

fn begin(op: async_::CoroBegin, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let (ptr, id) = (cv.types().ptr, cv.operands(op)[0]);
    let size = llvm::CoroSize::build(cv, Type::I64).res(cv);
    let alignment = llvm::CoroAlign::build(cv, Type::I64).res(cv);
    // `aligned_alloc` takes only a multiple of the alignment.
    let padded = llvm::Add::build(cv, size, alignment).res(cv);
    let one = Constant::integer(cv, Type::I64, 1);
    let last = llvm::Sub::build(cv, padded, one).res(cv);
    let zero = Constant::integer(cv, Type::I64, 0);
    let mask = llvm::Sub::build(cv, zero, alignment).res(cv);
    let rounded = llvm::And::build(cv, last, mask).res(cv);
    let memory = llvm::Call::external(cv, "aligned_alloc", &[alignment, rounded], Some(ptr)).result_at(cv, 0);
    let handle = llvm::CoroBegin::build(cv, id, memory, ptr);
    Some(cv.replace(op, handle))
}

fn free(op: async_::CoroFree, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let (ptr, operands) = (cv.types().ptr, cv.operands(op));
    let memory = llvm::CoroFree::build(cv, operands[0], operands[1], ptr).res(cv);
    llvm::Call::external(cv, "free", &[memory], None);
    Some(cv.erase_op(op))
}

fn no(user: Op, rw: &mut Rewriter) -> Value {
    shared_constant(user, rw, (Type::I1, 0), Constant::integer)
}

fn end(op: async_::CoroEnd, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let handle = cv.operands(op)[0];
    let unwinds = no(*op, cv);
    let no_results = llvm::NoneToken::build(cv).res(cv);
    llvm::CoroEnd::build(cv, handle, unwinds, no_results, Type::I1);
    Some(cv.erase_op(op))
}

fn save(op: async_::CoroSave, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let (token, handle) = (cv.types().token, cv.operands(op)[0]);
    let state = llvm::CoroSave::build(cv, handle, token);
    Some(cv.replace(op, state))
}

fn suspend(op: async_::CoroSuspend, cv: &mut AsyncConverter) -> Option<Rewritten> {
    let state = cv.operands(op)[0];
    let is_final = no(*op, cv);
    let outcome = llvm::CoroSuspend::build(cv, state, is_final, Type::I8).res(cv);
    let outcome = llvm::SExt::build(cv, outcome, Type::I32).res(cv);
    let (suspended, resumed, destroyed) = (op.suspend_dest(cv), op.resume_dest(cv), op.cleanup_dest(cv));
    llvm::Switch::create(cv, outcome, (suspended, &[]), &[(0, resumed, &[]), (1, destroyed, &[])]);
    Some(cv.erase_op(op))
}

/// Builds the address of the function through which the runtime resumes any coroutine.
pub(super) fn resume_function(near: Op, rw: &mut Rewriter) -> Value {
    callback(near, rw, "__resume", |rw, handle| _ = llvm::CoroResume::build(rw, handle))
}
