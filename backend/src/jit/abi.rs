//! How values cross a call: the host's C convention, as LLVM applies it.
//!
//! A struct or array is passed as its members. It is returned likewise while the result registers
//! last, and otherwise through a hidden pointer.

use std::sync::Arc;

use cranelift_codegen::ir::{
    self as clif, AbiParam, ArgumentPurpose, ExtFuncData, ExternalName, InstBuilder, UserExternalName, Value,
    types,
};
use cranelift_codegen::isa::CallConv;
use weft_ir::types::FloatKind;

use super::Signature;
use super::scalar::{Emitter, Scalar, Values};
use super::shape::{Row, Shape};

pub(super) const IS_X86: bool = cfg!(target_arch = "x86_64");
const INTEGER_ARGUMENT_REGISTERS: u32 = if IS_X86 { 6 } else { 8 };
const FLOAT_ARGUMENT_REGISTERS: u32 = 8;
const INTEGER_RESULT_REGISTERS: u32 = 2;
const FLOAT_RESULT_REGISTERS: usize = if IS_X86 { 2 } else { 4 };

/// The namespace of the names of compiled functions. The index is the function's number.
pub(super) const FUNCTIONS: u32 = 0;
/// The namespace of the names of [`variadic_thunk`]s. The index is the thunk's argument.
pub(super) const THUNKS: u32 = 1;

/// What a call goes to.
#[derive(Clone, Copy)]
pub(super) enum Callee {
    /// The compiled function of this number.
    Compiled(u32),
    Pointer(Value),
}

/// What a parameter's attributes change in the way that it is passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    Plain,
    /// `signext`.
    SignExtended,
    /// `sret`: the pointer to where the result goes.
    ResultPointer,
    /// `byval`: the pointer to this many bytes, which the call copies.
    Copied(u32),
}

/// A parameter or the result.
#[derive(Clone)]
pub(super) struct Parameter {
    pub shape: Arc<Shape>,
    pub passing: Passing,
}

/// The way to call functions of one type.
#[derive(Clone)]
pub(super) struct Abi {
    pub parameters: Vec<Parameter>,
    pub result: Parameter,
    /// For a variadic call, how many of the parameters the callee names.
    pub named: Option<usize>,
}

/// The float or vector register that C carries all of `row` in, unless its scalars go as they are.
fn carrier(row: &Row) -> Option<clif::Type> {
    let is_bits = matches!(row.scalar, Scalar::Float(_)) && !row.scalar.register().is_float();
    let is_vector = row.is_vector && row.scalar.width() >= 8;
    match row.count as u32 * row.scalar.width() {
        16 if is_bits => Some(types::F32),
        64 if is_vector => Some(types::F64),
        128 if is_bits || is_vector => Some(types::I64X2),
        _ => None,
    }
}

impl Parameter {
    fn registers(&self) -> Vec<AbiParam> {
        let register = |row: &Row| match (self.passing, carrier(row)) {
            (Passing::ResultPointer, _) => vec![AbiParam::special(types::I64, ArgumentPurpose::StructReturn)],
            (Passing::Copied(size), _) => {
                vec![AbiParam::special(types::I64, ArgumentPurpose::StructArgument(size.next_multiple_of(8)))]
            }
            (_, Some(carrier)) => vec![AbiParam::new(carrier)],
            (passing, None) => {
                let register = AbiParam::new(row.scalar.register());
                let register = match passing {
                    _ if register.value_type.bits() >= 32 => register,
                    Passing::SignExtended => register.sext(),
                    _ => register.uext(),
                };
                vec![register; row.count]
            }
        };
        self.shape.rows.iter().flat_map(register).collect()
    }

    fn pack(&self, e: &mut Emitter, values: &[Value], registers: &mut Vec<Value>) {
        for (row, values) in self.shape.split(values) {
            let Some(carrier) = carrier(row) else {
                registers.extend(values);
                continue;
            };
            let bits: Values = values.iter().map(|&value| e.bits_of(value)).collect();
            let words =
                e.regroup(&bits, row.scalar.width(), carrier.lane_bits(), carrier.lane_count() as usize);
            registers.push(match carrier {
                types::F32 => e.with_bits(Scalar::Float(FloatKind::F32), words[0]),
                types::F64 => e.with_bits(Scalar::Float(FloatKind::F64), words[0]),
                _ => {
                    let low = e.ins().splat(carrier, words[0]);
                    e.ins().insertlane(low, words[1], 1)
                }
            });
        }
    }

    fn unpack(&self, e: &mut Emitter, registers: &mut impl Iterator<Item = Value>) -> Values {
        let mut values = Values::new();
        for row in &self.shape.rows {
            let Some(carrier) = carrier(row) else {
                values.extend(registers.take(row.count).map(|value| e.wrap(row.scalar.width(), value)));
                continue;
            };
            let register = registers.next().expect("the signature has a register for each row");
            let words: Values = match carrier {
                types::I64X2 => (0..2).map(|lane| e.ins().extractlane(register, lane)).collect(),
                _ => Values::from_elem(e.bits_of(register), 1),
            };
            let bits = e.regroup(&words, carrier.lane_bits(), row.scalar.width(), row.count);
            values.extend(bits.into_iter().map(|bits| e.with_bits(row.scalar, bits)));
        }
        values
    }
}

impl Abi {
    /// The scalars that go in and come out.
    pub fn scalars(&self) -> Signature {
        let parameters = self.parameters.iter().flat_map(|parameter| &parameter.shape.scalars).copied();
        Signature { parameters: parameters.collect(), results: self.result.shape.scalars.clone() }
    }

    /// Whether code that another compiler made passes every value as this does.
    pub fn is_portable(&self) -> bool {
        let mut rows =
            self.parameters.iter().chain([&self.result]).flat_map(|parameter| &parameter.shape.rows);
        rows.all(|row| {
            carrier(row).is_some() || !(row.is_vector || row.scalar == Scalar::Float(FloatKind::F80))
        })
    }

    fn returns_in_memory(&self) -> bool {
        let registers = self.result.registers().into_iter().map(|register| register.value_type);
        let (integers, floats): (Vec<_>, Vec<_>) = registers.partition(|register| register.is_int());
        let words: u32 = integers.iter().map(|register| register.bits().div_ceil(64)).sum();
        words > INTEGER_RESULT_REGISTERS || floats.len() > FLOAT_RESULT_REGISTERS
    }

    pub fn signature(&self, convention: CallConv) -> clif::Signature {
        let mut signature = clif::Signature::new(convention);
        if self.returns_in_memory() {
            signature.params.push(AbiParam::special(types::I64, ArgumentPurpose::StructReturn));
        } else {
            signature.returns = self.result.registers();
        }
        signature.params.extend(self.parameters.iter().flat_map(Parameter::registers));
        signature
    }

    /// Starts the body of a function, and returns the values of each parameter.
    pub fn enter(&self, e: &mut Emitter) -> Vec<Values> {
        let mut registers = e.start().into_iter().skip(self.returns_in_memory().into());
        self.parameters.iter().map(|parameter| parameter.unpack(e, &mut registers)).collect()
    }

    /// Returns `values` from a function that was [entered](Self::enter).
    pub fn leave(&self, e: &mut Emitter, values: &[Value]) {
        let mut registers = Vec::new();
        if self.returns_in_memory() {
            let pointer = e.builder.func.special_param(ArgumentPurpose::StructReturn);
            self.result.shape.store(e, values, pointer.expect("the signature has a result pointer").into());
        } else {
            self.result.pack(e, values, &mut registers);
        }
        e.ins().return_(&registers);
    }

    /// Calls `callee` with the values of all the parameters, and returns those of the result.
    pub fn call(&self, e: &mut Emitter, mut callee: Callee, mut arguments: &[Value]) -> Values {
        let shape = &self.result.shape;
        let space = self.returns_in_memory().then(|| e.stack_space(shape.size, shape.alignment));
        let mut registers = Vec::from_iter(space);
        let mut first_unnamed = None;
        for (index, parameter) in self.parameters.iter().enumerate() {
            first_unnamed = first_unnamed.or((self.named == Some(index)).then_some(registers.len()));
            let own =
                arguments.split_off(..parameter.shape.scalars.len()).expect("each parameter has values");
            parameter.pack(e, own, &mut registers);
        }
        let mut signature = self.signature(e.convention());
        if self.named.is_some() && IS_X86 {
            callee = route_through_thunk(e, callee, &mut signature, &mut registers);
        } else if let Some(first) = first_unnamed.filter(|_| signature.call_conv == CallConv::AppleAarch64) {
            move_to_stack(e, first, &mut signature, &mut registers);
        }
        let signature = e.builder.import_signature(signature);
        let call = match callee {
            Callee::Pointer(pointer) => e.ins().call_indirect(signature, pointer, &registers),
            Callee::Compiled(index) => {
                let function = import(e, FUNCTIONS, index, signature);
                e.ins().call(function, &registers)
            }
        };
        match space {
            Some(space) => shape.load(e, space.into()),
            None => {
                let results = e.builder.inst_results(call).to_vec();
                self.result.unpack(e, &mut results.into_iter())
            }
        }
    }
}

impl Callee {
    /// The function's address.
    pub fn address(self, e: &mut Emitter) -> Value {
        match self {
            Self::Pointer(pointer) => pointer,
            Self::Compiled(index) => address_of(e, FUNCTIONS, index),
        }
    }
}

fn import(e: &mut Emitter, namespace: u32, index: u32, signature: clif::SigRef) -> clif::FuncRef {
    let name = e.builder.func.declare_imported_user_function(UserExternalName { namespace, index });
    let name = ExternalName::user(name);
    e.builder.import_function(ExtFuncData { name, signature, colocated: true, patchable: false })
}

fn address_of(e: &mut Emitter, namespace: u32, index: u32) -> Value {
    let signature = e.builder.import_signature(clif::Signature::new(e.convention()));
    let function = import(e, namespace, index, signature);
    e.ins().func_addr(types::I64, function)
}

/// The integer registers that `parameters` leave free, and the bytes of stack that they take.
fn occupancy(parameters: &[AbiParam]) -> (u32, u32) {
    let (mut integers, mut floats, mut stack) = (INTEGER_ARGUMENT_REGISTERS, FLOAT_ARGUMENT_REGISTERS, 0u32);
    for parameter in parameters {
        let (ty, size) = (parameter.value_type, parameter.value_type.bytes().max(8));
        match parameter.purpose {
            ArgumentPurpose::StructArgument(size) => stack += size,
            ArgumentPurpose::StructReturn if !IS_X86 => {}
            _ if ty.is_int() && integers >= size / 8 => integers -= size / 8,
            _ if !ty.is_int() && floats > 0 => floats -= 1,
            _ => stack = stack.next_multiple_of(size) + size,
        }
    }
    (integers, stack)
}

/// Fills the free integer registers, so that integers added later go on the stack. Returns the
/// bytes of stack in use.
fn exhaust_registers(e: &mut Emitter, signature: &mut clif::Signature, registers: &mut Vec<Value>) -> u32 {
    let (free, stack) = occupancy(&signature.params);
    signature.params.extend((0..free).map(|_| AbiParam::new(types::I64)));
    registers.extend((0..free).map(|_| e.word(0)));
    stack
}

/// On x86-64 a variadic callee reads in `al` how many vector registers may hold arguments, and
/// Cranelift cannot set that. So the call goes to a thunk that does, and that finds the true callee
/// in one more stack argument, which the callee never looks at.
fn route_through_thunk(
    e: &mut Emitter,
    callee: Callee,
    signature: &mut clif::Signature,
    registers: &mut Vec<Value>,
) -> Callee {
    let offset = exhaust_registers(e, signature, registers);
    signature.params.push(AbiParam::new(types::I64));
    registers.push(callee.address(e));
    Callee::Pointer(address_of(e, THUNKS, offset))
}

/// The code of the thunk whose target is the stack argument at `offset`.
pub(super) fn variadic_thunk(offset: u32) -> Vec<u8> {
    const MOV_AL: u8 = 0xb0;
    const JMP_THROUGH_RSP_PLUS: [u8; 3] = [0xff, 0xa4, 0x24];
    const RETURN_ADDRESS: u32 = 8;
    let set_count = [MOV_AL, FLOAT_ARGUMENT_REGISTERS as u8];
    [&set_count[..], &JMP_THROUGH_RSP_PLUS, &(RETURN_ADDRESS + offset).to_le_bytes()].concat()
}

/// Apple's AArch64 convention passes every unnamed argument on the stack, in whole words.
fn move_to_stack(e: &mut Emitter, first: usize, signature: &mut clif::Signature, registers: &mut Vec<Value>) {
    let unnamed = registers.split_off(first);
    signature.params.truncate(first);
    exhaust_registers(e, signature, registers);
    for value in unnamed {
        let pieces: Values = match e.type_of(value) {
            types::I64X2 => (0..2).map(|lane| e.ins().extractlane(value, lane)).collect(),
            _ => Values::from_elem(e.bits_of(value), 1),
        };
        let (width, count) = (e.type_of(pieces[0]).bits(), e.type_of(value).bits().div_ceil(64));
        registers.extend(e.regroup(&pieces, width, 64, count as usize));
        signature.params.extend((0..count).map(|_| AbiParam::new(types::I64)));
    }
}
