//! Kernels that combine tensors element by element, with broadcasting.

use super::broadcast::{common_shape, cycle, stretched};
use super::prelude::*;

/// Combines each element of the first list with one of the second, which repeats.
type Update<T> = fn(&mut [T], &[T]);

/// The function of two tensors that does one expression for each class of element types.
macro_rules! arithmetic {
    ($($class:ident => |$x:ident, $y:ident| $body:expr),+) => {
        |a: SharedTensor, b: &Tensor| dispatch!(a.data_type(), T: $(
            $class => combine::<T>(a, b, |left, right| update(left, right, |$x: T, $y: T| $body))
        ),+)
    };
}

macro_rules! comparison {
    ($class:ident, $operator:tt) => {
        |a: SharedTensor, b: &Tensor| dispatch!(a.data_type(), T: $class => compare::<T>(&a, b, |left, right| {
            left.iter().zip(right).map(|(x, y)| x $operator y).collect()
        }))
    };
}

pub(super) type Binary = fn(SharedTensor, &Tensor) -> Result<SharedTensor>;

pub(super) const ADD: Binary = arithmetic!(number => |x, y| x.plus(y));
pub(super) const SUBTRACT: Binary = arithmetic!(number => |x, y| x.minus(y));
const MAXIMUM: Binary = arithmetic!(number => |x, y| x.greater(y));
const MINIMUM: Binary = arithmetic!(number => |x, y| x.lesser(y));

const TOTAL: &[(&str, Binary)] = &[
    ("Add", ADD),
    ("AddV2", ADD),
    ("Sub", SUBTRACT),
    ("Mul", arithmetic!(number => |x, y| x.times(y))),
    ("Maximum", MAXIMUM),
    ("Minimum", MINIMUM),
    ("SquaredDifference", arithmetic!(number => |x, y| x.minus(y).times(x.minus(y)))),
    ("DivNoNan", arithmetic!(float => |x, y| if y == 0.0 { 0.0 } else { x / y })),
    ("LogicalAnd", arithmetic!(bool => |x, y| x & y)),
    ("LogicalOr", arithmetic!(bool => |x, y| x | y)),
    ("Less", comparison!(number, <)),
    ("LessEqual", comparison!(number, <=)),
    ("Greater", comparison!(number, >)),
    ("GreaterEqual", comparison!(number, >=)),
];

const DIVIDE: Binary = arithmetic!(float => |x, y| x / y, integer => |x, y| x.wrapping_div(y));

/// Those that fail on an integer divisor of zero.
const DIVISIONS: &[(&str, Binary)] = &[
    ("Div", DIVIDE),
    ("RealDiv", DIVIDE),
    (
        "FloorDiv",
        arithmetic!(
            float => |x, y| (x / y).floor(),
            integer => |x, y| x.wrapping_div(y) - T::from(x.wrapping_rem(y) != 0 && (x < 0) != (y < 0))
        ),
    ),
    (
        "FloorMod",
        arithmetic!(
            float => |x, y| with_sign_of_divisor(x % y, y),
            integer => |x, y| with_sign_of_divisor(x.wrapping_rem(y), y)
        ),
    ),
];

const POWER: Binary = arithmetic!(float => |x, y| x.powf(y), integer => |x, y| integer_power(x, y.into()));

pub(super) fn register(kernels: &mut Kernels) {
    for &(op, apply) in TOTAL {
        kernels.register(op, move |_| kernel(move |[a, b]| apply(a, &b)));
    }
    for &(op, apply) in DIVISIONS {
        kernels.register(op, move |_| restricted(apply, |divisor| divisor != 0, "integer division by zero"));
    }
    kernels.register("Pow", |_| {
        restricted(POWER, |exponent| exponent >= 0, "an integer has a negative exponent")
    });
    let equalities: [(_, Binary, _); 2] =
        [("Equal", comparison!(any, ==), false), ("NotEqual", comparison!(any, !=), true)];
    for (op, apply, if_incompatible) in equalities {
        kernels.register(op, move |node| {
            let is_strict = node.flag("incompatible_shape_error")?.unwrap_or(true);
            kernel(move |[a, b]| match is_strict || common_shape(a.shape(), b.shape()).is_ok() {
                true => apply(a, &b),
                false => Ok(Tensor::scalar(if_incompatible).into()),
            })
        });
    }
    kernels.register("AddN", |_| variadic_kernel(|terms| Ok(smallvec![add_all(terms)?])));
    kernels.register("BiasAdd", |node| {
        let has_channels_first = node.string("data_format")?.is_some_and(|format| format == "NCHW");
        kernel(move |[value, bias]| add_bias(value, bias, has_channels_first))
    });
    kernels.register("ClipByValue", |_| kernel(|[x, least, most]| MAXIMUM(MINIMUM(x, &most)?, &least)));
    kernels.register("SelectV2", |_| kernel(|[condition, a, b]| select(&condition, &a, &b)));
    kernels.register("Select", |_| {
        kernel(|[mut condition, a, b]| {
            let is_by_rows = condition.rank() == 1 && a.shape().starts_with(condition.shape());
            let fits = a.shape() == b.shape()
                && (is_by_rows || condition.rank() == 0 || condition.shape() == a.shape());
            ensure!(
                fits,
                "the shapes {:?}, {:?} and {:?} are incompatible",
                condition.shape(),
                a.shape(),
                b.shape()
            );
            if is_by_rows {
                condition.make_mut().reshape(&padded_with_ones(a.shape()[0], a.rank()))?;
            }
            select(&condition, &a, &b)
        })
    });
}

/// The kernel of `apply`, for which integers on the right must pass a test.
fn restricted(apply: Binary, allows: fn(i64) -> bool, complaint: &'static str) -> Result<Kernel> {
    kernel(move |[a, b]| {
        let is_checked = matches!(b.data_type(), DataType::I32 | DataType::I64) && a.size() > 0;
        ensure!(!is_checked || integers(&b)?.into_iter().all(allows), "{complaint}");
        apply(a, &b)
    })
}

/// Works in the buffer of `a` if nothing else has it, so that a chain of ops allocates nothing.
fn combine<T: Element>(mut a: SharedTensor, b: &Tensor, update: Update<T>) -> Result<SharedTensor> {
    // Comparing the slices would call `memcmp`, which takes longer than a small op.
    if (b.rank() == 0 || a.shape().iter().eq(b.shape())) && b.size() > 0 {
        update(a.make_mut().elements_mut()?, b.elements()?);
        return Ok(a);
    }
    let shape = common_shape(a.shape(), b.shape())?;
    if a.shape() != &shape[..] {
        a = Tensor::new(&shape, stretched::<T>(&a, &shape)?.into_owned())?.into();
    }
    let right = cycle::<T>(b, a.shape())?;
    if !right.is_empty() {
        update(a.make_mut().elements_mut()?, &right);
    }
    Ok(a)
}

#[inline]
fn update<T: Copy>(left: &mut [T], right: &[T], combine: impl Fn(T, T) -> T) {
    if let &[y] = right {
        return left.iter_mut().for_each(|x| *x = combine(*x, y));
    }
    for row in left.chunks_mut(right.len()) {
        row.iter_mut().zip(right).for_each(|(x, &y)| *x = combine(*x, y));
    }
}

fn compare<T: Element>(a: &Tensor, b: &Tensor, each: fn(&[T], &[T]) -> Vec<bool>) -> Result<SharedTensor> {
    let shape = common_shape(a.shape(), b.shape())?;
    Ok(Tensor::new(&shape, each(&stretched(a, &shape)?, &stretched(b, &shape)?))?.into())
}

#[inline]
fn with_sign_of_divisor<T: Number>(remainder: T, divisor: T) -> T {
    if remainder != T::ZERO && (remainder < T::ZERO) != (divisor < T::ZERO) {
        remainder.plus(divisor)
    } else {
        remainder
    }
}

fn integer_power<T: Number>(base: T, exponent: i64) -> T {
    let bits = (0..i64::BITS - exponent.leading_zeros()).rev().map(|bit| exponent >> bit & 1 == 1);
    bits.fold(T::ONE, |power, is_set| power.times(power).times(if is_set { base } else { T::ONE }))
}

fn add_all(terms: Tensors) -> Result<SharedTensor> {
    let mut terms = terms.into_iter();
    let first = terms.next().ok_or_else(|| error!("expected at least one operand"))?;
    terms.try_fold(first, |sum, term| {
        ensure!(sum.shape() == term.shape(), "the shapes {:?} and {:?} differ", sum.shape(), term.shape());
        ADD(sum, &term)
    })
}

fn add_bias(value: SharedTensor, mut bias: SharedTensor, has_channels_first: bool) -> Result<SharedTensor> {
    ensure!(value.rank() >= 2, "expected a value of rank 2 or more, not of shape {:?}", value.shape());
    let axis = if has_channels_first { 1 } else { value.rank() - 1 };
    let channels = value.shape()[axis];
    ensure!(bias.shape() == [channels], "expected a bias of shape [{channels}], not {:?}", bias.shape());
    if has_channels_first {
        bias.make_mut().reshape(&padded_with_ones(channels, value.rank() - 1))?;
    }
    ADD(value, &bias)
}

/// The shape `[size, 1, 1, ...]` of `rank` dimensions.
fn padded_with_ones(size: usize, rank: usize) -> Shape {
    std::iter::once(size).chain(std::iter::repeat(1)).take(rank).collect()
}

fn select(condition: &Tensor, a: &Tensor, b: &Tensor) -> Result<Tensor> {
    fn pick<T: Element>(flags: &[bool], a: &Tensor, b: &Tensor, shape: &[usize]) -> Result<Tensor> {
        let (a, b) = (stretched::<T>(a, shape)?, stretched::<T>(b, shape)?);
        let picked = flags.iter().zip(a.iter().zip(&*b)).map(|(&flag, (a, b))| if flag { a } else { b });
        Tensor::new(shape, picked.cloned().collect())
    }
    let shape = common_shape(condition.shape(), &common_shape(a.shape(), b.shape())?)?;
    let flags = stretched(condition, &shape)?;
    dispatch!(a.data_type(), T: any => pick::<T>(&flags, a, b, &shape))
}
