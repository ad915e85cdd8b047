//! Global variables, and the other symbols that are not functions.

use weft::prelude::*;

use super::call_syntax::{parse_keyword, print_keyword};
use super::constants::check_string;
use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![Global, Alias, IFunc, Comdat, ComdatSelector];

/// A variable: `llvm.mlir.global internal constant @g(1 : i32) : i32`.
///
/// Its first value is an attribute, or what its region returns. With neither it is a declaration.
#[op(name = "llvm.mlir.global", traits(Symbol, IsolatedFromAbove, ImplicitTerminator<Return>))]
#[implements(SymbolUser)]
#[build(sym_name, global_type, linkage, constant, value)]
#[syntax]
#[verify]
#[verify_regions]
pub struct Global {
    sym_name: StringAttr,
    global_type: TypeOf<Type>,
    linkage: Linkage,
    constant: bool,
    value: Option<Attribute>,
    dso_local: bool,
    #[name = "thread_local_"]
    thread_local: bool,
    externally_initialized: bool,
    alignment: Option<u64>,
    #[default(0)]
    addr_space: i32,
    #[fallback(UnnamedAddr::None)]
    unnamed_addr: UnnamedAddr,
    section: Option<StringAttr>,
    comdat: Option<SymbolRefAttr>,
    dbg_exprs: Option<ArrayOf<DIGlobalVariableExpressionAttr>>,
    #[name = "visibility_"]
    #[default(Visibility::Default)]
    linker_visibility: Visibility,
    target_specific_attrs: Option<ArrayAttr>,
    initializer: Region,
}

/// The properties that the syntax of a global or an alias shows.
const SHOWN: [&str; 10] = [
    "sym_name",
    "global_type",
    "alias_type",
    "linkage",
    "visibility_",
    "thread_local_",
    "unnamed_addr",
    "constant",
    "value",
    "comdat",
];

fn parse_flag(p: &mut dyn Parser, state: &mut OpState, keyword: &str, name: &str) {
    if p.eat(keyword) {
        state.set(p.context(), name, Attribute::unit(p.context()));
    }
}

fn parse_qualifiers(p: &mut dyn Parser, state: &mut OpState) -> Result {
    parse_keyword(p, state, "linkage", Some(Linkage::External))?;
    parse_keyword::<Visibility>(p, state, "visibility_", None)?;
    parse_flag(p, state, "thread_local", "thread_local_");
    parse_keyword(p, state, "unnamed_addr", Some(UnnamedAddr::None))
}

fn print_qualifiers(
    p: &mut Printer,
    linkage: Linkage,
    visibility: Visibility,
    is_local: bool,
    unnamed: UnnamedAddr,
) {
    print_keyword(p.put(" ").put(linkage.name()), visibility);
    print_keyword(p.put(if is_local { " thread_local" } else { "" }), unnamed);
}

fn parse_name(p: &mut dyn Parser, state: &mut OpState) -> Result {
    p.symbol_name().map(|name| state.set(p.context(), "sym_name", name))
}

pub(super) fn parse_comdat(p: &mut dyn Parser, state: &mut OpState) -> Result {
    if !p.eat("comdat") {
        return Ok(());
    }
    let selector = p.expect("(").and_then(|()| p.attribute())?;
    state.set(p.context(), "comdat", selector);
    p.expect(")")
}

pub(super) fn print_comdat(p: &mut Printer, selector: Option<SymbolRefAttr>) {
    if let Some(selector) = selector {
        p.put(" comdat(").put(selector).put(")");
    }
}

pub(super) fn verify_comdat(ir: &Ir, op: Op, selector: Option<SymbolRefAttr>) -> Result {
    let is_selector = |name| op.lookup_symbol(ir, name).is_some_and(|op| op.is::<ComdatSelector>(ir));
    ensure!(selector.is_none_or(is_selector), "must name a comdat selector in 'comdat'");
    Ok(())
}

impl Syntax for Global {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_qualifiers(p, state)?;
        parse_flag(p, state, "constant", "constant");
        parse_name(p, state)?;
        p.expect("(")?;
        let value = (!p.at(")")).then(|| p.attribute()).transpose()?;
        value.into_iter().for_each(|value| state.set(p.context(), "value", value));
        p.expect(")")?;
        parse_comdat(p, state)?;
        p.attr_dict(state)?;
        let ty = match value.and_then(|value| value.cast::<StringAttr>(p.context())) {
            Some(text) if !p.at(":") => {
                *ArrayType::get(p.context(), Type::I8, text.bytes(p.context()).len() as u64)
            }
            _ => p.colon_type()?,
        };
        ensure!(!p.at(","), "a global has one type");
        state.set(p.context(), "global_type", TypeAttr::get(p.context(), ty));
        state.regions.push(if p.at("{") { p.region(&[])? } else { p.empty_region() });
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        print_qualifiers(
            p,
            self.linkage(ir),
            self.linker_visibility(ir),
            self.thread_local(ir),
            self.unnamed_addr(ir),
        );
        p.put(if self.constant(ir) { " constant " } else { " " }).symbol_name(self.sym_name(ir));
        print_comdat(p.put("(").list(self.value(ir)).put(")"), self.comdat(ir));
        // `attr_dict` would leave out the address space when it is the default.
        let properties = self.properties(ir).filter(|entry| !SHOWN.contains(&entry.0));
        let properties = properties.map(|(name, value)| (StringAttr::get(ir, name), value));
        let entries = properties.chain(self.discardable_attributes(ir).iter().copied());
        p.optional_dictionary(Some(DictionaryAttr::get(ir, entries)));
        if !self.value(ir).is_some_and(|value| value.is::<StringAttr>(ir)) {
            p.put(" : ").put(self.global_type(ir));
        }
        if !self.initializer(ir).is_empty(ir) {
            p.put(" ").region(self.initializer(ir), RegionStyle::DECLARED_ARGUMENTS);
        }
    }
}

fn is_zero(cx: &Context, value: Attribute) -> bool {
    if let Some(array) = value.cast::<ArrayAttr>(cx) {
        return weft::with_stack(|| array.elements(cx).iter().all(|&element| is_zero(cx, element)));
    }
    value.cast::<IntegerAttr>(cx).is_some_and(|number| number.to_i64(cx) == Some(0))
        || value.cast::<FloatAttr>(cx).is_some_and(|number| number.value(cx) == 0.0)
        || value
            .cast::<DenseElementsAttr>(cx)
            .is_some_and(|dense| dense.bytes(cx).iter().all(|&byte| byte == 0))
        || value.is::<ZeroAttr>(cx)
}

fn verify_type(cx: &Context, ty: Type, is_fit: bool) -> Result {
    ensure!(ty.is::<Compatible>(cx) && is_fit, "cannot be of type {}", ty.display(cx));
    Ok(())
}

impl Verify for Global {
    fn verify(self, ir: &Ir) -> Result {
        let (ty, value, linkage) = (self.global_type(ir), self.value(ir), self.linkage(ir));
        let is_target_type_fit = ty.cast::<TargetExtType>(ir).is_none_or(|ty| ty.is_global(ir));
        verify_type(ir, ty, ty.is::<Either<Storable, FuncType>>(ir) && is_target_type_fit)?;
        ensure!(self.addr_space(ir) >= 0, "needs an address space that is not negative");
        ensure!(
            value.is_none() || !ty.is::<TargetExtType>(ir),
            "is of a target type, so only a region can set it"
        );
        if let Some(text) = value.and_then(|value| value.cast(ir)) {
            check_string(ir, text, ty)?;
        }
        let is_common_zero = linkage != Linkage::Common || value.is_none_or(|value| is_zero(ir, value));
        ensure!(is_common_zero, "has 'common' linkage, so it must be zero");
        ensure!(
            linkage != Linkage::Appending || ty.is::<ArrayType>(ir),
            "is 'appending', so it must be an array"
        );
        ensure!(
            self.alignment(ir).is_none_or(u64::is_power_of_two),
            "needs an alignment that is a power of 2"
        );
        Ok(())
    }
}

/// What an initializer returns.
pub fn initial_value(ir: &Ir, initializer: Region) -> Option<Value> {
    initializer.entry(ir)?.last_op(ir)?.operands(ir).next()
}

fn verify_no_effects(ir: &Ir, initializer: Region) -> Result {
    match initializer.ops(ir).find(|op| op.is_registered(ir) && !op.is_effect_free(ir)) {
        Some(op) => Err(op.error(ir, "has side effects, so it cannot be in an initializer")),
        None => Ok(()),
    }
}

impl VerifyRegions for Global {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (initializer, ty) = (self.initializer(ir), self.global_type(ir));
        if initializer.is_empty(ir) {
            return Ok(());
        }
        let returned = initial_value(ir, initializer).map(|value| value.ty(ir));
        ensure!(returned == Some(ty), "needs an initializer that returns {}", ty.display(ir));
        verify_no_effects(ir, initializer)?;
        ensure!(self.value(ir).is_none(), "cannot have both a value and a region");
        Ok(())
    }
}

impl SymbolUser for Global {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        verify_comdat(ir, *self, self.comdat(ir))
    }
}

/// Another name for the address that its region returns.
#[op(name = "llvm.mlir.alias", traits(Symbol, IsolatedFromAbove, ImplicitTerminator<Return>))]
#[syntax]
#[verify]
#[verify_regions]
pub struct Alias {
    sym_name: StringAttr,
    alias_type: TypeOf<Type>,
    linkage: Linkage,
    dso_local: bool,
    #[name = "thread_local_"]
    thread_local: bool,
    #[fallback(UnnamedAddr::None)]
    unnamed_addr: UnnamedAddr,
    #[name = "visibility_"]
    #[default(Visibility::Default)]
    linker_visibility: Visibility,
    #[blocks(1)]
    initializer: Region,
}

impl Alias {
    /// The address space of the pointer that the region returns.
    pub fn address_space(self, ir: &Ir) -> u32 {
        initial_value(ir, self.initializer(ir)).and_then(|value| address_space(ir, value.ty(ir))).unwrap_or(0)
    }
}

impl Syntax for Alias {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_qualifiers(p, state)?;
        parse_name(p, state)?;
        p.attr_dict(state)?;
        let ty = p.colon_type()?;
        state.set(p.context(), "alias_type", TypeAttr::get(p.context(), ty));
        p.region(&[]).map(|region| state.regions.push(region))
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        print_qualifiers(
            p,
            self.linkage(ir),
            self.linker_visibility(ir),
            self.thread_local(ir),
            self.unnamed_addr(ir),
        );
        p.put(" ")
            .symbol_name(self.sym_name(ir))
            .attr_dict(self, ir, &SHOWN)
            .put(" : ")
            .put(self.alias_type(ir));
        p.put(" ").region(self.initializer(ir), RegionStyle::DECLARED_ARGUMENTS);
    }
}

/// Checks the linkage of a symbol that stands for another.
fn verify_indirect_linkage(linkage: Linkage) -> Result {
    let is_fit = !matches!(linkage, Linkage::Appending | Linkage::ExternWeak | Linkage::Common);
    ensure!(is_fit, "cannot have '{}' linkage", linkage.name());
    Ok(())
}

impl Verify for Alias {
    fn verify(self, ir: &Ir) -> Result {
        verify_type(ir, self.alias_type(ir), self.alias_type(ir).is::<Either<Storable, FuncType>>(ir))?;
        verify_indirect_linkage(self.linkage(ir))
    }
}

impl VerifyRegions for Alias {
    fn verify_regions(self, ir: &Ir) -> Result {
        let returned = initial_value(ir, self.initializer(ir));
        ensure!(
            returned.is_some_and(|value| value.ty(ir).is::<Pointer>(ir)),
            "needs a region that returns a pointer"
        );
        verify_no_effects(ir, self.initializer(ir))
    }
}

/// A function whose address another one, the resolver, picks when the program is loaded.
#[op(name = "llvm.mlir.ifunc", traits(Symbol), implements(SymbolUser), verify)]
#[format(
    "custom<Linkage>($linkage) ($linker_visibility^)? ($unnamed_addr^)? $sym_name `:` $i_func_type `,`
          $resolver_type $resolver attr-dict"
)]
pub struct IFunc {
    sym_name: SymbolName,
    i_func_type: TypeOf<Type>,
    resolver: FlatSymbolRefAttr,
    resolver_type: TypeOf<Type>,
    linkage: Linkage,
    dso_local: bool,
    #[default(0)]
    address_space: u32,
    #[default(UnnamedAddr::None)]
    unnamed_addr: UnnamedAddr,
    #[name = "visibility_"]
    #[default(Visibility::Default)]
    linker_visibility: Visibility,
}

fn parse_linkage(p: &mut dyn Parser) -> Result<Linkage> {
    Ok(Linkage::parse_if_next(p)?.unwrap_or(Linkage::External))
}

fn print_linkage(p: &mut Printer, _: &Ir, linkage: Linkage) {
    linkage.print_bare(p);
}

impl Verify for IFunc {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.linkage(ir) != Linkage::AvailableExternally,
            "cannot have 'available_externally' linkage"
        );
        verify_indirect_linkage(self.linkage(ir))
    }
}

impl SymbolUser for IFunc {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let (mut symbol, mut seen) = (self.lookup_symbol(ir, self.resolver(ir)), Set::default());
        while let Some(alias) =
            symbol.and_then(|symbol| symbol.cast::<Alias>(ir)).filter(|&alias| seen.insert(alias))
        {
            let address =
                initial_value(ir, alias.initializer(ir)).and_then(|value| value.defined_by::<AddressOf>(ir));
            let Some(address) = address else { return Ok(()) };
            symbol = self.lookup_symbol(ir, address.global_name(ir));
        }
        let resolver = symbol.and_then(|symbol| symbol.cast::<Func>(ir));
        let resolver = resolver.ok_or_else(|| Diagnostic::new("needs a function as its resolver"))?;
        let is_defined = !resolver.is_declaration(ir) && resolver.linkage(ir) != Linkage::AvailableExternally;
        ensure!(is_defined, "needs a resolver that is defined in this module");
        ensure!(
            resolver.function_type(ir).return_type(ir).is::<Pointer>(ir),
            "needs a resolver that returns a pointer"
        );
        ensure!(
            self.resolver_type(ir) == *PointerType::get(ir, self.address_space(ir)),
            "has the wrong resolver type"
        );
        Ok(())
    }
}

/// The table of a module's comdat selectors.
#[op(name = "llvm.comdat", traits(Symbol, SymbolTable, NoTerminator, NoRegionArguments), verify_regions)]
#[format("$sym_name $body attr-dict")]
pub struct Comdat {
    sym_name: SymbolName,
    #[blocks(1)]
    body: Region,
}

impl VerifyRegions for Comdat {
    fn verify_regions(self, ir: &Ir) -> Result {
        let stranger = self.body(ir).ops(ir).find(|op| !op.is::<ComdatSelector>(ir));
        stranger.map_or(Ok(()), |op| Err(op.error(ir, "is in a comdat, which holds only selectors")))
    }
}

/// A group of symbols that the linker keeps or drops together.
#[op(name = "llvm.comdat_selector", traits(Symbol), format = "$sym_name $comdat attr-dict")]
pub struct ComdatSelector {
    sym_name: SymbolName,
    comdat: ComdatKind,
}
