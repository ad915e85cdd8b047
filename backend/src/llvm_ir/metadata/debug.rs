//! Debug info: nodes and records.

use weft_dialects::llvm::{self, DIExpressionAttr, DISubprogramAttr};
use weft_ir::AttributeKind;
use weft_ir::declare::{Param, Property};
use weft_ir::prelude::*;

use super::places::fitting_column;
use super::{parameter, parameters};
use crate::llvm_ir::writer::{Typed, Writer};

/// Each kind of node, LLVM's name for it, and the fields that LLVM needs even when they are empty.
const KINDS: [(&str, &str, &[&str]); 20] = [
    ("basic_type", "DIBasicType", &[]),
    ("common_block", "DICommonBlock", &[]),
    ("compile_unit", "DICompileUnit", &[]),
    ("composite_type", "DICompositeType", &[]),
    ("derived_type", "DIDerivedType", &["baseType: null"]),
    ("file", "DIFile", &[]),
    ("generic_subrange", "DIGenericSubrange", &[]),
    ("global_variable", "DIGlobalVariable", &[]),
    ("global_variable_expression", "DIGlobalVariableExpression", &["expr: !DIExpression()"]),
    ("imported_entity", "DIImportedEntity", &[]),
    ("label", "DILabel", &["name: \"\"", "file: null"]),
    ("lexical_block", "DILexicalBlock", &[]),
    ("lexical_block_file", "DILexicalBlockFile", &[]),
    ("local_variable", "DILocalVariable", &[]),
    ("module", "DIModule", &["scope: null", "name: \"\""]),
    ("namespace", "DINamespace", &["scope: null"]),
    ("string_type", "DIStringType", &[]),
    ("subprogram", "DISubprogram", &[]),
    ("subrange", "DISubrange", &[]),
    ("subroutine_type", "DISubroutineType", &["types: !{}"]),
];

/// LLVM's name for a field; `None` for one that only gives a node its identity.
fn field_name(kind: &str, name: &'static str) -> Option<&'static str> {
    Some(match name {
        "id" | "recId" | "isRecSelf" => return None,
        "name" if kind == "file" => "filename",
        "sizeInBits" => "size",
        "alignInBits" => "align",
        "offsetInBits" => "offset",
        "sourceLanguage" => "language",
        "callingConvention" => "cc",
        "compileUnit" => "unit",
        "subprogramFlags" => "spFlags",
        "isLocalToUnit" => "isLocal",
        "isDefined" => "isDefinition",
        "stringLengthExp" => "stringLengthExpression",
        "stringLocationExp" => "stringLocationExpression",
        "decl" => "declaration",
        _ => name,
    })
}

/// The kinds of node that mean nothing without a DWARF tag.
const TAGGED: [&str; 3] = ["composite_type", "derived_type", "imported_entity"];
/// The fields that have fewer bits in LLVM than in the dialect.
const NARROW: [(&str, u32); 2] = [("arg", u16::BITS), ("align", u32::BITS)];

fn is_distinct(cx: &Context, kind: &str, node: Attribute) -> bool {
    const RECORDS: [&str; 4] =
        ["DW_TAG_class_type", "DW_TAG_enumeration_type", "DW_TAG_structure_type", "DW_TAG_union_type"];
    match kind {
        "compile_unit" | "global_variable" | "lexical_block" | "lexical_block_file" => true,
        _ if let Some(subprogram) = node.cast::<DISubprogramAttr>(cx) => subprogram.is_definition(cx),
        _ => node
            .cast::<llvm::DICompositeTypeAttr>(cx)
            .and_then(|ty| ty.tag(cx))
            .is_some_and(|tag| RECORDS.contains(&tag.value(cx))),
    }
}

/// The ids that `node` shares with the other attributes of its node, and whether it is only a stub.
pub(super) fn identity(cx: &Context, node: Attribute) -> ([Option<Attribute>; 2], bool) {
    if llvm::DINode::decode(cx, node).is_none() {
        return ([None; 2], false);
    }
    let is_stub = parameter(cx, node, "isRecSelf").and_then(|flag| bool::decode(cx, flag)) == Some(true);
    (["id", "recId"].map(|name| parameter(cx, node, name)), is_stub)
}

/// The variables of the globals among `ops`, by the id of the compile unit that their scope is in.
pub(super) fn globals_by_unit(ir: &Ir, ops: &[Op]) -> Map<Attribute, Vec<Attribute>> {
    let mut globals = Map::<_, Vec<_>>::default();
    let lists = ops.iter().filter_map(|op| op.cast::<llvm::Global>(ir)?.dbg_exprs(ir));
    for &variable in lists.flat_map(|list| list.elements(ir)) {
        let outer = |&node: &Attribute| {
            ["var", "compileUnit", "scope"].into_iter().find_map(|name| parameter(ir, node, name))
        };
        let unit = std::iter::successors(Some(variable), outer)
            .find_map(|node| node.cast::<llvm::DICompileUnitAttr>(ir));
        unit.into_iter().for_each(|unit| globals.entry(unit.id(ir)).or_default().push(variable));
    }
    globals
}

impl Writer<'_> {
    /// Writes the record for a `dbg.*` op. LLVM has none without a place.
    pub(in crate::llvm_ir) fn debug_record(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        let Some(place) = self.place_of(op) else { return self };
        self.put("    #dbg_").put(&op.def(ir).name["llvm.intr.dbg.".len()..]).put("(");
        op.operands(ir).for_each(|value| _ = self.put(Typed(value)).put(", "));
        for value in ["varInfo", "locationExpr", "label"]
            .into_iter()
            .filter_map(|name| op.def(ir).slot(name).and(op.attribute(ir, name)))
        {
            self.metadata_value(value).put(", ");
        }
        self.place(place).put(")\n")
    }

    pub(super) fn debug_expression(&mut self, expression: DIExpressionAttr) -> &mut Self {
        let ir = self.ir;
        let steps =
            expression.operations(ir).iter().filter_map(|step| step.cast::<llvm::DIExpressionElemAttr>(ir));
        let words =
            steps.flat_map(|step| [*step.opcode(ir)].into_iter().chain(step.arguments(ir).iter().copied()));
        self.put("!DIExpression(").separated(words, |w, word| w.bare(word)).put(")")
    }

    /// Writes a DWARF name or an unsigned number.
    fn bare(&mut self, word: Attribute) {
        let ir = self.ir;
        match word.cast::<IntegerAttr>(ir) {
            Some(number) => {
                self.put(number.value(ir) as u64 & u64::MAX >> (64 - number.width(ir).clamp(1, 64)))
            }
            None => self.list(word.cast::<StringAttr>(ir).map(|name| name.value(ir))),
        };
    }

    pub(super) fn debug_node(&mut self, node: Attribute, globals: &[Attribute]) -> &mut Self {
        let ir = self.ir;
        let kind = node.item(ir).and_then(|item| item.def.name.strip_prefix("llvm.di_"));
        let Some(&(kind, llvm_name, needed)) = KINDS.iter().find(|entry| Some(entry.0) == kind) else {
            return self.fail(format_args!("has {} in its debug info, which is no node", node.display(ir)));
        };
        if TAGGED.contains(&kind) && parameter(ir, node, "tag").is_none() {
            return self.fail(format_args!("has a #llvm.di_{kind} with no 'tag' in its debug info"));
        }
        self.put_if(is_distinct(ir, kind, node), "distinct ").put("!").put(llvm_name).put("(");
        let mut gap = "";
        for (name, param) in
            parameters(ir, node).filter_map(|(name, param)| Some((field_name(kind, name)?, param)))
        {
            let when_empty = needed.iter().find(|field| field.split(':').next() == Some(name));
            match param {
                &Param::Attribute(value)
                    if kind == "global_variable" && value == *StringAttr::get(ir, "") =>
                {
                    continue;
                }
                &Param::Attribute(value) => self.put(gap).put(name).put(": ").debug_field(kind, name, value),
                Param::Attributes(nodes) if !nodes.is_empty() => {
                    self.put(gap).put(name).put(": ").tuple(nodes.iter().copied())
                }
                _ if let Some(&field) = when_empty => self.put(gap).put(field),
                _ => continue,
            };
            gap = ", ";
        }
        // The attribute has no flags, and LLVM takes a variable among types only as a static member.
        let tag = node.cast::<llvm::DIDerivedTypeAttr>(ir).and_then(|member| member.tag(ir));
        self.put_if(tag.is_some_and(|tag| tag.value(ir) == "DW_TAG_variable"), ", flags: DIFlagStaticMember");
        if !globals.is_empty() {
            self.put(", globals: ").node_list(globals);
        }
        self.put(")")
    }

    /// Writes the bound `name` of a subrange.
    fn bound(&mut self, name: &str, value: Attribute) -> &mut Self {
        let ir = self.ir;
        match value.kind(ir) {
            AttributeKind::Integer(ty, number)
                if *ty != Type::I1
                    && let Ok(number) = i64::try_from(number.to_big()) =>
            {
                self.put(number)
            }
            _ if value.is::<DIExpressionAttr>(ir) || llvm::DIVariable::decode(ir, value).is_some() => {
                self.metadata_value(value)
            }
            _ => self.fail(format_args!(
                "needs an i64, a variable or an expression as the '{name}' of a subrange"
            )),
        }
    }

    fn debug_field(&mut self, kind: &str, name: &str, value: Attribute) -> &mut Self {
        let ir = self.ir;
        let number = value.cast::<IntegerAttr>(ir).filter(|number| number.ty(ir) != Type::I1);
        let bits = NARROW.iter().find(|field| field.0 == name).map(|field| field.1);
        match value.kind(ir) {
            _ if kind.ends_with("subrange") => return self.bound(name, value),
            _ if let Some(column) = number.filter(|_| name == "column") => {
                return self.put(fitting_column(column.value(ir) as u32));
            }
            _ if let Some((number, bits)) = number.zip(bits)
                && number.width(ir) > bits
                && number.value(ir) >> bits != 0 =>
            {
                return self.fail(format_args!("has an '{name}' of more than {bits} bits in its debug info"));
            }
            AttributeKind::Integer(Type::I1, _) => {
                return self.put(if bool::decode(ir, value) == Some(true) { "true" } else { "false" });
            }
            AttributeKind::Integer(..) => self.bare(value),
            AttributeKind::String(..) if ["tag", "encoding", "language", "cc"].contains(&name) => {
                self.bare(value)
            }
            AttributeKind::String(..) => _ = self.list(value.cast::<StringAttr>(ir)),
            _ => _ = self.metadata_value(value),
        }
        self
    }
}
