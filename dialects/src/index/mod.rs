//! The `index` dialect: arithmetic on integers of the target's pointer width.

mod fold;

use weft::prelude::*;

use self::fold::{compare_difference, merge_constants};
use crate::arith::CmpIPredicate;
use crate::family::{impl_each, op_families};

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: OPS,
    attributes: &[CmpPredicate::DEF],
    constant: Some(materialize),
    ..Dialect::new("index")
};

op_families! {
    const OPS = [Cmp, SizeOf, Constant, BoolConstant];

    #[traits(NoMemoryEffect)]
    #[fold]
    #[format("$lhs `,` $rhs attr-dict")]
    struct { lhs: Operand<Index>, rhs: Operand<Index>, result: OpResult<Index> } for [
        /// The sum.
        Add "index.add" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// The difference.
        Sub "index.sub" (traits(Speculatable)),
        /// The product.
        Mul "index.mul" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// The signed quotient, rounded toward zero.
        DivS "index.divs",
        /// The unsigned quotient, rounded down.
        DivU "index.divu",
        /// The signed quotient, rounded up.
        CeilDivS "index.ceildivs",
        /// The unsigned quotient, rounded up.
        CeilDivU "index.ceildivu",
        /// The signed quotient, rounded down.
        FloorDivS "index.floordivs",
        /// The remainder that has the sign of `lhs`.
        RemS "index.rems",
        /// The unsigned remainder.
        RemU "index.remu",
        /// The larger operand, read as signed.
        MaxS "index.maxs" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// The larger operand, read as unsigned.
        MaxU "index.maxu" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// The smaller operand, read as signed.
        MinS "index.mins" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// The smaller operand, read as unsigned.
        MinU "index.minu" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// `lhs` shifted left.
        Shl "index.shl" (traits(Speculatable)),
        /// `lhs` shifted right, filled with its sign.
        ShrS "index.shrs" (traits(Speculatable)),
        /// `lhs` shifted right, filled with zeros.
        ShrU "index.shru" (traits(Speculatable)),
        /// The bits that are set in both operands.
        And "index.and" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// The bits that are set in either operand.
        Or "index.or" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
        /// The bits in which the operands differ.
        XOr "index.xor" (traits(Speculatable, Commutative), canonicalize(merge_constants)),
    ]

    #[traits(Pure)]
    #[fold]
    #[verify]
    #[format("$input attr-dict `:` type($input) `to` type($output)")]
    struct { input: Operand<Either<IntegerType, Index>>, output: OpResult<Either<IntegerType, Index>> } for [
        /// An integer as an `index` or the reverse, cut short or filled with the sign.
        CastS "index.casts",
        /// An integer as an `index` or the reverse, cut short or filled with zeros.
        CastU "index.castu",
    ]
}

impl_each!(CastS, CastU => {
    impl Verify {
        fn verify(self, ir: &Ir) -> Result {
            let [from, to] = [self.input(ir), self.output(ir)].map(|value| value.ty(ir) == Type::INDEX);
            ensure!(from != to, "must cast either to or from index");
            Ok(())
        }
    }
});

/// What [`Cmp`] asks. `S` reads the operands as signed, and `U` as unsigned.
#[enumeration(attribute = "index.cmp_predicate", bare)]
pub enum CmpPredicate {
    Eq,
    Ne,
    Slt,
    Sle,
    Sgt,
    Sge,
    Ult,
    Ule,
    Ugt,
    Uge,
}

impl From<CmpPredicate> for CmpIPredicate {
    fn from(predicate: CmpPredicate) -> Self {
        Self::from_bits(predicate.bits()).expect("both have the same cases")
    }
}

/// Compares two indices: `index.cmp slt(%a, %b)`.
#[op(name = "index.cmp", traits(Pure), fold)]
#[canonicalize(compare_difference)]
#[format("`` $pred `(` $lhs `,` $rhs `)` attr-dict")]
pub struct Cmp {
    pred: CmpPredicate,
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: OpResult<I1>,
}

/// The width of `index` in bits.
#[op(name = "index.sizeof", traits(Pure))]
#[format("attr-dict")]
pub struct SizeOf {
    result: OpResult<Index>,
}

/// A constant `index`: `index.constant 42`.
#[op(name = "index.constant", traits(ConstantLike, Pure), fold, names)]
#[format("attr-dict $value")]
pub struct Constant {
    value: Index,
    result: OpResult<Index>,
}

impl Fold for Constant {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(IntegerAttr::get(ir, Type::INDEX, self.value(ir)).into())
    }
}

impl NameResults for Constant {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.result(ir), format_args!("idx{}", self.value(ir)));
    }
}

/// The result of a comparison that was folded: `index.bool.constant true`.
#[op(name = "index.bool.constant", traits(ConstantLike, Pure), fold, names)]
#[format("attr-dict $value")]
pub struct BoolConstant {
    value: BoolAttr,
    result: OpResult<I1>,
}

impl Fold for BoolConstant {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl NameResults for BoolConstant {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        names.set(self.result(ir), self.value(ir).value(ir));
    }
}

fn materialize(rw: &mut Rewriter, value: Attribute, ty: Type) -> Option<Op> {
    match value.ty(rw).filter(|&own| own == ty)? {
        Type::I1 => Some(BoolConstant::build(rw, value.cast(rw)?).into()),
        Type::INDEX => Some(Constant::build(rw, value.cast::<IntegerAttr>(rw)?.value(rw)).into()),
        _ => None,
    }
}
