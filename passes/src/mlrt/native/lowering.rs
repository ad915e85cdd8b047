//! What each op becomes.

use smallvec::smallvec;
use weft_dialects::{arith, async_, func, mlrt, tf, tf_mlrt};

use super::routines::{Routines, build_return};
use super::runtime::{Calls, number};
use super::table::Table;
use crate::prelude::*;

pub(super) struct Lowering<'a> {
    pub calls: Calls,
    pub routines: &'a Routines,
    pub table: &'a Table,
}

impl Lowering<'_> {
    /// Replaces `op` if it needs it. The rewriter is before it.
    pub fn lower(&self, rw: &mut Rewriter, op: Op) -> Result {
        let steps = [Self::tensor_op, Self::task_op, Self::control_op];
        if let Some(results) = steps.iter().find_map(|step| step(self, rw, op)) {
            rw.replace_op(op, results);
            return Ok(());
        }
        let name = op.name(rw);
        ensure!(
            tf::op_name(rw, op).is_none() && !name.starts_with("tf_mlrt.tf_"),
            "must first be converted by 'tf-to-mlrt'"
        );
        ensure!(!name.starts_with("tf_mlrt."), "cannot run, since devices and IFRT are not supported");
        Ok(())
    }

    fn tensor_op(&self, rw: &mut Rewriter, op: Op) -> Option<Values> {
        let (calls, mut results) = (self.calls, Values::new());
        if let Some(op) = op.cast::<tf_mlrt::Execute>(rw) {
            results =
                calls.kernel(rw, self.table.kernels[&op.op_key(rw)], &op.inputs(rw), op.outputs(rw).len());
        } else if let Some(op) = op.cast::<tf_mlrt::Const>(rw) {
            let index = number(rw, self.table.constants[&op.tensor_proto(rw)]);
            results.push(calls.make(rw, "weftTensorConstant", &[index]));
        } else if let Some(op) = op.cast::<tf_mlrt::Predicate>(rw) {
            results.push(calls.is_true(rw, op.tensor(rw)));
        } else if let Some(op) = op.cast::<tf_mlrt::TensorToInt32>(rw) {
            results.push(calls.int32_in(rw, op.tensor(rw)));
        } else if let Some(op) = op.cast::<tf_mlrt::BoolToTensor>(rw) {
            results.push(calls.boxed_flag(rw, op.flag(rw)));
        } else if let Some(op) = op.cast::<tf_mlrt::SetResource>(rw) {
            let index = arith::Constant::integer(rw, Type::I64, op.index(rw));
            calls.call(rw, "weftTensorSetResource", &[index, op.tensor(rw)], &[]);
        } else if let Some(op) = op.cast::<tf_mlrt::GetResource>(rw) {
            for index in op.indices(rw).elements(rw).to_vec() {
                let index = arith::Constant::of(rw, index);
                results.push(calls.make(rw, "weftTensorGetResource", &[index]));
            }
        } else if op.is::<tf_mlrt::Cancel>(rw) {
            calls.call(rw, "weftTensorCheckCancelled", &[], &[]);
        } else if !op.is::<tf_mlrt::Create>(rw) {
            return None;
        }
        Some(results)
    }

    fn task_op(&self, rw: &mut Rewriter, op: Op) -> Option<Values> {
        let (calls, def, mut results) = (self.calls, op.def(rw), Values::new());
        let (operands, count): (Values, _) = (op.operands(rw).collect(), op.results(rw).len());
        let controls = [
            mlrt::AwaitControl::DEF,
            mlrt::AwaitAllControl::DEF,
            mlrt::AwaitHandle::DEF,
            mlrt::AwaitAllHandle::DEF,
        ];
        if [tf_mlrt::Await::DEF, tf_mlrt::AwaitAll::DEF].contains(&def) {
            results = calls.wait_all(rw, &operands);
        } else if controls.contains(&def) {
            calls.wait_all(rw, &operands);
        } else if [tf_mlrt::AllocateFutures::DEF, mlrt::AllocateControlFutures::DEF].contains(&def) {
            let (promises, futures): (Values, Values) = (0..count / 2).map(|_| calls.cell(rw)).unzip();
            results = promises.into_iter().chain(futures).collect();
        } else if def == tf_mlrt::Promise::DEF {
            calls.fulfil(rw, operands[0], operands[1]);
        } else if def == tf_mlrt::PromiseReturn::DEF {
            calls.fulfil(rw, operands[0], operands[1]);
            build_return(rw, &[]);
        } else if def == mlrt::PromiseControl::DEF {
            let signal = calls.placeholder(rw);
            calls.fulfil(rw, operands[0], signal);
        } else if def == tf_mlrt::PromiseFuture::DEF {
            async_::Execute::create(rw, &[], &operands[1..], &[], |rw, tensors| {
                calls.fulfil(rw, operands[0], tensors[0]);
                Values::new()
            });
        } else if let Some(callee) = op.cast::<mlrt::Async>(rw).map(|op| op.callee(rw)) {
            results =
                smallvec![self.spawn(rw, 0, |rw| self.routines.call(rw, callee, &operands, &[])).token(rw)];
        } else if let Some(key) = op.cast::<tf_mlrt::AsyncExecute>(rw).map(|op| op.op_key(rw)) {
            let index = self.table.kernels[&key];
            results = self.spawn(rw, count, |rw| calls.kernel(rw, index, &operands, count)).body_results(rw);
        } else {
            // With nothing to merge it with, a batch is one call.
            let (callee, tensors) = (op.cast::<tf_mlrt::BatchFunction>(rw)?.f(rw), vec![calls.tensor; count]);
            results = self
                .spawn(rw, count, |rw| self.routines.call(rw, callee, &operands, &tensors))
                .body_results(rw);
        }
        Some(results)
    }

    fn control_op(&self, rw: &mut Rewriter, op: Op) -> Option<Values> {
        let types: Types = op.result_types(rw).collect();
        if let Some(call) = op.cast::<func::Call>(rw).filter(|call| self.routines.has_moved(call.callee(rw)))
        {
            Some(self.routines.call(rw, call.callee(rw), &call.arguments(rw), &types))
        } else if op.is::<func::Return>(rw) && op.parent_op(rw)?.is::<async_::Func>(rw) {
            build_return(rw, &op.operands(rw).collect::<Values>());
            Some(Values::new())
        } else if let Some(op) = op.cast::<mlrt::Cond>(rw) {
            Some(self.unless_failed(rw, &types, |rw| self.cond(rw, op, &types)))
        } else if let Some(op) = op.cast::<mlrt::Case>(rw) {
            Some(self.unless_failed(rw, &types, |rw| self.case(rw, op, &types)))
        } else if let Some(op) = op.cast::<mlrt::While>(rw) {
            Some(self.while_loop(rw, op, &types))
        } else if let Some(op) = op.cast::<tf_mlrt::MapFn>(rw) {
            Some(self.map_fn(rw, op))
        } else {
            Some(self.async_while(rw, op.cast(rw)?))
        }
    }

    /// Starts a task that gives `count` tensors.
    pub fn spawn(
        &self,
        rw: &mut Rewriter,
        count: usize,
        body: impl FnOnce(&mut Rewriter) -> Values,
    ) -> async_::Execute {
        async_::Execute::create(rw, &[], &[], &vec![self.calls.tensor; count], |rw, _| body(rw))
    }
}
