//! Lowering `vector.print` to calls of the runtime.

use weft_dialects::vector::{Print, Punctuation};
use weft_dialects::{arith, llvm};

use super::strings::c_string;
use super::{LlvmConverter, LlvmTypes};
use crate::prelude::*;

/// Adds the pattern that lowers `vector.print`. It widens integers with ops of `arith`.
pub fn vector_patterns(conversion: Conversion<LlvmTypes>) -> Conversion<LlvmTypes> {
    conversion.pattern(print)
}

/// A function of the runtime that prints a number, and the type that it takes.
#[derive(Clone, Copy)]
struct NumberPrinter {
    function: &'static str,
    parameter: Type,
    is_signed: bool,
}

impl NumberPrinter {
    fn of(cx: &Context, ty: Type) -> Option<Self> {
        let (function, parameter, is_signed) = match *ty.kind(cx) {
            TypeKind::Index | TypeKind::Integer(1..=64, Signedness::Unsigned) => {
                ("printU64", Type::I64, false)
            }
            TypeKind::Integer(width @ 1..=64, _) => ("printI64", Type::I64, width > 1),
            TypeKind::Float(FloatKind::F16) => ("printF16", Type::I16, false),
            TypeKind::Float(FloatKind::BF16) => ("printBF16", Type::I16, false),
            TypeKind::Float(FloatKind::F32) => ("printF32", ty, false),
            TypeKind::Float(FloatKind::F64) => ("printF64", ty, false),
            _ => return None,
        };
        Some(Self { function, parameter, is_signed })
    }

    /// Prints the lowered `value`: a number if `shape` is empty, and else a vector or an array of them.
    fn print(self, rw: &mut Rewriter, value: Value, shape: &[i64]) {
        let Some((&length, inner)) = shape.split_first() else {
            let argument = match value.ty(rw) {
                ty if ty == self.parameter => value,
                ty if ty.is::<AnyFloat>(rw) => llvm::Bitcast::build(rw, value, self.parameter).res(rw),
                _ if self.is_signed => arith::ExtSI::build(rw, value, self.parameter).out(rw),
                _ => arith::ExtUI::build(rw, value, self.parameter).out(rw),
            };
            llvm::Call::external(rw, self.function, &[argument], None);
            return;
        };
        for index in 0..length {
            punctuate(rw, if index == 0 { Punctuation::Open } else { Punctuation::Comma });
            let part = if inner.is_empty() {
                let position = llvm::Constant::integer(rw, Type::I64, index);
                llvm::ExtractElement::build(rw, value, position).res(rw)
            } else {
                llvm::ExtractValue::at(rw, value, &[index])
            };
            weft::with_stack(|| self.print(rw, part, inner));
        }
        punctuate(rw, Punctuation::Close);
    }
}

fn punctuate(rw: &mut Rewriter, punctuation: Punctuation) {
    let function = match punctuation {
        Punctuation::NoPunctuation => return,
        Punctuation::Newline => "printNewline",
        Punctuation::Comma => "printComma",
        Punctuation::Open => "printOpen",
        Punctuation::Close => "printClose",
    };
    llvm::Call::external(rw, function, &[], None);
}

fn print(op: Print, cv: &mut LlvmConverter) -> Option<Rewritten> {
    if let Some(source) = op.source(cv) {
        let (ty, vector) = (source.ty(cv), source.ty(cv).cast::<VectorType>(cv));
        let printer = NumberPrinter::of(cv, ty.element_or_self(cv));
        let Some(printer) = printer.filter(|_| !vector.is_some_and(|vector| vector.is_scalable(cv))) else {
            let reason = format!("the runtime cannot print {}", ty.display(cv));
            return cv.decline(reason);
        };
        // A vector of rank 0 is lowered, and printed, as one of length 1.
        let shape: Shape = vector
            .map_or(&[][..], |vector| if vector.rank(cv) == 0 { &[1] } else { vector.shape(cv) })
            .into();
        let value = cv.value(source);
        printer.print(cv, value, &shape);
    }
    if let Some(text) = op.string_literal(cv) {
        let text = c_string(cv, *op, "vector_print_str", text);
        llvm::Call::external(cv, "printString", &[text], None);
    } else {
        let punctuation = op.punctuation(cv);
        punctuate(cv, punctuation);
    }
    Some(cv.erase_op(op))
}
