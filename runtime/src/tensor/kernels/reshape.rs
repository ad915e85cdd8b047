//! Kernels that pass a tensor on as it is or in another shape, or report its shape.

use super::prelude::*;

pub(super) fn register(kernels: &mut Kernels) {
    for op in ["Identity", "StopGradient", "PreventGradient", "Snapshot", "TestAsyncIdentity"] {
        kernels.register(op, |_| kernel(|[x]| Ok(x)));
    }
    kernels.register("IdentityN", |_| variadic_kernel(Ok));
    kernels.register("NoOp", |_| variadic_kernel(|_| Ok(Tensors::new())));
    kernels.register("Assert", |_| variadic_kernel(assert));
    kernels.register("EnsureShape", |node| {
        let wanted = node.shape("shape")?;
        kernel(move |[x]| match &wanted {
            Some(wanted) if !fits(x.shape(), wanted) => {
                Err(error!("the shape {:?} does not fit {wanted:?}", x.shape()))
            }
            _ => Ok(x),
        })
    });
    kernels.register("Shape", |node| {
        let data_type = index_type(node)?;
        kernel(move |[x]| of_integers(data_type, &[x.rank()], x.shape()))
    });
    kernels.register("Size", |node| {
        let data_type = index_type(node)?;
        kernel(move |[x]| of_integers(data_type, &[], &[x.size()]))
    });
    kernels.register("Rank", |_| kernel(|[x]| of_integers(DataType::I32, &[], &[x.rank()])));
    kernels.register("Reshape", |_| {
        kernel(|[x, shape]| inferred_shape(&x, &shape).and_then(|shape| reshaped(x, &shape)))
    });
    kernels.register("ExpandDims", |_| {
        kernel(|[x, position]| {
            let mut shape = Shape::from_slice(x.shape());
            shape.insert(axis(integer(&position)?, x.rank() + 1)?, 1);
            reshaped(x, &shape)
        })
    });
    kernels.register("Squeeze", |node| {
        let axes = node.integers("squeeze_dims")?.unwrap_or_default();
        kernel(move |[x]| squeezed_shape(x.shape(), &axes).and_then(|shape| reshaped(x, &shape)))
    });
}

/// The integer type in which an op reports sizes.
pub(super) fn index_type(node: &NodeDef) -> Result<DataType> {
    Ok(node.data_type("out_type")?.unwrap_or(DataType::I32))
}

/// Whether `shape` is one that `pattern`, with -1 for any size, describes.
pub(super) fn fits(shape: &[usize], pattern: &[i64]) -> bool {
    shape.len() == pattern.len()
        && shape.iter().zip(pattern).all(|(&size, &wanted)| wanted < 0 || wanted == size as i64)
}

fn reshaped(mut tensor: SharedTensor, shape: &[usize]) -> Result<SharedTensor> {
    if tensor.shape() != shape {
        tensor.make_mut().reshape(shape)?;
    }
    Ok(tensor)
}

/// The shape in `sizes`, where one -1 stands for the size that makes it fit `tensor`.
fn inferred_shape(tensor: &Tensor, sizes: &Tensor) -> Result<Shape> {
    ensure!(sizes.rank() <= 1, "expected a vector of sizes, not a tensor of shape {:?}", sizes.shape());
    let sizes = integers(sizes)?;
    let unknown = sizes.iter().position(|&size| size == -1);
    let known =
        sizes.iter().enumerate().map(|(at, &number)| if Some(at) == unknown { Ok(1) } else { size(number) });
    let mut shape: Shape = known.collect::<Result<_>>()?;
    if let Some(unknown) = unknown {
        // If a zero is asked for, every size would fit, and TensorFlow matches the other sizes instead.
        let has_zero = shape.contains(&0);
        let product = |sizes: &[usize]| {
            sizes
                .iter()
                .filter(|&&size| size > 0 || !has_zero)
                .fold(1, |product: usize, &size| product.saturating_mul(size))
        };
        let (total, part) = (product(tensor.shape()), product(&shape));
        ensure!(total.is_multiple_of(part), "cannot reshape {:?} to {sizes:?}", tensor.shape());
        shape[unknown] = total / part;
    }
    Ok(shape)
}

fn squeezed_shape(shape: &[usize], axes: &[i64]) -> Result<Shape> {
    let axes: Shape = axes.iter().map(|&number| axis(number, shape.len())).collect::<Result<_>>()?;
    ensure!(axes.iter().all(|&axis| shape[axis] == 1), "cannot squeeze the axes {axes:?} of {shape:?}");
    let stays = |&(axis, &size): &(usize, &usize)| size != 1 || !(axes.is_empty() || axes.contains(&axis));
    Ok(shape.iter().enumerate().filter(stays).map(|(_, &size)| size).collect())
}

fn assert(operands: Tensors) -> Result<Tensors> {
    const SHOWN: usize = 3;
    let (condition, data) = operands.split_first().ok_or_else(|| error!("expected a condition"))?;
    if condition.elements::<bool>()? == [true] {
        return Ok(Tensors::new());
    }
    let show = |tensor: &SharedTensor| -> Result<String> {
        let words: Vec<String> = match tensor.elements::<Vec<u8>>() {
            Ok(strings) => {
                strings.iter().take(SHOWN).map(|text| String::from_utf8_lossy(text).into()).collect()
            }
            Err(_) => dispatch!(tensor.data_type(), T:
                number => Ok(tensor.elements::<T>()?.iter().take(SHOWN).map(T::to_string).collect()),
                bool => Ok(tensor.elements::<T>()?.iter().take(SHOWN).map(T::to_string).collect()),
            )?,
        };
        Ok(format!(" [{}{}]", words.join(" "), if tensor.size() > SHOWN { "..." } else { "" }))
    };
    Err(error!("assertion failed:{}", data.iter().filter_map(|tensor| show(tensor).ok()).collect::<String>()))
}
