//! Kernels that take parts of a tensor.

use std::ops::Range;

use ndarray::Slice;

use super::prelude::*;

pub(super) fn register(kernels: &mut Kernels) {
    kernels.register("StridedSlice", |node| {
        let mask = |name| node.integer(name).map(|bits| Mask(bits.unwrap_or(0)));
        let masks = Masks {
            begin: mask("begin_mask")?,
            end: mask("end_mask")?,
            ellipsis: mask("ellipsis_mask")?,
            new_axis: mask("new_axis_mask")?,
            shrink: mask("shrink_axis_mask")?,
        };
        kernel(move |[x, begin, end, strides]| masks.slice(&x, &begin, &end, &strides))
    });
    kernels.register("Slice", |_| kernel(|[x, begin, sizes]| slice(&x, &begin, &sizes)));
    kernels.register("Unpack", |node| {
        let number = node.integer("axis")?.unwrap_or(0);
        variadic_kernel(move |operands| {
            let [x] = exactly(operands)?;
            unstack(&x, axis(number, x.rank())?)
        })
    });
    kernels.register("Split", |node| {
        let count = size(required(node.integer("num_split")?, "num_split")?)?;
        variadic_kernel(move |operands| {
            let [number, x] = exactly(operands)?;
            let axis = axis(integer(&number)?, x.rank())?;
            let length = x.shape()[axis];
            ensure!(
                count > 0 && length.is_multiple_of(count),
                "cannot split a size of {length} into {count} parts"
            );
            split(&x, axis, &vec![length / count; element_count(&[count])?])
        })
    });
    kernels.register("SplitV", |_| {
        variadic_kernel(|operands| {
            let [x, sizes, number] = exactly(operands)?;
            let axis = axis(integer(&number)?, x.rank())?;
            split(&x, axis, &part_sizes(&integers(&sizes)?, x.shape()[axis])?)
        })
    });
}

fn part(tensor: &Tensor, axis: usize, range: Range<usize>) -> Result<Tensor> {
    let mut parts = vec![Slice::from(..); tensor.rank()];
    parts[axis] = range.into();
    Rearrangement::Slice(&parts).apply(tensor)
}

/// The tensors at each position of `axis`, which they lack.
pub(super) fn unstack(tensor: &Tensor, axis: usize) -> Result<Tensors> {
    let mut shape = Shape::from_slice(tensor.shape());
    let count = element_count(&[shape.remove(axis)])?;
    let layer = |position| {
        let mut layer = part(tensor, axis, position..position + 1)?;
        layer.reshape(&shape).map(|()| layer.into())
    };
    (0..count).map(layer).collect()
}

fn split(tensor: &Tensor, axis: usize, sizes: &[usize]) -> Result<Tensors> {
    let mut end = 0;
    let next = |&size: &usize| {
        end += size;
        part(tensor, axis, end - size..end).map(Into::into)
    };
    sizes.iter().map(next).collect()
}

/// Sizes that add up to `total`, of which one may be written as -1.
fn part_sizes(written: &[i64], total: usize) -> Result<Vec<usize>> {
    let unknown = written.iter().position(|&size| size == -1);
    let known = written
        .iter()
        .enumerate()
        .map(|(at, &number)| if Some(at) == unknown { Ok(0) } else { size(number) });
    let mut sizes: Vec<usize> = known.collect::<Result<_>>()?;
    let rest = sizes.iter().try_fold(total, |rest, &size| rest.checked_sub(size));
    match (unknown, rest) {
        (Some(unknown), Some(rest)) => sizes[unknown] = rest,
        _ => ensure!(rest == Some(0), "the sizes {written:?} do not add up to {total}"),
    }
    Ok(sizes)
}

fn slice(tensor: &Tensor, begin: &Tensor, sizes: &Tensor) -> Result<Tensor> {
    let (begin, sizes) = (per_dimension(begin, tensor.rank())?, per_dimension(sizes, tensor.rank())?);
    let parts = tensor.shape().iter().zip(begin.iter().zip(&sizes)).map(|(&length, (&start, &count))| {
        let start = usize::try_from(start).ok()?;
        let end = if count == -1 { length } else { start.checked_add(usize::try_from(count).ok()?)? };
        (start <= end && end <= length).then(|| Slice::from(start..end))
    });
    let outside = || error!("a part of sizes {sizes:?} at {begin:?} is not within {:?}", tensor.shape());
    Rearrangement::Slice(&parts.collect::<Option<Vec<_>>>().ok_or_else(outside)?).apply(tensor)
}

/// A set of positions in a subscript.
#[derive(Clone, Copy)]
struct Mask(i64);

impl Mask {
    fn has(self, position: usize) -> bool {
        position < 64 && self.0 >> position & 1 == 1
    }
}

/// What the entries of a Python subscript are, beside their numbers.
#[derive(Clone, Copy)]
struct Masks {
    /// The start is left out.
    begin: Mask,
    /// The end is left out.
    end: Mask,
    ellipsis: Mask,
    new_axis: Mask,
    /// It is a single index.
    shrink: Mask,
}

impl Masks {
    fn slice(self, tensor: &Tensor, begin: &Tensor, end: &Tensor, strides: &Tensor) -> Result<Tensor> {
        ensure!(self.ellipsis.0.count_ones() <= 1, "the subscript has more than one ellipsis");
        let count = strides.size();
        let [begin, end, strides] = [begin, end, strides].map(|numbers| per_dimension(numbers, count));
        let (begin, end, strides) = (begin?, end?, strides?);
        let indexing = (0..count).filter(|&at| !self.ellipsis.has(at) && !self.new_axis.has(at)).count();
        ensure!(
            indexing <= tensor.rank(),
            "cannot take {indexing} indices of a tensor of shape {:?}",
            tensor.shape()
        );

        let (mut parts, mut shape) = (Vec::new(), Shape::new());
        let keep_whole = |parts: &mut Vec<Slice>, shape: &mut Shape, axes: usize| {
            shape.extend_from_slice(&tensor.shape()[parts.len()..][..axes]);
            parts.resize(parts.len() + axes, Slice::from(..));
        };
        for at in 0..count {
            if self.ellipsis.has(at) {
                keep_whole(&mut parts, &mut shape, tensor.rank() - indexing);
                continue;
            } else if self.new_axis.has(at) {
                shape.push(1);
                continue;
            }
            let length = tensor.shape()[parts.len()];
            ensure!(strides[at] != 0, "a stride is zero");
            if self.shrink.has(at) {
                ensure!(strides[at] > 0, "a single index has a negative stride");
                let position = axis(begin[at], length)
                    .map_err(|_| error!("the index {} is out of range for size {length}", begin[at]))?;
                parts.push((position..position + 1).into());
            } else {
                let bound = |mask: Mask, number| (!mask.has(at)).then_some(number);
                let (part, size) = stepped(
                    length as i64,
                    bound(self.begin, begin[at]),
                    bound(self.end, end[at]),
                    strides[at],
                );
                parts.push(part);
                shape.push(size);
            }
        }
        let rest = tensor.rank() - parts.len();
        keep_whole(&mut parts, &mut shape, rest);
        let mut result = Rearrangement::Slice(&parts).apply(tensor)?;
        result.reshape(&shape).map(|()| result)
    }
}

/// Python's `begin:end:step` on an axis of `length`, and how many positions that is.
fn stepped(length: i64, begin: Option<i64>, end: Option<i64>, step: i64) -> (Slice, usize) {
    let wrapped = |bound: i64| if bound < 0 { bound + length } else { bound };
    // `ndarray` gives the range from low to high even if the step is negative.
    let (low, high, shift) = if step > 0 { (begin, end, 0) } else { (end, begin, 1) };
    let place = |bound: Option<i64>, default| {
        bound.map_or(default, |bound| wrapped(bound).saturating_add(shift).clamp(0, length))
    };
    let low = place(low, 0);
    let high = place(high, length).max(low);
    let step = step.clamp(-length.max(1), length.max(1));
    (
        Slice::new(low as isize, Some(high as isize), step as isize),
        (high - low).unsigned_abs().div_ceil(step.unsigned_abs()) as usize,
    )
}
