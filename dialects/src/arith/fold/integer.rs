//! Folds of integer arithmetic.

use weft::prelude::*;

use super::{inputs_of, integer};
use crate::arith::*;
use crate::number::{Input, Int, evaluate, evaluate_result, folds};

folds! {
    |op, ir|
    AddI(x, y) {
        y.is_zero(ir).then_some(x);
        minuend(ir, x, y);
        minuend(ir, y, x);
        integers(op, ir, |a, b| Some(a.signed() + b.signed()));
    }
    SubI(x, y) {
        (x == y).then(|| integer(op, ir, 0)).flatten();
        y.is_zero(ir).then_some(x);
        other_input::<AddI>(ir, x, y);
        inputs_of::<SubI>(ir, y).and_then(|[a, b]| (a == x).then_some(b));
        integers(op, ir, |a, b| Some(a.signed() - b.signed()));
    }
    MulI(x, y) {
        y.is_zero(ir).then_some(y);
        y.is_one(ir).then_some(x);
        integers(op, ir, |a, b| Some(a.signed() * b.signed()));
    }
    DivUI(x, y) {
        y.is_one(ir).then_some(x);
        other_factor(ir, x, y, IntegerOverflowFlags::NUW);
        integers(op, ir, |a, b| a.divide(&b, true));
    }
    DivSI(x, y) {
        y.is_one(ir).then_some(x);
        other_factor(ir, x, y, IntegerOverflowFlags::NSW);
        integers(op, ir, |a, b| a.divide(&b, false));
    }
    CeilDivUI(x, y) {
        y.is_one(ir).then_some(x);
        integers(op, ir, |a, b| a.divide_up(&b, true));
    }
    CeilDivSI(x, y) {
        y.is_one(ir).then_some(x);
        integers(op, ir, |a, b| a.divide_up(&b, false));
    }
    FloorDivSI(x, y) {
        y.is_one(ir).then_some(x);
        integers(op, ir, |a, b| a.divide_down(&b));
    }
    RemUI(_x, y) {
        y.is_one(ir).then(|| integer(op, ir, 0)).flatten();
        integers(op, ir, |a, b| a.remainder(&b, true));
    }
    RemSI(_x, y) {
        y.is_one(ir).then(|| integer(op, ir, 0)).flatten();
        integers(op, ir, |a, b| a.remainder(&b, false));
    }
    AndI(x, y) {
        y.is_zero(ir).then_some(y);
        (x == y || y.is_integer(ir, -1)).then_some(x);
        are_complements(ir, x, y).then(|| integer(op, ir, 0)).flatten();
        other_input::<AndI>(ir, x, y).map(|_| x);
        other_input::<AndI>(ir, y, x).map(|_| y);
        integers(op, ir, |a, b| Some(a.signed() & b.signed()));
    }
    OrI(x, y) {
        (x == y || y.is_zero(ir)).then_some(x);
        y.is_integer(ir, -1).then_some(y);
        are_complements(ir, x, y).then(|| integer(op, ir, -1)).flatten();
        integers(op, ir, |a, b| Some(a.signed() | b.signed()));
    }
    XOrI(x, y) {
        y.is_zero(ir).then_some(x);
        (x == y).then(|| integer(op, ir, 0)).flatten();
        other_input::<XOrI>(ir, x, y);
        other_input::<XOrI>(ir, y, x);
        integers(op, ir, |a, b| Some(a.signed() ^ b.signed()));
    }
    ShLI(x, y) {
        y.is_zero(ir).then_some(x);
        integers(op, ir, |a, b| Some(a.signed() << b.places()?));
    }
    ShRUI(x, y) {
        y.is_zero(ir).then_some(x);
        integers(op, ir, |a, b| Some(a.unsigned() >> b.places()?));
    }
    ShRSI(x, y) {
        y.is_zero(ir).then_some(x);
        integers(op, ir, |a, b| Some(a.signed() >> b.places()?));
    }
    MaxSI(x, y) {
        extreme(op, ir, [x, y], false, Integer::max);
    }
    MaxUI(x, y) {
        extreme(op, ir, [x, y], true, Integer::max);
    }
    MinSI(x, y) {
        extreme(op, ir, [x, y], false, Integer::min);
    }
    MinUI(x, y) {
        extreme(op, ir, [x, y], true, Integer::min);
    }
    AddUIExtended(x, y) {
        y.is_zero(ir).then(|| with_zero(op, ir, x)).flatten();
        halves(op, ir, |a, b| a.unsigned() + b.unsigned());
    }
    MulSIExtended(_x, y) {
        y.is_zero(ir).then(|| with_zero(op, ir, y)).flatten();
        halves(op, ir, |a, b| a.signed() * b.signed());
    }
    MulUIExtended(x, y) {
        y.is_zero(ir).then(|| with_zero(op, ir, y)).flatten();
        y.is_one(ir).then(|| with_zero(op, ir, x)).flatten();
        halves(op, ir, |a, b| a.unsigned() * b.unsigned());
    }
}

#[inline]
fn integers(op: Op, ir: &Ir, compute: impl Fn(Int, Int) -> Option<Integer>) -> Option<Attribute> {
    evaluate(op, ir, |[a, b]| compute(a, b))
}

/// `a`, if `difference` is `a - subtrahend`.
#[inline]
fn minuend(ir: &Ir, difference: Value, subtrahend: Value) -> Option<Value> {
    inputs_of::<SubI>(ir, difference).and_then(|[a, b]| (b == subtrahend).then_some(a))
}

/// `a`, if `value` is a `T` of `a` and `known`, in either order.
#[inline]
fn other_input<T: OpView>(ir: &Ir, value: Value, known: Value) -> Option<Value> {
    let [a, b] = inputs_of::<T>(ir, value)?;
    if b == known { Some(a) } else { (a == known).then_some(b) }
}

/// `a`, if `product` is `a * factor` and `flag` promises that it did not wrap.
fn other_factor(ir: &Ir, product: Value, factor: Value, flag: IntegerOverflowFlags) -> Option<Value> {
    other_input::<MulI>(ir, product, factor)
        .filter(|_| product.defined_by::<MulI>(ir).is_some_and(|mul| mul.overflow_flags(ir).contains(flag)))
}

/// Whether one value is the other with every bit flipped.
#[inline]
fn are_complements(ir: &Ir, x: Value, y: Value) -> bool {
    let flips = |x, y| other_input::<XOrI>(ir, x, y).is_some_and(|mask| mask.is_integer(ir, -1));
    flips(x, y) || flips(y, x)
}

/// Folds a minimum or maximum. A bound that wins, or loses, against both ends of the range always does.
fn extreme(
    op: Op,
    ir: &Ir,
    [x, y]: [Value; 2],
    is_unsigned: bool,
    pick: fn(Integer, Integer) -> Integer,
) -> Option<Folded> {
    if x == y {
        return Some(x.into());
    }
    if let Some(bound) = Int::of(ir, y) {
        let ends = Int::range(bound.width, is_unsigned);
        let picked = ends.clone().map(|end| pick(end, bound.read(is_unsigned)));
        if picked[0] == picked[1] {
            return Some(y.into());
        } else if picked == ends {
            return Some(x.into());
        }
    }
    integers(op, ir, |a, b| Some(pick(a.read(is_unsigned), b.read(is_unsigned)))).map(Folded::from)
}

/// `low` for the first result, and zero for the second.
fn with_zero(op: Op, ir: &Ir, low: Value) -> Option<Folded> {
    Some(Folded::Each(vec![low.into(), Folded::integer(ir, op.result_at(ir, 1).ty(ir), 0)?]))
}

/// The low bits of an exact result, and those above them.
fn halves(op: Op, ir: &Ir, exact: fn(&Int, &Int) -> Integer) -> Option<Folded> {
    let low = integers(op, ir, |a, b| Some(exact(&a, &b)))?;
    let high =
        evaluate_result(op.result_at(ir, 1), op, ir, |[a, b]: [Int; 2]| Some(exact(&a, &b) >> a.width))?;
    Some(Folded::Each(vec![low.into(), high.into()]))
}
