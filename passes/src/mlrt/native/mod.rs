//! Lowering `mlrt` and `tf_mlrt` to `async` ops and calls of the runtime.
//!
//! A task is an `async.execute`, its handle a token and a future an `!async.value` of a tensor. A function
//! that waits becomes an `async.func`, so that it gives up its thread. Tensors and promises keep their types,
//! which are counted, so the analysis that counts tokens frees them too.

mod control;
mod entries;
mod lowering;
mod routines;
mod runtime;
mod table;

pub use entries::{LOADER, host_entry_name};
use weft_dialects::func::Func;
use weft_dialects::{async_, cf, mlrt, tf, tf_mlrt};

use self::lowering::Lowering;
use self::routines::Routines;
use self::runtime::Calls;
use self::table::Table;
use super::functions::retype;
use super::op_keys::{OP_KEY, is_kernel_op};
use super::streams::StreamOptions;
use super::{AssignOpKeys, RewriteIfrtLoadVariable, TfMlrtPipeline, TfToMlrt};
use crate::prelude::*;

/// Takes `tf`, `mlrt` and `tf_mlrt` ops, from whatever stage they are at, to `async` ops and calls of the
/// runtime. A module that has none stays as it is.
#[pass(name = "lower-mlrt")]
pub struct LowerMlrt {}

/// Starting a task costs about as much as touching this many elements.
const TASK_COST: i64 = 4096;

impl PipelinePass for LowerMlrt {
    fn pipeline(&self, root: Op, ir: &Ir) -> Pipeline {
        let found = Survey::of(ir, root);
        let mut pipeline = Pipeline::new();
        if found.has_graph && !found.has_tasks {
            let threshold =
                root.attribute(ir, StreamOptions::THRESHOLD).and_then(|it| it.cast::<IntegerAttr>(ir));
            let tfrt_cost_threshold = threshold.map_or(TASK_COST, |threshold| threshold.value(ir));
            pipeline = pipeline.include(TfMlrtPipeline { tfrt_cost_threshold, ..TfMlrtPipeline::default() });
        } else if found.has_graph {
            if found.lacks_keys {
                pipeline = pipeline.pass(AssignOpKeys::default());
            }
            pipeline = pipeline.pass(RewriteIfrtLoadVariable::default()).pass(TfToMlrt::default());
        }
        if found.has_any() && !is_lowered(ir, root) {
            pipeline = pipeline.pass(ConvertMlrtToAsync::default());
        }
        pipeline
    }
}

/// Whether the module `root` is a program of tensors, at any stage from `tf` to `llvm`.
pub fn uses_tensors(ir: &Ir, root: Op) -> bool {
    is_lowered(ir, root) || Survey::of(ir, root).has_any()
}

fn is_lowered(ir: &Ir, root: Op) -> bool {
    root.symbol(ir, StringAttr::get(ir, LOADER)).is_some()
}

/// What stage a module is at.
#[derive(Default)]
struct Survey {
    /// Whether it has `tf` ops, or others on the builtin tensors that those use.
    has_graph: bool,
    lacks_keys: bool,
    /// Whether it has been split into streams, or was written so.
    has_tasks: bool,
    /// Whether a function takes or gives run-time tensors.
    has_tensors: bool,
}

impl Survey {
    fn has_any(&self) -> bool {
        self.has_graph || self.has_tasks || self.has_tensors
    }

    fn of(ir: &Ir, root: Op) -> Self {
        let mut survey = Self::default();
        let (mut has_builtin_tensors, mut has_only_calls) = (false, true);
        for op in root.walk(ir) {
            let name = op.name(ir);
            has_only_calls &= name.starts_with("func.");
            if let Some(func) = op.cast::<Func>(ir) {
                for ty in func.parameter_types(ir).into_iter().chain(func.return_types(ir)) {
                    has_builtin_tensors |= ty.is::<TensorType>(ir);
                    survey.has_tensors |= ty.is::<tf_mlrt::RuntimeTensorType>(ir);
                }
            } else if tf::op_name(ir, op).is_some() {
                survey.has_graph = true;
                survey.lacks_keys |= is_kernel_op(ir, op) && op.attribute(ir, OP_KEY).is_none();
            } else if name.starts_with("tf_mlrt.tf_") {
                survey.has_graph = true;
            } else {
                survey.has_tasks |= name.starts_with("mlrt.") || name.starts_with("tf_mlrt.");
            }
        }
        survey.has_graph |= has_builtin_tensors && (has_only_calls || survey.has_tasks);
        survey
    }
}

/// Lowers `mlrt` and `tf_mlrt` ops to `async` ops and calls of the runtime's kernels.
#[pass(name = "convert-mlrt-to-async")]
pub struct ConvertMlrtToAsync {}

impl Pass for ConvertMlrtToAsync {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let ops: Vec<Op> = module.walk(rw).collect();
        if let Some(nested) = ops.iter().find(|op| op.is::<Module>(rw)) {
            return Err(nested.error(rw, "is nested in a module of tensor ops, which is not supported"));
        }
        let table = Table::of(rw, &ops)?;
        // Kernels fail without failing any token, so only the program's own assertions and tasks can.
        let can_fail = ops.iter().any(|&op| op.is::<cf::Assert>(rw) || op.name(rw).starts_with("async."));
        let calls = Calls::new(rw, module, can_fail);
        let lowered = |cx: &Context, ty: Type| match ty {
            _ if ty.is::<mlrt::FutureType>(cx) => Ok(calls.future),
            _ if ty.is::<mlrt::AsyncHandleType>(cx) => Ok(async_::TokenType::get(cx).into()),
            _ => Ok(ty),
        };
        ops.iter().try_for_each(|&op| retype(rw, op, &lowered))?;

        let routines = Routines::extract(rw, module, calls);
        let lowering = Lowering { calls, routines: &routines, table: &table };
        for op in ops {
            lowering.lower(rw.before(op), op).map_err(|error| error.or_on(rw, op))?;
        }
        entries::add(rw, module, &lowering)
    }
}
