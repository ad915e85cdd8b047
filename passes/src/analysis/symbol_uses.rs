//! Which ops name which symbols.

use weft::declare::Param;
use weft::prelude::*;
use weft::{Analysis, AttributeKind};

/// The users of each symbol, among the ops inside an op: `module.analysis::<SymbolUses>(ir)`.
pub struct SymbolUses(Map<Op, Vec<Op>>);

impl Analysis for SymbolUses {
    fn compute(ir: &Ir, root: Op) -> Self {
        let (mut users, mut finder) = (Map::<Op, Vec<Op>>::default(), SymbolFinder::default());
        for op in [root].into_iter().chain(root.walk(ir)) {
            finder.for_each(ir, op, |symbol| users.entry(symbol).or_default().push(op));
        }
        Self(users)
    }
}

impl SymbolUses {
    /// The ops that name `symbol`, in source order, once for each attribute that does.
    pub fn users(&self, symbol: impl Into<Op>) -> &[Op] {
        self.0.get(&symbol.into()).map_or(&[], Vec::as_slice)
    }
}

/// Finds the symbols in ops' attributes, and looks inside each attribute only once.
#[derive(Default)]
pub(crate) struct SymbolFinder(Map<Attribute, Vec<SymbolRefAttr>>);

impl SymbolFinder {
    /// Calls `visit` for each symbol that `op` itself names, and for each table on the way to one.
    pub fn for_each(&mut self, ir: &Ir, op: Op, mut visit: impl FnMut(Op)) {
        let discardable = op.discardable_attributes(ir).iter().map(|entry| entry.1);
        for attribute in op.slots(ir).iter().flatten().copied().chain(discardable) {
            for &reference in self.references(ir, attribute) {
                let root = SymbolRefAttr::get(ir, reference.root(ir), &[]);
                let outside = || op.parent_op(ir)?.lookup_symbol(ir, root);
                let mut next = op.lookup_symbol(ir, root).or_else(outside);
                let mut names = reference.nested(ir).iter();
                while let Some(symbol) = next {
                    visit(symbol);
                    next = names.next().and_then(|&name| symbol.symbol(ir, name));
                }
            }
        }
    }

    fn references(&mut self, cx: &Context, attribute: Attribute) -> &[SymbolRefAttr] {
        use AttributeKind::{Array, Dialect, Dictionary, Distinct, Opaque, SymbolRef};
        let kind = attribute.kind(cx);
        if !matches!(kind, Array(_) | Dialect(_) | Dictionary(_) | Distinct(..) | Opaque(..) | SymbolRef(..))
        {
            return &[];
        }
        if !self.0.contains_key(&attribute) {
            let parts: Vec<Attribute> = match kind {
                Array(elements) => elements.to_vec(),
                Dictionary(entries) => entries.iter().map(|entry| entry.1).collect(),
                Distinct(_, inner) => vec![*inner],
                Dialect(item) => item.params.iter().flat_map(attributes_in).copied().collect(),
                Opaque(opaque, _) => spelled_in(cx, &opaque.data),
                _ => Vec::new(),
            };
            let mut found: Vec<SymbolRefAttr> = attribute.cast(cx).into_iter().collect();
            weft::with_stack(|| parts.into_iter().for_each(|part| found.extend(self.references(cx, part))));
            let mut seen = Set::default();
            found.retain(|&reference| seen.insert(reference));
            self.0.insert(attribute, found);
        }
        &self.0[&attribute]
    }
}

fn attributes_in(param: &Param) -> &[Attribute] {
    match param {
        Param::Attribute(attribute) => std::slice::from_ref(attribute),
        Param::Attributes(attributes) => attributes,
        _ => &[],
    }
}

/// Each `@name` in the text of an unknown attribute, since any may be a use.
fn spelled_in(cx: &Context, text: &[u8]) -> Vec<Attribute> {
    let reference = |rest: &[u8]| {
        let name = match rest.strip_prefix(b"\"") {
            Some(quoted) => quoted.split(|&byte| byte == b'"').next(),
            None => rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"_$.".contains(byte)).next(),
        };
        SymbolRefAttr::get(cx, StringAttr::get_bytes(cx, name.unwrap_or_default()), &[]).into()
    };
    text.split(|&byte| byte == b'@').skip(1).map(reference).collect()
}
