//! Short ways to build `arith` ops on scalars, vectors and tensors alike.

use weft::prelude::*;
use weft_dialects::arith::{self, CmpFPredicate, CmpIPredicate};

/// Builders that take and give values.
pub(super) trait Emit {
    /// A `T` of `operands`, whose result has the shape of the first, with elements of type `element`.
    fn apply<T: OpView>(&mut self, operands: &[Value], element: Type) -> Value;
    /// A `T` whose result has the type of its operands.
    fn binary<T: OpView>(&mut self, lhs: Value, rhs: Value) -> Value;
    /// The integer `number` of type `element`, in the shape of `like`.
    fn integer_in(&mut self, like: Value, element: Type, number: i64) -> Value;
    /// The integer `number`, in the type of `like`.
    fn integer_like(&mut self, like: Value, number: i64) -> Value;
    /// A comparison of integers.
    fn cmpi(&mut self, predicate: CmpIPredicate, lhs: Value, rhs: Value) -> Value;
    /// A comparison of floating-point numbers.
    fn cmpf(&mut self, predicate: CmpFPredicate, lhs: Value, rhs: Value) -> Value;
    /// `yes` where `condition` holds, and `no` elsewhere.
    fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value;
    /// Whether the sign bit of a floating-point number is set.
    fn sign_bit(&mut self, number: Value) -> Value;

    /// A cast `T` to elements of type `element`.
    fn convert<T: OpView>(&mut self, input: Value, element: Type) -> Value {
        self.apply::<T>(&[input], element)
    }

    /// A `T` of `lhs` and the integer `number`.
    fn with_integer<T: OpView>(&mut self, lhs: Value, number: i64) -> Value {
        let rhs = self.integer_like(lhs, number);
        self.binary::<T>(lhs, rhs)
    }
}

impl Emit for Rewriter<'_> {
    fn apply<T: OpView>(&mut self, operands: &[Value], element: Type) -> Value {
        let mut state = OpState::new(T::KIND.expect("the view is of one kind of op"));
        state.operands.extend_from_slice(operands);
        state.result_types.push(operands[0].ty(self).with_element(self, element));
        self.create(&state).result_at(self, 0)
    }

    fn binary<T: OpView>(&mut self, lhs: Value, rhs: Value) -> Value {
        self.apply::<T>(&[lhs, rhs], element_type(self, lhs))
    }

    fn integer_in(&mut self, like: Value, element: Type, number: i64) -> Value {
        arith::Constant::integer(self, like.ty(self).with_element(self, element), number)
    }

    fn integer_like(&mut self, like: Value, number: i64) -> Value {
        arith::Constant::integer(self, like.ty(self), number)
    }

    fn cmpi(&mut self, predicate: CmpIPredicate, lhs: Value, rhs: Value) -> Value {
        arith::CmpI::build(self, predicate, lhs, rhs).result(self)
    }

    fn cmpf(&mut self, predicate: CmpFPredicate, lhs: Value, rhs: Value) -> Value {
        arith::CmpF::build(self, predicate, lhs, rhs).result(self)
    }

    fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        arith::Select::build(self, condition, yes, no).result(self)
    }

    fn sign_bit(&mut self, number: Value) -> Value {
        let bits = self.convert::<arith::Bitcast>(number, Type::integer(self, element_width(self, number)));
        let zero = self.integer_like(bits, 0);
        self.cmpi(CmpIPredicate::Slt, bits, zero)
    }
}

/// The type of the elements of `value`, or its own if it is a scalar.
pub(super) fn element_type(ir: &Ir, value: Value) -> Type {
    value.ty(ir).element_or_self(ir)
}

/// The width of the elements of `value`.
pub(super) fn element_width(ir: &Ir, value: Value) -> u32 {
    weft_dialects::number::Int::width_of(ir, value.ty(ir))
}
