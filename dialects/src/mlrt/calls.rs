//! The `mlrt` ops that launch or call functions.

use weft::prelude::*;

use super::AsyncHandleType;

/// Starts a function that has no results as a new task, and goes on at once.
#[op(name = "mlrt.async", implements(SymbolUser))]
#[format("`(` $arguments `)` attr-dict `:` functional-type($arguments, $handle)")]
pub struct Async {
    arguments: Variadic<Operand>,
    callee: FlatSymbolRefAttr,
    #[fixed]
    handle: OpResult<AsyncHandleType>,
}

impl SymbolUser for Async {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        check_call(ir, *self, self.callee(ir), self.operand_types(ir), [])
    }
}

/// Calls one of two functions: `mlrt.cond %c @then @else(%a) : (i32) -> (i32)`.
#[op(name = "mlrt.cond", implements(SymbolUser))]
#[format(
    "$condition $a_true_fn $b_false_fn `(` $arguments `)` attr-dict `:` `(` type($arguments) `)` `->` `(` type($outputs) `)`"
)]
pub struct Cond {
    condition: Operand<I1>,
    arguments: Variadic<Operand>,
    a_true_fn: FlatSymbolRefAttr,
    b_false_fn: FlatSymbolRefAttr,
    outputs: Variadic<OpResult>,
}

impl SymbolUser for Cond {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        check_branches(ir, *self, ArrayAttr::get(ir, [self.a_true_fn(ir), self.b_false_fn(ir)]))
    }
}

/// Calls the function at an index, or the last one if the index is out of range.
#[op(name = "mlrt.case", implements(SymbolUser))]
#[format(
    "$branch_index $branches `(` $arguments `)` attr-dict `:` `(` type($arguments) `)` `->` `(` type($outputs) `)`"
)]
pub struct Case {
    branch_index: Operand<I32>,
    arguments: Variadic<Operand>,
    branches: ArrayAttr,
    outputs: Variadic<OpResult>,
}

impl SymbolUser for Case {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        check_branches(ir, *self, self.branches(ir))
    }
}

/// If `condition` holds, applies a function to its values until that function's last result is false.
///
/// The results are the last values, and a flag that is false.
#[op(name = "mlrt.while", implements(SymbolUser), verify)]
#[format(
    "$condition $body_fn `(` $arguments `)` attr-dict `:` `(` type($arguments) `)` `->` `(` type($outputs) `)`"
)]
pub struct While {
    condition: Operand<I1>,
    arguments: Variadic<Operand>,
    body_fn: FlatSymbolRefAttr,
    outputs: Variadic<OpResult>,
}

impl Verify for While {
    fn verify(self, ir: &Ir) -> Result {
        let carried = self.operand_types(ir).skip(1).chain([Type::I1]);
        ensure!(
            are_compatible(ir, carried, self.result_types(ir)),
            "needs a result for each value, then an i1"
        );
        Ok(())
    }
}

impl SymbolUser for While {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        check_call(ir, *self, self.body_fn(ir), self.operand_types(ir).skip(1), self.result_types(ir))
    }
}

/// Checks that each of `branches` takes the operands of `op` after the first, and gives its results.
pub(crate) fn check_branches(ir: &Ir, op: Op, branches: ArrayAttr) -> Result {
    ensure!(!branches.elements(ir).is_empty(), "needs at least one branch");
    branches.elements(ir).iter().try_for_each(|branch| {
        let branch =
            branch.cast(ir).ok_or_else(|| Diagnostic::new("needs a function's name for each branch"))?;
        check_call(ir, op, branch, op.operand_types(ir).skip(1), op.result_types(ir))
    })
}

/// Checks that `callee` is a function that takes `arguments` and gives `results`.
pub(crate) fn check_call(
    ir: &Ir,
    op: Op,
    callee: FlatSymbolRefAttr,
    arguments: impl IntoIterator<Item = Type>,
    results: impl IntoIterator<Item = Type>,
) -> Result {
    let name = callee.display(ir);
    let function = op.lookup_symbol(ir, callee).and_then(|symbol| symbol.cast::<FunctionOp>(ir));
    let function =
        function.ok_or_else(|| Diagnostic::new(format_args!("refers to {name}, which is not a function")))?;
    let (arguments, results): (Types, Types) =
        (arguments.into_iter().collect(), results.into_iter().collect());
    let (parameters, returns) = (function.parameter_types(ir), function.return_types(ir));
    ensure!(
        are_compatible(ir, arguments.iter().copied(), parameters.iter().copied())
            && are_compatible(ir, results.iter().copied(), returns.iter().copied()),
        "needs {name} to have type {}, but it has {}",
        FunctionType::get(ir, &arguments, &results).display(ir),
        FunctionType::get(ir, &parameters, &returns).display(ir)
    );
    Ok(())
}

/// Whether two lists are equal but for their tensor types, which say only what was inferred.
fn are_compatible(cx: &Context, left: impl Iterator<Item = Type>, right: impl Iterator<Item = Type>) -> bool {
    let unless_tensor = |ty: Type| (!ty.is::<TensorType>(cx)).then_some(ty);
    left.map(unless_tensor).eq(right.map(unless_tensor))
}
