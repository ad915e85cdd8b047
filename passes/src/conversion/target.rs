//! Which ops may remain after a conversion.

use weft::declare::OpDef;
use weft::prelude::*;

pub(super) type Rule<C> = dyn Fn(Op, &Ir, &C) -> Option<bool> + Send + Sync;

pub(super) struct Target<C> {
    pub kinds: Map<&'static OpDef, Box<Rule<C>>>,
    pub dialects: Vec<(&'static str, bool)>,
    pub general: Vec<Box<Rule<C>>>,
}

impl<C> Default for Target<C> {
    fn default() -> Self {
        Self { kinds: Map::default(), dialects: Vec::new(), general: Vec::new() }
    }
}

impl<C> Target<C> {
    /// Whether any rule can find an op illegal.
    pub fn may_forbid(&self) -> bool {
        !self.kinds.is_empty() || !self.general.is_empty() || self.dialects.iter().any(|rule| !rule.1)
    }

    /// Whether `op` is legal, if any rule says. The most specific rule wins, and then the latest.
    #[inline]
    pub fn judge(&self, op: Op, ir: &Ir, types: &C) -> Option<bool> {
        let def = op.def(ir);
        if let Some(rule) = self.kinds.get(def) {
            return rule(op, ir, types);
        } else if def == UnrealizedConversionCast::DEF {
            return Some(true);
        }
        let name = op.name(ir);
        let is_of = |dialect: &str| {
            name.as_bytes().get(dialect.len()) == Some(&b'.')
                && weft::is_spelled(&name.as_bytes()[..dialect.len()], dialect)
        };
        let by_dialect = self.dialects.iter().rfind(|rule| is_of(rule.0)).map(|rule| rule.1);
        by_dialect.or_else(|| self.general.iter().rev().find_map(|rule| rule(op, ir, types)))
    }
}
