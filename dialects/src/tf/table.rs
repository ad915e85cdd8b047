//! The inherent attributes, effects and costs of the `tf` ops that have no view.

use weft::declare::{Arity, Field, OpDef, Presence, PropertyField, ValueField};
use weft::prelude::*;

use super::{CostsLookup, CostsOne, CostsResultSize};

const TENSORS: ValueField = ValueField::of::<TensorType>("tensors", Arity::Variadic);
const RESOURCE: ValueField = ValueField::of::<TensorType>("resource", Arity::One);

const UNKNOWN: OpDef = OpDef { operands: &[TENSORS], results: &[TENSORS], ..OpDef::EMPTY };
const NO_EFFECT: OpDef = OpDef { flags: NoMemoryEffect::FLAG, ..UNKNOWN };
const ALLOCATES: OpDef = OpDef { effects: &[(EffectKind::Allocate, Some(Field::Result(0)))], ..UNKNOWN };
const READS: OpDef = on_resource(&[(EffectKind::Read, Some(Field::Operand(0)))]);
const WRITES: OpDef = on_resource(&[(EffectKind::Write, Some(Field::Operand(0)))]);

const fn on_resource(effects: &'static [(EffectKind, Option<Field>)]) -> OpDef {
    OpDef { operands: &[RESOURCE, TENSORS], effects, ..UNKNOWN }
}

/// Each row is `Name`, then any inherent attributes in sorted order, then any cost rule after a colon.
macro_rules! table {
    ($($effects:ident { $($name:ident $(($($attribute:ident)*))? $(: $cost:ident)?,)* })*) => {
        pub(super) const OPS: &[&OpDef] = &[$($({
            static TABLE: OpDef = OpDef {
                name: concat!("tf.", stringify!($name)),
                doc: concat!("TensorFlow's `", stringify!($name), "`."),
                properties: &[$($(PropertyField::of::<Attribute>(stringify!($attribute), Presence::Optional)),*)?],
                traits: &[$(TraitDef::of::<$cost>(stringify!($cost)))?],
                ..$effects
            };
            &TABLE
        },)*)*];
    };
}

table! {
    NO_EFFECT {
        Identity, IdentityN, StopGradient, Snapshot, PreventGradient(message), EnsureShape(shape), NoOp,

        Abs, Neg, Sign, Exp, Expm1, Log, Log1p, Sqrt, Rsqrt, Square, Reciprocal, Sin, Cos, Floor, Ceil, Round,
        Relu, Relu6, LeakyRelu(alpha), Elu, Selu, Softplus, Tanh, Sigmoid, Erf, Erfc, Softmax, LogSoftmax,
        IsNan, IsInf, IsFinite, Cast(Truncate), ToBool, ZerosLike, OnesLike,

        Add, AddN, AddV2, BiasAdd(data_format), Sub, Mul, Div, RealDiv, DivNoNan, FloorDiv, FloorMod, Pow,
        Maximum, Minimum, SquaredDifference, ClipByValue,
        Equal(incompatible_shape_error), NotEqual(incompatible_shape_error),
        Less, LessEqual, Greater, GreaterEqual, LogicalAnd, LogicalOr, LogicalNot, Select, SelectV2,

        MatMul(grad_a grad_b transpose_a transpose_b), BatchMatMul(adj_x adj_y grad_x grad_y),
        BatchMatMulV2(adj_x adj_y grad_x grad_y), BatchMatMulV3(adj_x adj_y grad_x grad_y),
        Sum(keep_dims), Mean(keep_dims), Prod(keep_dims), Max(keep_dims), Min(keep_dims),
        All(keep_dims), Any(keep_dims), ArgMax, ArgMin, Cumsum(exclusive reverse),

        Shape: CostsOne, Reshape: CostsOne, ExpandDims: CostsOne, Size, Rank, Squeeze(squeeze_dims),
        StridedSlice(begin_mask ellipsis_mask end_mask new_axis_mask shrink_axis_mask): CostsOne,
        Slice, Transpose, ReverseV2, Pack(axis), Unpack(axis), ConcatV2, Split, SplitV, Pad, Tile,
        BroadcastTo, Fill, Range, OneHot(axis), Gather(validate_indices), GatherV2(batch_dims): CostsResultSize,
        SparseSegmentSum(sparse_gradient): CostsResultSize,
        SparseSegmentMean(sparse_gradient): CostsResultSize,
        SparseSegmentSqrtN(sparse_gradient): CostsResultSize,

        EmptyTensorList, TensorListReserve, TensorListFromTensor, TensorListLength, TensorListGetItem,
        TensorListSetItem(resize_if_index_out_of_bounds), TensorListPushBack, TensorListStack(num_elements),

        StringFormat(placeholder strtemplate summarize),
        DecodeJpeg(acceptable_fraction channels dct_method fancy_upscaling ratio try_recover_truncated),
        EncodePng(compression), ResizeBilinear(align_corners half_pixel_centers),
        RangeDataset(metadata output_shapes output_types replicate_on_split),
        FlatMapDataset(f metadata output_shapes output_types),
        MapDataset(f force_synchronous metadata output_shapes output_types preserve_cardinality use_inter_op_parallelism),
        BatchFunction(
            allowed_batch_sizes batch_timeout_micros batching_queue container enable_large_batch_splitting f
            max_batch_size max_enqueued_batches num_batch_threads operandSegmentSizes shared_name
        ),
    }
    ALLOCATES {
        HashTableV2(container key_dtype shared_name use_node_name_sharing value_dtype),
    }
    READS {
        ReadVariableOp, VarIsInitializedOp, VariableShape, ResourceGather(batch_dims validate_indices),
        LookupTableFindV2: CostsLookup, TensorArrayReadV3, TensorArrayGatherV3(element_shape),
    }
    WRITES {
        AssignVariableOp(validate_shape), AssignAddVariableOp, AssignSubVariableOp,
        LookupTableImportV2, TensorArrayWriteV3, TensorArrayScatterV3,
    }
    UNKNOWN {
        TestAsyncIdentity, Assert(summarize), PrintV2(end output_stream), IfrtCall(program_id variable_arg_indices),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn attributes_are_sorted() {
        for def in super::OPS {
            assert!(def.properties.is_sorted_by(|a, b| a.name < b.name), "{}", def.name);
        }
    }
}
