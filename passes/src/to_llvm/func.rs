//! `func` to `llvm`.

use smallvec::SmallVec;
use weft_dialects::llvm::{MemoryEffectsAttr, ModRef};
use weft_dialects::{func, llvm};

use super::c_interface::add_c_interface;
use super::convention::Convention;
use super::{LlvmConverter, LlvmTypes};
use crate::prelude::*;

/// The attributes of a parameter that hold a type.
const TYPED_ATTRIBUTES: [&str; 6] =
    ["llvm.byref", "llvm.byval", "llvm.elementtype", "llvm.inalloca", "llvm.preallocated", "llvm.sret"];

/// Adds the patterns that lower `func`. With `has_bare_pointers`, a memref crosses a call as only a pointer.
pub fn func_patterns(conversion: Conversion<LlvmTypes>, has_bare_pointers: bool) -> Conversion<LlvmTypes> {
    let convention = Convention { has_bare_pointers };
    conversion
        .prepare(move |op: func::Func, cv| receive_parameters(op, cv, convention).map(drop))
        .pattern(move |op: func::Func, cv| function(op, cv, convention))
        .pattern(move |op: func::Call, cv| call(op.cast(cv)?, cv, convention))
        .pattern(move |op: func::CallIndirect, cv| call(op.cast(cv)?, cv, convention))
        .pattern(move |op: func::Return, cv| leave(op, cv, convention))
        .pattern(address)
}

fn is_variadic(function: Op, ir: &Ir) -> bool {
    let flag = function.attribute(ir, "func.varargs").and_then(|flag| flag.cast::<BoolAttr>(ir));
    flag.is_some_and(|flag| flag.value(ir))
}

/// Gives the entry block the arguments that the parameters are passed as, unless it has them, and returns the
/// types of those for each parameter.
fn receive_parameters(
    old: func::Func,
    cv: &mut LlvmConverter,
    convention: Convention,
) -> Option<SmallVec<[Types; 8]>> {
    let (convention, signature) = (convention.of(cv, Some(*old)), old.function_type(cv));
    signature.results(cv).iter().all(|&ty| convention.can_pass(cv, ty)).then_some(())?;
    let inputs = signature.inputs(cv).iter();
    let passed: SmallVec<[Types; 8]> =
        inputs.map(|&ty| convention.passed_types(cv, ty)).collect::<Option<_>>()?;
    let is_done = |entry: &Block| entry.argument_types(cv).eq(passed.iter().flatten().copied());
    if let Some(entry) = old.entry(cv).filter(|entry| !is_done(entry)) {
        cv.convert_block_to(entry, &passed, |cv, argument, passed| {
            convention.receive(cv, argument.ty(cv), passed).into_iter().collect()
        });
    }
    Some(passed)
}

fn function(old: func::Func, cv: &mut LlvmConverter, convention: Convention) -> Option<Rewritten> {
    let Some(passed) = receive_parameters(old, cv, convention) else {
        return cv.decline("a type of its signature has no counterpart in LLVM");
    };
    let (convention, parameters) =
        (convention.of(cv, Some(*old)), passed.iter().flatten().copied().collect::<Types>());
    let return_type = convention.return_type(cv, old.function_type(cv).results(cv))?;
    let ty = llvm::FuncType::get(cv, return_type, &parameters, is_variadic(*old, cv));
    let wants_c_interface =
        old.attribute(cv, "llvm.emit_c_interface").is_some() && !convention.has_bare_pointers;
    if wants_c_interface && ty.is_variadic(cv) {
        return cv.fail(old.error(cv, "is variadic, so it cannot have a C interface"));
    }
    let name = old.sym_name(cv);
    let new = llvm::Func::build(cv, name, ty);
    copy_attributes(old, new, &passed, cv);
    cv.swap_regions(old, new);
    if wants_c_interface {
        add_c_interface(old, new, cv)?;
    }
    Some(cv.erase_op(old))
}

fn copy_attributes(old: func::Func, new: llvm::Func, passed: &[Types], cv: &mut LlvmConverter) {
    let cx = cv.context().clone();
    for &(name, value) in old.discardable_dictionary(cv).iter().flat_map(|all| all.entries(&cx)) {
        match name.value(&cx) {
            "func.varargs" => {}
            "llvm.linkage" => cv.set_attribute(new, "linkage", value),
            "llvm.readnone" => {
                let none = ModRef::None;
                new.set_memory_effects(
                    cv,
                    Some(MemoryEffectsAttr::get(&cx, none, none, none, none, none, none)),
                );
            }
            name => cv.set_attribute(new, name, value),
        }
    }
    if old.visibility(cv) != "public" {
        let visibility = old.sym_visibility(cv);
        new.set_sym_visibility(cv, visibility);
    }
    if old.no_inline(cv) {
        new.set_no_inline(cv, true);
    }
    if let Some(list) = old.res_attrs(cv).filter(|list| list.elements(cv).len() == 1) {
        cv.set_attribute(new, "res_attrs", list);
    }
    if let Some(list) = old.arg_attrs(cv) {
        // What was said of a memref is true of none of its parts.
        let entries = list.elements(&cx).iter().zip(passed).flat_map(|(entry, types)| {
            let kept = entry.cast::<DictionaryAttr>(&cx).filter(|_| types.len() == 1);
            let kept = kept.iter().flat_map(|all| all.entries(&cx)).map(|&entry| lower_entry(entry, cv));
            std::iter::repeat_n(DictionaryAttr::get(&cx, kept), types.len())
        });
        let list = ArrayAttr::get(&cx, entries);
        cv.set_attribute(new, "arg_attrs", list);
    }
}

fn lower_entry((name, value): NamedAttribute, cv: &LlvmConverter) -> NamedAttribute {
    let held = value.cast::<TypeAttr>(cv).filter(|_| TYPED_ATTRIBUTES.contains(&name.value(cv)));
    (name, held.and_then(|held| cv.ty(held.value(cv))).map_or(value, |ty| TypeAttr::get(cv, ty).into()))
}

fn call(old: CallOp, cv: &mut LlvmConverter, convention: Convention) -> Option<Rewritten> {
    let callee = old.resolve(cv);
    let (convention, arguments) = (convention.of(cv, callee), old.arguments(cv));
    let mut results = Types::new();
    old.result_types(cv).for_each(|ty| results.push(ty));
    let can_pass = arguments.iter().all(|argument| convention.can_pass(cv, argument.ty(cv)));
    let Some(return_type) = convention.return_type(cv, &results).filter(|_| can_pass) else {
        return cv.decline("a type of its signature has no counterpart in LLVM");
    };
    let mut passed = Values::new();
    for &argument in &arguments {
        let (ty, lowered) = (argument.ty(cv), cv.value(argument));
        convention.pass(cv, ty, lowered).into_iter().for_each(|part| passed.push(part));
    }
    let (result, attributes) = ((!results.is_empty()).then_some(return_type), old.discardable_dictionary(cv));
    let new = match old.target(cv) {
        Callee::Symbol(name) => {
            let name = name.root(cv);
            llvm::Call::named(cv, name, &passed, result)
        }
        Callee::Value(function) => {
            let pointer = cv.value(function);
            llvm::Call::indirect(cv, pointer, &passed, result)
        }
    };
    cv.set_discardable_attributes(new, attributes);
    if callee.is_some_and(|callee| is_variadic(callee, cv)) {
        let parameters: Types = passed.iter().map(|value| value.ty(cv)).collect();
        let ty = llvm::FuncType::get(cv, return_type, &parameters, true);
        new.set_var_callee_type(cv, Some(ty));
    }
    // The lists stay only while each entry still has its own value.
    for (name, is_intact) in [
        ("arg_attrs", passed.len() == old.argument_range(cv).len()),
        ("res_attrs", results.len() == 1),
        ("no_inline", true),
    ] {
        if let Some(value) = old.attribute(cv, name).filter(|_| is_intact) {
            cv.set_attribute(new, name, value);
        }
    }
    let returned = new.result(cv);
    let values = convention.unpack_results(cv, returned, &results)?;
    Some(cv.replace(old, values))
}

fn leave(old: func::Return, cv: &mut LlvmConverter, convention: Convention) -> Option<Rewritten> {
    let (convention, values) = (convention.of(cv, old.parent_op(cv)), old.values(cv));
    let Some(ty) = convention.return_type(cv, &old.operand_types(cv).collect::<Types>()) else {
        return cv.decline("what it returns has no counterpart in LLVM");
    };
    let (returned, attributes) = (convention.pack_results(cv, &values, ty), old.discardable_dictionary(cv));
    let new = llvm::Return::build(cv, returned);
    cv.set_discardable_attributes(new, attributes);
    Some(cv.erase_op(old))
}

fn address(old: func::Constant, cv: &mut LlvmConverter) -> Option<Rewritten> {
    let (name, pointer, attributes) = (old.value(cv), llvm::ptr(cv), old.discardable_dictionary(cv));
    let new = llvm::AddressOf::build(cv, name, pointer);
    cv.set_discardable_attributes(new, attributes);
    Some(cv.replace(old, new))
}
