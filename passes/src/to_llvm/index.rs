//! `index` to `llvm`.

use weft::declare::OpDef;
use weft_dialects::index::*;
use weft_dialects::llvm::{self, ICmpPredicate};

use super::arith::counterparts;
use super::elementwise::{Lowering, Row, one, with_counterparts, with_lowerings};
use crate::prelude::*;

const COUNTERPARTS: &[(&OpDef, &OpDef)] = counterparts! {
    Add => Add, Sub => Sub, Mul => Mul, DivS => SDiv, DivU => UDiv, RemS => SRem, RemU => URem,
    MaxS => SMax, MaxU => UMax, MinS => SMin, MinU => UMin,
    Shl => Shl, ShrS => AShr, ShrU => LShr, And => And, Or => Or, XOr => XOr,
};

const LOWERINGS: &[(&OpDef, Lowering)] = &[
    (CeilDivS::DEF, |row| divide_signed(row, ICmpPredicate::Sge, llvm::Add::DEF)),
    (FloorDivS::DEF, |row| divide_signed(row, ICmpPredicate::Slt, llvm::Sub::DEF)),
    (CeilDivU::DEF, divide_unsigned_up),
    (CastS::DEF, |row| row.resize(llvm::SExt::DEF)),
    (CastU::DEF, |row| row.resize(llvm::ZExt::DEF)),
    (Cmp::DEF, compare),
    (SizeOf::DEF, |row| one(row.integer(row.ty, row.ty.bit_width(row.rw).unwrap_or(0).into()))),
    (Constant::DEF, constant),
    (BoolConstant::DEF, constant),
];

/// Adds the patterns that lower `index`.
pub fn index_patterns<C: TypeConverter>(conversion: Conversion<C>) -> Conversion<C> {
    with_lowerings(with_counterparts(conversion, COUNTERPARTS), LOWERINGS)
}

fn constant(row: &mut Row) -> Values {
    let number = row.source.result_at(row.rw, 0).constant_integer(row.rw).expect("the op is a constant");
    one(row.integer(row.ty, number))
}

fn compare(row: &mut Row) -> Values {
    let predicate =
        row.source.cast::<Cmp>(row.rw).and_then(|cmp| ICmpPredicate::from_bits(cmp.pred(row.rw).bits()));
    one(row.compare(predicate.expect("predicates are numbered alike"), row.operands[0], row.operands[1]))
}

/// Moves an inexact quotient by one, with `step`, if the sign of the exact one passes `sign_test`.
fn divide_signed(row: &mut Row, sign_test: ICmpPredicate, step: &'static OpDef) -> Values {
    let zero = row.integer(row.ty, 0);
    let [quotient, remainder, signs] =
        [llvm::SDiv::DEF, llvm::SRem::DEF, llvm::XOr::DEF].map(|kind| row.apply(kind, row.operands));
    let tests = [row.compare(ICmpPredicate::Ne, remainder, zero), row.compare(sign_test, signs, zero)];
    let needs_step = row.apply(llvm::And::DEF, &tests);
    let distance = row.build(llvm::ZExt::DEF, &[needs_step], row.ty);
    one(row.apply(step, &[quotient, distance]))
}

/// `a == 0 ? 0 : (a - 1) / b + 1`.
fn divide_unsigned_up(row: &mut Row) -> Values {
    let (a, b) = (row.operands[0], row.operands[1]);
    let [zero, unit] = [0, 1].map(|number| row.integer(row.ty, number));
    let less = row.apply(llvm::Sub::DEF, &[a, unit]);
    let quotient = row.apply(llvm::UDiv::DEF, &[less, b]);
    let more = row.apply(llvm::Add::DEF, &[quotient, unit]);
    let is_zero = row.compare(ICmpPredicate::Eq, a, zero);
    one(row.select(is_zero, zero, more))
}
