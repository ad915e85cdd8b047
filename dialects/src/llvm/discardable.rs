//! The attributes named `llvm.*` that any module, function parameter or result may have.

use weft::AttributeKind;
use weft::prelude::*;

use crate::llvm::*;

/// An attribute of a parameter or result, such as `llvm.noalias`.
pub struct ParameterAttribute {
    /// The name, which is LLVM's after `llvm.`.
    pub name: &'static str,
    value: Payload,
    subject: Subject,
    is_for_results: bool,
}

#[derive(Clone, Copy)]
enum Payload {
    Unit,
    Integer,
    Type,
    Range,
}

#[derive(Clone, Copy)]
enum Subject {
    Any,
    Pointer,
    Integer,
}

macro_rules! parameter_attributes {
    ($($value:ident on $subject:ident: $($both:literal)* ; $($parameter:literal)*,)*) => {
        &[$(
            $(ParameterAttribute {
                name: concat!("llvm.", $both), value: Payload::$value, subject: Subject::$subject, is_for_results: true,
            },)*
            $(ParameterAttribute {
                name: concat!("llvm.", $parameter), value: Payload::$value, subject: Subject::$subject, is_for_results: false,
            },)*
        )*]
    };
}

/// Every attribute of a parameter that LLVM IR has a counterpart of.
// Those after the `;` are not for results.
const PARAMETER_ATTRIBUTES: &[ParameterAttribute] = parameter_attributes! {
    Unit on Pointer: "noalias" "nonnull"; "nest" "nocapture" "nofree" "readnone" "readonly" "writeonly",
    Unit on Integer: "signext" "zeroext";,
    Unit on Any: "inreg" "noundef"; "allocalign" "allocptr" "returned",
    Integer on Pointer: "align" "dereferenceable" "dereferenceable_or_null";,
    Integer on Any: ; "alignstack",
    Type on Pointer: "elementtype"; "byref" "byval" "inalloca" "preallocated" "sret",
    Range on Integer: "range";,
};

impl ParameterAttribute {
    /// The attribute called `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        PARAMETER_ATTRIBUTES.iter().find(|known| known.name == name)
    }

    /// Checks that `value` is of the kind that this attribute holds.
    pub fn check_value(&self, cx: &Context, value: Attribute) -> Result {
        let (fits, expected) = match self.value {
            Payload::Unit => (*value.kind(cx) == AttributeKind::Unit, "a unit attribute"),
            Payload::Integer => (value.is::<IntegerAttr>(cx), "an integer"),
            Payload::Type => (value.is::<TypeAttr>(cx), "a type"),
            Payload::Range => (value.is::<ConstantRangeAttr>(cx), "a #llvm.constant_range"),
        };
        ensure!(fits, "needs {expected} for '{}'", self.name);
        Ok(())
    }
}

pub(super) fn verify_in_signature(
    ir: &Ir,
    ty: Type,
    is_result: bool,
    (name, value): NamedAttribute,
) -> Result {
    let name = name.value(ir);
    let Some(known) = ParameterAttribute::named(name) else { return Ok(()) };
    ensure!(!is_result || known.is_for_results, "cannot have '{name}' on a result");
    known.check_value(ir, value)?;
    // A type of another dialect may yet be lowered to one that fits.
    if ty.is_opaque(ir) || !is_compatible(ir, ty) {
        return Ok(());
    }
    let fits = match (known.subject, value.cast::<ConstantRangeAttr>(ir)) {
        (_, Some(range)) => range.lower(ir).ty(ir) == ty.element_or_self(ir),
        (Subject::Any, _) => true,
        (Subject::Pointer, _) => ty.is::<Pointer>(ir),
        (Subject::Integer, _) => ty.is::<IntegerType>(ir),
    };
    ensure!(fits, "cannot have '{name}' on a value of type {}", ty.display(ir));
    Ok(())
}

pub(super) fn verify_on_op(_: Op, ir: &Ir, (name, value): NamedAttribute) -> Result {
    if name.value(ir) != "llvm.data_layout" {
        return Ok(());
    }
    let layout = value
        .cast::<StringAttr>(ir)
        .ok_or_else(|| Diagnostic::new("needs a string for 'llvm.data_layout'"))?;
    let mut entries = layout.value(ir).split_terminator('-');
    entries.try_for_each(|entry| {
        ensure!(is_layout_entry(entry), "has '{entry}' in its data layout, which LLVM cannot read");
        Ok(())
    })
}

fn is_layout_entry(entry: &str) -> bool {
    let rest = entry.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let are_numbers = |text: &str| text.split(':').all(|number| number.parse::<u32>().is_ok());
    match &entry[..entry.len() - rest.len()] {
        "e" | "E" => rest.is_empty(),
        "m" => matches!(rest.as_bytes(), [b':', b'e' | b'l' | b'm' | b'o' | b'x' | b'w' | b'a']),
        "S" | "P" | "A" | "G" | "Fi" | "Fn" | "n" | "s" => are_numbers(rest),
        "i" | "f" | "v" => rest.contains(':') && are_numbers(rest),
        "a" | "ni" | "p" | "pu" | "pe" | "pue" | "peu" => {
            rest.contains(':') && are_numbers(rest.trim_start_matches(':'))
        }
        _ => false,
    }
}
