//! Folds of comparisons and choices.

use std::cmp::Ordering;

use weft::prelude::*;

use super::{input_of, integer};
use crate::arith::*;
use crate::number::{Column, Float, Input, Int, evaluate};
use crate::ub::PoisonAttr;

impl Fold for CmpI {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (predicate, x, y) = (self.predicate(ir), self.lhs(ir), self.rhs(ir));
        if x == y {
            return integer(*self, ir, predicate.holds_for(Ordering::Equal).into());
        }
        let truth = match predicate {
            CmpIPredicate::Ne if y.is_zero(ir) => {
                input_of::<ExtUI>(ir, x).or_else(|| input_of::<ExtSI>(ir, x)).or(Some(x))
            }
            CmpIPredicate::Eq if y.is_one(ir) => Some(x),
            _ => None,
        };
        if let Some(truth) = truth.filter(|truth| truth.ty(ir) == self.result(ir).ty(ir)) {
            return Some(truth.into());
        }
        let compare = |[a, b]: [Int; 2]| Some(predicate.holds_for(a.compare(&b, predicate.is_unsigned())));
        evaluate(*self, ir, compare).map(Folded::from)
    }
}

impl Fold for CmpF {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let predicate = self.predicate(ir);
        if self.operands(ir).any(|operand| Float::of(ir, operand).is_some_and(Float::is_nan)) {
            return integer(*self, ir, predicate.holds_for(None).into());
        }
        evaluate(*self, ir, |[a, b]: [Float; 2]| Some(predicate.holds_for(a.compare(b)))).map(Folded::from)
    }
}

impl Fold for Select {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (condition, yes, no) = (self.condition(ir), self.true_value(ir), self.false_value(ir));
        let is_poison =
            |value: Value| value.constant(ir).is_some_and(|constant| constant.is::<PoisonAttr>(ir));
        let chosen = if yes == no || condition.is_one(ir) {
            yes
        } else if condition.is_zero(ir) || is_poison(yes) {
            no
        } else if is_poison(no) {
            yes
        } else if yes.ty(ir) == condition.ty(ir) && yes.is_one(ir) && no.is_zero(ir) {
            condition
        } else if let Some(test) = condition.defined_by::<CmpI>(ir) {
            // Where the two are equal, either will do.
            let compared = [test.lhs(ir), test.rhs(ir)];
            match test.predicate(ir) {
                _ if compared != [yes, no] && compared != [no, yes] => return None,
                CmpIPredicate::Eq => no,
                CmpIPredicate::Ne => yes,
                _ => return None,
            }
        } else {
            return choose_elements(self, ir).map(Folded::from);
        };
        Some(chosen.into())
    }
}

fn choose_elements(select: Select, ir: &Ir) -> Option<DenseElementsAttr> {
    let column = |value: Value| Column::of(ir, value.constant(ir)?);
    let mask = column(select.condition(ir))?;
    let (yes, no) = (column(select.true_value(ir))?, column(select.false_value(ir))?);
    let ty = select.result(ir).ty(ir);
    let mut bytes = Vec::new();
    for index in 0..ty.element_count(ir)? as usize {
        bytes.extend(if mask.get(index)? == [0] { no } else { yes }.get(index)?);
    }
    Some(DenseElementsAttr::from_bytes(ir, ty, bytes))
}
