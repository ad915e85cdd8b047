//! Counting and rearranging the bits of an integer of any width.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::integer::{Arithmetic, Sign};
use super::{Emitter, Values};

impl Emitter<'_> {
    fn spare_bits(&self, width: u32, value: Value) -> i64 {
        (self.type_of(value).bits() - width).into()
    }

    pub fn leading_zeros(&mut self, width: u32, value: Value) -> Value {
        let spare = self.integer(self.type_of(value).bits(), self.spare_bits(width, value) as u128);
        let count = self.ins().clz(value);
        self.ins().isub(count, spare)
    }

    pub fn trailing_zeros(&mut self, width: u32, value: Value) -> Value {
        let register = self.type_of(value).bits();
        let stop = self.integer(register, 1u128.checked_shl(width).unwrap_or(0));
        let stopped = self.ins().bor(value, stop);
        self.ins().ctz(stopped)
    }

    pub fn reverse_bits(&mut self, width: u32, value: Value) -> Value {
        let (reversed, spare) = (self.ins().bitrev(value), self.spare_bits(width, value));
        self.ins().ushr_imm_u(reversed, spare)
    }

    pub fn reverse_bytes(&mut self, width: u32, value: Value) -> Value {
        if width <= 8 {
            return value;
        }
        let (reversed, spare) = (self.ins().bswap(value), self.spare_bits(width, value));
        self.ins().ushr_imm_u(reversed, spare)
    }

    /// Shifts the double-width number `high:low`: to the left, keeping its upper half, or else to
    /// the right, keeping its lower half.
    pub fn funnel_shift(&mut self, to_left: bool, width: u32, [high, low, amount]: [Value; 3]) -> Value {
        let full = self.integer(self.type_of(amount).bits(), width.into());
        let amount = self.remainder(Sign::Unsigned, self.type_of(amount).bits(), amount, full);
        let rest = self.ins().isub(full, amount);
        let (up, down, unmoved) = if to_left { (amount, rest, high) } else { (rest, amount, low) };
        let (upper, lower) =
            (self.wrapping(Arithmetic::ShiftLeft, width, high, up), self.ins().ushr(low, down));
        let (joined, is_zero) =
            (self.ins().bor(upper, lower), self.compare_with(IntCC::Equal, width, amount, 0));
        self.select(is_zero, unmoved, joined)
    }

    /// Reads a row of integers of `from` bits as a row of `count` integers of `to` bits, lowest
    /// bit first. Bits that the first row lacks are zero.
    pub fn regroup(&mut self, row: &[Value], from: u32, to: u32, count: usize) -> Values {
        if from == to {
            return row[..count].into();
        }
        let group = |start: u32| {
            let mut group = self.integer(to, 0);
            for index in start / from..(start + to).div_ceil(from).min(row.len() as u32) {
                let (skipped, place) =
                    (start.saturating_sub(index * from), (index * from).saturating_sub(start));
                let piece = self.ins().ushr_imm_u(row[index as usize], i64::from(skipped));
                let piece = self.resize(Sign::Unsigned, from, to, piece);
                let piece = self.ins().ishl_imm_u(piece, i64::from(place));
                group = self.ins().bor(group, piece);
            }
            self.wrap(to, group)
        };
        (0..count as u32).map(|index| index * to).map(group).collect()
    }
}
