//! The `tf_mlrt` dialect: TensorFlow's kernels and tensors in `mlrt` programs.
//!
//! Ops whose names start with `tf_` work on builtin tensor types and cannot run; `tf-to-mlrt` replaces
//! them with the ops of the same names on [`RuntimeTensorType`].

mod futures;
mod kernels;
mod loops;

pub use futures::*;
pub use kernels::*;
pub use loops::*;
use weft::prelude::*;

use crate::async_::{self, RuntimeObject};

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    op_groups: &[futures::OPS, kernels::OPS, loops::OPS],
    types: &[RuntimeTensorType::DEF, DeviceType::DEF],
    resolve_type: Some(crate::mlrt::unknown_type),
    bytecode: weft::declare::Encodings::PORTABLE,
    ..Dialect::new("tf_mlrt")
};

/// The function that creates a module's kernels. It runs once, before any other.
pub const INITIALIZER: &str = "_tfrt_fallback_init";

/// A tensor of any element type and shape: `!tf_mlrt.tensor`.
#[type_def(name = "tf_mlrt.tensor", implements(Counted, RuntimeObject))]
pub struct RuntimeTensorType {}

async_::runtime_object!(RuntimeTensorType);

/// A device that runs kernels: `!tf_mlrt.device`.
#[type_def(name = "tf_mlrt.device")]
pub struct DeviceType {}
