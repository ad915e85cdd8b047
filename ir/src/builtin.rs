//! The ops of the `builtin` dialect.

use crate::prelude::*;

/// The dialect that every context has.
pub const DIALECT: Dialect =
    Dialect { ops: ops![Module, UnrealizedConversionCast], ..Dialect::new("builtin") };

/// A unit of compilation, and a symbol table: `module @name { ... }`.
#[op(name = "builtin.module", default_dialect = "builtin", build(), syntax, verify)]
#[traits(IsolatedFromAbove, SymbolTable, Symbol, NoRegionArguments, NoTerminator, GraphRegions)]
pub struct Module {
    sym_name: Option<SymbolName>,
    sym_visibility: Option<StringAttr>,
    #[blocks(1)]
    body_region: Region,
}

impl Module {
    /// Creates a module with an empty block, and moves the rewriter into it.
    pub fn create(rw: &mut Rewriter) -> Self {
        let module = Self::build(rw);
        let block = rw.append_block(module.body_region(rw), &[]);
        rw.at(Point::End(block));
        module
    }

    /// The block that holds the module's ops.
    pub fn body(self, ir: &Ir) -> Block {
        self.body_region(ir).entry(ir).expect("a module has a block")
    }

    /// The symbol called `name`, if it is a `T`.
    pub fn lookup<T: OpView>(self, ir: &Ir, name: &str) -> Option<T> {
        self.symbol(ir, StringAttr::get(ir, name))?.cast(ir)
    }
}

impl Syntax for Module {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        if p.peek() == TokenKind::Symbol {
            let name = p.symbol_name()?;
            state.set(p.context(), "sym_name", name);
        }
        p.attr_dict_with_keyword(state)?;
        let region = p.region(&[])?;
        p.with_rewriter(&mut |rw| _ = region.entry(rw).unwrap_or_else(|| rw.append_block(region, &[])));
        state.regions.push(region);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        if let Some(name) = self.sym_name(ir) {
            p.put(" ").symbol_name(name);
        }
        p.attr_dict_with_keyword(self, ir, &["sym_name"])
            .put(" ")
            .region(self.body_region(ir), RegionStyle::FULL);
    }
}

impl Verify for Module {
    fn verify(self, ir: &Ir) -> Result {
        for (name, _) in self.discardable_attributes(ir) {
            let name = name.value(ir);
            ensure!(
                name.contains('.'),
                "can only contain attributes with dialect-prefixed names, found: '{name}'"
            );
        }
        Ok(())
    }
}

/// Stands between values whose types a conversion has changed and ops that it has not reached yet.
#[op(name = "builtin.unrealized_conversion_cast", traits(Pure), fold, verify)]
#[format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")]
pub struct UnrealizedConversionCast {
    inputs: Variadic<Operand>,
    outputs: Variadic<OpResult>,
}

impl Verify for UnrealizedConversionCast {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.results(ir).len() > 0, "needs at least one result");
        Ok(())
    }
}

impl Fold for UnrealizedConversionCast {
    /// A cast to the same types, or back to those of the cast before it, does nothing.
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let inputs_if_same = |cast: Self| {
            let is_same = cast.operand_types(ir).eq(self.result_types(ir));
            is_same.then(|| Folded::Each(cast.operands(ir).map(Folded::Value).collect()))
        };
        inputs_if_same(self).or_else(|| {
            let earlier = self.operands(ir).next()?.defined_by::<Self>(ir)?;
            (earlier != self && earlier.results(ir).eq(self.operands(ir))).then(|| inputs_if_same(earlier))?
        })
    }
}
