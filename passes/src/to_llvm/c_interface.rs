//! `llvm.emit_c_interface`: a twin of a function, `_mlir_ciface_<name>`, that takes each memref by pointer.
//!
//! A result that is a struct goes through a pointer too, which comes first.

use weft_dialects::llvm::{FuncType, StructType};
use weft_dialects::{func, llvm};

use super::LlvmConverter;
use super::convention::{Convention, stack_slot};
use crate::prelude::*;

const CONVENTION: Convention = Convention { has_bare_pointers: false };

/// Adds the twin of `lowered`, which `old` became. A definition gets a twin that calls it; a declaration
/// gets a body that calls its twin.
pub(super) fn add_c_interface(old: func::Func, lowered: llvm::Func, cv: &mut LlvmConverter) -> Option<()> {
    let (inputs, pointer) = (old.parameter_types(cv), llvm::ptr(cv));
    let result = lowered.function_type(cv).result(cv);
    let stored = result.filter(|ty| ty.is::<StructType>(cv));
    let by_pointer = |&ty: &Type| if ty.is::<AnyMemRef>(cv) { Some(pointer) } else { cv.ty(ty) };
    let parameters = stored.map(|_| Some(pointer)).into_iter().chain(inputs.iter().map(by_pointer));
    let ty =
        FuncType::fixed(cv, &parameters.collect::<Option<Types>>()?, result.filter(|_| stored.is_none()));
    let name = StringAttr::get_bytes(cv, &[b"_mlir_ciface_", old.sym_name(cv).bytes(cv)].concat());
    let twin = llvm::Func::build(cv.before(old), name, ty);
    let (attributes, visibility) = (lowered.discardable_dictionary(cv), lowered.sym_visibility(cv));
    cv.set_discardable_attributes(twin, attributes);
    twin.set_sym_visibility(cv, visibility);
    if let Some(list) = old.arg_attrs(cv) {
        let first = stored.map(|_| DictionaryAttr::get(cv, []).into());
        let list = ArrayAttr::get(cv, first.into_iter().chain(list.elements(cv).iter().copied()));
        cv.set_attribute(twin, "arg_attrs", list);
    }
    if let Some(list) = old.res_attrs(cv).filter(|_| ty.result(cv).is_some()) {
        cv.set_attribute(twin, "res_attrs", list);
    }
    if lowered.is_declaration(cv) {
        lowered.set_linkage(cv, llvm::Linkage::Private);
        call_twin(lowered, twin, &inputs, stored, cv)
    } else {
        define_twin(lowered, twin, &inputs, stored.is_some(), cv)
    }
}

fn define_twin(
    lowered: llvm::Func,
    twin: llvm::Func,
    inputs: &[Type],
    stores: bool,
    cv: &mut LlvmConverter,
) -> Option<()> {
    let entry = twin.add_entry(cv);
    cv.at(Point::End(entry));
    let mut passed = Values::new();
    for (index, &ty) in inputs.iter().enumerate() {
        let (mut value, whole) = (entry.argument(cv, index + usize::from(stores)), cv.ty(ty)?);
        if ty.is::<AnyMemRef>(cv) {
            value = llvm::Load::build(cv, value, whole).res(cv);
        }
        passed.extend(CONVENTION.pass(cv, ty, value));
    }
    let mut returned = llvm::Call::direct(cv, lowered, &passed).result(cv);
    if let Some(value) = returned.take_if(|_| stores) {
        let slot = entry.argument(cv, 0);
        llvm::Store::build(cv, value, slot);
    }
    llvm::Return::build(cv, returned);
    Some(())
}

fn call_twin(
    lowered: llvm::Func,
    twin: llvm::Func,
    inputs: &[Type],
    stored: Option<Type>,
    cv: &mut LlvmConverter,
) -> Option<()> {
    let entry = lowered.add_entry(cv);
    cv.at(Point::End(entry));
    let mut passed: Values = stored.map(|ty| stack_slot(cv, ty)).into_iter().collect();
    let mut arguments = entry.arguments(cv).collect::<Values>().into_iter();
    for &ty in inputs {
        let parts: Values = arguments.by_ref().take(CONVENTION.passed_types(cv, ty)?.len()).collect();
        let mut value = CONVENTION.receive(cv, ty, &parts)?;
        if ty.is::<AnyMemRef>(cv) {
            let slot = stack_slot(cv, value.ty(cv));
            llvm::Store::build(cv, std::mem::replace(&mut value, slot), slot);
        }
        passed.push(value);
    }
    let direct = llvm::Call::direct(cv, twin, &passed).result(cv);
    let returned = direct.or_else(|| Some(llvm::Load::build(cv, *passed.first()?, stored?).res(cv)));
    llvm::Return::build(cv, returned);
    Some(())
}
