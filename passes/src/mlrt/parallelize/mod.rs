//! Splitting functions into streams that run as tasks.

mod dot;
mod emit;
mod plan;

use self::plan::Plan;
use super::effects::Impacts;
use super::functions::{Deriver, Straight, functions};
use super::streams::StreamOptions;
use crate::prelude::*;

/// Splits each function of `tf` ops into streams, which become functions that run as tasks and exchange
/// tensors through promises and futures.
#[pass(name = "tf-mlrt-parallelization")]
pub struct Parallelize {
    /// Streams that cost less than this are merged; 0 picks a threshold for each function.
    #[option(default = 1)]
    pub tfrt_cost_threshold: i64,
    /// Merge first those streams that exchange values.
    pub tfrt_merge_inter_dependent_streams: bool,
}

impl Pass for Parallelize {
    type Anchor = Module;

    fn run(&self, module: Module, rw: &mut Rewriter) -> Result {
        let threshold = IntegerAttr::get(rw, Type::I64, self.tfrt_cost_threshold);
        let merges = BoolAttr::get(rw, self.tfrt_merge_inter_dependent_streams);
        rw.set_attribute(module, StreamOptions::THRESHOLD, threshold);
        rw.set_attribute(module, StreamOptions::MERGES_INTERDEPENDENT, merges);
        let mut deriver = Deriver::new(module);
        for plan in self.plans(rw, module).iter().filter(|plan| plan.streams.len() > 1) {
            emit::split(rw, plan, &mut deriver);
        }
        Ok(())
    }
}

impl Parallelize {
    /// A picture, in Graphviz's DOT language, of how this pass would split the functions of `module`: a box
    /// for each stream, with its ops, and the tensors, signals and launches that cross.
    pub fn to_dot(&self, ir: &Ir, module: Module) -> String {
        dot::draw(ir, &self.plans(ir, module))
    }

    fn plans(&self, ir: &Ir, module: Module) -> Vec<Plan> {
        let options = StreamOptions {
            threshold: StreamOptions::threshold_from(self.tfrt_cost_threshold),
            merges_interdependent: self.tfrt_merge_inter_dependent_streams,
        };
        let mut impacts = Impacts::default();
        let straight = functions(ir, module).into_iter().filter_map(|func| Straight::of(ir, func));
        straight
            .filter_map(|it| Plan::new(ir, it, options.overridden_by(ir, *it.func), &mut impacts))
            .collect()
    }
}
