//! Atomic updates. Every one is sequentially consistent, which satisfies any ordering.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData};
use smallvec::smallvec;
use weft_dialects::llvm;
use weft_ir::prelude::{Enumeration, Op, Result, Value};

use super::Translation;
use crate::jit::scalar::{Emitter, Rule, Scalar, Values};
use crate::jit::unsupported;

const FLAGS: MemFlagsData = MemFlagsData::trusted();

impl Translation<'_, '_> {
    /// The kind of `value`, and the integer register in which the processor accesses it atomically.
    pub(super) fn atomic_scalar(&mut self, value: Value) -> Result<(Scalar, clif::Type)> {
        match self.shape(value)?.scalars[..] {
            [scalar] if matches!(scalar.width(), 8 | 16 | 32 | 64) => {
                Ok((scalar, scalar.register().as_int()))
            }
            _ => Err(unsupported(format_args!("an atomic access to {}", value.ty(self.ir).display(self.ir)))),
        }
    }

    pub(super) fn fence(&mut self) -> Values {
        self.e.ins().fence();
        Values::new()
    }

    pub(super) fn compare_exchange(&mut self, op: Op) -> Result<Values> {
        self.atomic_scalar(op.operand(self.ir, 1))?;
        let [address, expected, new] = [0, 1, 2].map(|index| self.operand(op, index)[0]);
        let old = self.e.ins().atomic_cas(FLAGS, address, expected, new);
        Ok(smallvec![old, self.e.ins().icmp(IntCC::Equal, old, expected)])
    }

    pub(super) fn read_modify_write(&mut self, update: llvm::AtomicRMW) -> Result<Values> {
        let (scalar, register) = self.atomic_scalar(update.val(self.ir))?;
        let [address, operand] = [0, 1].map(|index| self.operand(*update, index)[0]);
        let name = update.bin_op(self.ir).name().trim_start_matches('_');
        let old = if let Some(instruction) = instruction(name) {
            let bits = self.e.bits_of(operand);
            self.e.ins().atomic_rmw(register, FLAGS, instruction, address, bits)
        } else {
            let [retry, done] = [(); 2].map(|()| self.e.builder.create_block());
            let (first, old) = (
                self.e.ins().atomic_load(register, FLAGS, address),
                self.e.builder.append_block_param(retry, register),
            );
            self.e.ins().jump(retry, &[first.into()]);
            self.e.builder.switch_to_block(retry);
            let current = self.e.with_bits(scalar, old);
            let new = updated(self.e, name, scalar, current, operand);
            let new = self.e.bits_of(new.ok_or_else(|| unsupported(format_args!("an atomic '{name}'")))?);
            let seen = self.e.ins().atomic_cas(FLAGS, address, old, new);
            let is_stored = self.e.ins().icmp(IntCC::Equal, seen, old);
            self.e.ins().brif(is_stored, done, &[], retry, &[seen.into()]);
            self.e.builder.switch_to_block(done);
            old
        };
        Ok(smallvec![self.e.with_bits(scalar, old)])
    }
}

fn instruction(name: &str) -> Option<AtomicRmwOp> {
    Some(match name {
        "xchg" => AtomicRmwOp::Xchg,
        "add" => AtomicRmwOp::Add,
        "sub" => AtomicRmwOp::Sub,
        "and" => AtomicRmwOp::And,
        "nand" => AtomicRmwOp::Nand,
        "or" => AtomicRmwOp::Or,
        "xor" => AtomicRmwOp::Xor,
        "max" => AtomicRmwOp::Smax,
        "min" => AtomicRmwOp::Smin,
        "umax" => AtomicRmwOp::Umax,
        "umin" => AtomicRmwOp::Umin,
        _ => return None,
    })
}

/// The value that an update with no instruction of its own stores in place of `old`.
fn updated(
    e: &mut Emitter,
    name: &str,
    scalar: Scalar,
    old: clif::Value,
    operand: clif::Value,
) -> Option<clif::Value> {
    let rule = match name {
        "uinc_wrap" => {
            let (next, zero) = (e.ins().iadd_imm_u(old, 1), e.constant(scalar, 0));
            let is_below = e.ins().icmp(IntCC::UnsignedLessThan, old, operand);
            return Some(e.select(is_below, next, zero));
        }
        // Zero steps down to the greatest number, and so to the operand as well.
        "udec_wrap" => {
            let previous = e.ins().iadd_imm_s(old, -1);
            return Some(e.pick(IntCC::UnsignedLessThan, scalar.width(), previous, operand));
        }
        "usub_cond" => {
            let (difference, is_below) =
                (e.ins().isub(old, operand), e.ins().icmp(IntCC::UnsignedLessThan, old, operand));
            return Some(e.select(is_below, old, difference));
        }
        "usub_sat" => "usub.sat",
        other => super::vector::combining_op(other),
    };
    Some(Rule::find(rule, scalar)?.combine(e, scalar, &[old, operand]))
}
