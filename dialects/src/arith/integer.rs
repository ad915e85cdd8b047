//! Arithmetic on integers.

use weft::prelude::*;

use super::pattern::*;
use super::{BoolLike, Constant, IntegerLike, IntegerOverflowFlags};
use crate::family::op_families;

op_families! {
    pub(super) const OPS = [AddUIExtended];

    #[traits(Pure, Elementwise, SameOperandsAndResultType)]
    #[fold]
    #[format("$lhs `,` $rhs (`overflow` `` $overflow_flags^)? attr-dict `:` type($result)")]
    struct {
        lhs: Operand<IntegerLike>,
        rhs: Operand<IntegerLike>,
        #[name = "overflowFlags"]
        #[default(IntegerOverflowFlags::NONE)]
        overflow_flags: IntegerOverflowFlags,
        result: OpResult<IntegerLike>,
    } for [
        /// The sum, wrapped to the width.
        AddI "arith.addi" (traits(Commutative), canonicalize(merge_offsets, subtract_negated)),
        /// The difference, wrapped to the width.
        SubI "arith.subi" (canonicalize(merge_offsets, cancel_minuend)),
        /// The product, wrapped to the width.
        MulI "arith.muli" (traits(Commutative), names, canonicalize(merge_factors)),
        /// `lhs` shifted left; poison if `rhs` is the width or more.
        ShLI "arith.shli",
    ]

    #[traits(NoMemoryEffect, Elementwise, SameOperandsAndResultType)]
    #[fold]
    #[format("$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($result)")]
    struct {
        lhs: Operand<IntegerLike>,
        rhs: Operand<IntegerLike>,
        /// Whether the result is poison if anything is left over.
        #[name = "isExact"]
        is_exact: bool,
        result: OpResult<IntegerLike>,
    } for [
        /// The unsigned quotient, rounded down.
        DivUI "arith.divui" (implements(Speculation)),
        /// The signed quotient, rounded toward zero.
        DivSI "arith.divsi" (implements(Speculation)),
        /// `lhs` shifted right, filled with zeros.
        ShRUI "arith.shrui" (traits(Speculatable)),
        /// `lhs` shifted right, filled with its sign.
        ShRSI "arith.shrsi" (traits(Speculatable)),
    ]

    #[traits(NoMemoryEffect, Elementwise, SameOperandsAndResultType)]
    #[fold]
    #[format("$lhs `,` $rhs attr-dict `:` type($result)")]
    struct {
        lhs: Operand<IntegerLike>,
        rhs: Operand<IntegerLike>,
        result: OpResult<IntegerLike>,
    } for [
        /// The unsigned quotient, rounded up.
        CeilDivUI "arith.ceildivui" (implements(Speculation)),
        /// The signed quotient, rounded up.
        CeilDivSI "arith.ceildivsi" (implements(Speculation)),
        /// The signed quotient, rounded down.
        FloorDivSI "arith.floordivsi" (implements(Speculation)),
        /// The unsigned remainder.
        RemUI "arith.remui" (implements(Speculation)),
        /// The remainder that has the sign of `lhs`.
        RemSI "arith.remsi" (implements(Speculation)),
        /// The bits that are set in both operands.
        AndI "arith.andi" (traits(Speculatable, Commutative), canonicalize(extend_afterwards)),
        /// The bits that are set in either operand.
        OrI "arith.ori" (traits(Speculatable, Commutative), canonicalize(extend_afterwards)),
        /// The bits in which the operands differ.
        XOrI "arith.xori" (traits(Speculatable, Commutative), canonicalize(invert_comparison, extend_afterwards)),
        /// The larger operand, read as signed.
        MaxSI "arith.maxsi" (traits(Speculatable, Commutative)),
        /// The larger operand, read as unsigned.
        MaxUI "arith.maxui" (traits(Speculatable, Commutative)),
        /// The smaller operand, read as signed.
        MinSI "arith.minsi" (traits(Speculatable, Commutative)),
        /// The smaller operand, read as unsigned.
        MinUI "arith.minui" (traits(Speculatable, Commutative)),
    ]

    #[traits(Pure, Commutative, Elementwise, SameOperandsAndResultType)]
    #[fold]
    #[format("$lhs `,` $rhs attr-dict `:` type($lhs)")]
    struct {
        lhs: Operand<IntegerLike>,
        rhs: Operand<IntegerLike>,
        #[named("low")]
        low: OpResult<IntegerLike>,
        #[named("high")]
        high: OpResult<IntegerLike>,
    } for [
        /// Both halves of the signed product.
        MulSIExtended "arith.mulsi_extended" (canonicalize(drop_unused_high, extend_by_sign)),
        /// Both halves of the unsigned product.
        MulUIExtended "arith.mului_extended" (canonicalize(drop_unused_high)),
    ]
}

/// The unsigned sum, and its carry.
#[op(name = "arith.addui_extended", traits(Pure, Commutative, Elementwise, SameTypeOperands), fold)]
#[canonicalize(drop_unused_high)]
#[format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)")]
pub struct AddUIExtended {
    lhs: Operand<IntegerLike>,
    rhs: Operand<IntegerLike>,
    #[type_of(lhs)]
    #[named("sum")]
    sum: OpResult<IntegerLike>,
    #[type_of(lhs, i1_of_same_shape)]
    #[named("overflow")]
    overflow: OpResult<BoolLike>,
}

impl NameResults for MulI {
    /// A multiple of the scalable vector length is named for its factor.
    fn name_results(self, ir: &Ir, names: &mut Names) {
        if self.result(ir).ty(ir) != Type::INDEX {
            return;
        }
        let factor = |constant: Value, scale: Value| {
            scale.defining_op(ir).filter(|op| op.name(ir) == "vector.vscale")?;
            constant.defined_by::<Constant>(ir)?.result(ir).constant_integer(ir)
        };
        let (lhs, rhs) = (self.lhs(ir), self.rhs(ir));
        if let Some(factor) = factor(lhs, rhs).or_else(|| factor(rhs, lhs)) {
            names.set(self.result(ir), format_args!("c{factor}_vscale"));
        }
    }
}
