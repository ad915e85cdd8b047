//! What memory actors may do.

use weft::prelude::*;

use super::vectors::{total_bits, verify_mask};
use super::{
    Access, AccessKind, AtomicAccessAttr, AtomicOrdering, Contract, Granularity, NumberVector,
    PlainAccessAttr, RmwKind, ScopeKind, SyncScopeAttr,
};
use crate::llvm::PointerType;

/// Whether `ty` is an index or a pointer, or a vector of them.
pub(super) fn is_address(cx: &Context, ty: Type) -> bool {
    ty.cast::<VectorType>(cx).map_or(ty, |vector| vector.element(cx)).is::<Either<Index, PointerType>>(cx)
}

pub(super) fn verify_access(op: Op, ir: &Ir, access: &Access) -> Result {
    let is_plain_kind =
        |contract: Attribute| contract.is::<PlainAccessAttr>(ir) || contract.is::<AtomicAccessAttr>(ir);
    if matches!(access.kind, AccessKind::Load | AccessKind::Store) {
        let is_suitable = op.attribute(ir, "contract").is_none_or(is_plain_kind);
        ensure!(is_suitable, "needs a #dataflow.plain_access or a #dataflow.atomic_access as its contract");
    }
    verify_contract_is_alone(op, ir, access.contract.scope)?;
    verify_data(op, ir, access)?;
    verify_address(op, ir, access)?;
    if let Some(mask) = access.mask {
        ensure!(access.is_vector_access(ir), "has a mask, which only a vector access takes");
        verify_mask(ir, mask.ty(ir), access.data_type)?;
    }
    access.contract.ordering.map_or(Ok(()), |ordering| verify_atomic(op, ir, access, ordering))
}

pub(super) fn verify_contract_is_alone(op: Op, ir: &Ir, scope: Option<SyncScopeAttr>) -> Result {
    for &(name, value) in op.discardable_attributes(ir) {
        let is_rival = Contract::of(ir, value).is_some() || value.is::<SyncScopeAttr>(ir);
        ensure!(!is_rival, "holds a contract or a scope in '{}', but only 'contract' may", name.value(ir));
    }
    ensure!(
        scope.is_none_or(|scope| scope.scope_kind(ir) != ScopeKind::Target),
        "cannot have a 'target' scope"
    );
    Ok(())
}

fn verify_data(op: Op, ir: &Ir, access: &Access) -> Result {
    let (data, element) = (access.data_type, access.element_type(ir));
    let is_suitable = if data == element {
        data.cast::<VectorType>(ir).is_none_or(|vector| !vector.is_scalable(ir) && vector.rank(ir) > 0)
    } else if data.is::<PointerType>(ir) {
        ensure!(access.contract.ordering.is_none(), "cannot access a pointer atomically");
        element.is::<IntegerType>(ir) && element.bit_width(ir) == Some(pointer_width(op, ir, data)?)
    } else {
        data.is::<NumberVector>(ir) && data.element_or_self(ir) == element
    };
    ensure!(is_suitable, "cannot access elements of type {} as {}", element.display(ir), data.display(ir));
    Ok(())
}

fn verify_address(op: Op, ir: &Ir, access: &Access) -> Result {
    let address = access.address.ty(ir);
    ensure!(
        is_address(ir, address),
        "needs an index or a pointer as its address, not {}",
        address.display(ir)
    );
    let lane = address.element_or_self(ir);
    ensure!(
        lane == address
            || (access.is_vector_access(ir) && address == access.data_type.with_element(ir, lane)),
        "has a vector of addresses, so it must be a vector access of the same shape"
    );
    if lane != Type::INDEX {
        pointer_width(op, ir, lane)?;
    }
    Ok(())
}

fn verify_atomic(op: Op, ir: &Ir, access: &Access, ordering: AtomicOrdering) -> Result {
    use AtomicOrdering::*;
    let forbidden: &[_] = match access.kind {
        AccessKind::Load => &[Release, AcqRel],
        AccessKind::Store => &[Acquire, AcqRel],
        AccessKind::AtomicRmw | AccessKind::CmpXchg => &[Unordered],
    };
    ensure!(!forbidden.contains(&ordering), "cannot have the ordering '{}'", ordering.name());

    let element = access.element_type(ir);
    let scalar = element.cast::<VectorType>(ir).map_or(element, |vector| vector.element(ir));
    let (is_integer, is_float) = (scalar.is::<IntegerType>(ir), scalar.is::<AnyFloat>(ir));
    let is_suitable = match access.contract.update {
        _ if access.kind == AccessKind::CmpXchg => is_integer,
        None | Some(RmwKind::Xchg) => is_integer || is_float,
        Some(update) if update.is_float() => is_float,
        Some(_) => is_integer,
    };
    ensure!(is_suitable, "cannot act atomically in this way on {}", scalar.display(ir));
    let is_whole = total_bits(ir, element).is_some_and(|bits| bits >= 8 && bits.is_power_of_two());
    ensure!(is_whole, "needs an atomic element whose width is a power of two, and at least 8 bits");

    let (granularity, success) = match element.is::<VectorType>(ir) {
        _ if access.is_vector_access(ir) => {
            (Some(Granularity::PerLane), access.data_type.with_element(ir, Type::I1))
        }
        true => (Some(Granularity::WholePayload), Type::I1),
        false => (None, Type::I1),
    };
    ensure!(
        access.contract.granularity == granularity,
        "needs its 'vector_granularity' to be {}",
        granularity.map_or("absent", Granularity::name)
    );
    let has_success = access.kind != AccessKind::CmpXchg || op.result_at(ir, 1).ty(ir) == success;
    ensure!(has_success, "must report success as {}", success.display(ir));
    Ok(())
}

/// The width of the pointer type `pointer`, which the LLVM data layout around `op` must make integral.
pub(super) fn pointer_width(op: Op, ir: &Ir, pointer: Type) -> Result<u32> {
    const DEFAULT_WIDTH: u32 = 64;
    let layout =
        op.ancestors(ir).find_map(|module| module.attribute(ir, "llvm.data_layout")?.cast::<StringAttr>(ir));
    let layout =
        layout.ok_or_else(|| op.error(ir, "uses a pointer, so its module needs an 'llvm.data_layout'"))?;
    let space = pointer.cast::<PointerType>(ir).map_or(0, |pointer| pointer.address_space(ir));
    let entries = || layout.value(ir).split('-');
    let mut opaque_spaces =
        entries().filter_map(|entry| entry.strip_prefix("ni:")).flat_map(|list| list.split(':'));
    ensure!(
        !opaque_spaces.any(|opaque| opaque.parse() == Ok(space)),
        "uses a pointer into address space {space}, which the data layout makes non-integral"
    );
    let width_in = |space: u32| {
        entries().rev().find_map(|entry| {
            let mut fields = entry.strip_prefix('p')?.split(':');
            let named = fields.next().filter(|named| !named.is_empty()).map_or(Ok(0), str::parse);
            fields.next().filter(|_| named == Ok(space))?.parse().ok()
        })
    };
    Ok(width_in(space).or_else(|| width_in(0)).unwrap_or(DEFAULT_WIDTH))
}
