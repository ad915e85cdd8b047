//! Visiting the IR one isolated op at a time, so that functions can go to different threads.

use weft::prelude::*;

/// Runs `work` in parallel on the outermost isolated ops inside `root`.
pub(crate) fn for_isolated_inside<R: Send>(
    root: Op,
    rw: &mut Rewriter,
    work: impl Fn(Op, &mut Rewriter) -> R + Sync,
) -> Vec<R> {
    if !root.holds_isolated_ops(rw) {
        return Vec::new();
    }
    let isolated = root.find_shallow(rw, |op| op.is_isolated(rw));
    rw.for_each_isolated(&isolated, |op, rw| weft::with_stack(|| work(op, rw)))
}

/// Runs `work` on each isolated op inside `root`, inner ones first, and then on `root`. Each run must leave
/// the insides of the isolated ops in it alone.
pub(crate) fn for_each_body(
    root: Op,
    rw: &mut Rewriter,
    work: &(impl Fn(Op, &mut Rewriter) -> Result + Sync),
) -> Result {
    for_isolated_inside(root, rw, |inner, rw| for_each_body(inner, rw, work))
        .into_iter()
        .collect::<Result>()?;
    work(root, rw)
}
