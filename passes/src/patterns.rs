//! A set of patterns, found by the kind of op that they match.

use std::cmp::Reverse;
use std::sync::Arc;

use weft::declare::OpDef;
use weft::prelude::*;

/// One pattern, whose function has the type `F`.
pub(crate) struct Pattern<F: ?Sized> {
    pub name: &'static str,
    pub benefit: u32,
    pub apply: Arc<F>,
}

impl<F: ?Sized> Clone for Pattern<F> {
    fn clone(&self) -> Self {
        Self { apply: self.apply.clone(), ..*self }
    }
}

/// Each list has the highest benefit first, and is otherwise in the order of adding.
pub(crate) struct Patterns<F: ?Sized> {
    by_kind: Map<&'static OpDef, Vec<Pattern<F>>>,
    /// Those for an interface or any op. They are in each list of `by_kind` too.
    general: Vec<Pattern<F>>,
}

impl<F: ?Sized> Default for Patterns<F> {
    fn default() -> Self {
        Self { by_kind: Map::default(), general: Vec::new() }
    }
}

impl<F: ?Sized> Patterns<F> {
    pub fn add(&mut self, kind: Option<&'static OpDef>, pattern: Pattern<F>) {
        let insert = |list: &mut Vec<Pattern<F>>| {
            list.push(pattern.clone());
            list.sort_by_key(|pattern| Reverse(pattern.benefit));
        };
        match kind {
            Some(kind) => insert(self.by_kind.entry(kind).or_insert_with(|| self.general.clone())),
            None => self.by_kind.values_mut().chain([&mut self.general]).for_each(insert),
        }
    }

    /// The kinds of op that have patterns of their own, in no order.
    pub fn kinds(&self) -> impl Iterator<Item = &'static OpDef> {
        self.by_kind.keys().copied()
    }

    #[inline]
    pub fn for_kind(&self, kind: &'static OpDef) -> &[Pattern<F>] {
        self.by_kind.get(kind).unwrap_or(&self.general)
    }
}

/// The name of the function `F`, or of the function that holds the closure `F`.
pub(crate) fn function_name<F>() -> &'static str {
    let path = std::any::type_name::<F>().split('<').next().unwrap_or_default();
    path.rsplit("::").find(|part| !part.starts_with('{')).unwrap_or(path)
}

/// The ops inside `root` that share its storage, each before those inside it. An isolated op is listed,
/// but nothing inside it is.
pub(crate) fn shallow_walk(root: Op, ir: &Ir) -> Vec<Op> {
    fn visit(parent: Op, ir: &Ir, found: &mut Vec<Op>) {
        for op in parent.regions(ir).flat_map(|region| region.ops(ir)) {
            found.push(op);
            if op.regions(ir).len() > 0 && !op.is_isolated(ir) {
                weft::with_stack(|| visit(op, ir, found));
            }
        }
    }
    let mut found = Vec::new();
    visit(root, ir, &mut found);
    found
}

/// Replaces `op` with what it folds to, if it does. New constants go just before it.
pub fn fold_op(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let def = op.def(rw);
    if def.fold.is_none() || def.has::<ConstantLike>() {
        return None;
    }
    let entries = match op.fold(rw)? {
        Folded::Each(entries) => entries,
        only => {
            let value = folded_value(op, 0, &only, rw)?;
            return Some(rw.replace_op(op, value));
        }
    };
    let values: Values =
        (0..).zip(&entries).map_while(|(index, entry)| folded_value(op, index, entry, rw)).collect();
    if values.len() == entries.len() {
        return Some(rw.replace_op(op, values));
    }
    let made = values.iter().zip(&entries).filter(|pair| matches!(pair.1, Folded::Constant(_)));
    rw.erase_ops(&made.filter_map(|pair| pair.0.defining_op(rw)).collect::<Vec<_>>());
    None
}

/// The value that the result of `op` at `index` folded to, if there is one of its type. Otherwise nothing is built.
#[inline]
fn folded_value(op: Op, index: usize, folded: &Folded, rw: &mut Rewriter) -> Option<Value> {
    let (def, ty) = (op.def(rw), op.result_at(rw, index).ty(rw));
    match *folded {
        // In a graph region or an unreachable block, an op may be its own operand.
        Folded::Value(value) => (value.defining_op(rw) != Some(op) && value.ty(rw) == ty).then_some(value),
        Folded::Constant(constant) => {
            let value = rw.before(op).materialize_constant(def, constant, ty)?;
            if value.ty(rw) != ty {
                rw.erase_op(value.defining_op(rw)?);
                return None;
            }
            Some(value)
        }
        Folded::Each(_) => None,
    }
}

/// Runs `work` in parallel on the outermost isolated ops inside `root`.
pub(crate) fn for_isolated_inside<R: Send>(
    root: Op,
    rw: &mut Rewriter,
    work: impl Fn(Op, &mut Rewriter) -> R + Sync,
) -> Vec<R> {
    if !root.holds_isolated_ops(rw) {
        return Vec::new();
    }
    let mut isolated = shallow_walk(root, rw);
    isolated.retain(|op| op.is_isolated(rw));
    rw.for_each_isolated(&isolated, |op, rw| weft::with_stack(|| work(op, rw)))
}
