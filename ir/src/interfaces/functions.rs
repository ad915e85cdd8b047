//! Functions, calls, and other uses of symbols.

use std::ops::Range;

use crate::attributes::{ArrayAttr, DictionaryAttr, SymbolRefAttr};
use crate::{Block, Ir, Op, Region, Result, Type, Types, Value, Values, ensure, interface};

/// An op that refers to symbols.
#[interface(SymbolUserOp)]
pub trait SymbolUser {
    /// Checks the op against the symbols that it names. It runs once those are known to be right.
    fn verify_symbol_uses(self, ir: &Ir) -> Result;

    /// Whether that check reads only the fields of symbols in the nearest table, and no op inside them. The
    /// verifier can then run it sooner and less often.
    fn reads_only_fields(self, _ir: &Ir) -> bool {
        false
    }
}

/// A symbol that can be called. Its first region is the body, which a declaration leaves empty.
///
/// Attributes of parameters and results are in the properties `arg_attrs` and `res_attrs`.
#[interface(FunctionOp, verify = verify_function)]
pub trait Function {
    /// The types that it takes.
    fn parameter_types(self, ir: &Ir) -> Types;

    /// The types that it returns.
    fn return_types(self, ir: &Ir) -> Types;
}

impl FunctionOp {
    /// The body.
    pub fn body(self, ir: &Ir) -> Region {
        self.region(ir, 0)
    }

    /// The first block; `None` for a declaration.
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        self.body(ir).entry(ir)
    }

    /// The attributes of the parameter at `index`, unless it has none.
    pub fn parameter_attributes(self, ir: &Ir, index: usize) -> Option<DictionaryAttr> {
        self.attributes_at(ir, "arg_attrs", index)
    }

    /// The attributes of the result at `index`, unless it has none.
    pub fn return_attributes(self, ir: &Ir, index: usize) -> Option<DictionaryAttr> {
        self.attributes_at(ir, "res_attrs", index)
    }

    fn attributes_at(self, ir: &Ir, list: &str, index: usize) -> Option<DictionaryAttr> {
        let entry = self.attribute(ir, list)?.cast::<ArrayAttr>(ir)?.elements(ir).get(index)?;
        entry.cast::<DictionaryAttr>(ir).filter(|attributes| !attributes.entries(ir).is_empty())
    }
}

/// Checks the `arg_attrs` and `res_attrs` of an op that has this signature.
pub fn verify_signature_attributes(op: Op, ir: &Ir, parameters: &[Type], results: &[Type]) -> Result {
    for (name, what) in [("arg_attrs", "argument"), ("res_attrs", "result")] {
        let Some(list) = op.attribute(ir, name).and_then(|list| list.cast::<ArrayAttr>(ir)) else { continue };
        let is_result = name == "res_attrs";
        let types = if is_result { results } else { parameters };
        ensure!(list.elements(ir).len() == types.len(), "needs one entry in '{name}' for each {what}");
        for (entry, &ty) in list.elements(ir).iter().zip(types) {
            let attributes = entry.cast::<DictionaryAttr>(ir);
            ensure!(attributes.is_some(), "needs a dictionary for each entry of '{name}'");
            for &attribute in attributes.iter().flat_map(|all| all.entries(ir)) {
                let name = attribute.0.value(ir);
                ensure!(name.contains('.'), "{what}s may only have dialect attributes");
                let verify = ir.dialect_of(name).and_then(|dialect| dialect.verify_signature_attribute);
                verify.map_or(Ok(()), |verify| verify(ir, ty, is_result, attribute))?;
            }
        }
    }
    Ok(())
}

fn verify_function(op: FunctionOp, ir: &Ir) -> Result {
    let parameters = op.parameter_types(ir);
    verify_signature_attributes(*op, ir, &parameters, &op.return_types(ir))?;
    let Some(entry) = op.entry(ir) else { return Ok(()) };
    let count = parameters.len();
    ensure!(
        entry.arguments(ir).len() == count,
        "needs {count} arguments in its entry block, as in its signature"
    );
    for (index, (actual, declared)) in entry.argument_types(ir).zip(parameters).enumerate() {
        ensure!(
            actual == declared,
            "has {} for argument #{index} of its entry block, but {} in its signature",
            actual.display(ir),
            declared.display(ir)
        );
    }
    Ok(())
}

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A function, by name.
    Symbol(SymbolRefAttr),
    /// A function value.
    Value(Value),
}

/// An op that calls a function, and whose results are the function's.
#[interface(CallOp)]
pub trait CallLike {
    /// What it calls.
    fn target(self, ir: &Ir) -> Callee;

    /// The positions of the operands that the function receives.
    fn argument_range(self, ir: &Ir) -> Range<usize>;
}

impl CallOp {
    /// The values that the function receives.
    pub fn arguments(self, ir: &Ir) -> Values {
        self.operands_in(ir, self.argument_range(ir)).collect()
    }

    /// The op that a direct call names.
    pub fn resolve(self, ir: &Ir) -> Option<Op> {
        if let Callee::Symbol(name) = self.target(ir) { self.lookup_symbol(ir, name) } else { None }
    }
}

/// For a call's [`SymbolUser`]: checks that the op's arguments and results suit `callee`.
pub fn verify_call_types(call: impl Into<Op>, ir: &Ir, callee: impl Into<Op>) -> Result {
    let (call, callee) = (call.into().cast::<CallOp>(ir), callee.into().cast::<FunctionOp>(ir));
    let (call, callee) = call.zip(callee).expect("the ops implement `CallLike` and `Function`");
    let passed = call.operands_in(ir, call.argument_range(ir)).map(|value| value.ty(ir));
    verify_types(ir, "argument", passed, "its callee", &callee.parameter_types(ir))?;
    verify_types(ir, "result", call.result_types(ir), "its callee", &callee.return_types(ir))
}

/// Checks that an op's `actual` types, each a `what` such as "operand", are those that `owner` declares.
pub fn verify_types(
    ir: &Ir,
    what: &str,
    actual: impl ExactSizeIterator<Item = Type>,
    owner: &str,
    declared: &[Type],
) -> Result {
    let (count, needed) = (actual.len(), declared.len());
    ensure!(count == needed, "has {count} {what}s, but {owner} needs {needed}");
    for (index, (actual, &declared)) in actual.zip(declared).enumerate() {
        let (has, needs) = (actual.display(ir), declared.display(ir));
        ensure!(actual == declared, "has {has} as {what} #{index}, but {owner} needs {needs}");
    }
    Ok(())
}
