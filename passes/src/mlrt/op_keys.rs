//! Numbering the ops that kernels run.

use weft_dialects::tf;

use crate::prelude::*;

/// The attribute that holds an op's key.
pub(super) const OP_KEY: &str = "__op_key";

/// Gives each `tf` op that a kernel runs an `__op_key`, counting from 0 across the module.
#[pass(name = "tf-mlrt-assign-op-key")]
pub struct AssignOpKeys {}

impl Pass for AssignOpKeys {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let mut ops = module.post_order(rw);
        ops.retain(|&op| is_kernel_op(rw, op));
        for (op, key) in ops.into_iter().zip(0..) {
            rw.set_attribute(op, OP_KEY, IntegerAttr::get(rw, Type::I32, key));
        }
        Ok(())
    }
}

/// Whether `op` is a `tf` op that has no counterpart of its own in `mlrt` or `tf_mlrt`.
pub(super) fn is_kernel_op(ir: &Ir, op: Op) -> bool {
    tf::op_name(ir, op).is_some_and(|name| {
        !matches!(
            name,
            "If" | "Case"
                | "While"
                | "PartitionedCall"
                | "StatefulPartitionedCall"
                | "LegacyCall"
                | "BatchFunction"
                | "_TfrtGetResource"
                | "_TfrtSetResource"
                | "IfrtRestoreVariableOp"
                | "TPUCompileMlirAndExecute"
        )
    })
}
