//! Reading the operands that hold indices, axes and shapes.

use super::prelude::*;

/// The elements of a tensor of either integer type.
pub(super) fn integers(tensor: &Tensor) -> Result<smallvec::SmallVec<[i64; 4]>> {
    match tensor.elements::<i32>() {
        Ok(narrow) => Ok(narrow.iter().map(|&number| number.into()).collect()),
        Err(error) => tensor.elements::<i64>().map(Into::into).or(Err(error)),
    }
}

/// The one element of a tensor of either integer type.
pub(super) fn integer(tensor: &Tensor) -> Result<i64> {
    ensure!(tensor.size() == 1, "expected one integer, not a tensor of shape {:?}", tensor.shape());
    Ok(integers(tensor)?[0])
}

/// The elements of a vector that has one integer for each of `rank` dimensions.
pub(super) fn per_dimension(tensor: &Tensor, rank: usize) -> Result<smallvec::SmallVec<[i64; 4]>> {
    ensure!(tensor.shape() == [rank], "expected {rank} integers, not a tensor of shape {:?}", tensor.shape());
    integers(tensor)
}

/// `number` as a size or count.
pub(super) fn size(number: i64) -> Result<usize> {
    usize::try_from(number).map_err(|_| error!("the size {number} is negative"))
}

/// The shape that a vector of integers spells.
pub(super) fn shape_in(tensor: &Tensor) -> Result<Shape> {
    ensure!(tensor.rank() <= 1, "expected a vector of sizes, not a tensor of shape {:?}", tensor.shape());
    integers(tensor)?.into_iter().map(size).collect()
}

/// The dimension that `number` names among `rank`, counting from the end if it is negative.
pub(super) fn axis(number: i64, rank: usize) -> Result<usize> {
    let axis = usize::try_from(if number < 0 { number + rank as i64 } else { number }).ok();
    axis.filter(|&axis| axis < rank)
        .ok_or_else(|| error!("the axis {number} is out of range for rank {rank}"))
}

/// `number` as a position among `count`.
pub(super) fn index(number: i64, count: usize) -> Result<usize> {
    let index = usize::try_from(number).ok().filter(|&index| index < count);
    index.ok_or_else(|| error!("the index {number} is not in [0, {count})"))
}

/// The tensor of `numbers` in `data_type`, which must be an integer type that they fit.
pub(super) fn of_integers(data_type: DataType, shape: &[usize], numbers: &[usize]) -> Result<Tensor> {
    dispatch!(data_type, T: integer => {
        let narrow = |&number| T::try_from(number).map_err(|_| error!("{number} does not fit in {data_type}"));
        Tensor::new(shape, numbers.iter().map(narrow).collect::<Result<_>>()?)
    })
}

/// The tensor of `shape` whose elements are zero, false or empty.
pub(super) fn zeros(data_type: DataType, shape: &[usize]) -> Result<Tensor> {
    dispatch!(data_type, T: any => Tensor::filled(shape, T::default()))
}

/// The value of an attribute that has no default.
pub(super) fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| error!("it needs the attribute '{name}'"))
}
