//! Applying an op's fold.

use weft::prelude::*;

/// Replaces `op` with what it folds to, if it does. New constants go just before it.
pub fn fold_op(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let def = op.def(rw);
    if def.fold.is_none() || def.has::<ConstantLike>() {
        return None;
    }
    let entries = match op.fold(rw)? {
        Folded::Each(entries) => entries,
        only => {
            let value = folded_value(op, 0, &only, rw)?;
            return Some(rw.replace_op(op, value));
        }
    };
    let values: Values =
        (0..).zip(&entries).map_while(|(index, entry)| folded_value(op, index, entry, rw)).collect();
    if values.len() == entries.len() {
        return Some(rw.replace_op(op, values));
    }
    let made = values.iter().zip(&entries).filter(|pair| matches!(pair.1, Folded::Constant(_)));
    rw.erase_ops(&made.filter_map(|pair| pair.0.defining_op(rw)).collect::<Vec<_>>());
    None
}

/// The value that the result of `op` at `index` folded to, if there is one of its type. Otherwise nothing is built.
#[inline]
fn folded_value(op: Op, index: usize, folded: &Folded, rw: &mut Rewriter) -> Option<Value> {
    let (def, ty) = (op.def(rw), op.result_at(rw, index).ty(rw));
    match *folded {
        // In a graph region or an unreachable block, an op may be its own operand.
        Folded::Value(value) => (value.defining_op(rw) != Some(op) && value.ty(rw) == ty).then_some(value),
        Folded::Constant(constant) => {
            let value = rw.before(op).materialize_constant(def, constant, ty)?;
            if value.ty(rw) != ty {
                rw.erase_op(value.defining_op(rw)?);
                return None;
            }
            Some(value)
        }
        Folded::Each(_) => None,
    }
}
