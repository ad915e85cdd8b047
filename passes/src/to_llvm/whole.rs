//! `lower-to-llvm`: the whole road from any bundled dialect to `llvm`.

use super::{LlvmTypes, dialect_patterns, number_patterns};
use crate::conversion::ReconcileUnrealizedCasts;
use crate::lower;
use crate::prelude::*;

/// Runs every lowering that the module needs, from whatever stage it is at, and leaves only `llvm` ops.
#[pass(name = "lower-to-llvm")]
pub struct LowerToLlvm {}

impl PipelinePass for LowerToLlvm {
    fn pipeline(&self, _: Op, _: &Ir) -> Pipeline {
        Pipeline::new()
            .include(crate::mlrt::LowerMlrt {})
            .pass(crate::dataflow::DataflowToAsync {})
            .include(crate::async_::LowerAsync {})
            .pass(lower::LinalgToLoops)
            .pass(lower::ExpandRealloc::default())
            .pass(lower::ExpandStridedMetadata)
            .pass(lower::ScfToCf::default())
            .pass(FinishLowering {})
    }
}

/// Lowers all that is left to `llvm`. Any other op that remains is an error.
#[pass(name = "finish-lowering-to-llvm")]
pub struct FinishLowering {}

impl Pass for FinishLowering {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let conversion = number_patterns(LlvmTypes::new(rw, 0).conversion());
        dialect_patterns(conversion, |name| !matches!(name, "arith" | "index" | "math" | "ub"))
            .legal::<Module>()
            .full()
            .run(root, rw)?;
        ReconcileUnrealizedCasts {}.run(root, rw)?;
        let Some(cast) = root.walk(rw).find(|op| op.is::<UnrealizedConversionCast>(rw)) else {
            return Ok(());
        };
        let ty = FunctionType::get(
            rw,
            &cast.operand_types(rw).collect::<Types>(),
            &cast.result_types(rw).collect::<Types>(),
        );
        Err(cast.error(rw, format_args!("of type {} has no counterpart in LLVM", ty.display(rw))))
    }
}
