//! Constants, which are ops here and operands in LLVM IR.

use weft::prelude::*;
use weft::with_stack;

use crate::llvm::*;

op_families! {
    pub(in crate::llvm) const OPS = [Constant, NoneToken, AddressOf, DSOLocalEquivalent];

    #[traits(Pure, ConstantLike)] #[fold]
    #[format("attr-dict `:` type($res)")]
    struct { res: OpResult<Compatible> } for [
        /// A value whose bits may be anything, at each use.
        Undef "llvm.mlir.undef",
        /// A value that spoils all that is computed from it.
        Poison "llvm.mlir.poison",
        /// The value whose bits are all zero: a null pointer, say.
        Zero "llvm.mlir.zero" (verify),
    ]
}

macro_rules! folds_to {
    ($($view:ident => |$op:pat_param, $ir:ident| $constant:expr;)*) => {$(
        impl Fold for $view {
            fn fold(self, $ir: &Ir) -> Option<Folded> {
                let $op = self;
                Some($constant.into())
            }
        }
    )*};
}

folds_to! {
    Undef => |_, ir| UndefAttr::get(ir);
    Poison => |_, ir| PoisonAttr::get(ir);
    Zero => |_, ir| ZeroAttr::get(ir);
    AddressOf => |op, ir| op.global_name(ir);
    BlockAddress => |op, ir| op.block_addr(ir);
    DSOLocalEquivalent => |op, ir| DsoLocalEquivalentAttr::get(ir, op.function_name(ir));
}

/// Builds the op that folds to `value`.
pub(in crate::llvm) fn materialize(rw: &mut Rewriter, value: Attribute, ty: Type) -> Option<Op> {
    if !ty.is::<Compatible>(rw) {
        None
    } else if let Some(name) = value.cast(rw).filter(|_| ty.is::<Pointer>(rw)) {
        Some(*AddressOf::build(rw, name, ty))
    } else if let Some(local) = value.cast::<DsoLocalEquivalentAttr>(rw) {
        Some(*DSOLocalEquivalent::build(rw, local.function(rw), ty))
    } else if let Some(address) = value.cast(rw) {
        Some(*BlockAddress::build(rw, address, ty))
    } else if value.is::<UndefAttr>(rw) {
        Some(*Undef::build(rw, ty))
    } else if value.is::<PoisonAttr>(rw) {
        Some(*Poison::build(rw, ty))
    } else if value.is::<ZeroAttr>(rw) {
        Some(*Zero::build(rw, ty))
    } else {
        check_constant(rw, value, ty).is_ok().then(|| *Constant::build(rw, value, ty))
    }
}

impl Verify for Zero {
    fn verify(self, ir: &Ir) -> Result {
        let target_type = self.res(ir).ty(ir).cast::<TargetExtType>(ir);
        ensure!(target_type.is_none_or(|ty| ty.has_zero(ir)), "is of a target type that has no zero");
        Ok(())
    }
}

/// The token that stands for no token.
#[op(name = "llvm.mlir.none", traits(Pure), build())]
#[format("attr-dict `:` type($res)")]
pub struct NoneToken {
    #[fixed]
    res: OpResult<TokenType>,
}

/// A number, a string, or a vector, array or struct of numbers: `llvm.mlir.constant(1 : i32) : i32`.
///
/// An integer attribute of any type is cut or extended to the result's width: with zeros if it is
/// unsigned or an `i1`, and otherwise with its sign.
#[op(name = "llvm.mlir.constant", traits(Pure, ConstantLike), fold, verify)]
#[format("`(` $value `)` attr-dict `:` type($res)")]
pub struct Constant {
    value: Attribute,
    res: OpResult<Compatible>,
}

impl Constant {
    /// The constant `value` of the integer type `ty`.
    pub fn integer(rw: &mut Rewriter, ty: Type, value: i64) -> Value {
        Self::build(rw, IntegerAttr::get(rw, ty, value).into(), ty).res(rw)
    }

    /// The constant `value` of the integer type `ty`, whose attribute says that it was an `index`.
    pub fn index(rw: &mut Rewriter, ty: Type, value: i64) -> Value {
        Self::build(rw, IntegerAttr::get(rw, Type::INDEX, value).into(), ty).res(rw)
    }

    /// The constant of the floating-point type `ty` that is nearest to `value`.
    pub fn float(rw: &mut Rewriter, ty: Type, value: f64) -> Value {
        Self::build(rw, FloatAttr::get(rw, ty, value).into(), ty).res(rw)
    }
}

impl Verify for Constant {
    fn verify(self, ir: &Ir) -> Result {
        check_constant(ir, self.value(ir), self.res(ir).ty(ir))
    }
}

pub(in crate::llvm) fn check_constant(cx: &Context, value: Attribute, ty: Type) -> Result {
    ensure!(!ty.is::<TargetExtType>(cx), "cannot be of a target type");
    if let Some(text) = value.cast::<StringAttr>(cx) {
        check_string(cx, text, ty)
    } else if let Some(fields) = ty.cast::<StructType>(cx) {
        check_struct(cx, value, fields)
    } else if let Some(number) = value.cast::<IntegerAttr>(cx) {
        check_number(cx, number.ty(cx), ty)
    } else if let Some(number) = value.cast::<FloatAttr>(cx) {
        check_number(cx, number.ty(cx), ty)
    } else if let Some(shaped) = value.ty(cx).filter(|_| value.is::<ElementsAttr>(cx)) {
        check_elements(cx, value, shaped, ty)
    } else {
        ensure!(value.is::<ArrayAttr>(cx), "takes only a number, a string, elements or an array");
        ensure!(ty.is::<ArrayType>(cx), "needs an array or struct type for an array");
        check_array(cx, value, ty)
    }
}

pub(super) fn check_string(cx: &Context, text: StringAttr, ty: Type) -> Result {
    let length = text.bytes(cx).len() as u64;
    ensure!(ty == *ArrayType::get(cx, Type::I8, length), "needs an array of {length} i8 for its string");
    Ok(())
}

/// Checks that a number of type `written` can stand for one of type `ty`.
fn check_number(cx: &Context, written: Type, ty: Type) -> Result {
    let fits = match written.float_kind(cx) {
        Some(format) if ty.is::<IntegerType>(cx) => ty.bit_width(cx) == Some(format.width()),
        Some(_) => ty == written || !ty.is::<AnyFloat>(cx),
        None => ty.is::<IntegerType>(cx),
    };
    ensure!(fits, "cannot make {} from a number of type {}", ty.display(cx), written.display(cx));
    Ok(())
}

fn check_elements(cx: &Context, value: Attribute, shaped: Type, ty: Type) -> Result {
    ensure!(ty.is::<Either<ArrayType, VectorType>>(cx), "needs a vector or array type for elements");
    let (mut element, mut count) = (ty, 1u64);
    while let Some(array) = element.cast::<ArrayType>(cx) {
        (element, count) = (array.element(cx), count.saturating_mul(array.length(cx)));
    }
    if let Some((length, is_scalable)) = vector_length(cx, element) {
        if is_scalable {
            let is_splat = value.cast::<DenseElementsAttr>(cx).is_some_and(|dense| dense.splat(cx).is_some());
            ensure!(is_splat, "needs a splat for a scalable vector");
            return Ok(());
        }
        (element, count) = (element.element_or_self(cx), count.saturating_mul(length));
    }
    ensure!(shaped.element_count(cx) == Some(count), "needs {count} elements, as many as its type has");
    let written = shaped.element_or_self(cx);
    if written.is::<Either<IntegerType, AnyFloat>>(cx) { check_number(cx, written, element) } else { Ok(()) }
}

fn members(cx: &Context, value: Attribute, count: u64) -> Result<&[Attribute]> {
    let members = value.cast::<ArrayAttr>(cx).map(|array| array.elements(cx));
    let members = members.filter(|members| members.len() as u64 == count);
    members.ok_or_else(|| Diagnostic::new(format_args!("needs an array of {count} attributes")))
}

fn check_struct(cx: &Context, value: Attribute, ty: StructType) -> Result {
    let fields = ty.fields(cx);
    for (index, (member, &field)) in members(cx, value, fields.len() as u64)?.iter().zip(fields).enumerate() {
        ensure!(field.is::<Either<IntegerType, AnyFloat>>(cx), "takes only structs of integers and floats");
        ensure!(
            member.ty(cx) == Some(field),
            "needs a number of type {} for field #{index}",
            field.display(cx)
        );
    }
    Ok(())
}

/// Checks a part of an array of structs.
fn check_array(cx: &Context, value: Attribute, ty: Type) -> Result {
    if value.is::<ZeroAttr>(cx) || value.is::<UndefAttr>(cx) {
        return Ok(());
    } else if let Some(array) = ty.cast::<ArrayType>(cx) {
        let mut members = members(cx, value, array.length(cx))?.iter();
        return with_stack(|| members.try_for_each(|&member| check_array(cx, member, array.element(cx))));
    }
    let fields = ty.cast::<StructType>(cx).map(|ty| ty.fields(cx));
    let fields =
        fields.ok_or_else(|| Diagnostic::new("takes an array attribute only for an array of structs"))?;
    members(cx, value, fields.len() as u64).map(|_| ())
}

/// The address of a global or a function.
#[op(name = "llvm.mlir.addressof", traits(Pure, ConstantLike), implements(SymbolUser), fold)]
#[format("$global_name attr-dict `:` type($res)")]
pub struct AddressOf {
    global_name: FlatSymbolRefAttr,
    res: OpResult<Pointer>,
}

impl AddressOf {
    /// The address of the symbol `name`, which is in the default address space.
    pub fn symbol(rw: &mut Rewriter, name: StringAttr) -> Value {
        Self::build(rw, FlatSymbolRefAttr::get(rw, name), ptr(rw)).res(rw)
    }
}

impl SymbolUser for AddressOf {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let symbol = self.lookup_symbol(ir, self.global_name(ir));
        let space = match symbol {
            Some(symbol) if symbol.is::<Func>(ir) || symbol.is::<IFunc>(ir) => return Ok(()),
            Some(symbol) if let Some(global) = symbol.cast::<Global>(ir) => global.addr_space(ir) as u32,
            Some(symbol) if let Some(alias) = symbol.cast::<Alias>(ir) => alias.address_space(ir),
            _ => return Err(Diagnostic::new("must name an LLVM global, alias, function or ifunc")),
        };
        ensure!(
            address_space(ir, self.res(ir).ty(ir)) == Some(space),
            "must give a pointer into address space {space}, where its symbol is"
        );
        Ok(())
    }

    fn reads_only_fields(self, ir: &Ir) -> bool {
        !self.lookup_symbol(ir, self.global_name(ir)).is_some_and(|symbol| symbol.is::<Alias>(ir))
    }
}

/// The address of a function that acts as the one named, and is in the same shared object.
#[op(name = "llvm.dso_local_equivalent", traits(Pure, ConstantLike), implements(SymbolUser), fold)]
#[format("$function_name attr-dict `:` type($res)")]
pub struct DSOLocalEquivalent {
    function_name: FlatSymbolRefAttr,
    res: OpResult<Pointer>,
}

impl SymbolUser for DSOLocalEquivalent {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let linkage = match self.lookup_symbol(ir, self.function_name(ir)) {
            Some(symbol) if let Some(function) = symbol.cast::<Func>(ir) => function.linkage(ir),
            Some(symbol) if let Some(alias) = symbol.cast::<Alias>(ir) => {
                let mut addresses = alias.initializer(ir).ops(ir).filter_map(|op| op.cast::<AddressOf>(ir));
                let is_data = |op: AddressOf| {
                    op.lookup_symbol(ir, op.global_name(ir)).is_some_and(|op| op.is::<Global>(ir))
                };
                ensure!(!addresses.any(is_data), "must name an alias of a function, not of a global");
                alias.linkage(ir)
            }
            _ => return Err(Diagnostic::new("must name an LLVM function or alias")),
        };
        ensure!(linkage != Linkage::ExternWeak, "cannot name a function with 'extern_weak' linkage");
        Ok(())
    }
}
