//! Truncations with a rounding mode, from those that round to nearest.

use weft::declare::OpDef;
use weft::prelude::*;
use weft_dialects::arith::{AddI, Bitcast, CmpFPredicate as F, ExtF, RoundingMode, SubF, TruncF};

use super::Expansion;
use super::emit::{Emit, element_type};

pub(crate) const ROUNDING_MODES: &[(&OpDef, Expansion)] = &[(TruncF::DEF, round_as_told)];

/// The result is the nearest number or a neighbour of it, whose bits differ by one.
fn round_as_told(op: Op, rw: &mut Rewriter) -> Option<Value> {
    let (mode, exact) = (op.cast::<TruncF>(rw)?.roundingmode(rw)?, op.operand(rw, 0));
    let (wide, narrow) = (element_type(rw, exact), element_type(rw, op.result_at(rw, 0)));
    if ![Type::BF16, Type::F16, Type::F32, Type::F64].contains(&narrow) {
        return None;
    }
    let integer = Type::integer(rw, narrow.bit_width(rw)?);
    let nearest = rw.convert::<TruncF>(exact, narrow);
    let bits = rw.convert::<Bitcast>(nearest, integer);
    let [inner, outer] = [-1, 1].map(|step| {
        let stepped = rw.with_integer::<AddI>(bits, step);
        rw.convert::<Bitcast>(stepped, narrow)
    });
    let (rounded, is_negative) = (rw.convert::<ExtF>(nearest, wide), rw.sign_bit(exact));
    let (is_below, is_above) = (rw.cmpf(F::Olt, rounded, exact), rw.cmpf(F::Ogt, rounded, exact));
    let (is_wrong, neighbour) = match mode {
        RoundingMode::ToNearestEven => return Some(nearest),
        RoundingMode::Upward => (is_below, rw.select(is_negative, inner, outer)),
        RoundingMode::Downward => (is_above, rw.select(is_negative, outer, inner)),
        RoundingMode::TowardZero => (rw.select(is_negative, is_below, is_above), inner),
        RoundingMode::ToNearestAway => {
            let further = rw.convert::<ExtF>(outer, wide);
            let (behind, ahead) = (rw.binary::<SubF>(exact, rounded), rw.binary::<SubF>(further, exact));
            (rw.cmpf(F::Oeq, behind, ahead), outer)
        }
    };
    Some(rw.select(is_wrong, neighbour, nearest))
}
