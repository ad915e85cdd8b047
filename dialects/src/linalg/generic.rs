//! The structured op that spells out its maps and its block.

use weft::declare::Property;
use weft::prelude::*;

use super::canonical::*;
use super::structured::buffer_effects;
use super::syntax::{parse_operands, print_operands};
use super::{Structured, StructuredOp, Yield};

/// The properties that the custom form puts first, sorted.
const LEADING: [&str; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];

/// Whether the steps of a loop are independent.
#[enumeration(attribute = "linalg.iterator_type")]
pub enum IteratorType {
    /// They may run in any order, or at once.
    Parallel,
    /// They accumulate into the same output element.
    Reduction,
}

/// Runs its block at each point of a grid, on the elements that its indexing maps pick.
#[op(name = "linalg.generic", implements(Structured, Effects, Speculation), syntax, names, verify)]
#[canonicalize(skip_casts, erase_identity, erase_empty_grid)]
#[traits(RecursiveMemoryEffects, ImplicitTerminator<Yield>)]
#[build(inputs, outputs, indexing_maps, iterator_types, result_tensors)]
pub struct Generic {
    inputs: Variadic<Operand>,
    outputs: Variadic<Operand<AnyShaped>>,
    /// An affine map for each operand.
    indexing_maps: ArrayAttr,
    /// An [`IteratorType`] for each loop.
    iterator_types: ArrayAttr,
    doc: Option<StringAttr>,
    library_call: Option<StringAttr>,
    result_tensors: Variadic<OpResult<TensorType>>,
    #[blocks(1)]
    body_region: Region,
}

impl Generic {
    /// The kind of each loop.
    pub fn iterators(self, ir: &Ir) -> Vec<IteratorType> {
        self.iterator_types(ir)
            .elements(ir)
            .iter()
            .filter_map(|&kind| IteratorType::decode(ir, kind))
            .collect()
    }
}

impl Structured for Generic {
    fn loop_count(self, ir: &Ir) -> usize {
        self.iterator_types(ir).elements(ir).len()
    }

    fn maps(self, ir: &Ir) -> Vec<AffineMap> {
        let maps = self.indexing_maps(ir).elements(ir).iter().filter_map(|map| map.cast::<AffineMapAttr>(ir));
        maps.map(|map| map.value(ir).clone()).collect()
    }
}

impl Effects for Generic {
    fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
        buffer_effects(ir, *self)
    }
}

impl Speculation for Generic {
    fn is_safe_to_speculate(self, ir: &Ir) -> bool {
        !self.operand_types(ir).any(|ty| ty.is::<AnyMemRef>(ir))
    }
}

impl Verify for Generic {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.iterators(ir).len() == self.loop_count(ir), "needs iterator types in 'iterator_types'");
        ensure!(
            self.indexing_maps(ir).elements(ir).iter().all(|map| map.is::<AffineMapAttr>(ir)),
            "needs affine maps in 'indexing_maps'"
        );
        Ok(())
    }
}

impl NameResults for Generic {
    fn name_results(self, ir: &Ir, names: &mut Names) {
        let (body, inputs) = (self.cast::<StructuredOp>(ir).map(|op| op.body(ir)), self.inputs_range(ir));
        for (index, argument) in body.into_iter().flat_map(|body| body.arguments(ir)).enumerate() {
            names.set(argument, if inputs.contains(&index) { "in" } else { "out" });
        }
    }
}

impl Syntax for Generic {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let (leading, cx) = (p.attribute()?, p.context());
        let leading =
            leading.cast::<DictionaryAttr>(cx).ok_or_else(|| Diagnostic::new("expected a dictionary"))?;
        leading.entries(cx).iter().for_each(|&entry| state.set_entry(cx, entry));
        if let Some(kinds) = state.get(cx, "iterator_types").and_then(|kinds| kinds.cast::<ArrayAttr>(cx)) {
            let named = |kind: Attribute| IteratorType::from_name(kind.cast::<StringAttr>(cx)?.value(cx));
            let encoded = |&kind: &Attribute| named(kind).map_or(kind, |kind| IteratorType::encode(cx, kind));
            state.set(cx, "iterator_types", ArrayAttr::get(cx, kinds.elements(cx).iter().map(encoded)));
        }
        p.attr_dict(state)?;
        parse_operands(p, state)?;
        if p.eat("attrs") {
            p.expect("=")?;
            p.attr_dict(state)?;
        }
        state.regions.push(p.region(&[])?);
        state.result_types = p.optional_arrow_types()?;
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let kinds =
            ArrayAttr::get(ir, self.iterators(ir).into_iter().map(|kind| StringAttr::get(ir, kind.name())));
        let value = |name| if name == "iterator_types" { Some(*kinds) } else { self.attribute(ir, name) };
        p.put(" ").entries(LEADING.into_iter().filter_map(|name| Some((name.as_bytes(), value(name)?))));
        print_operands(p, ir, *self);
        if let Some(attributes) = self.discardable_dictionary(ir) {
            p.put(" attrs = ").optional_dictionary(Some(attributes));
        }
        p.put(" ")
            .region(self.body_region(ir), RegionStyle::FULL)
            .optional_arrow_types(self.result_types(ir));
    }
}
