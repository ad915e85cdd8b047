//! `arith` and `ub` to `llvm`.

use weft::declare::{OpDef, Property};
use weft_dialects::arith::*;
use weft_dialects::{llvm, ub};

use super::elementwise::{Lowering, Row, lower, lower_bits, one, with_counterparts, with_lowerings};
use crate::lower::arith_expand::{DIVISIONS, with_expansions};
use crate::prelude::*;

/// Pairs each op with the `llvm` op that does the same.
macro_rules! counterparts {
    ($($source:ident => $target:ident),* $(,)?) => { &[$(($source::DEF, llvm::$target::DEF)),*] };
}
pub(super) use counterparts;

const COUNTERPARTS: &[(&OpDef, &OpDef)] = counterparts! {
    AddI => Add, SubI => Sub, MulI => Mul, DivUI => UDiv, DivSI => SDiv, RemUI => URem, RemSI => SRem,
    AndI => And, OrI => Or, XOrI => XOr, ShLI => Shl, ShRUI => LShr, ShRSI => AShr,
    MaxSI => SMax, MaxUI => UMax, MinSI => SMin, MinUI => UMin, CmpI => ICmp, CmpF => FCmp,
    NegF => FNeg, AddF => FAdd, SubF => FSub, MulF => FMul, DivF => FDiv, RemF => FRem,
    MaximumF => Maximum, MinimumF => Minimum, MaxNumF => MaxNum, MinNumF => MinNum,
    ExtUI => ZExt, ExtSI => SExt, TruncI => Trunc, ExtF => FPExt,
    UIToFP => UIToFP, SIToFP => SIToFP, FPToUI => FPToUI, FPToSI => FPToSI,
};

const LOWERINGS: &[(&OpDef, Lowering)] = &[
    (TruncF::DEF, truncate_float),
    (MulSIExtended::DEF, |row| multiply_extended(row, llvm::SExt::DEF)),
    (MulUIExtended::DEF, |row| multiply_extended(row, llvm::ZExt::DEF)),
    (AddUIExtended::DEF, |row| row.pair(llvm::UAddWithOverflow::DEF, row.ty.with_element(row.rw, Type::I1))),
];

/// Adds the patterns that lower `arith`.
pub fn arith_patterns<C: TypeConverter>(conversion: Conversion<C>) -> Conversion<C> {
    with_expansions(with_lowerings(with_counterparts(conversion, COUNTERPARTS), LOWERINGS), DIVISIONS)
        .pattern(constant_unless_tf32)
        .pattern(|op: Select, cv| lower_bits(*op, cv, &|row| row.replace_with(llvm::Select::DEF)))
        .pattern(|op: IndexCast, cv| cast_index(*op, cv, llvm::SExt::DEF))
        .pattern(|op: IndexCastUI, cv| cast_index(*op, cv, llvm::ZExt::DEF))
        .pattern(bitcast)
}

/// Adds the patterns that lower `ub`.
pub fn ub_patterns<C: TypeConverter>(conversion: Conversion<C>) -> Conversion<C> {
    conversion.pattern(poison).pattern(|op: ub::Unreachable, cv| {
        llvm::Unreachable::build(cv);
        Some(cv.erase_op(op))
    })
}

/// MLIR has no rule for `tf32`, so lowering `arith` by itself leaves such a constant.
fn constant_unless_tf32<C: TypeConverter>(op: Constant, cv: &mut Converter<C>) -> Option<Rewritten> {
    let is_tf32 = op.result(cv).ty(cv).element_or_self(cv).float_kind(cv) == Some(FloatKind::TF32);
    if is_tf32 { None } else { constant(op, cv) }
}

pub(super) fn constant<C: TypeConverter>(op: Constant, cv: &mut Converter<C>) -> Option<Rewritten> {
    let Some(ty) = cv.type_of(op.result(cv)).filter(|ty| !ty.is::<TensorType>(cv)) else {
        return cv.decline("its type has no counterpart in LLVM");
    };
    let (value, attributes) = (op.value(cv), op.discardable_dictionary(cv));
    let lowered = llvm::Constant::build(cv, value, ty);
    cv.set_discardable_attributes(lowered, attributes);
    Some(cv.replace(op, lowered))
}

fn poison<C: TypeConverter>(op: ub::Poison, cv: &mut Converter<C>) -> Option<Rewritten> {
    let ty = cv.type_of(op.result(cv)).filter(|_| op.value(cv).is::<ub::PoisonAttr>(cv))?;
    let lowered = llvm::Poison::build(cv, ty);
    Some(cv.replace(op, lowered))
}

fn cast_index<C: TypeConverter>(
    op: Op,
    cv: &mut Converter<C>,
    extension: &'static OpDef,
) -> Option<Rewritten> {
    let [from, to] = [op.operand(cv, 0), op.result_at(cv, 0)].map(|value| value.ty(cv));
    if cv.ty(from.element_or_self(cv)) == cv.ty(to.element_or_self(cv)) {
        return forward(op, cv);
    } else if from.is::<AnyMemRef>(cv) {
        return cv.decline("the elements of a memref cannot change their width");
    }
    lower(op, cv, &|row| row.resize(extension))
}

fn bitcast<C: TypeConverter>(op: Bitcast, cv: &mut Converter<C>) -> Option<Rewritten> {
    if cv.type_of(op.r#in(cv)) == cv.type_of(op.out(cv)) {
        return forward(*op, cv);
    }
    lower_bits(*op, cv, &|row| row.replace_with(llvm::Bitcast::DEF))
}

/// Drops a cast between types that become one.
fn forward<C: TypeConverter>(op: Op, cv: &mut Converter<C>) -> Option<Rewritten> {
    let operands = cv.operands(op);
    Some(cv.replace_groups(op, [operands]))
}

fn truncate_float(row: &mut Row) -> Values {
    if row.source.attribute(row.rw, "roundingmode").is_none() {
        return row.replace_with(llvm::FPTrunc::DEF);
    }
    one(row.build_with(llvm::ConstrainedFPTrunc::DEF, row.operands, row.ty, |cx, state| {
        state.set(
            cx,
            "fpExceptionBehavior",
            llvm::ExceptionBehavior::encode(cx, llvm::ExceptionBehavior::Ignore),
        );
    }))
}

/// Multiplies at twice the width, and takes the product apart.
fn multiply_extended(row: &mut Row, extension: &'static OpDef) -> Values {
    let width = weft_dialects::number::Int::width_of(row.rw, row.ty);
    let wide = row.ty.with_element(row.rw, Type::integer(row.rw, 2 * width));
    let factors = [0, 1].map(|index| row.build(extension, &[row.operands[index]], wide));
    let product = row.apply(llvm::Mul::DEF, &factors);
    let low = row.build(llvm::Trunc::DEF, &[product], row.ty);
    let places = row.integer(wide, width.into());
    let shifted = row.apply(llvm::LShr::DEF, &[product, places]);
    smallvec::smallvec![low, row.build(llvm::Trunc::DEF, &[shifted], row.ty)]
}
