//! Buffers that last as long as the program.

use weft::prelude::*;

use super::Alignment;

/// Declares or defines a named buffer: `memref.global constant @ones : memref<2xf32> = dense<1.0>`.
#[op(name = "memref.global", traits(Symbol), build(sym_name, ty, initial_value), verify)]
#[format(
    "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($ty, $initial_value) attr-dict"
)]
pub struct Global {
    sym_name: SymbolName,
    sym_visibility: Option<StringAttr>,
    #[name = "type"]
    ty: TypeOf<MemRefType>,
    /// The elements; `unit` if they are not set; nothing for a buffer that is defined elsewhere.
    initial_value: Option<Attribute>,
    /// Whether the program never writes it.
    constant: bool,
    alignment: Option<Alignment>,
}

fn verify_static_shape(cx: &Context, ty: MemRefType) -> Result {
    ensure!(!ty.shape(cx).contains(&DYNAMIC), "needs a memref of static shape, not {}", ty.display(cx));
    Ok(())
}

fn parse_contents(p: &mut dyn Parser) -> Result<(MemRefType, Option<Attribute>)> {
    let ty: MemRefType = p.type_of_kind()?;
    verify_static_shape(p.context(), ty)?;
    if !p.eat("=") {
        return Ok((ty, None));
    } else if p.eat("uninitialized") {
        return Ok((ty, Some(Attribute::unit(p.context()))));
    }
    let tensor = TensorType::get(p.context(), ty.shape(p.context()), ty.element(p.context()));
    Ok((ty, Some(p.attribute_of_type(*tensor)?)))
}

fn print_contents(p: &mut Printer, ir: &Ir, ty: MemRefType, initial_value: Option<Attribute>) {
    p.put(ty);
    match initial_value {
        Some(value) if value == Attribute::unit(ir) => p.put(" = uninitialized"),
        Some(value) => p.put(" = ").attribute_without_type(value),
        None => p,
    };
}

impl Verify for Global {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.ty(ir);
        verify_static_shape(ir, ty)?;
        let Some(value) = self.initial_value(ir).filter(|&value| value != Attribute::unit(ir)) else {
            return Ok(());
        };
        ensure!(
            value.is::<ElementsAttr>(ir) || value.is_opaque(ir),
            "needs elements or 'unit' as its initial value"
        );
        let fits = |given: Type| {
            given.ranked_shape(ir) == Some(ty.shape(ir)) && given.element_type(ir) == Some(ty.element(ir))
        };
        ensure!(
            value.ty(ir).is_some_and(fits),
            "needs an initial value of the shape and element type of {}",
            ty.display(ir)
        );
        Ok(())
    }
}

/// The buffer of a [`Global`]: `memref.get_global @ones : memref<2xf32>`.
#[op(name = "memref.get_global", traits(Pure), implements(SymbolUser))]
#[format("$global_name `:` type($result) attr-dict")]
pub struct GetGlobal {
    #[name = "name"]
    global_name: FlatSymbolRefAttr,
    result: OpResult<MemRefType>,
}

impl SymbolUser for GetGlobal {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let (name, ty) = (self.global_name(ir), self.result(ir).ty(ir));
        let Some(global) = self.lookup_symbol(ir, name).and_then(|op| op.cast::<Global>(ir)) else {
            return Err(
                self.error(ir, format_args!("names {}, which is not a 'memref.global'", name.display(ir)))
            );
        };
        ensure!(
            *global.ty(ir) == ty,
            "gives {}, but {} is {}",
            ty.display(ir),
            name.display(ir),
            global.ty(ir).display(ir)
        );
        Ok(())
    }
}
