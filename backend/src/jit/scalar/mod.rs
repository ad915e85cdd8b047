//! Scalars of every width, in terms of the few that Cranelift has.
//!
//! An integer lives in the narrowest register that holds it, with the spare bits clear. `f32` and
//! `f64` are native; any other float is held as its bits.

mod bits;
mod convert;
mod float;
mod integer;
mod libm;
mod memory;
mod rules;
mod wide;

use std::fmt;
use std::sync::Arc;

use cranelift_codegen::ir::{self as clif, AbiParam, InstBuilder, Signature, Value, types};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder};
pub(super) use float::Outcomes;
pub(super) use integer::{Arithmetic, Sign};
pub(super) use memory::Address;
pub(super) use rules::{Lane, Rule};
use weft_ir::Location;
use weft_ir::types::FloatKind;

use super::trap::{self, Trap};

/// The machine values of one IR value, in the order of its [`Shape`](super::shape::Shape).
pub(super) type Values = smallvec::SmallVec<[Value; 2]>;

/// A value that is neither a vector nor an aggregate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// An integer of 1 to 128 bits.
    Integer(u32),
    /// A floating-point number.
    Float(FloatKind),
    /// An address.
    Pointer,
}

impl Scalar {
    /// The width in bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Integer(width) => width,
            Self::Float(format) => format.width(),
            Self::Pointer => 64,
        }
    }

    /// The type of the register that holds it.
    pub(super) fn register(self) -> clif::Type {
        match self {
            Self::Float(FloatKind::F32) => types::F32,
            Self::Float(FloatKind::F64) => types::F64,
            _ => integer_register(self.width()),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(width) => write!(f, "i{width}"),
            Self::Float(format) => f.write_str(format.name()),
            Self::Pointer => f.write_str("ptr"),
        }
    }
}

fn integer_register(width: u32) -> clif::Type {
    clif::Type::int(width.max(8).next_power_of_two() as u16).expect("a scalar has at most 128 bits")
}

/// The number whose low `width` bits are set.
fn low_bits(width: u32) -> u128 {
    u128::MAX.checked_shr(128 - width).unwrap_or(0)
}

/// Writes the instructions of one function.
pub(super) struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    /// The place that a trap reports.
    pub location: Location,
    /// The code points at these, so they must live as long as it does.
    pub traps: Vec<Arc<Trap>>,
}

impl<'a> Emitter<'a> {
    pub fn new(builder: FunctionBuilder<'a>) -> Self {
        Self { builder, location: Location::UNKNOWN, traps: Vec::new() }
    }

    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    /// Opens the function's first block, and returns its parameters.
    pub fn start(&mut self) -> Vec<Value> {
        let entry = self.builder.create_block();
        self.builder.append_block_params_for_function_params(entry);
        self.builder.switch_to_block(entry);
        self.builder.ensure_inserted_block();
        self.builder.block_params(entry).to_vec()
    }

    /// The register type of `value`.
    pub fn type_of(&self, value: Value) -> clif::Type {
        self.builder.func.dfg.value_type(value)
    }

    /// The host's C calling convention.
    pub fn convention(&self) -> CallConv {
        self.builder.func.signature.call_conv
    }

    /// The scalar that has these `bits`.
    pub fn constant(&mut self, scalar: Scalar, bits: u128) -> Value {
        let bits = bits & low_bits(scalar.width());
        match scalar.register() {
            types::F32 => self.ins().f32const(clif::immediates::Ieee32::with_bits(bits as u32)),
            types::F64 => self.ins().f64const(clif::immediates::Ieee64::with_bits(bits as u64)),
            types::I128 => {
                let [low, high] = [bits, bits >> 64].map(|half| self.word(half as u64));
                self.ins().iconcat(low, high)
            }
            register => self.ins().iconst(register, bits as i64),
        }
    }

    /// A constant integer of `width` bits.
    pub fn integer(&mut self, width: u32, bits: u128) -> Value {
        self.constant(Scalar::Integer(width), bits)
    }

    /// A constant address, size or offset.
    pub fn word(&mut self, value: u64) -> Value {
        self.ins().iconst(types::I64, value as i64)
    }

    /// The bits of `value`, if it is an integer constant.
    pub fn known(&self, value: Value) -> Option<u64> {
        let graph = &self.builder.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            clif::InstructionData::UnaryImm { opcode: clif::Opcode::Iconst, imm } => Some(imm.bits() as u64),
            _ => None,
        }
    }

    /// Calls the C function at `address`.
    pub fn call_native(&mut self, address: *const (), arguments: &[Value], results: &[clif::Type]) -> Values {
        let mut signature = Signature::new(self.convention());
        signature.params.extend(arguments.iter().map(|&argument| AbiParam::new(self.type_of(argument))));
        signature.returns.extend(results.iter().map(|&result| AbiParam::new(result)));
        let (signature, callee) = (self.builder.import_signature(signature), self.word(address as u64));
        let call = self.ins().call_indirect(signature, callee, arguments);
        self.builder.inst_results(call).into()
    }

    /// Ends the block, and the run, with an error that gives `reason`.
    pub fn trap(&mut self, reason: impl Into<String>) {
        let site = Arc::new(Trap::new(self.location, reason.into()));
        let address = self.word(Arc::as_ptr(&site) as u64);
        self.traps.push(site);
        self.call_native(trap::raise as *const (), &[address], &[]);
        self.ins().trap(clif::TrapCode::unwrap_user(1));
    }

    /// Traps where `condition` holds.
    pub fn trap_if(&mut self, condition: Value, reason: &str) {
        let [failed, next] = [(); 2].map(|()| self.builder.create_block());
        self.ins().brif(condition, failed, &[], next, &[]);
        self.builder.set_cold_block(failed);
        self.builder.switch_to_block(failed);
        self.trap(reason);
        self.builder.switch_to_block(next);
    }

    /// `a` where `condition` holds, else `b`.
    pub fn select(&mut self, condition: Value, a: Value, b: Value) -> Value {
        if self.type_of(a) != types::I128 {
            return self.ins().select(condition, a, b);
        }
        // Cranelift would find minima and maxima in whole selections, and cannot compile those at this width.
        let (a, b) = (self.ins().isplit(a), self.ins().isplit(b));
        let (low, high) = (self.select(condition, a.0, b.0), self.select(condition, a.1, b.1));
        self.ins().iconcat(low, high)
    }

    /// What `compute` gives where `condition` holds, and `otherwise` elsewhere.
    pub fn when(
        &mut self,
        condition: Value,
        otherwise: &[Value],
        compute: impl FnOnce(&mut Self) -> Values,
    ) -> Values {
        let [taken, join] = [(); 2].map(|()| self.builder.create_block());
        let results =
            otherwise.iter().map(|&value| self.builder.append_block_param(join, self.type_of(value)));
        let results = results.collect();
        self.ins().brif(condition, taken, &[], join, &block_arguments(otherwise));
        self.builder.switch_to_block(taken);
        let computed = compute(self);
        self.ins().jump(join, &block_arguments(&computed));
        self.builder.switch_to_block(join);
        results
    }
}

/// `values`, as a branch passes them.
pub(super) fn block_arguments(values: &[Value]) -> Vec<clif::BlockArg> {
    values.iter().map(|&value| value.into()).collect()
}
