//! Ops that say something of the whole module.

use weft::prelude::*;

use crate::llvm::*;

/// Options for the linker's command line.
#[op(name = "llvm.linker_options", traits(AtModuleLevel), format = "$options attr-dict")]
pub struct LinkerOptions {
    options: ArrayOf<StringAttr>,
}

/// Settings that all the modules of a program must agree on.
#[op(name = "llvm.module_flags", traits(AtModuleLevel), format = "$flags attr-dict")]
pub struct ModuleFlags {
    flags: ArrayOf<ModuleFlagAttr>,
}

/// The op is directly inside a symbol table that is isolated from above.
pub enum AtModuleLevel {}

impl OpTrait for AtModuleLevel {
    const VERIFY: Option<weft::declare::VerifyFn> = Some(|op, ir| {
        let is_module =
            |parent: Op| parent.might_have::<SymbolTable>(ir) && parent.might_have::<IsolatedFromAbove>(ir);
        ensure!(op.parent_op(ir).is_none_or(is_module), "must be directly inside a module");
        Ok(())
    });
}

op_families! {
    pub(in crate::llvm) const OPS = [LinkerOptions, ModuleFlags];

    #[implements(SymbolUser)]
    #[verify]
    struct { priorities: ArrayOf<i32>, data: ArrayAttr } for [
        /// The functions to call when the module is loaded, lowest priority first.
        GlobalCtors "llvm.mlir.global_ctors"
            (format = "`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict")
            { ctors: ArrayOf<FlatSymbolRefAttr> },
        /// The functions to call when the module is unloaded, highest priority first.
        GlobalDtors "llvm.mlir.global_dtors"
            (format = "`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict")
            { dtors: ArrayOf<FlatSymbolRefAttr> },
    ]
}

macro_rules! structor_checks {
    ($($view:ident $functions:ident),*) => {$(
        impl Verify for $view {
            fn verify(self, ir: &Ir) -> Result {
                let [functions, priorities, data] =
                    [self.$functions(ir), self.priorities(ir), self.data(ir)].map(|list| list.elements(ir));
                let is_even = functions.len() == priorities.len() && functions.len() == data.len();
                ensure!(is_even, "needs a priority and data for each function");
                let is_data = |entry: &Attribute| entry.is::<FlatSymbolRefAttr>(ir) || entry.is::<ZeroAttr>(ir);
                ensure!(data.iter().all(is_data), "takes only symbols and #llvm.zero as data");
                Ok(())
            }
        }

        impl SymbolUser for $view {
            fn verify_symbol_uses(self, ir: &Ir) -> Result {
                verify_defined(ir, *self, self.$functions(ir))
            }
        }
    )*};
}
structor_checks!(GlobalCtors ctors, GlobalDtors dtors);

fn verify_defined(ir: &Ir, op: Op, functions: ArrayAttr) -> Result {
    for name in functions.elements(ir).iter().filter_map(|name| name.cast::<FlatSymbolRefAttr>(ir)) {
        let function = op.lookup_symbol(ir, name).and_then(|symbol| symbol.cast::<Func>(ir));
        let is_defined = function.is_some_and(|function| !function.is_declaration(ir));
        ensure!(is_defined, "names '{}', which is not an LLVM function with a body", name.name(ir).value(ir));
    }
    Ok(())
}
