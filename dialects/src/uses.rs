//! Finding the uses of a value in one part of a function.

use weft::prelude::*;

/// The uses of `value` by `ops`, which are exactly the ops that `is_among` accepts.
///
/// It reads whichever is shorter, the ops or the use-list, since either may be as long as the function.
pub(crate) fn uses_among(
    ir: &Ir,
    value: Value,
    ops: impl Iterator<Item = Op>,
    mut is_among: impl FnMut(Op) -> bool,
) -> Vec<Use> {
    let (mut found, mut all) = (Vec::new(), value.users(ir));
    for op in ops {
        // An op with no operands takes a step too.
        for index in 0..=op.operand_count(ir) {
            if all.next().is_none() {
                return value.uses(ir).filter(|site| is_among(site.op)).collect();
            } else if index < op.operand_count(ir) && op.operand(ir, index) == value {
                found.push(Use { op, index });
            }
        }
    }
    found
}

/// The uses of `value` at any depth inside `region`.
pub(crate) fn uses_inside(ir: &Ir, value: Value, region: Region) -> Vec<Use> {
    // Each region is asked about once, however deep the nest.
    let (mut known, mut path) = (Map::default(), Vec::new());
    uses_among(ir, value, region.walk(ir), |user| {
        let mut around = user.parent_region(ir).ancestors(ir).inspect(|&outer| path.push(outer));
        let is_inside =
            around.find_map(|outer| (outer == region).then_some(true).or(known.get(&outer).copied()));
        drop(around);
        known.extend(path.drain(..).map(|outer| (outer, is_inside == Some(true))));
        is_inside == Some(true)
    })
}

/// Makes each of `uses` a use of the constant `truth`, if there are any.
pub(crate) fn set_to_bool(rw: &mut Rewriter, uses: &[Use], truth: bool) -> Option<Rewritten> {
    uses.first()?;
    let constant = crate::arith::Constant::bool(rw, truth);
    uses.iter().for_each(|site| rw.set_operand(site.op, site.index, constant));
    Some(Rewritten)
}
