//! Symbols, and looking them up in symbol tables.

use crate::attributes::{StringAttr, SymbolRefAttr};
use crate::storage::{Declaration, OpKey, SymbolIndex};
use crate::traits::SymbolTable;
use crate::{Attribute, Block, Ir, Op, Placement, Point, Rewriter};

impl Op {
    /// The `sym_name`.
    #[inline]
    pub fn symbol_name(self, ir: &Ir) -> Option<StringAttr> {
        self.raw_symbol_name(ir)?.cast(ir)
    }

    #[inline]
    fn raw_symbol_name(self, ir: &Ir) -> Option<Attribute> {
        let def = self.def(ir);
        match def.symbol_name {
            Some(slot) => self.slots(ir)[slot],
            None if def.is_registered() => self.discardable_dictionary(ir)?.lookup(ir, "sym_name"),
            None => self.attribute(ir, "sym_name"),
        }
    }

    /// The `sym_visibility`: `public`, `private` or `nested`.
    pub fn visibility(self, ir: &Ir) -> &str {
        let written = self.attribute(ir, "sym_visibility").and_then(|value| value.cast::<StringAttr>(ir));
        written.map_or("public", |value| value.value(ir))
    }

    /// The nearest op that is a symbol table, from this one outward.
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<Op> {
        self.ancestors(ir).find(|op| op.has::<SymbolTable>(ir))
    }

    /// The symbol called `name` directly inside this op. Takes constant time.
    pub fn symbol(self, ir: &Ir, name: StringAttr) -> Option<Op> {
        let block = self.regions(ir).next()?.entry(ir)?;
        block.symbol(ir, name).or_else(|| ir.worker.as_ref()?.declared.get(&(self, name)).copied())
    }

    /// The symbol that `reference` names, as seen from this op.
    ///
    /// An unregistered op around this one may be a symbol table, so each is searched on the way out.
    pub fn lookup_symbol(self, ir: &Ir, reference: impl Into<SymbolRefAttr>) -> Option<Op> {
        self.follow_reference(ir, reference.into())
    }

    fn follow_reference(self, ir: &Ir, reference: SymbolRefAttr) -> Option<Op> {
        let (first, nested) = reference.parts(ir);
        for scope in self.ancestors(ir).filter(|op| op.might_have::<SymbolTable>(ir)) {
            if let Some(root) = scope.symbol(ir, first) {
                let descend =
                    |table: Op, &name| table.might_have::<SymbolTable>(ir).then(|| table.symbol(ir, name))?;
                return nested.iter().try_fold(root, descend);
            } else if scope.is_registered(ir) {
                break;
            }
        }
        None
    }

    /// `base`, or `base_0`, `base_1` and so on: the first name that this symbol table lacks.
    ///
    /// `counter` holds the next suffix. Keep it between calls, so that many names take linear time.
    pub fn fresh_symbol_name(self, ir: &Ir, base: &str, counter: &mut usize) -> StringAttr {
        let mut name = StringAttr::get(ir, base);
        while self.symbol(ir, name).is_some() {
            name = StringAttr::get(ir, &format!("{base}_{counter}"));
            *counter += 1;
        }
        name
    }
}

impl Block {
    /// The op of this block that was the latest to be called `name`.
    #[inline]
    fn symbol(self, ir: &Ir, name: StringAttr) -> Option<Op> {
        let body = ir.body(self.body);
        let is_here = |key: &&OpKey| body.ops.get(**key).is_some_and(|op| op.block == self.key());
        let keys = self.symbol_index(ir).get(&name)?.iter().rev().filter(is_here);
        keys.map(|&key| Op::new(self.body, key)).find(|op| op.raw_symbol_name(ir) == Some(*name))
    }

    #[inline]
    pub(crate) fn symbol_index(self, ir: &Ir) -> &SymbolIndex {
        ir.block_data(self).symbols.get_or_init(|| {
            let mut index = SymbolIndex::default();
            for op in self.ops(ir) {
                if let Some(name) = op.symbol_name(ir) {
                    index.entry(name).or_default().push(op.key());
                }
            }
            Box::new(index)
        })
    }
}

impl Rewriter<'_> {
    /// Keeps the index of `op`'s block current, if it has one.
    #[inline]
    pub(crate) fn index_symbol(&mut self, op: Op) {
        let block = op.block(self);
        if self.block_data(block).symbols.get().is_some() {
            self.index_in(block, op);
        }
    }

    fn index_in(&mut self, block: Block, op: Op) {
        if let Some(name) = op.symbol_name(self)
            && let Some(index) = self.ir.body_mut(op.body).blocks[block.key()].symbols.get_mut()
        {
            let ops = index.entry(name).or_default();
            ops.retain(|key| *key != op.key());
            ops.push(op.key());
        }
    }

    /// The symbol `name` in the symbol table nearest to `near`, which `build` creates if it is missing.
    ///
    /// This is how a function pass adds, say, a declaration of `malloc`. Symbols that parallel runs add
    /// merge in source order afterwards, so do not keep the handle beyond the run.
    pub fn declare_symbol<T: Into<Op>>(
        &mut self,
        near: impl Into<Op>,
        name: StringAttr,
        placement: Placement,
        build: impl FnOnce(&mut Self) -> T,
    ) -> Op {
        let near = near.into();
        let table = near.nearest_symbol_table(self).or_else(|| near.ancestors(self).last()).unwrap_or(near);
        if let Some(symbol) = table.symbol(self, name) {
            return symbol;
        }
        let block = table.region(self, 0).entry(self).expect("a symbol table has a block");
        let is_shared = self.owned_body(block.body).is_none();
        let point = match placement {
            _ if is_shared => Point::End(self.root()),
            Placement::Start => Point::Start(block),
            Placement::End => {
                let terminator = block.terminator(self).filter(|op| op.is_registered(self));
                terminator.map_or(Point::End(block), Point::Before)
            }
        };
        let symbol = self.within(point, build).into();
        assert!(symbol.symbol_name(self) == Some(name), "the op built is not called @{}", name.value(self));
        if let Some(worker) = self.ir.worker.as_mut().filter(|_| is_shared) {
            worker.declarations.push(Declaration { table, placement, symbol });
            worker.declared.insert((table, name), symbol);
        }
        symbol
    }
}
