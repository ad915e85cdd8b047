//! Matrix products.

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2, LinalgScalar};

use super::broadcast::{common_shape, cycle};
use super::prelude::*;

pub(super) fn register(kernels: &mut Kernels) {
    kernels.register("MatMul", |node| {
        let transposes = [node.flag("transpose_a")? == Some(true), node.flag("transpose_b")? == Some(true)];
        kernel(move |[a, b]| {
            ensure!(
                a.rank() == 2 && b.rank() == 2,
                "expected matrices, not {:?} and {:?}",
                a.shape(),
                b.shape()
            );
            multiply(&a, &b, transposes)
        })
    });
    for op in ["BatchMatMul", "BatchMatMulV2", "BatchMatMulV3"] {
        kernels.register(op, |node| {
            let transposes = [node.flag("adj_x")? == Some(true), node.flag("adj_y")? == Some(true)];
            kernel(move |[a, b]| multiply(&a, &b, transposes))
        });
    }
}

/// One operand: a batch of matrices.
struct Factor<'a> {
    tensor: &'a Tensor,
    batch: &'a [usize],
    stored: [usize; 2],
    is_transposed: bool,
}

impl<'a> Factor<'a> {
    fn new(tensor: &'a Tensor, is_transposed: bool) -> Result<Self> {
        let parts = tensor.shape().split_last_chunk();
        let (batch, &stored) = parts.ok_or_else(|| error!("expected matrices, not {:?}", tensor.shape()))?;
        Ok(Self { tensor, batch, stored, is_transposed })
    }

    fn sizes(&self) -> [usize; 2] {
        let [rows, columns] = self.stored;
        if self.is_transposed { [columns, rows] } else { [rows, columns] }
    }

    /// Matrices that, repeated, are those of this operand stretched to `batch`.
    fn matrices<T: Element>(&self, batch: &[usize]) -> Result<std::borrow::Cow<'a, [T]>> {
        cycle(self.tensor, &batch.iter().copied().chain(self.stored).collect::<Shape>())
    }

    /// The matrix at `position` of the batch, among those that `matrices` gave.
    fn view<'e, T>(&self, matrices: &'e [T], position: usize) -> Result<ArrayView2<'e, T>> {
        let start = position * self.stored[0] * self.stored[1] % matrices.len();
        let view = ArrayView2::from_shape(self.stored, &matrices[start..]).map_err(Error::new)?;
        Ok(if self.is_transposed { view.reversed_axes() } else { view })
    }
}

/// Writes the product of two matrices to a third.
type Product<T> = fn(ArrayView2<T>, ArrayView2<T>, ArrayViewMut2<T>);

fn multiply(a: &Tensor, b: &Tensor, transposes: [bool; 2]) -> Result<Tensor> {
    let (left, right) = (Factor::new(a, transposes[0])?, Factor::new(b, transposes[1])?);
    dispatch!(a.data_type(), T:
        float => multiply_batches::<T>(&left, &right, blocked),
        integer => multiply_batches::<T>(&left, &right, directly),
    )
}

fn multiply_batches<T: Number>(left: &Factor, right: &Factor, product: Product<T>) -> Result<Tensor> {
    let ([rows, inner], [other_inner, columns]) = (left.sizes(), right.sizes());
    ensure!(
        inner == other_inner,
        "cannot multiply matrices of sizes {:?} and {:?}",
        left.sizes(),
        right.sizes()
    );
    let batch = common_shape(left.batch, right.batch)?;
    let mut result =
        Tensor::filled(&batch.iter().copied().chain([rows, columns]).collect::<Shape>(), T::ZERO)?;
    let (a, b) = (left.matrices::<T>(&batch)?, right.matrices::<T>(&batch)?);
    if inner > 0 && result.size() > 0 {
        for (position, target) in result.elements_mut()?.chunks_mut(rows * columns).enumerate() {
            let target = ArrayViewMut2::from_shape([rows, columns], target).map_err(Error::new)?;
            product(left.view(&a, position)?, right.view(&b, position)?, target);
        }
    }
    Ok(result)
}

fn blocked<T: Number + LinalgScalar>(a: ArrayView2<T>, b: ArrayView2<T>, mut target: ArrayViewMut2<T>) {
    /// Below this many multiplications, packing the operands into blocks costs more than it saves.
    const WORTH_PACKING: usize = 512;
    if a.len().saturating_mul(b.ncols()) < WORTH_PACKING {
        directly(a, b, target);
    } else {
        general_mat_mul(T::ONE, &a, &b, T::ZERO, &mut target);
    }
}

fn directly<T: Number>(a: ArrayView2<T>, b: ArrayView2<T>, mut target: ArrayViewMut2<T>) {
    for row in 0..a.nrows() {
        for column in 0..b.ncols() {
            let terms = (0..a.ncols()).map(|inner| a[[row, inner]].times(b[[inner, column]]));
            target[[row, column]] = terms.fold(T::ZERO, T::plus);
        }
    }
}
