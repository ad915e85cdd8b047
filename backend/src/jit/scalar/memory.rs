//! Loading and storing scalars and rows of them.

use cranelift_codegen::ir::{InstBuilder, MemFlagsData, StackSlotData, StackSlotKind, Value, types};

use super::{Emitter, Scalar, Sign, Values, integer_register};

const FLAGS: MemFlagsData = MemFlagsData::new().with_notrap();
/// What the stack pointer is aligned to.
const STACK_ALIGNMENT: u32 = 16;

/// A pointer and a constant offset from it.
#[derive(Clone, Copy)]
pub(in crate::jit) struct Address(Value, u32);

impl Address {
    /// The address `bytes` further on.
    pub fn plus(self, bytes: u32) -> Self {
        Self(self.0, self.1 + bytes)
    }
}

impl From<Value> for Address {
    fn from(pointer: Value) -> Self {
        Self(pointer, 0)
    }
}

/// The offset and width in bits of each access that covers the bytes of a scalar, and no others.
fn accesses(scalar: Scalar) -> impl Iterator<Item = (u32, u32)> {
    let bytes = scalar.width().div_ceil(8);
    let sizes = [16, 8, 4, 2, 1].into_iter().filter(move |size| bytes & size != 0);
    sizes.map(move |size| (bytes & !(2 * size - 1), 8 * size))
}

impl Emitter<'_> {
    /// The address of `size` bytes in the function's own frame.
    pub fn stack_space(&mut self, size: u32, alignment: u32) -> Value {
        let slack = alignment.saturating_sub(STACK_ALIGNMENT);
        let shift = alignment.min(STACK_ALIGNMENT).ilog2() as u8;
        let slot = StackSlotData::new(StackSlotKind::ExplicitSlot, size.max(1) + slack, shift);
        let slot = self.builder.create_sized_stack_slot(slot);
        let address = self.ins().stack_addr(types::I64, slot, slack as i32);
        if slack == 0 { address } else { self.ins().band_imm_s(address, -i64::from(alignment)) }
    }

    pub fn load(&mut self, scalar: Scalar, Address(base, offset): Address) -> Value {
        let register = scalar.register();
        if scalar.width().div_ceil(8) == register.bytes() {
            let value = self.ins().load(register, FLAGS, base, offset as i32);
            return self.wrap(scalar.width(), value);
        }
        let mut whole = self.integer(scalar.width(), 0);
        for (start, width) in accesses(scalar) {
            let piece = self.ins().load(integer_register(width), FLAGS, base, (offset + start) as i32);
            let piece = self.ins().uextend(register, piece);
            let piece = self.ins().ishl_imm_u(piece, i64::from(8 * start));
            whole = self.ins().bor(whole, piece);
        }
        self.wrap(scalar.width(), whole)
    }

    pub fn store(&mut self, scalar: Scalar, value: Value, Address(base, offset): Address) {
        for (start, width) in accesses(scalar) {
            let piece = if start == 0 { value } else { self.ins().ushr_imm_u(value, i64::from(8 * start)) };
            let is_whole = width == scalar.register().bits();
            let piece =
                if is_whole { piece } else { self.resize(Sign::Unsigned, scalar.width(), width, piece) };
            self.ins().store(FLAGS, piece, base, (offset + start) as i32);
        }
    }

    /// Loads `count` scalars that lie bit to bit, as the lanes of a vector do.
    pub fn load_row(&mut self, scalar: Scalar, count: usize, address: Address) -> Values {
        let width = scalar.width();
        if count == 1 || width.is_multiple_of(8) {
            return (0..count as u32).map(|lane| self.load(scalar, address.plus(lane * width / 8))).collect();
        }
        let bytes = self.load_row(Scalar::Integer(8), (count * width as usize).div_ceil(8), address);
        self.regroup(&bytes, 8, width, count)
    }

    /// Stores scalars bit to bit.
    pub fn store_row(&mut self, scalar: Scalar, row: &[Value], address: Address) {
        let width = scalar.width();
        if row.len() == 1 || width.is_multiple_of(8) {
            let lanes = row.iter().zip(0..);
            return lanes
                .for_each(|(&value, lane)| self.store(scalar, value, address.plus(lane * width / 8)));
        }
        let bytes = self.regroup(row, width, 8, (row.len() * width as usize).div_ceil(8));
        self.store_row(Scalar::Integer(8), &bytes, address);
    }
}
