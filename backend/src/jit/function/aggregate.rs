//! Constants, and the members of structs and arrays.

use std::ops::Range;

use weft_dialects::llvm;
use weft_ir::prelude::{Op, Result, Type, Value};

use super::Translation;
use crate::jit::constant;
use crate::jit::scalar::Values;

impl Translation<'_, '_> {
    pub(super) fn constant(&mut self, op: llvm::Constant) -> Result<Values> {
        let (attribute, ty) = (op.value(self.ir), op.result_at(self.ir, 0).ty(self.ir));
        let shape = self.shape_of(ty)?;
        let mut bytes = smallvec::SmallVec::<[u8; 16]>::from_elem(0, shape.size as usize);
        constant::write(self.ir, &mut self.shapes.layouts, attribute, ty, &mut bytes)?;
        Ok(shape.decode(&bytes).map(|(scalar, bits)| self.e.constant(scalar, bits)).collect())
    }

    /// Zero in the type of `value`, which also stands for whatever is undefined.
    pub(super) fn zeros(&mut self, value: Value) -> Result<Values> {
        let mut zeros = Values::new();
        for run in self.shape(value)?.scalars.chunk_by(|a, b| a == b) {
            zeros.extend(std::iter::repeat_n(self.e.constant(run[0], 0), run.len()));
        }
        Ok(zeros)
    }

    /// Where the member of `ty` at `position` lies among its scalars.
    fn member_range(&mut self, mut ty: Type, position: &[i64]) -> Result<Range<usize>> {
        let mut start = 0;
        for &index in position {
            let (member, offset) = self.shapes.layouts.member(self.ir, ty, index as u64)?;
            start += self.shape_of(ty)?.scalars_before(offset);
            ty = member;
        }
        Ok(start..start + self.shape_of(ty)?.scalars.len())
    }

    pub(super) fn extract_value(&mut self, op: llvm::ExtractValue) -> Result<Values> {
        let container = op.container(self.ir);
        let range = self.member_range(container.ty(self.ir), op.position(self.ir).elements(self.ir))?;
        Ok(self.values[&container][range].into())
    }

    pub(super) fn insert_value(&mut self, op: llvm::InsertValue) -> Result<Values> {
        let container = op.container(self.ir);
        let range = self.member_range(container.ty(self.ir), op.position(self.ir).elements(self.ir))?;
        let mut scalars = self.take(container);
        scalars[range].copy_from_slice(&self.values[&op.value(self.ir)]);
        Ok(scalars)
    }

    /// The scalars of `value`, to edit. Its only user may have them without a copy, so a chain of
    /// insertions takes linear time.
    pub(super) fn take(&mut self, value: Value) -> Values {
        let scalars = self.values.get_mut(&value).expect("a definition comes before its uses");
        if value.has_one_use(self.ir) { std::mem::take(scalars) } else { scalars.clone() }
    }

    pub(super) fn bitcast(&mut self, op: Op) -> Result<Values> {
        let (from, result) = (self.scalar(op.operand(self.ir, 0))?, op.result_at(self.ir, 0));
        let (to, count) = (self.scalar(result)?, self.shape(result)?.scalars.len());
        let bits: Values = self.operand(op, 0).into_iter().map(|value| self.e.bits_of(value)).collect();
        let bits = self.e.regroup(&bits, from.width(), to.width(), count);
        Ok(bits.into_iter().map(|bits| self.e.with_bits(to, bits)).collect())
    }
}
