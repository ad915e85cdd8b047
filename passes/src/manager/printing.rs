//! Printing the IR between passes.

use std::sync::{Mutex, PoisonError};

use weft::PrintOptions;
use weft::prelude::*;

use super::{AnyPass, Instrument};

/// Some passes, by name.
#[derive(Clone, Debug)]
pub enum Selection {
    /// Every pass.
    All,
    /// The passes with these names.
    Named(Vec<String>),
}

impl Selection {
    /// Whether it picks no pass.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Named(names) if names.is_empty())
    }

    fn has(&self, pass: &dyn AnyPass) -> bool {
        if let Self::Named(names) = self { names.iter().any(|name| name == pass.name()) } else { true }
    }
}

/// The [`Instrument`] behind `--mlir-print-ir-before` and `--mlir-print-ir-after`.
pub struct IrPrinter {
    /// The passes to print before.
    pub before: Selection,
    /// The passes to print after.
    pub after: Selection,
    /// Whether to print after a pass only if it changed something.
    pub only_after_change: bool,
    /// Whether to print after a pass only if it failed.
    pub only_after_failure: bool,
    /// Whether to print the top-level op, not the one that the pass runs on.
    pub whole_module: bool,
    /// How to print.
    pub options: PrintOptions,
    sink: Box<dyn Fn(String) + Send + Sync>,
    /// The text of the op before the pass that is running. A pass may undo its own edits, so only the
    /// text can tell whether it changed anything.
    earlier: Mutex<String>,
}

impl IrPrinter {
    /// A printer that selects no pass, and hands each dump to `sink`.
    pub fn new(sink: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self {
            before: Selection::Named(Vec::new()),
            after: Selection::Named(Vec::new()),
            only_after_change: false,
            only_after_failure: false,
            whole_module: false,
            options: PrintOptions::default(),
            sink: Box::new(sink),
            earlier: Mutex::default(),
        }
    }

    fn dump(&self, heading: String, op: Op, ir: &Ir) {
        let symbol = op.symbol_name(ir).map(|name| format!(": @{}", name.value(ir))).unwrap_or_default();
        let scope =
            if self.whole_module { format!(" ('{}' operation{symbol})", op.name(ir)) } else { String::new() };
        let shown = op.ancestors(ir).last().filter(|_| self.whole_module).unwrap_or(op);
        let local_scope = self.options.local_scope || shown.parent_op(ir).is_some();
        let text = shown.to_text(ir, &PrintOptions { local_scope, ..self.options.clone() });
        (self.sink)(format!("// -----// IR Dump {heading}{scope} //----- //\n{text}"));
    }

    /// Remembers the text of `op`, and says whether it differs from the one before.
    fn differs(&self, op: Op, ir: &Ir) -> bool {
        let text =
            op.to_text(ir, &PrintOptions { generic: true, locations: true, ..PrintOptions::default() });
        let mut earlier = self.earlier.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *earlier, text) != *earlier
    }
}

impl Instrument for IrPrinter {
    fn before(&self, pass: &dyn AnyPass, op: Op, ir: &Ir) {
        if self.only_after_change && self.after.has(pass) {
            self.differs(op, ir);
        }
        if self.before.has(pass) {
            self.dump(format!("Before {} ({})", pass.title(), pass.name()), op, ir);
        }
    }

    fn after(&self, pass: &dyn AnyPass, op: Op, ir: &Ir, outcome: &Result) {
        let is_notable = || !self.only_after_failure && (!self.only_after_change || self.differs(op, ir));
        if self.after.has(pass) && (outcome.is_err() || is_notable()) {
            let verdict = if outcome.is_err() { " Failed" } else { "" };
            self.dump(format!("After {}{verdict} ({})", pass.title(), pass.name()), op, ir);
        }
    }
}
