//! `arith-expand`: arithmetic that few targets have, in terms of arithmetic that all have.

mod casts;
mod emit;
mod extremes;
mod rounded_division;
mod rounding_modes;
mod small_floats;

pub(crate) use casts::F8E8M0;
pub(crate) use rounding_modes::ROUNDING_MODES;
pub(crate) use small_floats::{SMALL_FLOATS, compute_in_f32};
use weft::declare::OpDef;
use weft_dialects::arith;

use crate::prelude::*;

/// Builds the value that stands for the result of an op. It declines before it builds.
pub(crate) type Expansion = fn(Op, &mut Rewriter) -> Option<Value>;

/// Divisions that round up or down.
pub(crate) const DIVISIONS: &[(&OpDef, Expansion)] = &[
    (arith::CeilDivSI::DEF, rounded_division::ceil_signed),
    (arith::CeilDivUI::DEF, rounded_division::ceil_unsigned),
    (arith::FloorDivSI::DEF, rounded_division::floor_signed),
];

/// Casts that apply a scale.
pub(crate) const SCALINGS: &[(&OpDef, Expansion)] = &[
    (arith::ScalingExtF::DEF, casts::scaling_extension),
    (arith::ScalingTruncF::DEF, casts::scaling_truncation),
];

/// Expands rounded divisions, minima, maxima and scaling casts into simpler `arith` ops.
#[pass(name = "arith-expand")]
pub struct ArithExpand {
    /// Also expand casts between `bf16` and `f32`.
    pub include_bf16: bool,
    /// Also expand casts to and from `f8E8M0FNU`.
    #[option(name = "include-f8e8m0")]
    pub include_f8e8m0: bool,
    /// Also expand casts to and from `f4E2M1FN`.
    #[option(name = "include-f4e2m1")]
    pub include_f4e2m1: bool,
}

impl Pass for ArithExpand {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let mut conversion = Conversion::new(SameTypes).parallel();
        for table in [DIVISIONS, SCALINGS, extremes::EXTREMES] {
            conversion = with_expansions(conversion, table);
        }
        let included = [self.include_bf16, self.include_f8e8m0, self.include_f4e2m1];
        for (is_included, table) in included.into_iter().zip([casts::BF16, F8E8M0, small_floats::F4E2M1]) {
            conversion = with_expansions(conversion, if is_included { table } else { &[] });
        }
        conversion.run(root, rw)
    }
}

/// Adds a pattern for each row of `table`.
pub(crate) fn with_expansions<C: TypeConverter>(
    conversion: Conversion<C>,
    table: &[(&'static OpDef, Expansion)],
) -> Conversion<C> {
    table.iter().fold(conversion, |conversion, &(kind, expand)| {
        conversion.pattern_for(kind, move |op, cv| {
            let ty = op.result_at(cv, 0).ty(cv);
            if ty.element_type(cv).is_some() && ty.element_count(cv).is_none() {
                return cv.decline("its shape is not static, so there are no constants to expand it with");
            }
            let expanded = expand(op, cv)?;
            Some(cv.replace(op, expanded))
        })
    })
}
