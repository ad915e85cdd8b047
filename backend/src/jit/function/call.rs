//! Calls, and the addresses of symbols.

use cranelift_codegen::ir::types;
use weft_dialects::llvm;
use weft_ir::prelude::{Diagnostic, FlatSymbolRefAttr, Op, Result, StringAttr};

use super::Translation;
use crate::jit::abi::{Abi, Callee};
use crate::jit::program::Symbol;
use crate::jit::scalar::{Sign, Values};
use crate::jit::unsupported;

/// How many ops before its `abort` a lowered assertion may print its message.
const ASSERTION_LENGTH: usize = 4;

impl Translation<'_, '_> {
    /// Where the symbol called `name` is.
    fn locate(&mut self, name: StringAttr) -> Result<Callee> {
        match self.program.symbol(name)? {
            Symbol::Compiled(index) => Ok(Callee::Compiled(index)),
            Symbol::Address(address) => Ok(Callee::Pointer(self.e.word(address as u64))),
            Symbol::Alias(alias) if self.open_aliases.contains(&alias) => {
                Err(Diagnostic::new(format_args!("names '{}', an alias of itself", name.value(self.ir))))
            }
            Symbol::Alias(alias) => {
                self.open_aliases.push(alias);
                let ops = alias.region(self.ir, 0).ops(self.ir);
                let (returns, steps): (Vec<_>, Vec<_>) = ops.partition(|op| op.is::<llvm::Return>(self.ir));
                weft_ir::with_stack(|| steps.into_iter().try_for_each(|step| self.op(step)))?;
                self.open_aliases.pop();
                let target = returns.first().and_then(|last| last.operands(self.ir).next());
                Ok(Callee::Pointer(
                    self.single(target.ok_or_else(|| unsupported("an alias with no target"))?),
                ))
            }
        }
    }

    pub(super) fn address_of(&mut self, op: Op) -> Result<Values> {
        let name = op.properties(self.ir).find_map(|(_, value)| value.cast::<FlatSymbolRefAttr>(self.ir));
        let place = self.locate(name.expect("the op names a symbol").name(self.ir))?;
        Ok(Values::from_elem(place.address(self.e), 1))
    }

    pub(super) fn call(&mut self, call: llvm::Call) -> Result<Values> {
        let ir = self.ir;
        let mut operands = call.callee_operands(ir).into_iter();
        let name = call.callee(ir).map(|callee| callee.name(ir));
        let callee = match name {
            Some(name) => self.locate(name)?,
            None => Callee::Pointer(self.single(operands.next().expect("an indirect call has a pointer"))),
        };
        let declared = name.and_then(|name| self.program.module.symbol(ir, name)?.cast::<llvm::Func>(ir));
        let abi = Abi::of_call(ir, self.shapes, call, declared, operands.clone())?;
        if let (Some(name), Callee::Pointer(_)) = (name, callee) {
            if !abi.is_portable() {
                return Err(unsupported(
                    "a call that passes a C function 'f80', or a vector not of 64 or 128 bits",
                ));
            }
            if name.value(ir) == "abort" && abi.result.shape.scalars.is_empty() {
                return Ok(self.abort(call));
            }
        }
        Ok(abi.call(self.e, callee, &self.flatten(operands)))
    }

    /// Traps, with the message of the assertion if this `abort` is how one fails.
    fn abort(&mut self, call: llvm::Call) -> Values {
        match self.assertion_message(call) {
            Some(message) => self.trap_midway(&format!("assertion failed: {message}")),
            None => self.trap_midway("the program aborted"),
        }
    }

    /// A lowered assertion prints a constant string just before it aborts.
    fn assertion_message(&self, abort: llvm::Call) -> Option<&str> {
        let ir = self.ir;
        let is_print =
            |call: &llvm::Call| call.callee(ir).is_some_and(|callee| callee.name(ir).value(ir) == "puts");
        let earlier = std::iter::successors(abort.previous(ir), |op| op.previous(ir));
        let print = earlier.take(ASSERTION_LENGTH).filter_map(|op| op.cast(ir)).find(is_print)?;
        let mut pointer = *print.callee_operands(ir).first()?;
        while let Some(step) = pointer.defined_by::<llvm::GEP>(ir) {
            pointer = step.base(ir);
        }
        let global = self
            .program
            .module
            .symbol(ir, pointer.defined_by::<llvm::AddressOf>(ir)?.global_name(ir).name(ir))?;
        let bytes = match global.attribute(ir, "value")?.kind(ir) {
            weft_ir::AttributeKind::String(text, _) => text.bytes(),
            weft_ir::AttributeKind::DenseElements(_, bytes) => bytes,
            _ => return None,
        };
        Some(std::str::from_utf8(bytes).ok()?.trim_end_matches(['\0', '\n']))
    }

    /// Calls the C function `name` on the operands of `op`, each widened to a word.
    pub(super) fn call_libc(&mut self, name: &str, op: Op) -> Result {
        let mut words = Vec::new();
        for operand in op.operands(self.ir) {
            let (width, value) = (self.scalar(operand)?.width(), self.single(operand));
            words.push(self.e.resize(Sign::Unsigned, width, 64, value));
        }
        // The `.inline` intrinsics hold their length as a property.
        let length = op
            .attribute(self.ir, "len")
            .and_then(|length| length.cast::<weft_ir::prelude::IntegerAttr>(self.ir));
        words.extend(length.map(|length| self.e.word(length.value(self.ir) as u64)));
        let address = self.program.library_symbol(name)?;
        self.e.call_native(address as *const (), &words[..3], &[types::I64]);
        Ok(())
    }
}
