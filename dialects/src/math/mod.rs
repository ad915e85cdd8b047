//! The `math` dialect: the functions of a maths library, and counting bits.

mod fold;

use weft::prelude::*;

use crate::arith::{self, BoolLike, FastMathFlags, FloatLike, IntegerLike};
use crate::family::op_families;

/// The dialect.
pub const DIALECT: Dialect =
    Dialect { ops: OPS, constant: Some(arith::Constant::materialize), ..Dialect::new("math") };

op_families! {
    const OPS = [IPowI, FPowI, Fma, ClampF, Sincos];

    #[traits(Pure, Elementwise, SameOperandsAndResultType)]
    #[fold]
    #[format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
    struct {
        operand: Operand<FloatLike>,
        #[default(FastMathFlags::NONE)]
        fastmath: FastMathFlags,
        result: OpResult<FloatLike>,
    } for [
        /// The operand with its sign cleared.
        AbsF "math.absf",
        /// The inverse cosine.
        Acos "math.acos",
        /// The inverse hyperbolic cosine.
        Acosh "math.acosh",
        /// The inverse sine.
        Asin "math.asin",
        /// The inverse hyperbolic sine.
        Asinh "math.asinh",
        /// The inverse tangent.
        Atan "math.atan",
        /// The inverse hyperbolic tangent.
        Atanh "math.atanh",
        /// The cube root.
        Cbrt "math.cbrt",
        /// The nearest whole number that is not smaller.
        Ceil "math.ceil",
        /// The cosine.
        Cos "math.cos",
        /// The hyperbolic cosine.
        Cosh "math.cosh",
        /// The error function.
        Erf "math.erf",
        /// One minus the error function.
        Erfc "math.erfc",
        /// e to the power of the operand.
        Exp "math.exp",
        /// 2 to the power of the operand.
        Exp2 "math.exp2",
        /// e to the power of the operand, minus one.
        ExpM1 "math.expm1",
        /// The nearest whole number that is not larger.
        Floor "math.floor",
        /// The natural logarithm.
        Log "math.log",
        /// The logarithm to base 10.
        Log10 "math.log10",
        /// The natural logarithm of one plus the operand.
        Log1p "math.log1p",
        /// The logarithm to base 2.
        Log2 "math.log2",
        /// The nearest whole number; a tie goes away from zero.
        Round "math.round",
        /// The nearest whole number; a tie goes to the even one.
        RoundEven "math.roundeven",
        /// One over the square root.
        Rsqrt "math.rsqrt",
        /// The sine.
        Sin "math.sin",
        /// The hyperbolic sine.
        Sinh "math.sinh",
        /// The square root.
        Sqrt "math.sqrt",
        /// The tangent.
        Tan "math.tan",
        /// The hyperbolic tangent.
        Tanh "math.tanh",
        /// The operand without its fraction.
        Trunc "math.trunc",
    ]

    #[traits(Pure, Elementwise, SameOperandsAndResultType)]
    #[fold]
    #[format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
    struct {
        lhs: Operand<FloatLike>,
        rhs: Operand<FloatLike>,
        #[default(FastMathFlags::NONE)]
        fastmath: FastMathFlags,
        result: OpResult<FloatLike>,
    } for [
        /// The angle of the point whose height is `lhs` and whose run is `rhs`.
        Atan2 "math.atan2",
        /// `lhs` with the sign of `rhs`.
        CopySign "math.copysign",
        /// `lhs` to the power of `rhs`.
        PowF "math.powf",
    ]

    #[traits(Pure, Elementwise)]
    #[fold]
    #[format("$operand attr-dict `:` type($operand)")]
    struct {
        operand: Operand<FloatLike>,
        #[default(FastMathFlags::NONE)]
        fastmath: FastMathFlags,
        #[type_of(operand, i1_of_same_shape)]
        result: OpResult<BoolLike>,
    } for [
        /// Whether the operand is neither infinite nor NaN.
        IsFinite "math.isfinite",
        /// Whether the operand is infinite.
        IsInf "math.isinf",
        /// Whether the operand is NaN.
        IsNaN "math.isnan",
        /// Whether the operand is finite, and neither zero nor subnormal.
        IsNormal "math.isnormal",
    ]

    #[traits(Pure, Elementwise, SameOperandsAndResultType)]
    #[fold]
    #[format("$operand attr-dict `:` type($result)")]
    struct { operand: Operand<IntegerLike>, result: OpResult<IntegerLike> } for [
        /// The magnitude of a signed integer, wrapped to the width.
        AbsI "math.absi",
        /// The number of zeros above the highest set bit.
        CountLeadingZeros "math.ctlz",
        /// The number of zeros below the lowest set bit.
        CountTrailingZeros "math.cttz",
        /// The number of set bits.
        CtPop "math.ctpop",
    ]
}

/// A signed integer to the power of another, rounded toward zero.
#[op(name = "math.ipowi", traits(Pure, Elementwise, SameOperandsAndResultType), fold)]
#[format("$lhs `,` $rhs attr-dict `:` type($result)")]
pub struct IPowI {
    lhs: Operand<IntegerLike>,
    rhs: Operand<IntegerLike>,
    result: OpResult<IntegerLike>,
}

/// A floating-point number to the power of a signed integer.
#[op(name = "math.fpowi", traits(Pure, Elementwise, SameOperandsAndResultShape))]
#[format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)")]
pub struct FPowI {
    lhs: Operand<FloatLike>,
    rhs: Operand<IntegerLike>,
    #[default(FastMathFlags::NONE)]
    fastmath: FastMathFlags,
    #[type_of(lhs)]
    result: OpResult<FloatLike>,
}

/// `a * b + c`, rounded once.
#[op(name = "math.fma", traits(Pure, Elementwise, SameOperandsAndResultType))]
#[format("$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
pub struct Fma {
    a: Operand<FloatLike>,
    b: Operand<FloatLike>,
    c: Operand<FloatLike>,
    #[default(FastMathFlags::NONE)]
    fastmath: FastMathFlags,
    result: OpResult<FloatLike>,
}

/// The number between `min` and `max` that is nearest to `value`.
#[op(name = "math.clampf", traits(Pure, Elementwise, SameOperandsAndResultType))]
#[format("$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
pub struct ClampF {
    value: Operand<FloatLike>,
    min: Operand<FloatLike>,
    max: Operand<FloatLike>,
    #[default(FastMathFlags::NONE)]
    fastmath: FastMathFlags,
    result: OpResult<FloatLike>,
}

/// The sine and the cosine.
#[op(name = "math.sincos", traits(Pure, Elementwise, SameOperandsAndResultType))]
#[format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)")]
pub struct Sincos {
    operand: Operand<FloatLike>,
    #[default(FastMathFlags::NONE)]
    fastmath: FastMathFlags,
    #[named("sin")]
    sin: OpResult<FloatLike>,
    #[named("cos")]
    cos: OpResult<FloatLike>,
}
