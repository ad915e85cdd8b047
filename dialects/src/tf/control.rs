//! The `tf` ops that call functions.

use weft::declare::OpDef;
use weft::prelude::*;

use crate::family::impl_each;
use crate::mlrt::check_call;

pub(super) const OPS: &[&OpDef] = ops![If, Case, While, PartitionedCall, StatefulPartitionedCall, LegacyCall];

/// Calls one of two functions, by whether a tensor is true.
#[op(name = "tf.If", implements(Effects, SymbolUser))]
pub struct If {
    condition: Operand<TensorType>,
    inputs: Variadic<Operand<TensorType>>,
    then_branch: FlatSymbolRefAttr,
    else_branch: FlatSymbolRefAttr,
    is_stateless: Option<BoolAttr>,
    outputs: Variadic<OpResult<TensorType>>,
}

impl SymbolUser for If {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let check =
            |branch| check_call(ir, *self, branch, self.operand_types(ir).skip(1), self.result_types(ir));
        check(self.then_branch(ir)).and_then(|()| check(self.else_branch(ir)))
    }
}

/// Calls the function at an index, or the last one if the index is out of range.
#[op(name = "tf.Case", implements(Effects, SymbolUser))]
pub struct Case {
    branch_index: Operand<TensorType>,
    inputs: Variadic<Operand<TensorType>>,
    branches: ArrayAttr,
    is_stateless: Option<BoolAttr>,
    outputs: Variadic<OpResult<TensorType>>,
}

impl SymbolUser for Case {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        crate::mlrt::check_branches(ir, *self, self.branches(ir))
    }
}

/// Applies the function `body` to its values for as long as the function `cond` holds of them.
#[op(name = "tf.While", implements(Effects, SymbolUser))]
pub struct While {
    inputs: Variadic<Operand<TensorType>>,
    cond: FlatSymbolRefAttr,
    body: FlatSymbolRefAttr,
    is_stateless: Option<BoolAttr>,
    parallel_iterations: Option<IntegerAttr>,
    shape_invariant: bool,
    outputs: Variadic<OpResult<TensorType>>,
}

impl SymbolUser for While {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        ensure!(self.operands(ir).len() == self.results(ir).len(), "needs one result for each operand");
        let flag = TensorType::get(ir, &[], Type::I1).into();
        check_call(ir, *self, self.cond(ir), self.operand_types(ir), [flag])?;
        check_call(ir, *self, self.body(ir), self.operand_types(ir), self.result_types(ir))
    }
}

impl_each!(If, Case, While => {
    impl Effects {
        fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
            self.is_stateless(ir)?.value(ir).then(Vec::new)
        }
    }
});

/// Calls a function that has no effects.
#[op(name = "tf.PartitionedCall", traits(NoMemoryEffect), implements(SymbolUser))]
pub struct PartitionedCall {
    inputs: Variadic<Operand<TensorType>>,
    f: FlatSymbolRefAttr,
    config: Option<StringAttr>,
    config_proto: Option<StringAttr>,
    executor_type: Option<StringAttr>,
    outputs: Variadic<OpResult<TensorType>>,
}

/// Calls a function that may have effects.
#[op(name = "tf.StatefulPartitionedCall", implements(SymbolUser))]
pub struct StatefulPartitionedCall {
    inputs: Variadic<Operand<TensorType>>,
    f: FlatSymbolRefAttr,
    config: Option<StringAttr>,
    config_proto: Option<StringAttr>,
    executor_type: Option<StringAttr>,
    outputs: Variadic<OpResult<TensorType>>,
}

/// Calls a function that a graph named in the place of an op.
#[op(name = "tf.LegacyCall", traits(NoMemoryEffect), implements(SymbolUser))]
pub struct LegacyCall {
    inputs: Variadic<Operand<TensorType>>,
    f: FlatSymbolRefAttr,
    #[name = "_disable_call_shape_inference"]
    disable_call_shape_inference: Option<BoolAttr>,
    outputs: Variadic<OpResult<TensorType>>,
}

impl_each!(PartitionedCall, StatefulPartitionedCall, LegacyCall => {
    impl SymbolUser {
        fn verify_symbol_uses(self, ir: &Ir) -> Result {
            check_call(ir, *self, self.f(ir), self.operand_types(ir), self.result_types(ir))
        }
    }
});
