//! Parallel loops as simpler ones.

use weft_dialects::scf;

use crate::prelude::*;

/// Replaces each `scf.forall` that fills no tensor with an `scf.parallel`.
#[pass(name = "scf-forall-to-parallel")]
pub struct ForallToParallel;

impl Pass for ForallToParallel {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        let loops = root.find_all::<scf::Forall>(rw);
        loops.into_iter().try_for_each(|op| forall_to_parallel(op, rw.before(op)).map(drop))
    }
}

pub(super) fn forall_to_parallel(op: scf::Forall, rw: &mut Rewriter) -> Result<scf::Parallel> {
    if op.result_count(rw) > 0 {
        return Err(op.error(rw, "cannot be lowered while it has shared tensors"));
    }
    let mut bounds = op.bounds(rw);
    if op.rank(rw) == 0 {
        bounds.iter_mut().zip([0, 1, 1]).for_each(|(list, bound)| list.push(bound.into()));
    }
    let [lower, upper, step] =
        bounds.map(|list| list.iter().map(|bound| bound.materialize(rw)).collect::<Values>());
    let parallel = scf::Parallel::create(rw, &lower, &upper, &step, |rw, counters| {
        rw.inline_body(op.body(rw), rw.point(), &counters[..op.rank(rw)]);
    });
    op.mapping(rw).into_iter().for_each(|mapping| rw.set_attribute(parallel, "mapping", mapping));
    rw.erase_op(op);
    Ok(parallel)
}

/// Replaces `op` with a nest of loops that carry its reductions, and returns the outermost.
pub(super) fn parallel_to_for(op: scf::Parallel, rw: &mut Rewriter) -> scf::For {
    let (mut carried, mut counters, mut loops) = (op.init_vals(rw), Values::new(), Vec::new());
    for ((lower, upper), step) in op.lower_bound(rw).into_iter().zip(op.upper_bound(rw)).zip(op.step(rw)) {
        let inner = scf::For::with_blocks(rw, lower, upper, step, &carried);
        if !loops.is_empty() {
            let results = inner.outputs(rw);
            scf::Yield::build(rw, &results);
        }
        carried = inner.iter_args(rw);
        counters.push(inner.induction_variable(rw));
        rw.at(Point::End(inner.body(rw)));
        loops.push(inner);
    }
    let (reduce, end) = (op.reduce_op(rw), rw.point());
    rw.inline_block(op.body(rw), end, &counters);
    let carried = reduce.inline(rw, &carried);
    scf::Yield::build(rw, &carried);
    rw.replace_op(op, loops[0]);
    loops[0]
}
