//! The settings of a [`Jit`].

use std::path::PathBuf;
use std::sync::Arc;

use weft_passes::coroutines::{DynamicAllocasToHeap, SplitCoroutines};
use weft_passes::manager::PassManager;
use weft_passes::prelude::*;
use weft_passes::to_llvm::LowerToLlvm;
use weft_runtime::{Options, Output, Runtime};

use super::Jit;
use super::executable::Executable;
use super::host::{Callback, FromScalars, HostFunction};
use super::libraries::Libraries;
use super::machine::Target;

/// How to compile and run a module.
#[derive(Clone, Default)]
#[must_use]
pub struct JitBuilder {
    options: Options,
    skips_optimization: bool,
    libraries: Vec<PathBuf>,
    callbacks: Vec<Arc<Callback>>,
}

impl JitBuilder {
    /// Defines `name`, which the module may declare. It must match the declaration.
    ///
    /// Tasks may call it on any thread. If it panics, the call into the module returns an error.
    pub fn function<Arguments: FromScalars>(
        mut self,
        name: &str,
        function: impl HostFunction<Arguments>,
    ) -> Self {
        self.callbacks.push(Arc::new(Callback::new(name, function)));
        self
    }

    /// Loads a shared library, whose symbols the module may declare.
    pub fn shared_library(mut self, path: impl Into<PathBuf>) -> Self {
        self.libraries.push(path.into());
        self
    }

    /// Sets how many threads run the module's tasks. The default, 0, is one for each core.
    pub fn threads(mut self, count: usize) -> Self {
        self.options.threads = count;
        self
    }

    /// Keeps what the module prints through the runtime for [`Jit::take_output`].
    pub fn capture_output(mut self) -> Self {
        self.options.output = Output::Capture;
        self
    }

    /// Sets whether Cranelift optimises the code. It does at first.
    pub fn optimize(mut self, optimizes: bool) -> Self {
        self.skips_optimization = !optimizes;
        self
    }

    /// Lowers `module` in place from whatever stage it is at, compiles it, and runs its global constructors.
    pub fn compile(self, ir: &mut Ir, module: Module) -> Result<Jit> {
        let Self { options, skips_optimization, libraries, callbacks } = self;
        let (target, libraries) = (Target::host(!skips_optimization)?, Libraries::open(&libraries)?);
        lower(ir, module)?;
        let mut executable = Executable::compile(ir, module, &target, &libraries, &callbacks)?;
        let constructors = std::mem::take(&mut executable.constructors);
        let destructors = std::mem::take(&mut executable.destructors);
        let mut jit = Jit {
            runtime: Runtime::new(options),
            options,
            earlier_output: Vec::new(),
            executable,
            entrances: Map::default(),
            _callbacks: callbacks,
            libraries,
            target,
            cx: ir.context().clone(),
        };
        jit.run_procedures(&constructors).map_err(|error| error.or_at(ir, module.location(ir)))?;
        // Only what has been constructed is destroyed.
        jit.executable.destructors = destructors;
        Ok(jit)
    }
}

/// The code generator trusts its input, so that is verified going in and coming out.
fn lower(ir: &mut Ir, module: Module) -> Result {
    weft_ir::verify(ir, *module)?;
    let pipeline = Pipeline::new().include(LowerToLlvm::default());
    let pipeline = pipeline.pass(SplitCoroutines::default()).pass(DynamicAllocasToHeap::default());
    PassManager::default().verify_each(false).run(&pipeline, module, &mut ir.rewriter())?;
    weft_ir::verify(ir, *module)
}
