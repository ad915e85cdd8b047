//! The `async` dialect: tasks, and the tokens and values that they complete.
//!
//! Programs are written with [`Execute`], [`Func`] and [`Await`]. Lowering turns those into coroutines
//! (the `Coro*` ops) and calls of the runtime (the `Runtime*` ops).

mod coroutines;
mod execute;
mod functions;
mod inlining;
mod runtime;
mod types;
mod waiting;

pub use coroutines::*;
pub use execute::*;
pub use functions::*;
pub use inlining::*;
pub use runtime::*;
pub use types::*;
pub use waiting::*;
use weft::prelude::*;

pub use crate::runtime_object;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    op_groups: &[
        ops![Execute, Yield, Func, Call, Return, Await, CreateGroup, AddToGroup, AwaitAll],
        coroutines::OPS,
        runtime::OPS,
    ],
    types: &[
        TokenType::DEF,
        ValueType::DEF,
        GroupType::DEF,
        CoroIdType::DEF,
        CoroHandleType::DEF,
        CoroStateType::DEF,
    ],
    ..Dialect::new("async")
};
