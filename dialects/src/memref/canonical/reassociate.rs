//! Patterns for `memref.expand_shape` and `memref.collapse_shape`.

use std::ops::Range;

use weft::prelude::*;

use super::{before_forgetful_cast, folded_extents, replace_through_cast, source_if_same_type};
use crate::memref::reassociate::joined_size;
use crate::memref::{CollapseShape, ExpandShape, Groups, has_identity_layout, ranked_type};
use crate::mixed::{Mixed, MixedList};

fn shape_of(ir: &Ir, value: Value) -> &[i64] {
    ranked_type(ir, value).shape(ir)
}

fn dynamic_count(shape: &[i64]) -> usize {
    shape.iter().filter(|&&size| size == DYNAMIC).count()
}

impl Fold for ExpandShape {
    /// Splitting what was just joined gives it back, if the sizes cannot come out otherwise.
    fn fold(self, ir: &Ir) -> Option<Folded> {
        source_if_same_type(ir, *self).or_else(|| {
            let inner: CollapseShape = self.src(ir).defined_by(ir)?;
            let (first, groups) = (inner.src(ir), self.groups(ir));
            let shape = shape_of(ir, first);
            let is_decided = dynamic_count(shape) < 2
                || (groups == inner.groups(ir)
                    && groups.into_iter().all(|group| dynamic_count(&shape[group]) < 2));
            (is_decided && first.ty(ir) == self.result(ir).ty(ir)).then(|| first.into())
        })
    }
}

impl Fold for CollapseShape {
    /// Joining what was just split gives it back.
    fn fold(self, ir: &Ir) -> Option<Folded> {
        source_if_same_type(ir, *self).or_else(|| {
            let inner: ExpandShape = self.src(ir).defined_by(ir)?;
            let first = inner.src(ir);
            let is_decided = dynamic_count(shape_of(ir, first)) < 2 || self.groups(ir) == inner.groups(ir);
            (is_decided && first.ty(ir) == self.result(ir).ty(ir)).then(|| first.into())
        })
    }
}

/// The `T` that gives `op` its source, and that one's source, if all three memrefs have the identity layout.
fn plain_producer<T: OpView>(ir: &Ir, op: Op) -> Option<(T, Value)> {
    let middle = op.operand(ir, 0);
    let inner: T = middle.defined_by(ir)?;
    let first = inner.into().operand(ir, 0);
    let is_plain = |value: Value| has_identity_layout(ir, ranked_type(ir, value));
    [first, middle, op.result_at(ir, 0)].into_iter().all(is_plain).then_some((inner, first))
}

/// The groups that join by `fine` and then by `coarse`.
fn compose(coarse: &[Range<usize>], fine: &[Range<usize>]) -> Groups {
    coarse.iter().map(|group| fine[group.start].start..fine[group.end - 1].end).collect()
}

/// The groups of groups of `fine` that make up `coarse`, if each of its borders is one of `fine`.
fn decompose(coarse: &[Range<usize>], fine: &[Range<usize>]) -> Option<Groups> {
    let position = |start| fine.binary_search_by_key(&start, |group| group.start).ok();
    let after = |end| fine.binary_search_by_key(&end, |group| group.end).ok().map(|last| last + 1);
    coarse.iter().map(|group| Some(position(group.start)?..after(group.end)?)).collect()
}

fn replace_with_expansion(
    op: Op,
    source: Value,
    groups: &Groups,
    sizes: &[Mixed],
    rw: &mut Rewriter,
) -> Rewritten {
    let ty = op.result_at(rw, 0).ty(rw);
    let new = ExpandShape::create(rw, source, groups, sizes, ty);
    rw.replace_op(op, new)
}

fn replace_with_collapse(op: Op, source: Value, groups: &Groups, rw: &mut Rewriter) -> Rewritten {
    let ty = op.result_at(rw, 0).ty(rw);
    let new = CollapseShape::create(rw, source, groups, ty);
    rw.replace_op(op, new)
}

pub(in crate::memref) fn merge_expansions(op: ExpandShape, rw: &mut Rewriter) -> Option<Rewritten> {
    let (inner, first) = plain_producer::<ExpandShape>(rw, *op)?;
    Some(replace_with_expansion(*op, first, &compose(&inner.groups(rw), &op.groups(rw)), &op.sizes(rw), rw))
}

pub(in crate::memref) fn merge_collapses(op: CollapseShape, rw: &mut Rewriter) -> Option<Rewritten> {
    let (inner, first) = plain_producer::<CollapseShape>(rw, *op)?;
    Some(replace_with_collapse(*op, first, &compose(&op.groups(rw), &inner.groups(rw)), rw))
}

/// Splitting and then joining is one or the other, if the groups of one nest in those of the other.
pub(in crate::memref) fn collapse_of_expansion(op: CollapseShape, rw: &mut Rewriter) -> Option<Rewritten> {
    let (inner, first) = plain_producer::<ExpandShape>(rw, *op)?;
    let (split, joined) = (inner.groups(rw), op.groups(rw));
    if split.len() > joined.len() {
        return Some(replace_with_collapse(*op, first, &decompose(&joined, &split)?, rw));
    } else if split == joined {
        return replace_through_cast(op, first.ty(rw), rw, |_| first);
    }
    let groups = decompose(&split, &joined)?;
    let (parts, shape) = (inner.sizes(rw), shape_of(rw, op.result(rw)).to_vec());
    let size = |(group, size): (Range<usize>, i64)| match size {
        DYNAMIC => parts[group].iter().fold(Mixed::Static(1), |product, &part| part.times(rw, product)),
        size => size.into(),
    };
    let sizes: MixedList = joined.into_iter().zip(shape).map(size).collect();
    Some(replace_with_expansion(*op, first, &groups, &sizes, rw))
}

/// How many of `sizes`, one at least, multiply to the static `wanted`.
fn count_making(wanted: i64, sizes: impl Iterator<Item = i64>) -> Option<usize> {
    let mut products = sizes.take_while(|&size| size != DYNAMIC).scan(1, |product, size| {
        *product = dynamic_mul(*product, size);
        Some(*product)
    });
    Some(products.position(|product| product == wanted)? + 1)
}

/// The groups that join `long` into `short`, which has as many elements, if the shapes alone decide them.
fn find_groups(long: &[i64], short: &[i64]) -> Option<Groups> {
    let Some(last) = short.len().checked_sub(1) else { return Some(Groups::new()) };
    // One dimension takes what the others leave: the dynamic one, or else the last.
    let open = short.iter().position(|&size| size == DYNAMIC).unwrap_or(last);
    let (mut rest, mut groups) = (0..long.len(), vec![0..0; short.len()]);
    for (group, &size) in groups.iter_mut().zip(&short[..open]) {
        *group = rest.start..rest.start + count_making(size, long[rest.clone()].iter().copied())?;
        rest.start = group.end;
    }
    for (group, &size) in groups.iter_mut().zip(short).skip(open + 1).rev() {
        *group = rest.end - count_making(size, long[rest.clone()].iter().rev().copied())?..rest.end;
        rest.end = group.start;
    }
    groups[open] = rest.clone();
    (!rest.is_empty() && joined_size(&long[rest]) == short[open]).then_some(groups)
}

/// Joining and then splitting is one or the other, if each group of the longer shape joins into the shorter's.
pub(in crate::memref) fn expansion_of_collapse(op: ExpandShape, rw: &mut Rewriter) -> Option<Rewritten> {
    let (inner, first) = plain_producer::<CollapseShape>(rw, *op)?;
    let mut sides = [(shape_of(rw, first), inner.groups(rw)), (shape_of(rw, op.result(rw)), op.groups(rw))];
    let (from, to) = (sides[0].0.len(), sides[1].0.len());
    if from == to {
        return None;
    }
    sides.sort_by_key(|side| side.0.len());
    let [short, long] = sides
        .map(|(shape, groups)| (shape, if groups.is_empty() { vec![0..shape.len(); 1] } else { groups }));
    let mut groups = Groups::new();
    for (short_group, long_group) in short.1.into_iter().zip(long.1) {
        let (start, found) = (long_group.start, find_groups(&long.0[long_group], &short.0[short_group])?);
        groups.extend(found.into_iter().map(|group| start + group.start..start + group.end));
    }
    Some(match from > to {
        true => replace_with_collapse(*op, first, &groups, rw),
        false => replace_with_expansion(*op, first, &groups, &op.sizes(rw), rw),
    })
}

pub(in crate::memref) fn collapse_before_cast(op: CollapseShape, rw: &mut Rewriter) -> Option<Rewritten> {
    let (source, groups) = (before_forgetful_cast(rw, op.src(rw))?, op.groups(rw));
    let ty = *CollapseShape::result_type(rw, ranked_type(rw, source), &groups)?;
    replace_through_cast(op, ty, rw, |rw| CollapseShape::create(rw, source, &groups, ty).result(rw))
}

pub(in crate::memref) fn expand_before_cast(op: ExpandShape, rw: &mut Rewriter) -> Option<Rewritten> {
    let (source, groups) = (before_forgetful_cast(rw, op.src(rw))?, op.groups(rw));
    let sizes = folded_extents(rw, &op.sizes(rw));
    let shape = Mixed::numbers(&sizes);
    if !groups.iter().map(|group| joined_size(&shape[group.clone()])).eq(shape_of(rw, source).iter().copied())
    {
        return None;
    }
    let ty = *ExpandShape::result_type(rw, ranked_type(rw, source), &groups, &shape);
    replace_through_cast(op, ty, rw, |rw| ExpandShape::create(rw, source, &groups, &sizes, ty).result(rw))
}
