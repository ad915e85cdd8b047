//! The way from a TensorFlow graph to parallel streams, and on to `async`.

mod async_while;
mod convert;
mod effects;
mod functions;
mod fuse;
mod ifrt;
mod map_fn;
mod op_keys;
mod parallelize;
pub mod streams;

pub use async_while::AsyncWhile;
pub use convert::TfToMlrt;
pub use fuse::Fuse;
pub use ifrt::RewriteIfrtLoadVariable;
pub use map_fn::WhileToMapFn;
pub use op_keys::AssignOpKeys;
pub use parallelize::Parallelize;

use crate::prelude::*;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<WhileToMapFn>(),
    PassInfo::of::<AssignOpKeys>(),
    PassInfo::of::<RewriteIfrtLoadVariable>(),
    PassInfo::of::<AsyncWhile>(),
    PassInfo::of::<Parallelize>(),
    PassInfo::of::<TfToMlrt>(),
    PassInfo::of::<Fuse>(),
];
