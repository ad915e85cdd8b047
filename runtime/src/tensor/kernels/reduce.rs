//! Kernels that work on whole lines of a tensor: reductions, running sums and softmax.

use std::borrow::Cow;

use super::prelude::*;

/// Which axes a reduction folds, and the shape that it leaves.
struct Folding {
    /// The axes that stay, then those that are folded.
    order: Shape,
    /// How many elements fold into one.
    line: usize,
    result: Shape,
}

impl Folding {
    fn new(shape: &[usize], axes: &[i64], keeps_rank: bool) -> Result<Self> {
        let mut is_folded = smallvec::SmallVec::<[bool; 8]>::from_elem(false, shape.len());
        for &number in axes {
            ensure!(
                !std::mem::replace(&mut is_folded[axis(number, shape.len())?], true),
                "the axis {number} is given twice"
            );
        }
        let mut order: Shape = (0..shape.len()).collect();
        order.sort_by_key(|&axis| is_folded[axis]);
        let sizes = || shape.iter().copied().zip(is_folded.iter().copied());
        Ok(Self {
            order,
            line: sizes().filter_map(|(size, is_folded)| is_folded.then_some(size)).product(),
            result: sizes()
                .filter_map(|(size, is_folded)| if is_folded { keeps_rank.then_some(1) } else { Some(size) })
                .collect(),
        })
    }

    /// The elements of `tensor`, ordered so that each line is contiguous.
    fn lines<'a, T: Element>(&self, tensor: &'a Tensor) -> Result<Cow<'a, [T]>> {
        Ok(match self.order.is_sorted() {
            true => Cow::Borrowed(tensor.elements()?),
            false => Cow::Owned(
                Rearrangement::Permute(&self.order).apply_to(tensor.shape(), tensor.elements()?)?.1,
            ),
        })
    }

    fn apply<T: Element, U: Element>(&self, tensor: &Tensor, fold: fn(&[T]) -> U) -> Result<Tensor> {
        if self.line == 0 {
            return Tensor::filled(&self.result, fold(&[]));
        }
        Tensor::new(&self.result, self.lines(tensor)?.chunks(self.line).map(fold).collect())
    }
}

type Reduction = fn(&Folding, &Tensor) -> Result<Tensor>;

macro_rules! reduction {
    ($($class:ident => |$line:ident| $body:expr),+) => {
        |folding, tensor| dispatch!(tensor.data_type(), T: $($class => folding.apply(tensor, |$line: &[T]| $body)),+)
    };
}

const REDUCTIONS: &[(&str, Reduction)] = &[
    ("Sum", reduction!(number => |line| T::total(line))),
    ("Prod", reduction!(number => |line| line.iter().copied().fold(T::ONE, T::times))),
    ("Max", reduction!(number => |line| line.iter().copied().fold(T::LOWEST, T::greater))),
    ("Min", reduction!(number => |line| line.iter().copied().fold(T::HIGHEST, T::lesser))),
    ("All", reduction!(bool => |line| !line.contains(&false))),
    ("Any", reduction!(bool => |line| line.contains(&true))),
    (
        "Mean",
        reduction!(
            float => |line| T::total(line) / line.len() as T,
            integer => |line| (line.iter().map(|&x| i128::from(x)).sum::<i128>() / line.len().max(1) as i128) as T
        ),
    ),
];

const SEARCHES: &[(&str, Reduction)] = &[
    ("ArgMax", reduction!(number => |line| first_best(line, T::LOWEST, |x, best| x > best))),
    ("ArgMin", reduction!(number => |line| first_best(line, T::HIGHEST, |x, best| x < best))),
];

pub(super) fn register(kernels: &mut Kernels) {
    for &(op, reduce) in REDUCTIONS {
        kernels.register(op, move |node| {
            let keeps_rank = node.flag("keep_dims")?.unwrap_or(false);
            kernel(move |[x, axes]| reduce(&Folding::new(x.shape(), &integers(&axes)?, keeps_rank)?, &x))
        });
    }
    for &(op, search) in SEARCHES {
        kernels.register(op, move |node| {
            let data_type = node.data_type("output_type")?.unwrap_or(DataType::I64);
            kernel(move |[x, number]| {
                let folding = Folding::new(x.shape(), &[integer(&number)?], false)?;
                ensure!(folding.line > 0, "the axis is empty in shape {:?}", x.shape());
                let positions = search(&folding, &x)?;
                let positions: Vec<usize> =
                    positions.elements::<i64>()?.iter().map(|&at| at as usize).collect();
                of_integers(data_type, &folding.result, &positions)
            })
        });
    }
    kernels.register("Softmax", |_| kernel(|[x]| softmax(x, false)));
    kernels.register("LogSoftmax", |_| kernel(|[x]| softmax(x, true)));
    kernels.register("Cumsum", |node| {
        let (is_exclusive, is_reversed) = (node.flag("exclusive")? == Some(true), node.flag("reverse")? == Some(true));
        kernel(move |[mut x, number]| {
            let axis = axis(integer(&number)?, x.rank())?;
            dispatch!(x.data_type(), T: number => accumulate::<T>(x.make_mut(), axis, is_exclusive, is_reversed))?;
            Ok(x)
        })
    });
}

fn first_best<T: Copy>(line: &[T], worst: T, beats: impl Fn(T, T) -> bool) -> i64 {
    let better = |(best, position), (&x, at)| if beats(x, best) { (x, at) } else { (best, position) };
    line.iter().zip(0..).fold((worst, 0), better).1
}

fn softmax(mut tensor: SharedTensor, is_logarithmic: bool) -> Result<SharedTensor> {
    let classes = *tensor.shape().last().ok_or_else(|| error!("expected a tensor of rank 1 or more"))?;
    dispatch!(tensor.data_type(), T: float => {
        for line in tensor.make_mut().elements_mut::<T>()?.chunks_mut(classes.max(1)) {
            // Shifting by the maximum keeps the powers from overflowing.
            let shift = line.iter().copied().fold(T::LOWEST, T::greater);
            if is_logarithmic {
                let log_total = line.iter().map(|x| f64::from((x - shift).exp())).sum::<f64>().ln() as T;
                line.iter_mut().for_each(|x| *x = *x - shift - log_total);
            } else {
                line.iter_mut().for_each(|x| *x = (*x - shift).exp());
                let total = T::total(line);
                line.iter_mut().for_each(|x| *x /= total);
            }
        }
        Ok(tensor)
    })
}

fn accumulate<T: Number>(tensor: &mut Tensor, axis: usize, is_exclusive: bool, is_reversed: bool) -> Result {
    let (length, run) = (tensor.shape()[axis], tensor.shape()[axis + 1..].iter().product::<usize>());
    for block in tensor.elements_mut::<T>()?.chunks_mut((length * run).max(1)) {
        let mut sums = vec![T::ZERO; run];
        for step in 0..length {
            let position = if is_reversed { length - 1 - step } else { step };
            for (x, sum) in block[position * run..][..run].iter_mut().zip(&mut sums) {
                let before = std::mem::replace(sum, sum.plus(*x));
                *x = if is_exclusive { before } else { *sum };
            }
        }
    }
    Ok(())
}
