//! Letting the iterations of a loop overlap.

use std::cmp::Reverse;

use weft_dialects::func::{self, Func};
use weft_dialects::{mlrt, tf, tf_mlrt};

use super::effects::{Impact, Impacts};
use super::functions::{Deriver, Straight, is_tf, pick, reference, sink_awaits, top_level, visit_in_order};
use crate::prelude::*;

/// Replaces each `tf.While` that decides early whether to go on by `tf_mlrt.tf_async_while`, which starts the
/// next iteration as soon as it has.
#[pass(name = "tf-mlrt-async-while")]
pub struct AsyncWhile {}

impl Pass for AsyncWhile {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let mut impacts = Impacts::default();
        let mut derived =
            Derived { deriver: Deriver::new(module), predicates: Map::default(), bodies: Map::default() };
        visit_in_order(rw, module, |rw, func| {
            let last_write =
                top_level::<Op>(rw, func).into_iter().rfind(|&op| impacts.of_op(rw, op) > Impact::Reads);
            for op in top_level::<tf::While>(rw, func) {
                let Some(found) = Loop::recognize(rw, op) else { continue };
                // The iterations run on behind the ops that follow the loop.
                let is_safe = match impacts.of_function(rw, found.body.func) {
                    Impact::None => true,
                    Impact::Reads => last_write.is_none_or(|write| write.is_before(rw, *op)),
                    Impact::Unknown | Impact::Writes => false,
                };
                if is_safe {
                    let (predicate, body) = derived.functions(rw, &found);
                    found.replace(rw, op, predicate, body);
                }
            }
            sink_awaits::<tf_mlrt::TfAwait>(rw, func);
        });
        Ok(())
    }
}

/// The functions made so far, which loops with the same originals share.
struct Derived {
    deriver: Deriver,
    predicates: Map<Func, Func>,
    bodies: Map<(Func, Func), Func>,
}

impl Derived {
    fn functions(&mut self, rw: &mut Rewriter, found: &Loop) -> (Func, Func) {
        let (condition, deriver) = (found.condition.func, &mut self.deriver);
        let predicate =
            *self.predicates.entry(condition).or_insert_with(|| found.derive_predicate(rw, deriver));
        let body = self.bodies.entry((condition, found.body.func));
        (predicate, *body.or_insert_with(|| found.derive_body(rw, predicate, deriver)))
    }
}

/// A loop, and what its values are for, by position.
struct Loop {
    condition: Straight,
    body: Straight,
    changing: Vec<usize>,
    invariant: Vec<usize>,
    /// Those that the condition uses.
    deciding: Vec<usize>,
}

impl Loop {
    fn recognize(ir: &Ir, op: tf::While) -> Option<Self> {
        let (condition, body) =
            (Straight::named(ir, *op, op.cond(ir))?, Straight::named(ir, *op, op.body(ir))?);
        let (arguments, returned) = (body.arguments(ir), body.returned(ir));
        let (invariant, changing): (Vec<_>, Vec<_>) =
            (0..arguments.len()).partition(|&at| returned[at] == arguments[at]);
        let decides = |&at: &usize| !condition.block.argument(ir, at).is_unused(ir);
        let (mut early, mut late) = (Vec::new(), Vec::new());
        for at in &changing {
            // An argument that moves to another position has no op.
            if decides(at) { &mut early } else { &mut late }.push(returned[*at].defining_op(ir)?);
        }
        let is_simple = |op| is_tf(ir, op, &["Const", "Less", "Identity", "LogicalAnd", "ToBool"]);
        let decided = latest(ir, early);
        let fits = condition.ops(ir).into_iter().all(is_simple)
            && !late.is_empty()
            && decided.is_none_or(|decided| late.iter().all(|&op| decided.is_before(ir, op)));
        let deciding = (0..arguments.len()).filter(decides).collect();
        fits.then_some(Self { condition, body, changing, invariant, deciding })
    }

    fn replace(&self, rw: &mut Rewriter, op: tf::While, predicate: Func, body: Func) {
        let (operands, order) = (op.inputs(rw), [&self.changing[..], &self.invariant].concat());
        let go = call(rw.before(op), predicate, &pick(&operands, &self.deciding));
        let futures = vec![mlrt::FutureType::get(rw).into(); 1 + operands.len()];
        let (body, invariants) = (reference(rw, body), self.invariant.len() as i32);
        let new = tf_mlrt::TfAsyncWhile::build(rw, go, &pick(&operands, &order), body, invariants, &futures);
        let mut positions: Vec<(usize, Value)> = order.into_iter().zip(new.results(rw).skip(1)).collect();
        positions.sort_by_key(|&(old, _)| old);
        for (old, future) in positions {
            let old = op.result_at(rw, old);
            if !old.is_unused(rw) {
                let tensor = tf_mlrt::TfAwait::build(rw, future, old.ty(rw)).result(rw);
                rw.replace_all_uses(old, tensor);
            }
        }
        rw.erase_op(op);
    }

    /// Copies the condition without the arguments that it ignores.
    fn derive_predicate(&self, rw: &mut Rewriter, deriver: &mut Deriver) -> Func {
        let original = self.condition.func;
        let used = pick(&self.condition.arguments(rw), &self.deciding);
        let (parameters, results) = (types_of(rw, &used), original.return_types(rw));
        let predicate =
            deriver.define(rw.after(original), original, "/TfMlrtAsyncWhilePredicate", &parameters, &results);
        let mut mapping = used.into_iter().zip(rw.current_block().arguments(rw)).collect();
        for op in self.condition.block.ops(rw).collect::<Vec<_>>() {
            rw.clone_op(op, &mut mapping);
        }
        predicate.make_private(rw)
    }

    /// Makes the function for one iteration, which waits as late and promises as early as it can.
    fn derive_body(&self, rw: &mut Rewriter, predicate: Func, deriver: &mut Deriver) -> Func {
        let (arguments, returned) = (self.body.arguments(rw), self.body.returned(rw));
        let deciding = pick(&returned, &self.deciding);
        let decided = latest(rw, deciding.iter().filter_map(|value| value.defining_op(rw)));
        reorder(rw, self.body, decided);

        let invariants = pick(&arguments, &self.invariant);
        let mut parameters = vec![mlrt::PromiseType::get(rw).into()];
        parameters.extend(tf_mlrt::chained(rw, self.changing.len()).chain(types_of(rw, &invariants)));
        let original = self.body.func;
        let body = deriver.define(rw.after(original), original, "/TfMlrtAsyncWhileBody", &parameters, &[]);
        let new_arguments: Vec<Value> = rw.current_block().arguments(rw).collect();
        let (cells, new_invariants) = new_arguments[1..].split_at(2 * self.changing.len());
        let mut mapping: Mapping = invariants.into_iter().zip(new_invariants.iter().copied()).collect();
        for (&at, cell) in self.changing.iter().zip(cells.chunks(2)) {
            mapping
                .insert(arguments[at], tf_mlrt::TfAwait::build(rw, cell[0], arguments[at].ty(rw)).result(rw));
        }

        let ops = self.body.ops(rw);
        let (early, late) =
            ops.split_at(ops.iter().position(|&op| Some(op) == decided).map_or(0, |at| at + 1));
        early.iter().for_each(|&op| _ = rw.clone_op(op, &mut mapping));
        let go = call(rw, predicate, &deciding.iter().map(|&value| mapping.value(value)).collect::<Values>());
        late.iter().for_each(|&op| _ = rw.clone_op(op, &mut mapping));
        func::Return::build(rw, &[]);
        sink_awaits::<tf_mlrt::TfAwait>(rw, body);

        let changed = self
            .changing
            .iter()
            .zip(cells.chunks(2))
            .map(|(&at, cell)| (cell[1], mapping.value(returned[at])));
        for (promise, value) in std::iter::once((new_arguments[0], go)).chain(changed) {
            let producer = value.defining_op(rw).expect("an op defines each value that changes");
            tf_mlrt::TfPromise::build(rw.after(producer), promise, value);
        }
        body.make_private(rw)
    }
}

fn latest(ir: &Ir, ops: impl IntoIterator<Item = Op>) -> Option<Op> {
    ops.into_iter().reduce(|latest, op| if latest.is_before(ir, op) { op } else { latest })
}

fn call(rw: &mut Rewriter, predicate: Func, arguments: &[Value]) -> Value {
    let (name, empty) = (reference(rw, predicate), Some(StringAttr::get(rw, "")));
    let results = predicate.return_types(rw);
    tf::PartitionedCall::build(rw, arguments, name, empty, empty, empty, &results).result_at(rw, 0)
}

/// Puts the ops after `decided` in breadth-first order, so that work which needs little of the iteration
/// before comes first.
fn reorder(rw: &mut Rewriter, body: Straight, decided: Option<Op>) {
    let ir: &Ir = rw;
    let ops = body.ops(ir);
    let positions: Map<Op, usize> = ops.iter().copied().zip(0..).collect();
    let returned: Set<Value> = body.exit.operands(ir).collect();
    let returned_first = |batch: &mut [usize]| {
        batch.sort_by_key(|&at| !ops[at].results(ir).any(|result| returned.contains(&result)))
    };
    let mut missing: Vec<usize> = ops
        .iter()
        .map(|op| op.operands(ir).filter(|value| value.defining_op(ir).is_some()).count())
        .collect();
    let mut queue: Vec<usize> = (0..ops.len()).filter(|&at| missing[at] == 0).collect();
    returned_first(&mut queue);
    let mut front = 0;
    while let Some(&taken) = queue.get(front) {
        front += 1;
        let batch_start = queue.len();
        for result in ops[taken].results(ir) {
            let mut users: Vec<usize> =
                result.users(ir).filter_map(|user| positions.get(&user).copied()).collect();
            users.sort_by_key(|&at| Reverse(at));
            for user in users {
                missing[user] -= 1;
                queue.extend((missing[user] == 0).then_some(user));
            }
        }
        returned_first(&mut queue[batch_start..]);
    }
    let first_moved = decided.map_or(0, |op| positions[&op] + 1);
    for at in queue.into_iter().filter(|&at| at >= first_moved) {
        rw.move_op(ops[at], Point::Before(body.exit));
    }
}
