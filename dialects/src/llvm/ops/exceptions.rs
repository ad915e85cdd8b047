//! Calls that may unwind, and the blocks that they unwind to.

use std::ops::Range;

use weft::prelude::*;

use super::branches::{parse_edge, print_edge, verify_weights};
use super::call_syntax::{Head, parse_keyword, print_head, print_keyword, print_rest};
use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![Landingpad, Resume];

impl Branch for Invoke {
    fn forwarded(self, ir: &Ir, successor: usize) -> Range<usize> {
        self.operand_field(ir, 1 + successor)
    }

    fn set_forwarded(self, rw: &mut Rewriter, successor: usize, values: &[Value]) {
        rw.set_operand_field(*self, 1 + successor, values);
    }
}

impl Syntax for Invoke {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_keyword::<CConv>(p, state, "CConv", None)?;
        let head = Head::parse(p, state)?;
        let normal = p.expect("to").and_then(|()| parse_edge(p, state))?;
        let unwind = p.expect("unwind").and_then(|()| parse_edge(p, state))?;
        head.parse_rest(p, state, &[normal, unwind])
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        print_keyword(p, self.convention(ir));
        print_head(p, ir, *self, self.target(ir), self.argument_range(ir));
        print_edge(p.put(" to "), ir, *self, 0, self.forwarded(ir, 0));
        print_edge(p.put(" unwind "), ir, *self, 1, self.forwarded(ir, 1));
        print_rest(p, ir, *self, self.argument_range(ir));
    }
}

impl Verify for Invoke {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_call(ir)?;
        let first = self.unwind_dest(ir).first_op(ir);
        ensure!(
            first.is_some_and(|op| op.is::<Landingpad>(ir)),
            "must unwind to a block that starts with a landing pad"
        );
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

/// Where unwinding arrives. A clause that is an array is a filter, and any other a type to catch.
#[op(name = "llvm.landingpad", build(clauses, cleanup, res), syntax, verify)]
pub struct Landingpad {
    clauses: Variadic<Operand<Compatible>>,
    cleanup: bool,
    res: OpResult<Compatible>,
}

impl Landingpad {
    /// The word that leads a clause of type `ty`.
    pub fn clause_keyword(cx: &Context, ty: Type) -> &'static str {
        if ty.is::<ArrayType>(cx) { "filter" } else { "catch" }
    }
}

impl Syntax for Landingpad {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        if p.eat("cleanup") {
            state.set(p.context(), "cleanup", Attribute::unit(p.context()));
        }
        while p.eat("(") {
            if !p.eat("filter") {
                p.expect("catch")?;
            }
            let (clause, ty) = (p.operand()?, p.colon_type()?);
            state.operands.push(p.resolve(clause, ty)?);
            p.expect(")")?;
        }
        p.attr_dict(state)?;
        p.colon_type().map(|ty| state.result_types.push(ty))
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(if self.cleanup(ir) { " cleanup " } else { " " });
        for clause in self.operands(ir) {
            let ty = clause.ty(ir);
            p.put("(").put(Self::clause_keyword(ir, ty)).put(" ").put(clause).put(" : ").put(ty).put(") ");
        }
        p.attr_dict(self, ir, &["cleanup"]).put(": ").put(self.res(ir).ty(ir));
    }
}

impl Verify for Landingpad {
    fn verify(self, ir: &Ir) -> Result {
        let has_personality =
            self.enclosing::<Func>(ir).is_none_or(|function| function.personality(ir).is_some());
        ensure!(has_personality, "must be in a function that has a personality");
        ensure!(self.cleanup(ir) || self.operands(ir).len() > 0, "needs a clause or 'cleanup'");
        for (index, clause) in
            self.operands(ir).enumerate().filter(|entry| !entry.1.ty(ir).is::<ArrayType>(ir))
        {
            let source =
                clause.defined_by::<Bitcast>(ir).and_then(|cast| cast.operands(ir).next()).unwrap_or(clause);
            let is_constant =
                source.defining_op(ir).is_some_and(|op| op.is::<AddressOf>(ir) || op.is::<Zero>(ir));
            ensure!(is_constant, "needs the address of a symbol, or null, for clause #{index}");
        }
        Ok(())
    }
}

/// Goes on unwinding, with what a landing pad gave.
#[op(name = "llvm.resume", traits(Terminator), format = "$value attr-dict `:` type($value)")]
pub struct Resume {
    value: Operand<Compatible>,
}

pub(super) fn verify_exception_types(ir: &Ir, function: Func) -> Result {
    let mut types = function.body(ir).ops(ir).filter_map(|op| match op {
        _ if op.is::<Landingpad>(ir) => op.result_types(ir).next(),
        _ if op.is::<Resume>(ir) => op.operand_types(ir).next(),
        _ => None,
    });
    let first = types.next();
    ensure!(types.all(|ty| Some(ty) == first), "needs one type for all its landing pads and resumes");
    Ok(())
}
