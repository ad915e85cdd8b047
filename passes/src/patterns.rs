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
    let folded = op.fold(rw)?;
    let (mut values, mut made) = (Values::new(), Vec::new());
    for (index, entry) in folded.as_slice().iter().enumerate() {
        let ty = op.result_at(rw, index).ty(rw);
        let value = match *entry {
            // In a graph region or an unreachable block, an op may be its own operand.
            Folded::Value(value) => Some(value).filter(|value| value.defining_op(rw) != Some(op)),
            Folded::Constant(constant) => {
                let value = rw.before(op).materialize_constant(def, constant, ty);
                made.extend(value.and_then(|value| value.defining_op(rw)));
                value
            }
            Folded::Each(_) => None,
        };
        let Some(value) = value.filter(|value| value.ty(rw) == ty) else {
            rw.erase_ops(&made);
            return None;
        };
        values.push(value);
    }
    Some(rw.replace_op(op, values))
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
