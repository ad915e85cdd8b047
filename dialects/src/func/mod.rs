//! The `func` dialect: functions and calls.

mod calls;
mod function;
mod shared;

pub use calls::{Call, CallIndirect, Constant};
pub use function::{Func, Return};
use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![Func, Return, Call, CallIndirect, Constant],
    constant: Some(|rw, value, ty| {
        let name = value.cast::<FlatSymbolRefAttr>(rw).filter(|_| ty.is::<FunctionType>(rw))?;
        Some(*Constant::build(rw, name, ty))
    }),
    ..Dialect::new("func")
};
