//! Turning Cranelift's IR into machine code, and loading that into executable memory.

use std::sync::{Arc, Mutex};

use cranelift_codegen::CodegenError;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{self as clif, LibCall};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{ArenaMemoryProvider, JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, ModuleReloc, ModuleRelocTarget, default_libcall_names};
use weft_ir::{Diagnostic, Map, Result};

use super::abi::{self, THUNKS};
use super::scalar::Emitter;
use super::trap::Trap;

fn failure(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format_args!("could not make machine code: {error}"))
}

/// The host's processor and conventions.
#[derive(Clone)]
pub(super) struct Target(OwnedTargetIsa);

impl Target {
    pub fn host(optimize: bool) -> Result<Self> {
        if !cfg!(all(unix, target_endian = "little", any(target_arch = "x86_64", target_arch = "aarch64"))) {
            return Err(super::unsupported("code for this system: it needs Unix on x86-64 or AArch64"));
        }
        let mut flags = settings::builder();
        for (name, value) in [
            ("opt_level", if optimize { "speed" } else { "none" }),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
            ("enable_llvm_abi_extensions", "true"),
            ("unwind_info", "false"),
            // A large frame must not step over the guard page at the end of the stack.
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ] {
            flags.set(name, value).map_err(failure)?;
        }
        let processor = cranelift_native::builder().map_err(failure)?;
        Ok(Self(processor.finish(settings::Flags::new(flags)).map_err(failure)?))
    }

    pub fn convention(&self) -> CallConv {
        self.0.default_call_conv()
    }
}

/// The machine code of one function, not yet loaded.
pub(super) struct Code {
    bytes: Vec<u8>,
    alignment: u32,
    relocations: Vec<ModuleReloc>,
    traps: Vec<Arc<Trap>>,
}

/// Compiles functions one after another, in the same buffers.
pub(super) struct Assembler {
    pub target: Target,
    compiler: cranelift_codegen::Context,
    builder: FunctionBuilderContext,
}

impl Assembler {
    pub fn new(target: &Target) -> Self {
        let (compiler, builder) = (cranelift_codegen::Context::new(), FunctionBuilderContext::new());
        Self { target: target.clone(), compiler, builder }
    }

    /// Compiles the function that `write` emits.
    pub fn assemble(
        &mut self,
        signature: clif::Signature,
        write: impl FnOnce(&mut Emitter) -> Result,
    ) -> Result<Code> {
        let isa = &*self.target.0;
        self.compiler.clear();
        self.compiler.func.signature = signature;
        let mut emitter = Emitter::new(FunctionBuilder::new(&mut self.compiler.func, &mut self.builder));
        if let Err(error) = write(&mut emitter) {
            self.builder = FunctionBuilderContext::new();
            return Err(error);
        }
        let Emitter { mut builder, traps, .. } = emitter;
        builder.seal_all_blocks();
        builder.finalize(isa.frontend_config());
        // The optimiser can make 128-bit instructions that the code generator lacks, so keep a way back.
        let graph = &self.compiler.func.dfg;
        let is_wide = graph.values().any(|value| graph.value_type(value) == clif::types::I128);
        let original = is_wide.then(|| self.compiler.func.clone());
        let mut outcome =
            self.compiler.compile(isa, &mut ControlPlane::default()).map(drop).map_err(|error| error.inner);
        if let (Err(CodegenError::Unsupported(_)), Some(original)) = (&outcome, original) {
            self.compiler = cranelift_codegen::Context::for_function(original);
            let compiled = self.compiler.compile(&*Target::host(false)?.0, &mut ControlPlane::default());
            outcome = compiled.map(drop).map_err(|error| error.inner);
        }
        outcome.map_err(failure)?;
        let buffer = &self.compiler.compiled_code().expect("compiling succeeded").buffer;
        let relocate =
            |relocation| ModuleReloc::from_mach_reloc(relocation, &self.compiler.func, FuncId::from_u32(0));
        let relocations = buffer.relocs().iter().map(relocate).collect();
        Ok(Code { bytes: buffer.data().to_vec(), alignment: buffer.alignment, relocations, traps })
    }
}

/// Functions in executable memory, which is freed with this.
pub(super) struct Loaded {
    /// The address of each function.
    pub addresses: Vec<usize>,
    pub traps: Vec<Arc<Trap>>,
    /// Only dropping touches it; the lock makes it `Sync`.
    memory: Mutex<Option<JITModule>>,
}

impl Loaded {
    /// Loads `functions`, which call each other by their positions in the list.
    pub fn new(
        target: &Target,
        mut functions: Vec<Code>,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Result<Self> {
        let count = functions.len();
        add_thunks(&mut functions);
        // One reservation keeps every function within reach of a relative call. The slack is for
        // alignment, and for the veneers that AArch64 may put after each call.
        let size =
            functions.iter().map(|code| code.bytes.len() + 32 * code.relocations.len() + 256).sum::<usize>();
        let mut builder = JITBuilder::with_isa(target.0.clone(), default_libcall_names());
        builder.memory_provider(Box::new(
            ArenaMemoryProvider::new_with_size(size + (1 << 16)).map_err(failure)?,
        ));
        for call in functions.iter().flat_map(Code::library_calls) {
            let name = default_libcall_names()(call);
            let address = find(&name).ok_or_else(|| failure(format_args!("no library defines '{name}'")))?;
            builder.symbol(name, address as *const u8);
        }
        let mut module = JITModule::new(builder);
        let signature = module.make_signature();
        for code in &functions {
            let id = module.declare_anonymous_function(&signature).map_err(failure)?;
            let alignment = code.alignment.max(32).into();
            module.define_function_bytes(id, alignment, &code.bytes, &code.relocations).map_err(failure)?;
        }
        module.finalize_definitions().map_err(failure)?;
        let addresses =
            (0..count as u32).map(|id| module.get_finalized_function(FuncId::from_u32(id)) as usize);
        let traps = functions.into_iter().flat_map(|code| code.traps).collect();
        Ok(Self { addresses: addresses.collect(), traps, memory: Mutex::new(Some(module)) })
    }
}

impl Code {
    /// The routines that Cranelift calls for instructions that the processor lacks.
    fn library_calls(&self) -> impl Iterator<Item = LibCall> {
        self.relocations.iter().filter_map(|relocation| match relocation.name {
            ModuleRelocTarget::LibCall(call) => Some(call),
            _ => None,
        })
    }
}

/// Appends the thunks that `functions` name, and makes those names ordinary function numbers.
fn add_thunks(functions: &mut Vec<Code>) {
    let (first, mut numbers, mut thunks) = (functions.len(), Map::default(), Vec::new());
    for relocation in functions.iter_mut().flat_map(|code| &mut code.relocations) {
        if let ModuleRelocTarget::User { namespace: THUNKS, index: offset } = relocation.name {
            let number = *numbers.entry(offset).or_insert_with(|| {
                let bytes = abi::variadic_thunk(offset);
                thunks.push(Code { bytes, alignment: 1, relocations: Vec::new(), traps: Vec::new() });
                first + thunks.len() - 1
            });
            relocation.name = ModuleRelocTarget::user(abi::FUNCTIONS, number as u32);
        }
    }
    functions.append(&mut thunks);
}

impl Drop for Loaded {
    fn drop(&mut self) {
        if let Ok(Some(module)) = self.memory.get_mut().map(Option::take) {
            // SAFETY: a call borrows the owner of this code until every task that it started has ended.
            unsafe { module.free_memory() };
        }
    }
}
