//! Blocks and terminators.

use cranelift_codegen::ir::{self as clif, InstBuilder};
use cranelift_frontend::Switch;
use weft_dialects::llvm;
use weft_ir::prelude::{Block, BranchOp, Op, Result};

use super::Translation;
use crate::jit::constant;
use crate::jit::scalar::{Scalar, Values, block_arguments};

impl Translation<'_, '_> {
    pub(super) fn declare_block(&mut self, block: Block) -> Result {
        let compiled = self.e.builder.create_block();
        self.blocks.insert(block, compiled);
        for argument in block.arguments(self.ir) {
            let shape =
                self.shape(argument).map_err(|error| error.or_at(self.ir, argument.location(self.ir)))?;
            let add = |scalar: &Scalar| self.e.builder.append_block_param(compiled, scalar.register());
            let parameters = shape.scalars.iter().map(add).collect();
            self.values.insert(argument, parameters);
        }
        Ok(())
    }

    /// The target of each edge out of `op`, and what the edge passes.
    fn edges(&self, op: Op) -> Vec<(clif::Block, Vec<clif::BlockArg>)> {
        let Some(branch) = op.cast::<BranchOp>(self.ir) else { return Vec::new() };
        let edge = |(index, block)| {
            let passed = branch.forwarded_values(self.ir, index);
            (self.blocks[&block], block_arguments(&self.flatten(passed)))
        };
        op.successors(self.ir).enumerate().map(edge).collect()
    }

    pub(super) fn terminator(&mut self, op: Op) -> Result {
        if let Some(switch) = op.cast::<llvm::Switch>(self.ir) {
            return self.switch(switch);
        }
        match &self.edges(op)[..] {
            [(target, passed)] => _ = self.e.ins().jump(*target, passed),
            [taken, other] => {
                let condition = self.operand(op, 0)[0];
                self.e.ins().brif(condition, taken.0, &taken.1, other.0, &other.1);
            }
            _ if op.is::<llvm::Return>(self.ir) => {
                self.abi.leave(self.e, &self.flatten(op.operands(self.ir)))
            }
            _ => self.e.trap("the program reached 'llvm.unreachable'"),
        }
        Ok(())
    }

    fn switch(&mut self, switch: llvm::Switch) -> Result {
        let edges = self.edges(*switch);
        // Cranelift's switch passes no arguments, so an edge that has some gets a block of its own.
        let targets = edges.iter().map(|(target, passed)| match passed[..] {
            [] => *target,
            _ => self.e.builder.create_block(),
        });
        let targets: Vec<_> = targets.collect();
        let mut table = Switch::new();
        let scalar = self.scalar(switch.value(self.ir))?;
        for (value, &target) in switch.cases(self.ir).zip(&targets[1..]) {
            let value = constant::scalar_bits(self.ir, value.into(), scalar);
            if !table.entries().contains_key(&value) {
                table.set_entry(value, target);
            }
        }
        let selector = self.single(switch.value(self.ir));
        table.emit(&mut self.e.builder, selector, targets[0]);
        for ((target, passed), edge) in edges.iter().zip(targets).filter(|(edge, _)| !edge.1.is_empty()) {
            self.e.builder.switch_to_block(edge);
            self.e.ins().jump(*target, passed);
        }
        Ok(())
    }

    /// Traps at an op that is not the last of its block.
    pub(super) fn trap_midway(&mut self, reason: &str) -> Values {
        self.e.trap(reason);
        let rest = self.e.builder.create_block();
        self.e.builder.switch_to_block(rest);
        Values::new()
    }
}
