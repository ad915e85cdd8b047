//! Removing casts that cancel out.

use weft::prelude::*;

use crate::isolated::for_isolated_inside;
use crate::manager::Pass;

/// Bounds the search along a chain of casts, which a graph region may close into a ring.
const LONGEST_CHAIN: usize = 64;

/// The values of `types` that `values` were cast from, through any number of casts.
#[inline]
pub(super) fn inputs_behind(values: &[Value], types: &[Type], ir: &Ir) -> Option<Values> {
    let mut values = Values::from_slice(values);
    for _ in 0..LONGEST_CHAIN {
        if values.iter().map(|value| value.ty(ir)).eq(types.iter().copied()) {
            return Some(values);
        }
        let cast = values.first()?.defined_by::<UnrealizedConversionCast>(ir)?;
        values = cast.results(ir).eq(values).then(|| cast.operands(ir).collect())?;
    }
    None
}

/// Erases the `unrealized_conversion_cast` ops that cancel out or have no users.
#[pass(name = "reconcile-unrealized-casts")]
pub struct ReconcileUnrealizedCasts {}

impl Pass for ReconcileUnrealizedCasts {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        reconcile(root, rw);
        Ok(())
    }
}

fn reconcile(root: Op, rw: &mut Rewriter) {
    for_isolated_inside(root, rw, reconcile);
    let mut casts = root.find_shallow(rw, |op| op.is::<UnrealizedConversionCast>(rw));
    for &cast in &casts {
        let (inputs, types): (Values, Types) = (cast.operands(rw).collect(), cast.result_types(rw).collect());
        for (index, value) in inputs_behind(&inputs, &types, rw).into_iter().flatten().enumerate() {
            rw.replace_all_uses(cast.result_at(rw, index), value);
        }
    }
    // A cast stays only if an op that is no cast needs it, however many casts lie between.
    let is_cast = |op: Op| op.is::<UnrealizedConversionCast>(rw);
    let has_real_user =
        |cast: &Op| cast.results(rw).flat_map(|result| result.users(rw)).any(|user| !is_cast(user));
    let mut pending: Vec<Op> = casts.iter().copied().filter(has_real_user).collect();
    let mut needed = Set::default();
    while let Some(cast) = pending.pop() {
        if needed.insert(cast) {
            pending.extend(
                cast.operands(rw).filter_map(|input| input.defining_op(rw)).filter(|&op| is_cast(op)),
            );
        }
    }
    casts.retain(|cast| !needed.contains(cast));
    rw.erase_ops(&casts);
}
