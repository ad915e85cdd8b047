//! Compiling a whole module of the `llvm` dialect.

use std::sync::Arc;

use memmap2::MmapMut;
use rayon::prelude::*;
use weft_dialects::llvm::{self, Linkage};
use weft_ir::prelude::*;

use super::abi::Abi;
use super::function::Translation;
use super::globals::{Globals, Patch};
use super::host::Callback;
use super::libraries::Libraries;
use super::machine::{Assembler, Code, Loaded, Target};
use super::program::{Program, Symbol};
use super::shape::Shapes;
use super::{bridge, unsupported};

/// With fewer ops than this, starting threads costs more than it saves.
const OPS_WORTH_THREADS: usize = 1000;

/// A function to compile.
enum Unit<'a> {
    Defined(llvm::Func),
    /// One that the module declares and the host defines.
    Hosted(llvm::Func, &'a Callback),
    /// The one that completes the globals.
    Patches(Vec<Patch>),
}

/// A function that the host can call.
#[derive(Clone)]
pub(super) struct Entry {
    pub address: usize,
    pub abi: Arc<Abi>,
    pub location: Location,
}

/// A module in memory, ready to start.
pub(super) struct Executable {
    pub code: Loaded,
    pub entries: Map<String, Entry>,
    /// The addresses of the procedures to run first, and last, in order.
    pub constructors: Vec<usize>,
    pub destructors: Vec<usize>,
    _globals: MmapMut,
}

impl Executable {
    pub fn compile(
        ir: &Ir,
        module: Module,
        target: &Target,
        libraries: &Libraries,
        callbacks: &[Arc<Callback>],
    ) -> Result<Self> {
        let mut program = Program { ir, module, libraries, symbols: Map::default() };
        let (mut units, variables) = program.collect(callbacks)?;
        let Globals { memory, addresses, patches } = Globals::new(ir, &variables)?;
        let places = variables
            .iter()
            .zip(addresses)
            .map(|(global, address)| (global.sym_name(ir), Symbol::Address(address)));
        program.symbols.extend(places);
        let patcher = (!patches.is_empty()).then_some(units.len());
        units.extend(patcher.map(|_| Unit::Patches(patches)));

        let (functions, abis): (Vec<_>, Vec<_>) = program.compile_all(&units, target)?.into_iter().unzip();
        let code = Loaded::new(target, functions, |name| libraries.find(name))?;
        let entries = units.iter().zip(abis).zip(&code.addresses).filter_map(|((unit, abi), &address)| {
            let Unit::Defined(function) = unit else { return None };
            let entry = Entry { address, abi: abi.into(), location: function.location(ir) };
            Some((function.sym_name(ir).value(ir).to_owned(), entry))
        });
        let patcher = patcher.map(|number| code.addresses[number]);
        let constructors = patcher.into_iter().chain(program.listed("ctors", &code)?).collect();
        let destructors = program.listed("dtors", &code)?.into_iter().rev().collect();
        Ok(Self { entries: entries.collect(), code, constructors, destructors, _globals: memory })
    }
}

impl<'a> Program<'a> {
    /// Numbers the functions to compile, and finds the variables to make room for.
    fn collect(&mut self, callbacks: &'a [Arc<Callback>]) -> Result<(Vec<Unit<'a>>, Vec<llvm::Global>)> {
        let (ir, mut units, mut variables) = (self.ir, Vec::new(), Vec::new());
        let callbacks: Map<&str, &Callback> =
            callbacks.iter().map(|callback| (&*callback.name, &**callback)).collect();
        for op in self.module.body(ir).ops(ir) {
            if let Some(function) = op.cast::<llvm::Func>(ir) {
                let name = function.sym_name(ir);
                let unit = match callbacks.get(name.value(ir)) {
                    _ if !function.is_declaration(ir) => Unit::Defined(function),
                    Some(callback) => Unit::Hosted(function, callback),
                    None => continue,
                };
                self.symbols.insert(name, Symbol::Compiled(units.len() as u32));
                units.push(unit);
            } else if let Some(global) = op.cast::<llvm::Global>(ir) {
                if global.thread_local(ir) {
                    return Err(unsupported("a thread-local variable").or_on(ir, op));
                }
                let is_external = matches!(global.linkage(ir), Linkage::External | Linkage::ExternWeak);
                let is_declaration =
                    is_external && global.value(ir).is_none() && global.initializer(ir).is_empty(ir);
                variables.extend((!is_declaration).then_some(global));
            } else if let Some(alias) = op.cast::<llvm::Alias>(ir) {
                self.symbols.insert(alias.sym_name(ir), Symbol::Alias(op));
            } else if op.is::<llvm::IFunc>(ir) {
                return Err(unsupported("this op").or_on(ir, op));
            } else if !op.name(ir).starts_with("llvm.") && !op.is::<Module>(ir) {
                return Err(op.error(ir, "has no lowering to the 'llvm' dialect"));
            }
        }
        Ok((units, variables))
    }

    fn compile_all(&self, units: &[Unit], target: &Target) -> Result<Vec<(Code, Abi)>> {
        let tools = || (Assembler::new(target), Shapes::default());
        let compile = |(assembler, shapes): &mut _, unit| self.compile(unit, assembler, shapes);
        if self.ir.is_threaded() && self.module.walk(self.ir).nth(OPS_WORTH_THREADS).is_some() {
            // Collecting first makes the error that is reported the earliest, on any number of threads.
            units.par_iter().map_init(tools, compile).collect::<Vec<_>>().into_iter().collect()
        } else {
            let mut tools = tools();
            units.iter().map(|unit| compile(&mut tools, unit)).collect()
        }
    }

    fn compile(&self, unit: &Unit, assembler: &mut Assembler, shapes: &mut Shapes) -> Result<(Code, Abi)> {
        let (ir, convention) = (self.ir, assembler.target.convention());
        let (owner, abi) = match *unit {
            Unit::Defined(function) | Unit::Hosted(function, _) => {
                (*function, Abi::of_function(ir, shapes, function)?)
            }
            Unit::Patches(_) => (*self.module, Abi::of_procedure()),
        };
        let signature = abi.signature(convention);
        let code = match unit {
            Unit::Defined(function) => assembler
                .assemble(signature, |e| Translation::new(self, shapes, e, &abi).function(function.body(ir))),
            Unit::Patches(patches) => {
                assembler.assemble(signature, |e| Translation::new(self, shapes, e, &abi).patches(patches))
            }
            Unit::Hosted(function, callback) => {
                let (declared, given) = (abi.scalars(), &callback.signature);
                if declared != *given || function.function_type(ir).is_variadic(ir) {
                    return Err(owner.error(
                        ir,
                        format_args!("is declared as {declared}, but the host's function is {given}"),
                    ));
                }
                bridge::exit(assembler, &abi, callback)
            }
        };
        Ok((code.map_err(|error| error.or_on(ir, owner))?, abi))
    }

    /// The functions in the module's lists of `kind`, which is `ctors` or `dtors`, by rising priority.
    fn listed(&self, kind: &str, code: &Loaded) -> Result<Vec<usize>> {
        let (ir, mut functions) = (self.ir, Vec::new());
        for op in self
            .module
            .body(ir)
            .ops(ir)
            .filter(|op| op.is::<llvm::GlobalCtors>(ir) || op.is::<llvm::GlobalDtors>(ir))
        {
            let list = |name| {
                op.attribute(ir, name)
                    .and_then(|list| list.cast::<ArrayAttr>(ir))
                    .map_or(&[][..], |list| list.elements(ir))
            };
            let names = list(kind).iter().filter_map(|name| name.cast::<FlatSymbolRefAttr>(ir));
            for (name, priority) in names.zip(list("priorities")) {
                let address = match self.symbol(name.name(ir)).map_err(|error| error.or_on(ir, op))? {
                    Symbol::Compiled(number) => code.addresses[number as usize],
                    Symbol::Address(address @ 1..) => address,
                    _ => return Err(op.error(ir, "must list functions that exist")),
                };
                functions
                    .push((priority.cast::<IntegerAttr>(ir).map(|priority| priority.value(ir)), address));
            }
        }
        functions.sort_by_key(|&(priority, _)| priority);
        Ok(functions.into_iter().map(|(_, address)| address).collect())
    }
}
