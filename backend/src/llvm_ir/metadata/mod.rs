//! The numbered metadata nodes, and the named lists at the end of the file.

mod attachments;
mod debug;
mod loops;
mod module;
mod places;

use std::collections::VecDeque;

use weft_dialects::llvm::{self, DICompileUnitAttr};
use weft_ir::AttributeKind;
use weft_ir::declare::Param;
use weft_ir::prelude::*;

use self::places::Place;
pub(super) use self::places::Places;
use super::constants::Constant;
use super::writer::{Hole, Piece, Shared, SymbolRef, Writer};

/// Numbers the nodes that the text refers to, and then writes them.
pub(super) struct Metadata<'a> {
    shared: &'a Shared<'a>,
    numbers: Map<Attribute, u32>,
    /// The number for each id that several attributes of one node share, by their kind.
    shared_ids: Map<(&'static str, Attribute), u32>,
    /// For each node, whether an attribute that describes it was seen, and not only a stub.
    is_described: Vec<bool>,
    unwritten: VecDeque<(u32, Attribute)>,
    /// The global variables of each compile unit, by the unit's id.
    globals: Map<Attribute, Vec<Attribute>>,
    /// The numbers of the tagged blocks.
    labels: Map<Block, u32>,
}

impl<'a> Metadata<'a> {
    pub fn new(shared: &'a Shared<'a>, module_level: &[Op], pieces: &[Piece]) -> Self {
        let (numbers, shared_ids, is_described, unwritten) = Default::default();
        let globals = debug::globals_by_unit(shared.ir, module_level);
        let labels = pieces.iter().flat_map(|piece| piece.labels.iter().copied()).collect();
        Self { shared, numbers, shared_ids, is_described, unwritten, globals, labels }
    }

    /// Takes the text of `piece`, with its holes filled.
    pub fn fill(&mut self, piece: &mut Piece) -> Vec<u8> {
        piece.fill(|hole, text| {
            let (sigil, number) = match hole {
                Hole::Node(node) => ("!", self.number(node)),
                Hole::Label(block) => ("%", self.labels[&block]),
            };
            text.extend(sigil.bytes().chain(itoa::Buffer::new().format(number).bytes()));
        })
    }

    fn number(&mut self, node: Attribute) -> u32 {
        if let Some(&number) = self.numbers.get(&node) {
            return number;
        }
        let (ids, is_stub) = debug::identity(self.shared.ir, node);
        let kind = node.item(self.shared.ir).map_or("", |item| item.def.name);
        let ids = ids.into_iter().flatten().map(|id| (kind, id));
        let known = ids.clone().find_map(|id| self.shared_ids.get(&id).copied());
        let number = known.unwrap_or_else(|| {
            self.is_described.push(false);
            self.is_described.len() as u32 - 1
        });
        self.numbers.insert(node, number);
        self.shared_ids.extend(ids.map(|id| (id, number)));
        if !is_stub && !std::mem::replace(&mut self.is_described[number as usize], true) {
            self.unwritten.push_back((number, node));
        }
        number
    }

    /// Writes every node, and the named lists that the module and `module_level` ask for.
    pub fn finish(mut self, module_level: &[Op]) -> Result<Piece> {
        let (ir, mut w) = (self.shared.ir, Writer::new(self.shared));
        let (mut units, mut nodes) = (Vec::new(), Vec::new());
        // These are the only nodes that a named list refers to, so the lists' own numbers can come last.
        let call_graphs = module::module_flags(ir, module_level).map(|flag| flag.value(ir));
        call_graphs.filter(|value| value.is::<ArrayAttr>(ir)).for_each(|graph| _ = self.number(graph));
        while let Some((number, node)) = self.unwritten.pop_front() {
            let unit = node.cast::<DICompileUnitAttr>(ir);
            units.extend(unit.map(|_| number));
            let globals = unit.and_then(|unit| self.globals.get(&unit.id(ir)));
            w.put("!").put(number).put(" = ").node(node, globals.map_or(&[], Vec::as_slice)).put("\n");
            nodes.extend(self.fill(&mut w.piece));
        }
        ensure!(!self.is_described.contains(&false), "has debug info with a 'recId' that nothing defines");
        w.named_metadata(module_level, &units, self.is_described.len() as u32);
        w.piece.text = [self.fill(&mut w.piece), nodes].concat();
        w.check(self.shared.module).map(|()| w.piece)
    }
}

/// The parameters of a dialect's attribute, by name.
fn parameters(cx: &Context, node: Attribute) -> impl Iterator<Item = (&'static str, &Param)> {
    node.item(cx)
        .into_iter()
        .flat_map(|item| item.def.params.iter().map(|field| field.name).zip(&item.params))
}

/// The parameter `name` of a dialect's attribute, if it is there and is an attribute.
fn parameter(cx: &Context, node: Attribute, name: &str) -> Option<Attribute> {
    if let Param::Attribute(value) = parameters(cx, node).find(|entry| entry.0 == name)?.1 {
        Some(*value)
    } else {
        None
    }
}

impl Writer<'_> {
    /// Writes the node that an attribute stands for. `globals` are those of a compile unit.
    fn node(&mut self, node: Attribute, globals: &[Attribute]) -> &mut Self {
        let ir = self.ir;
        let values = || {
            parameters(ir, node)
                .filter_map(|entry| if let Param::Attribute(value) = entry.1 { Some(*value) } else { None })
        };
        match node.item(ir).map_or("", |item| item.def.name) {
            "llvm.access_group" => self.put("distinct !{}"),
            "llvm.alias_scope" | "llvm.alias_scope_domain"
                if values().next().is_some_and(|id| !id.is::<StringAttr>(ir)) =>
            {
                self.put("distinct ").tuple([node].into_iter().chain(values().skip(1)))
            }
            "llvm.tbaa_root" if values().next().is_none() => self.put("distinct ").tuple([node]),
            "llvm.alias_scope"
            | "llvm.alias_scope_domain"
            | "llvm.tbaa_root"
            | "llvm.mmra_tag"
            | "llvm.di_annotation" => self.tuple(values()),
            _ if let Some(tag) = node.cast::<llvm::TbaaTagAttr>(ir) => {
                let mark = tag.is_constant(ir).then(|| *IntegerAttr::get(ir, Type::I64, 1));
                self.tuple(values().take(3).chain(mark))
            }
            _ if let Some(ty) = node.cast::<llvm::TbaaTypeAttr>(ir) => {
                let members = ty
                    .members(ir)
                    .iter()
                    .flat_map(|&member| ["descriptor", "offset"].map(|name| parameter(ir, member, name)));
                self.tuple(values().chain(members.flatten()))
            }
            _ if let Some(place) = Place::from_node(ir, node) => self.place(place),
            _ if let Some(calls) = node.cast(ir) => self.call_graph(calls),
            _ if let Some(annotation) = node.cast(ir) => self.loop_node(annotation),
            _ => self.debug_node(node, globals),
        }
    }

    fn tuple(&mut self, values: impl IntoIterator<Item = Attribute>) -> &mut Self {
        self.put("!{").separated(values, |w, value| _ = w.metadata_value(value)).put("}")
    }

    /// Writes a string, a number, a function or a reference to a node, as a member of a tuple.
    fn metadata_value(&mut self, value: Attribute) -> &mut Self {
        let ir = self.ir;
        match *value.kind(ir) {
            AttributeKind::String(..) if let Some(text) = value.cast::<StringAttr>(ir) => {
                self.put("!").put(text)
            }
            AttributeKind::Integer(ty, _) | AttributeKind::Float(ty, _) => {
                self.put(ty).put(" ").constant(&Constant::Attribute(value), ty)
            }
            AttributeKind::SymbolRef(name, _)
                if self.shared.module.symbol(ir, name).is_some_and(|op| op.is::<llvm::Func>(ir)) =>
            {
                self.put("ptr ").put(SymbolRef(name))
            }
            AttributeKind::SymbolRef(..) => self.put("null"),
            _ if value.is::<llvm::DINullTypeAttr>(ir) => self.put("null"),
            _ if let Some(expression) = value.cast(ir) => self.debug_expression(expression),
            _ => self.put(Hole::Node(value)),
        }
    }
}
