//! The `tf_mlrt` ops that make, convert and compute tensors.

use weft::AttributeKind;
use weft::declare::OpDef;
use weft::prelude::*;

use super::{DeviceType, RuntimeTensorType};
use crate::family::impl_each;
use crate::mlrt::{FutureType, check_call};

pub(super) const OPS: &[&OpDef] = ops![
    Create,
    Const,
    Execute,
    AsyncExecute,
    ExecuteOnDevice,
    AsyncExecuteOnDevice,
    BatchFunction,
    BatchFunctionOnDevice,
    SetResource,
    GetResource,
    Predicate,
    TensorToInt32,
    BoolToTensor,
    Cancel,
    IfrtRestoreVariable,
    TfTpuCompileAndExecute,
];

/// Builds the kernel that `node_def`, a `NodeDef` in protobuf text, describes, and stores it under a key.
#[op(name = "tf_mlrt.createop")]
#[format("attr-dict")]
pub struct Create {
    node_def: StringAttr,
    op_key: i32,
}

/// A constant tensor, given as a binary `TensorProto`.
#[op(name = "tf_mlrt.constop")]
#[format("attr-dict")]
pub struct Const {
    tensor_proto: StringAttr,
    result: OpResult<RuntimeTensorType>,
}

/// Runs the kernel that is stored under `op_key`.
#[op(name = "tf_mlrt.executeop")]
#[format("`(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
pub struct Execute {
    inputs: Variadic<Operand<RuntimeTensorType>>,
    node_def: StringAttr,
    op_key: i32,
    outputs: Variadic<OpResult<RuntimeTensorType>>,
}

/// Starts the kernel that is stored under `op_key`, and gives a future for each of its results.
#[op(name = "tf_mlrt.async_executeop")]
#[format("`(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
pub struct AsyncExecute {
    inputs: Variadic<Operand<RuntimeTensorType>>,
    node_def: StringAttr,
    op_key: i32,
    outputs: Variadic<OpResult<FutureType>>,
}

/// [`Execute`] on a device.
#[op(name = "tf_mlrt.executeop.device")]
#[format("`(` $target `)` ` ` `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
pub struct ExecuteOnDevice {
    target: Operand<DeviceType>,
    inputs: Variadic<Operand<RuntimeTensorType>>,
    node_def: StringAttr,
    op_key: i32,
    outputs: Variadic<OpResult<RuntimeTensorType>>,
}

/// [`AsyncExecute`] on a device.
#[op(name = "tf_mlrt.async_executeop.device")]
#[format("`(` $target `)` ` ` `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
pub struct AsyncExecuteOnDevice {
    target: Operand<DeviceType>,
    inputs: Variadic<Operand<RuntimeTensorType>>,
    node_def: StringAttr,
    op_key: i32,
    outputs: Variadic<OpResult<FutureType>>,
}

/// Starts the function `f`, in one call with those of concurrent requests if the runtime merges them.
#[op(name = "tf_mlrt.batch_function", traits(NoMemoryEffect), implements(SymbolUser))]
#[format("`(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
pub struct BatchFunction {
    inputs: Variadic<Operand<RuntimeTensorType>>,
    device: StringAttr,
    f: FlatSymbolRefAttr,
    node_def: StringAttr,
    outputs: Variadic<OpResult<FutureType>>,
}

/// [`BatchFunction`] on a device.
#[op(name = "tf_mlrt.batch_function.device", traits(NoMemoryEffect), implements(SymbolUser))]
#[format("`(` $target `)` ` ` `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")]
pub struct BatchFunctionOnDevice {
    target: Operand<DeviceType>,
    inputs: Variadic<Operand<RuntimeTensorType>>,
    device: StringAttr,
    f: FlatSymbolRefAttr,
    node_def: StringAttr,
    outputs: Variadic<OpResult<FutureType>>,
}

impl_each!(BatchFunction, BatchFunctionOnDevice => {
    impl SymbolUser {
        fn verify_symbol_uses(self, ir: &Ir) -> Result {
            let tensors = |count| std::iter::repeat_n(RuntimeTensorType::get(ir).into(), count);
            check_call(ir, *self, self.f(ir), tensors(self.inputs(ir).len()), tensors(self.results(ir).len()))
        }
    }
});

/// Puts a tensor in the table of immutable tensors that outlives a call.
#[op(name = "tf_mlrt.set_resource")]
#[format("$tensor attr-dict")]
pub struct SetResource {
    tensor: Operand<RuntimeTensorType>,
    index: i64,
}

/// Reads tensors from the table that [`SetResource`] fills.
#[op(name = "tf_mlrt.get_resource", verify)]
#[format("attr-dict `:` qualified(type($tensors))")]
pub struct GetResource {
    indices: ArrayAttr,
    tensors: Variadic<OpResult<RuntimeTensorType>>,
}

impl Verify for GetResource {
    fn verify(self, ir: &Ir) -> Result {
        let indices = self.indices(ir).elements(ir);
        let is_index =
            |index: &Attribute| index.cast::<IntegerAttr>(ir).is_some_and(|index| index.ty(ir) == Type::I64);
        ensure!(indices.iter().all(is_index), "needs integers of type i64 in 'indices'");
        ensure!(indices.len() == self.results(ir).len(), "needs one result for each index");
        Ok(())
    }
}

/// Whether a tensor is true: a scalar that is not zero or empty, or any other tensor that has elements.
#[op(name = "tf_mlrt.predicate", traits(NoMemoryEffect))]
#[format("$tensor attr-dict")]
pub struct Predicate {
    tensor: Operand<RuntimeTensorType>,
    result: OpResult<I1>,
}

/// The number in a scalar tensor of `i32`. It fails on any other tensor.
#[op(name = "tf_mlrt.tensor_to_int32", traits(NoMemoryEffect))]
#[format("$tensor attr-dict")]
pub struct TensorToInt32 {
    tensor: Operand<RuntimeTensorType>,
    result: OpResult<I32>,
}

/// A scalar tensor that holds a flag.
#[op(name = "tf_mlrt.bool_to_tensor", traits(Pure))]
#[format("$flag attr-dict")]
pub struct BoolToTensor {
    flag: Operand<I1>,
    result: OpResult<RuntimeTensorType>,
}

/// Fails if the request was cancelled.
#[op(name = "tf_mlrt.cancel")]
pub struct Cancel {}

/// Restores variables from a checkpoint.
#[op(name = "tf_mlrt.ifrt_restore_variable", verify)]
pub struct IfrtRestoreVariable {
    prefix: Operand<RuntimeTensorType>,
    tensor_names: Operand<RuntimeTensorType>,
    shape_and_slices: Operand<RuntimeTensorType>,
    var_handles: Variadic<Operand<RuntimeTensorType>>,
    restored_dtypes: ArrayAttr,
    truncate_in_cast: Attribute,
}

impl Verify for IfrtRestoreVariable {
    fn verify(self, ir: &Ir) -> Result {
        let types = self.restored_dtypes(ir).elements(ir);
        ensure!(types.iter().all(|ty| ty.is::<TypeAttr>(ir)), "needs types in 'restored_dtypes'");
        ensure!(types.len() == self.var_handles(ir).len(), "needs one restored type for each variable");
        let is_flags = matches!(self.truncate_in_cast(ir).kind(ir), AttributeKind::DenseArray(Type::I1, _));
        ensure!(is_flags, "needs an array<i1> for attribute 'truncate_in_cast'");
        Ok(())
    }
}

/// Compiles a module for a TPU and runs it there.
#[op(name = "tf_mlrt.tf_tpu_compile_and_execute")]
#[format("`(` $inputs `)` attr-dict `:` functional-type($inputs, results)")]
pub struct TfTpuCompileAndExecute {
    inputs: Variadic<Operand<TensorType>>,
    constant_operand_indices: DenseI32ArrayAttr,
    operands_with_static_shape: DenseI32ArrayAttr,
    metadata: StringAttr,
    mlir_module: StringAttr,
    producer_name: StringAttr,
    num_operands: IntegerAttr,
    rendezvous_key_base: OpResult<TensorType>,
    outputs: Variadic<OpResult<TensorType>>,
}
