//! Finds grid extents that are known to be negative.

use weft::prelude::*;

use super::ThreadLaunch;
use crate::arith;

/// Checks every launch in `block`, all of which must have the right fields.
pub(super) fn verify(block: Block, ir: &Ir) -> Result {
    let mut known = Constants::default();
    for launch in block.ops(ir).filter_map(|op| op.cast::<ThreadLaunch>(ir)) {
        for (dimension, extent) in launch.grid_upper_bounds(ir).into_iter().enumerate() {
            if known.evaluate(extent, ir).is_some_and(|extent| extent.is_negative()) {
                return Err(
                    launch.error(ir, format_args!("has a negative extent for dimension #{dimension}"))
                );
            }
        }
    }
    Ok(())
}

/// The signed value of each integer seen so far. The ops that define them may not be verified yet.
#[derive(Default)]
struct Constants(Map<Value, Option<Integer>>);

impl Constants {
    fn evaluate(&mut self, root: Value, ir: &Ir) -> Option<Integer> {
        let mut pending = vec![(root, false)];
        while let Some((value, has_operands)) = pending.pop() {
            let Some(op) = value.defining_op(ir) else { continue };
            if has_operands {
                self.0.insert(value, self.compute(op, value.ty(ir), ir));
            } else if let std::collections::hash_map::Entry::Vacant(entry) = self.0.entry(value) {
                // A value that depends on itself meets this entry, and stays unknown.
                entry.insert(None);
                pending.push((value, true));
                if op.is::<arith::AddI>(ir) || op.is::<arith::IndexCast>(ir) {
                    pending.extend(op.operands(ir).map(|operand| (operand, false)));
                }
            }
        }
        self.0.get(&root)?.clone()
    }

    fn compute(&self, op: Op, ty: Type, ir: &Ir) -> Option<Integer> {
        let width = if ty == Type::INDEX { 64 } else { ty.cast::<IntegerType>(ir)?.width(ir) };
        let operand = |index| self.0.get(&op.operands(ir).nth(index)?)?.as_ref();
        let exact = if op.is::<arith::Constant>(ir) {
            op.attribute(ir, "value")?.cast::<IntegerAttr>(ir)?.to_big(ir).into()
        } else if op.is::<arith::IndexCast>(ir) {
            operand(0)?.clone()
        } else if op.is::<arith::AddI>(ir) {
            sum(op, operand(0)?, operand(1)?, width, ir)?
        } else {
            return None;
        };
        Some(exact.wrap_signed(width))
    }
}

/// The sum, unless it breaks a promise of the op's overflow flags.
fn sum(op: Op, left: &Integer, right: &Integer, width: u32, ir: &Ir) -> Option<Integer> {
    use arith::IntegerOverflowFlags as Flags;
    let flags = op
        .attribute(ir, "overflowFlags")
        .and_then(|flags| <Flags as weft::declare::Property>::decode(ir, flags));
    let promises = |flag| flags.is_some_and(|flags| flags.contains(flag));
    let (signed, unsigned) =
        (left.clone() + right.clone(), left.wrap_unsigned(width) + right.wrap_unsigned(width));
    let is_broken = (promises(Flags::NSW) && signed.wrap_signed(width) != signed)
        || (promises(Flags::NUW) && unsigned.wrap_unsigned(width) != unsigned);
    (!is_broken).then_some(signed)
}
