//! Intrinsics that compute on numbers.

use weft::prelude::*;

use super::intrinsics;
use crate::llvm::*;

intrinsics! {
    /// The function of C's math library.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        input: Operand<Floats>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        res: OpResult<Floats>,
    } [Arg(0)] [] for [
        Exp "llvm.intr.exp", Exp2 "llvm.intr.exp2", Exp10 "llvm.intr.exp10", Log "llvm.intr.log",
        Log2 "llvm.intr.log2", Log10 "llvm.intr.log10", Sqrt "llvm.intr.sqrt", FAbs "llvm.intr.fabs",
        FCeil "llvm.intr.ceil", FFloor "llvm.intr.floor", FTrunc "llvm.intr.trunc",
        Round "llvm.intr.round", RoundEven "llvm.intr.roundeven", Rint "llvm.intr.rint",
        Nearbyint "llvm.intr.nearbyint", Sin "llvm.intr.sin", Cos "llvm.intr.cos", Tan "llvm.intr.tan",
        ASin "llvm.intr.asin", ACos "llvm.intr.acos", ATan "llvm.intr.atan", Sinh "llvm.intr.sinh",
        Cosh "llvm.intr.cosh", Tanh "llvm.intr.tanh",
    ]

    /// A function of two floating-point numbers.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        a: Operand<Floats>,
        b: Operand<Floats>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        res: OpResult<Floats>,
    } [Arg(0)] [] for [
        CopySign "llvm.intr.copysign", Pow "llvm.intr.pow", ATan2 "llvm.intr.atan2",
        MaxNum "llvm.intr.maxnum", MinNum "llvm.intr.minnum", Maximum "llvm.intr.maximum",
        Minimum "llvm.intr.minimum",
    ]

    /// `a * b + c`.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        a: Operand<Floats>,
        b: Operand<Floats>,
        c: Operand<Floats>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        res: OpResult<Floats>,
    } [Arg(0)] [] for [
        FMA "llvm.intr.fma", FMulAdd "llvm.intr.fmuladd",
    ]

    /// A function of a floating-point number and an integer exponent.
    #[traits(Pure)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        val: Operand<Floats>,
        power: Operand<SignlessInteger>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        res: OpResult<Compatible>,
    } [Arg(0), Arg(1)] [] for [
        PowI "llvm.intr.powi", LoadExp "llvm.intr.ldexp",
    ]

    /// The fraction and the exponent, as a struct.
    #[traits(Pure)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        val: Operand<Floats>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        res: OpResult<Compatible>,
    } [Field(0), Field(1)] [] for [FractionExp "llvm.intr.frexp"]

    /// The sine and the cosine, as a struct.
    #[traits(Pure)] #[verify]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        val: Operand<Floats>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        res: OpResult<Compatible>,
    } [Arg(0)] [] for [Sincos "llvm.intr.sincos"]

    /// Rounds to an integer type.
    #[traits(Pure)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        val: Operand<Floats>, res: OpResult<Compatible>,
    } [Res, Arg(0)] [] for [
        Lround "llvm.intr.lround", Lrint "llvm.intr.lrint",
        Llrint "llvm.intr.llrint",
    ]

    /// Rounds a scalar to an integer type.
    #[traits(Pure)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        val: Operand<Float>, res: OpResult<Compatible>,
    } [Res, Arg(0)] [] for [Llround "llvm.intr.llround"]

    /// Whether a number is in one of the classes that the bits of `bit` pick.
    #[traits(Pure)]
    struct { input: Operand<Floats>, bit: i32, res: OpResult<Compatible> }
    [Arg(0)] [(1, "bit")] for [IsFPClass "llvm.intr.is.fpclass"]

    /// Converts with a given rounding and handling of exceptions.
    #[traits(Pure)]
    #[format("$arg $roundingmode $exceptions attr-dict `:` type($arg) `to` type($res)")]
    struct {
        arg: Operand<Compatible>,
        roundingmode: RoundingMode,
        #[name = "fpExceptionBehavior"] exceptions: ExceptionBehavior,
        res: OpResult<Compatible>,
    } [Res, Arg(0)] [(1, "roundingmode"), (2, "fpExceptionBehavior")] for [
        ConstrainedFPTrunc "llvm.intr.experimental.constrained.fptrunc",
        ConstrainedSIToFP "llvm.intr.experimental.constrained.sitofp",
        ConstrainedUIToFP "llvm.intr.experimental.constrained.uitofp",
    ]

    /// Widens with a given handling of exceptions.
    #[traits(Pure)]
    #[format("$arg $exceptions attr-dict `:` type($arg) `to` type($res)")]
    struct {
        arg: Operand<Compatible>,
        #[name = "fpExceptionBehavior"] exceptions: ExceptionBehavior,
        res: OpResult<Compatible>,
    } [Res, Arg(0)] [(1, "fpExceptionBehavior")] for [ConstrainedFPExt "llvm.intr.experimental.constrained.fpext"]

    /// A function of the bits of an integer.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        input: Operand<Integers>, res: OpResult<Integers>,
    } [Arg(0)] [] for [
        BitReverse "llvm.intr.bitreverse", ByteSwap "llvm.intr.bswap", CtPop "llvm.intr.ctpop",
    ]

    /// The number of zeros at one end of an integer.
    #[traits(Pure, SameOperandsAndResultType)]
    struct {
        input: Operand<Integers>, is_zero_poison: Boolean, res: OpResult<Integers>,
    } [Arg(0)] [(1, "is_zero_poison")] for [
        CountLeadingZeros "llvm.intr.ctlz", CountTrailingZeros "llvm.intr.cttz",
    ]

    /// The magnitude of a signed integer.
    #[traits(Pure)] #[build(input, is_int_min_poison, res)]
    struct {
        input: Operand<Integers>, is_int_min_poison: Boolean, res: OpResult<Compatible>,
    } [Arg(0)] [(1, "is_int_min_poison")] for [Abs "llvm.intr.abs"]

    /// A function of two integers that never wraps.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        a: Operand<Integers>, b: Operand<Integers>, res: OpResult<Integers>,
    } [Arg(0)] [] for [
        SMax "llvm.intr.smax", SMin "llvm.intr.smin", UMax "llvm.intr.umax", UMin "llvm.intr.umin",
        SAddSat "llvm.intr.sadd.sat", UAddSat "llvm.intr.uadd.sat", SSubSat "llvm.intr.ssub.sat",
        USubSat "llvm.intr.usub.sat", SSHLSat "llvm.intr.sshl.sat", USHLSat "llvm.intr.ushl.sat",
    ]

    /// Shifts `a` and `b`, laid end to end, by `c`.
    #[traits(Pure, SameOperandsAndResultType)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        a: Operand<Integers>, b: Operand<Integers>, c: Operand<Integers>, res: OpResult<Integers>,
    } [Arg(0)] [] for [
        Fshl "llvm.intr.fshl", Fshr "llvm.intr.fshr",
    ]

    /// -1, 0 or 1, as `a` is less than, equal to or greater than `b`.
    #[traits(Pure, SameTypeOperands)]
    #[format("`(` operands `)` attr-dict `:` functional-type(operands, results)")]
    struct {
        a: Operand<Integers>, b: Operand<Integers>, res: OpResult<Integers>,
    } [Res, Arg(0)] [] for [
        SCmp "llvm.intr.scmp", UCmp "llvm.intr.ucmp",
    ]

    /// The wrapped result and whether it overflowed, as a struct.
    #[traits(Pure, SameTypeOperands)]
    struct { a: Operand<Integers>, b: Operand<Integers>, res: OpResult<Compatible> }
    [Arg(0)] [] for [
        SAddWithOverflow "llvm.intr.sadd.with.overflow", UAddWithOverflow "llvm.intr.uadd.with.overflow",
        SSubWithOverflow "llvm.intr.ssub.with.overflow", USubWithOverflow "llvm.intr.usub.with.overflow",
        SMulWithOverflow "llvm.intr.smul.with.overflow", UMulWithOverflow "llvm.intr.umul.with.overflow",
    ]
}

impl Verify for Sincos {
    fn verify(self, ir: &Ir) -> Result {
        let (ty, result) = (self.val(ir).ty(ir), self.res(ir).ty(ir).cast::<StructType>(ir));
        ensure!(
            result.is_some_and(|pair| pair.fields(ir) == [ty, ty]),
            "must give a struct of two {}",
            ty.display(ir)
        );
        Ok(())
    }
}
