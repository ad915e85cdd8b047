//! Atomic updates and fences.

use weft::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![AtomicRMW, AtomicCmpXchg, Fence];

/// Whether a scalar of this type can be read or written in one step.
fn is_atomic(cx: &Context, ty: Type) -> bool {
    !ty.is::<VectorType>(cx) && has_atomic_width(cx, ty)
}

fn has_atomic_width(cx: &Context, ty: Type) -> bool {
    Layout::bits(cx, ty).is_some_and(|bits| bits >= 8 && bits.is_power_of_two())
}

/// Checks a load or a store, for which `opposite` is the ordering that only the other may have.
pub(super) fn verify_access(
    ir: &Ir,
    op: Op,
    ty: Type,
    ordering: AtomicOrdering,
    opposite: AtomicOrdering,
) -> Result {
    if ordering == AtomicOrdering::NotAtomic {
        ensure!(op.attribute(ir, "syncscope").is_none(), "has a syncscope, so it must be atomic");
        return Ok(());
    }
    ensure!(is_atomic(ir, ty), "cannot access {} atomically", ty.display(ir));
    ensure!(![opposite, AtomicOrdering::AcqRel].contains(&ordering), "cannot be '{}'", ordering.name());
    ensure!(op.attribute(ir, "alignment").is_some(), "is atomic, so it needs an alignment");
    Ok(())
}

fn verify_update_ordering(ordering: AtomicOrdering) -> Result {
    ensure!(ordering.bits() >= AtomicOrdering::Monotonic.bits(), "needs an ordering of at least 'monotonic'");
    Ok(())
}

/// Updates memory in one step, and gives the old value: `llvm.atomicrmw add %p, %x monotonic : ...`.
#[op(name = "llvm.atomicrmw", build(bin_op, ptr, val, ordering), verify)]
#[format(
    "(`volatile` $is_volatile^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering
          attr-dict `:` type($ptr) `,` type($val)"
)]
pub struct AtomicRMW {
    bin_op: AtomicBinOp,
    ptr: Operand<Pointer>,
    val: Operand<Compatible>,
    ordering: AtomicOrdering,
    syncscope: Option<StringAttr>,
    alignment: Option<u64>,
    #[name = "volatile_"]
    is_volatile: bool,
    access_groups: Option<ArrayOf<AccessGroupAttr>>,
    alias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    noalias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    tbaa: Option<ArrayOf<TbaaTagAttr>>,
    #[type_of(val)]
    res: OpResult,
}

impl Verify for AtomicRMW {
    fn verify(self, ir: &Ir) -> Result {
        use AtomicBinOp::*;
        let (ty, update) = (self.val(ir).ty(ir), self.bin_op(ir));
        let fits = match update {
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => {
                ty.is::<Floats>(ir) && Layout::bits(ir, ty).is_some()
            }
            Xchg => is_atomic(ir, ty),
            _ => [Type::I8, Type::I16, Type::I32, Type::I64].contains(&ty),
        };
        ensure!(fits, "cannot apply '{}' to {}", update.name(), ty.display(ir));
        verify_update_ordering(self.ordering(ir))
    }
}

/// Stores a value if memory holds the one expected. It gives the old value, and whether it stored.
#[op(name = "llvm.cmpxchg", build(ptr, cmp, val, success_ordering, failure_ordering), verify)]
#[format(
    "(`weak` $weak^)? (`volatile` $is_volatile^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)?
          $success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)"
)]
pub struct AtomicCmpXchg {
    ptr: Operand<Pointer>,
    #[type_of(val)]
    cmp: Operand,
    val: Operand<Either<SignlessInteger, Pointer>>,
    success_ordering: AtomicOrdering,
    failure_ordering: AtomicOrdering,
    syncscope: Option<StringAttr>,
    alignment: Option<u64>,
    weak: bool,
    #[name = "volatile_"]
    is_volatile: bool,
    access_groups: Option<ArrayOf<AccessGroupAttr>>,
    alias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    noalias_scopes: Option<ArrayOf<AliasScopeAttr>>,
    tbaa: Option<ArrayOf<TbaaTagAttr>>,
    #[type_of(val, paired_with_i1)]
    res: OpResult,
}

fn paired_with_i1(cx: &Context, ty: Type) -> Option<Type> {
    Some(StructType::literal(cx, &[ty, Type::I1]).into())
}

impl Verify for AtomicCmpXchg {
    fn verify(self, ir: &Ir) -> Result {
        let (ty, on_failure) = (self.val(ir).ty(ir), self.failure_ordering(ir));
        ensure!(is_atomic(ir, ty), "cannot access {} atomically", ty.display(ir));
        [self.success_ordering(ir), on_failure].into_iter().try_for_each(verify_update_ordering)?;
        ensure!(
            !matches!(on_failure, AtomicOrdering::Release | AtomicOrdering::AcqRel),
            "stores nothing when it fails, so it cannot then be '{}'",
            on_failure.name()
        );
        Ok(())
    }
}

/// Orders the accesses before it against those after it.
#[op(name = "llvm.fence", build(ordering), verify)]
#[format("(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict")]
pub struct Fence {
    ordering: AtomicOrdering,
    syncscope: Option<StringAttr>,
}

impl Verify for Fence {
    fn verify(self, ir: &Ir) -> Result {
        let is_strong = self.ordering(ir).bits() >= AtomicOrdering::Acquire.bits();
        ensure!(is_strong, "must be 'acquire', 'release', 'acq_rel' or 'seq_cst'");
        Ok(())
    }
}
