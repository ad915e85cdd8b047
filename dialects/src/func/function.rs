//! Functions, and returning from them.

use weft::prelude::*;

use crate::{cf, memref};

/// A function: `func.func @double(%x: i32) -> i32 { ... }`. One with no body is a declaration.
#[op(name = "func.func", default_dialect = "func", build(sym_name, function_type), syntax, verify)]
#[traits(IsolatedFromAbove, Symbol, AutomaticAllocationScope)]
#[implements(Function, Inlinable)]
pub struct Func {
    sym_name: SymbolName,
    function_type: TypeOf<FunctionType>,
    sym_visibility: Option<StringAttr>,
    arg_attrs: Option<ArrayAttr>,
    res_attrs: Option<ArrayAttr>,
    no_inline: bool,
    body: Region,
}

impl Func {
    /// The function `name` of the symbol table nearest to `near`, which gets a private declaration if it
    /// has no such symbol. The result is the name to call.
    pub fn declare(
        rw: &mut Rewriter,
        near: impl Into<Op>,
        name: &str,
        parameters: &[Type],
        results: &[Type],
    ) -> FlatSymbolRefAttr {
        let name = StringAttr::get(rw, name);
        rw.declare_symbol(near, name, Placement::End, |rw| {
            Self::build(rw, name, FunctionType::get(rw, parameters, results)).make_private(rw)
        });
        FlatSymbolRefAttr::get(rw, name)
    }

    /// Hides the function from other modules.
    pub fn make_private(self, rw: &mut Rewriter) -> Self {
        rw.set_attribute(self, "sym_visibility", StringAttr::get(rw, "private"));
        self
    }

    /// The first block; `None` for a declaration.
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        self.body(ir).entry(ir)
    }

    /// The value of the parameter at `index`. The function must have a body.
    pub fn argument(self, ir: &Ir, index: usize) -> Value {
        self.entry(ir).expect("a declaration has no arguments").argument(ir, index)
    }
}

impl Inlinable for Func {
    fn is_exact(self, ir: &Ir) -> bool {
        // Lowering may give it a linkage that lets another definition win.
        self.attribute(ir, "llvm.linkage").is_none()
    }

    fn may_inline(self, ir: &Ir, call: Op) -> bool {
        // Copied into a loop, a stack buffer would be allocated anew on each trip and never given back.
        let runs_once =
            call.block(ir).is_entry(ir) && call.parent_op(ir).is_some_and(|op| op.is::<FunctionOp>(ir));
        !self.no_inline(ir)
            && call.attribute(ir, "no_inline").is_none()
            && crate::async_::allows_inlining(*self, ir, call)
            && (runs_once || !self.walk(ir).any(|op| op.is::<memref::Alloca>(ir)))
    }

    fn can_branch(self, _: &Ir) -> bool {
        true
    }

    fn build_branch(self, rw: &mut Rewriter, target: Block, values: &[Value]) {
        cf::Br::build(rw, target, values);
    }
}

impl Verify for Func {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_visibility(ir)
    }
}

/// Ends a function, with its results: `return %x : i32`.
#[op(name = "func.return", traits(Pure, Terminator, ReturnLike, HasParent<Func>), verify)]
#[format("attr-dict ($values^ `:` type($values))?")]
pub struct Return {
    values: Variadic<Operand>,
}

impl Verify for Return {
    fn verify(self, ir: &Ir) -> Result {
        let Some(func) = self.parent_op(ir).and_then(|parent| parent.cast::<Func>(ir)) else { return Ok(()) };
        verify_types(
            ir,
            "operand",
            self.operand_types(ir),
            "its function",
            func.function_type(ir).results(ir),
        )
    }
}
