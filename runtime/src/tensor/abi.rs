//! The C functions that `convert-mlrt-to-async` calls.
//!
//! Each takes over one reference to every tensor, promise and future that it is given, and returns one.
//! A *pack* is a tensor that holds the operands or results of an op that has many.

use std::slice;
use std::sync::atomic::Ordering;

use super::error::{ensure, error};
use super::kernels::List;
use super::program::Node;
use super::promise::Promise;
use super::state::{State, placeholder};
use super::{Result, SharedTensor, Tensor, Tensors};
use crate::{Counted, Future, Object, abi, lock};

crate::export! {
    /// Builds the kernels and constants of a module's table, and says whether this was the first time.
    fn weftTensorLoad(table: *const u8, size: usize) -> bool {
        // SAFETY: the table is a global of that size.
        let table = unsafe { slice::from_raw_parts(table, size) };
        State::current().attempt(|state| state.load(table)).unwrap_or(false)
    }

    /// The host's `count` arguments, as a pack.
    fn weftTensorArguments(count: u32) -> *mut Object {
        give(|state| {
            let arguments = std::mem::take(&mut lock(&state.call).arguments);
            ensure!(arguments.len() == count as usize, "the function takes {count} arguments, not {}", arguments.len());
            Ok(pack(arguments))
        })
    }

    /// Hands the host one more result.
    fn weftTensorResult(tensor: *mut Object) {
        // SAFETY: compiled code passes a reference to a tensor.
        lock(&State::current().call).results.push(unsafe { Counted::from_raw(tensor) });
    }

    /// The constant at `index` of the table.
    fn weftTensorConstant(index: u32) -> *mut Object {
        give(|state| state.program()?.constant(index as usize))
    }

    /// Runs the kernel at `index` of the table, which has one operand and one result.
    fn weftTensorRun1(index: u32, a: *mut Object) -> *mut Object {
        // SAFETY: compiled code passes a reference to a tensor.
        let a = unsafe { Counted::from_raw(a) };
        run(index, |node| node.run_unary(a))
    }

    /// As [`weftTensorRun1`], with two operands.
    fn weftTensorRun2(index: u32, a: *mut Object, b: *mut Object) -> *mut Object {
        // SAFETY: compiled code passes references to tensors.
        let (a, b) = unsafe { (Counted::from_raw(a), Counted::from_raw(b)) };
        run(index, |node| node.run_binary(a, b))
    }

    /// As [`weftTensorRun1`], with three operands.
    fn weftTensorRun3(index: u32, a: *mut Object, b: *mut Object, c: *mut Object) -> *mut Object {
        // SAFETY: compiled code passes references to tensors.
        let operands = [a, b, c].map(|tensor| unsafe { Counted::from_raw(tensor) });
        run(index, |node| node.run_for_one(Tensors::from_buf(operands)))
    }

    /// Runs the kernel at `index` on a pack of operands, and returns a pack of `result_count` tensors.
    fn weftTensorRunPacked(index: u32, operands: *mut Object, result_count: u32) -> *mut Object {
        // SAFETY: compiled code passes a reference to a tensor.
        let mut operands: SharedTensor = unsafe { Counted::from_raw(operands) };
        run(index, |node| {
            let operands = operands.make_mut().list_mut()?.items.drain(..).flatten().collect();
            node.run(operands, result_count as usize).map(pack)
        })
    }

    /// An empty pack.
    fn weftTensorPack() -> *mut Object {
        Counted::into_raw(pack([]))
    }

    /// `pack` with `tensor` at its end.
    fn weftTensorPush(pack: *mut Object, tensor: *mut Object) -> *mut Object {
        // SAFETY: compiled code passes references to tensors.
        let [mut pack, tensor] = [pack, tensor].map(|object| unsafe { SharedTensor::from_raw(object) });
        give(|_| {
            pack.make_mut().list_mut()?.items.push(Some(tensor));
            Ok(pack)
        })
    }

    /// The tensor at `index` of `pack`.
    fn weftTensorUnpack(pack: *mut Object, index: u32) -> *mut Object {
        // SAFETY: compiled code passes a reference to a tensor.
        let pack: SharedTensor = unsafe { Counted::from_raw(pack) };
        let item = |list: &List| list.items.get(index as usize).cloned().flatten();
        give(|_| item(pack.list()?).ok_or_else(|| error!("the pack has no tensor {index}")))
    }

    /// The tensor that stands for a signal, and for any result once the call has failed.
    fn weftTensorPlaceholder() -> *mut Object {
        Counted::into_raw(placeholder())
    }

    /// A scalar that holds whether `flag` is not zero.
    fn weftTensorFromBool(flag: u32) -> *mut Object {
        Counted::into_raw(SharedTensor::new(Tensor::scalar(flag != 0)))
    }

    /// A scalar that holds `number`.
    fn weftTensorFromInt32(number: i32) -> *mut Object {
        Counted::into_raw(SharedTensor::new(Tensor::scalar(number)))
    }

    /// Whether `tensor` is true. Nothing is, once the call has failed.
    fn weftTensorPredicate(tensor: *mut Object) -> bool {
        // SAFETY: compiled code passes a reference to a tensor.
        let tensor: SharedTensor = unsafe { Counted::from_raw(tensor) };
        let verdict = |_: &State| tensor.is_true().map_err(|error| error!("'tf_mlrt.predicate' op failed: {error}"));
        State::current().attempt(verdict).unwrap_or(false)
    }

    /// The number in a scalar of `i32`; 0 once the call has failed.
    fn weftTensorToInt32(tensor: *mut Object) -> i32 {
        // SAFETY: compiled code passes a reference to a tensor.
        let tensor: SharedTensor = unsafe { Counted::from_raw(tensor) };
        let number = |_: &State| tensor.item().map_err(|error| error!("'tf_mlrt.tensor_to_int32' op failed: {error}"));
        State::current().attempt(number).unwrap_or(0)
    }

    /// Whether the call has not failed.
    fn weftTensorIsHealthy() -> bool {
        State::current().attempt(|_| Ok(())).is_some()
    }

    /// Fails the call if it was cancelled.
    fn weftTensorCheckCancelled() {
        State::current().attempt(|state| {
            ensure!(!state.is_cancelled.load(Ordering::Relaxed), "the call was cancelled");
            Ok(())
        });
    }

    /// Puts `tensor` in the table that outlives a call.
    fn weftTensorSetResource(index: i64, tensor: *mut Object) {
        // SAFETY: compiled code passes a reference to a tensor.
        let tensor = unsafe { Counted::from_raw(tensor) };
        State::current().attempt(|state| Ok(lock(&state.resources).insert(index, tensor)));
    }

    /// Reads the table that [`weftTensorSetResource`] fills.
    fn weftTensorGetResource(index: i64) -> *mut Object {
        let missing = || error!("'tf_mlrt.get_resource' op failed: nothing was set at index {index}");
        give(|state| lock(&state.resources).get(&index).cloned().ok_or_else(missing))
    }

    /// A pending `!async.value` of a tensor, for [`weftPromiseCreate`].
    fn weftFutureCreate() -> *mut Future {
        Future::create(size_of::<*mut Object>()).as_ptr()
    }

    /// The tensor of `future`, which must be ready.
    fn weftFutureRead(future: *mut Future) -> *mut Object {
        // SAFETY: the payload is a tensor, which gains a reference before its future loses one.
        unsafe {
            let tensor = abi::mlirAsyncRuntimeGetValueStorage(future).cast::<*mut Object>().read();
            abi::mlirAsyncRuntimeAddRef(tensor, 1);
            abi::mlirAsyncRuntimeDropRef(future.cast(), 1);
            tensor
        }
    }

    /// The promise that completes `future`, which came from [`weftFutureCreate`] and has no other.
    fn weftPromiseCreate(future: *mut Future) -> *mut Object {
        // SAFETY: the future is pending, so it outlives the reference that is dropped here.
        unsafe {
            abi::mlirAsyncRuntimeDropRef(future.cast(), 1);
            Counted::into_raw(Counted::new(Promise::new(future)))
        }
    }

    /// Fulfils `promise` with `tensor`.
    fn weftPromiseFulfil(promise: *mut Object, tensor: *mut Object) {
        // SAFETY: compiled code passes references to a promise and a tensor.
        let (promise, tensor) = unsafe { (Counted::<Promise>::from_raw(promise), Counted::from_raw(tensor)) };
        promise.fulfil(tensor).unwrap_or_else(|error| State::current().fail(error));
    }
}

/// Hands compiled code the tensor that `make` gives, or a placeholder if the call has failed.
#[inline]
fn give(make: impl FnOnce(&State) -> Result<SharedTensor>) -> *mut Object {
    Counted::into_raw(State::current().attempt(make).unwrap_or_else(placeholder))
}

#[inline]
fn run(index: u32, call: impl FnOnce(&Node) -> Result<SharedTensor>) -> *mut Object {
    give(|state| call(state.program()?.node(index as usize)?))
}

fn pack(tensors: impl IntoIterator<Item = SharedTensor>) -> SharedTensor {
    Tensor::of_list(List::of(tensors)).into()
}
