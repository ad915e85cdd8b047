//! Intrinsics that inform the optimiser, a debugger or another tool.

use weft::prelude::*;

use super::intrinsics;
use crate::llvm::ops::verify_bundles;
use crate::llvm::*;

intrinsics! {
    /// Promises that a condition holds, and what its bundles say.
    #[build(cond)] #[syntax] #[verify]
    struct {
        cond: Operand<I1>,
        op_bundle_operands: Variadic<Operand<Compatible>>,
        #[default(DenseI32ArrayAttr::get(cx, &[]))] op_bundle_sizes: DenseI32ArrayAttr,
        op_bundle_tags: Option<ArrayOf<StringAttr>>,
    } [] [] for [Assume "llvm.intr.assume"]

    /// Gives `val`, which is likely to be `expected`.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("$val `,` $expected attr-dict `:` type($val)")]
    struct {
        val: Operand<SignlessInteger>, expected: Operand<SignlessInteger>, res: OpResult,
    } [Arg(0)] [] for [Expect "llvm.intr.expect"]

    /// Gives `val`, which is `expected` with the probability `prob`.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("$val `,` $expected `,` $prob attr-dict `:` type($val)")]
    struct {
        val: Operand<SignlessInteger>, expected: Operand<SignlessInteger>, prob: Double, res: OpResult,
    } [Arg(0)] [(2, "prob")] for [ExpectWithProbability "llvm.intr.expect.with.probability"]

    /// Whether the optimiser has found a value to be constant.
    #[traits(Pure)]
    struct { val: Operand<Compatible>, #[fixed] res: OpResult<I1> }
    [Arg(0)] [] for [IsConstant "llvm.intr.is.constant"]

    /// A copy of a value, for an analysis to attach facts to.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("$input attr-dict `:` type($input)")]
    struct {
        input: Operand, res: OpResult<Compatible>,
    } [Arg(0)] [] for [SSACopy "llvm.intr.ssa.copy"]

    /// Attaches a string to a local variable.
    struct {
        val: Operand<Pointer>,
        annotation: Operand<Pointer>,
        #[type_of(annotation)] file_name: Operand,
        line: Operand<I32>,
        #[type_of(annotation)] arguments: Operand,
    } [Arg(0), Arg(1)] [] for [VarAnnotation "llvm.intr.var.annotation"]

    /// Attaches a string to a pointer.
    struct {
        ptr: Operand<Pointer>,
        annotation: Operand<Pointer>,
        #[type_of(annotation)] file_name: Operand,
        line: Operand<I32>,
        #[type_of(annotation)] arguments: Operand,
        #[type_of(ptr)] res: OpResult,
    } [Res, Arg(2)] [] for [PtrAnnotation "llvm.intr.ptr.annotation"]

    /// Attaches a string to an integer.
    struct {
        integer: Operand<SignlessInteger>,
        annotation: Operand<Pointer>,
        #[type_of(annotation)] file_name: Operand,
        line: Operand<I32>,
        #[type_of(integer)] res: OpResult,
    } [Res, Arg(2)] [] for [Annotation "llvm.intr.annotation"]

    /// The number that a landing pad gives for a type of exception.
    #[format("$type_info attr-dict `:` functional-type(operands, results)")]
    struct {
        type_info: Operand<Pointer>, res: OpResult<Compatible>,
    } [Arg(0)] [] for [EhTypeidFor "llvm.intr.eh.typeid.for"]

    /// Stops the program, and says which check of a sanitizer failed.
    #[syntax]
    struct { #[name = "failureKind"] failure_kind: i8 } [] [(0, "failureKind")] for [UBSanTrap "llvm.intr.ubsantrap"]
}

impl Syntax for Assume {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let (condition, bundled, ty) = (p.operand()?, Bundles::parse(p, state)?, p.colon_type()?);
        state.operands.push(p.resolve(condition, ty)?);
        state.operands.extend(bundled);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        Bundles::print(p.put(" ").put(self.cond(ir)), ir, *self);
        p.put(" : ").put(Type::I1).attr_dict(self, ir, &["op_bundle_sizes", "op_bundle_tags"]);
    }
}

impl Verify for Assume {
    fn verify(self, ir: &Ir) -> Result {
        verify_bundles(ir, *self)
    }
}

impl Syntax for UBSanTrap {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        p.expect("<")?;
        p.attr_dict(state)?;
        p.expect(">")?;
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" <").entries(self.properties(ir).map(|(name, value)| (name.as_bytes(), value))).put(">");
        p.optional_dictionary(self.discardable_dictionary(ir));
    }
}

op_families! {
    pub(in crate::llvm) const DEBUG_OPS = [DbgLabel];

    struct {
        #[name = "varInfo"] var_info: DILocalVariableAttr,
        #[name = "locationExpr"] #[default(DIExpressionAttr::get(cx, &[]))] location_expr: DIExpressionAttr,
    } for [
        /// Says where a source variable lives.
        DbgDeclare "llvm.intr.dbg.declare"
            (format = "qualified($var_info) (qualified($location_expr)^)? `=` $addr `:` type($addr) attr-dict")
            { addr: Operand<Pointer> },
        /// Says what a source variable holds from here on.
        DbgValue "llvm.intr.dbg.value"
            (format = "qualified($var_info) (qualified($location_expr)^)? `=` $value `:` type($value) attr-dict")
            { value: Operand<Compatible> },
    ]
}

/// Says where a source label is.
#[op(name = "llvm.intr.dbg.label", format = "$label attr-dict")]
pub struct DbgLabel {
    label: DILabelAttr,
}
