//! The folds and canonical patterns of `index`.
//!
//! The target may have 32 or 64 bits, so only what holds for both is folded.

use std::cmp::Ordering;

use weft::prelude::*;

use super::*;
use crate::number::{Input, Int, Output, folds};

folds! {
    |op, ir|
    Add(x, y) { y.is_zero(ir).then_some(x); constants(op, ir); }
    Sub(x, y) { y.is_zero(ir).then_some(x); constants(op, ir); }
    Mul(x, y) { y.is_one(ir).then_some(x); y.is_zero(ir).then_some(y); constants(op, ir); }
    CastS(x) { cast(op, ir, x, false); }
    CastU(x) { cast(op, ir, x, true); }
}

type Operation = fn(Int, Int) -> Option<Integer>;

/// Says what each binary op computes. Those after the semicolon have no other fold.
macro_rules! operations {
    ($($special:ident $computed:expr),*; $($plain:ident $computes:expr,)*) => {
        fn operation(op: Op, ir: &Ir) -> Option<Operation> {
            $(if op.is::<$special>(ir) { return Some($computed); })*
            $(if op.is::<$plain>(ir) { return Some($computes); })*
            None
        }

        folds! { |op, ir| $($plain(_x, _y) { constants(op, ir); })* }
    };
}

operations! {
    Add |a, b| Some(a.signed() + b.signed()),
    Sub |a, b| Some(a.signed() - b.signed()),
    Mul |a, b| Some(a.signed() * b.signed());
    DivS |a, b| a.divide(&b, false),
    DivU |a, b| a.divide(&b, true),
    CeilDivS |a, b| a.divide_up(&b, false),
    CeilDivU |a, b| a.divide_up(&b, true),
    FloorDivS |a, b| a.divide_down(&b),
    RemS |a, b| a.remainder(&b, false),
    RemU |a, b| a.remainder(&b, true),
    MaxS |a, b| Some(a.signed().max(b.signed())),
    MaxU |a, b| Some(a.unsigned().max(b.unsigned())),
    MinS |a, b| Some(a.signed().min(b.signed())),
    MinU |a, b| Some(a.unsigned().min(b.unsigned())),
    Shl |a, b| Some(a.signed() << b.places()?),
    ShrS |a, b| Some(a.signed() >> b.places()?),
    ShrU |a, b| Some(a.unsigned() >> b.places()?),
    And |a, b| Some(a.signed() & b.signed()),
    Or |a, b| Some(a.signed() | b.signed()),
    XOr |a, b| Some(a.signed() ^ b.signed()),
}

/// The constant `value`, as a target of `width` bits has it.
fn at_width(ir: &Ir, value: Value, width: u32) -> Option<Int> {
    Some(Int::new(width, &Int::of(ir, value)?.signed()))
}

/// What the kind of `op` makes of two constants.
fn combine(op: Op, ir: &Ir, x: Value, y: Value) -> Option<Attribute> {
    let on_target = |width| {
        let (a, b) = (at_width(ir, x, width)?, at_width(ir, y, width)?);
        operation(op, ir)?(a, b)
    };
    let wide = on_target(64)?;
    // A division by -1 that overflows on the narrow target may give anything there.
    let narrow = on_target(32).or_else(|| y.is_integer(ir, -1).then(|| wide.clone()))?;
    (wide.wrap_signed(32) == narrow.wrap_signed(32)).then(|| wide.into_attribute(ir, Type::INDEX))
}

fn constants(op: Op, ir: &Ir) -> Option<Attribute> {
    combine(op, ir, op.operand(ir, 0), op.operand(ir, 1))
}

fn cast(op: Op, ir: &Ir, input: Value, is_unsigned: bool) -> Option<Attribute> {
    let (number, ty) = (Int::of(ir, input)?.read(is_unsigned), op.result_at(ir, 0).ty(ir));
    let on_narrow_target = Int::new(32, &number).read(is_unsigned);
    let agrees =
        ty.bit_width(ir).is_none_or(|width| number.wrap_signed(width) == on_narrow_target.wrap_signed(width));
    agrees.then(|| number.into_attribute(ir, ty))
}

impl Fold for Cmp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (predicate, x, y) = (CmpIPredicate::from(self.pred(ir)), self.lhs(ir), self.rhs(ir));
        let on_target = |width| {
            if x == y {
                return Some(predicate.holds_for(Ordering::Equal));
            }
            let bound = at_width(ir, y, width)?;
            let (range, is_unsigned) = range_of(ir, x, width, predicate)?;
            let [low, high] = range.map(|end| end.cmp(&bound.read(is_unsigned)));
            let mut answers = [low, Ordering::Equal.clamp(low, high), high]
                .map(|order| predicate.holds_for(order))
                .into_iter();
            answers.next().filter(|&first| answers.all(|answer| answer == first))
        };
        let holds = on_target(64).filter(|&holds| on_target(32) == Some(holds))?;
        Some(BoolAttr::get(ir, holds).into())
    }
}

/// The least and greatest that `value` can be, and whether they are read as unsigned, if that serves `predicate`.
fn range_of(ir: &Ir, value: Value, width: u32, predicate: CmpIPredicate) -> Option<([Integer; 2], bool)> {
    let wants_unsigned = predicate.is_unsigned();
    if let Some(constant) = at_width(ir, value, width) {
        return Some(([constant.read(wants_unsigned), constant.read(wants_unsigned)], wants_unsigned));
    }
    let op = value.defining_op(ir)?;
    let kinds = [op.is::<MaxS>(ir), op.is::<MinS>(ir), op.is::<MaxU>(ir), op.is::<MinU>(ir)];
    let kind = kinds.iter().position(|&is_it| is_it)?;
    let (is_unsigned, limited_end) = (kind >= 2, kind % 2);
    let mut range = Int::range(width, is_unsigned);
    range[limited_end] = at_width(ir, op.operand(ir, 1), width)?.read(is_unsigned);
    if matches!(predicate, CmpIPredicate::Eq | CmpIPredicate::Ne) {
        return Some((range, is_unsigned));
    }
    // A range keeps its order under the other reading only if all of it has one sign bit.
    let range = range.map(|end| Int::new(width, &end).read(wants_unsigned));
    (range[0] <= range[1]).then_some((range, wants_unsigned))
}

/// `(x + 1) + 2` becomes `x + 3`, and so for each associative op.
pub(super) fn merge_constants(outer: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let is_alike = |inner: &Op| *inner != outer && inner.def(rw) == outer.def(rw);
    let inner = outer.operand(rw, 0).defining_op(rw).filter(is_alike)?;
    let merged = combine(outer, rw, inner.operand(rw, 1), outer.operand(rw, 1))?;
    let merged = materialize(rw, merged, Type::INDEX)?.result_at(rw, 0);
    rw.set_operands(outer, &[inner.operand(rw, 0), merged]);
    Some(Rewritten)
}

/// `a - b == 0` becomes `a == b`. An order would not survive the wrapping of the difference.
pub(super) fn compare_difference(test: Cmp, rw: &mut Rewriter) -> Option<Rewritten> {
    let difference = |x: Value, y: Value| x.defined_by::<Sub>(rw).filter(|_| y.is_zero(rw));
    let (x, y) = (test.lhs(rw), test.rhs(rw));
    let operands = match difference(x, y) {
        Some(sub) => [sub.lhs(rw), sub.rhs(rw)],
        None => difference(y, x).map(|sub| [sub.rhs(rw), sub.lhs(rw)])?,
    };
    matches!(test.pred(rw), CmpPredicate::Eq | CmpPredicate::Ne).then(|| rw.set_operands(test, &operands))?;
    Some(Rewritten)
}
