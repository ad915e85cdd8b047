//! Calls of functions and intrinsics.

use std::ops::Range;

use weft::prelude::*;

use super::call_syntax::{Head, parse_keyword, print_head, print_keyword, print_rest};
use crate::llvm::*;

op_families! {
    pub(in crate::llvm) const OPS = [CallIntrinsic];

    #[implements(CallLike)]
    #[syntax]
    #[verify]
    struct {
        callee: Option<FlatSymbolRefAttr>,
        op_bundle_operands: Variadic<Operand<Compatible>>,
        /// The type of the function, if it is variadic.
        var_callee_type: Option<TypeOf<FuncType>>,
        #[name = "CConv"] #[default(CConv::C)] convention: CConv,
        #[default(DenseI32ArrayAttr::get(cx, &[]))] op_bundle_sizes: DenseI32ArrayAttr,
        op_bundle_tags: Option<ArrayOf<StringAttr>>,
        arg_attrs: Option<ArrayOf<DictionaryAttr>>,
        res_attrs: Option<ArrayOf<DictionaryAttr>>,
        result: Option<OpResult<Compatible>>,
    } for [
        /// Calls a function by name, or through the pointer that is the first operand.
        Call "llvm.call" (implements(SymbolUser), build(callee, callee_operands, result)) {
            callee_operands: Variadic<Operand<Compatible>>,
            #[name = "fastmathFlags"] #[default(Fastmath::NONE)] fastmath_flags: Fastmath,
            #[name = "TailCallKind"] #[default(TailCallKind::None)] tail_call_kind: TailCallKind,
            memory_effects: Option<MemoryEffectsAttr>,
            convergent: bool,
            no_unwind: bool,
            will_return: bool,
            no_inline: bool,
            always_inline: bool,
            inline_hint: bool,
            access_groups: Option<ArrayOf<AccessGroupAttr>>,
            alias_scopes: Option<ArrayOf<AliasScopeAttr>>,
            noalias_scopes: Option<ArrayOf<AliasScopeAttr>>,
            tbaa: Option<ArrayOf<TbaaTagAttr>>,
        },
        /// A call that goes on to one block if it returns, and to another if it unwinds.
        Invoke "llvm.invoke" (
            traits(Terminator),
            implements(Branch),
            build(callee, callee_operands, result, normal_dest, normal_dest_operands, unwind_dest, unwind_dest_operands)
        ) {
            callee_operands: Variadic<Operand<Compatible>>,
            normal_dest: Successor,
            normal_dest_operands: Variadic<Operand<Compatible>>,
            unwind_dest: Successor,
            unwind_dest_operands: Variadic<Operand<Compatible>>,
            branch_weights: Option<DenseI32ArrayAttr>,
        },
    ]
}

impl Call {
    /// Calls `function`.
    pub fn direct(rw: &mut Rewriter, function: Func, arguments: &[Value]) -> Self {
        let ty = function.function_type(rw);
        let call = Self::named(rw, function.sym_name(rw), arguments, ty.result(rw));
        if ty.is_variadic(rw) {
            call.set_var_callee_type(rw, Some(ty));
        }
        if function.convention(rw) != CConv::C {
            call.set_convention(rw, function.convention(rw));
        }
        call
    }

    /// Calls the function `name`, which is not variadic.
    pub fn named(rw: &mut Rewriter, name: StringAttr, arguments: &[Value], result: Option<Type>) -> Self {
        Self::build(rw, Some(FlatSymbolRefAttr::get(rw, name)), arguments, result)
    }

    /// Calls the function at `pointer`, which is not variadic.
    pub fn indirect(rw: &mut Rewriter, pointer: Value, arguments: &[Value], result: Option<Type>) -> Self {
        Self::build(rw, None, &[&[pointer], arguments].concat(), result)
    }

    /// Calls the external function `name`, and [declares](Func::declare) it with the types of this call
    /// if the module lacks it.
    pub fn external(rw: &mut Rewriter, name: &str, arguments: &[Value], result: Option<Type>) -> Self {
        let call = Self::named(rw, StringAttr::get(rw, name), arguments, result);
        let parameters: Types = call.operand_types(rw).collect();
        Func::declare(rw, call, name, FuncType::fixed(rw, &parameters, result));
        call
    }
}

impl_each!(Call, Invoke => {
    impl CallLike {
        fn target(self, ir: &Ir) -> Callee {
            self.callee(ir).map_or_else(|| Callee::Value(self.operand(ir, 0)), |name| Callee::Symbol(name.into()))
        }

        fn argument_range(self, ir: &Ir) -> Range<usize> {
            usize::from(self.callee(ir).is_none())..self.callee_operands_range(ir).end
        }
    }

    impl {
        /// The checks that need no look at the callee.
        pub(super) fn verify_call(self, ir: &Ir) -> Result {
            let arguments = self.argument_range(ir);
            if self.callee(ir).is_none() {
                ensure!(arguments.end > 0, "needs a callee or a pointer to call");
                let ty = self.operand(ir, 0).ty(ir);
                ensure!(ty.is::<Pointer>(ir), "calls through a pointer, not {}", ty.display(ir));
            }
            if let Some(ty) = self.var_callee_type(ir) {
                ensure!(ty.is_variadic(ir), "needs a variadic function type in 'vararg'");
                verify_against(ir, *self, arguments, ty)?;
            }
            verify_bundles(ir, *self)
        }
    }
});

impl Syntax for Call {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_keyword::<CConv>(p, state, "CConv", None)?;
        parse_keyword::<TailCallKind>(p, state, "TailCallKind", None)?;
        Head::parse(p, state)?.parse_rest(p, state, &[])
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        print_keyword(p, self.convention(ir));
        print_keyword(p, self.tail_call_kind(ir));
        print_head(p, ir, *self, self.target(ir), self.argument_range(ir));
        print_rest(p, ir, *self, self.argument_range(ir));
    }
}

impl Verify for Call {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_call(ir)
    }
}

fn verify_against(ir: &Ir, call: Op, arguments: Range<usize>, ty: FuncType) -> Result {
    let (passed, taken) = (arguments.len(), ty.parameters(ir).len());
    let is_enough = passed == taken || (passed > taken && ty.is_variadic(ir));
    ensure!(is_enough, "passes {passed} arguments to a function that takes {taken}");
    for (index, (argument, &parameter)) in call.operands_in(ir, arguments).zip(ty.parameters(ir)).enumerate()
    {
        ensure!(
            argument.ty(ir) == parameter,
            "passes {} as argument #{index}, but the function takes {}",
            argument.ty(ir).display(ir),
            parameter.display(ir)
        );
    }
    let is_same = call.result_types(ir).next() == ty.result(ir);
    ensure!(is_same, "must give what the function returns: {}", ty.return_type(ir).display(ir));
    Ok(())
}

impl SymbolUser for Call {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let Some(name) = self.callee(ir) else { return Ok(()) };
        let ty = match self.lookup_symbol(ir, name) {
            Some(symbol) if let Some(function) = symbol.cast::<Func>(ir) => Some(function.function_type(ir)),
            Some(symbol) if let Some(ifunc) = symbol.cast::<IFunc>(ir) => ifunc.i_func_type(ir).cast(ir),
            Some(symbol) if let Some(alias) = symbol.cast::<Alias>(ir) => alias.alias_type(ir).cast(ir),
            _ => None,
        };
        let unknown =
            || Diagnostic::new(format_args!("'{}' is not an LLVM function", name.name(ir).value(ir)));
        let ty = ty.ok_or_else(unknown)?;
        verify_call_location(ir, self, name)?;
        let has_type = !ty.is_variadic(ir) || self.var_callee_type(ir).is_some();
        ensure!(has_type, "calls a variadic function, so it needs 'vararg(...)' with its type");
        verify_against(ir, *self, self.argument_range(ir), ty)
    }

    fn reads_only_fields(self, _: &Ir) -> bool {
        true
    }
}

/// LLVM could not inline a call with no location from one function with debug info to another.
fn verify_call_location(ir: &Ir, call: Call, callee: FlatSymbolRefAttr) -> Result {
    let is_described = |function: Option<Func>| {
        function
            .is_some_and(|op| !op.is_declaration(ir) && DISubprogramAttr::at(ir, op.location(ir)).is_some())
    };
    ensure!(
        call.location(ir) != Location::UNKNOWN
            || !is_described(call.enclosing(ir))
            || !is_described(call.lookup_symbol(ir, callee).and_then(|op| op.cast(ir))),
        "is between functions with debug info, so it needs a location"
    );
    Ok(())
}

/// Calls any of LLVM's intrinsics by name: `llvm.call_intrinsic "llvm.abs"(%a, %b) : (i32, i1) -> i32`.
#[op(name = "llvm.call_intrinsic", build(intrin, args, result), syntax, verify)]
pub struct CallIntrinsic {
    intrin: StringAttr,
    args: Variadic<Operand<Compatible>>,
    op_bundle_operands: Variadic<Operand<Compatible>>,
    #[name = "fastmathFlags"]
    #[default(Fastmath::NONE)]
    fastmath_flags: Fastmath,
    #[default(DenseI32ArrayAttr::get(cx, &[]))]
    op_bundle_sizes: DenseI32ArrayAttr,
    op_bundle_tags: Option<ArrayOf<StringAttr>>,
    arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    res_attrs: Option<ArrayOf<DictionaryAttr>>,
    result: Option<OpResult<Compatible>>,
}

impl Syntax for CallIntrinsic {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let name = p.string()?;
        state.set(p.context(), "intrin", name);
        Head::parse_arguments(p)?.parse_rest(p, state, &[])
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" ").string(self.intrin(ir).bytes(ir)).put("(").list(self.args(ir)).put(")");
        print_rest(p, ir, *self, self.args_range(ir));
    }
}

impl Verify for CallIntrinsic {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.intrin(ir).value(ir).starts_with("llvm."), "needs a name that starts with 'llvm.'");
        verify_bundles(ir, *self)
    }
}
