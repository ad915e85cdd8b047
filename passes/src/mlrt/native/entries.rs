//! The functions through which a host enters a lowered module.

use weft_dialects::func::{self, Func};
use weft_dialects::{arith, llvm, scf, tf_mlrt};

use super::lowering::Lowering;
use super::runtime::{Calls, number};
use crate::mlrt::functions::{reference, referenced_symbols};
use crate::prelude::*;

/// The function that hands the runtime the module's kernels and constants, and runs its initializer. Only the
/// first call does anything, and every public function makes one.
pub const LOADER: &str = "weft.load_tensors";

const TABLE: &str = "weft.tensor_table";

/// The name of the function that calls the public function `name` on the tensors that the host has given the
/// runtime, and leaves its results there. It exists if `name` takes and gives only tensors.
pub fn host_entry_name(name: &str) -> String {
    format!("{name}.on_tensors")
}

/// Adds the loader, and makes each function that has lost its body call it, or erases it if nothing could.
pub(super) fn add(rw: &mut Rewriter, module: Module, lowering: &Lowering) -> Result {
    let loader = add_loader(rw, module, lowering)?;
    let mentioned: Set<_> = module.walk(rw).flat_map(|op| referenced_symbols(rw, op)).collect();
    for &func in &lowering.routines.emptied {
        let (name, is_public) = (reference(rw, func), func.visibility(rw) == "public");
        if !is_public && !mentioned.contains(&name) {
            rw.erase_op(func);
            continue;
        }
        let (body, parameters, results) = (func.body(rw), func.parameter_types(rw), func.return_types(rw));
        let entry = rw.before(func).append_block(body, &parameters);
        func::Call::to(rw.at(Point::End(entry)), loader, &[]);
        let returned = lowering.routines.call(rw, name, &entry.arguments(rw).collect::<Values>(), &results);
        func::Return::build(rw, &returned);
        if is_public && parameters.iter().chain(&results).all(|&ty| ty == lowering.calls.tensor) {
            add_host_entry(rw, module, func, lowering.calls)?;
        }
    }
    Ok(())
}

fn reserve(ir: &Ir, module: Module, name: &str) -> Result {
    let taken = module.lookup::<Op>(ir, name);
    taken.map_or(Ok(()), |op| {
        Err(op.error(ir, format_args!("is called @{name}, a name that the lowering needs")))
    })
}

fn add_loader(rw: &mut Rewriter, module: Module, lowering: &Lowering) -> Result<Func> {
    [LOADER, TABLE].into_iter().try_for_each(|name| reserve(rw, module, name))?;
    let initializer = module.lookup::<Func>(rw, tf_mlrt::INITIALIZER);
    if let Some(func) = initializer.filter(|func| func.function_type(rw) != FunctionType::get(rw, &[], &[])) {
        return Err(func.error(rw, "is the initializer, so it can have no arguments or results"));
    }
    let (body, bytes, name) = (module.body(rw), lowering.table.to_bytes(), StringAttr::get(rw, TABLE));
    let (ty, content) =
        (llvm::ArrayType::get(rw, Type::I8, bytes.len() as u64), StringAttr::get_bytes(rw, &bytes));
    rw.before(module).at(Point::Start(body));
    llvm::Global::build(rw, name, ty.into(), llvm::Linkage::Internal, true, Some(content.into()));

    let loader = Func::define(rw, LOADER, &[], &[]);
    let table =
        [llvm::AddressOf::symbol(rw, name), arith::Constant::integer(rw, Type::I64, bytes.len() as i64)];
    let is_first = lowering.calls.get(rw, "weftTensorLoad", &table, Type::I1);
    if let Some(name) = initializer.map(|func| reference(rw, func)) {
        scf::If::create_then(rw, is_first, |rw| _ = lowering.routines.call(rw, name, &[], &[]));
    }
    func::Return::build(rw, &[]);
    Ok(loader)
}

fn add_host_entry(rw: &mut Rewriter, module: Module, func: Func, calls: Calls) -> Result {
    let (name, count) = (host_entry_name(func.sym_name(rw).value(rw)), func.parameter_types(rw).len());
    reserve(rw, module, &name)?;
    Func::define(rw.after(func), &name, &[], &[]);
    let expected = number(rw, count);
    let pack = calls.make(rw, "weftTensorArguments", &[expected]);
    let arguments = calls.unpack(rw, pack, count);
    for result in func::Call::to(rw, func, &arguments).outputs(rw) {
        calls.call(rw, "weftTensorResult", &[result], &[]);
    }
    func::Return::build(rw, &[]);
    Ok(())
}
