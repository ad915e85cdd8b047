//! The `mlrt` dialect: tasks that run in sequence, and exchange values through promises and futures.

mod calls;

pub use calls::{Async, Case, Cond, While};
pub(crate) use calls::{check_branches, check_call};
use weft::declare::ItemDef;
use weft::prelude::*;

use crate::async_::{self, RuntimeObject};

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![
        Async,
        AwaitHandle,
        AwaitAllHandle,
        AllocateControlFutures,
        PromiseControl,
        AwaitControl,
        AwaitAllControl,
        Cond,
        Case,
        While,
    ],
    types: &[PromiseType::DEF, FutureType::DEF, AsyncHandleType::DEF],
    resolve_type: Some(unknown_type),
    bytecode: weft::declare::Encodings::PORTABLE,
    ..Dialect::new("mlrt")
};

/// TensorFlow's error for a keyword that is no type.
pub(crate) fn unknown_type(keyword: &str) -> Result<&'static ItemDef> {
    Err(Diagnostic::new(format_args!("unknown type: {keyword}")))
}

/// The write end of a cell, which is fulfilled once: `!mlrt.promise`.
#[type_def(name = "mlrt.promise", implements(Counted, RuntimeObject))]
pub struct PromiseType {}

async_::runtime_object!(PromiseType);

/// The read end of a cell, which may be copied and awaited many times: `!mlrt.future`.
#[type_def(name = "mlrt.future")]
pub struct FutureType {}

/// A task that was launched, and must be awaited once: `!mlrt.async_handle`.
#[type_def(name = "mlrt.async_handle")]
pub struct AsyncHandleType {}

/// Waits until a task ends.
#[op(name = "mlrt.await_handle")]
#[format("$handle attr-dict")]
pub struct AwaitHandle {
    handle: Operand<AsyncHandleType>,
}

/// Waits until several tasks end.
#[op(name = "mlrt.await_all_handle")]
#[format("$handles attr-dict `:` qualified(type($handles))")]
pub struct AwaitAllHandle {
    handles: Variadic<Operand<AsyncHandleType>>,
}

/// Makes `num` cells that carry no data. Each promise pairs with the future at the same position.
#[op(name = "mlrt.allocate_control_futures", verify)]
pub struct AllocateControlFutures {
    num: i32,
    #[named("promises")]
    promises: Variadic<OpResult<PromiseType>>,
    #[named("futures")]
    futures: Variadic<OpResult<FutureType>>,
}

impl AllocateControlFutures {
    /// Creates `count` cells.
    pub fn of(rw: &mut Rewriter, count: usize) -> Self {
        let [promises, futures] = cell_types(rw, count);
        Self::build(rw, count as i32, &promises, &futures)
    }
}

impl Verify for AllocateControlFutures {
    fn verify(self, ir: &Ir) -> Result {
        check_cells(self.num(ir), &self.promises(ir), &self.futures(ir))
    }
}

/// The types of the promises of `count` cells, and of their futures.
pub(crate) fn cell_types(cx: &Context, count: usize) -> [Vec<Type>; 2] {
    [vec![PromiseType::get(cx).into(); count], vec![FutureType::get(cx).into(); count]]
}

pub(crate) fn check_cells(count: i32, promises: &[Value], futures: &[Value]) -> Result {
    ensure!(
        usize::try_from(count) == Ok(promises.len()) && promises.len() == futures.len(),
        "allocates {count} cells, but has {} promises and {} futures",
        promises.len(),
        futures.len()
    );
    Ok(())
}

/// Fulfils a promise without data.
#[op(name = "mlrt.promise_control")]
#[format("$promise attr-dict")]
pub struct PromiseControl {
    promise: Operand<PromiseType>,
}

/// Waits for a future, and drops any value that it has.
#[op(name = "mlrt.await_control")]
#[format("$future attr-dict")]
pub struct AwaitControl {
    future: Operand<FutureType>,
}

/// Waits for several futures, and drops any values that they have.
#[op(name = "mlrt.await_all_control")]
#[format("$futures attr-dict `:` qualified(type($futures))")]
pub struct AwaitAllControl {
    futures: Variadic<Operand<FutureType>>,
}
