//! NumPy's broadcasting.

use std::borrow::Cow;

use super::prelude::*;

/// The shape that both `a` and `b` stretch to.
#[inline]
pub(super) fn common_shape(a: &[usize], b: &[usize]) -> Result<Shape> {
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut shape = Shape::from_slice(long);
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        ensure!(*size == other || *size == 1 || other == 1, "the shapes {a:?} and {b:?} are incompatible");
        if *size == 1 {
            *size = other;
        }
    }
    Ok(shape)
}

/// The elements of `tensor`, stretched to `shape`.
pub(super) fn stretched<'a, T: Element>(tensor: &'a Tensor, shape: &[usize]) -> Result<Cow<'a, [T]>> {
    let (cycle, count) = (cycle::<T>(tensor, shape)?, element_count(shape)?);
    if cycle.len() == count {
        return Ok(cycle);
    }
    let mut elements = Vec::with_capacity(count);
    match &*cycle {
        [only] => elements.resize(count, only.clone()),
        _ => (0..count / cycle.len()).for_each(|_| elements.extend_from_slice(&cycle)),
    }
    Ok(Cow::Owned(elements))
}

/// Elements that, repeated, are those of `tensor` stretched to `shape`. Scalars and rows need no copy.
#[inline]
pub(super) fn cycle<'a, T: Element>(tensor: &'a Tensor, shape: &[usize]) -> Result<Cow<'a, [T]>> {
    let leading_ones = tensor.shape().iter().take_while(|&&size| size == 1).count();
    if shape.ends_with(&tensor.shape()[leading_ones..]) {
        return tensor.elements().map(Cow::Borrowed);
    }
    Ok(Cow::Owned(Rearrangement::Broadcast(shape).apply_to(tensor.shape(), tensor.elements()?)?.1))
}
