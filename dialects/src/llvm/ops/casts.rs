//! Conversions between types. Each builder takes the operand, then the result's type.

use weft::prelude::*;

use crate::llvm::*;

macro_rules! casts {
    ($($(#[doc = $doc:tt])* $view:ident $name:tt $($setting:ident $(($pattern:path))?)*: $from:ty => $to:ty { $($field:tt)* } $format:tt)*) => {
        op_families! {
            OPS;
            $((traits(Pure), build(arg, res), format = $format $(, $setting $(($pattern))?)*) {
                arg: Operand<$from>,
                $($field)*
                res: OpResult<$to>,
            } for [$(#[doc = $doc])* $view $name])*
        }
    };
}

casts! {
    /// The same bits as another type.
    Bitcast "llvm.bitcast" verify fold canonicalize(crate::arith::merge_casts): NonAggregate => NonAggregate {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// The same place, as a pointer into another address space.
    AddrSpaceCast "llvm.addrspacecast" fold canonicalize(crate::arith::merge_casts): Pointers => Pointers {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// The pointer with a given address.
    IntToPtr "llvm.inttoptr" verify: Integers => Pointers { dereferenceable: Option<DereferenceableAttr>, }
    "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)"
    /// The address of a pointer.
    PtrToInt "llvm.ptrtoint": Pointers => Integers {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// Widens an integer with copies of its sign.
    SExt "llvm.sext" verify: Integers => Integers {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// Widens an integer with zeros.
    ZExt "llvm.zext" verify fold: Integers => Integers { #[name = "nonNeg"] non_neg: bool, }
    "(`nneg` $non_neg^)? $arg attr-dict `:` type($arg) `to` type($res)"
    /// The low bits of an integer.
    Trunc "llvm.trunc": Integers => Integers {
        #[name = "overflowFlags"] #[default(Overflow::NONE)] overflow_flags: OverflowClause,
    }
    "$arg ($overflow_flags^)? attr-dict `:` type($arg) `to` type($res)"
    /// The floating-point number nearest to a signed integer.
    SIToFP "llvm.sitofp": Integers => Floats {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// The floating-point number nearest to an unsigned integer.
    UIToFP "llvm.uitofp": Integers => Floats { #[name = "nonNeg"] non_neg: bool, }
    "(`nneg` $non_neg^)? $arg attr-dict `:` type($arg) `to` type($res)"
    /// Rounds toward zero, to a signed integer.
    FPToSI "llvm.fptosi": Floats => Integers {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// Rounds toward zero, to an unsigned integer.
    FPToUI "llvm.fptoui": Floats => Integers {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// Widens a floating-point number.
    FPExt "llvm.fpext": Floats => Floats {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
    /// Rounds a floating-point number to a narrower type.
    FPTrunc "llvm.fptrunc": Floats => Floats {}
    "$arg attr-dict `:` type($arg) `to` type($res)"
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

impl Verify for SExt {
    fn verify(self, ir: &Ir) -> Result {
        verify_widening(ir, self.arg(ir).ty(ir), self.res(ir).ty(ir))
    }
}

impl Verify for ZExt {
    fn verify(self, ir: &Ir) -> Result {
        verify_widening(ir, self.arg(ir).ty(ir), self.res(ir).ty(ir))
    }
}

fn verify_widening(cx: &Context, from: Type, to: Type) -> Result {
    ensure!(
        vector_length(cx, from) == vector_length(cx, to),
        "needs the same shape for its operand and result"
    );
    let width = |ty: Type| ty.element_or_self(cx).bit_width(cx);
    ensure!(width(from) < width(to), "needs a result that is wider than its operand");
    Ok(())
}
