//! The checks of one op, in their order.

use crate::declare::OpDef;
use crate::traits::IsolatedFromAbove;
use crate::{Ir, Op, Result, ensure};

pub(super) fn check_before_regions(ir: &Ir, op: Op) -> Result {
    let check = || {
        let def = op.def(ir);
        let is_last = op.successor_count(ir) == 0 || op.next(ir).is_none();
        ensure!(is_last, "has successors, so it must end its block");
        for &entry in op.discardable_attributes(ir) {
            if let Some(verify) =
                ir.dialect_of(entry.0.value(ir)).and_then(|dialect| dialect.verify_attribute)
            {
                verify(op, ir, entry)?;
            }
        }
        if !def.is_registered() {
            return Ok(());
        }
        super::fields::check(ir, op, def)?;
        def.traits.iter().filter_map(|entry| entry.verify).try_for_each(|verify| verify(op, ir))?;
        def.verify.map_or(Ok(()), |verify| verify(op, ir))?;
        let is_due = def.regions.is_empty() || def.has::<IsolatedFromAbove>();
        if is_due { check_interfaces(ir, op, def) } else { Ok(()) }
    };
    check().map_err(|error| error.or_on(ir, op))
}

#[inline]
pub(super) fn check_after_regions(ir: &Ir, op: Op) -> Result {
    let def = op.def(ir);
    if def.regions.is_empty() {
        return Ok(());
    }
    let check = || {
        def.traits.iter().filter_map(|entry| entry.verify_regions).try_for_each(|verify| verify(op, ir))?;
        // An interface such as `RegionBranch` looks at terminators, which must be checked first.
        if !op.is_isolated(ir) {
            check_interfaces(ir, op, def)?;
        }
        def.verify_regions.map_or(Ok(()), |verify| verify(op, ir))
    };
    check().map_err(|error| error.or_on(ir, op))
}

#[inline]
fn check_interfaces(ir: &Ir, op: Op, def: &OpDef) -> Result {
    def.interfaces.iter().filter_map(|entry| entry.verify).try_for_each(|verify| verify(op, ir))
}
