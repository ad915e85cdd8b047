//! Kernels, and the table that says how to build one for each kind of op.

use std::collections::HashMap;

use smallvec::{SmallVec, smallvec};

use super::error::ensure;
use super::{NodeDef, Result, SharedTensor};

/// The operands or results of a kernel.
pub type Tensors = SmallVec<[SharedTensor; 3]>;

/// What runs one op. Many threads may call it at once. [`kernel`] and [`variadic_kernel`] make one.
pub struct Kernel(pub(super) Arity);

/// Most ops are unary or binary, and for a small one a list of operands would cost as much as the work.
pub(super) enum Arity {
    Unary(Box<dyn Fn(SharedTensor) -> Result<SharedTensor> + Send + Sync>),
    Binary(Box<dyn Fn(SharedTensor, SharedTensor) -> Result<SharedTensor> + Send + Sync>),
    Any(Box<dyn Fn(Tensors) -> Result<Tensors> + Send + Sync>),
}

impl Kernel {
    /// Runs it on `operands`.
    pub fn run(&self, operands: Tensors) -> Result<Tensors> {
        match &self.0 {
            Arity::Unary(run) => exactly(operands).and_then(|[a]| Ok(smallvec![run(a)?])),
            Arity::Binary(run) => exactly(operands).and_then(|[a, b]| Ok(smallvec![run(a, b)?])),
            Arity::Any(run) => run(operands),
        }
    }
}

type Builder = Box<dyn Fn(&NodeDef) -> Result<Kernel> + Send + Sync>;

/// The kernel for an op with `N` operands and one result. It is in `Ok`, ready for a builder to return.
pub fn kernel<const N: usize, R: Into<SharedTensor>>(
    run: impl Fn([SharedTensor; N]) -> Result<R> + Send + Sync + 'static,
) -> Result<Kernel> {
    if const { N == 1 } {
        Ok(Kernel(Arity::Unary(Box::new(move |a| run(array_of([a])).map(Into::into)))))
    } else if const { N == 2 } {
        Ok(Kernel(Arity::Binary(Box::new(move |a, b| run(array_of([a, b])).map(Into::into)))))
    } else {
        variadic_kernel(move |operands| Ok(smallvec![run(exactly(operands)?)?.into()]))
    }
}

/// As [`kernel`], for an op with any numbers of operands and results.
pub fn variadic_kernel(run: impl Fn(Tensors) -> Result<Tensors> + Send + Sync + 'static) -> Result<Kernel> {
    Ok(Kernel(Arity::Any(Box::new(run))))
}

pub(super) fn exactly<const N: usize>(operands: Tensors) -> Result<[SharedTensor; N]> {
    ensure!(operands.len() == N, "expected {N} operands, not {}", operands.len());
    Ok(array_of(operands))
}

#[inline]
fn array_of<const N: usize>(operands: impl IntoIterator<Item = SharedTensor>) -> [SharedTensor; N] {
    let mut operands = operands.into_iter();
    std::array::from_fn(|_| operands.next().expect("the operands were counted"))
}

/// How to build the kernel for each kind of op.
pub struct Kernels {
    builders: HashMap<String, Builder>,
}

impl Kernels {
    /// No kernels.
    pub fn empty() -> Self {
        Self { builders: HashMap::new() }
    }

    /// The kernels that come with Weft, with variables of their own.
    pub fn standard() -> Self {
        let mut kernels = Self::empty();
        super::kernels::register_all(&mut kernels);
        kernels
    }

    /// Adds or replaces the kernel of the op `tf.<op>`. Before the program starts, `build` is called once for
    /// each such op, to read its attributes.
    pub fn register(&mut self, op: &str, build: impl Fn(&NodeDef) -> Result<Kernel> + Send + Sync + 'static) {
        self.builders.insert(op.into(), Box::new(build));
    }

    /// The ops that have kernels, sorted.
    pub fn ops(&self) -> Vec<&str> {
        let mut ops: Vec<&str> = self.builders.keys().map(String::as_str).collect();
        ops.sort_unstable();
        ops
    }

    /// The kernel for `node`; `None` if there is none for its kind of op.
    pub fn build(&self, node: &NodeDef) -> Option<Result<Kernel>> {
        self.builders.get(node.op()).map(|build| build(node))
    }
}
