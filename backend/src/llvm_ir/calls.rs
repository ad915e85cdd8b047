//! Calls: of functions, of assembly, and of intrinsics, which are declared on their first use.

use smallvec::SmallVec;
use weft_dialects::llvm::{self, Bundles, CConv, FuncType, Intrinsic, Overload};
use weft_ir::declare::Property;
use weft_ir::prelude::*;

use super::constants::Constant;
use super::instructions::gives_value;
use super::types::mangle;
use super::writer::{Hole, SymbolRef, Typed, Writer};

/// The starts of the names of LLVM's variadic intrinsics, and how many fixed parameters each has.
const VARIADIC_INTRINSICS: [(&str, usize); 13] = [
    ("llvm.coro.end.async", 2),
    ("llvm.coro.end.results", 0),
    ("llvm.coro.suspend.async", 3),
    ("llvm.coro.suspend.retcon", 0),
    ("llvm.experimental.deoptimize", 0),
    ("llvm.experimental.gc.statepoint", 5),
    ("llvm.experimental.guard", 1),
    ("llvm.experimental.patchpoint", 4),
    ("llvm.experimental.stackmap", 2),
    ("llvm.fake.use", 0),
    ("llvm.icall.branch.funnel", 0),
    ("llvm.localescape", 0),
    ("llvm.objc.clang.arc", 0),
];

/// An argument of an intrinsic.
#[derive(Clone, Copy)]
enum Input {
    Operand(Value),
    Number(Attribute, Type),
    Poison(Type),
    /// A string of metadata, in two parts.
    Word(&'static str, &'static str),
    Scope(Attribute),
}

impl Input {
    fn immediate(cx: &Context, name: &str, value: Attribute) -> Self {
        match name {
            "roundingmode" => {
                Self::Word("round.", llvm::RoundingMode::decode(cx, value).map_or("", Enumeration::name))
            }
            "fpExceptionBehavior" => Self::Word(
                "fpexcept.",
                llvm::ExceptionBehavior::decode(cx, value).map_or("", Enumeration::name),
            ),
            _ => value.ty(cx).map_or(Self::Scope(value), |ty| Self::Number(value, ty)),
        }
    }

    fn ty(self, ir: &Ir) -> Type {
        match self {
            Self::Operand(value) => value.ty(ir),
            Self::Number(_, ty) | Self::Poison(ty) => ty,
            Self::Word(..) | Self::Scope(_) => *llvm::MetadataType::get(ir),
        }
    }
}

fn array_property(ir: &Ir, op: Op, name: &str) -> Option<ArrayAttr> {
    op.slots(ir)[op.def(ir).slot(name)?]?.cast(ir)
}

impl Writer<'_> {
    pub(super) fn convention(&mut self, convention: CConv) -> &mut Self {
        match convention {
            CConv::C | CConv::Fast | CConv::Cold => self.word(convention),
            _ => self.put("cc ").put(convention.bits()).put(" "),
        }
    }

    pub(super) fn call(&mut self, call: llvm::Call) {
        let ir = self.ir;
        self.word(call.tail_call_kind(ir)).put("call").flags(*call).put(" ").convention(call.convention(ir));
        self.callee(*call, call.var_callee_type(ir), call.target(ir));
        self.arguments(*call, call.argument_range(ir), call.arg_attrs(ir))
            .function_attributes(*call)
            .bundles(*call);
    }

    pub(super) fn invoke(&mut self, invoke: llvm::Invoke) {
        let ir = self.ir;
        self.put("invoke ").convention(invoke.convention(ir));
        self.callee(*invoke, invoke.var_callee_type(ir), invoke.target(ir));
        self.arguments(*invoke, invoke.argument_range(ir), invoke.arg_attrs(ir)).bundles(*invoke);
        self.put("\n          to ").edge(*invoke, 0).put(" unwind ").edge(*invoke, 1);
    }

    /// LLVM declares an intrinsic that is called by its bare name, and adds the suffix of its types.
    pub(super) fn call_intrinsic(&mut self, call: llvm::CallIntrinsic) {
        let ir = self.ir;
        let name = call.intrin(ir);
        let fixed = VARIADIC_INTRINSICS.iter().find(|entry| name.value(ir).starts_with(entry.0));
        let variadic = fixed.map(|&(_, fixed)| {
            let parameters: Types = call.operand_types(ir).take(fixed).collect();
            let result = call.result_types(ir).next().unwrap_or_else(|| llvm::void(ir));
            FuncType::get(ir, result, &parameters, true)
        });
        self.put("call").flags(*call).put(" ").callee(
            *call,
            variadic,
            Callee::Symbol(SymbolRefAttr::get(ir, name, &[])),
        );
        self.arguments(*call, call.args_range(ir), call.arg_attrs(ir)).bundles(*call);
    }

    pub(super) fn inline_asm(&mut self, asm: llvm::InlineAsm) {
        let ir = self.ir;
        self.word(asm.tail_call_kind(ir)).put("call ").return_type(*asm).put("asm ");
        self.put_if(asm.has_side_effects(ir), "sideeffect ").put_if(asm.is_align_stack(ir), "alignstack ");
        self.put_if(asm.asm_dialect(ir) == Some(llvm::AsmDialect::Intel), "inteldialect ");
        self.put(asm.asm_string(ir)).put(", ").put(asm.constraints(ir)).put("(");
        let attributes = asm.operand_attrs(ir).map_or(&[][..], |all| all.elements(ir));
        self.separated(asm.operands(ir).enumerate(), |w, (index, operand)| {
            let dictionary = attributes.get(index).and_then(|entry| entry.cast::<DictionaryAttr>(ir));
            let element =
                dictionary.and_then(|entries| entries.lookup(ir, "elementtype")?.cast::<TypeAttr>(ir));
            w.put(operand.ty(ir));
            if let Some(element) = element {
                w.put(" elementtype(").put(element.value(ir)).put(")");
            }
            w.put(" ").put(operand);
        });
        self.put(")");
    }

    /// Writes the attributes and the type of a call's result, and a space.
    fn return_type(&mut self, call: Op) -> &mut Self {
        let ir = self.ir;
        self.result_attributes(array_property(ir, call, "res_attrs")).result_type(call)
    }

    fn result_type(&mut self, call: Op) -> &mut Self {
        let ir = self.ir;
        match call.result_types(ir).next().filter(|_| gives_value(ir, call)) {
            Some(ty) => self.put(ty).put(" "),
            None => self.put("void "),
        }
    }

    fn callee(&mut self, call: Op, variadic: Option<FuncType>, callee: Callee) {
        let ir = self.ir;
        let space =
            if let Callee::Value(pointer) = callee { llvm::address_space(ir, pointer.ty(ir)) } else { None };
        self.result_attributes(array_property(ir, call, "res_attrs"));
        self.address_space("", space.unwrap_or(0)).put_if(space.is_some_and(|space| space != 0), " ");
        match variadic {
            Some(ty) => self.put(*ty).put(" "),
            None => self.result_type(call),
        };
        match callee {
            // The verifier has looked up the callee of a call, but not that of an invoke.
            Callee::Symbol(name) if call.is::<llvm::Invoke>(ir) && call.lookup_symbol(ir, name).is_none() => {
                self.fail("calls a function that is not there")
            }
            Callee::Symbol(name) => self.put(SymbolRef(name.root(ir))),
            Callee::Value(pointer) => self.put(pointer),
        };
    }

    fn arguments(
        &mut self,
        call: Op,
        range: std::ops::Range<usize>,
        attributes: Option<ArrayAttr>,
    ) -> &mut Self {
        let ir = self.ir;
        self.put("(").separated(call.operands_in(ir, range).enumerate(), |w, (index, argument)| {
            w.put(argument.ty(ir)).parameter_attributes(attributes, index).put(" ").put(argument);
        });
        self.put(")")
    }

    fn bundles(&mut self, call: Op) -> &mut Self {
        let ir = self.ir;
        let mut bundles = Bundles::of(ir, call).peekable();
        if bundles.peek().is_none() {
            return self;
        }
        self.put(" [ ").separated(bundles, |w, (tag, operands)| {
            w.put(tag).put("(").list(call.operands_in(ir, operands).map(Typed)).put(")");
        });
        self.put(" ]")
    }

    pub(super) fn intrinsic(&mut self, op: Op, intrinsic: &Intrinsic) {
        let ir = self.ir;
        let inputs = inputs(ir, op, intrinsic);
        let Some(name) = full_name(ir, op, intrinsic, &inputs) else {
            self.fail("needs a struct as its result");
            return;
        };
        if op.results(ir).any(|result| !gives_value(ir, op) && !result.is_unused(ir)) {
            self.fail("has a result in use, which the intrinsic lacks in LLVM 22");
        }
        let symbol = StringAttr::get(ir, &name);
        self.put("call").flags(op).put(" ").return_type(op).put(SymbolRef(symbol)).put("(");
        let (attributes, mut operand_numbers) = (array_property(ir, op, "arg_attrs"), 0..);
        // A store takes its address after its value.
        let (alignment, address) = (pointer_alignment(ir, op), usize::from(op.results(ir).len() == 0));
        self.separated(&inputs, |w, &input| {
            w.put(input.ty(ir));
            match input {
                Input::Operand(value) => {
                    let number = operand_numbers.next().unwrap_or(0);
                    w.parameter_attributes(attributes, number);
                    w.alignment(" ", alignment.filter(|_| number == address)).put(" ").put(value)
                }
                Input::Number(value, ty) => w.put(" ").constant(&Constant::Attribute(value), ty),
                Input::Poison(_) => w.put(" poison"),
                Input::Word(prefix, word) => w.put(" !\"").put(prefix).put(word).put("\""),
                Input::Scope(scope) => w.put(" !{").put(Hole::Node(scope)).put("}"),
            };
        });
        self.put(")").put_if(name.starts_with("llvm.experimental.constrained."), " strictfp").bundles(op);
        if !self.declared.contains(&name) && self.shared.module.symbol(ir, symbol).is_none() {
            let result =
                op.result_types(ir).next().filter(|_| gives_value(ir, op)).unwrap_or_else(|| llvm::void(ir));
            let line = self.capture(|w| {
                w.put("\ndeclare ").put(result).put(" ").put(SymbolRef(symbol)).put("(");
                w.list(inputs.iter().map(|input| input.ty(ir))).put(")\n");
            });
            self.declared.insert(name.clone());
            self.piece.declarations.push((name, line));
        }
    }
}

fn inputs(ir: &Ir, op: Op, intrinsic: &Intrinsic) -> SmallVec<[Input; 6]> {
    let count = if op.is::<llvm::Assume>(ir) { 1 } else { usize::MAX };
    let mut inputs: SmallVec<[Input; 6]> = op.operands(ir).take(count).map(Input::Operand).collect();
    for &(position, name) in intrinsic.immediates {
        let value = op.attribute(ir, name).expect("the op has verified");
        inputs.insert(position, Input::immediate(ir, name, value));
    }
    if (op.is::<llvm::MaskedLoad>(ir) || op.is::<llvm::MaskedGather>(ir)) && inputs.len() == 2 {
        inputs.push(Input::Poison(op.result_at(ir, 0).ty(ir)));
    }
    inputs
}

fn full_name(ir: &Ir, op: Op, intrinsic: &Intrinsic, inputs: &[Input]) -> Option<String> {
    let stem = &intrinsic.def.name["llvm.intr.".len()..];
    let mut name = match stem {
        "vastart" | "vaend" | "vacopy" => format!("llvm.va_{}", &stem[2..]),
        _ => format!("llvm.{stem}"),
    };
    for &overload in intrinsic.overloads {
        let ty = match overload {
            Overload::Res => op.result_at(ir, 0).ty(ir),
            Overload::Field(index) => llvm::member_type(ir, op.result_at(ir, 0).ty(ir), index as u64)?,
            Overload::Arg(index) => inputs[index].ty(ir),
        };
        name.push('.');
        mangle(ir, ty, &mut name);
    }
    Some(name)
}

/// The alignment of the address that a masked or matrix access takes.
fn pointer_alignment(ir: &Ir, op: Op) -> Option<u64> {
    let matrix = match op.cast::<llvm::MatrixColumnMajorLoad>(ir) {
        Some(load) => Some(load.res(ir)),
        None => op.cast::<llvm::MatrixColumnMajorStore>(ir).map(|store| store.matrix(ir)),
    };
    match matrix {
        Some(matrix) => Some(llvm::Layout::of(ir, matrix.ty(ir).element_or_self(ir))?.align),
        None => Some(u32::decode(ir, op.attribute(ir, "alignment")?)?.into()),
    }
}
