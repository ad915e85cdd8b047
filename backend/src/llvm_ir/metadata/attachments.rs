//! The metadata that is attached to instructions and functions.

use weft_dialects::llvm::{self, DereferenceableAttr, Func};
use weft_ir::prelude::*;

use crate::llvm_ir::writer::{Hole, Writer, stored};

impl Writer<'_> {
    /// Writes `, !kind !node` for all that is known about an instruction.
    pub(in crate::llvm_ir) fn attachments(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        if let Some(place) = self.place_of(op) {
            self.put(", !dbg ").place(place);
        }
        for (name, value) in stored(ir, op) {
            let nodes = || value.cast::<ArrayAttr>(ir).map_or(&[][..], |array| array.elements(ir));
            match name {
                "nontemporal" => self.put(", !nontemporal !{i32 1}"),
                "invariant" => self.put(", !invariant.load !{}"),
                "invariantGroup" => self.put(", !invariant.group !{}"),
                "loop_annotation" => self.put(", !llvm.loop ").put(Hole::Node(value)),
                "access_groups" => self.one_or_list(", !llvm.access.group ", nodes()),
                "alias_scopes" if !nodes().is_empty() => self.put(", !alias.scope ").node_list(nodes()),
                "noalias_scopes" if !nodes().is_empty() => self.put(", !noalias ").node_list(nodes()),
                "tbaa" if let [tag] = *nodes() => self.put(", !tbaa ").put(Hole::Node(tag)),
                // With no tag, the access may alias anything, which is always right.
                "tbaa" if nodes().len() > 1 => {
                    let message = "TBAA access tags were not translated, because LLVM IR only supports a single tag per instruction";
                    self.piece.warnings.push(op.warning(ir, message));
                    continue;
                }
                "dereferenceable" if let Some(extent) = value.cast::<DereferenceableAttr>(ir) => {
                    self.put(", !dereferenceable").put_if(extent.may_be_null(ir), "_or_null");
                    self.put(" !{i64 ").put(extent.bytes(ir)).put("}")
                }
                "branch_weights" if let Some(weights @ [_, ..]) = integers(ir, value) => {
                    self.put(", !prof !{!\"branch_weights\", ").i32_list(weights).put("}")
                }
                _ => continue,
            };
        }
        match op.discardable_dictionary(ir).and_then(|all| all.lookup(ir, "llvm.mmra")) {
            Some(tags) => self.relaxations(tags),
            None => self,
        }
    }

    fn relaxations(&mut self, tags: Attribute) -> &mut Self {
        let ir = self.ir;
        let mut tags = tags.cast::<ArrayAttr>(ir).map_or(vec![tags], |array| array.elements(ir).to_vec());
        if !tags.iter().all(|tag| tag.is::<llvm::MmraTagAttr>(ir)) {
            return self.fail("needs #llvm.mmra_tag, or an array of them, for 'llvm.mmra'");
        }
        let text = |tag: llvm::MmraTagAttr| (tag.prefix(ir).bytes(ir), tag.suffix(ir).bytes(ir));
        tags.sort_by_key(|tag| tag.cast(ir).map(text));
        tags.dedup();
        self.one_or_list(", !mmra ", &tags)
    }

    fn one_or_list(&mut self, lead: &str, nodes: &[Attribute]) -> &mut Self {
        match *nodes {
            [] => self,
            [only] => self.put(lead).put(Hole::Node(only)),
            _ => self.put(lead).node_list(nodes),
        }
    }

    pub(super) fn node_list(&mut self, nodes: &[Attribute]) -> &mut Self {
        self.put("!{").list(nodes.iter().copied().map(Hole::Node)).put("}")
    }

    fn i32_list(&mut self, numbers: &[i32]) -> &mut Self {
        self.separated(numbers, |w, &number| _ = w.put("i32 ").put(number))
    }

    /// Writes ` !kind !node` for all that is known about a function.
    pub(in crate::llvm_ir) fn function_metadata(&mut self, function: Func) -> &mut Self {
        let ir = self.ir;
        let is_defined = !function.is_declaration(ir);
        if let Some(subprogram) = self.subprogram.filter(|&node| is_defined || !node.is_definition(ir)) {
            self.put(" !dbg ").put(Hole::Node(*subprogram));
        }
        for (name, value) in stored(ir, *function) {
            match name {
                "function_entry_count" if is_defined => {
                    self.put(" !prof !{!\"function_entry_count\", ").metadata_value(value).put("}")
                }
                "work_group_size_hint" | "reqd_work_group_size" if let Some(sizes) = integers(ir, value) => {
                    self.put(" !").put(name).put(" !{").i32_list(sizes).put("}")
                }
                "intel_reqd_sub_group_size" => {
                    self.put(" !").put(name).put(" !{").metadata_value(value).put("}")
                }
                "vec_type_hint" if let Some(hint) = value.cast::<llvm::VecTypeHintAttr>(ir) => {
                    self.put(" !vec_type_hint !{").put(hint.hint(ir)).put(" undef, ");
                    self.i32_list(&[hint.is_signed(ir).into()]).put("}")
                }
                _ => continue,
            };
        }
        self
    }
}

fn integers(cx: &Context, value: Attribute) -> Option<&[i32]> {
    Some(value.cast::<DenseI32ArrayAttr>(cx)?.elements(cx))
}
