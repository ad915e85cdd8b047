//! Kernels that make tensors from a few numbers.

use super::prelude::*;

pub(super) fn register(kernels: &mut Kernels) {
    kernels.register("ZerosLike", |_| kernel(|[x]| zeros(x.data_type(), x.shape())));
    kernels.register("OnesLike", |_| {
        kernel(|[x]| {
            dispatch!(x.data_type(), T:
                number => Tensor::filled(x.shape(), T::ONE),
                bool => Tensor::filled::<T>(x.shape(), true),
            )
        })
    });
    kernels.register("Fill", |_| {
        kernel(|[shape, x]| dispatch!(x.data_type(), T: any => Tensor::filled(&shape_in(&shape)?, x.item::<T>()?)))
    });
    kernels.register("Range", |_| kernel(|[start, limit, step]| range(&start, &limit, &step)));
    kernels.register("OneHot", |node| {
        let number = node.integer("axis")?.unwrap_or(-1);
        kernel(move |[indices, depth, on, off]| {
            one_hot(&indices, size(integer(&depth)?)?, axis(number, indices.rank() + 1)?, &on, &off)
        })
    });
}

fn range(start: &Tensor, limit: &Tensor, step: &Tensor) -> Result<Tensor> {
    /// `count` says how many steps cover the distance between the start and the limit.
    fn of<T: Number>(
        operands: [&Tensor; 3],
        count: fn(T, T, T) -> usize,
        number: fn(usize) -> T,
    ) -> Result<Tensor> {
        let [start, limit, step] = operands.map(Tensor::item::<T>);
        let (start, limit, step) = (start?, limit?, step?);
        ensure!(step != T::ZERO, "the step is zero");
        ensure!(
            if step > T::ZERO { start <= limit } else { start >= limit },
            "the step leads away from the limit"
        );
        let count = element_count(&[count(start, limit, step)])?;
        Ok(Tensor::vector((0..count).map(|position| start.plus(number(position).times(step))).collect()))
    }
    let operands = [start, limit, step];
    dispatch!(start.data_type(), T:
        float => of::<T>(operands, |start, limit, step| ((limit - start) / step).abs().ceil() as usize, |at| at as T),
        integer => of::<T>(operands, |start, limit, step| start.abs_diff(limit).div_ceil(step.unsigned_abs()) as usize, |at| at as T),
    )
}

fn one_hot(indices: &Tensor, depth: usize, axis: usize, on: &Tensor, off: &Tensor) -> Result<Tensor> {
    let mut shape = Shape::from_slice(indices.shape());
    shape.insert(axis, depth);
    let run: usize = indices.shape()[axis..].iter().product();
    let indices = integers(indices)?;
    let hot = indices.into_iter().enumerate().filter_map(|(at, number)| {
        let position = usize::try_from(number).ok().filter(|&position| position < depth)?;
        Some((at / run * depth + position) * run + at % run)
    });
    dispatch!(on.data_type(), T: any => {
        let (mut result, on) = (Tensor::filled(&shape, off.item::<T>()?)?, on.item::<T>()?);
        let elements = result.elements_mut::<T>()?;
        hot.for_each(|offset| elements[offset].clone_from(&on));
        Ok(result)
    })
}
