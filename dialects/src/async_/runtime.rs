//! The ops that stand for calls of the runtime.

use weft::declare::OpDef;
use weft::prelude::*;

use super::{Awaitable, CoroHandleType, GroupType, RuntimeObjectType, ValueOrToken, ValueType, payload_of};

pub(super) const OPS: &[&OpDef] = ops![
    RuntimeCreate,
    RuntimeCreateGroup,
    RuntimeSetAvailable,
    RuntimeSetError,
    RuntimeIsError,
    RuntimeAwait,
    RuntimeResume,
    RuntimeAwaitAndResume,
    RuntimeStore,
    RuntimeLoad,
    RuntimeAddToGroup,
    RuntimeAddRef,
    RuntimeDropRef,
    RuntimeNumWorkerThreads,
];

/// Makes a token or value that is not ready. Besides the result's reference it has a second, which its
/// completion drops.
#[op(name = "async.runtime.create")]
#[format("attr-dict `:` type($result)")]
pub struct RuntimeCreate {
    result: OpResult<ValueOrToken>,
}

/// Makes a group that expects `size` members.
#[op(name = "async.runtime.create_group")]
#[format("$size `:` type($result) attr-dict")]
pub struct RuntimeCreateGroup {
    size: Operand<Index>,
    #[fixed]
    result: OpResult<GroupType>,
}

/// Completes a token or value.
#[op(name = "async.runtime.set_available")]
#[format("$object attr-dict `:` type($object)")]
pub struct RuntimeSetAvailable {
    object: Operand<ValueOrToken>,
}

/// Completes a token or value as failed.
#[op(name = "async.runtime.set_error")]
#[format("$object attr-dict `:` type($object)")]
pub struct RuntimeSetError {
    object: Operand<ValueOrToken>,
}

/// Whether a token, a value or a member of a group has failed.
#[op(name = "async.runtime.is_error")]
#[format("$object attr-dict `:` type($object)")]
pub struct RuntimeIsError {
    object: Operand<Awaitable>,
    is_error: OpResult<I1>,
}

/// Blocks until its operand is ready or has failed.
#[op(name = "async.runtime.await")]
#[format("$object attr-dict `:` type($object)")]
pub struct RuntimeAwait {
    object: Operand<Awaitable>,
}

/// Hands a coroutine to the runtime's threads.
#[op(name = "async.runtime.resume")]
#[format("$handle attr-dict")]
pub struct RuntimeResume {
    handle: Operand<CoroHandleType>,
}

/// Has a coroutine resumed once `object` is ready or has failed.
#[op(name = "async.runtime.await_and_resume")]
#[format("$object `,` $handle attr-dict `:` type($object)")]
pub struct RuntimeAwaitAndResume {
    object: Operand<Awaitable>,
    handle: Operand<CoroHandleType>,
}

/// Sets a value's payload. The value keeps a reference to a counted payload until it is freed itself.
#[op(name = "async.runtime.store", implements(Ownership))]
#[format("$value `,` $storage attr-dict `:` type($storage)")]
pub struct RuntimeStore {
    #[type_of(storage, payload_of)]
    value: Operand,
    storage: Operand<ValueType>,
}

impl Ownership for RuntimeStore {
    fn takes(self, _: &Ir, index: usize) -> bool {
        index == 0
    }
}

/// Reads the payload of a value that is ready. A counted payload is only lent.
#[op(name = "async.runtime.load", implements(Ownership))]
#[format("$storage attr-dict `:` type($storage)")]
pub struct RuntimeLoad {
    storage: Operand<ValueType>,
    #[type_of(storage, payload_of)]
    result: OpResult,
}

impl Ownership for RuntimeLoad {
    fn lends(self, _: &Ir) -> bool {
        true
    }
}

/// Adds a member to a group, and gives the number of members before it.
#[op(name = "async.runtime.add_to_group")]
#[format("$member `,` $group attr-dict `:` type($member)")]
pub struct RuntimeAddToGroup {
    member: Operand<ValueOrToken>,
    group: Operand<GroupType>,
    rank: OpResult<Index>,
}

macro_rules! count_change {
    ($(#[$doc:meta])* $op:ident, $name:literal, $sign:literal) => {
        $(#[$doc])*
        #[op(name = $name, implements(CountChange), verify)]
        #[format("$object attr-dict `:` type($object)")]
        pub struct $op {
            object: Operand<RuntimeObjectType>,
            count: i64,
        }

        impl CountChange for $op {
            fn change(self, ir: &Ir) -> i64 {
                self.count(ir).saturating_mul($sign)
            }
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result {
                ensure!(self.count(ir) > 0, "needs a positive count");
                Ok(())
            }
        }
    };
}

count_change! {
    /// Adds `count` references to an object of the runtime.
    RuntimeAddRef, "async.runtime.add_ref", 1
}

count_change! {
    /// Drops `count` references to an object of the runtime, and frees it if none is left.
    RuntimeDropRef, "async.runtime.drop_ref", -1
}

/// How many threads run tasks.
#[op(name = "async.runtime.num_worker_threads")]
#[format("attr-dict `:` type($result)")]
pub struct RuntimeNumWorkerThreads {
    #[fixed]
    result: OpResult<Index>,
}
