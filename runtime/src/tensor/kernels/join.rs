//! Kernels that put tensors together.

use super::prelude::*;

pub(super) fn register(kernels: &mut Kernels) {
    kernels.register("ConcatV2", |_| {
        variadic_kernel(|operands| {
            let [parts @ .., number] = &operands[..] else { return Err(error!("expected an axis")) };
            let axis = axis(integer(number)?, first(parts)?.rank())?;
            Ok(smallvec![concatenate(parts, axis)?.into()])
        })
    });
    kernels.register("Pack", |node| {
        let number = node.integer("axis")?.unwrap_or(0);
        variadic_kernel(move |parts| {
            Ok(smallvec![stack(&parts, axis(number, first(&parts)?.rank() + 1)?)?.into()])
        })
    });
    kernels.register("Pad", |_| kernel(|[x, margins]| pad(x, &margins)));
}

fn first(parts: &[SharedTensor]) -> Result<&Tensor> {
    parts.first().map(|part| &**part).ok_or_else(|| error!("expected at least one tensor"))
}

/// Joins `parts`, which have one shape, along a new `axis`.
pub(super) fn stack(parts: &[SharedTensor], axis: usize) -> Result<Tensor> {
    let mut shape = Shape::from_slice(first(parts)?.shape());
    for part in parts {
        ensure!(part.shape() == &shape[..], "the shapes {shape:?} and {:?} differ", part.shape());
    }
    shape.insert(axis, parts.len());
    interleave(parts, &shape, axis)
}

fn concatenate(parts: &[SharedTensor], axis: usize) -> Result<Tensor> {
    let model = first(parts)?.shape();
    let mut shape = Shape::from_slice(model);
    shape[axis] = 0;
    for sizes in parts.iter().map(|part| part.shape()) {
        let fits =
            sizes.len() == model.len() && (0..sizes.len()).all(|at| at == axis || sizes[at] == model[at]);
        ensure!(fits, "cannot join the shapes {model:?} and {sizes:?} along axis {axis}");
        shape[axis] = shape[axis].saturating_add(sizes[axis]);
    }
    interleave(parts, &shape, axis)
}

/// The tensor of `shape` that has, at each position of the axes before `axis`, a run from each part.
fn interleave(parts: &[SharedTensor], shape: &[usize], axis: usize) -> Result<Tensor> {
    fn runs<T: Element>(parts: &[SharedTensor], rounds: usize, count: usize) -> Result<Vec<T>> {
        let parts = parts.iter().map(|part| part.elements::<T>()).collect::<Result<Vec<_>>>()?;
        let mut elements = Vec::with_capacity(count);
        for round in 0..rounds {
            for part in &parts {
                let run = part.len() / rounds;
                elements.extend_from_slice(&part[round * run..][..run]);
            }
        }
        Ok(elements)
    }
    let count = element_count(shape)?;
    let rounds = if count == 0 { 0 } else { shape[..axis].iter().product() };
    dispatch!(first(parts)?.data_type(), T: any => Tensor::new(shape, runs::<T>(parts, rounds, count)?))
}

fn pad(mut tensor: SharedTensor, margins: &Tensor) -> Result<SharedTensor> {
    let rank = tensor.rank();
    ensure!(margins.shape() == [rank, 2], "expected margins of shape [{rank}, 2], not {:?}", margins.shape());
    for (axis, pair) in integers(margins)?.chunks(2).enumerate().filter(|(_, pair)| pair != &[0, 0]) {
        let margin = |width| {
            let mut shape = Shape::from_slice(tensor.shape());
            shape[axis] = size(width)?;
            zeros(tensor.data_type(), &shape).map(SharedTensor::from)
        };
        let (before, after) = (margin(pair[0])?, margin(pair[1])?);
        tensor = concatenate(&[before, tensor, after], axis)?.into();
    }
    Ok(tensor)
}
