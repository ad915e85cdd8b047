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
    let mut isolated = shallow_walk(root, rw);
    isolated.retain(|op| op.is_isolated(rw));
    rw.for_each_isolated(&isolated, |op, rw| weft::with_stack(|| work(op, rw)))
}

/// The ops inside `root` that share its storage, each before those inside it. An isolated op is listed,
/// but nothing inside it is.
pub(crate) fn shallow_walk(root: Op, ir: &Ir) -> Vec<Op> {
    fn visit(parent: Op, ir: &Ir, found: &mut Vec<Op>) {
        for op in parent.regions(ir).flat_map(|region| region.ops(ir)) {
            found.push(op);
            if op.regions(ir).len() > 0 && !op.is_isolated(ir) {
                weft::with_stack(|| visit(op, ir, found));
            }
        }
    }
    let mut found = Vec::new();
    visit(root, ir, &mut found);
    found
}
