//! Conversions between types. Each builder takes the operand, then the result's type.

use weft::prelude::*;

use crate::arith::merge_casts;
use crate::llvm::*;

op_families! {
    pub(in crate::llvm) const OPS = [];

    #[traits(Pure)]
    #[format("$arg attr-dict `:` type($arg) `to` type($res)")]
    struct {} for [
        /// The same bits as another type.
        Bitcast "llvm.bitcast" (verify, fold, canonicalize(merge_casts))
            { arg: Operand<NonAggregate>, res: OpResult<NonAggregate> },
        /// The same place, as a pointer into another address space.
        AddrSpaceCast "llvm.addrspacecast" (fold, canonicalize(merge_casts))
            { arg: Operand<Pointers>, res: OpResult<Pointers> },
        /// The address of a pointer.
        PtrToInt "llvm.ptrtoint" { arg: Operand<Pointers>, res: OpResult<Integers> },
        /// Widens an integer with copies of its sign.
        SExt "llvm.sext" (verify) { arg: Operand<Integers>, res: OpResult<Integers> },
        /// The floating-point number nearest to a signed integer.
        SIToFP "llvm.sitofp" { arg: Operand<Integers>, res: OpResult<Floats> },
        /// Rounds toward zero, to a signed integer.
        FPToSI "llvm.fptosi" { arg: Operand<Floats>, res: OpResult<Integers> },
        /// Rounds toward zero, to an unsigned integer.
        FPToUI "llvm.fptoui" { arg: Operand<Floats>, res: OpResult<Integers> },
        /// Widens a floating-point number.
        FPExt "llvm.fpext" { arg: Operand<Floats>, res: OpResult<Floats> },
        /// Rounds a floating-point number to a narrower type.
        FPTrunc "llvm.fptrunc" { arg: Operand<Floats>, res: OpResult<Floats> },
    ]

    #[traits(Pure)]
    #[format("(`nneg` $non_neg^)? $arg attr-dict `:` type($arg) `to` type($res)")]
    #[build(arg, res)]
    struct { arg: Operand<Integers>, #[name = "nonNeg"] non_neg: bool } for [
        /// Widens an integer with zeros.
        ZExt "llvm.zext" (verify, fold) { res: OpResult<Integers> },
        /// The floating-point number nearest to an unsigned integer.
        UIToFP "llvm.uitofp" { res: OpResult<Floats> },
    ]

    #[traits(Pure)]
    #[build(arg, res)]
    struct { arg: Operand<Integers> } for [
        /// The pointer with a given address.
        IntToPtr "llvm.inttoptr" (
            verify,
            format = "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)"
        ) { dereferenceable: Option<DereferenceableAttr>, res: OpResult<Pointers> },
        /// The low bits of an integer.
        Trunc "llvm.trunc" (format = "$arg ($overflow_flags^)? attr-dict `:` type($arg) `to` type($res)") {
            #[name = "overflowFlags"] #[default(Overflow::NONE)] overflow_flags: OverflowClause,
            res: OpResult<Integers>,
        },
    ]
}

/// Every kind of cast.
pub const CASTS: &[&weft::declare::OpDef] = OPS;

impl Verify for Bitcast {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (self.arg(ir).ty(ir), self.res(ir).ty(ir));
        let (source, target) = (address_space(ir, from), address_space(ir, to));
        ensure!(source.is_some() == target.is_some(), "can cast pointers only from and to pointers");
        ensure!(
            source.is_none() || from.is::<VectorType>(ir) == to.is::<VectorType>(ir),
            "cannot cast between a pointer and a vector of pointers"
        );
        ensure!(source == target, "cannot change the address space: use 'llvm.addrspacecast'");
        Ok(())
    }
}

impl Verify for IntToPtr {
    fn verify(self, ir: &Ir) -> Result {
        verify_dereferenceable(ir, self.dereferenceable(ir), self.res(ir))
    }
}

pub(super) fn verify_dereferenceable(ir: &Ir, extent: Option<DereferenceableAttr>, result: Value) -> Result {
    ensure!(
        extent.is_none() || result.ty(ir).is::<Pointer>(ir),
        "is dereferenceable, so it must give a pointer"
    );
    Ok(())
}

impl_each!(SExt, ZExt => {
    impl Verify {
        fn verify(self, ir: &Ir) -> Result {
            let (from, to) = (self.arg(ir).ty(ir), self.res(ir).ty(ir));
            let has_one_shape = vector_length(ir, from) == vector_length(ir, to);
            ensure!(has_one_shape, "needs the same shape for its operand and result");
            let width = |ty: Type| ty.element_or_self(ir).bit_width(ir);
            ensure!(width(from) < width(to), "needs a result that is wider than its operand");
            Ok(())
        }
    }
});
