//! Casts between number types.

use std::cmp::Ordering;

use weft::prelude::*;

use super::pattern::*;
use super::{FastMathFlags, FloatLike, IntegerLike, IntegerOverflowFlags, RoundingMode};
use crate::family::op_families;

type FixedWidthLike = Like<SignlessInteger>;
type Number = Either<SignlessInteger, AnyFloat>;
type IndexCastable = Either<IntegerLike, Of<MemRefType, SignlessIntegerOrIndex>>;
type Bitcastable = Either<Like<Number>, Of<MemRefType, Number>>;

op_families! {
    pub(super) const OPS = [TruncI, ExtF, TruncF, ScalingExtF, ScalingTruncF];

    #[traits(Pure, Elementwise, SameShapeCast, SameEncodingCast)]
    #[fold]
    #[format("$in attr-dict `:` type($in) `to` type($out)")]
    struct {} for [
        /// A wider integer, filled with zeros.
        ExtUI "arith.extui" (traits(Widens), canonicalize(merge_casts))
            { r#in: Operand<FixedWidthLike>, out: OpResult<FixedWidthLike> },
        /// A wider integer, filled with the sign.
        ExtSI "arith.extsi" (traits(Widens), canonicalize(merge_casts, extend_with_zeros))
            { r#in: Operand<FixedWidthLike>, out: OpResult<FixedWidthLike> },
        /// The floating-point number nearest to an unsigned integer.
        UIToFP "arith.uitofp" { r#in: Operand<FixedWidthLike>, out: OpResult<FloatLike> },
        /// The floating-point number nearest to a signed integer.
        SIToFP "arith.sitofp" { r#in: Operand<FixedWidthLike>, out: OpResult<FloatLike> },
        /// An unsigned integer, rounded toward zero; poison if it does not fit.
        FPToUI "arith.fptoui" { r#in: Operand<FloatLike>, out: OpResult<FixedWidthLike> },
        /// A signed integer, rounded toward zero; poison if it does not fit.
        FPToSI "arith.fptosi" { r#in: Operand<FloatLike>, out: OpResult<FixedWidthLike> },
        /// An integer as an `index` or the reverse, cut short or filled with the sign.
        IndexCast "arith.index_cast" (traits(CastsIndex), canonicalize(undo_index_cast, skip_extension::<ExtSI>))
            { r#in: Operand<IndexCastable>, out: OpResult<IndexCastable> },
        /// An integer as an `index` or the reverse, cut short or filled with zeros.
        IndexCastUI "arith.index_castui" (traits(CastsIndex), canonicalize(undo_index_cast, skip_extension::<ExtUI>))
            { r#in: Operand<IndexCastable>, out: OpResult<IndexCastable> },
        /// The same bits as another type.
        Bitcast "arith.bitcast" (traits(KeepsWidth), canonicalize(merge_casts))
            { r#in: Operand<Bitcastable>, out: OpResult<Bitcastable> },
    ]
}

/// The low bits of an integer.
#[op(name = "arith.trunci", traits(Pure, Elementwise, SameShapeCast, SameEncodingCast, Narrows), fold)]
#[canonicalize(merge_truncations, truncate_extended, truncate_logical_shift)]
#[format("$in (`overflow` `` $overflow_flags^)? attr-dict `:` type($in) `to` type($out)")]
pub struct TruncI {
    r#in: Operand<FixedWidthLike>,
    #[name = "overflowFlags"]
    #[default(IntegerOverflowFlags::NONE)]
    overflow_flags: IntegerOverflowFlags,
    out: OpResult<FixedWidthLike>,
}

/// A floating-point number in a wider format.
#[op(
    name = "arith.extf",
    traits(Pure, Elementwise, SameShapeCast, SameEncodingCast, Widens),
    build(r#in, out),
    fold
)]
#[format("$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")]
pub struct ExtF {
    r#in: Operand<FloatLike>,
    fastmath: Option<FastMathFlags>,
    out: OpResult<FloatLike>,
}

/// A floating-point number rounded to a narrower format.
#[op(
    name = "arith.truncf",
    traits(Pure, Elementwise, SameShapeCast, SameEncodingCast, Narrows),
    build(r#in, out),
    fold
)]
#[canonicalize(round_unextended, round_integer)]
#[format("$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")]
pub struct TruncF {
    r#in: Operand<FloatLike>,
    roundingmode: Option<RoundingMode>,
    fastmath: Option<FastMathFlags>,
    out: OpResult<FloatLike>,
}

/// A number in a wider format, multiplied by the power of two in `scale`.
#[op(
    name = "arith.scaling_extf",
    traits(Pure, Elementwise, SameShapeCast, SameEncodingCast, Widens),
    build(r#in, scale, out)
)]
#[format(
    "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)"
)]
pub struct ScalingExtF {
    r#in: Operand<FloatLike>,
    scale: Operand<FloatLike>,
    fastmath: Option<FastMathFlags>,
    out: OpResult<FloatLike>,
}

/// A number divided by the power of two in `scale`, and rounded to a narrower format.
#[op(
    name = "arith.scaling_truncf",
    traits(Pure, Elementwise, SameShapeCast, SameEncodingCast, Narrows),
    build(r#in, scale, out)
)]
#[format(
    "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
     `:` type($in) `,` type($scale) `to` type($out)"
)]
pub struct ScalingTruncF {
    r#in: Operand<FloatLike>,
    scale: Operand<FloatLike>,
    roundingmode: Option<RoundingMode>,
    fastmath: Option<FastMathFlags>,
    out: OpResult<FloatLike>,
}

/// Declares traits that ask something of the types that a cast takes and gives.
macro_rules! cast_rules {
    ($($name:ident $complaint:literal, |$cx:ident, $from:ident, $to:ident| $holds:expr;)*) => {$(
        enum $name {}

        impl OpTrait for $name {
            const VERIFY: Option<weft::declare::VerifyFn> = Some(|op, $cx| {
                let ($from, $to) = (op.operand($cx, 0).ty($cx), op.result_at($cx, 0).ty($cx));
                ensure!($holds, "cannot cast {} to {}: {}", $from.display($cx), $to.display($cx), $complaint);
                Ok(())
            });
        }
    )*};
}

cast_rules! {
    SameShapeCast "the shapes differ", |cx, from, to| {
        shapes_agree(cx, [from, to].into_iter())
            && (!from.is::<TensorType>(cx) || from.ranked_shape(cx) == to.ranked_shape(cx))
    };
    SameEncodingCast "the encodings differ", |cx, from, to| {
        let encoding = |ty: Type| ty.cast::<TensorType>(cx).and_then(|tensor| tensor.encoding(cx));
        encoding(from) == encoding(to)
    };
    Widens "the result must be wider", |cx, from, to| compare_widths(cx, from, to).is_lt();
    Narrows "the result must be narrower", |cx, from, to| compare_widths(cx, from, to).is_gt();
    KeepsWidth "the widths differ", |cx, from, to| compare_widths(cx, from, to).is_eq();
    CastsIndex "exactly one must be index", |cx, from, to| {
        (from.element_or_self(cx) == Type::INDEX) != (to.element_or_self(cx) == Type::INDEX)
    };
}

fn compare_widths(cx: &Context, from: Type, to: Type) -> Ordering {
    from.element_or_self(cx).bit_width(cx).cmp(&to.element_or_self(cx).bit_width(cx))
}
