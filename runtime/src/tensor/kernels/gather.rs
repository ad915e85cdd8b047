//! Kernels that pick slices of a tensor by index.

use super::prelude::*;

pub(super) fn register(kernels: &mut Kernels) {
    kernels.register("Gather", |_| kernel(|[x, indices]| gather(&x, &indices, Some(0), 0)));
    kernels.register("GatherV2", |node| {
        let batch_rank = node.integer("batch_dims")?.unwrap_or(0);
        kernel(move |[x, indices, number]| gather(&x, &indices, Some(integer(&number)?), batch_rank))
    });
}

/// NumPy's `take`, but for each position of the first `batch_rank` axes by itself. With no `along`, it takes
/// along the axis after those.
pub(super) fn gather(
    source: &Tensor,
    indices: &Tensor,
    along: Option<i64>,
    batch_rank: i64,
) -> Result<Tensor> {
    let sizes = source.shape();
    let batch_rank = match batch_rank {
        0.. => index(batch_rank, indices.rank() + 1),
        _ => axis(batch_rank, indices.rank()),
    };
    let batch_rank =
        batch_rank.map_err(|_| error!("'batch_dims' is out of range for rank {}", indices.rank()))?;
    let axis = axis(along.unwrap_or(batch_rank as i64), sizes.len())?;
    let (batch, picked) = indices.shape().split_at(batch_rank);
    ensure!(
        sizes[..axis].starts_with(batch),
        "{sizes:?} must start with the batch {batch:?} before axis {axis}"
    );

    let shape: Shape = [&sizes[..axis], picked, &sizes[axis + 1..]].concat().into();
    if element_count(&shape)? == 0 {
        return zeros(source.data_type(), &shape);
    }
    let positions = integers(indices)?.into_iter().map(|number| index(number, sizes[axis]));
    let positions: Vec<usize> = positions.collect::<Result<_>>()?;
    let product = |sizes: &[usize]| sizes.iter().product::<usize>();
    let (run, blocks_per_batch, picks) =
        (product(&sizes[axis + 1..]), product(&sizes[batch_rank..axis]), product(picked));
    dispatch!(source.data_type(), T: any => {
        let mut elements = Vec::with_capacity(product(&shape));
        for (number, block) in source.elements::<T>()?.chunks(sizes[axis] * run).enumerate() {
            for position in &positions[number / blocks_per_batch * picks..][..picks] {
                elements.extend_from_slice(&block[position * run..][..run]);
            }
        }
        Tensor::new(&shape, elements)
    })
}
