//! Patterns of comparisons and choices.

use std::cmp::Ordering;

use weft::prelude::*;

use super::{constant_like, input_of, inputs_of, narrow_operands, replace};
use crate::arith::*;
use crate::number::{Float, Input, Int};

/// `1 < x` becomes `x > 1`.
pub fn compare_with_constant_last(test: CmpI, rw: &mut Rewriter) -> Option<Rewritten> {
    let (x, y) = (test.lhs(rw), test.rhs(rw));
    x.constant(rw).filter(|_| y.constant(rw).is_none())?;
    test.set_predicate(rw, test.predicate(rw).swapped());
    rw.set_operands(test, &[y, x]);
    Some(Rewritten)
}

/// Two values that were extended alike are equal if they were so before.
pub fn compare_unextended(test: CmpI, rw: &mut Rewriter) -> Option<Rewritten> {
    let operands = narrow_operands::<ExtUI>(rw, *test).or_else(|| narrow_operands::<ExtSI>(rw, *test))?;
    matches!(test.predicate(rw), CmpIPredicate::Eq | CmpIPredicate::Ne)
        .then(|| rw.set_operands(test, &operands))?;
    Some(Rewritten)
}

/// A converted integer is compared with a constant as an integer.
pub fn compare_as_integer(test: CmpF, rw: &mut Rewriter) -> Option<Rewritten> {
    use CmpIPredicate::*;
    let bound = Float::of(rw, test.rhs(rw)).filter(|bound| !bound.is_nan())?;
    let unsigned = input_of::<UIToFP>(rw, test.lhs(rw));
    let (x, is_unsigned) = (unsigned.or_else(|| input_of::<SIToFP>(rw, test.lhs(rw)))?, unsigned.is_some());
    let against_bound = |number: &Integer| Float::from_integer(bound.format, number)?.compare(bound);
    let answer = |rw: &mut Rewriter, holds: bool| {
        replace(test, rw, |rw| Constant::integer(rw, test.result(rw).ty(rw), holds.into()))
    };
    let [least, greatest] = Int::range(Int::width_of(rw, x.ty(rw)), is_unsigned);
    let ends = [against_bound(&least)?, against_bound(&greatest)?];
    let predicate = match test.predicate(rw).for_numbers(is_unsigned) {
        Ok(predicate) if ends[0] == ends[1] => return answer(rw, predicate.holds_for(ends[0])),
        Ok(predicate) => predicate,
        Err(fixed) => return answer(rw, fixed),
    };
    let whole = bound.to_integer()?;
    let neighbours = [-1, 1].map(|step| against_bound(&(whole.clone() + step.into())));
    if neighbours != [Some(Ordering::Less), Some(Ordering::Greater)] {
        return rw.decline("several integers round to the constant");
    }
    // A bound with a fraction lies beside `whole`, so `x == whole` is on one side of it.
    let predicate = match (predicate, against_bound(&whole)?) {
        (_, Ordering::Equal) => predicate,
        (Eq | Ne, side) => return answer(rw, predicate.holds_for(side)),
        (_, side) => {
            let orders = if is_unsigned { [Ult, Ule, Ugt, Uge] } else { [Slt, Sle, Sgt, Sge] };
            let is_above = predicate.holds_for(Ordering::Greater);
            orders[2 * usize::from(is_above) + usize::from(predicate.holds_for(side))]
        }
    };
    let whole = constant_like(rw, x, whole);
    replace(test, rw, |rw| CmpI::build(rw, predicate, x, whole))
}

/// A choice inside another on the same condition is already made.
pub fn skip_repeated_choice(outer: Select, rw: &mut Rewriter) -> Option<Rewritten> {
    let (arm, chosen) = [1, 2].into_iter().find_map(|arm| {
        let inner = outer.operand(rw, arm).defined_by::<Select>(rw).filter(|&inner| inner != outer)?;
        (inner.condition(rw) == outer.condition(rw)).then(|| (arm, inner.operand(rw, arm)))
    })?;
    rw.set_operand(outer, arm, chosen);
    Some(Rewritten)
}

/// `select !c, a, b` becomes `select c, b, a`.
pub fn swap_on_negation(select: Select, rw: &mut Rewriter) -> Option<Rewritten> {
    let [condition, _] = inputs_of::<XOrI>(rw, select.condition(rw)).filter(|[_, mask]| mask.is_one(rw))?;
    rw.set_operands(select, &[condition, select.false_value(rw), select.true_value(rw)]);
    Some(Rewritten)
}

/// A choice between 1 and 0 is the condition or its negation, extended.
pub fn extend_condition(select: Select, rw: &mut Rewriter) -> Option<Rewritten> {
    let (yes, no, ty) = (select.true_value(rw), select.false_value(rw), select.result(rw).ty(rw));
    let is_negated = yes.is_zero(rw) && no.is_one(rw);
    let is_integer = ty.is::<SignlessInteger>(rw) && ty.bit_width(rw) > Some(0);
    let mut truth = select.condition(rw);
    if !(is_negated || yes.is_one(rw) && no.is_zero(rw)) || !(is_integer || ty == truth.ty(rw)) {
        return None;
    }
    if is_negated {
        let all = constant_like(rw, truth, 1.into());
        truth = XOrI::build(rw, truth, all).result(rw);
    }
    replace(select, rw, |rw| if ty == truth.ty(rw) { truth } else { ExtUI::build(rw, truth, ty).out(rw) })
}
