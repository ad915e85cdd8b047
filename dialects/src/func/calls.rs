//! Calls, and functions as values.

use std::ops::Range;

use weft::prelude::*;

use super::Func;

fn function_named(op: Op, ir: &Ir, name: FlatSymbolRefAttr) -> Result<Func> {
    let func = op.lookup_symbol(ir, name).and_then(|symbol| symbol.cast(ir));
    func.ok_or_else(|| {
        op.error(ir, format_args!("'{}' does not reference a valid function", name.name(ir).value(ir)))
    })
}

/// Calls a function by name: `%y = call @double(%x) : (i32) -> i32`.
#[op(name = "func.call", implements(CallLike, SymbolUser), build(callee, arguments, outputs))]
#[format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)")]
pub struct Call {
    callee: FlatSymbolRefAttr,
    arguments: Variadic<Operand>,
    arg_attrs: Option<ArrayAttr>,
    res_attrs: Option<ArrayAttr>,
    no_inline: bool,
    outputs: Variadic<OpResult>,
}

impl Call {
    /// Builds a call of `func`.
    pub fn to(rw: &mut Rewriter, func: Func, arguments: &[Value]) -> Self {
        let (name, results) = (FlatSymbolRefAttr::get(rw, func.sym_name(rw)), func.return_types(rw));
        Self::build(rw, name, arguments, &results)
    }
}

impl SymbolUser for Call {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        verify_call_types(self, ir, function_named(*self, ir, self.callee(ir))?)
    }

    fn reads_only_fields(self, _: &Ir) -> bool {
        true
    }
}

/// Calls a function value: `%y = call_indirect %f(%x) : (i32) -> i32`.
#[op(name = "func.call_indirect", implements(CallLike), build(callee, arguments, outputs), syntax, verify)]
#[canonicalize(call_directly)]
pub struct CallIndirect {
    callee: Operand<FunctionType>,
    arguments: Variadic<Operand>,
    arg_attrs: Option<ArrayAttr>,
    res_attrs: Option<ArrayAttr>,
    outputs: Variadic<OpResult>,
}

impl CallLike for CallIndirect {
    fn target(self, ir: &Ir) -> Callee {
        Callee::Value(self.callee(ir))
    }

    fn argument_range(self, ir: &Ir) -> Range<usize> {
        1..self.operands(ir).len()
    }
}

impl Syntax for CallIndirect {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let (callee, arguments) = (p.operand()?, p.delimited("(", ")", |p| p.operand())?);
        p.attr_dict(state)?;
        p.expect(":")?;
        let ty: FunctionType = p.type_of_kind()?;
        let inputs = Types::from(ty.inputs(p.context()));
        state.result_types = ty.results(p.context()).into();
        state.operands.push(p.resolve(callee, *ty)?);
        state.operands.extend(p.resolve_all(&arguments, &inputs)?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").put(self.callee(ir)).put("(").list(self.arguments(ir)).put(")");
        p.attr_dict(self, ir, &[]).put(" : ").put(self.callee(ir).ty(ir));
    }
}

impl Verify for CallIndirect {
    fn verify(self, ir: &Ir) -> Result {
        let Some(ty) = self.callee(ir).ty(ir).cast::<FunctionType>(ir) else { return Ok(()) };
        verify_types(ir, "argument", self.operand_types(ir).skip(1), "its callee", ty.inputs(ir))?;
        verify_types(ir, "result", self.result_types(ir), "its callee", ty.results(ir))
    }
}

/// A call of a constant function needs no value.
fn call_directly(call: CallIndirect, rw: &mut Rewriter) -> Option<Rewritten> {
    let name = call.callee(rw).constant(rw)?.cast::<FlatSymbolRefAttr>(rw)?;
    let (arguments, results): (Values, Types) = (call.arguments(rw), call.result_types(rw).collect());
    let direct = Call::build(rw, name, &arguments, &results);
    Some(rw.replace_op(call, direct))
}

/// A function as a value: `%f = constant @double : (i32) -> i32`.
#[op(name = "func.constant", traits(Pure, ConstantLike), implements(SymbolUser), fold)]
#[format("attr-dict $value `:` type($result)")]
pub struct Constant {
    value: FlatSymbolRefAttr,
    #[named("f")]
    result: OpResult,
}

impl Fold for Constant {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl SymbolUser for Constant {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let declared = function_named(*self, ir, self.value(ir))?.function_type(ir);
        ensure!(*declared == self.result(ir).ty(ir), "names a function of type {}", declared.display(ir));
        Ok(())
    }
}
