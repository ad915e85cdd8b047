//! Patterns that shorten chains of casts.

use weft::prelude::*;

use super::{build_plain, input_of, replace};
use crate::arith::fold::exactly_extended;
use crate::arith::*;
use crate::number::{Float, Input, Int};

/// Makes `cast` read `source`.
fn recast(cast: Op, rw: &mut Rewriter, source: Value) -> Option<Rewritten> {
    // In a graph region, a cast can be its own input.
    (source != cast.operand(rw, 0)).then(|| rw.set_operand(cast, 0, source))?;
    Some(Rewritten)
}

fn width(ir: &Ir, value: Value) -> u32 {
    Int::width_of(ir, value.ty(ir))
}

/// Two casts of one kind in a row become one.
pub fn merge_casts(cast: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let first = cast.operand(rw, 0).defining_op(rw).filter(|first| first.def(rw) == cast.def(rw))?;
    recast(cast, rw, first.operand(rw, 0))
}

/// Two truncations become one, which promises only what both did.
pub fn merge_truncations(outer: TruncI, rw: &mut Rewriter) -> Option<Rewritten> {
    let inner = outer.r#in(rw).defined_by::<TruncI>(rw)?;
    outer.set_overflow_flags(rw, outer.overflow_flags(rw) & inner.overflow_flags(rw));
    recast(*outer, rw, inner.r#in(rw))
}

/// After an extension with zeros, the sign is zero too.
pub fn extend_with_zeros(cast: ExtSI, rw: &mut Rewriter) -> Option<Rewritten> {
    let source = input_of::<ExtUI>(rw, cast.r#in(rw))?;
    replace(cast, rw, |rw| ExtUI::build(rw, source, cast.out(rw).ty(rw)))
}

/// An extension and a truncation become whichever of the two remains.
pub fn truncate_extended(cast: TruncI, rw: &mut Rewriter) -> Option<Rewritten> {
    let extension = cast.r#in(rw).defining_op(rw).filter(|op| op.is::<ExtUI>(rw) || op.is::<ExtSI>(rw))?;
    let (source, out) = (extension.operand(rw, 0), cast.out(rw));
    match width(rw, source).cmp(&width(rw, out)) {
        std::cmp::Ordering::Less => {
            replace(cast, rw, |rw| build_plain(rw, extension.def(rw), &[source], out.ty(rw)))
        }
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater => recast(*cast, rw, source),
    }
}

/// A truncation that drops just the bits that a shift brought in does not mind what they were.
pub fn truncate_logical_shift(cast: TruncI, rw: &mut Rewriter) -> Option<Rewritten> {
    let shift = cast.r#in(rw).defined_by::<ShRSI>(rw)?;
    if Int::of(rw, shift.rhs(rw))?.places()? != width(rw, cast.r#in(rw)) - width(rw, cast.out(rw)) {
        return None;
    }
    let logical = ShRUI::build(rw, shift.lhs(rw), shift.rhs(rw));
    logical.set_is_exact(rw, shift.is_exact(rw));
    replace(cast, rw, |rw| TruncI::build(rw, logical.result(rw), cast.out(rw).ty(rw)))
}

/// A cast to or from `index` and back does nothing, unless the type between is the narrower.
pub fn undo_index_cast(cast: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let between = cast.operand(rw, 0);
    let first = between.defining_op(rw).filter(|first| first.def(rw) == cast.def(rw))?;
    let source = first.operand(rw, 0);
    let is_undone = source.ty(rw) == cast.result_at(rw, 0).ty(rw) && width(rw, between) >= width(rw, source);
    is_undone.then(|| rw.replace_op(cast, source))
}

/// A cast to `index` extends by itself.
pub fn skip_extension<Extension: OpView>(cast: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    recast(cast, rw, input_of::<Extension>(rw, cast.operand(rw, 0))?)
}

/// A number that was extended exactly is rounded from its own format.
pub fn round_unextended(cast: TruncF, rw: &mut Rewriter) -> Option<Rewritten> {
    let source = exactly_extended(rw, cast.r#in(rw))?;
    recast(*cast, rw, Some(source).filter(|&source| width(rw, source) > width(rw, cast.out(rw)))?)
}

/// An integer that was converted exactly is rounded straight to the narrower format.
pub fn round_integer(cast: TruncF, rw: &mut Rewriter) -> Option<Rewritten> {
    let wide = cast.r#in(rw);
    let conversion = wide.defining_op(rw).filter(|op| op.is::<SIToFP>(rw) || op.is::<UIToFP>(rw))?;
    let (source, format) = (conversion.operand(rw, 0), wide.ty(rw).element_or_self(rw).float_kind(rw)?);
    let is_exact =
        |end: &Integer| Float::from_integer(format, end).and_then(Float::to_integer).as_ref() == Some(end);
    if cast.roundingmode(rw).is_some()
        || !Int::range(width(rw, source), conversion.is::<UIToFP>(rw)).iter().all(is_exact)
    {
        return None;
    }
    replace(cast, rw, |rw| build_plain(rw, conversion.def(rw), &[source], cast.out(rw).ty(rw)))
}
