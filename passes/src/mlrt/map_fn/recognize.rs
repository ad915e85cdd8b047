//! Telling whether a `tf.While` is a map.

use weft_dialects::tf;

use crate::mlrt::effects::{Impact, Impacts};
use crate::mlrt::functions::{Straight, is_tf};
use crate::prelude::*;

/// A loop that counts from 0 to `size`, and in each iteration writes one item of some lists.
pub(super) struct Map {
    pub body: Straight,
    pub roles: Roles,
    pub size: Value,
}

/// What the loop's values are for, by position.
pub(super) struct Roles {
    /// It counts the iterations, and nothing else uses it.
    pub counter: usize,
    /// It counts them too, and says which item to read and write.
    pub index: usize,
    /// In the order of their writes.
    pub lists: Vec<usize>,
    pub invariants: Vec<usize>,
}

/// What the condition compares the counter or the index with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Position(usize),
    Constant(i64),
}

impl Map {
    pub fn recognize(ir: &Ir, op: tf::While, impacts: &mut Impacts) -> Option<Self> {
        let [(first, first_bound), (second, second_bound)] =
            comparisons(ir, Straight::named(ir, *op, op.cond(ir))?)?;
        let (body, bounds) = (Straight::named(ir, *op, op.body(ir))?, [first_bound, second_bound]);
        let roles =
            roles(ir, body, first, second, bounds).or_else(|| roles(ir, body, second, first, bounds))?;

        // Iterations would write in any order.
        let (arguments, returned) = (body.arguments(ir), body.returned(ir));
        let list_writes: Vec<_> =
            roles.lists.iter().map(|&list| source(ir, returned[list]).defining_op(ir)).collect();
        let mut others = body.block.ops(ir).filter(|&op| !list_writes.contains(&Some(op)));
        let is_independent = others.all(|op| impacts.of_op(ir, op) != Impact::Writes);

        let operands = op.inputs(ir);
        let starts_at_zero = |position: usize| integer(ir, operands[position]) == Some(0);
        let sizes: Vec<Value> = roles
            .lists
            .iter()
            .map(|&list| list_size(ir, operands[list], &operands))
            .collect::<Option<_>>()?;
        let is_bound = |size: Value, bound: Bound| match bound {
            Bound::Constant(number) => integer(ir, size) == Some(number),
            Bound::Position(at) => {
                operands[at] == size
                    || integer(ir, size).is_some_and(|size| integer(ir, operands[at]) == Some(size))
            }
        };
        let is_used_rightly = |position: usize| match op.result_at(ir, position) {
            list if roles.lists.contains(&position) => is_only_stacked(ir, list),
            other => other.is_unused(ir),
        };
        let fits = is_independent
            && starts_at_zero(roles.counter)
            && starts_at_zero(roles.index)
            && sizes.iter().all(|&size| bounds.iter().all(|&bound| is_bound(size, bound)))
            && (0..arguments.len()).all(is_used_rightly);
        fits.then_some(Self { body, roles, size: *sizes.last()? })
    }
}

/// For a condition `a < x && b < y`, the positions of `a` and `b` with their bounds.
fn comparisons(ir: &Ir, condition: Straight) -> Option<[(usize, Bound); 2]> {
    let mut ops = condition.ops(ir);
    ops.retain(|&op| identity_input(ir, op).is_none());
    let both = *ops.iter().find(|&&op| is_tf(ir, op, &["LogicalAnd"]))?;
    let (before, after) = ops.split_at(ops.iter().position(|&op| op == both)?);
    let [first, second] = before.iter().copied().filter(|op| !op.is::<tf::Const>(ir)).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let inputs = |op: Op| op.operands(ir).map(|value| source(ir, value).defining_op(ir)).collect::<Vec<_>>();
    let mut verdict = *inputs(condition.exit).first()?;
    while let Some(cast) = verdict.filter(|&op| is_tf(ir, op, &["ToBool"])) {
        verdict = *inputs(cast).first()?;
    }
    let is_conjunction = before.last() == Some(&second)
        && after[1..].iter().all(|&op| is_tf(ir, op, &["ToBool"]))
        && verdict == Some(both)
        && [[Some(first), Some(second)], [Some(second), Some(first)]]
            .iter()
            .any(|order| inputs(both) == order);
    let pair = [comparison(ir, first)?, comparison(ir, second)?];
    let [(_, first_bound), (_, second_bound)] = pair;
    let is_mixed = std::mem::discriminant(&first_bound) != std::mem::discriminant(&second_bound);
    (is_conjunction && (is_mixed || first_bound == second_bound)).then_some(pair)
}

fn comparison(ir: &Ir, op: Op) -> Option<(usize, Bound)> {
    let [left, right] = op.operands(ir).collect::<Values>()[..] else { return None };
    let scalar_position = |value: Value| {
        let ty = source(ir, value).ty(ir);
        let is_scalar =
            ty.element_type(ir) == Some(Type::I32) && ty.ranked_shape(ir).is_none_or(<[_]>::is_empty);
        position(ir, value).filter(|_| is_scalar)
    };
    let bound =
        integer(ir, right).map(Bound::Constant).or_else(|| scalar_position(right).map(Bound::Position))?;
    is_tf(ir, op, &["Less"]).then_some((scalar_position(left)?, bound))
}

/// The roles, if `body` treats its arguments as a map with this counter and index would.
fn roles(ir: &Ir, body: Straight, counter: usize, index: usize, bounds: [Bound; 2]) -> Option<Roles> {
    let (arguments, returned) = (body.arguments(ir), body.returned(ir));
    let increment = |at: usize| {
        let op = source(ir, returned[at]).defining_op(ir).filter(|&op| is_tf(ir, op, &["Add", "AddV2"]))?;
        let [value, step] = op.operands(ir).collect::<Values>()[..] else { return None };
        (position(ir, value) == Some(at) && integer(ir, step) == Some(1)).then_some(op)
    };
    if counter == index || users(ir, arguments[counter]) != [increment(counter)?] {
        return None;
    }
    let (index_increment, mut lists) = (increment(index)?, Vec::new());
    let index_users: Set<Op> = users(ir, arguments[index]).into_iter().collect();
    for user in body.block.ops(ir).filter(|op| index_users.contains(op) && *op != index_increment) {
        let list_operand = match tf::op_name(ir, user)? {
            "Gather" | "GatherV2" | "TensorListGetItem" | "TensorArrayReadV3" => continue,
            "TensorListSetItem" => 0,
            "TensorArrayWriteV3" => 3,
            _ => return None,
        };
        // The write moves to the end, so nothing else may see the list, before it or after.
        let list = position(ir, user.operands(ir).nth(list_operand)?)?;
        let written = user.results(ir).next().filter(|&result| source(ir, returned[list]) == result)?;
        if users(ir, arguments[list]) != [user] || users(ir, written) != [body.exit] {
            return None;
        }
        lists.push(list);
    }
    let invariants: Vec<usize> =
        (0..arguments.len()).filter(|at| ![counter, index].contains(at) && !lists.contains(at)).collect();
    let stays = |&at: &usize| match bounds.contains(&Bound::Position(at)) {
        true => source(ir, returned[at]) == arguments[at],
        false => returned[at] == arguments[at],
    };
    let is_fixed = |bound: &Bound| !matches!(bound, Bound::Position(at) if !invariants.contains(at));
    (!lists.is_empty() && invariants.iter().all(stays) && bounds.iter().all(is_fixed)).then_some(Roles {
        counter,
        index,
        lists,
        invariants,
    })
}

/// The number of items that `list` was made with.
fn list_size(ir: &Ir, list: Value, loop_operands: &[Value]) -> Option<Value> {
    let op = list.defining_op(ir)?;
    match op.cast::<tf::TensorArrayV3>(ir) {
        Some(array) => loop_operands.contains(&array.handle(ir)).then(|| array.size(ir)),
        None => op.operands(ir).nth(1).filter(|_| is_tf(ir, op, &["TensorListReserve"])),
    }
}

fn is_only_stacked(ir: &Ir, list: Value) -> bool {
    let only_user = |value: Value| value.users(ir).next().filter(|_| value.has_one_use(ir));
    let user = match only_user(list) {
        Some(op) if is_tf(ir, op, &["StopGradient"]) => op.results(ir).next().and_then(only_user),
        user => user,
    };
    user.is_some_and(|op| is_tf(ir, op, &["TensorListStack", "TensorArrayGatherV3"]))
}

/// The operand, if `op` is a `tf.Identity`.
pub(super) fn identity_input(ir: &Ir, op: Op) -> Option<Value> {
    let is_unary = op.operands(ir).len() == 1 && op.results(ir).len() == 1;
    (is_unary && is_tf(ir, op, &["Identity"])).then(|| op.operand(ir, 0))
}

/// The start of the chain of identities that ends in `value`.
fn source(ir: &Ir, value: Value) -> Value {
    std::iter::successors(Some(value), |value| identity_input(ir, value.defining_op(ir)?))
        .last()
        .unwrap_or(value)
}

/// The op of each use of `value`, through identities.
fn users(ir: &Ir, value: Value) -> Vec<Op> {
    let (mut found, mut pending) = (Vec::new(), vec![value]);
    while let Some(value) = pending.pop() {
        for user in value.users(ir) {
            if identity_input(ir, user).is_some() {
                pending.push(user.result_at(ir, 0))
            } else {
                found.push(user)
            }
        }
    }
    found
}

/// The position of the argument that `value` is, through identities.
fn position(ir: &Ir, value: Value) -> Option<usize> {
    if let Definition::Argument(_, position) = source(ir, value).definition(ir) {
        Some(position)
    } else {
        None
    }
}

/// The number in a constant integer scalar.
fn integer(ir: &Ir, value: Value) -> Option<i64> {
    let constant = source(ir, value).constant(ir)?.cast::<DenseElementsAttr>(ir)?;
    let is_scalar = constant.ty(ir).ranked_shape(ir).is_some_and(<[_]>::is_empty);
    constant.splat(ir).filter(|_| is_scalar)?.cast::<IntegerAttr>(ir)?.to_i64(ir)
}
