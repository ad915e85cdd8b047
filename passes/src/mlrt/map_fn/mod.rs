//! Turning the loops of `tf.map_fn` into loops whose iterations all run at once.

mod recognize;

use weft_dialects::func::{self, Func};
use weft_dialects::{tf, tf_mlrt};

use self::recognize::{Map as MapLoop, Roles};
use super::effects::Impacts;
use super::functions::{Deriver, Straight, pick, reference, top_level, visit_in_order};
use super::streams::StreamOptions;
use crate::prelude::*;

/// Replaces each `tf.While` that fills lists with one independent item an iteration by `tf_mlrt.tf_map_fn`.
#[pass(name = "tf-mlrt-while-to-map-fn")]
pub struct WhileToMapFn {}

impl Pass for WhileToMapFn {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let (mut deriver, mut impacts) = (Deriver::new(module), Impacts::default());
        let mut bodies = Map::<Func, Func>::default();
        visit_in_order(rw, module, |rw, func| {
            for op in top_level::<tf::While>(rw, func) {
                let Some(found) = MapLoop::recognize(rw, op, &mut impacts) else { continue };
                let body = *bodies
                    .entry(found.body.func)
                    .or_insert_with(|| derive_body(rw, found.body, &found.roles, &mut deriver));
                replace(rw, op, &found, body);
            }
        });
        Ok(())
    }
}

fn replace(rw: &mut Rewriter, op: tf::While, found: &MapLoop, body: Func) {
    let (operands, roles) = (op.inputs(rw), &found.roles);
    let (lists, invariants) = (pick(&operands, &roles.lists), pick(&operands, &roles.invariants));
    let old_results = pick(&op.outputs(rw), &roles.lists);
    let (body, types) = (reference(rw, body), types_of(rw, &old_results));
    let map = tf_mlrt::TfMapFn::build(
        rw.before(op),
        found.size,
        &lists,
        &invariants,
        body,
        lists.len() as i32,
        &types,
    );
    for (old, new) in old_results.into_iter().zip(map.outputs(rw)) {
        rw.replace_all_uses(old, new);
    }
    rw.erase_op(op);
}

/// A threshold so high that the body, which is a task already, stays one stream.
const NEVER_SPLIT: i64 = u32::MAX as i64;

/// Makes the function for one iteration, which touches the lists only once all else is done.
fn derive_body(rw: &mut Rewriter, original: Straight, roles: &Roles, deriver: &mut Deriver) -> Func {
    remove_identities(rw, original);
    let (arguments, returned) = (original.arguments(rw), original.returned(rw));
    let plain: Vec<usize> =
        [roles.counter, roles.index].into_iter().chain(roles.invariants.iter().copied()).collect();
    let cell_count = 2 * roles.lists.len();
    let parameters: Vec<Type> =
        tf_mlrt::chained(rw, roles.lists.len()).chain(types_of(rw, &pick(&arguments, &plain))).collect();
    let body = deriver
        .define(rw.after(original.func), original.func, "/MapFnBody", &parameters, &[])
        .make_private(rw);
    rw.set_attribute(body, StreamOptions::THRESHOLD, IntegerAttr::get(rw, Type::I64, NEVER_SPLIT));
    if let Some(attributes) = original.func.arg_attrs(rw) {
        let none = std::iter::repeat_n(Attribute::from(DictionaryAttr::get(rw, [])), cell_count);
        body.set_arg_attrs(rw, Some(ArrayAttr::get(rw, none.chain(pick(attributes.elements(rw), &plain)))));
    }

    let new_arguments: Vec<Value> = rw.current_block().arguments(rw).collect();
    let (cells, plain_arguments) = new_arguments.split_at(cell_count);
    let mut mapping: Mapping =
        pick(&arguments, &plain).into_iter().zip(plain_arguments.iter().copied()).collect();
    let writes: Vec<Op> = roles.lists.iter().filter_map(|&list| returned[list].defining_op(rw)).collect();
    for op in original.ops(rw).into_iter().filter(|op| !writes.contains(op)) {
        rw.clone_op(op, &mut mapping);
    }
    for (&list, cell) in roles.lists.iter().zip(cells.chunks(2)) {
        mapping
            .insert(arguments[list], tf_mlrt::TfAwait::build(rw, cell[0], arguments[list].ty(rw)).result(rw));
    }
    writes.into_iter().for_each(|write| _ = rw.clone_op(write, &mut mapping));
    for (&list, cell) in roles.lists.iter().zip(cells.chunks(2)) {
        tf_mlrt::TfPromise::build(rw, cell[1], mapping.value(returned[list]));
    }
    func::Return::build(rw, &[]);
    body
}

fn remove_identities(rw: &mut Rewriter, function: Straight) {
    for op in function.ops(rw) {
        if let Some(input) = recognize::identity_input(rw, op) {
            rw.replace_op(op, input);
        }
    }
    let (parameters, results) = (function.func.parameter_types(rw), types_of(rw, &function.returned(rw)));
    function.func.set_function_type(rw, FunctionType::get(rw, &parameters, &results));
}
