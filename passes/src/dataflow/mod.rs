//! Passes into, within and out of the `dataflow` dialect.

mod check;
mod dot;
mod flatten;
mod forall;
mod lower;
mod outline;
mod rewrite;
mod roles;

pub use check::CheckFinalForm;
pub use dot::{draw_graph, draw_launches};
pub use flatten::FlattenGraphs;
pub use forall::ForallToThread;
pub use lower::DataflowToAsync;
pub use outline::OutlineGraphs;
pub use rewrite::{GraphRewrite, LowerConstants, RewriteGraphs};

use crate::prelude::*;
use crate::transforms::Canonicalizer;

/// The passes of this module.
pub const PASSES: &[PassInfo] = &[
    PassInfo::of::<CheckFinalForm>(),
    PassInfo::of::<DataflowToAsync>(),
    PassInfo::of::<FlattenGraphs>(),
    PassInfo::of::<ForallToThread>(),
    PassInfo::of::<LowerConstants>(),
    PassInfo::of::<OutlineGraphs>(),
    PassInfo::of::<RewriteGraphs>(),
    PassInfo::of_pipeline::<ScfToDataflow>(),
];

/// Turns `scf.forall` loops into threads, and the loops in threads into graphs of actors.
#[pass(name = "convert-scf-to-dataflow")]
pub struct ScfToDataflow {}

impl PipelinePass for ScfToDataflow {
    fn pipeline(&self, _: Op, _: &Ir) -> Pipeline {
        Pipeline::new()
            .pass(ForallToThread {})
            .pass(OutlineGraphs {})
            .pass(Canonicalizer::default())
            .pass(FlattenGraphs {})
            .pass(LowerConstants {})
            .pass(Canonicalizer::default())
    }
}
