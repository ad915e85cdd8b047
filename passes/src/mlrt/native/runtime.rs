//! Building calls of the runtime's tensor functions, and awaits.

use weft_dialects::func::{self, Func};
use weft_dialects::{arith, async_, mlrt, tf_mlrt};

use crate::prelude::*;

/// Builds the smallest steps of a lowered program.
#[derive(Clone, Copy)]
pub(super) struct Calls {
    module: Module,
    /// Whether a token or value may fail, so that awaits must check.
    can_fail: bool,
    pub tensor: Type,
    pub future: Type,
}

impl Calls {
    pub fn new(cx: &Context, module: Module, can_fail: bool) -> Self {
        let tensor = tf_mlrt::RuntimeTensorType::get(cx).into();
        Self { module, can_fail, tensor, future: async_::ValueType::get(cx, tensor).into() }
    }

    /// Calls the runtime's function `name`, which gives a value of type `result`.
    pub fn get(self, rw: &mut Rewriter, name: &str, arguments: &[Value], result: Type) -> Value {
        self.call(rw, name, arguments, &[result]).result_at(rw, 0)
    }

    /// Calls the runtime's function `name`, which gives a tensor.
    pub fn make(self, rw: &mut Rewriter, name: &str, arguments: &[Value]) -> Value {
        self.get(rw, name, arguments, self.tensor)
    }

    /// Calls the runtime's function `name`, and declares it if that is the first time.
    pub fn call(self, rw: &mut Rewriter, name: &str, arguments: &[Value], results: &[Type]) -> func::Call {
        let parameters: Types = arguments.iter().map(|argument| argument.ty(rw)).collect();
        let callee = Func::declare(rw, self.module, name, &parameters, results);
        func::Call::build(rw, callee, arguments, results)
    }

    /// Waits for a token or value, and gives the payload of a value.
    pub fn wait(self, rw: &mut Rewriter, awaited: Value) -> Option<Value> {
        let wait = async_::Await::build(rw, awaited, async_::payload_of(rw, awaited.ty(rw)));
        if !self.can_fail {
            rw.set_attribute(wait, async_::Await::INFALLIBLE, Attribute::unit(rw));
        }
        wait.result(rw)
    }

    /// Waits for each of `awaited`, and gives the payloads of those that are values.
    pub fn wait_all(self, rw: &mut Rewriter, awaited: &[Value]) -> Values {
        /// From this many on, one suspension for a group is cheaper than one each, to compile and to run.
        const WORTH_A_GROUP: usize = 4;
        let is_ours = |each: &Value| each.ty(rw) == self.future || each.ty(rw).is::<async_::TokenType>(rw);
        if awaited.len() < WORTH_A_GROUP || !awaited.iter().all(is_ours) {
            return awaited.iter().filter_map(|&each| self.wait(rw, each)).collect();
        }
        let size = arith::Constant::index(rw, awaited.len() as i64);
        let group = async_::CreateGroup::build(rw, size).result(rw);
        awaited.iter().for_each(|&member| _ = async_::AddToGroup::build(rw, member, group));
        async_::AwaitAll::build(rw, group);
        let futures: Values = awaited.iter().copied().filter(|each| each.ty(rw) == self.future).collect();
        futures.into_iter().map(|future| self.make(rw, "weftFutureRead", &[future])).collect()
    }

    /// Makes a cell, and gives its promise and its future.
    pub fn cell(self, rw: &mut Rewriter) -> (Value, Value) {
        let future = self.get(rw, "weftFutureCreate", &[], self.future);
        (self.get(rw, "weftPromiseCreate", &[future], mlrt::PromiseType::get(rw).into()), future)
    }

    pub fn fulfil(self, rw: &mut Rewriter, promise: Value, tensor: Value) {
        self.call(rw, "weftPromiseFulfil", &[promise, tensor], &[]);
    }

    /// A future that holds `tensor` already.
    pub fn ready(self, rw: &mut Rewriter, tensor: Value) -> Value {
        let (promise, future) = self.cell(rw);
        self.fulfil(rw, promise, tensor);
        future
    }

    pub fn placeholder(self, rw: &mut Rewriter) -> Value {
        self.make(rw, "weftTensorPlaceholder", &[])
    }

    pub fn is_true(self, rw: &mut Rewriter, tensor: Value) -> Value {
        self.get(rw, "weftTensorPredicate", &[tensor], Type::I1)
    }

    /// Whether no kernel has failed.
    pub fn is_healthy(self, rw: &mut Rewriter) -> Value {
        self.get(rw, "weftTensorIsHealthy", &[], Type::I1)
    }

    pub fn int32_in(self, rw: &mut Rewriter, tensor: Value) -> Value {
        self.get(rw, "weftTensorToInt32", &[tensor], Type::I32)
    }

    /// A scalar tensor that holds the `i1` `flag`.
    pub fn boxed_flag(self, rw: &mut Rewriter, flag: Value) -> Value {
        let wide = arith::ExtUI::build(rw, flag, Type::I32).out(rw);
        self.make(rw, "weftTensorFromBool", &[wide])
    }

    /// Runs the kernel at `index` of the table.
    pub fn kernel(self, rw: &mut Rewriter, index: usize, operands: &[Value], result_count: usize) -> Values {
        const DIRECT: [&str; 3] = ["weftTensorRun1", "weftTensorRun2", "weftTensorRun3"];
        let index = number(rw, index);
        if let Some(name) = DIRECT.get(operands.len().wrapping_sub(1)).filter(|_| result_count == 1) {
            let arguments: Values = std::iter::once(index).chain(operands.iter().copied()).collect();
            return smallvec::smallvec![self.make(rw, name, &arguments)];
        }
        let empty = self.make(rw, "weftTensorPack", &[]);
        let pack =
            operands.iter().fold(empty, |pack, &operand| self.make(rw, "weftTensorPush", &[pack, operand]));
        let count = number(rw, result_count);
        let results = self.make(rw, "weftTensorRunPacked", &[index, pack, count]);
        self.unpack(rw, results, result_count)
    }

    /// The `count` tensors of `pack`.
    pub fn unpack(self, rw: &mut Rewriter, pack: Value, count: usize) -> Values {
        let item = |position| {
            let position = number(rw, position);
            self.make(rw, "weftTensorUnpack", &[pack, position])
        };
        (0..count).map(item).collect()
    }
}

/// An `i32` constant.
pub(super) fn number(rw: &mut Rewriter, number: usize) -> Value {
    arith::Constant::integer(rw, Type::I32, number as i64)
}
