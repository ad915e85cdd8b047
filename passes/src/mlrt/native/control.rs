//! Lowering branches and loops to `scf`.

use weft_dialects::{arith, mlrt, scf, tf_mlrt};

use super::lowering::Lowering;
use super::runtime::number;
use crate::prelude::*;

impl Lowering<'_> {
    /// Takes a branch only if no kernel has failed. A failed condition picks an arbitrary one, and a recursion
    /// might never end.
    pub(super) fn unless_failed(
        &self,
        rw: &mut Rewriter,
        types: &[Type],
        branch: impl FnOnce(&mut Rewriter) -> Values,
    ) -> Values {
        let calls = self.calls;
        if !types
            .iter()
            .all(|&ty| ty == calls.tensor || ty == calls.future || ty.is::<SignlessIntegerOrIndex>(rw))
        {
            return branch(rw);
        }
        let stand_in = |rw: &mut Rewriter, ty: Type| {
            if ty.is::<SignlessIntegerOrIndex>(rw) {
                return arith::Constant::integer(rw, ty, 0);
            }
            let tensor = calls.placeholder(rw);
            if ty == calls.future { calls.ready(rw, tensor) } else { tensor }
        };
        let is_healthy = calls.is_healthy(rw);
        let stand_ins = |rw: &mut Rewriter| types.iter().map(|&ty| stand_in(rw, ty)).collect::<Values>();
        scf::If::create(rw, is_healthy, types, branch, stand_ins).outputs(rw)
    }

    pub(super) fn cond(&self, rw: &mut Rewriter, op: mlrt::Cond, types: &[Type]) -> Values {
        let arguments = &op.arguments(rw);
        let branch = |name| move |rw: &mut Rewriter| self.routines.call(rw, name, arguments, types);
        scf::If::create(rw, op.condition(rw), types, branch(op.a_true_fn(rw)), branch(op.b_false_fn(rw)))
            .outputs(rw)
    }

    pub(super) fn case(&self, rw: &mut Rewriter, op: mlrt::Case, types: &[Type]) -> Values {
        let mut branches: Vec<FlatSymbolRefAttr> =
            op.branches(rw).elements(rw).iter().filter_map(|it| it.cast(rw)).collect();
        let cases = DenseI64ArrayAttr::get(rw, &(0..branches.len() as i64 - 1).collect::<Vec<_>>());
        let index = arith::IndexCast::build(rw, op.branch_index(rw), Type::INDEX).out(rw);
        let switch = scf::IndexSwitch::build(rw, index, cases, types, branches.len() - 1);
        // The default region comes first.
        branches.rotate_right(1);
        for (position, branch) in branches.into_iter().enumerate() {
            let block = rw.append_block(switch.region(rw, position), &[]);
            rw.within(Point::End(block), |rw| {
                let results = self.routines.call(rw, branch, &op.arguments(rw), types);
                scf::Yield::build(rw, &results);
            });
        }
        switch.results(rw).collect()
    }

    pub(super) fn while_loop(&self, rw: &mut Rewriter, op: mlrt::While, types: &[Type]) -> Values {
        let mut results = self.repeat(rw, op.condition(rw), &op.arguments(rw), |rw, values| {
            let mut next = self.routines.call(rw, op.body_fn(rw), values, types);
            (next.pop().expect("a body's last result is its flag"), next)
        });
        results.push(arith::Constant::bool(rw, false));
        results
    }

    /// Applies `step`, which gives a new `go` and new values, for as long as `go` holds and no kernel has failed.
    fn repeat(
        &self,
        rw: &mut Rewriter,
        go: Value,
        values: &[Value],
        step: impl FnOnce(&mut Rewriter, &[Value]) -> (Value, Values),
    ) -> Values {
        let before = |rw: &mut Rewriter, state: &[Value]| {
            let is_healthy = self.calls.is_healthy(rw);
            (arith::AndI::build(rw, state[0], is_healthy).result(rw), Values::from_slice(&state[1..]))
        };
        let after = |rw: &mut Rewriter, values: &[Value]| {
            let (go, next) = step(rw, values);
            [&[go], &next[..]].concat()
        };
        scf::While::create(rw, &[&[go], values].concat(), &types_of(rw, values), before, after).outputs(rw)
    }

    pub(super) fn map_fn(&self, rw: &mut Rewriter, op: tf_mlrt::MapFn) -> Values {
        let (count, zero, one) = (self.calls.int32_in(rw, op.count(rw)), number(rw, 0), number(rw, 1));
        let start = self.start_chain(rw, &op.lists(rw));
        let end = scf::For::create(rw, zero, count, one, &start, |rw, iteration, chain| {
            let iteration = self.calls.make(rw, "weftTensorFromInt32", &[iteration]);
            let trailing = [&[iteration, iteration], &op.invariants(rw)[..]].concat();
            self.extend_chain(rw, chain, op.body_fn(rw), None, &trailing)
        });
        self.calls.wait_all(rw, &end.outputs(rw))
    }

    pub(super) fn async_while(&self, rw: &mut Rewriter, op: tf_mlrt::AsyncWhile) -> Values {
        let (calls, values) = (self.calls, op.values(rw));
        let (changing, invariants) = values.split_at(op.changing_size(rw));
        let driver = self.spawn(rw, 1 + values.len(), |rw| {
            let (go, start) = (calls.is_true(rw, op.condition(rw)), self.start_chain(rw, changing));
            let end = self.repeat(rw, go, &start, |rw, chain| {
                let (promise, future) = calls.cell(rw);
                let next = self.extend_chain(rw, chain, op.body_fn(rw), Some(promise), invariants);
                let verdict = calls.wait_all(rw, &[future])[0];
                (calls.is_true(rw, verdict), next)
            });
            let (finals, stop) = (calls.wait_all(rw, &end), arith::Constant::bool(rw, false));
            [&[calls.boxed_flag(rw, stop)], &finals[..], invariants].concat().into()
        });
        driver.body_results(rw)
    }

    /// The chain of no iterations. A chain is a token for the end of all its iterations, and then a future for
    /// each value that they pass along.
    fn start_chain(&self, rw: &mut Rewriter, tensors: &[Value]) -> Values {
        let token = self.spawn(rw, 0, |_| Values::new()).token(rw);
        std::iter::once(token).chain(tensors.iter().map(|&tensor| self.calls.ready(rw, tensor))).collect()
    }

    /// Launches one more iteration, whose arguments are `leading`, the cells that link it in, and `trailing`.
    fn extend_chain(
        &self,
        rw: &mut Rewriter,
        chain: &[Value],
        body: FlatSymbolRefAttr,
        leading: Option<Value>,
        trailing: &[Value],
    ) -> Values {
        let (mut arguments, mut next) = (Vec::from_iter(leading), Values::new());
        for &incoming in &chain[1..] {
            let (promise, outgoing) = self.calls.cell(rw);
            arguments.extend([incoming, promise]);
            next.push(outgoing);
        }
        arguments.extend(trailing);
        let iteration = self.spawn(rw, 0, |rw| {
            self.routines.call(rw, body, &arguments, &[]);
            self.calls.wait_all(rw, &chain[..1])
        });
        next.insert(0, iteration.token(rw));
        next
    }
}
