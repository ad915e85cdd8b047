//! Replacing `tf` ops by the `mlrt` and `tf_mlrt` ops that can run.

mod futures;
mod kernels;
mod node_def;
mod tensor_proto;
mod while_wrappers;

use weft::declare::OpDef;
use weft_dialects::func::{self, Func};
use weft_dialects::{mlrt, tf, tf_mlrt, tf_type};

use self::kernels::Kernels;
pub use self::tensor_proto::tensor_proto;
use self::while_wrappers::WhileWrappers;
use super::functions::{functions, retype, sink_awaits};
use crate::prelude::*;

/// Converts `tf` ops to `tf_mlrt` and `mlrt` ops, and every tensor type to `!tf_mlrt.tensor`.
#[pass(name = "tf-to-mlrt")]
pub struct TfToMlrt {
    /// It concerns only TPUs, and changes nothing.
    pub use_tpu_host_allocator_for_inputs: bool,
}

impl Pass for TfToMlrt {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let ops: Vec<Op> =
            functions(rw, module).into_iter().flat_map(|func| with_contents(rw, func)).collect();
        if let Some(stray) = module.body(rw).ops(rw).find(|&op| tf::op_name(rw, op).is_some()) {
            return Err(stray.error(rw, "must be inside a function"));
        }
        // The descriptions hold the element types, so they are made while the values still have them.
        let mut kernels = Kernels::default();
        let replacements: Vec<_> =
            ops.iter().map(|&op| kernels.replacement(rw, op)).collect::<Result<_>>()?;
        ops.iter().try_for_each(|&op| retype(rw, op, &runtime_type))?;

        let mut wrappers = WhileWrappers::new(module);
        let mut new_awaits = Vec::new();
        for (op, replacement) in ops.into_iter().zip(replacements) {
            rw.before(op);
            match replacement {
                Some(replacement) => new_awaits.extend(replacement.replace(rw, op)),
                None => convert_structural(rw, op, &mut wrappers).map_err(|error| error.or_on(rw, op))?,
            }
        }
        futures::pass_on(rw, module, new_awaits);
        for func in functions(rw, module) {
            sink_awaits::<tf_mlrt::Await>(rw, func);
            futures::await_unused(rw, func);
        }
        kernels.add_initializer(rw, module)
    }
}

fn with_contents(ir: &Ir, func: Func) -> impl Iterator<Item = Op> {
    std::iter::once(*func).chain(func.walk(ir))
}

fn runtime_type(cx: &Context, ty: Type) -> Result<Type> {
    if !ty.is::<TensorType>(cx) {
        return Ok(ty);
    }
    let is_reference = tf_type::is_reference(cx, ty.element_or_self(cx));
    ensure!(!is_reference, "has the reference type {}, which is not supported", ty.display(cx));
    Ok(tf_mlrt::RuntimeTensorType::get(cx).into())
}

/// The ops that differ from their replacements only in their tensor types.
const RENAMED: [(&OpDef, &OpDef); 8] = [
    (tf::GetResource::DEF, tf_mlrt::GetResource::DEF),
    (tf::SetResource::DEF, tf_mlrt::SetResource::DEF),
    (tf::IfrtRestoreVariable::DEF, tf_mlrt::IfrtRestoreVariable::DEF),
    (tf_mlrt::TfAwait::DEF, tf_mlrt::Await::DEF),
    (tf_mlrt::TfPromise::DEF, tf_mlrt::Promise::DEF),
    (tf_mlrt::TfMapFn::DEF, tf_mlrt::MapFn::DEF),
    (tf_mlrt::TfAsyncWhile::DEF, tf_mlrt::AsyncWhile::DEF),
    (tf_mlrt::TfIfrtLoadVariable::DEF, tf_mlrt::IfrtLoadVariable::DEF),
];

/// Converts `op` if it is one that no kernel runs.
fn convert_structural(rw: &mut Rewriter, op: Op, wrappers: &mut WhileWrappers) -> Result {
    let types: Types = op.result_types(rw).collect();
    let new: Op = if let Some(&(_, def)) = RENAMED.iter().find(|(old, _)| *old == op.def(rw)) {
        let mut state =
            OpState { operands: op.operands(rw).collect(), result_types: types, ..OpState::new(def) };
        for (name, value) in op.properties(rw).filter(|(name, _)| def.slot(name).is_some()) {
            state.set(rw, name, value);
        }
        rw.create(&state)
    } else if let Some(op) = op.cast::<tf::If>(rw) {
        let flag = tf_mlrt::Predicate::build(rw, op.condition(rw)).result(rw);
        mlrt::Cond::build(rw, flag, &op.inputs(rw), op.then_branch(rw), op.else_branch(rw), &types).into()
    } else if let Some(op) = op.cast::<tf::Case>(rw) {
        let index = tf_mlrt::TensorToInt32::build(rw, op.branch_index(rw)).result(rw);
        mlrt::Case::build(rw, index, &op.inputs(rw), op.branches(rw), &types).into()
    } else if let Some(op) = op.cast::<tf::While>(rw) {
        wrappers.convert(rw, op)?.into()
    } else if let Some(callee) = direct_callee(rw, op) {
        let must_compile = op.attribute(rw, "_XlaMustCompile").and_then(|flag| flag.cast::<BoolAttr>(rw));
        ensure!(
            !must_compile.is_some_and(|flag| flag.value(rw)),
            "must be compiled by XLA, which is not supported"
        );
        func::Call::build(rw, callee, &op.operands(rw).collect::<Values>(), &types).into()
    } else {
        let is_left_over = tf::op_name(rw, op).is_some() || op.is::<tf_mlrt::TfTpuCompileAndExecute>(rw);
        ensure!(!is_left_over, "runs on a TPU, which is not supported");
        return Ok(());
    };
    let results: Values = new.results(rw).take(op.results(rw).len()).collect();
    rw.replace_op(op, results);
    Ok(())
}

fn direct_callee(ir: &Ir, op: Op) -> Option<FlatSymbolRefAttr> {
    (op.cast::<tf::PartitionedCall>(ir).map(|call| call.f(ir)))
        .or_else(|| Some(op.cast::<tf::StatefulPartitionedCall>(ir)?.f(ir)))
        .or_else(|| Some(op.cast::<tf::LegacyCall>(ir)?.f(ir)))
}
