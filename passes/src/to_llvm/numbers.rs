//! All that it takes for `arith`, `index`, `math` and `ub` to run on a processor.

use weft_dialects::{arith, math};

use super::{arith_patterns, index_patterns, math_patterns_with_calls, ub_patterns};
use crate::lower::arith_expand::{
    F8E8M0, ROUNDING_MODES, SCALINGS, SMALL_FLOATS, compute_in_f32, with_expansions,
};
use crate::prelude::*;

/// Adds patterns for every op of the four dialects, in every floating-point format.
pub fn number_patterns<C: TypeConverter>(conversion: Conversion<C>) -> Conversion<C> {
    // This goes before the intrinsic that takes a rounding mode, which expects the processor to be in it.
    let conversion = with_expansions(conversion, ROUNDING_MODES);
    let direct = math_patterns_with_calls(ub_patterns(index_patterns(arith_patterns(conversion))));
    let direct = direct.pattern(super::arith::constant);
    let expanded = [SCALINGS, F8E8M0, SMALL_FLOATS].into_iter().fold(direct, with_expansions);
    let kept_narrow =
        [arith::Constant::DEF, arith::Select::DEF, arith::Bitcast::DEF, arith::ExtF::DEF, arith::TruncF::DEF];
    let computations =
        arith::DIALECT.all_ops().chain(math::DIALECT.all_ops()).filter(|kind| !kept_narrow.contains(kind));
    computations.fold(expanded, |conversion, kind| {
        conversion.pattern_for(kind, |op, cv| {
            let results = compute_in_f32(op, cv)?;
            Some(cv.replace(op, results))
        })
    })
}
