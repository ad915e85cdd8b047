//! The `ub` dialect: undefined behaviour.

use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![Poison, Unreachable],
    attributes: &[PoisonAttr::DEF],
    constant: Some(Poison::materialize),
    ..Dialect::new("ub")
};

/// The constant that a value folds to when it is wholly poison.
#[attribute_def(name = "ub.poison")]
pub struct PoisonAttr {}

/// A value of any type that spoils whatever is computed from it: `ub.poison : i32`.
#[op(name = "ub.poison", traits(ConstantLike, Pure), fold, verify)]
#[format("attr-dict (`<` $value^ `>`)? `:` type($result)")]
pub struct Poison {
    #[default(PoisonAttr::get(cx).into())]
    value: Attribute,
    result: OpResult,
}

impl Poison {
    /// Builds the op for a value that folded to poison. It suits [`Dialect::constant`].
    pub fn materialize(rw: &mut Rewriter, value: Attribute, ty: Type) -> Option<Op> {
        value.is::<PoisonAttr>(rw).then(|| Self::build(rw, ty).into())
    }
}

impl Verify for Poison {
    fn verify(self, ir: &Ir) -> Result {
        let value = self.value(ir);
        ensure!(value.is::<PoisonAttr>(ir) || value.is_opaque(ir), "needs a poison attribute as its 'value'");
        Ok(())
    }
}

impl Fold for Poison {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

/// Ends a block that is never reached.
#[op(name = "ub.unreachable", traits(Terminator))]
#[format("attr-dict")]
pub struct Unreachable {}
