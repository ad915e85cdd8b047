//! The `tf` ops that name, load and store state.

use weft::declare::OpDef;
use weft::prelude::*;

pub(super) const OPS: &[&OpDef] =
    ops![VarHandle, TensorArrayV3, GetResource, SetResource, IfrtLoadVariable, IfrtRestoreVariable];

/// The handle of the variable that a container, a name and a device identify.
#[op(name = "tf.VarHandleOp")]
pub struct VarHandle {
    #[default(StringAttr::get(cx, ""))]
    container: StringAttr,
    #[default(StringAttr::get(cx, ""))]
    shared_name: StringAttr,
    #[allocate]
    resource: OpResult<TensorType>,
}

/// Creates a mutable array of tensors. The `flow` scalar orders the ops that use it.
#[op(name = "tf.TensorArrayV3")]
pub struct TensorArrayV3 {
    size: Operand<TensorType>,
    dtype: Option<TypeAttr>,
    element_shape: Option<crate::tf_type::ShapeAttr>,
    dynamic_size: Option<BoolAttr>,
    clear_after_read: Option<BoolAttr>,
    identical_element_shapes: Option<BoolAttr>,
    tensor_array_name: Option<StringAttr>,
    #[allocate]
    #[named("handle")]
    handle: OpResult<TensorType>,
    #[named("flow")]
    flow: OpResult<TensorType>,
}

/// Reads tensors from the table of immutable tensors that outlives a call.
#[op(name = "tf._TfrtGetResource", traits(NoMemoryEffect))]
pub struct GetResource {
    indices: ArrayAttr,
    shared_name: Option<ArrayAttr>,
    container: Option<ArrayAttr>,
    tensors: Variadic<OpResult<TensorType>>,
}

/// Puts a tensor in the table that [`GetResource`] reads.
#[op(name = "tf._TfrtSetResource")]
pub struct SetResource {
    tensor: Operand<TensorType>,
    index: i64,
}

/// Loads a restored variable for an accelerator, and for the host if `used_by_host`.
#[op(name = "tf.IfrtLoadVariable", traits(NoMemoryEffect))]
pub struct IfrtLoadVariable {
    variable: Operand<TensorType>,
    #[default(BoolAttr::get(cx, false))]
    used_by_host: BoolAttr,
    #[named("array_key")]
    array_key: OpResult<TensorType>,
    #[named("tensor_future")]
    tensor_future: OpResult<TensorType>,
}

/// Restores variables from a checkpoint.
#[op(name = "tf.IfrtRestoreVariableOp")]
pub struct IfrtRestoreVariable {
    prefix: Operand<TensorType>,
    tensor_names: Operand<TensorType>,
    shape_and_slices: Operand<TensorType>,
    var_handles: Variadic<Operand<TensorType>>,
    restored_dtypes: ArrayAttr,
    truncate_in_cast: Attribute,
}
