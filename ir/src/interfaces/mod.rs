//! The interfaces through which the verifier and the stock passes understand any dialect's ops.
//!
//! Each is a Rust trait that an op implements and lists in `#[op(implements(...))]`, and a view that
//! any op can be [cast](crate::Op::cast) to.

mod control_flow;
mod counted;
mod functions;
mod inlining;
mod memory;

pub use control_flow::*;
pub use counted::*;
pub use functions::*;
pub use inlining::*;
pub use memory::*;
