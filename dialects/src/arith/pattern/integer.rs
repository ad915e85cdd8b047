//! Patterns of integer arithmetic.

use weft::prelude::*;

use super::{build_plain, inputs_of, narrow_operands, replace};
use crate::arith::*;
use crate::number::{Input, Int, Output};

/// An addition or subtraction that has one constant operand.
struct Offset {
    variable: Value,
    constant: Int,
    form: Form,
    flags: IntegerOverflowFlags,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `x + c`.
    Plus,
    /// `x - c`.
    Minus,
    /// `c - x`.
    From,
}

impl Offset {
    #[inline]
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        if let Some(add) = op.cast::<AddI>(ir) {
            let constant = Int::of(ir, add.rhs(ir))?;
            return Some(Self {
                variable: add.lhs(ir),
                constant,
                form: Form::Plus,
                flags: add.overflow_flags(ir),
            });
        }
        let sub = op.cast::<SubI>(ir)?;
        let (variable, constant, form) = match Int::of(ir, sub.rhs(ir)) {
            Some(constant) => (sub.lhs(ir), constant, Form::Minus),
            None => (sub.rhs(ir), Int::of(ir, sub.lhs(ir))?, Form::From),
        };
        Some(Self { variable, constant, form, flags: sub.overflow_flags(ir) })
    }

    /// The exact result, were the variable `x`.
    fn apply(&self, x: Integer, is_unsigned: bool) -> Integer {
        let constant = self.constant.read(is_unsigned);
        match self.form {
            Form::Plus => x + constant,
            Form::Minus => x - constant,
            Form::From => constant - x,
        }
    }
}

/// `(x + 1) + 2` becomes `x + 3`, and so for any mix of additions and subtractions.
pub fn merge_offsets(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let outer = Offset::of(rw, op)?;
    let inner = Offset::of(rw, outer.variable.defining_op(rw).filter(|&inner| inner != op)?)?;
    let form = match (outer.form, inner.form) {
        (Form::Minus, Form::Minus) => Form::Minus,
        (Form::From, Form::From) => Form::Plus,
        (Form::From, _) | (_, Form::From) => Form::From,
        _ => Form::Plus,
    };
    let merged = |is_unsigned| {
        let at_zero = outer.apply(inner.apply(Integer::ZERO, is_unsigned), is_unsigned);
        if form == Form::Minus { -at_zero } else { at_zero }
    };
    let flags = surviving_flags(outer.flags & inner.flags, outer.constant.width, |is_unsigned| {
        // Where `c - x` is negative for every `x`, the result was poison already.
        if is_unsigned && form == Form::From { merged(true).max(Integer::ZERO) } else { merged(is_unsigned) }
    });
    let (x, constant) = (inner.variable, constant_like(rw, inner.variable, merged(false)));
    replace(op, rw, |rw| {
        let new = match form {
            Form::Plus => *AddI::build(rw, x, constant),
            Form::Minus => *SubI::build(rw, x, constant),
            Form::From => *SubI::build(rw, constant, x),
        };
        with_flags(rw, new, flags)
    })
}

/// `(x * 2) * 3` becomes `x * 6`.
pub fn merge_factors(outer: MulI, rw: &mut Rewriter) -> Option<Rewritten> {
    let inner = outer.lhs(rw).defined_by::<MulI>(rw).filter(|&inner| inner != outer)?;
    let (a, b) = (Int::of(rw, inner.rhs(rw))?, Int::of(rw, outer.rhs(rw))?);
    let merged = |is_unsigned| a.read(is_unsigned) * b.read(is_unsigned);
    let flags = surviving_flags(outer.overflow_flags(rw) & inner.overflow_flags(rw), a.width, merged);
    let x = inner.lhs(rw);
    let factor = constant_like(rw, x, merged(false));
    let product = MulI::build(rw, x, factor);
    replace(outer, rw, |rw| with_flags(rw, *product, flags))
}

/// Those of `flags` under whose reading the merged `constant` does not wrap.
fn surviving_flags(
    flags: IntegerOverflowFlags,
    width: u32,
    constant: impl Fn(bool) -> Integer,
) -> IntegerOverflowFlags {
    [(IntegerOverflowFlags::NSW, false), (IntegerOverflowFlags::NUW, true)]
        .into_iter()
        .filter(|&(flag, is_unsigned)| {
            flags.contains(flag) && Int::fits(&constant(is_unsigned), width, is_unsigned)
        })
        .fold(IntegerOverflowFlags::NONE, |kept, (flag, _)| kept | flag)
}

fn with_flags(rw: &mut Rewriter, op: Op, flags: IntegerOverflowFlags) -> Op {
    if flags != IntegerOverflowFlags::NONE {
        let flags = <IntegerOverflowFlags as weft::declare::Property>::encode(rw, flags);
        rw.set_attribute(op, "overflowFlags", flags);
    }
    op
}

/// Builds `number` in the type of `like`.
pub(super) fn constant_like(rw: &mut Rewriter, like: Value, number: Integer) -> Value {
    let ty = like.ty(rw);
    Constant::of(rw, Attribute::splat(rw, ty, number.into_attribute(rw, ty.element_or_self(rw))))
}

/// Whether there are constants of type `ty`: it is a scalar, or its shape is static.
pub(super) fn has_constants(cx: &Context, ty: Type) -> bool {
    ty.element_type(cx).is_none() || ty.element_count(cx).is_some()
}

/// `a + b * -1` becomes `a - b`.
pub fn subtract_negated(add: AddI, rw: &mut Rewriter) -> Option<Rewritten> {
    let negated =
        |value| inputs_of::<MulI>(rw, value).and_then(|[b, sign]| sign.is_integer(rw, -1).then_some(b));
    let (x, y) = (add.lhs(rw), add.rhs(rw));
    let (a, b) = negated(y).map(|b| (x, b)).or_else(|| negated(x).map(|b| (y, b)))?;
    replace(add, rw, |rw| SubI::build(rw, a, b))
}

/// `(a - b) - a` becomes `0 - b`.
pub fn cancel_minuend(outer: SubI, rw: &mut Rewriter) -> Option<Rewritten> {
    let inner = outer.lhs(rw).defined_by::<SubI>(rw).filter(|inner| inner.lhs(rw) == outer.rhs(rw))?;
    let b = Some(inner.rhs(rw)).filter(|b| has_constants(rw, b.ty(rw)))?;
    let flags = outer.overflow_flags(rw) & inner.overflow_flags(rw);
    let zero = constant_like(rw, b, Integer::ZERO);
    let negation = SubI::build(rw, zero, b);
    replace(outer, rw, |rw| with_flags(rw, *negation, flags))
}

/// An extended sum or product whose upper part is unused becomes a plain one.
pub fn drop_unused_high(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    if !op.result_at(rw, 1).is_unused(rw) {
        return None;
    }
    let (x, y) = (op.operand(rw, 0), op.operand(rw, 1));
    let plain = if op.is::<AddUIExtended>(rw) { AddI::DEF } else { MulI::DEF };
    let low = build_plain(rw, plain, &[x, y], x.ty(rw));
    Some(rw.replace_op(op, [low, low]))
}

/// The upper half of the signed product `x * 1` is the sign of `x`.
pub fn extend_by_sign(mul: MulSIExtended, rw: &mut Rewriter) -> Option<Rewritten> {
    let (x, ty) = (mul.lhs(rw), mul.lhs(rw).ty(rw));
    if Int::of(rw, mul.rhs(rw))?.signed() != 1.into() || ty.element_or_self(rw) == Type::INDEX {
        return None;
    }
    let zero = Constant::integer(rw, ty, 0);
    let is_negative = CmpI::build(rw, CmpIPredicate::Slt, x, zero).result(rw);
    replace(mul, rw, |rw| [x, ExtSI::build(rw, is_negative, ty).out(rw)])
}

/// A bitwise op on two values that were extended alike happens before the extension.
pub fn extend_afterwards(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let operands = narrow_operands::<ExtUI>(rw, op).or_else(|| narrow_operands::<ExtSI>(rw, op))?;
    let wide = op.operand(rw, 0);
    let extension = wide.defining_op(rw)?.def(rw);
    let narrow = build_plain(rw, op.def(rw), &operands, operands[0].ty(rw));
    replace(op, rw, |rw| build_plain(rw, extension, &[narrow], wide.ty(rw)))
}

/// The negation of a comparison is the inverse comparison.
pub fn invert_comparison(not: XOrI, rw: &mut Rewriter) -> Option<Rewritten> {
    let test = not.lhs(rw).defined_by::<CmpI>(rw).filter(|_| not.rhs(rw).is_one(rw))?;
    replace(not, rw, |rw| CmpI::build(rw, test.predicate(rw).inverse(), test.lhs(rw), test.rhs(rw)))
}
