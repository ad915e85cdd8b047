//! Floating-point arithmetic: native for `f32` and `f64`, through `f32` for the 16-bit formats, and
//! in software for the wider ones.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value};
use weft_ir::types::FloatKind;

use super::wide::{self, Routine, routine};
use super::{Emitter, Scalar, Values, low_bits};

/// A set of the ways that a comparison of floats can come out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::jit) struct Outcomes(pub(super) u8);

impl Outcomes {
    pub const NONE: Self = Self(0);
    pub const EQUAL: Self = Self(1);
    pub const GREATER: Self = Self(2);
    pub const LESS: Self = Self(4);
    pub const UNORDERED: Self = Self(8);

    /// Every outcome but these.
    pub fn others(self) -> Self {
        Self(self.0 ^ 0b1111)
    }
}

impl std::ops::BitOr for Outcomes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Whether the processor can compute in `format`, if need be by way of `f32`.
pub(super) fn has_instructions(format: FloatKind) -> bool {
    format.width() <= 64
}

impl Emitter<'_> {
    /// `value` in a register that the processor computes in.
    pub(super) fn promote(&mut self, format: FloatKind, value: Value) -> Value {
        if format.width() == 16 { self.half_to_single(format, value) } else { value }
    }

    /// Applies `operation` to `f32` or `f64` values that stand for `arguments`.
    pub(super) fn promoted(
        &mut self,
        format: FloatKind,
        arguments: &[Value],
        operation: impl FnOnce(&mut Self, &[Value]) -> Value,
    ) -> Value {
        let arguments: Values = arguments.iter().map(|&value| self.promote(format, value)).collect();
        let result = operation(self, &arguments);
        if format.width() == 16 { self.single_to_half(format, result) } else { result }
    }

    /// Applies the `native` operation where the format allows, and else its `software` twin.
    pub(super) fn float_operation(
        &mut self,
        format: FloatKind,
        arguments: &[Value],
        native: impl FnOnce(&mut Self, &[Value]) -> Value,
        software: Routine,
    ) -> Value {
        if has_instructions(format) {
            self.promoted(format, arguments, native)
        } else {
            self.call_wide(software, arguments, format.width())
        }
    }

    /// `a * b + c`, rounded once.
    pub(super) fn fused_multiply_add(&mut self, format: FloatKind, [a, b, c]: [Value; 3]) -> Value {
        if self.type_of(a).is_float() {
            self.ins().fma(a, b, c)
        } else {
            self.call_wide(routine!(multiply_add, format), &[a, b, c], format.width())
        }
    }

    /// `magnitude` with the sign of `sign`.
    pub(super) fn copy_sign(&mut self, format: FloatKind, magnitude: Value, sign: Value) -> Value {
        if self.type_of(magnitude).is_float() {
            return self.ins().fcopysign(magnitude, sign);
        }
        let sign_bit = self.integer(format.width(), 1 << (format.width() - 1));
        let (magnitude, sign) = (self.wrap(format.width() - 1, magnitude), self.ins().band(sign, sign_bit));
        self.ins().bor(magnitude, sign)
    }

    pub(super) fn negate(&mut self, format: FloatKind, value: Value) -> Value {
        if self.type_of(value).is_float() {
            return self.ins().fneg(value);
        }
        let sign_bit = self.integer(format.width(), 1 << (format.width() - 1));
        self.ins().bxor(value, sign_bit)
    }

    pub(super) fn magnitude(&mut self, format: FloatKind, value: Value) -> Value {
        if self.type_of(value).is_float() {
            self.ins().fabs(value)
        } else {
            self.wrap(format.width() - 1, value)
        }
    }

    /// Whether comparing `a` with `b` has one of the `wanted` outcomes.
    pub fn compare_floats(&mut self, wanted: Outcomes, format: FloatKind, a: Value, b: Value) -> Value {
        if !has_instructions(format) {
            let outcome = self.call_wide(routine!(compare, format), &[a, b], 8);
            let matched = self.ins().band_imm_u(outcome, i64::from(wanted.0));
            return self.compare_with(IntCC::NotEqual, 8, matched, 0);
        }
        // These are the conditions that every target has.
        let condition = match wanted.0 {
            0b000 => return self.integer(1, 0),
            0b001 => FloatCC::Equal,
            0b010 => FloatCC::GreaterThan,
            0b011 => FloatCC::GreaterThanOrEqual,
            0b100 => FloatCC::LessThan,
            0b101 => FloatCC::LessThanOrEqual,
            0b110 => {
                let [less, greater] =
                    [(a, b), (b, a)].map(|(a, b)| self.compare_floats(Outcomes::LESS, format, a, b));
                return self.ins().bor(less, greater);
            }
            0b111 => FloatCC::Ordered,
            _ => {
                let opposite = self.compare_floats(wanted.others(), format, a, b);
                return self.not(opposite);
            }
        };
        let [a, b] = [a, b].map(|value| self.promote(format, value));
        self.ins().fcmp(condition, a, b)
    }

    /// The one of two numbers that is `better` than the other, or the one that is not NaN.
    pub(super) fn extreme_number(
        &mut self,
        better: Outcomes,
        format: FloatKind,
        a: Value,
        b: Value,
    ) -> Value {
        let b_wins = self.compare_floats(better, format, b, a);
        let a_is_nan = self.compare_floats(Outcomes::UNORDERED, format, a, a);
        let take_b = self.ins().bor(b_wins, a_is_nan);
        self.select(take_b, b, a)
    }

    /// The one of two numbers that is `better` than the other, where -0 is below +0; NaN if either is.
    pub(super) fn extreme(&mut self, better: Outcomes, format: FloatKind, a: Value, b: Value) -> Value {
        let is_minimum = better == Outcomes::LESS;
        if has_instructions(format) {
            return self.promoted(format, &[a, b], |e, x| {
                if is_minimum { e.ins().fmin(x[0], x[1]) } else { e.ins().fmax(x[0], x[1]) }
            });
        }
        let b_wins = self.compare_floats(better, format, b, a);
        let b_is_nan = self.compare_floats(Outcomes::UNORDERED, format, b, b);
        let take_b = self.ins().bor(b_wins, b_is_nan);
        let winner = self.select(take_b, b, a);
        let are_equal = self.compare_floats(Outcomes::EQUAL, format, a, b);
        let tie = if is_minimum { self.ins().bor(a, b) } else { self.ins().band(a, b) };
        self.select(are_equal, tie, winner)
    }

    /// Whether `value` is in one of `classes`, a mask as `llvm.is.fpclass` takes.
    pub fn is_in_class(&mut self, classes: u32, format: FloatKind, value: Value) -> Value {
        let width = format.width();
        let (fraction, explicit_one) = match format {
            FloatKind::BF16 => (7, 0),
            FloatKind::F16 => (10, 0),
            FloatKind::F32 => (23, 0),
            FloatKind::F64 => (52, 0),
            FloatKind::F80 => (63, 1 << 63),
            _ => (112, 0),
        };
        let infinity = low_bits(width - 1) & !low_bits(fraction);
        let (quiet, normal) = (infinity | 1 << (fraction - 1), (1 << fraction) + 2 * explicit_one);
        let bits = self.bits_of(value);
        let magnitude = self.wrap(width - 1, bits);
        let is_negative = self.compare_with(IntCC::SignedLessThan, width, bits, 0);
        // The least magnitude of each class, and its place in the mask when negative and positive.
        let steps =
            [(0, 5, 6), (1, 4, 7), (normal, 3, 8), (infinity, 2, 9), (infinity + 1, 0, 0), (quiet, 1, 1)];
        let mut result = self.constant(Scalar::Integer(1), 0);
        for (least, negative, positive) in steps {
            let [negative, positive] =
                [negative, positive].map(|place| self.integer(1, (classes >> place).into()));
            let is_wanted = self.select(is_negative, negative, positive);
            let is_reached = self.compare_with(IntCC::UnsignedGreaterThanOrEqual, width, magnitude, least);
            result = self.select(is_reached, is_wanted, result);
        }
        result
    }
}
