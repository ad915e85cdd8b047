//! Clean-ups within graphs that keep every value's tokens as they are.

use weft_dialects::arith;
use weft_dialects::dataflow::{self, Graph, Pack, Parallelize, Serialize, Unpack};

use crate::prelude::*;

/// Turns each used `arith.constant` at the top of a graph into a `dataflow.constant` on its start event.
#[pass(name = "dataflow-lower-constants")]
pub struct LowerConstants {}

impl Pass for LowerConstants {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for constant in root.find_all::<arith::Constant>(rw) {
            let Some(graph) = graph_of(*constant, rw).filter(|_| !constant.is_unused(rw)) else { continue };
            let (start, value, ty) = (graph.start(rw), constant.value(rw), constant.result(rw).ty(rw));
            let actor = dataflow::Constant::build(rw.before(constant), start, value, ty);
            rw.replace_op(constant, actor);
        }
        Ok(())
    }
}

/// The graph that `op` is directly in.
fn graph_of(op: Op, ir: &Ir) -> Option<Graph> {
    op.parent_op(ir)?.cast(ir)
}

/// A rewrite of [`RewriteGraphs`].
#[enumeration]
pub enum GraphRewrite {
    /// Each of the others.
    All,
    /// Drops a `pack` and an `unpack` that undo each other.
    #[name = "pack-unpack"]
    PackUnpack,
    /// Drops a `serialize` of what a `parallelize` gives.
    #[name = "parallelize-serialize"]
    ParallelizeSerialize,
    /// Folds a pure op whose operands are all constants on one event.
    #[name = "fold-constants"]
    FoldConstants,
}

/// Applies a rewrite wherever it fits in a graph.
#[pass(name = "dataflow-rewrite")]
pub struct RewriteGraphs {
    /// Which one: `pack-unpack`, `parallelize-serialize`, `fold-constants` or `all`.
    #[option(default = GraphRewrite::All)]
    pub kind: GraphRewrite,
}

impl Pass for RewriteGraphs {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        type Rewrite = fn(Op, &mut Rewriter) -> Option<Values>;
        let all: [(_, Rewrite); 3] = [
            (GraphRewrite::PackUnpack, cancel_packing),
            (GraphRewrite::ParallelizeSerialize, cancel_grouping),
            (GraphRewrite::FoldConstants, fold_constants),
        ];
        let chosen: Vec<_> =
            all.into_iter().filter(|&(kind, _)| [kind, GraphRewrite::All].contains(&self.kind)).collect();
        let mut pending: Vec<Op> = root.walk(rw).filter(|&op| graph_of(op, rw).is_some()).collect();
        pending.reverse();
        while let Some(op) = pending.pop() {
            if !op.is_live(rw) {
                continue;
            }
            let Some(results) = chosen.iter().find_map(|(_, rewrite)| rewrite(op, rw)) else { continue };
            // In a cycle, an op can stand for itself.
            if results.iter().any(|result| result.defining_op(rw) == Some(op)) {
                continue;
            }
            pending.extend(
                op.results(rw)
                    .flat_map(|result| result.users(rw))
                    .filter(|&user| graph_of(user, rw).is_some()),
            );
            let producers: Vec<Op> = op.operands(rw).filter_map(|operand| operand.defining_op(rw)).collect();
            rw.replace_op(op, &results[..]);
            for producer in producers {
                if producer.is_live(rw) && producer.is_dead(rw) {
                    rw.erase_op(producer);
                }
            }
        }
        Ok(())
    }
}

fn cancel_packing(outer: Op, rw: &mut Rewriter) -> Option<Values> {
    let inner = outer.operands(rw).next()?.defining_op(rw)?;
    let undoes = |first: Op, second: Op| first.is::<Pack>(rw) && second.is::<Unpack>(rw);
    let original = (undoes(inner, outer) || undoes(outer, inner)).then(|| inner.operand(rw, 0))?;
    (original.ty(rw) == outer.result_at(rw, 0).ty(rw)).then(|| smallvec::smallvec![original])
}

fn cancel_grouping(outer: Op, rw: &mut Rewriter) -> Option<Values> {
    let inner = outer.cast::<Serialize>(rw)?.vector(rw).defined_by::<Parallelize>(rw)?;
    outer.operands(rw).eq(inner.results(rw)).then(|| inner.operands(rw).collect())
}

fn fold_constants(op: Op, rw: &mut Rewriter) -> Option<Values> {
    let inputs = op
        .operands(rw)
        .map(|operand| operand.defined_by::<dataflow::Constant>(rw))
        .collect::<Option<Vec<_>>>()?;
    let (event, graph) = (inputs.first()?.ctrl(rw), graph_of(op, rw)?);
    if op.def(rw).fold.is_none()
        || op.region_count(rw) > 0
        || !op.is_effect_free(rw)
        || inputs.iter().any(|input| input.ctrl(rw) != event)
    {
        return None;
    }
    // Nothing folds inside a graph, so a copy is folded beside it.
    let (mut mapping, mut scratch) = (Mapping::default(), Vec::new());
    for input in inputs {
        let (value, ty) = (input.const_value(rw), input.value(rw).ty(rw));
        let Some(constant) = arith::Constant::materialize(rw.before(graph), value, ty) else {
            rw.erase_ops(&scratch);
            return None;
        };
        mapping.insert(input.value(rw), constant.result_at(rw, 0));
        scratch.push(constant);
    }
    let copy = rw.clone_op(op, &mut mapping);
    let constant_of = |(folded, ty): (&Folded, Type)| {
        let value = match *folded {
            Folded::Constant(value) => value,
            Folded::Value(value) => value.constant(rw)?,
            Folded::Each(_) => return None,
        };
        (value.ty(rw) == Some(ty)).then_some((value, ty))
    };
    let values = copy.fold(rw).and_then(|folded| {
        folded.as_slice().iter().zip(op.result_types(rw)).map(constant_of).collect::<Option<Vec<_>>>()
    });
    scratch.push(copy);
    rw.erase_ops(&scratch);
    Some(
        values?
            .into_iter()
            .map(|(value, ty)| dataflow::Constant::build(rw.before(op), event, value, ty).value(rw))
            .collect(),
    )
}
