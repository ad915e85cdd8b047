//! The way from a TensorFlow graph to parallel streams, and on to `async`.

mod async_while;
mod convert;
mod effects;
mod functions;
mod fuse;
mod ifrt;
mod map_fn;
mod native;
mod op_keys;
mod parallelize;
pub mod streams;

pub use async_while::AsyncWhile;
pub use convert::{TfToMlrt, tensor_proto};
pub use fuse::Fuse;
pub use ifrt::RewriteIfrtLoadVariable;
pub use map_fn::WhileToMapFn;
pub use native::{ConvertMlrtToAsync, LOADER, LowerMlrt, host_entry_name, uses_tensors};
pub use op_keys::AssignOpKeys;
pub use parallelize::Parallelize;

use crate::prelude::*;
use crate::transforms::{CSE, Canonicalizer, Inliner, SymbolDCE};

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<WhileToMapFn>(),
    PassInfo::of::<AssignOpKeys>(),
    PassInfo::of::<RewriteIfrtLoadVariable>(),
    PassInfo::of::<AsyncWhile>(),
    PassInfo::of::<Parallelize>(),
    PassInfo::of::<TfToMlrt>(),
    PassInfo::of::<Fuse>(),
    PassInfo::of_pipeline::<TfMlrtPipeline>(),
    PassInfo::of::<ConvertMlrtToAsync>(),
    PassInfo::of_pipeline::<LowerMlrt>(),
];

/// Takes functions of `tf` ops to parallel streams of `mlrt` and `tf_mlrt` ops.
#[pass(name = "tf-mlrt-pipeline")]
pub struct TfMlrtPipeline {
    /// Streams that cost less than this are merged; 0 picks a threshold for each function.
    #[option(default = 1)]
    pub tfrt_cost_threshold: i64,
    /// Merge first those streams that exchange values.
    #[option(default = true)]
    pub tfrt_merge_inter_dependent_streams: bool,
    /// Let the iterations of loops overlap, as `tf-mlrt-async-while` does.
    pub enable_while_parallel_iterations: bool,
}

impl PipelinePass for TfMlrtPipeline {
    fn pipeline(&self, _: Op, _: &Ir) -> Pipeline {
        let Self { tfrt_cost_threshold, tfrt_merge_inter_dependent_streams, .. } = *self;
        let mut pipeline = Pipeline::new()
            .pass(WhileToMapFn::default())
            .pass(SymbolDCE::default())
            .pass(Canonicalizer::default())
            .pass(AssignOpKeys::default())
            .pass(RewriteIfrtLoadVariable::default());
        if self.enable_while_parallel_iterations {
            pipeline = pipeline.pass(AsyncWhile::default());
        }
        pipeline
            .pass(Parallelize { tfrt_cost_threshold, tfrt_merge_inter_dependent_streams })
            .pass(TfToMlrt::default())
            .pass(Fuse::default())
            .pass(Canonicalizer::default())
            .pass(Inliner::default())
            .pass(CSE::default())
    }
}
