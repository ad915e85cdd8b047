//! Resource variables.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::binary::{ADD, Binary, SUBTRACT};
use super::gather::gather;
use super::prelude::*;
use super::reshape::index_type;
use crate::lock;

/// What a tensor of `!tf_type.resource` points to. A read shares the tensor, and a write replaces it.
pub struct Variable {
    name: String,
    value: Mutex<Option<SharedTensor>>,
}

impl Variable {
    fn new(name: &str) -> Arc<Self> {
        Arc::new(Self { name: name.into(), value: Mutex::new(None) })
    }

    fn uninitialized(&self) -> Error {
        error!("the variable '{}' has no value", self.name)
    }

    fn read(&self) -> Result<SharedTensor> {
        lock(&self.value).clone().ok_or_else(|| self.uninitialized())
    }

    fn assign(&self, new: SharedTensor, keeps_shape: bool) -> Result {
        let mut value = lock(&self.value);
        if let Some(old) = &*value {
            check_agreement(old, &new, keeps_shape)?;
        }
        *value = Some(new);
        Ok(())
    }

    fn update(&self, change: &Tensor, apply: Binary) -> Result {
        let mut value = lock(&self.value);
        let old = value.as_ref().ok_or_else(|| self.uninitialized())?;
        check_agreement(old, change, true)?;
        dispatch!(change.data_type(), T: number => Ok(()))?;
        // With the old tensor out of the variable, the update can happen in place.
        *value = value.take().map(|old| apply(old, change)).transpose()?;
        Ok(())
    }
}

fn check_agreement(old: &Tensor, new: &Tensor, in_shape: bool) -> Result {
    ensure!(
        old.data_type() == new.data_type(),
        "the variable holds {}, not {}",
        old.data_type(),
        new.data_type()
    );
    ensure!(
        !in_shape || old.shape() == new.shape(),
        "the variable has shape {:?}, not {:?}",
        old.shape(),
        new.shape()
    );
    Ok(())
}

/// The shared name by which TensorFlow asks for a new variable each time the op runs.
const ANONYMOUS: &str = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

pub(super) fn register(kernels: &mut Kernels) {
    let variables = Mutex::new(HashMap::<[String; 3], Arc<Variable>>::new());
    kernels.register("VarHandleOp", move |node| {
        let name =
            node.string("shared_name")?.filter(|name| !name.is_empty()).unwrap_or_else(|| node.name().into());
        if name == ANONYMOUS {
            return kernel(|[]| Ok(Tensor::of_variable(Variable::new("anonymous"))));
        }
        let key = [node.string("container")?.unwrap_or_default(), name.clone(), node.device().into()];
        let variable = lock(&variables).entry(key).or_insert_with(|| Variable::new(&name)).clone();
        let handle = SharedTensor::from(Tensor::of_variable(variable));
        kernel(move |[]| Ok(handle.clone()))
    });
    kernels.register("ReadVariableOp", |_| kernel(|[handle]| handle.variable()?.read()));
    kernels.register("VarIsInitializedOp", |_| {
        kernel(|[handle]| Ok(Tensor::scalar(handle.variable()?.read().is_ok())))
    });
    kernels.register("VariableShape", |node| {
        let data_type = index_type(node)?;
        kernel(move |[handle]| {
            handle.variable()?.read().and_then(|x| of_integers(data_type, &[x.rank()], x.shape()))
        })
    });
    kernels.register("ResourceGather", |node| {
        let batch_rank = node.integer("batch_dims")?.unwrap_or(0);
        kernel(move |[handle, indices]| gather(&*handle.variable()?.read()?, &indices, None, batch_rank))
    });
    kernels.register("AssignVariableOp", |node| {
        let keeps_shape = node.flag("validate_shape")? == Some(true);
        writer(move |variable, new| variable.assign(new, keeps_shape))
    });
    for (op, apply) in [("AssignAddVariableOp", ADD), ("AssignSubVariableOp", SUBTRACT)] {
        kernels.register(op, move |_| writer(move |variable, change| variable.update(&change, apply)));
    }
}

/// The kernel for an op that takes a handle and a tensor, and has no results.
fn writer(write: impl Fn(&Variable, SharedTensor) -> Result + Send + Sync + 'static) -> Result<Kernel> {
    variadic_kernel(move |operands| {
        let [handle, tensor] = exactly(operands)?;
        write(handle.variable()?, tensor).map(|()| Tensors::new())
    })
}
