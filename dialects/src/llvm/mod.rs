//! The `llvm` dialect: LLVM IR as MLIR ops.
//!
//! Block arguments stand for phi nodes, and ops for constants. Integers, floats and vectors are the
//! builtin types. An op's one result is `res`.

mod attributes;
mod bytecode;
mod discardable;
mod fold;
mod inline;
mod intrinsics;
mod ops;
mod types;

pub use attributes::*;
pub use discardable::ParameterAttribute;
pub use intrinsics::*;
pub use ops::*;
pub use types::*;
use weft::Dialect;

use crate::family::{impl_each, op_families};

type OpList = &'static [&'static weft::declare::OpDef];

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    op_groups: &[
        aggregates::OPS,
        arithmetic::OPS,
        assembly::OPS,
        atomics::OPS,
        branches::OPS,
        calls::OPS,
        casts::OPS,
        constants::OPS,
        function::OPS,
        globals::OPS,
        exceptions::OPS,
        labels::OPS,
        module::OPS,
        hints::OPS,
        hints::DEBUG_OPS,
        predicated::OPS,
        vectors::OPS,
        memory::OPS,
        bytes::OPS,
        coroutines::OPS,
        math::OPS,
        pointers::OPS,
    ],
    types: TYPES,
    attributes: ATTRIBUTES,
    constant: Some(constants::materialize),
    verify_attribute: Some(discardable::verify_on_op),
    verify_signature_attribute: Some(discardable::verify_in_signature),
    bytecode: bytecode::ENCODINGS,
    ..Dialect::new("llvm")
};
