//! LLVM's data layout string, from a `#dlti.dl_spec`.

use weft_dialects::dlti::{DataLayoutSpecAttr, EntryAttr, FunctionPointerAlignmentAttr};
use weft_dialects::llvm;
use weft_ir::prelude::*;

pub(super) fn data_layout(cx: &Context, spec: DataLayoutSpecAttr) -> Result<String> {
    let parts = spec.entries(cx).map(|entry| {
        let message = || format!("has {} in its data layout, which LLVM cannot express", entry.display(cx));
        part(cx, entry).ok_or_else(|| Diagnostic::new(message()))
    });
    let mut parts = parts.collect::<Result<Vec<_>>>()?;
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("-"))
}

/// The text for one entry, which is empty if the entry means nothing to LLVM.
fn part(cx: &Context, entry: EntryAttr) -> Option<String> {
    let value = entry.value(cx);
    let Some(key) = entry.key(cx).cast::<StringAttr>(cx) else {
        return type_part(cx, entry.key(cx).cast::<TypeAttr>(cx)?.value(cx), value);
    };
    let text = || Some(value.cast::<StringAttr>(cx)?.value(cx));
    let numbered = |letter: &str| match value.cast::<IntegerAttr>(cx)?.value(cx) {
        0 => Some(String::new()),
        number => Some(format!("{letter}{number}")),
    };
    match key.value(cx).strip_prefix("dlti.")? {
        "endianness" => Some(if text()? == "big" { "E" } else { "e" }.into()),
        "mangling_mode" => Some(format!("m:{}", text()?)),
        "program_memory_space" => numbered("P"),
        "global_memory_space" => numbered("G"),
        "alloca_memory_space" => numbered("A"),
        "stack_alignment" => numbered("S"),
        "default_memory_space" => Some(String::new()),
        "legal_int_widths" => Some(format!("n{}", joined(value.cast::<DenseI32ArrayAttr>(cx)?.elements(cx)))),
        "function_pointer_alignment" => {
            let rule = value.cast::<FunctionPointerAlignmentAttr>(cx)?;
            let kind = if rule.function_dependent(cx) { "n" } else { "i" };
            Some(if rule.alignment(cx) == 0 {
                String::new()
            } else {
                format!("F{kind}{}", rule.alignment(cx))
            })
        }
        _ => None,
    }
}

fn type_part(cx: &Context, ty: Type, value: Attribute) -> Option<String> {
    const MOST_NUMBERS: usize = 4;
    if ty == Type::INDEX {
        return Some(String::new());
    }
    let numbers = value.cast::<DenseElementsAttr>(cx)?.elements(cx).take(MOST_NUMBERS);
    let mut numbers: Vec<i64> =
        numbers.map(|number| Some(number.cast::<IntegerAttr>(cx)?.value(cx))).collect::<Option<_>>()?;
    let subject = if let Some(pointer) = ty.cast::<llvm::PointerType>(cx) {
        // The width of an index into memory is the pointer's own, unless it is given.
        numbers.extend((numbers.len() == 3).then(|| numbers[0]));
        format!("p{}", pointer.address_space(cx))
    } else {
        numbers.dedup();
        format!("{}{}", if ty.is::<AnyFloat>(cx) { "f" } else { "i" }, ty.bit_width(cx)?)
    };
    Some(format!("{subject}:{}", joined(&numbers)))
}

fn joined(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(":")
}
