//! Arithmetic, comparisons and selection.

use weft::prelude::*;

use crate::llvm::*;

op_families! {
    pub(in crate::llvm) const OPS = [FNeg, ICmp, FCmp, Select, Freeze];

    #[traits(Pure, SameOperandsAndResultType)]
    #[format("$lhs `,` $rhs ($overflow_flags^)? attr-dict `:` type($res)")]
    struct {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        #[name = "overflowFlags"] #[default(Overflow::NONE)] overflow_flags: OverflowClause,
        res: OpResult<Integers>,
    } for [
        /// Integer addition.
        Add "llvm.add" (traits(Commutative)),
        /// Integer subtraction.
        Sub "llvm.sub",
        /// Integer multiplication.
        Mul "llvm.mul" (traits(Commutative)),
        /// A shift to the left.
        Shl "llvm.shl" (fold),
    ]

    #[traits(SameOperandsAndResultType)]
    #[format("(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($res)")]
    struct {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        #[name = "isExact"] is_exact: bool,
        res: OpResult<Integers>,
    } for [
        /// Unsigned division.
        UDiv "llvm.udiv" (traits(NoMemoryEffect), implements(Speculation)),
        /// Signed division, toward zero.
        SDiv "llvm.sdiv" (traits(NoMemoryEffect), implements(Speculation)),
        /// A shift to the right that fills with zeros.
        LShr "llvm.lshr" (traits(Pure)),
        /// A shift to the right that fills with the sign.
        AShr "llvm.ashr" (traits(Pure)),
    ]

    #[traits(SameOperandsAndResultType)]
    #[format("$lhs `,` $rhs attr-dict `:` type($res)")]
    struct {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        res: OpResult<Integers>,
    } for [
        /// The remainder of unsigned division.
        URem "llvm.urem" (traits(NoMemoryEffect), implements(Speculation)),
        /// The remainder of signed division.
        SRem "llvm.srem" (traits(NoMemoryEffect), implements(Speculation)),
        /// Bitwise and.
        And "llvm.and" (traits(Pure)),
        /// Bitwise exclusive or.
        XOr "llvm.xor" (traits(Pure)),
    ]

    #[traits(Pure, SameOperandsAndResultType)]
    #[format("(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($res)")]
    struct {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        #[name = "isDisjoint"] is_disjoint: bool,
        res: OpResult<Integers>,
    } for [
        /// Bitwise or.
        Or "llvm.or" (fold),
    ]

    #[traits(Pure, SameOperandsAndResultType)]
    #[format("$lhs `,` $rhs attr-dict `:` type($res)")]
    struct {
        lhs: Operand<Floats>,
        rhs: Operand<Floats>,
        #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
        res: OpResult<Floats>,
    } for [
        /// Floating-point addition.
        FAdd "llvm.fadd",
        /// Floating-point subtraction.
        FSub "llvm.fsub",
        /// Floating-point multiplication.
        FMul "llvm.fmul",
        /// Floating-point division.
        FDiv "llvm.fdiv",
        /// The remainder of floating-point division, as C's `fmod`.
        FRem "llvm.frem",
    ]
}

/// Floating-point negation.
#[op(name = "llvm.fneg", traits(Pure, SameOperandsAndResultType))]
#[format("$input attr-dict `:` type($res)")]
pub struct FNeg {
    input: Operand<Floats>,
    #[name = "fastmathFlags"]
    #[default(Fastmath::NONE)]
    fastmath_flags: Fastmath,
    res: OpResult<Floats>,
}

/// Compares integers or pointers: `llvm.icmp "slt" %a, %b : i32`.
#[op(name = "llvm.icmp", traits(Pure, SameTypeOperands), fold)]
#[format("$predicate $lhs `,` $rhs attr-dict `:` type($lhs)")]
pub struct ICmp {
    predicate: Quoted<ICmpPredicate>,
    lhs: Operand<Either<Integers, Pointers>>,
    rhs: Operand<Either<Integers, Pointers>>,
    #[type_of(lhs, i1_of_same_shape)]
    res: OpResult<ScalarOrVector<I1>>,
}

/// Compares floating-point numbers: `llvm.fcmp "olt" %a, %b : f32`.
#[op(name = "llvm.fcmp", traits(Pure, SameTypeOperands))]
#[format("$predicate $lhs `,` $rhs attr-dict `:` type($lhs)")]
pub struct FCmp {
    predicate: Quoted<FCmpPredicate>,
    lhs: Operand<Floats>,
    rhs: Operand<Floats>,
    #[name = "fastmathFlags"]
    #[default(Fastmath::NONE)]
    fastmath_flags: Fastmath,
    #[type_of(lhs, i1_of_same_shape)]
    res: OpResult<ScalarOrVector<I1>>,
}

/// One of two values, or for each lane one of two elements.
#[op(name = "llvm.select", traits(Pure))]
#[format("$condition `,` $true_value `,` $false_value attr-dict `:` type($condition) `,` type($res)")]
pub struct Select {
    condition: Operand<ScalarOrVector<I1>>,
    #[type_of(res)]
    true_value: Operand<Compatible>,
    #[type_of(res)]
    false_value: Operand<Compatible>,
    #[name = "fastmathFlags"]
    #[default(Fastmath::NONE)]
    fastmath_flags: Fastmath,
    res: OpResult<Compatible>,
}

/// Its operand, with some fixed value in place of undefined or poison bits.
#[op(name = "llvm.freeze", traits(Pure, SameOperandsAndResultType))]
#[format("$val attr-dict `:` type($val)")]
pub struct Freeze {
    val: Operand<Compatible>,
    res: OpResult<Compatible>,
}
