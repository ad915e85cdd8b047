//! Short ways to build the `llvm` ops that splitting needs.

use weft_dialects::llvm;

use crate::prelude::*;

pub fn null(rw: &mut Rewriter) -> Value {
    llvm::Zero::build(rw, llvm::ptr(rw)).res(rw)
}

/// `pointer` plus `bytes`.
pub fn offset(rw: &mut Rewriter, pointer: Value, bytes: i64) -> Value {
    let index = match i32::try_from(bytes) {
        Ok(0) => return pointer,
        Ok(small) if small != llvm::GEP::DYNAMIC => llvm::GepIndex::Constant(small),
        _ => llvm::GepIndex::Dynamic(llvm::Constant::integer(rw, Type::I64, bytes)),
    };
    llvm::GEP::create(rw, pointer, Type::I8, [index]).res(rw)
}

pub fn load(rw: &mut Rewriter, ty: Type, address: Value) -> Value {
    llvm::Load::build(rw, address, ty).res(rw)
}

/// The unsigned integer `value` as an `i64`.
pub fn widen(rw: &mut Rewriter, value: Value) -> Value {
    match value.ty(rw).bit_width(rw) {
        Some(..=63) => llvm::ZExt::build(rw, value, Type::I64).res(rw),
        Some(65..) => llvm::Trunc::build(rw, value, Type::I64).res(rw),
        _ => value,
    }
}

pub fn malloc(rw: &mut Rewriter, size: Value) -> Value {
    llvm::Call::external(rw, "malloc", &[size], Some(llvm::ptr(rw))).result_at(rw, 0)
}

pub fn free(rw: &mut Rewriter, memory: Value) {
    llvm::Call::external(rw, "free", &[memory], None);
}

/// Moves the ops from `point` on into a new block, which theirs then branches to.
pub fn split_block(rw: &mut Rewriter, point: Point) -> Block {
    let (head, tail) = (point.resolve(rw).0, rw.split_block(point));
    llvm::Br::build(rw.at(Point::End(head)), tail, &[]);
    tail
}

/// Branches to the one of `targets` that `index` names.
pub fn jump_table(rw: &mut Rewriter, index: Value, targets: &[Block]) {
    let cases: Vec<_> = (1..).zip(&targets[1..]).map(|(number, &target)| (number, target, &[][..])).collect();
    if cases.is_empty() {
        llvm::Br::build(rw, targets[0], &[]);
    } else {
        llvm::Switch::create(rw, index, (targets[0], &[]), &cases);
    }
}
