//! Converting the `tf` ops that are described to the runtime in protocol buffers.

use std::collections::BTreeMap;

use weft_dialects::func::{self, Func};
use weft_dialects::{mlrt, tf, tf_mlrt};

use super::{node_def, tensor_proto};
use crate::mlrt::functions::is_tf;
use crate::mlrt::op_keys::{OP_KEY, is_kernel_op};
use crate::prelude::*;

/// The ops whose kernels return before their results are ready.
const ASYNCHRONOUS: &[&str] = &["XlaLaunch", "XlaLaunchV2", "TestAsyncIdentity"];

/// What takes the place of a `tf` op.
pub(super) enum Replacement {
    Constant(StringAttr),
    Kernel { node_def: StringAttr, key: i32 },
    Batch { node_def: StringAttr, device: StringAttr, callee: FlatSymbolRefAttr },
}

/// The kernels that the module needs, by key, each with the place of its first op.
#[derive(Default)]
pub(super) struct Kernels(BTreeMap<i32, (StringAttr, Location)>);

impl Kernels {
    /// The replacement of `op`, unless it needs no description.
    pub fn replacement(&mut self, ir: &Ir, op: Op) -> Result<Option<Replacement>> {
        self.describe(ir, op).map_err(|error| error.or_on(ir, op))
    }

    fn describe(&mut self, ir: &Ir, op: Op) -> Result<Option<Replacement>> {
        if let Some(constant) = op.cast::<tf::Const>(ir) {
            let bytes = tensor_proto(ir, constant.value(ir))?;
            return Ok(Some(Replacement::Constant(StringAttr::get_bytes(ir, &bytes))));
        } else if is_tf(ir, op, &["BatchFunction"]) {
            let callee = op.attribute(ir, "f").and_then(|callee| callee.cast(ir));
            let callee =
                callee.ok_or_else(|| Diagnostic::new("needs a function's name for attribute 'f'"))?;
            let device = op.attribute(ir, "device").and_then(|device| device.cast(ir));
            let device = device.unwrap_or_else(|| StringAttr::get(ir, ""));
            return Ok(Some(Replacement::Batch { node_def: node_def::of(ir, op, None)?, device, callee }));
        } else if !is_kernel_op(ir, op) {
            return Ok(None);
        }
        ensure!(
            op.regions(ir).len() == 0,
            "has regions, which is not supported; use the form that names functions"
        );
        let is_tensor = |ty: Type| ty.is::<TensorType>(ir);
        ensure!(
            op.operand_types(ir).chain(op.result_types(ir)).all(is_tensor),
            "may only take and give tensors"
        );
        let key = op.attribute(ir, OP_KEY).and_then(|key| key.cast::<IntegerAttr>(ir));
        let key = key.ok_or_else(|| Diagnostic::new("does not have op_key defined"))?.to_i64(ir);
        let key = key
            .and_then(|key| i32::try_from(key).ok())
            .ok_or_else(|| Diagnostic::new("has too large a key"))?;
        let node_def = node_def::of(ir, op, Some(key))?;
        let &mut (first, location) = self.0.entry(key).or_insert((node_def, op.location(ir)));
        if first != node_def {
            let error = Diagnostic::error(ir, op.location(ir), format_args!("Key {key} already registered."));
            return Err(error.note_at(ir, location, "this op, which differs, has the same key"));
        }
        Ok(Some(Replacement::Kernel { node_def, key }))
    }

    /// Makes the function that creates the kernels the first of `module`, or adds to the one that it has.
    pub fn add_initializer(self, rw: &mut Rewriter, module: Module) -> Result {
        let body = module.body(rw);
        if let Some(existing) = module.lookup::<Op>(rw, tf_mlrt::INITIALIZER) {
            let entry = existing.cast::<Func>(rw).and_then(|func| func.entry(rw));
            rw.at(Point::Start(entry.ok_or_else(|| existing.error(rw, "must be a function with a body"))?));
        } else {
            rw.before(module).at(Point::Start(body));
            Func::define(rw, tf_mlrt::INITIALIZER, &[], &[]);
            let exit = func::Return::build(rw, &[]);
            rw.before(exit);
        }
        for (key, (node_def, location)) in self.0 {
            tf_mlrt::Create::build(rw.with_location(location), node_def, key);
        }
        Ok(())
    }
}

impl Replacement {
    /// Replaces `op`, and returns the awaits that stand for any results that have become futures.
    pub fn replace(self, rw: &mut Rewriter, op: Op) -> Vec<tf_mlrt::Await> {
        let (inputs, tensors): (Values, Types) = (op.operands(rw).collect(), op.result_types(rw).collect());
        let futures = Types::from_elem(mlrt::FutureType::get(rw).into(), tensors.len());
        let futures = match self {
            Self::Batch { node_def, device, callee } => {
                tf_mlrt::BatchFunction::build(rw, &inputs, device, callee, node_def, &futures).outputs(rw)
            }
            Self::Kernel { node_def, key } if is_tf(rw, op, ASYNCHRONOUS) => {
                tf_mlrt::AsyncExecute::build(rw, &inputs, node_def, key, &futures).outputs(rw)
            }
            Self::Kernel { node_def, key } => {
                let new = tf_mlrt::Execute::build(rw, &inputs, node_def, key, &tensors);
                rw.replace_op(op, new);
                return Vec::new();
            }
            Self::Constant(proto) => {
                let new = tf_mlrt::Const::build(rw, proto);
                rw.replace_op(op, new);
                return Vec::new();
            }
        };
        let awaits: Vec<_> = futures.into_iter().map(|future| tf_mlrt::Await::build(rw, future)).collect();
        rw.replace_op(op, awaits.iter().map(|wait| wait.result(rw)).collect::<Values>());
        awaits
    }
}
