//! Kernels, and the table that says how to build one for each kind of op.

use std::collections::HashMap;

use smallvec::{SmallVec, smallvec};

use super::error::error;
use super::{NodeDef, Result, SharedTensor};

/// The operands or results of a kernel.
pub type Tensors = SmallVec<[SharedTensor; 3]>;

/// What runs one op. Many threads may call it at once.
pub type Kernel = Box<dyn Fn(Tensors) -> Result<Tensors> + Send + Sync>;

type Builder = Box<dyn Fn(&NodeDef) -> Result<Kernel> + Send + Sync>;

/// The kernel for an op with `N` operands and one result. It is in `Ok`, ready for a builder to return.
pub fn kernel<const N: usize, R: Into<SharedTensor>>(
    run: impl Fn([SharedTensor; N]) -> Result<R> + Send + Sync + 'static,
) -> Result<Kernel> {
    Ok(Box::new(move |operands| Ok(smallvec![run(exactly(operands)?)?.into()])))
}

#[inline]
pub(super) fn exactly<const N: usize>(mut operands: Tensors) -> Result<[SharedTensor; N]> {
    if operands.len() != N {
        return Err(error!("expected {N} operands, not {}", operands.len()));
    }
    operands.reverse();
    Ok(std::array::from_fn(|_| operands.pop().expect("the operands were counted")))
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
