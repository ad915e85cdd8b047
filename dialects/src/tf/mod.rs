//! The `tf` dialect: TensorFlow's ops.
//!
//! The dialect is open: any `tf.` name is legal, and one that is not declared has unknown effects.
//! Ops that passes look into have views; the rest are rows of a table that gives their inherent
//! attributes, effects and costs. All have only the generic form.

mod control;
mod cost;
mod state;
mod table;

pub use control::{Case, If, LegacyCall, PartitionedCall, StatefulPartitionedCall, While};
pub use cost::{CostsLookup, CostsOne, CostsResultSize, StaticCosts};
pub use state::{GetResource, IfrtLoadVariable, IfrtRestoreVariable, SetResource, TensorArrayV3, VarHandle};
use weft::declare::Coverage;
use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![Const],
    op_groups: &[control::OPS, state::OPS, table::OPS],
    constant: Some(|rw, value, ty| Some(Const::build(rw, value.cast(rw)?, ty).into())),
    coverage: Coverage::Open,
    bytecode: weft::declare::Encodings::PORTABLE,
    ..Dialect::new("tf")
};

/// The name of a `tf` op without the prefix, such as `AddV2`; `None` for an op of another dialect.
pub fn op_name(ir: &Ir, op: Op) -> Option<&str> {
    op.name(ir).strip_prefix("tf.")
}

/// A constant tensor.
#[op(name = "tf.Const", traits(Pure, ConstantLike), fold, verify)]
pub struct Const {
    value: ElementsAttr,
    #[named("cst")]
    result: OpResult<TensorType>,
}

impl Verify for Const {
    fn verify(self, ir: &Ir) -> Result {
        // TensorFlow lets the shapes disagree, and the value's is then the true one.
        let element = self.result(ir).ty(ir).element_type(ir);
        let fits = |ty: Type| ty.is::<TensorType>(ir) && ty.element_type(ir) == element;
        ensure!(
            self.value(ir).ty(ir).is_some_and(fits),
            "needs a value that is a tensor of its result's elements"
        );
        Ok(())
    }
}

impl Fold for Const {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}
