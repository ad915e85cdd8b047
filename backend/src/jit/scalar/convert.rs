//! Conversions between float formats, and between floats and integers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use weft_ir::types::FloatKind::{self, BF16, F16, F32, F64};

use super::float::has_instructions;
use super::wide::{self, routine};
use super::{Emitter, Scalar, Sign};

const SINGLE_INFINITY: u128 = 0x7f80_0000;
/// The fraction bits that `f32` has beyond those of `f16`.
const HALF_SHIFT: i64 = 13;
/// The difference between the exponent biases of `f32` and `f16`.
const HALF_REBIAS: i64 = 127 - 15;

/// The bits of the `f32` that is 2 to the `exponent`.
const fn single_power_of_two(exponent: i64) -> u128 {
    ((exponent + 127) << 23) as u128
}

impl Emitter<'_> {
    /// The bits of any scalar, as an integer.
    pub fn bits_of(&mut self, value: Value) -> Value {
        let register = self.type_of(value);
        if register.is_float() {
            self.ins().bitcast(register.as_int(), MemFlagsData::new(), value)
        } else {
            value
        }
    }

    /// The scalar that has these `bits`.
    pub fn with_bits(&mut self, scalar: Scalar, bits: Value) -> Value {
        let register = scalar.register();
        if register.is_float() { self.ins().bitcast(register, MemFlagsData::new(), bits) } else { bits }
    }

    /// The nearest number of format `to`.
    pub(super) fn convert_float(&mut self, from: FloatKind, to: FloatKind, value: Value) -> Value {
        match (from, to) {
            (F32, F64) => self.ins().fpromote(types::F64, value),
            (F64, F32) => self.ins().fdemote(types::F32, value),
            (F32, F16 | BF16) => self.single_to_half(to, value),
            (F16 | BF16, F32) => self.half_to_single(from, value),
            (F16 | BF16, F64) => {
                let single = self.half_to_single(from, value);
                self.convert_float(F32, F64, single)
            }
            // Every format widens to `f128` exactly, so this rounds once.
            _ => {
                let bits = self.bits_of(value);
                let quad = self.call_wide(routine!(to_quad, from), &[bits], 128);
                let bits = self.call_wide(routine!(from_quad, to), &[quad], to.width());
                self.with_bits(Scalar::Float(to), bits)
            }
        }
    }

    pub(super) fn integer_to_float(&mut self, sign: Sign, width: u32, to: FloatKind, value: Value) -> Value {
        // An integer that `f32` has to round would be rounded twice on the way to `bf16`. It is
        // infinite as an `f16` either way.
        if width > 64 || !has_instructions(to) || (to == BF16 && width > 24) {
            let value = self.resize(sign, width, 128, value);
            let convert =
                if sign == Sign::Signed { routine!(from_signed, to) } else { routine!(from_unsigned, to) };
            let bits = self.call_wide(convert, &[value], to.width());
            return self.with_bits(Scalar::Float(to), bits);
        }
        let value = self.resize(sign, width, 64, value);
        let register = if to == F64 { types::F64 } else { types::F32 };
        self.promoted(to, &[], |e, _| match (sign, width) {
            (Sign::Unsigned, 64) => e.ins().fcvt_from_uint(register, value),
            _ => e.ins().fcvt_from_sint(register, value),
        })
    }

    pub(super) fn float_to_integer(
        &mut self,
        sign: Sign,
        from: FloatKind,
        width: u32,
        value: Value,
    ) -> Value {
        if width > 64 || !has_instructions(from) {
            let convert =
                if sign == Sign::Signed { routine!(to_signed, from) } else { routine!(to_unsigned, from) };
            let bits = self.bits_of(value);
            return self.call_wide(convert, &[bits], width);
        }
        let value = self.promote(from, value);
        let whole = match (sign, width) {
            (Sign::Unsigned, 64) => self.ins().fcvt_to_uint_sat(types::I64, value),
            _ => self.ins().fcvt_to_sint_sat(types::I64, value),
        };
        self.resize(Sign::Unsigned, 64, width, whole)
    }

    pub(super) fn half_to_single(&mut self, format: FloatKind, half: Value) -> Value {
        let bits = self.ins().uextend(types::I32, half);
        let raised = self.ins().ishl_imm_u(bits, 16);
        let raised = self.with_bits(Scalar::Float(F32), raised);
        if format == BF16 {
            return raised;
        }
        // Multiplying mends the exponent of normal and subnormal numbers alike.
        let magnitude = self.wrap(15, bits);
        let aligned = self.ins().ishl_imm_u(magnitude, HALF_SHIFT);
        let small = self.with_bits(Scalar::Float(F32), aligned);
        let scale = self.constant(Scalar::Float(F32), single_power_of_two(HALF_REBIAS));
        let finite = self.ins().fmul(small, scale);
        let special = self.ins().bor_imm_u(aligned, SINGLE_INFINITY as i64);
        let special = self.with_bits(Scalar::Float(F32), special);
        let is_finite = self.compare_with(IntCC::UnsignedLessThan, 32, magnitude, 0x7c00);
        let result = self.select(is_finite, finite, special);
        self.ins().fcopysign(result, raised)
    }

    pub(super) fn single_to_half(&mut self, format: FloatKind, single: Value) -> Value {
        let bits = self.bits_of(single);
        let magnitude = self.wrap(31, bits);
        let (number, quiet_nan) = match format {
            BF16 => (self.drop_bits_to_even(magnitude, 16), 0x7fc0),
            _ => (self.round_to_f16(magnitude), 0x7e00),
        };
        let is_nan = self.compare_with(IntCC::UnsignedGreaterThan, 32, magnitude, SINGLE_INFINITY);
        let quiet_nan = self.integer(32, quiet_nan);
        let magnitude = self.select(is_nan, quiet_nan, number);
        let upper = self.ins().ushr_imm_u(bits, 16);
        let [magnitude, upper] = [magnitude, upper].map(|value| self.ins().ireduce(types::I16, value));
        self.copy_sign(format, magnitude, upper)
    }

    /// The bits of the `f16` nearest to the non-negative `f32` with these `bits`.
    fn round_to_f16(&mut self, bits: Value) -> Value {
        let rebiased = self.ins().iadd_imm_s(bits, -(HALF_REBIAS << 23));
        let (normal, infinity) = (self.drop_bits_to_even(rebiased, HALF_SHIFT), self.integer(32, 0x7c00));
        let normal = self.ins().umin(normal, infinity);
        // The last place of 0.5 is the step between subnormals, so adding it does the rounding.
        let one_half = self.constant(Scalar::Float(F32), single_power_of_two(-1));
        let number = self.with_bits(Scalar::Float(F32), bits);
        let sum = self.ins().fadd(number, one_half);
        let sum = self.bits_of(sum);
        let subnormal = self.wrap(23, sum);
        let is_subnormal = self.compare_with(IntCC::UnsignedLessThan, 32, bits, single_power_of_two(-14));
        self.select(is_subnormal, subnormal, normal)
    }

    /// Shifts right by `count`, rounding to the nearest and ties to even.
    fn drop_bits_to_even(&mut self, bits: Value, count: i64) -> Value {
        let kept = self.ins().ushr_imm_u(bits, count);
        let odd = self.wrap(1, kept);
        let nudged = self.ins().iadd(bits, odd);
        let nudged = self.ins().iadd_imm_u(nudged, (1 << (count - 1)) - 1);
        self.ins().ushr_imm_u(nudged, count)
    }
}
