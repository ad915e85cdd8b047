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
