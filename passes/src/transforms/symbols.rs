//! `symbol-dce` and `symbol-privatize`.

use crate::analysis::SymbolFinder;
use crate::prelude::*;

/// Erases the symbols that are hidden from other modules and that nothing live names.
#[pass(name = "symbol-dce")]
pub struct SymbolDCE {}

impl Pass for SymbolDCE {
    type Anchor = Op;

    fn run(&self, table: Op, rw: &mut Rewriter) -> Result {
        ensure!(table.has::<SymbolTable>(rw), "is no symbol table, so 'symbol-dce' cannot run on it");
        erase_dead_symbols(table, rw, |_, _| true);
        Ok(())
    }
}

/// Erases the dead symbols inside `root`, of those that `may_erase` allows.
pub(super) fn erase_dead_symbols(root: Op, rw: &mut Rewriter, may_erase: impl Fn(Op, &Ir) -> bool) {
    let ir: &Ir = rw;
    // Whether no op outside `root` can name what is in `table`.
    let is_hidden = |table: Op| {
        let mut path = table.ancestors(ir).take_while(|&op| Some(op) != root.parent_op(ir));
        path.any(|op| {
            op.parent_op(ir).is_none() || op.symbol_name(ir).is_none() || op.visibility(ir) == "private"
        })
    };
    let is_discardable = |op: Op| {
        op.has::<Symbol>(ir)
            && op.parent_op(ir).is_some_and(|table| match op.visibility(ir) {
                "nested" => is_hidden(table),
                other => other == "private" && table.has::<SymbolTable>(ir),
            })
            && may_erase(op, ir)
    };
    let (mut finder, mut live, mut candidates) = (SymbolFinder::default(), Set::default(), Vec::new());
    let mut pending = vec![root];
    while let Some(op) = pending.pop() {
        finder.for_each(ir, op, |symbol| {
            if live.insert(symbol) && symbol != root && root.contains(ir, symbol) && is_discardable(symbol) {
                pending.push(symbol);
            }
        });
        for child in op.regions(ir).flat_map(|region| region.ops(ir)) {
            if is_discardable(child) { &mut candidates } else { &mut pending }.push(child);
        }
    }
    candidates.retain(|op| !live.contains(op) && op.is_unused(ir));
    rw.erase_ops(&candidates);
}

/// Makes the symbols of a symbol table private.
#[pass(name = "symbol-privatize")]
pub struct SymbolPrivatize {
    /// The names of the symbols to leave as they are.
    pub exclude: Vec<String>,
}

impl Pass for SymbolPrivatize {
    type Anchor = Op;

    fn run(&self, table: Op, rw: &mut Rewriter) -> Result {
        let excluded: Set<StringAttr> = self.exclude.iter().map(|name| StringAttr::get(rw, name)).collect();
        let is_picked = |op: &Op| {
            op.has::<Symbol>(rw) && op.symbol_name(rw).is_some_and(|name| !excluded.contains(&name))
        };
        for symbol in
            table.regions(rw).flat_map(|region| region.ops(rw)).filter(is_picked).collect::<Vec<_>>()
        {
            rw.set_attribute(symbol, "sym_visibility", StringAttr::get(rw, "private"));
        }
        Ok(())
    }
}
