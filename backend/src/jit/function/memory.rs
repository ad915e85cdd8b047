//! Stack space, address arithmetic, loads and stores.

use cranelift_codegen::ir::{InstBuilder, MemFlagsData};
use weft_dialects::llvm::{self, AtomicOrdering, GepIndex};
use weft_ir::prelude::{Result, Value};

use super::Translation;
use crate::jit::scalar::{Sign, Values};
use crate::jit::unsupported;

impl Translation<'_, '_> {
    /// Those of run-time size, and those in loops, have been moved to the heap by now.
    pub(super) fn alloca(&mut self, alloca: llvm::Alloca) -> Result<Values> {
        let layout = weft_passes::coroutines::buffer_layout(self.ir, alloca)?;
        let layout = layout.ok_or_else(|| unsupported("a stack buffer of run-time size here"))?;
        Ok(Values::from_elem(self.e.stack_space(layout.size as u32, layout.align as u32), 1))
    }

    pub(super) fn element_pointer(&mut self, gep: llvm::GEP) -> Result<Values> {
        let ir = self.ir;
        let lanes = self.shape(gep.result_at(ir, 0))?.scalars.len();
        let mut pointers: Values = self.values[&gep.base(ir)].iter().copied().cycle().take(lanes).collect();
        let (mut ty, mut offset) = (gep.elem_type(ir), 0u64);
        for (depth, index) in gep.indices(ir).enumerate() {
            let known = match index {
                GepIndex::Constant(index) => Some(index.into()),
                GepIndex::Dynamic(index) => {
                    index.constant_integer(ir).filter(|_| ty.is::<llvm::StructType>(ir) && depth > 0)
                }
            };
            // The first index counts whole values of the type, and the later ones go inside it.
            let position = known.unwrap_or(0) as u64;
            let (member, distance) = match depth {
                0 => (ty, self.shapes.layouts.of(ir, ty)?.size.wrapping_mul(position)),
                _ => self.shapes.layouts.member(ir, ty, position)?,
            };
            (ty, offset) = (member, offset.wrapping_add(distance));
            if let (None, GepIndex::Dynamic(index)) = (known, index) {
                let stride = self.shapes.layouts.of(ir, ty)?.size;
                self.advance(&mut pointers, index, stride)?;
            }
        }
        if offset != 0 {
            pointers
                .iter_mut()
                .for_each(|pointer| *pointer = self.e.ins().iadd_imm_s(*pointer, offset as i64));
        }
        Ok(pointers)
    }

    /// Moves each pointer on by its lane of `index` times `stride`.
    fn advance(&mut self, pointers: &mut Values, index: Value, stride: u64) -> Result {
        let width = self.scalar(index)?.width();
        for (pointer, &index) in pointers.iter_mut().zip(self.values[&index].iter().cycle()) {
            let index = self.e.resize(Sign::Signed, width, 64, index);
            let distance = self.e.ins().imul_imm_s(index, stride as i64);
            *pointer = self.e.ins().iadd(*pointer, distance);
        }
        Ok(())
    }

    pub(super) fn load(&mut self, load: llvm::Load) -> Result<Values> {
        let (result, address) = (load.result_at(self.ir, 0), self.single(load.addr(self.ir)));
        if load.ordering(self.ir) != AtomicOrdering::NotAtomic {
            let (scalar, register) = self.atomic_scalar(result)?;
            let bits = self.e.ins().atomic_load(register, MemFlagsData::trusted(), address);
            return Ok(Values::from_elem(self.e.with_bits(scalar, bits), 1));
        }
        if load.is_volatile(self.ir) {
            // Cranelift has no volatile access, but reuses no earlier access across a fence.
            self.fence();
        }
        Ok(self.shape(result)?.load(self.e, address.into()))
    }

    pub(super) fn store(&mut self, store: llvm::Store) -> Result {
        let (value, address) = (store.value(self.ir), self.single(store.addr(self.ir)));
        if store.ordering(self.ir) != AtomicOrdering::NotAtomic {
            self.atomic_scalar(value)?;
            let bits = self.e.bits_of(self.single(value));
            self.e.ins().atomic_store(MemFlagsData::trusted(), bits, address);
            return Ok(());
        }
        self.shape(value)?.store(self.e, &self.values[&value], address.into());
        if store.is_volatile(self.ir) {
            self.fence();
        }
        Ok(())
    }
}
