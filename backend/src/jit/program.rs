//! The symbols of a module, as its functions see them.

use weft_dialects::llvm::{self, Linkage};
use weft_ir::prelude::*;

use super::libraries::Libraries;

/// Where a symbol of the module is.
#[derive(Clone, Copy)]
pub(super) enum Symbol {
    /// It is the compiled function of this number.
    Compiled(u32),
    Address(usize),
    /// It is wherever this `llvm.mlir.alias` points.
    Alias(Op),
}

/// What the functions of a module need to know of it while they are compiled.
pub(super) struct Program<'a> {
    pub ir: &'a Ir,
    pub module: Module,
    pub libraries: &'a Libraries,
    pub symbols: Map<StringAttr, Symbol>,
}

impl Program<'_> {
    /// Where the symbol called `name` is. One that the module only declares is looked for outside it.
    pub fn symbol(&self, name: StringAttr) -> Result<Symbol> {
        if let Some(&symbol) = self.symbols.get(&name) {
            return Ok(symbol);
        }
        let (ir, declaration) = (self.ir, self.module.symbol(self.ir, name));
        let function =
            declaration.and_then(|op| op.cast::<llvm::Func>(ir)).map(|function| function.linkage(ir));
        let linkage = function.or_else(|| Some(declaration?.cast::<llvm::Global>(ir)?.linkage(ir)));
        match self.library_symbol(name.value(ir)) {
            Err(_) if linkage == Some(Linkage::ExternWeak) => Ok(Symbol::Address(0)),
            found => found.map(Symbol::Address),
        }
    }

    pub fn library_symbol(&self, name: &str) -> Result<usize> {
        self.libraries.find(name).ok_or_else(|| {
            let message =
                format_args!("needs '{name}', which is not in the module, the runtime or a loaded library");
            Diagnostic::new(message).note("a library that defines it can be loaded with `--shared-libs`")
        })
    }
}
