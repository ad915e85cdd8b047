//! The canonical patterns of `linalg`.

use weft::prelude::*;

use super::{Copy, Fill, Generic, IteratorType, Structured, StructuredOp};

/// A buffer with no elements leaves the grid without points.
pub(super) fn erase_empty_grid(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let is_empty = |ty: Type| ty.cast::<MemRefType>(rw).is_some_and(|ty| ty.shape(rw).contains(&0));
    let has_no_points = op.operand_types(rw).any(is_empty);
    has_no_points.then(|| rw.erase_op(op))
}

/// Uses the memrefs before casts, if their sizes agree with those of the other operands.
pub(super) fn skip_casts(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let op: StructuredOp = op.cast(rw)?;
    let before = |value: Value| {
        let source = crate::memref::before_cast(rw, value).filter(|_| value.ty(rw).is::<MemRefType>(rw));
        source.unwrap_or(value)
    };
    let operands: Values = op.operands(rw).map(before).collect();
    let is_better = !op.operands(rw).eq(operands.iter().copied()) && op.verify_sizes(rw, &operands).is_ok();
    is_better.then(|| rw.set_operands(op, &operands)).map(|()| Rewritten)
}

/// Replaces `op`, which has one output, with `value`; with nothing, if it works on buffers.
fn replace_output(op: impl Into<Op>, value: Value, rw: &mut Rewriter) -> Rewritten {
    let op = op.into();
    rw.replace_op(op, &[value][..op.result_count(rw)])
}

pub(super) fn erase_self_copy(op: Copy, rw: &mut Rewriter) -> Option<Rewritten> {
    let source = op.operand(rw, 0);
    (source == op.operand(rw, 1)).then(|| replace_output(op, source, rw))
}

/// A copy of a filled tensor is a fill, and a copy into one need not wait for it.
pub(super) fn copy_with_fill(op: Copy, rw: &mut Rewriter) -> Option<Rewritten> {
    let (source, target) = (op.operand(rw, 0), op.operand(rw, 1));
    let value = source.defined_by::<Fill>(rw).map(|fill| fill.operand(rw, 0));
    if let Some(value) = value.filter(|value| value.ty(rw) == target.ty(rw).element_or_self(rw)) {
        let fill = Fill::create(rw, value, target);
        return Some(rw.replace_op(op, fill));
    }
    rw.set_operand(op, 1, target.defined_by::<Fill>(rw)?.operand(rw, 1));
    Some(Rewritten)
}

/// An op that only hands each element on, to the same place, does nothing.
pub(super) fn erase_identity(op: Generic, rw: &mut Rewriter) -> Option<Rewritten> {
    let body = op.body_region(rw).entry(rw)?;
    let (end, maps) = (body.first_op(rw).filter(|first| first.next(rw).is_none())?, op.maps(rw));
    if maps.windows(2).any(|pair| pair[0] != pair[1]) || op.iterators(rw).contains(&IteratorType::Reduction) {
        return None;
    }
    let covers_all = maps.first()?.results.iter().collect::<Set<_>>().len() == op.loop_count(rw)
        && maps[0].results.len() == op.loop_count(rw);
    let origin = |(element, output): (Value, Value)| {
        let source = (element.block(rw) == body).then(|| op.operand(rw, element.index(rw)))?;
        let is_same_tensor = covers_all && op.result_count(rw) > 0 && source.ty(rw) == output.ty(rw);
        (source == output || is_same_tensor).then_some(source)
    };
    let sources: Values = end.operands(rw).zip(op.outputs(rw)).map(origin).collect::<Option<_>>()?;
    Some(rw.replace_op(op, &sources[..op.result_count(rw)]))
}
