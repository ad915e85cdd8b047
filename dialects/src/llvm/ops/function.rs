//! Functions.

use weft::prelude::*;
use weft::signature::Signature;

use super::call_syntax::{parse_keyword, print_keyword};
use super::exceptions::verify_exception_types;
use super::globals::{parse_comdat, print_comdat, verify_comdat};
use crate::llvm::*;

pub(in crate::llvm) const OPS: OpList = ops![Func];

/// A function, or with no body the declaration of one: `llvm.func internal @f(%a: i32) -> i32 { ... }`.
#[op(
    name = "llvm.func",
    implements(Function, Inlinable, SymbolUser),
    build(sym_name, function_type),
    syntax,
    verify
)]
#[traits(Symbol, IsolatedFromAbove, AutomaticAllocationScope)]
pub struct Func {
    sym_name: StringAttr,
    sym_visibility: Option<StringAttr>,
    function_type: TypeOf<FuncType>,
    #[default(Linkage::External)]
    linkage: Linkage,
    dso_local: bool,
    #[name = "CConv"]
    #[default(CConv::C)]
    convention: CConv,
    #[name = "visibility_"]
    #[default(Visibility::Default)]
    linker_visibility: Visibility,
    #[fallback(UnnamedAddr::None)]
    unnamed_addr: UnnamedAddr,
    comdat: Option<SymbolRefAttr>,
    section: Option<StringAttr>,
    alignment: Option<u64>,
    personality: Option<FlatSymbolRefAttr>,
    #[name = "garbageCollector"]
    garbage_collector: Option<StringAttr>,
    /// Any other of LLVM's function attributes, each a name or a pair of a name and a value.
    passthrough: Option<ArrayAttr>,
    arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    res_attrs: Option<ArrayOf<DictionaryAttr>>,
    function_entry_count: Option<u64>,
    memory_effects: Option<MemoryEffectsAttr>,
    convergent: bool,
    no_inline: bool,
    always_inline: bool,
    inline_hint: bool,
    no_unwind: bool,
    will_return: bool,
    optimize_none: bool,
    arm_streaming: bool,
    arm_locally_streaming: bool,
    arm_streaming_compatible: bool,
    arm_new_za: bool,
    arm_in_za: bool,
    arm_out_za: bool,
    arm_inout_za: bool,
    arm_preserves_za: bool,
    vscale_range: Option<VScaleRangeAttr>,
    frame_pointer: Option<FramePointerKind>,
    uwtable_kind: Option<UwTableKind>,
    target_cpu: Option<StringAttr>,
    tune_cpu: Option<StringAttr>,
    target_features: Option<TargetFeaturesAttr>,
    reciprocal_estimates: Option<StringAttr>,
    prefer_vector_width: Option<StringAttr>,
    no_infs_fp_math: Option<bool>,
    no_nans_fp_math: Option<bool>,
    no_signed_zeros_fp_math: Option<bool>,
    denormal_fp_math: Option<StringAttr>,
    denormal_fp_math_f32: Option<StringAttr>,
    fp_contract: Option<StringAttr>,
    instrument_function_entry: Option<StringAttr>,
    instrument_function_exit: Option<StringAttr>,
    vec_type_hint: Option<VecTypeHintAttr>,
    work_group_size_hint: Option<DenseI32ArrayAttr>,
    reqd_work_group_size: Option<DenseI32ArrayAttr>,
    intel_reqd_sub_group_size: Option<i32>,
    body: Region,
}

impl Func {
    /// Declares the external function `name` at the start of the module around `near`, unless a symbol
    /// of that name is there. It returns the name, to call it by.
    pub fn declare(rw: &mut Rewriter, near: impl Into<Op>, name: &str, ty: FuncType) -> StringAttr {
        let name = StringAttr::get(rw, name);
        rw.declare_symbol(near, name, Placement::Start, |rw| Self::build(rw, name, ty));
        name
    }

    /// Gives a declaration its entry block, with an argument for each parameter.
    pub fn add_entry(self, rw: &mut Rewriter) -> Block {
        let parameters = self.parameter_types(rw);
        rw.append_block(self.body(rw), &parameters)
    }

    /// Whether there is no body.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        self.body(ir).is_empty(ir)
    }
}

impl Function for Func {
    fn parameter_types(self, ir: &Ir) -> Types {
        self.function_type(ir).parameters(ir).into()
    }

    fn return_types(self, ir: &Ir) -> Types {
        self.function_type(ir).result(ir).into_iter().collect()
    }
}

impl Syntax for Func {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_keyword::<Linkage>(p, state, "linkage", None)?;
        parse_keyword::<Visibility>(p, state, "visibility_", None)?;
        parse_keyword(p, state, "unnamed_addr", Some(UnnamedAddr::None))?;
        parse_keyword::<CConv>(p, state, "CConv", None)?;
        let name = p.symbol_name()?;
        let signature = Signature::parse(p, state, true)?;
        let cx = p.context();
        ensure!(signature.results.len() <= 1, "an LLVM function has at most one result");
        for &ty in signature.parameters.iter().chain(&signature.results) {
            ensure!(is_compatible(cx, ty), "an LLVM function cannot take or return {}", ty.display(cx));
        }
        let result = signature.results.first().copied().unwrap_or_else(|| void(cx));
        let ty = FuncType::get(cx, result, &signature.parameters, signature.is_variadic);
        ty.verify(cx)?;
        state.set(cx, "sym_name", name);
        state.set(cx, "function_type", TypeAttr::get(cx, ty));
        if p.eat("vscale_range") {
            let bounds = p.delimited("(", ")", |p| p.integer::<i32>())?;
            let [min, max] = bounds[..] else { return Err(p.error("'vscale_range' takes two numbers")) };
            let bound = |bound: i32| IntegerAttr::get(p.context(), Type::I32, bound.into());
            state.set(p.context(), "vscale_range", VScaleRangeAttr::get(p.context(), bound(min), bound(max)));
        }
        parse_comdat(p, state)?;
        p.attr_dict_with_keyword(state)?;
        signature.parse_body(p, state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        print_keyword(p, self.linkage(ir));
        print_keyword(p, self.linker_visibility(ir));
        print_keyword(p, self.unnamed_addr(ir));
        print_keyword(p, self.convention(ir));
        let signature = Signature {
            is_variadic: self.function_type(ir).is_variadic(ir),
            ..Signature::new(&self.parameter_types(ir), &self.return_types(ir))
        };
        signature.print(p.put(" ").symbol_name(self.sym_name(ir)), ir, self, self.body(ir).entry(ir));
        if let Some(range) = self.vscale_range(ir) {
            p.put(" vscale_range(")
                .list([range.min(ir), range.max(ir)].map(|bound| bound.value(ir)))
                .put(")");
        }
        print_comdat(p, self.comdat(ir));
        p.attr_dict_with_keyword(self, ir, &SHOWN);
        if !self.is_declaration(ir) {
            p.put(" ").region(self.body(ir), RegionStyle::DECLARED_ARGUMENTS);
        }
    }
}

const SHOWN: [&str; 10] = [
    "sym_name",
    "function_type",
    "arg_attrs",
    "res_attrs",
    "linkage",
    "CConv",
    "visibility_",
    "unnamed_addr",
    "comdat",
    "vscale_range",
];

impl Verify for Func {
    fn verify(self, ir: &Ir) -> Result {
        let linkage = self.linkage(ir);
        ensure!(linkage != Linkage::Common, "cannot have 'common' linkage");
        if self.is_declaration(ir) {
            let is_external = matches!(linkage, Linkage::External | Linkage::ExternWeak);
            ensure!(is_external, "has no body, so it needs 'external' or 'extern_weak' linkage");
            return Ok(());
        }
        ensure!(
            !self.no_inline(ir) || !self.always_inline(ir),
            "cannot be both 'no_inline' and 'always_inline'"
        );
        ensure!(
            !self.optimize_none(ir) || self.no_inline(ir),
            "is 'optimize_none', so it must be 'no_inline'"
        );
        for (index, &ty) in self.function_type(ir).parameters(ir).iter().enumerate() {
            ensure!(
                is_compatible(ir, ty),
                "needs an LLVM type for argument #{index}, not {}",
                ty.display(ir)
            );
        }
        if self.personality(ir).is_some() { verify_exception_types(ir, self) } else { Ok(()) }
    }
}

impl SymbolUser for Func {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        verify_comdat(ir, *self, self.comdat(ir))
    }
}
