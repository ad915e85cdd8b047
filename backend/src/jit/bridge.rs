//! The small functions between Rust and compiled code. They move values between the C convention
//! and a list of `u128` slots, so that Rust needs no function type for each signature.

use cranelift_codegen::ir::{self as clif, AbiParam, InstBuilder, Value, types};
use weft_ir::Result;

use super::abi::{Abi, Callee};
use super::host::Callback;
use super::machine::{Assembler, Code};
use super::scalar::{Address, Emitter, Scalar, Values};

const SLOT_SIZE: u32 = size_of::<u128>() as u32;

/// Calls the function at an address with the arguments in the slots, and leaves its results there.
pub(super) type Entrance = unsafe extern "C" fn(function: usize, slots: *mut u128);

/// Compiles the [`Entrance`] to functions that `abi` describes.
pub(super) fn entrance(assembler: &mut Assembler, abi: &Abi) -> Result<Code> {
    let mut signature = clif::Signature::new(assembler.target.convention());
    signature.params = vec![AbiParam::new(types::I64); 2];
    assembler.assemble(signature, |e| {
        let (parameters, scalars) = (e.start(), abi.scalars());
        let (function, slots) = (parameters[0], parameters[1]);
        let arguments = load_slots(e, &scalars.parameters, slots);
        let results = abi.call(e, Callee::Pointer(function), &arguments);
        store_slots(e, &scalars.results, &results, slots);
        e.ins().return_(&[]);
        Ok(())
    })
}

/// Compiles a function that `abi` describes, and that calls `callback`.
pub(super) fn exit(assembler: &mut Assembler, abi: &Abi, callback: &Callback) -> Result<Code> {
    assembler.assemble(abi.signature(assembler.target.convention()), |e| {
        let (arguments, scalars) = (abi.enter(e).concat(), &callback.signature);
        let slots = e.stack_space(scalars.slot_count() as u32 * SLOT_SIZE, SLOT_SIZE);
        store_slots(e, &scalars.parameters, &arguments, slots);
        let receiver = e.word(std::ptr::from_ref(callback) as u64);
        e.call_native(Callback::invoke as *const (), &[receiver, slots], &[]);
        let results = load_slots(e, &scalars.results, slots);
        abi.leave(e, &results);
        Ok(())
    })
}

fn addresses(slots: Value) -> impl Iterator<Item = Address> {
    (0..).map(move |index| Address::from(slots).plus(index * SLOT_SIZE))
}

fn load_slots(e: &mut Emitter, scalars: &[Scalar], slots: Value) -> Values {
    scalars.iter().zip(addresses(slots)).map(|(&scalar, address)| e.load(scalar, address)).collect()
}

fn store_slots(e: &mut Emitter, scalars: &[Scalar], values: &[Value], slots: Value) {
    for ((scalar, &value), address) in scalars.iter().zip(values).zip(addresses(slots)) {
        let bits = e.bits_of(value);
        let slot = e.regroup(&[bits], scalar.width(), 128, 1);
        e.store(Scalar::Integer(128), slot[0], address);
    }
}
