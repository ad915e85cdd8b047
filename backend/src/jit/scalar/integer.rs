//! Integer arithmetic at any width.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::{Emitter, integer_register, low_bits, wide};

/// How the bits of an integer are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::jit) enum Sign {
    Signed,
    Unsigned,
}

/// An operation that can overflow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::jit) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    ShiftLeft,
}

impl Emitter<'_> {
    /// Clears the bits of the register above the low `width`.
    pub fn wrap(&mut self, width: u32, value: Value) -> Value {
        let register = self.type_of(value).bits();
        if width >= register {
            return value;
        }
        let mask = self.integer(register, low_bits(width));
        self.ins().band(value, mask)
    }

    /// Fills the bits of the register above the low `width` as `sign` asks.
    pub fn fill(&mut self, sign: Sign, width: u32, value: Value) -> Value {
        let spare = i64::from(self.type_of(value).bits() - width);
        if spare == 0 || sign == Sign::Unsigned {
            return value;
        }
        let raised = self.ins().ishl_imm_u(value, spare);
        self.ins().sshr_imm_u(raised, spare)
    }

    /// Extends or truncates an integer of `from` bits to `to` bits.
    pub fn resize(&mut self, sign: Sign, from: u32, to: u32, value: Value) -> Value {
        let value = if to > from { self.fill(sign, from, value) } else { value };
        let (source, target) = (self.type_of(value), integer_register(to));
        let moved = match sign {
            _ if source == target => value,
            _ if source.bits() > target.bits() => self.ins().ireduce(target, value),
            Sign::Signed => self.ins().sextend(target, value),
            Sign::Unsigned => self.ins().uextend(target, value),
        };
        if to < from || sign == Sign::Signed { self.wrap(to, moved) } else { moved }
    }

    /// The `i1` that says whether `condition` holds.
    pub fn compare(&mut self, condition: IntCC, width: u32, a: Value, b: Value) -> Value {
        let sign = if condition.unsigned() == condition { Sign::Unsigned } else { Sign::Signed };
        let [a, b] = [a, b].map(|value| self.fill(sign, width, value));
        self.ins().icmp(condition, a, b)
    }

    /// Compares with a constant.
    pub fn compare_with(&mut self, condition: IntCC, width: u32, a: Value, b: u128) -> Value {
        let b = self.integer(width, b);
        self.compare(condition, width, a, b)
    }

    /// `a` where `condition` holds between the two, else `b`.
    pub fn pick(&mut self, condition: IntCC, width: u32, a: Value, b: Value) -> Value {
        let holds = self.compare(condition, width, a, b);
        self.select(holds, a, b)
    }

    /// The opposite of an `i1`.
    pub fn not(&mut self, truth: Value) -> Value {
        self.ins().bxor_imm_u(truth, 1)
    }

    /// The result, modulo 2 to the `width`.
    pub fn wrapping(&mut self, operation: Arithmetic, width: u32, a: Value, b: Value) -> Value {
        let result = match operation {
            Arithmetic::Add => self.ins().iadd(a, b),
            Arithmetic::Subtract => self.ins().isub(a, b),
            Arithmetic::Multiply => self.ins().imul(a, b),
            Arithmetic::ShiftLeft => self.ins().ishl(a, b),
        };
        self.wrap(width, result)
    }

    pub fn shift_right(&mut self, sign: Sign, width: u32, value: Value, amount: Value) -> Value {
        if sign == Sign::Unsigned {
            return self.ins().ushr(value, amount);
        }
        let filled = self.fill(sign, width, value);
        let shifted = self.ins().sshr(filled, amount);
        self.wrap(width, shifted)
    }

    pub fn absolute(&mut self, width: u32, value: Value) -> Value {
        let zero = self.integer(width, 0);
        let negated = self.wrapping(Arithmetic::Subtract, width, zero, value);
        self.pick(IntCC::SignedGreaterThan, width, value, negated)
    }

    /// -1, 0 or 1 in `result_width` bits, as `a` is below, equal to or above `b`.
    pub fn three_way(&mut self, below: IntCC, width: u32, result_width: u32, a: Value, b: Value) -> Value {
        let [is_below, is_above] = [(a, b), (b, a)].map(|(a, b)| self.compare(below, width, a, b));
        let order = self.ins().isub(is_above, is_below);
        self.resize(Sign::Signed, 8, result_width, order)
    }

    /// The quotient. One that does not exist is a trap, where the processor would kill the host.
    pub fn quotient(&mut self, sign: Sign, width: u32, a: Value, b: Value) -> Value {
        self.check_divisor(width, b);
        if sign == Sign::Signed && self.known(b).is_none_or(|b| u128::from(b) == low_bits(width)) {
            let is_least = self.compare_with(IntCC::Equal, width, a, 1 << (width - 1));
            let is_minus_one = self.compare_with(IntCC::Equal, width, b, u128::MAX);
            let overflows = self.ins().band(is_least, is_minus_one);
            self.trap_if(overflows, "signed division overflowed");
        }
        let [a, b] = [a, b].map(|value| self.fill(sign, width, value));
        let result = match (sign, width) {
            (Sign::Signed, ..=64) => self.ins().sdiv(a, b),
            (Sign::Unsigned, ..=64) => self.ins().udiv(a, b),
            (Sign::Signed, _) => self.call_wide(wide::signed_quotient, &[a, b], 128),
            (Sign::Unsigned, _) => self.call_wide(wide::unsigned_quotient, &[a, b], 128),
        };
        self.wrap(width, result)
    }

    pub fn remainder(&mut self, sign: Sign, width: u32, a: Value, b: Value) -> Value {
        self.check_divisor(width, b);
        let [a, b] = [a, b].map(|value| self.fill(sign, width, value));
        let result = match (sign, width) {
            (Sign::Signed, ..=64) => self.ins().srem(a, b),
            (Sign::Unsigned, ..=64) => self.ins().urem(a, b),
            (Sign::Signed, _) => self.call_wide(wide::signed_remainder, &[a, b], 128),
            (Sign::Unsigned, _) => self.call_wide(wide::unsigned_remainder, &[a, b], 128),
        };
        self.wrap(width, result)
    }

    fn check_divisor(&mut self, width: u32, divisor: Value) {
        if self.known(divisor).is_none_or(|divisor| divisor == 0) {
            let is_zero = self.compare_with(IntCC::Equal, width, divisor, 0);
            self.trap_if(is_zero, "division by zero");
        }
    }

    /// The wrapped result, and whether it differs from the true one.
    pub fn overflowing(
        &mut self,
        operation: Arithmetic,
        sign: Sign,
        width: u32,
        a: Value,
        b: Value,
    ) -> [Value; 2] {
        let result = self.wrapping(operation, width, a, b);
        let overflows = match (operation, sign) {
            (Arithmetic::Add, Sign::Unsigned) => self.ins().icmp(IntCC::UnsignedLessThan, result, a),
            (Arithmetic::Subtract, Sign::Unsigned) => self.ins().icmp(IntCC::UnsignedLessThan, a, b),
            (Arithmetic::Add | Arithmetic::Subtract, Sign::Signed) => {
                // The result must move away from `a` in the direction that the sign of `b` says.
                let (low, high) = if operation == Arithmetic::Add { (result, a) } else { (a, result) };
                let went_down = self.compare(IntCC::SignedLessThan, width, low, high);
                let is_negative = self.compare_with(IntCC::SignedLessThan, width, b, 0);
                self.ins().bxor(went_down, is_negative)
            }
            (Arithmetic::Multiply, _) => self.product_overflows(sign, width, a, b, result),
            (Arithmetic::ShiftLeft, _) => {
                let restored = self.shift_right(sign, width, result, b);
                self.ins().icmp(IntCC::NotEqual, restored, a)
            }
        };
        [result, overflows]
    }

    fn product_overflows(&mut self, sign: Sign, width: u32, a: Value, b: Value, wrapped: Value) -> Value {
        let double = (2 * width).next_power_of_two().clamp(8, 128);
        let [a, b, wrapped] = [a, b, wrapped].map(|value| self.resize(sign, width, double, value));
        if width > 64 {
            let check = if sign == Sign::Signed {
                wide::signed_product_differs
            } else {
                wide::unsigned_product_differs
            };
            return self.call_wide(check, &[a, b, wrapped], 1);
        }
        let exact = self.ins().imul(a, b);
        self.ins().icmp(IntCC::NotEqual, exact, wrapped)
    }

    /// The result, or the bound that it would pass.
    pub fn saturating(&mut self, operation: Arithmetic, sign: Sign, width: u32, a: Value, b: Value) -> Value {
        let [result, overflows] = self.overflowing(operation, sign, width, a, b);
        let bound = match (sign, operation) {
            (Sign::Unsigned, Arithmetic::Subtract) => self.integer(width, 0),
            (Sign::Unsigned, _) => self.integer(width, u128::MAX),
            (Sign::Signed, _) => {
                let is_negative = self.compare_with(IntCC::SignedLessThan, width, a, 0);
                let [least, most] =
                    [1 << (width - 1), low_bits(width - 1)].map(|bits| self.integer(width, bits));
                self.select(is_negative, least, most)
            }
        };
        self.select(overflows, bound, result)
    }
}
