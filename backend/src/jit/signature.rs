//! Reading an [`Abi`] from a function or a call.

use weft_dialects::llvm;
use weft_ir::prelude::*;

use super::abi::{Abi, IS_X86, Parameter, Passing};
use super::shape::Shapes;
use super::unsupported;

impl Abi {
    /// That of a function with no parameters and no result.
    pub fn of_procedure() -> Self {
        Self {
            parameters: Vec::new(),
            result: Parameter { shape: Default::default(), passing: Passing::Plain },
            named: None,
        }
    }

    pub fn of_function(ir: &Ir, shapes: &mut Shapes, function: llvm::Func) -> Result<Self> {
        let ty = function.function_type(ir);
        let abi = Self::new(ir, shapes, ty.parameters(ir).iter().copied(), ty.result(ir), &[*function]);
        abi.map_err(|error| error.or_on(ir, *function))
    }

    /// That of `call`, which passes `arguments`, to `callee` if it names a function.
    pub fn of_call(
        ir: &Ir,
        shapes: &mut Shapes,
        call: llvm::Call,
        callee: Option<llvm::Func>,
        arguments: impl Iterator<Item = Value>,
    ) -> Result<Self> {
        let owners = [*call, callee.map_or(*call, |callee| *callee)];
        let abi = Self::new(
            ir,
            shapes,
            arguments.map(|value| value.ty(ir)),
            call.result_types(ir).next(),
            &owners,
        )?;
        let ty = callee.map(|callee| callee.function_type(ir)).or(call.var_callee_type(ir));
        Ok(Self { named: ty.filter(|ty| ty.is_variadic(ir)).map(|ty| ty.parameters(ir).len()), ..abi })
    }

    /// `owners` are the ops whose attributes may describe the parameters.
    fn new(
        ir: &Ir,
        shapes: &mut Shapes,
        parameters: impl Iterator<Item = Type>,
        result: Option<Type>,
        owners: &[Op],
    ) -> Result<Self> {
        let mut describe = |ty: Option<Type>, list: &str, index: usize| {
            let attribute = |name| {
                let lists =
                    owners.iter().filter_map(|owner| owner.attribute(ir, list)?.cast::<ArrayAttr>(ir));
                lists
                    .filter_map(|list| list.elements(ir).get(index)?.cast::<DictionaryAttr>(ir))
                    .find_map(|all| all.lookup(ir, name))
            };
            let passing = match attribute("llvm.byval").and_then(|ty| ty.cast::<TypeAttr>(ir)) {
                Some(copied) => match shapes.layouts.of(ir, copied.value(ir))? {
                    layout if IS_X86 && layout.align <= 8 && layout.size < 1 << 24 => {
                        Passing::Copied(layout.size as u32)
                    }
                    _ => return Err(unsupported("this 'llvm.byval' parameter")),
                },
                None if attribute("llvm.sret").is_some() && result.is_none() && index == 0 => {
                    Passing::ResultPointer
                }
                None if attribute("llvm.signext").is_some() => Passing::SignExtended,
                None => Passing::Plain,
            };
            Ok(Parameter { shape: shapes.get(ir, ty.unwrap_or_else(|| llvm::void(ir)))?, passing })
        };
        let parameters = parameters.enumerate().map(|(index, ty)| describe(Some(ty), "arg_attrs", index));
        Ok(Self {
            parameters: parameters.collect::<Result<_>>()?,
            result: describe(result, "res_attrs", 0)?,
            named: None,
        })
    }
}
