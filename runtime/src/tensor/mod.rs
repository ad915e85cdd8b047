//! Tensors, the kernels that compute them, and the C functions through which compiled `tf_mlrt`
//! programs use both.
//!
//! A [`Session`] runs one program with a set of [`Kernels`], to which users can add their own:
//!
//! ```
//! use weft_runtime::tensor::{Kernels, Tensor, kernel};
//!
//! let mut kernels = Kernels::standard();
//! kernels.register("Scale", |node| {
//!     let factor = node.float("factor")?.unwrap_or(1.0);
//!     kernel(move |[x]| {
//!         let scaled = x.elements::<f32>()?.iter().map(|x| x * factor).collect();
//!         Tensor::new(x.shape(), scaled)
//!     })
//! });
//! ```
//!
//! A kernel that fails does not unwind its task. It records the error, and from then on every kernel
//! returns an empty tensor at once, every loop ends and no branch is taken. So each promise is still
//! fulfilled, each task ends and each tensor is freed, and the call as a whole returns the first error.

pub mod abi;
mod display;
mod error;
mod kernels;
mod node_def;
mod npy;
mod program;
mod promise;
mod proto;
mod registry;
mod session;
mod state;
mod value;

pub use error::{Error, Result};
pub use node_def::NodeDef;
pub use registry::{Kernel, Kernels, Tensors, kernel, variadic_kernel};
pub use session::{Canceller, Session};
pub(crate) use state::State;
pub use value::{DataType, Element, Shape, SharedTensor, Tensor};
