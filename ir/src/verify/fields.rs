//! Checking an op against the fields of its declaration.

use crate::declare::{Arity, Field, OpDef, Presence, TypeRule, TypeSource, ValueField};
use crate::{Ir, Op, Result, Type, Types, ensure};

#[inline]
pub(super) fn check(ir: &Ir, op: Op, def: &OpDef) -> Result {
    // All that is needed of the op is read at once, since a call through the table makes the compiler read it again.
    let (slots, operands, results) = (op.slots(ir), op.operand_types(ir), op.result_types(ir));
    let (successors, regions) = (op.successor_count(ir), op.region_count(ir));
    for (field, slot) in def.properties.iter().zip(slots) {
        match *slot {
            Some(value) => ensure!(
                (field.accepts)(ir, value),
                "needs {} for attribute '{}', not {}",
                field.description,
                field.name,
                value.display(ir)
            ),
            None => {
                ensure!(!matches!(field.presence, Presence::Required), "requires attribute '{}'", field.name)
            }
        }
    }
    let sizes = |slot: Option<usize>| slot.map(|slot| op.segment_sizes(ir, slot));
    check_values(ir, "operand", def.operands, sizes(def.operand_segments), operands.clone())?;
    check_values(ir, "result", def.results, sizes(def.result_segments), results.clone())?;
    check_count("successor", def.successors.len(), def.successors.last().map(|last| last.arity), successors)?;
    check_count("region", def.regions.len(), def.regions.last().map(|last| last.arity), regions)?;
    if regions > 0 {
        check_block_counts(ir, op, def)?;
    }
    let is_one_each = def.operand_segments.or(def.result_segments).is_none()
        && (operands.len(), results.len()) == (def.operands.len(), def.results.len());
    let sole_type = |field| match field {
        Field::Operand(index) if is_one_each => operands.clone().nth(index.into()),
        Field::Result(index) if is_one_each => results.clone().nth(index.into()),
        Field::Property(slot) => slots[usize::from(slot)]?.ty(ir),
        _ => op.sole_type(ir, field),
    };
    for rule @ TypeRule(target, source) in def.type_rules {
        let Some(from) = source.field() else { continue };
        let expected = sole_type(from).and_then(|ty| source.apply(ir, Some(ty)));
        if expected.is_none() || expected != sole_type(*target) {
            check_rule(ir, op, def, rule, from)?;
        }
    }
    Ok(())
}

fn check_block_counts(ir: &Ir, op: Op, def: &OpDef) -> Result {
    for (index, region) in op.regions(ir).enumerate() {
        let field = &def.regions[index.min(def.regions.len() - 1)];
        let (least, most) = (*field.blocks.start(), *field.blocks.end());
        let count = region.blocks(ir).take(if most == usize::MAX { least } else { most + 1 }).count();
        let (side, bound) = if count < least { ("least", least) } else { ("most", most) };
        let noun = if bound == 1 { "block" } else { "blocks" };
        ensure!(field.blocks.contains(&count), "needs at {side} {bound} {noun} in region #{index}");
    }
    Ok(())
}

#[inline]
fn check_count(what: &str, fields: usize, last: Option<Arity>, count: usize) -> Result {
    if last == Some(Arity::Variadic) {
        ensure!(count + 1 >= fields, "needs at least {} {what}s, but has {count}", fields - 1);
    } else {
        ensure!(count == fields, "needs {fields} {what}s, but has {count}");
    }
    Ok(())
}

#[inline]
fn check_values(
    ir: &Ir,
    what: &str,
    fields: &[ValueField],
    sizes: Option<&[i32]>,
    types: impl ExactSizeIterator<Item = Type> + Clone,
) -> Result {
    let is_one_each = sizes.is_none() && types.len() == fields.len();
    if is_one_each && fields.iter().zip(types.clone()).all(|(field, ty)| (field.accepts)(ir, ty)) {
        return Ok(());
    }
    check_lists(ir, what, fields, sizes, types)
}

fn check_lists(
    ir: &Ir,
    what: &str,
    fields: &[ValueField],
    sizes: Option<&[i32]>,
    types: impl ExactSizeIterator<Item = Type>,
) -> Result {
    let count = types.len();
    let varying = fields.iter().filter(|field| field.arity != Arity::One).count();
    let fixed = fields.len() - varying;
    if let Some(sizes) = sizes {
        ensure!(
            sizes.len() == fields.len(),
            "needs {} {what} segment sizes, but has {}",
            fields.len(),
            sizes.len()
        );
        let adds_up = sizes.iter().all(|&size| size >= 0)
            && sizes.iter().map(|&size| size as usize).sum::<usize>() == count;
        ensure!(adds_up, "has {count} {what}s, which its {what} segment sizes do not add up to");
    } else if varying == 0 {
        ensure!(count == fixed, "needs {fixed} {what}s, but has {count}");
    } else {
        ensure!(count >= fixed, "needs at least {fixed} {what}s, but has {count}");
        ensure!((count - fixed).is_multiple_of(varying), "needs equally many {what}s in each of its lists");
    }
    let mut types = types.enumerate();
    for (index, field) in fields.iter().enumerate() {
        let size = match (sizes, field.arity) {
            (Some(sizes), _) => sizes[index] as usize,
            (None, Arity::One) => 1,
            (None, _) => (count - fixed) / varying,
        };
        let fits =
            size == 1 || field.arity == Arity::Variadic || (size == 0 && field.arity == Arity::Optional);
        ensure!(fits, "cannot have {size} {what}s for '{}'", field.name);
        for (position, ty) in types.by_ref().take(size) {
            let describe = field.describe;
            ensure!(
                (field.accepts)(ir, ty),
                "{what} #{position} must be {}, but got '{}'",
                describe(),
                ty.display(ir)
            );
        }
    }
    Ok(())
}

fn check_rule(ir: &Ir, op: Op, def: &OpDef, TypeRule(target, source): &TypeRule, from: Field) -> Result {
    let types_of = |field| -> Types {
        match field {
            Field::Property(slot) => {
                op.slots(ir)[usize::from(slot)].and_then(|value| value.ty(ir)).into_iter().collect()
            }
            _ => crate::declare::support::types(ir, op, field),
        }
    };
    let (actual, sources) = (types_of(*target), types_of(from));
    let is_pairwise = def.arity(*target) == Arity::Variadic && def.arity(from) == Arity::Variadic;
    let agrees = |(&ty, &from): (&Type, &Type)| source.apply(ir, Some(from)) == Some(ty);
    let holds = match is_pairwise {
        true => actual.len() == sources.len() && actual.iter().zip(&sources).all(agrees),
        false if sources.is_empty() => def.arity(from) != Arity::One,
        false => actual.iter().all(|ty| sources.iter().all(|from| agrees((ty, from)))),
    };
    let (target, from) = (def.field_name(*target), def.field_name(from));
    match source {
        TypeSource::Derived(_, _, how) => {
            ensure!(holds, "needs the type of '{target}' to be {how}(the type of '{from}')")
        }
        _ => ensure!(holds, "needs the same type for '{target}' and '{from}'"),
    }
    Ok(())
}
