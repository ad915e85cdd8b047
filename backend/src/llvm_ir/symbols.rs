//! What comes before the functions: the target, types, comdats, globals and aliases.

use weft_dialects::dlti::DataLayoutSpecAttr;
use weft_dialects::llvm::{self, Linkage, UnnamedAddr, Visibility};
use weft_ir::DenseMap;
use weft_ir::prelude::*;

use super::constants::Constant;
use super::data_layout::data_layout;
use super::writer::{Hole, Name, Piece, Quoted, Spelling, SymbolRef, Typed, Writer};

/// The place of a module's op that is no function, in the order that LLVM prints them.
pub(super) fn rank(ir: &Ir, op: Op) -> Option<usize> {
    let order = [llvm::Comdat::DEF, llvm::Global::DEF, llvm::Alias::DEF, llvm::IFunc::DEF];
    order.iter().position(|&def| std::ptr::eq(def, op.def(ir)))
}

impl Writer<'_> {
    /// Writes the start of the file, which defines `structs`.
    pub(super) fn header(mut self, structs: Vec<llvm::StructType>) -> Result<Piece> {
        let (ir, module) = (self.ir, self.shared.module);
        self.put("; ModuleID = 'LLVMDialectModule'\nsource_filename = \"LLVMDialectModule\"\n");
        let text = |name| module.attribute(ir, name).and_then(|text| text.cast::<StringAttr>(ir));
        let layout = match (text("llvm.data_layout"), DataLayoutSpecAttr::on(ir, module)) {
            (None, Some(spec)) => Some(StringAttr::get(ir, &data_layout(ir, spec)?)),
            (written, _) => written,
        };
        for (field, text) in [("datalayout", layout), ("triple", text("llvm.target_triple"))] {
            text.into_iter()
                .for_each(|text| _ = self.put("target ").put(field).put(" = ").put(text).put("\n"));
        }
        let lines = module.attribute(ir, "llvm.module_asm").and_then(|lines| lines.cast::<ArrayAttr>(ir));
        for line in lines.map_or(&[][..], |lines| lines.elements(ir)) {
            match line.cast::<StringAttr>(ir) {
                Some(line) => self.put("module asm ").put(line).put("\n"),
                None => self.fail("needs strings in 'llvm.module_asm'"),
            };
        }
        self.struct_definitions(structs);
        self.check(module).map(|()| self.piece)
    }

    /// Writes the ops of the module that are not functions.
    pub(super) fn module_level(mut self, ops: &[Op]) -> Result<Piece> {
        let ir = self.ir;
        let mut comdats = Set::default();
        self.put_if(!ops.is_empty(), "\n");
        for &op in ops {
            match op.def(ir).name {
                _ if let Some(global) = op.cast(ir) => self.global(global)?,
                _ if let Some(alias) = op.cast(ir) => self.alias(alias)?,
                _ if let Some(ifunc) = op.cast(ir) => self.ifunc(ifunc),
                "llvm.comdat" => {
                    for selector in op.find_all::<llvm::ComdatSelector>(ir) {
                        if !comdats.insert(selector.sym_name(ir)) {
                            return Err(selector.error(ir, "has the name of a selector in another comdat"));
                        }
                        self.put(Name("$", selector.sym_name(ir))).put(" = comdat ");
                        self.put(selector.comdat(ir).name()).put("\n");
                    }
                }
                "llvm.mlir.global_ctors"
                | "llvm.mlir.global_dtors"
                | "llvm.linker_options"
                | "llvm.module_flags" => {}
                "builtin.module" => _ = self.fail("is inside another, but an LLVM IR file holds one module"),
                _ => _ = self.unsupported(),
            }
            self.check(op)?;
        }
        for list in ["ctors", "dtors"] {
            self.structors(ops, list)?;
        }
        Ok(self.piece)
    }

    pub(super) fn unsupported(&mut self) -> &mut Self {
        self.fail("has no counterpart in LLVM IR here: lower it first, as `weft-opt --lower-to-llvm` does")
    }

    /// Writes the words that say who sees a symbol, each with a space after it.
    pub(super) fn linkage(
        &mut self,
        linkage: Linkage,
        is_dso_local: bool,
        visibility: Visibility,
    ) -> &mut Self {
        let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
        self.word(linkage).put_if(is_dso_local && !is_local, "dso_local ");
        if is_local { self } else { self.word(visibility) }
    }

    /// Writes a case and a space, unless it is the first of its enumeration.
    pub(super) fn word(&mut self, case: impl Enumeration) -> &mut Self {
        if case.bits() == 0 { self } else { self.put(case.name()).put(" ") }
    }

    fn addressing(&mut self, is_thread_local: bool, unnamed: UnnamedAddr) -> &mut Self {
        self.put_if(is_thread_local, "thread_local ").word(unnamed)
    }

    /// Writes the section, comdat and alignment of a global or function, each after `lead`.
    pub(super) fn placement(&mut self, op: Op, lead: &str) -> &mut Self {
        let ir = self.ir;
        if let Some(section) = op.attribute(ir, "section").and_then(|name| name.cast::<StringAttr>(ir)) {
            self.put(lead).put("section ").put(section);
        }
        let selector = op.attribute(ir, "comdat").and_then(|name| name.cast::<SymbolRefAttr>(ir));
        if let Some(&name) = selector.and_then(|selector| selector.nested(ir).last()) {
            self.put(lead).put("comdat(").put(Name("$", name)).put(")");
        }
        let alignment = op.attribute(ir, "alignment").and_then(|bytes| bytes.cast::<IntegerAttr>(ir));
        self.alignment(lead, alignment.map(|bytes| bytes.value(ir) as u64))
    }

    /// Computes the ops of an initializer, and returns its result.
    fn initializer(&mut self, region: Region) -> Result<Option<Value>> {
        let ir = self.ir;
        self.values = DenseMap::default();
        for op in region.ops(ir).filter(|op| !op.is::<llvm::Return>(ir)) {
            let constant = self.fold(op, false);
            let constant =
                constant.ok_or_else(|| op.error(ir, "gives no constant that LLVM IR can write"))?;
            self.values.insert(op.result_at(ir, 0), Spelling::Constant(constant));
        }
        Ok(llvm::initial_value(ir, region))
    }

    fn global(&mut self, global: llvm::Global) -> Result {
        let ir = self.ir;
        let (ty, linkage, attribute) = (global.global_type(ir), global.linkage(ir), global.value(ir));
        let computed = self.initializer(global.initializer(ir))?;
        let is_declared = linkage == Linkage::External && computed.is_none() && attribute.is_none();
        self.put(SymbolRef(global.sym_name(ir))).put(" = ").put_if(is_declared, "external ");
        self.linkage(linkage, global.dso_local(ir), global.linker_visibility(ir));
        self.addressing(global.thread_local(ir), global.unnamed_addr(ir));
        self.address_space("", global.addr_space(ir) as u32).put_if(global.addr_space(ir) != 0, " ");
        self.put_if(global.externally_initialized(ir), "externally_initialized ");
        self.put(if global.constant(ir) { "constant " } else { "global " }).put(ty);
        match (computed, attribute) {
            _ if is_declared || linkage == Linkage::ExternWeak => &mut *self,
            (Some(value), _) => self.put(" ").put(value),
            (_, Some(value)) => self.put(" ").unchecked_constant(value, ty),
            _ if linkage == Linkage::Common => self.put(" ").constant(&Constant::Zero, ty),
            _ => self.put(" undef"),
        };
        self.placement(*global, ", ");
        for &variable in global.dbg_exprs(ir).map_or(&[][..], |all| all.elements(ir)) {
            self.put(", !dbg ").put(Hole::Node(variable));
        }
        self.passthrough(global.target_specific_attrs(ir)).put("\n");
        Ok(())
    }

    fn alias(&mut self, alias: llvm::Alias) -> Result {
        let ir = self.ir;
        let address = self.initializer(alias.initializer(ir))?;
        self.put(SymbolRef(alias.sym_name(ir))).put(" = ");
        self.linkage(alias.linkage(ir), alias.dso_local(ir), alias.linker_visibility(ir));
        self.addressing(alias.thread_local(ir), alias.unnamed_addr(ir));
        self.put("alias ").put(alias.alias_type(ir)).put(", ");
        // LLVM reads the expression of an alias without its type.
        match address.filter(|&address| matches!(self.known(address), Some(Constant::Expression(..)))) {
            Some(expression) => self.put(expression),
            None => self.list(address.map(Typed)),
        };
        self.put("\n");
        Ok(())
    }

    fn ifunc(&mut self, ifunc: llvm::IFunc) {
        let ir = self.ir;
        self.put(SymbolRef(ifunc.sym_name(ir))).put(" = ");
        self.linkage(ifunc.linkage(ir), ifunc.dso_local(ir), ifunc.linker_visibility(ir));
        self.word(ifunc.unnamed_addr(ir)).put("ifunc ").put(ifunc.i_func_type(ir)).put(", ");
        self.put(ifunc.resolver_type(ir)).put(" ").put(SymbolRef(ifunc.resolver(ir).name(ir))).put("\n");
    }

    /// Writes the entries of all the ops that have the property `list`, as one array.
    fn structors(&mut self, ops: &[Op], list: &str) -> Result {
        const ENTRY: &str = "{ i32, ptr, ptr }";
        let (ir, name) = (self.ir, format!("llvm.mlir.global_{list}"));
        let ops: Vec<Op> = ops.iter().copied().filter(|op| op.name(ir) == name).collect();
        let Some(&first) = ops.first() else { return Ok(()) };
        let column = |name| {
            let arrays = ops.iter().filter_map(move |op| op.attribute(ir, name)?.cast::<ArrayAttr>(ir));
            arrays.flat_map(|array| array.elements(ir)).map(|&value| Constant::of(ir, value))
        };
        let count = column(list).count();
        self.put(format_args!("@llvm.global_{list} = appending global [{count} x {ENTRY}] "));
        self.put(if count == 0 { "zeroinitializer" } else { "[" });
        self.separated(
            column("priorities").zip(column(list)).zip(column("data")),
            |w, ((priority, function), data)| {
                w.put(ENTRY).put(" { i32 ").constant(&priority, Type::I32).put(", ptr ");
                w.constant(&function, llvm::ptr(ir)).put(", ptr ").constant(&data, llvm::ptr(ir)).put(" }");
            },
        );
        self.put_if(count > 0, "]").put("\n").check(first)
    }

    /// Writes ` "key"="value"`, or ` "key"` for an empty value.
    pub(super) fn string_attribute(&mut self, key: &[u8], value: &[u8]) -> &mut Self {
        self.put(" ").put(Quoted(key));
        if value.is_empty() { self } else { self.put("=").put(Quoted(value)) }
    }
}
