//! Copying the elements of a tensor in another order, through a strided view.

use ndarray::{ArrayViewD, Axis, Slice};

use super::prelude::*;

/// A way to view a tensor.
#[derive(Clone, Copy)]
pub(in crate::tensor) enum Rearrangement<'a> {
    /// Stretched to this shape.
    Broadcast(&'a [usize]),
    /// With these of its axes first, second and so on.
    Permute(&'a [usize]),
    /// With a part of each axis. The parts must be within bounds.
    Slice(&'a [Slice]),
}

impl Rearrangement<'_> {
    pub fn apply(self, tensor: &Tensor) -> Result<Tensor> {
        self.apply_as(tensor, tensor.shape())
    }

    /// Takes the elements of `tensor` to have `shape`.
    fn apply_as(self, tensor: &Tensor, shape: &[usize]) -> Result<Tensor> {
        dispatch!(tensor.data_type(), T: any => {
            let (shape, elements) = self.apply_to(shape, tensor.elements::<T>()?)?;
            Tensor::new(&shape, elements)
        })
    }

    pub(super) fn apply_to<T: Element>(self, shape: &[usize], elements: &[T]) -> Result<(Shape, Vec<T>)> {
        let whole = ArrayViewD::from_shape(shape, elements).map_err(Error::new)?;
        let view = match self {
            Self::Broadcast(target) => {
                whole.broadcast(target).ok_or_else(|| error!("cannot broadcast {shape:?} to {target:?}"))?
            }
            Self::Permute(axes) => whole.view().permuted_axes(axes),
            Self::Slice(parts) => whole.slice_each_axis(|along| parts[along.axis.index()]),
        };
        let mut copy = Vec::with_capacity(element_count(view.shape())?);
        match view.as_slice() {
            Some(contiguous) => copy.extend_from_slice(contiguous),
            None if view.is_empty() => {}
            None => view.lanes(Axis(view.ndim() - 1)).into_iter().for_each(|row| match row.as_slice() {
                Some(contiguous) => copy.extend_from_slice(contiguous),
                None => copy.extend(row.iter().cloned()),
            }),
        }
        Ok((view.shape().into(), copy))
    }
}

pub(super) fn register(kernels: &mut Kernels) {
    kernels.register("Transpose", |_| kernel(|[x, order]| transpose(&x, &order)));
    kernels.register("BroadcastTo", |_| {
        kernel(|[x, shape]| Rearrangement::Broadcast(&shape_in(&shape)?).apply(&x))
    });
    kernels.register("Tile", |_| kernel(|[x, multiples]| tile(&x, &multiples)));
    kernels.register("ReverseV2", |_| {
        kernel(|[x, axes]| {
            let mut parts = vec![Slice::from(..); x.rank()];
            for number in integers(&axes)? {
                let part = &mut parts[axis(number, x.rank())?];
                ensure!(part.step == 1, "the axis {number} is given twice");
                part.step = -1;
            }
            Rearrangement::Slice(&parts).apply(&x)
        })
    });
}

fn transpose(tensor: &Tensor, order: &Tensor) -> Result<Tensor> {
    let (rank, order) = (tensor.rank(), per_dimension(order, tensor.rank())?);
    let axes: Shape = order.iter().map(|&number| axis(number, rank)).collect::<Result<_>>()?;
    ensure!((0..rank).all(|axis| axes.contains(&axis)), "{order:?} is not a permutation");
    Rearrangement::Permute(&axes).apply(tensor)
}

/// Puts a new axis before each, and stretches it.
fn tile(tensor: &Tensor, multiples: &Tensor) -> Result<Tensor> {
    let multiples: Shape =
        per_dimension(multiples, tensor.rank())?.into_iter().map(size).collect::<Result<_>>()?;
    let spread: Shape = tensor.shape().iter().flat_map(|&size| [1, size]).collect();
    let stretched: Shape =
        multiples.into_iter().zip(tensor.shape()).flat_map(|(multiple, &size)| [multiple, size]).collect();
    let mut tiled = Rearrangement::Broadcast(&stretched).apply_as(tensor, &spread)?;
    tiled.reshape(&stretched.chunks(2).map(|pair| pair[0] * pair[1]).collect::<Shape>())?;
    Ok(tiled)
}
