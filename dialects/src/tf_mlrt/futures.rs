//! The `tf_mlrt` ops that pass tensors between tasks.

use weft::declare::OpDef;
use weft::prelude::*;

use super::RuntimeTensorType;
use crate::mlrt::{self, FutureType, PromiseType};
use crate::tf::CostsOne;

pub(super) const OPS: &[&OpDef] = ops![
    AllocateFutures,
    Await,
    AwaitAll,
    Promise,
    PromiseFuture,
    PromiseReturn,
    TfAwait,
    TfPromise,
    IfrtLoadVariable,
    TfIfrtLoadVariable,
];

/// Makes cells for tensors. Each promise pairs with the future at the same position.
#[op(name = "tf_mlrt.allocate_futures", verify)]
pub struct AllocateFutures {
    num_futures: i32,
    #[named("promises")]
    promises: Variadic<OpResult<PromiseType>>,
    #[named("futures")]
    futures: Variadic<OpResult<FutureType>>,
}

impl AllocateFutures {
    /// Creates `count` cells.
    pub fn of(rw: &mut Rewriter, count: usize) -> Self {
        let [promises, futures] = mlrt::cell_types(rw, count);
        Self::build(rw, count as i32, &promises, &futures)
    }
}

impl Verify for AllocateFutures {
    fn verify(self, ir: &Ir) -> Result {
        mlrt::check_cells(self.num_futures(ir), &self.promises(ir), &self.futures(ir))
    }
}

/// Waits for the tensor of a future.
#[op(name = "tf_mlrt.await", traits(NoMemoryEffect))]
#[format("$future attr-dict")]
pub struct Await {
    future: Operand<FutureType>,
    result: OpResult<RuntimeTensorType>,
}

/// Waits for the tensors of several futures.
#[op(name = "tf_mlrt.await_all", traits(NoMemoryEffect), verify)]
#[format("$futures attr-dict `:` qualified(type($tensors))")]
pub struct AwaitAll {
    futures: Variadic<Operand<FutureType>>,
    tensors: Variadic<OpResult<RuntimeTensorType>>,
}

impl Verify for AwaitAll {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.operands(ir).len() == self.results(ir).len(), "needs one result for each future");
        Ok(())
    }
}

/// Fulfils a promise with a tensor.
#[op(name = "tf_mlrt.promise")]
#[format("$promise `,` $tensor attr-dict")]
pub struct Promise {
    promise: Operand<PromiseType>,
    tensor: Operand<RuntimeTensorType>,
}

/// Fulfils a promise with what a future will hold, without waiting for it.
#[op(name = "tf_mlrt.promise_future")]
#[format("$promise `,` $future attr-dict")]
pub struct PromiseFuture {
    promise: Operand<PromiseType>,
    future: Operand<FutureType>,
}

/// Fulfils a promise with a tensor, and returns from a function that has no results.
#[op(name = "tf_mlrt.promise_return", traits(Terminator), verify)]
#[format("$promise `,` $tensor attr-dict")]
pub struct PromiseReturn {
    promise: Operand<PromiseType>,
    tensor: Operand<RuntimeTensorType>,
}

impl Verify for PromiseReturn {
    fn verify(self, ir: &Ir) -> Result {
        let function = self.parent_op(ir).and_then(|parent| parent.cast::<FunctionOp>(ir));
        let has_no_results = function.is_some_and(|function| function.return_types(ir).is_empty());
        ensure!(has_no_results, "must be directly in a function that has no results");
        Ok(())
    }
}

/// [`Await`] for a builtin tensor type.
#[op(name = "tf_mlrt.tf_await", traits(NoMemoryEffect, CostsOne))]
pub struct TfAwait {
    future: Operand<FutureType>,
    result: OpResult<TensorType>,
}

/// [`Promise`] for a builtin tensor type. Its only effect is on the promise.
#[op(name = "tf_mlrt.tf_promise", traits(CostsOne))]
pub struct TfPromise {
    #[write]
    promise: Operand<PromiseType>,
    tensor: Operand<TensorType>,
}

/// Starts to load a restored variable for an accelerator.
#[op(name = "tf_mlrt.ifrt_load_variable", traits(NoMemoryEffect))]
pub struct IfrtLoadVariable {
    variable: Operand<RuntimeTensorType>,
    #[default(BoolAttr::get(cx, false))]
    used_by_host: BoolAttr,
    #[fixed]
    #[named("array_key")]
    array_key: OpResult<RuntimeTensorType>,
    #[fixed]
    #[named("tensor_future")]
    tensor_future: OpResult<FutureType>,
}

/// [`IfrtLoadVariable`] for builtin tensor types.
#[op(name = "tf_mlrt.tf_ifrt_load_variable", traits(NoMemoryEffect))]
pub struct TfIfrtLoadVariable {
    variable: Operand<TensorType>,
    #[default(BoolAttr::get(cx, false))]
    used_by_host: BoolAttr,
    #[named("array_key")]
    array_key: OpResult<TensorType>,
    #[fixed]
    #[named("tensor_future")]
    tensor_future: OpResult<FutureType>,
}
