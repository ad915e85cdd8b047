//! How often a counted loop runs.

use weft::num_bigint::BigInt;
use weft::prelude::*;

use crate::arith::{AddI, IntegerOverflowFlags};
use crate::mixed::Mixed;

/// The number of steps from `lower` up to `upper`, if it is the same in every run.
pub fn trip_count(ir: &Ir, [lower, upper, step]: [Mixed; 3], is_unsigned: bool) -> Option<u64> {
    let number = |bound: Mixed| match bound {
        Mixed::Static(number) => Some(BigInt::from(number)),
        Mixed::Dynamic(value) => {
            let number: IntegerAttr = value.constant(ir)?.cast(ir)?;
            Some(if is_unsigned { number.to_unsigned(ir) } else { number.to_big(ir) })
        }
    };
    let added_to_lower = || {
        let no_wrap = if is_unsigned { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
        let sum =
            upper.value()?.defined_by::<AddI>(ir).filter(|sum| sum.overflow_flags(ir).contains(no_wrap))?;
        let side = sum.operands(ir).position(|term| lower == term.into())?;
        number(sum.operand(ir, 1 - side).into())
    };
    // A step that is not positive is not allowed, so such a loop may be taken not to run.
    if lower == upper || number(step).is_some_and(|step| step <= BigInt::ZERO) {
        return Some(0);
    }
    let distance = number(upper).and_then(|upper| Some(upper - number(lower)?)).or_else(added_to_lower)?;
    if distance <= BigInt::ZERO {
        return Some(0);
    }
    let step = number(step)?;
    ((distance + &step - 1u8) / step).try_into().ok()
}
