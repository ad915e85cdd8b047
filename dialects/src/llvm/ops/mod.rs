//! The ops that stand for LLVM's instructions, constants and symbols.

pub(super) mod aggregates;
pub(super) mod arithmetic;
pub(super) mod assembly;
pub(super) mod atomics;
pub(super) mod branches;
mod call_syntax;
pub(super) mod calls;
pub(super) mod casts;
pub(super) mod constants;
pub(super) mod exceptions;
pub(super) mod function;
pub(super) mod globals;
pub(super) mod labels;
pub(super) mod memory;
pub(super) mod module;

pub use aggregates::*;
pub use arithmetic::*;
pub use assembly::*;
pub use atomics::*;
pub use branches::*;
pub use calls::*;
pub use casts::*;
pub use constants::*;
pub use exceptions::*;
pub use function::*;
pub use globals::*;
pub use labels::*;
pub use memory::*;
pub use module::*;

pub use self::call_syntax::Bundles;
pub(super) use self::call_syntax::verify_bundles;
