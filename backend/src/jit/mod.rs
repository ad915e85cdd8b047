//! Compiling a module with Cranelift, and running it in this process.
//!
//! ```
//! use weft_backend::jit::Jit;
//! use weft_ir::prelude::*;
//!
//! let source = "
//!   func.func private @twice(i32) -> i32
//!   func.func @twice_sum(%a: i32, %b: i32) -> i32 {
//!     %sum = arith.addi %a, %b : i32
//!     %result = call @twice(%sum) : (i32) -> i32
//!     return %result : i32
//!   }";
//! let mut ir = Ir::new(&Context::new(weft_dialects::all()));
//! let module = weft_parser::parse(&mut ir, source)?;
//! let mut jit = Jit::builder().function("twice", |x: i32| 2 * x).compile(&mut ir, module)?;
//! let answer: i32 = jit.call("twice_sum", (20, 1))?;
//! assert_eq!(answer, 42);
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! A module is trusted as a shared library is: it can read and write all of the host's memory.

#![allow(unsafe_code)]

mod abi;
mod bridge;
mod builder;
mod constant;
mod executable;
mod function;
mod globals;
mod host;
mod layouts;
mod libraries;
mod machine;
#[cfg(feature = "tensors")]
mod model;
mod program;
mod scalar;
mod shape;
mod signature;
mod trap;

use std::collections::hash_map;
use std::fmt::Display;
use std::sync::Arc;

pub use builder::JitBuilder;
pub use host::{FromScalars, HostFunction, IntoScalars, Signature};
#[cfg(feature = "tensors")]
pub use model::{Model, tensor_of_attribute};
pub use scalar::Scalar;
use weft_ir::prelude::{Context, Diagnostic, Ir, Map, Module, Result};
pub use weft_runtime::exit_on_stack_overflow;
#[cfg(feature = "tensors")]
pub use weft_runtime::tensor;
use weft_runtime::{Options, Runtime};

use self::bridge::Entrance;
use self::executable::{Entry, Executable};
use self::host::Callback;
use self::libraries::Libraries;
use self::machine::{Assembler, Loaded, Target};

/// A compiled module, with its own globals, threads and count of live objects.
pub struct Jit {
    // Fields drop in order: the threads must stop before the code and what it points at are freed.
    runtime: Runtime,
    options: Options,
    /// What runtimes that have failed had captured.
    earlier_output: Vec<u8>,
    executable: Executable,
    /// The way into each function that has been called, by the function's address.
    entrances: Map<usize, Loaded>,
    _callbacks: Vec<Arc<Callback>>,
    libraries: Libraries,
    target: Target,
    cx: Context,
}

impl Jit {
    /// Compiles `module` with the default settings. See [`JitBuilder::compile`].
    pub fn compile(ir: &mut Ir, module: Module) -> Result<Self> {
        Self::builder().compile(ir, module)
    }

    /// The default settings, to change before compiling.
    pub fn builder() -> JitBuilder {
        JitBuilder::default()
    }

    /// Calls the function `name`, and waits for it and for every task that it starts.
    ///
    /// `arguments` is one value or a tuple, and `Output` is a tuple for several results. It is an
    /// error if they do not match the function, or if the program traps, fails an assertion or deadlocks.
    pub fn call<Output: FromScalars>(&mut self, name: &str, arguments: impl IntoScalars) -> Result<Output> {
        fn signature_of<Arguments: IntoScalars, Output: IntoScalars>(_: &Arguments) -> Signature {
            Signature::of::<Arguments, Output>()
        }
        let (expected, mut bits) = (signature_of::<_, Output>(&arguments), Vec::new());
        arguments.write(&mut bits);
        Ok(Output::read(&mut self.call_scalars(name, &expected, bits)?.into_iter()))
    }

    /// The scalars that the function `name` takes and returns.
    pub fn signature(&self, name: &str) -> Result<Signature> {
        Ok(self.entry(name)?.abi.scalars())
    }

    /// The same as [`call`](Self::call), for a function whose signature is known only at run time.
    /// Each scalar is in the low bits of a `u128`.
    pub fn call_scalars(
        &mut self,
        name: &str,
        signature: &Signature,
        mut bits: Vec<u128>,
    ) -> Result<Vec<u128>> {
        let Entry { address, abi, location } = self.entry(name)?.clone();
        let actual = abi.scalars();
        if actual != *signature || bits.len() != actual.parameters.len() {
            let message = format_args!("'{name}' is {actual}, but was called as {signature}");
            return Err(Diagnostic::error(&self.cx, location, message));
        }
        let entrance = match self.entrances.entry(address) {
            hash_map::Entry::Occupied(known) => known.into_mut(),
            hash_map::Entry::Vacant(place) => {
                let code = bridge::entrance(&mut Assembler::new(&self.target), &abi)?;
                place.insert(Loaded::new(&self.target, vec![code], |name| self.libraries.find(name))?)
            }
        };
        // SAFETY: that code was compiled as an `Entrance`.
        let entrance = unsafe { std::mem::transmute::<usize, Entrance>(entrance.addresses[0]) };
        bits.resize(actual.slot_count(), 0);
        let slots = bits.as_mut_ptr();
        // SAFETY: the entrance was made for this function, and there is a slot for each scalar.
        self.run(|| unsafe { entrance(address, slots) }).map_err(|error| error.or_at(&self.cx, location))?;
        bits.truncate(actual.results.len());
        Ok(bits)
    }

    /// Runs `work` on the module's runtime, where counted objects can be made and dropped, and then
    /// every task that is left.
    pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> Result<T> {
        self.runtime.run(work).map_err(|failure| {
            // A runtime that has failed runs nothing more, so later calls get a new one.
            let failed = std::mem::replace(&mut self.runtime, Runtime::new(self.options));
            self.earlier_output.extend(failed.take_output());
            let raised: Vec<_> =
                self.executable.code.traps.iter().filter_map(|trap| trap.take_error(&self.cx)).collect();
            trap::explain(failure, raised)
        })
    }

    /// Runs the module's global destructors, once. Dropping does so too, but cannot report a failure.
    pub fn finish(&mut self) -> Result {
        let destructors = std::mem::take(&mut self.executable.destructors);
        self.run_procedures(&destructors)
    }

    /// How many tokens, values, groups and other counted objects the module has made and not freed.
    pub fn live_objects(&self) -> i64 {
        self.runtime.live_objects()
    }

    /// What the module has printed since the last call, if its [output is captured](JitBuilder::capture_output).
    pub fn take_output(&mut self) -> Vec<u8> {
        [std::mem::take(&mut self.earlier_output), self.runtime.take_output()].concat()
    }

    fn entry(&self, name: &str) -> Result<&Entry> {
        self.executable.entries.get(name).ok_or_else(|| {
            let mut known: Vec<&str> = self.executable.entries.keys().map(String::as_str).collect();
            known.sort_unstable();
            Diagnostic::new(format_args!("the module defines no function called '{name}'"))
                .suggest(name, known)
        })
    }

    fn run_procedures(&mut self, addresses: &[usize]) -> Result {
        // SAFETY: each is the address of a function that takes and returns nothing.
        let call = |&address: &usize| unsafe { std::mem::transmute::<usize, extern "C" fn()>(address)() };
        if addresses.is_empty() { Ok(()) } else { self.run(|| addresses.iter().for_each(call)) }
    }
}

impl Drop for Jit {
    fn drop(&mut self) {
        _ = self.finish();
    }
}

/// The error for something that Cranelift has no way to express.
fn unsupported(what: impl Display) -> Diagnostic {
    Diagnostic::new(format_args!("cannot be run by the JIT, which does not support {what}"))
        .note("compile it with LLVM instead: `weft-opt --lower-to-llvm | weft-translate --mlir-to-llvmir | clang -x ir -`")
}
