//! What ops cost, as far as their types tell.

use weft::prelude::*;

use crate::tf_type;

/// The op costs 1, whatever the sizes of its tensors.
pub enum CostsOne {}
impl OpTrait for CostsOne {}

/// The op costs the size of its result, since it reads only a part of its operands.
pub enum CostsResultSize {}
impl OpTrait for CostsResultSize {}

/// The op costs a hash lookup for each element of its result. Operand 1 holds the keys.
pub enum CostsLookup {}
impl OpTrait for CostsLookup {}

const LOOKUP_COST: u64 = 8;
const STRING_KEY_FACTOR: u64 = 16;

/// Estimates the costs of the ops of one function from the sizes of their tensors.
#[derive(Clone, Copy, Debug)]
pub struct StaticCosts {
    /// The size of the largest ranked argument, which stands in for sizes and costs that are unknown.
    assumed_size: u64,
}

impl StaticCosts {
    /// The costs in the function whose first block is `entry`.
    pub fn new(ir: &Ir, entry: Block) -> Self {
        Self {
            assumed_size: entry.argument_types(ir).filter_map(|ty| ranked_size(ir, ty)).max().unwrap_or(1),
        }
    }

    /// The cost of `op`, in elements touched.
    pub fn of(self, ir: &Ir, op: Op) -> u64 {
        let size = |ty| ranked_size(ir, ty).unwrap_or(self.assumed_size);
        let result_size = || op.result_types(ir).next().map_or(1, size);
        if op.has::<CostsOne>(ir) || op.has::<ReturnLike>(ir) {
            1
        } else if super::op_name(ir, op).is_none() {
            self.assumed_size
        } else if op.has::<CostsResultSize>(ir) {
            result_size()
        } else if op.has::<CostsLookup>(ir) {
            let keys = op.operand_types(ir).nth(1);
            let has_string_keys = keys.is_some_and(|keys| keys.is::<Of<TensorType, tf_type::StringType>>(ir));
            result_size().saturating_mul(LOOKUP_COST * if has_string_keys { STRING_KEY_FACTOR } else { 1 })
        } else {
            op.operand_types(ir).map(size).fold(1, u64::saturating_add)
        }
    }
}

/// The number of elements, with each dynamic or zero dimension taken as 1.
fn ranked_size(cx: &Context, ty: Type) -> Option<u64> {
    Some(ty.ranked_shape(cx)?.iter().map(|&size| size.max(1).unsigned_abs()).fold(1, u64::saturating_mul))
}
