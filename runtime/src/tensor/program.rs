//! The kernels and constants of a compiled program, ready to use.

use std::panic::{AssertUnwindSafe, catch_unwind};

use prost::Message;
use smallvec::smallvec;

use super::error::{ensure, error};
use super::proto::{Entry, ProgramProto};
use super::registry::Arity;
use super::{Kernel, Kernels, NodeDef, Result, SharedTensor, Tensor, Tensors};

pub(super) struct Program {
    nodes: Vec<Node>,
    constants: Vec<SharedTensor>,
}

pub(super) struct Node {
    kernel: Kernel,
    /// How messages call it.
    title: String,
    location: String,
}

impl Program {
    /// Builds every kernel and constant, so that none can be found wanting once the program runs.
    pub fn load(bytes: &[u8], kernels: &Kernels) -> Result<Self> {
        let proto =
            ProgramProto::decode(bytes).map_err(|error| error!("the program's table is damaged: {error}"))?;
        let node = |entry: &Entry| Node::build(entry, kernels).map_err(|error| error.at(&entry.location));
        let constant = |entry: &Entry| match Tensor::from_proto(&entry.content) {
            Ok(tensor) => Ok(tensor.into()),
            Err(error) => Err(error!("cannot load this constant: {error}").at(&entry.location)),
        };
        Ok(Self {
            nodes: proto.nodes.iter().map(node).collect::<Result<_>>()?,
            constants: proto.constants.iter().map(constant).collect::<Result<_>>()?,
        })
    }

    #[inline]
    pub fn constant(&self, index: usize) -> Result<SharedTensor> {
        self.constants.get(index).cloned().ok_or_else(|| error!("the program has no constant {index}"))
    }

    #[inline]
    pub fn node(&self, index: usize) -> Result<&Node> {
        self.nodes.get(index).ok_or_else(|| error!("the program has no kernel {index}"))
    }
}

impl Node {
    /// Runs the kernel, which must give `result_count` tensors.
    pub fn run(&self, operands: Tensors, result_count: usize) -> Result<Tensors> {
        self.blamed(|| {
            let results = self.kernel.run(operands)?;
            ensure!(
                results.len() == result_count,
                "its kernel gave {} results, not {result_count}",
                results.len()
            );
            Ok(results)
        })
    }

    /// Runs the kernel, which must give one tensor.
    #[inline(never)]
    pub fn run_for_one(&self, operands: Tensors) -> Result<SharedTensor> {
        Ok(self.run(operands, 1)?.swap_remove(0))
    }

    #[inline]
    pub fn run_unary(&self, a: SharedTensor) -> Result<SharedTensor> {
        match &self.kernel.0 {
            Arity::Unary(run) => self.blamed(|| run(a)),
            _ => self.run_for_one(smallvec![a]),
        }
    }

    #[inline]
    pub fn run_binary(&self, a: SharedTensor, b: SharedTensor) -> Result<SharedTensor> {
        match &self.kernel.0 {
            Arity::Binary(run) => self.blamed(|| run(a, b)),
            _ => self.run_for_one(smallvec![a, b]),
        }
    }

    #[inline]
    fn blamed<T>(&self, run: impl FnOnce() -> Result<T>) -> Result<T> {
        guarded(run).map_err(|error| error!("{} failed: {error}", self.title).at(&self.location))
    }

    fn build(entry: &Entry, kernels: &Kernels) -> Result<Self> {
        let def = NodeDef::parse(&entry.content)?;
        let title = match def.name() {
            "" => format!("'tf.{}' op", def.op()),
            name => format!("'tf.{}' op (node '{name}')", def.op()),
        };
        match guarded(|| kernels.build(&def).transpose()) {
            Ok(Some(kernel)) => Ok(Self { kernel, title, location: entry.location.clone() }),
            Ok(None) => Err(error!("{title} has no kernel")),
            Err(error) => Err(error!("{title} cannot run: {error}")),
        }
    }
}

/// Turns a panic, which could not unwind through compiled code, into an error.
#[inline]
fn guarded<T>(run: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Err(error!(
            "its kernel panicked: {}",
            text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("?")
        ))
    })
}
