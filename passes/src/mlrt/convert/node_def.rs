//! Describing an op as TensorFlow's `NodeDef` message, in protobuf text.

use std::fmt::{Display, Write};

use weft::{AttributeKind, LocationKind, with_stack};
use weft_dialects::{tf, tf_type};

use super::tensor_proto::DataType;
use crate::mlrt::op_keys::OP_KEY;
use crate::prelude::*;

/// The description of `op`, which holds all that its kernel needs. An op that has no `key` is a batch.
pub(super) fn of(ir: &Ir, op: Op, key: Option<i32>) -> Result<StringAttr> {
    let kind = tf::op_name(ir, op).unwrap_or_default();
    let mut name = located_name(ir, op.location(ir)).unwrap_or_else(|| kind.into()).replace(':', "/");
    name.extend(key.map(|key| format!("_{key}")));
    let mut writer = Writer { ir, op, keeps_function_names: key.is_none(), text: String::new(), depth: 0 };
    writer.string("name", name.as_bytes());
    writer.string("op", if is_idle_cast(ir, op) { "Identity" } else { kind }.as_bytes());
    (0..op.operands(ir).len()).for_each(|_| writer.string("input", b""));
    let device = op.attribute(ir, "device").and_then(|device| device.cast::<StringAttr>(ir));
    if let Some(device) = device.map(|device| device.bytes(ir)).filter(|device| !device.is_empty()) {
        writer.string("device", device);
    }
    writer.entries(&attributes(ir, op))?;
    Ok(StringAttr::get(ir, &writer.text))
}

fn located_name(ir: &Ir, location: Location) -> Option<String> {
    let name = |location: Location| match location.kind(ir) {
        LocationKind::Name(name, _) => Some(name.value(ir)),
        _ => None,
    };
    match location.kind(ir) {
        LocationKind::Name(name, _) => Some(name.value(ir).into()),
        LocationKind::Fused(parts, _) => Some(parts.into_iter().filter_map(name).collect::<String>()),
        _ => None,
    }
    .filter(|name| !name.is_empty())
}

fn is_idle_cast(ir: &Ir, op: Op) -> bool {
    let element = |ty: Type| ty.element_or_self(ir);
    tf::op_name(ir, op) == Some("Cast")
        && op.operand_types(ir).map(element).eq(op.result_types(ir).map(element))
        && op.attribute(ir, "Truncate").is_none_or(|flag| flag == BoolAttr::get(ir, false).into())
}

/// The attributes to describe, sorted by name: those written, and those that the types imply.
fn attributes(ir: &Ir, op: Op) -> Vec<(&str, Attribute)> {
    let unregistered = op.unregistered_properties(ir).and_then(|all| all.cast::<DictionaryAttr>(ir));
    let named = unregistered.iter().flat_map(|all| all.entries(ir)).chain(op.discardable_attributes(ir));
    let mut all: Vec<(&str, Attribute)> = named.map(|&(name, value)| (name.value(ir), value)).collect();
    all.extend(op.properties(ir).map(|(name, value)| -> (&str, _) { (name, value) }));
    all.extend(derived_attributes(ir, op).into_iter().map(|(name, value)| -> (&str, _) { (name, value) }));
    all.retain(|(name, _)| !matches!(*name, "name" | "device" | OP_KEY) && !name.ends_with("SegmentSizes"));
    all.sort_by_key(|entry| entry.0);
    all.dedup_by_key(|entry| entry.0);
    all
}

fn derived_attributes(ir: &Ir, op: Op) -> Vec<(&'static str, Attribute)> {
    let element = |ty: Option<Type>| Some(TypeAttr::get(ir, ty?.element_or_self(ir)).into());
    let (input, output) = (element(op.operand_types(ir).next()), element(op.result_types(ir).next()));
    let count = |count: usize| Some(IntegerAttr::get(ir, Type::I64, count as i64).into());
    let (inputs, outputs) = (op.operands(ir).len(), op.results(ir).len());
    let derived = match tf::op_name(ir, op).unwrap_or_default() {
        "Cast" if !is_idle_cast(ir, op) => vec![("SrcT", input), ("DstT", output)],
        "Shape" | "Size" | "VariableShape" => vec![("out_type", output)],
        "ArgMax" | "ArgMin" => vec![("T", input), ("output_type", output)],
        "AddN" | "Pack" => vec![("T", input), ("N", count(inputs))],
        "ConcatV2" => vec![("T", input), ("N", count(inputs.saturating_sub(1)))],
        "Split" | "SplitV" => vec![("T", output), ("num_split", count(outputs))],
        "Unpack" => vec![("T", output), ("num", count(outputs))],
        "Select" | "SelectV2" | "Fill" | "OneHot" => vec![("T", output)],
        "ReadVariableOp" | "ResourceGather" => vec![("dtype", output)],
        "TensorListGetItem" | "TensorListStack" => vec![("element_dtype", output)],
        _ => vec![("T", input)],
    };
    derived.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

struct Writer<'a> {
    ir: &'a Ir,
    op: Op,
    keeps_function_names: bool,
    text: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, content: impl Display) {
        writeln!(self.text, "{:indent$}{content}", "", indent = 2 * self.depth)
            .expect("a string takes any text");
    }

    fn field(&mut self, name: &str, value: impl Display) {
        self.line(format_args!("{name}: {value}"));
    }

    fn string(&mut self, name: &str, bytes: &[u8]) {
        self.field(name, format_args!("\"{}\"", bytes.escape_ascii()));
    }

    fn message(&mut self, name: &str, fields: impl FnOnce(&mut Self) -> Result) -> Result {
        self.line(format_args!("{name} {{"));
        self.depth += 1;
        with_stack(|| fields(self))?;
        self.depth -= 1;
        self.line("}");
        Ok(())
    }

    /// Writes an `attr` map. An entry `f.x` goes into the map of the function `f`.
    fn entries(&mut self, entries: &[(&str, Attribute)]) -> Result {
        let ir = self.ir;
        let is_function =
            |name: &str| entries.iter().any(|entry| entry.0 == name && entry.1.is::<SymbolRefAttr>(ir));
        for &(name, value) in entries {
            if name.split_once('.').is_some_and(|(owner, _)| is_function(owner)) {
                continue;
            }
            let inner = entries
                .iter()
                .filter_map(|&(other, value)| Some((other.strip_prefix(name)?.strip_prefix('.')?, value)));
            let inner: Vec<_> = if value.is::<SymbolRefAttr>(ir) { inner.collect() } else { Vec::new() };
            self.message("attr", |writer| {
                writer.string("key", name.as_bytes());
                writer.message("value", |writer| writer.value(name, value, &inner))
            })?;
        }
        Ok(())
    }

    fn value(&mut self, name: &str, value: Attribute, inner: &[(&str, Attribute)]) -> Result {
        match value.kind(self.ir) {
            AttributeKind::Array(elements) => self.message("list", |writer| {
                elements.iter().try_for_each(|&element| writer.single(name, element, &[]))
            }),
            AttributeKind::I32Array(numbers) => self.integers(numbers.iter().copied().map(i64::from)),
            AttributeKind::I64Array(numbers) => self.integers(numbers.iter().copied()),
            _ => self.single(name, value, inner),
        }
    }

    fn integers(&mut self, numbers: impl Iterator<Item = i64>) -> Result {
        self.message("list", |writer| {
            numbers.for_each(|number| writer.field("i", number));
            Ok(())
        })
    }

    fn single(&mut self, name: &str, value: Attribute, inner: &[(&str, Attribute)]) -> Result {
        let ir = self.ir;
        if let Some(flag) = value.cast::<BoolAttr>(ir) {
            self.field("b", flag.value(ir));
        } else if let Some(number) = value.cast::<IntegerAttr>(ir).and_then(|number| number.to_i64(ir)) {
            self.field("i", number);
        } else if let Some(number) = value.cast::<FloatAttr>(ir) {
            self.field("f", number.value(ir) as f32);
        } else if let Some(text) = value.cast::<StringAttr>(ir) {
            self.string("s", text.bytes(ir));
        } else if let Some(ty) = value.cast::<TypeAttr>(ir) {
            self.field("type", format_args!("DT_{}", DataType::of(ir, ty.value(ir))?.name));
        } else if let Some(shape) = value.cast::<tf_type::ShapeAttr>(ir) {
            self.shape("shape", shape.is_ranked(ir).then(|| shape.sizes(ir)))?;
        } else if let Some(symbol) = value.cast::<FlatSymbolRefAttr>(ir) {
            self.message("func", |writer| {
                writer.string("name", writer.function_name(symbol).as_bytes());
                writer.entries(inner)
            })?;
        } else if let Some(ty) = value.ty(ir).filter(|_| value.is::<ElementsAttr>(ir)) {
            self.message("tensor", |writer| writer.tensor(value, ty))?;
        } else {
            ensure!(value == Attribute::unit(ir), "has the attribute '{name}', which a NodeDef cannot hold");
            self.field("b", true);
        }
        Ok(())
    }

    fn shape(&mut self, name: &str, sizes: Option<&[i64]>) -> Result {
        self.message(name, |writer| {
            if sizes.is_none() {
                writer.field("unknown_rank", true);
            }
            sizes.unwrap_or_default().iter().try_for_each(|&size| {
                writer.message("dim", |writer| {
                    writer.field("size", size.max(-1));
                    Ok(())
                })
            })
        })
    }

    fn tensor(&mut self, value: Attribute, ty: Type) -> Result {
        let ir = self.ir;
        self.field("dtype", format_args!("DT_{}", DataType::of(ir, ty.element_or_self(ir))?.name));
        self.shape("tensor_shape", ty.ranked_shape(ir))?;
        match (value.kind(ir), value.cast::<DenseElementsAttr>(ir)) {
            (AttributeKind::DenseStrings(_, strings), _) => {
                strings.iter().for_each(|text| self.string("string_val", text))
            }
            (_, Some(dense)) => {
                let copies = if dense.splat(ir).is_some() { ty.element_count(ir).unwrap_or(0) } else { 1 };
                ensure!(
                    copies <= MAX_SPLAT_ELEMENTS,
                    "has an attribute of {copies} elements, which is too many"
                );
                self.string("tensor_content", &dense.bytes(ir).repeat(copies as usize));
            }
            _ => return Err(Diagnostic::new("has a constant that is not dense, which is not supported")),
        }
        Ok(())
    }

    /// The name that the function had in its graph: TensorFlow's importer adds one digit to each.
    fn function_name(&self, symbol: FlatSymbolRefAttr) -> String {
        let ir = self.ir;
        let mut name = symbol.name(ir).value(ir).to_owned();
        if self.keeps_function_names {
            return name;
        }
        name.pop();
        let original =
            self.op.lookup_symbol(ir, symbol).and_then(|func| func.attribute(ir, "tf._original_func_name"));
        original.and_then(|name| name.cast::<StringAttr>(ir)).map_or(name, |name| name.value(ir).into())
    }
}

/// A tensor in an attribute is written out whole, so a short splat could ask for any amount of memory.
const MAX_SPLAT_ELEMENTS: u64 = 1 << 24;
