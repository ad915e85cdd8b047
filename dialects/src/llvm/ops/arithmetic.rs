//! Arithmetic, comparisons and selection.

use weft::prelude::*;

use crate::llvm::*;

op_families! {
    OPS;

    (traits(Pure, SameOperandsAndResultType), format = "$lhs `,` $rhs ($overflow_flags^)? attr-dict `:` type($res)") {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        #[name = "overflowFlags"] #[default(Overflow::NONE)] overflow_flags: OverflowClause,
        res: OpResult<Integers>,
    } for [
        /// Integer addition.
        #[traits(Commutative)] Add "llvm.add",
        /// Integer subtraction.
        Sub "llvm.sub",
        /// Integer multiplication.
        #[traits(Commutative)] Mul "llvm.mul",
        /// A shift to the left.
        #[fold] Shl "llvm.shl",
    ]

    (traits(SameOperandsAndResultType), format = "(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($res)") {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        #[name = "isExact"] is_exact: bool,
        res: OpResult<Integers>,
    } for [
        /// Unsigned division.
        #[traits(NoMemoryEffect)] #[implements(Speculation)] UDiv "llvm.udiv",
        /// Signed division, toward zero.
        #[traits(NoMemoryEffect)] #[implements(Speculation)] SDiv "llvm.sdiv",
        /// A shift to the right that fills with zeros.
        #[traits(Pure)] LShr "llvm.lshr",
        /// A shift to the right that fills with the sign.
        #[traits(Pure)] AShr "llvm.ashr",
    ]

    (traits(SameOperandsAndResultType), format = "$lhs `,` $rhs attr-dict `:` type($res)") {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        res: OpResult<Integers>,
    } for [
        /// The remainder of unsigned division.
        #[traits(NoMemoryEffect)] #[implements(Speculation)] URem "llvm.urem",
        /// The remainder of signed division.
        #[traits(NoMemoryEffect)] #[implements(Speculation)] SRem "llvm.srem",
        /// Bitwise and.
        #[traits(Pure)] And "llvm.and",
        /// Bitwise exclusive or.
        #[traits(Pure)] XOr "llvm.xor",
    ]

    (traits(Pure, SameOperandsAndResultType), format = "(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($res)") {
        lhs: Operand<Integers>,
        rhs: Operand<Integers>,
        #[name = "isDisjoint"] is_disjoint: bool,
        res: OpResult<Integers>,
    } for [
        /// Bitwise or.
        #[fold] Or "llvm.or",
    ]

    (traits(Pure, SameOperandsAndResultType), format = "$lhs `,` $rhs attr-dict `:` type($res)") {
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

pub(in crate::llvm) const OTHER_OPS: OpList = ops![FNeg, ICmp, FCmp, Select, Freeze];

macro_rules! safe_unless_divisor_is {
    ($($view:ident: $faulting:pat),*) => {$(
        impl Speculation for $view {
            fn is_safe_to_speculate(self, ir: &Ir) -> bool {
                let Some(constant) = self.rhs(ir).constant(ir) else { return false };
                let scalar = constant.cast::<DenseElementsAttr>(ir).map_or(Some(constant), |dense| dense.splat(ir));
                let divisor = scalar.and_then(|scalar| scalar.cast::<IntegerAttr>(ir));
                let ty = self.rhs(ir).ty(ir).element_or_self(ir);
                divisor.is_some_and(|divisor| !matches!(IntegerAttr::get(ir, ty, divisor.value(ir)).value(ir), $faulting))
            }
        }
    )*};
}
safe_unless_divisor_is!(UDiv: 0, URem: 0, SDiv: -1 | 0, SRem: -1 | 0);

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
