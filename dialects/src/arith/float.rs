//! Arithmetic on floating-point numbers.

use weft::prelude::*;

use super::pattern::*;
use super::{FastMathFlags, FloatLike};
use crate::family::op_families;

/// The operand with its sign flipped.
#[op(name = "arith.negf", traits(Pure, Elementwise, SameOperandsAndResultType), fold)]
#[format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")]
pub struct NegF {
    operand: Operand<FloatLike>,
    #[default(FastMathFlags::NONE)]
    fastmath: FastMathFlags,
    result: OpResult<FloatLike>,
}

op_families! {
    pub(super) const OPS = [NegF];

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
        /// The sum.
        AddF "arith.addf" (traits(Commutative)),
        /// The difference.
        SubF "arith.subf",
        /// The product.
        MulF "arith.mulf" (traits(Commutative), canonicalize(cancel_negations)),
        /// The quotient.
        DivF "arith.divf" (canonicalize(cancel_negations)),
        /// The remainder that has the sign of `lhs`, as C's `fmod` gives.
        RemF "arith.remf",
        /// The larger operand, or NaN if either is NaN. `0.0` is larger than `-0.0`.
        MaximumF "arith.maximumf" (traits(Commutative)),
        /// The smaller operand, or NaN if either is NaN. `-0.0` is smaller than `0.0`.
        MinimumF "arith.minimumf" (traits(Commutative)),
        /// The larger operand; if one is NaN, the other.
        MaxNumF "arith.maxnumf" (traits(Commutative)),
        /// The smaller operand; if one is NaN, the other.
        MinNumF "arith.minnumf" (traits(Commutative)),
    ]
}
