//! Functions that suspend where a plain one would block.

use weft::prelude::*;

use super::{TokenType, ValueOrToken, payload_of};

/// A function that runs on its caller's thread until an await makes it wait, and returns its token and
/// values at once: `async.func @f(%x: f32) -> !async.value<f32> { ... }`.
///
/// Its results are a token, values, or a token and then values.
#[op(name = "async.func", default_dialect = "async", build(sym_name, function_type), syntax, verify)]
#[traits(IsolatedFromAbove, Symbol, AutomaticAllocationScope)]
#[implements(Function)]
pub struct Func {
    sym_name: SymbolName,
    function_type: TypeOf<FunctionType>,
    sym_visibility: Option<StringAttr>,
    arg_attrs: Option<ArrayAttr>,
    res_attrs: Option<ArrayAttr>,
    body: Region,
}

impl Verify for Func {
    fn verify(self, ir: &Ir) -> Result {
        let results = self.function_type(ir).results(ir);
        ensure!(!results.is_empty(), "must return a token or at least one value");
        for (index, ty) in results.iter().enumerate() {
            ensure!(ty.is::<ValueOrToken>(ir), "must return tokens and values, not {}", ty.display(ir));
            ensure!(index == 0 || !ty.is::<TokenType>(ir), "may return a token only as its first result");
        }
        self.verify_visibility(ir)
    }
}

/// Calls an `async.func`: `%v = async.call @f(%x) : (f32) -> !async.value<f32>`.
#[op(name = "async.call", implements(CallLike, SymbolUser), build(callee, arguments, outputs))]
#[format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)")]
pub struct Call {
    callee: FlatSymbolRefAttr,
    arguments: Variadic<Operand>,
    arg_attrs: Option<ArrayAttr>,
    res_attrs: Option<ArrayAttr>,
    outputs: Variadic<OpResult<ValueOrToken>>,
}

impl SymbolUser for Call {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let name = self.callee(ir);
        let Some(func) = self.lookup_symbol(ir, name).and_then(|symbol| symbol.cast::<Func>(ir)) else {
            let name = name.name(ir).value(ir);
            return Err(self.error(ir, format_args!("'{name}' does not reference a valid async function")));
        };
        verify_call_types(self, ir, func)
    }
}

/// Ends an `async.func`, with the payloads of its values: `return %x : f32`.
#[op(name = "async.return", traits(Pure, Terminator, ReturnLike, HasParent<Func>), verify)]
#[format("attr-dict ($values^ `:` type($values))?")]
pub struct Return {
    values: Variadic<Operand>,
}

impl Verify for Return {
    fn verify(self, ir: &Ir) -> Result {
        let Some(func) = self.parent_op(ir).and_then(|parent| parent.cast::<Func>(ir)) else { return Ok(()) };
        let payloads: Types = func.return_types(ir).iter().filter_map(|&ty| payload_of(ir, ty)).collect();
        verify_types(ir, "operand", self.operand_types(ir), "its function", &payloads)
    }
}
