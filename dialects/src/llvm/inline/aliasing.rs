//! Keeping what a function says about aliasing true, and known, once its body is in a caller.

use weft::prelude::*;

use super::parameter_attribute;
use crate::llvm::*;

/// The attributes in the property `list` of `op`.
pub(super) fn listed(ir: &Ir, op: Op, list: &str) -> Vec<Attribute> {
    let array = op.attribute(ir, list).and_then(|array| array.cast::<ArrayAttr>(ir));
    array.map_or_else(Vec::new, |array| array.elements(ir).into())
}

/// Adds `more` to the property `list` of `op`, if it has such a property.
pub(super) fn append(rw: &mut Rewriter, op: Op, list: &str, more: Vec<Attribute>) {
    if !more.is_empty() && op.def(rw).slot(list).is_some() {
        rw.set_attribute(op, list, ArrayAttr::get(rw, listed(rw, op, list).into_iter().chain(more)));
    }
}

fn fresh_id(cx: &Context) -> Attribute {
    Attribute::distinct(cx, Attribute::unit(cx))
}

/// Gives `copies` scopes of their own, since a scope says nothing about the accesses of another call.
pub(super) fn renew_scopes(rw: &mut Rewriter, copies: &[Op]) {
    let (mut domains, mut scopes) = (Map::default(), Map::default());
    let mut renew = |cx: &Context, old: AliasScopeAttr| {
        let domain = old.domain(cx);
        let new_domain = || AliasScopeDomainAttr::get(cx, fresh_id(cx), domain.description(cx));
        let domain = *domains.entry(domain).or_insert_with(new_domain);
        *scopes
            .entry(old)
            .or_insert_with(|| AliasScopeAttr::get(cx, fresh_id(cx), domain, old.description(cx)))
    };
    for &op in copies {
        if let Some(declaration) = op.cast::<NoAliasScopeDecl>(rw) {
            declaration.set_scope(rw, renew(rw, declaration.scope(rw)));
        }
        for list in ["alias_scopes", "noalias_scopes"] {
            let renewed: Vec<_> =
                listed(rw, op, list).iter().filter_map(|old| Some(renew(rw, old.cast(rw)?))).collect();
            if !renewed.is_empty() {
                rw.set_attribute(op, list, ArrayAttr::get(rw, renewed));
            }
        }
    }
}

/// The objects that a pointer may point into, as a set: two kinds, and then each `noalias` parameter.
type Origins = u64;
/// Anything at all.
const UNKNOWN: Origins = 1;
/// A stack slot, a global or another parameter.
const OTHER: Origins = 2;
const FIRST_PARAMETER: u32 = 2;

/// Turns each `noalias` parameter of `callee` into a scope, and tells each of `copies` which it is in.
pub(super) fn add_parameter_scopes(callee: Func, rw: &mut Rewriter, copies: &[Op]) {
    let Some(entry) = callee.body(rw).entry(rw) else { return };
    let is_exclusive =
        |parameter: &Value| parameter_attribute(callee, rw, parameter.index(rw), "llvm.noalias").is_some();
    let parameters: Vec<(Origins, Value)> = (FIRST_PARAMETER..Origins::BITS)
        .map(|bit| 1 << bit)
        .zip(entry.arguments(rw).filter(is_exclusive))
        .collect();
    if parameters.is_empty() {
        return;
    }
    let domain = AliasScopeDomainAttr::get(rw, fresh_id(rw), Some(callee.sym_name(rw)));
    let mut scopes = Vec::new();
    for &(bit, _) in &parameters {
        let scope = AliasScopeAttr::get(rw, fresh_id(rw), domain, None);
        NoAliasScopeDecl::build(rw, scope);
        scopes.push((bit, Attribute::from(scope)));
    }
    let scopes_in =
        |set: Origins| scopes.iter().filter(|entry| entry.0 & set != 0).map(|entry| entry.1).collect();

    let originals: Vec<Op> = callee.body(rw).blocks(rw).flat_map(|block| block.walk(rw)).collect();
    let origins = trace_origins(rw, entry, &parameters, &originals);
    let union =
        |values: &[Value]| values.iter().filter_map(|value| origins.get(value)).fold(0, |all, one| all | one);
    let escaped = originals.iter().fold(0, |all, &op| all | union(&pointers_of(rw, op).1));
    for (&original, &copy) in originals.iter().zip(copies) {
        let (accessed, handed_on) = pointers_of(rw, original);
        let is_call = original.is::<Call>(rw);
        let reached = union(if is_call { &handed_on } else { &accessed });
        if reached & UNKNOWN == 0 {
            append(rw, copy, "noalias_scopes", scopes_in(!(reached | if is_call { escaped } else { 0 })));
        }
        if reached & (UNKNOWN | OTHER) == 0 && !is_call {
            append(rw, copy, "alias_scopes", scopes_in(reached));
        }
    }
}

/// Whether the result of `op` points into what its operands point into.
fn derives_pointer(ir: &Ir, op: Op) -> bool {
    [GEP::DEF, Bitcast::DEF, AddrSpaceCast::DEF, Select::DEF, SSACopy::DEF].contains(&op.def(ir))
}

/// The operands of `op` that it accesses memory through, and those that it may keep or hand on.
fn pointers_of(ir: &Ir, op: Op) -> (Values, Values) {
    let mut operands: Values = op.operands(ir).collect();
    if derives_pointer(ir, op) || op.is::<BranchOp>(ir) || op.is::<ICmp>(ir) || op.has::<ReturnLike>(ir) {
        return Default::default();
    } else if op.is::<Call>(ir) || op.def(ir).slot("alias_scopes").is_none() {
        return (Values::new(), operands);
    } else if op.is::<Store>(ir) {
        operands.reverse();
    }
    let is_copy = op.is::<Memcpy>(ir) || op.is::<Memmove>(ir) || op.is::<MemcpyInline>(ir);
    let (accessed, rest) = operands.split_at(operands.len().min(1 + usize::from(is_copy)));
    (accessed.into(), rest.into())
}

/// The origins of each pointer in the function that starts at `entry` and holds `ops`.
fn trace_origins(ir: &Ir, entry: Block, parameters: &[(Origins, Value)], ops: &[Op]) -> Map<Value, Origins> {
    let mut pending: Vec<(Origins, Value)> = parameters.into();
    let is_plain = |argument: &Value| parameters.iter().all(|parameter| parameter.1 != *argument);
    pending.extend(entry.arguments(ir).filter(is_plain).map(|argument| (OTHER, argument)));
    for &op in ops.iter().filter(|&&op| !derives_pointer(ir, op)) {
        let kind = match op {
            _ if op.is::<Alloca>(ir) || op.is::<AddressOf>(ir) => OTHER,
            _ if op.has::<ConstantLike>(ir) => 0,
            _ => UNKNOWN,
        };
        let inner =
            op.regions(ir).filter_map(|region| region.entry(ir)).flat_map(|block| block.arguments(ir));
        pending.extend(op.results(ir).chain(inner).map(|value| (kind, value)));
    }
    let mut origins = Map::<Value, Origins>::default();
    while let Some((set, value)) = pending.pop() {
        let known = origins.entry(value).or_default();
        if *known | set == *known || address_space(ir, value.ty(ir)).is_none() {
            continue;
        }
        *known |= set;
        for Use { op, index } in value.uses(ir) {
            if derives_pointer(ir, op) {
                pending.push((set, op.result_at(ir, 0)));
            } else if let Some(branch) = op.cast::<BranchOp>(ir) {
                for (number, block) in op.successors(ir).enumerate() {
                    let position = branch.forwarded(ir, number).position(|passed| passed == index);
                    pending.extend(
                        position.map(|position| {
                            (set, block.argument(ir, branch.produced(ir, number) + position))
                        }),
                    );
                }
            }
        }
    }
    origins
}
