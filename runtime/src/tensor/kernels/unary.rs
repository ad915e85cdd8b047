//! Kernels that work on each element of one tensor by itself.

use super::prelude::*;

type Unary = fn(SharedTensor) -> Result<SharedTensor>;

/// The function that does one expression for each class of element types, in place if it can.
macro_rules! map {
    ($($class:ident => |$x:ident| $body:expr),+) => {
        |mut tensor: SharedTensor| dispatch!(tensor.data_type(), T: $($class => {
            let apply = |$x: T| $body;
            tensor.make_mut().elements_mut::<T>()?.iter_mut().for_each(|element| *element = apply(*element));
            Ok(tensor)
        }),+)
    };
}

macro_rules! test {
    ($method:ident) => {
        |tensor| dispatch!(tensor.data_type(), T: float => Ok(convert(&tensor, T::$method)?.into()))
    };
}

const SELU_SCALE: f64 = 1.050_700_987_355_480_5;
const SELU_ALPHA: f64 = 1.673_263_242_354_377_2;

unsafe extern "C" {
    // C's error function and its complement, which have no precondition.
    safe fn erf(x: f64) -> f64;
    safe fn erfc(x: f64) -> f64;
}

const FUNCTIONS: &[(&str, Unary)] = &[
    ("Neg", map!(float => |x| -x, integer => |x| x.wrapping_neg())),
    ("Abs", map!(float => |x| x.abs(), integer => |x| x.wrapping_abs())),
    ("Sign", map!(number => |x| if x == T::ZERO { T::ZERO } else { x.signum() })),
    ("Square", map!(number => |x| x.times(x))),
    ("Relu", map!(number => |x| x.greater(T::ZERO))),
    ("Relu6", map!(number => |x| x.greater(T::ZERO).lesser(6 as T))),
    ("Reciprocal", map!(float => |x| x.recip())),
    ("Sqrt", map!(float => |x| x.sqrt())),
    ("Rsqrt", map!(float => |x| x.sqrt().recip())),
    ("Exp", map!(float => |x| x.exp())),
    ("Expm1", map!(float => |x| x.exp_m1())),
    ("Log", map!(float => |x| x.ln())),
    ("Log1p", map!(float => |x| x.ln_1p())),
    ("Sin", map!(float => |x| x.sin())),
    ("Cos", map!(float => |x| x.cos())),
    ("Tanh", map!(float => |x| x.tanh())),
    ("Erf", map!(float => |x| erf(x.into()) as T)),
    ("Erfc", map!(float => |x| erfc(x.into()) as T)),
    ("Sigmoid", map!(float => |x| (1.0 + (-x).exp()).recip())),
    ("Softplus", map!(float => |x| x.greater(0.0) + (-x.abs()).exp().ln_1p())),
    ("Elu", map!(float => |x| if x < 0.0 { x.exp_m1() } else { x })),
    ("Selu", map!(float => |x| SELU_SCALE as T * if x < 0.0 { SELU_ALPHA as T * x.exp_m1() } else { x })),
    ("Floor", map!(float => |x| x.floor())),
    ("Ceil", map!(float => |x| x.ceil())),
    ("Round", map!(float => |x| x.round_ties_even(), integer => |x| x)),
    ("LogicalNot", map!(bool => |x| !x)),
    ("IsNan", test!(is_nan)),
    ("IsInf", test!(is_infinite)),
    ("IsFinite", test!(is_finite)),
    ("ToBool", |tensor| Ok(Tensor::scalar(tensor.is_true()?).into())),
];

pub(super) fn register(kernels: &mut Kernels) {
    for &(op, apply) in FUNCTIONS {
        kernels.register(op, move |_| kernel(move |[x]| apply(x)));
    }
    kernels.register("LeakyRelu", |node| {
        let slope = node.float("alpha")?.unwrap_or(0.2);
        let apply = move |tensor| (map!(float => |x| if x > 0.0 { x } else { x * slope as T }))(tensor);
        kernel(move |[x]| apply(x))
    });
    kernels.register("Cast", |node| {
        let target = required(node.data_type("DstT")?, "DstT")?;
        let truncates = node.flag("Truncate")?.unwrap_or(false);
        kernel(
            move |[x]| if x.data_type() == target { Ok(x) } else { Ok(cast(&x, target, truncates)?.into()) },
        )
    });
}

fn convert<T: Element + Copy, U: Element>(tensor: &Tensor, each: impl Fn(T) -> U) -> Result<Tensor> {
    Tensor::new(tensor.shape(), tensor.elements::<T>()?.iter().map(|&element| each(element)).collect())
}

fn cast(tensor: &Tensor, target: DataType, truncates: bool) -> Result<Tensor> {
    /// The bits of an `f64` that an `f32` has no room for.
    const EXCESS_BITS: u64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;
    if truncates && (tensor.data_type(), target) == (DataType::F64, DataType::F32) {
        return convert(
            tensor,
            |x: f64| if x.is_nan() { x } else { f64::from_bits(x.to_bits() & !EXCESS_BITS) } as f32,
        );
    }
    dispatch!(tensor.data_type(), T:
        number => dispatch!(target, U:
            number => convert(tensor, |x: T| x as U),
            bool => convert(tensor, |x: T| x != T::ZERO),
        ),
        bool => dispatch!(target, U: number => convert(tensor, |x: T| if x { U::ONE } else { U::ZERO })),
    )
}
