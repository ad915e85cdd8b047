//! Translating the ops of a function into Cranelift's IR.
//!
//! A vector, struct or array becomes a list of scalars, so Cranelift sees only those.

mod aggregate;
mod atomic;
mod call;
mod control;
mod lanewise;
mod memory;
mod vector;

use std::sync::Arc;

use cranelift_codegen::ir as clif;
use weft_ir::prelude::{Block, Ir, Map, Op, Region, Result, Type, Value};

use super::abi::Abi;
use super::globals::Patch;
use super::program::Program;
use super::scalar::{Emitter, Scalar, Values};
use super::shape::{Shape, Shapes};
use super::unsupported;

/// The translation of one function.
pub(super) struct Translation<'a, 'e> {
    ir: &'a Ir,
    program: &'a Program<'a>,
    shapes: &'a mut Shapes,
    e: &'a mut Emitter<'e>,
    abi: &'a Abi,
    values: Map<Value, Values>,
    blocks: Map<Block, clif::Block>,
    /// The aliases whose targets are being worked out, to catch a cycle.
    open_aliases: Vec<Op>,
}

impl<'a, 'e> Translation<'a, 'e> {
    pub fn new(program: &'a Program, shapes: &'a mut Shapes, e: &'a mut Emitter<'e>, abi: &'a Abi) -> Self {
        let (values, blocks, open_aliases) = Default::default();
        Self { ir: program.ir, program, shapes, e, abi, values, blocks, open_aliases }
    }

    /// Emits the function whose body is `region`.
    pub fn function(mut self, region: Region) -> Result {
        let order = weft_ir::cfg::Cfg::new(self.ir, region).reverse_post_order();
        self.values.extend(order[0].arguments(self.ir).zip(self.abi.enter(self.e)));
        for &block in &order[1..] {
            self.declare_block(block)?;
        }
        for block in order {
            if let Some(&compiled) = self.blocks.get(&block) {
                self.e.builder.switch_to_block(compiled);
            }
            block.ops(self.ir).try_for_each(|op| self.op(op))?;
        }
        Ok(())
    }

    /// Emits a function that computes and stores the parts of globals that are not plain constants.
    pub fn patches(mut self, patches: &[Patch]) -> Result {
        self.abi.enter(self.e);
        for patch in patches {
            self.compute(patch.value)?;
            let address = self.e.word(patch.address as u64);
            self.shape(patch.value)?.store(self.e, &self.values[&patch.value], address.into());
        }
        self.abi.leave(self.e, &[]);
        Ok(())
    }

    /// Emits the ops that `value` needs, which are those of a constant expression.
    fn compute(&mut self, value: Value) -> Result {
        let Some(op) = value.defining_op(self.ir).filter(|_| !self.values.contains_key(&value)) else {
            return Ok(());
        };
        weft_ir::with_stack(|| op.operands(self.ir).try_for_each(|operand| self.compute(operand)))?;
        self.op(op)
    }

    fn op(&mut self, op: Op) -> Result {
        self.e.location = op.location(self.ir);
        let values = self.dispatch(op).map_err(|error| error.or_on(self.ir, op))?;
        let Some(result) = op.results(self.ir).next() else { return Ok(()) };
        // Like MLIR's, the verifier leaves some intrinsics' types for LLVM to check.
        let shape = self.shape(result).map_err(|error| error.or_on(self.ir, op))?;
        let register = values.first().map(|&value| self.e.type_of(value));
        if values.len() != shape.scalars.len()
            || register != shape.scalars.first().map(|scalar| scalar.register())
        {
            return Err(op.error(self.ir, "has a result type that does not suit its operands"));
        }
        self.values.insert(result, values);
        Ok(())
    }

    /// Emits `op`, and returns the scalars of its result.
    fn dispatch(&mut self, op: Op) -> Result<Values> {
        let ir = self.ir;
        let name = op.name(ir).strip_prefix("llvm.").filter(|_| op.is_registered(ir));
        let name = name.ok_or_else(|| weft_ir::Diagnostic::new("has no lowering to the 'llvm' dialect"))?;
        let name = name.strip_prefix("intr.").unwrap_or(name);
        macro_rules! view {
            () => {
                op.cast(ir).expect("the name selects the view")
            };
        }
        match name {
            "mlir.constant" => self.constant(view!()),
            "mlir.addressof" | "dso_local_equivalent" => self.address_of(op),
            "mlir.zero" | "mlir.undef" | "mlir.poison" | "mlir.none" | "is.constant" | "invariant.start" => {
                self.zeros(op.result_at(ir, 0))
            }
            "freeze"
            | "ssa.copy"
            | "expect"
            | "expect.with.probability"
            | "annotation"
            | "ptr.annotation"
            | "launder.invariant.group"
            | "strip.invariant.group" => Ok(self.operand(op, 0)),
            "assume"
            | "lifetime.start"
            | "lifetime.end"
            | "invariant.end"
            | "prefetch"
            | "var.annotation"
            | "dbg.declare"
            | "dbg.value"
            | "dbg.label"
            | "experimental.noalias.scope.decl" => Ok(Values::new()),

            "br" | "cond_br" | "switch" | "return" | "unreachable" => self.terminator(op).map(nothing),
            "trap" | "debugtrap" | "ubsantrap" => Ok(self.trap_midway("the program trapped")),
            "call" => self.call(view!()),

            "alloca" => self.alloca(view!()),
            "getelementptr" => self.element_pointer(view!()),
            "load" => self.load(view!()),
            "store" => self.store(view!()).map(nothing),
            "memcpy" | "memcpy.inline" | "memmove" => self.call_libc("memmove", op).map(nothing),
            "memset" | "memset.inline" => self.call_libc("memset", op).map(nothing),
            "atomicrmw" => self.read_modify_write(view!()),
            "cmpxchg" => self.compare_exchange(op),
            "fence" => Ok(self.fence()),

            "extractvalue" => self.extract_value(view!()),
            "insertvalue" => self.insert_value(view!()),
            "bitcast" => self.bitcast(op),
            "select" => Ok(self.select(op)),
            "icmp" => self.compare_integers(view!()),
            "fcmp" => self.compare_floats(view!()),
            _ => match self.vector_op(name, op)? {
                Some(values) => Ok(values),
                None => self.lanewise(name, op),
            },
        }
    }

    fn shape_of(&mut self, ty: Type) -> Result<Arc<Shape>> {
        self.shapes.get(self.ir, ty)
    }

    fn shape(&mut self, value: Value) -> Result<Arc<Shape>> {
        self.shape_of(value.ty(self.ir))
    }

    /// The kind of a scalar, or of the lanes of a vector.
    fn scalar(&mut self, value: Value) -> Result<Scalar> {
        let first = self.shape(value)?.scalars.first().copied();
        first.ok_or_else(|| unsupported(format_args!("this op on {}", value.ty(self.ir).display(self.ir))))
    }

    fn operand(&self, op: Op, index: usize) -> Values {
        self.values[&op.operand(self.ir, index)].clone()
    }

    /// The one scalar of `value`.
    fn single(&self, value: Value) -> clif::Value {
        self.values[&value][0]
    }

    /// The scalars of all of `values`, in order.
    fn flatten(&self, values: impl IntoIterator<Item = Value>) -> Values {
        values.into_iter().flat_map(|value| self.values[&value].iter().copied()).collect()
    }
}

/// The scalars of the result of an op that has none.
fn nothing((): ()) -> Values {
    Values::new()
}
