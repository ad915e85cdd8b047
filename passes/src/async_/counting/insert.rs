//! Placing the ops that add and drop references.
//!
//! A value owns one reference from its definition to its last use. All the changes are planned on the
//! function as it stands and made afterwards, so that no split edge makes the liveness stale.

use smallvec::SmallVec;
use weft_dialects::cf;

use super::change_count;
use crate::analysis::{LastUse, Liveness, ValueSet};
use crate::edges::edit_passed_values;
use crate::prelude::*;

/// What a call that is a value's last use gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calls {
    /// A reference of its own; the value's is dropped afterwards.
    Copy,
    /// The value's reference.
    Move,
}

/// Counts the references in `function`, which has no counts yet. Isolated ops inside it are left alone.
pub fn count_references(function: Op, rw: &mut Rewriter, calls: Calls) -> Result {
    for index in 0..function.region_count(rw) {
        let liveness =
            Liveness::of_values(rw, function.region(rw, index), |value| value.ty(rw).is_counted(rw));
        if liveness.is_empty() {
            continue;
        }
        let mut planner =
            Planner { ir: rw, liveness: &liveness, calls, plan: Plan::default(), dying: Map::default() };
        liveness.blocks().try_for_each(|block| planner.plan_block(block))?;
        planner.plan.apply(rw, &liveness);
    }
    Ok(())
}

/// By how much the counts of some values change, in the order in which that is to happen.
type Changes = SmallVec<[(Value, i64); 2]>;

/// A change of a count, to go just before an op.
struct Edit {
    point: Point,
    location: Location,
    value: Value,
    change: i64,
}

/// An edge whose changes need a block of their own.
struct Detour {
    edge: Use,
    changes: Changes,
    /// The values that another successor needs and this one does not.
    abandoned: ValueSet,
}

impl Detour {
    /// Whether it adds references. That must happen before the branch gives the value's own away.
    fn adds(&self) -> bool {
        self.changes.iter().any(|entry| entry.1 > 0)
    }
}

#[derive(Default)]
struct Plan {
    /// The changes on the only edge into a block. They come before any that the block itself needs.
    arrivals: Vec<Edit>,
    edits: Vec<Edit>,
    /// The detours to each block, with the blocks in the order in which they were met.
    detours: Vec<(Block, Vec<Detour>)>,
    destinations: Map<Block, usize>,
}

struct Planner<'a> {
    ir: &'a Ir,
    liveness: &'a Liveness,
    calls: Calls,
    plan: Plan,
    /// The values that die in the present block, by the op that uses them last.
    dying: Map<Op, SmallVec<[LastUse; 2]>>,
}

/// Sums the changes of each value, keeps the order of first mention, and puts the additions first.
fn net(mut changes: Changes) -> Changes {
    if changes.len() > 1 {
        let mut positions = Map::default();
        for (value, change) in std::mem::take(&mut changes) {
            let position = *positions.entry(value).or_insert_with(|| {
                changes.push((value, 0));
                changes.len() - 1
            });
            changes[position].1 += change;
        }
        changes.retain(|entry| entry.1 != 0);
        changes.sort_by_key(|entry| entry.1 < 0);
    }
    changes
}

impl Planner<'_> {
    fn edit(&mut self, point: Point, location: Location, changes: impl IntoIterator<Item = (Value, i64)>) {
        let edit = |(value, change)| Edit { point: pinned(self.ir, point), location, value, change };
        self.plan.edits.extend(changes.into_iter().map(edit));
    }

    fn plan_block(&mut self, block: Block) -> Result {
        let (ir, liveness) = (self.ir, self.liveness);
        for argument in block.arguments(ir).filter(|&value| liveness.tracks(value) && value.is_unused(ir)) {
            self.edit(Point::Start(block), argument.location(ir), [(argument, -1)]);
        }
        liveness.deaths(block).for_each(|last| self.dying.entry(last.op).or_default().push(last));
        block.ops(ir).try_for_each(|op| self.plan_op(op))
    }

    fn plan_op(&mut self, op: Op) -> Result {
        let (ir, liveness) = (self.ir, self.liveness);
        let dying = if self.dying.is_empty() { None } else { self.dying.remove(&op) }.unwrap_or_default();
        let (mut before, mut kept) = (Changes::new(), Set::default());
        let counted = op.operands(ir).enumerate().filter(|&(_, value)| liveness.tracks(value));
        let (taken, borrowed): (SmallVec<[_; 2]>, SmallVec<[_; 2]>) =
            counted.partition(|&(index, _)| op.takes_reference(ir, index));
        before.extend(taken.iter().map(|&(_, value)| (value, 1)));
        if !taken.is_empty() {
            kept.extend(borrowed.iter().map(|entry| entry.1));
        }
        // What is lent lasts only as long as its lender, so it gets its reference before anything is dropped.
        let mut results = op.results(ir).filter(|&result| liveness.tracks(result)).peekable();
        let lends = results.peek().is_some() && op.lends_results(ir);
        let needs_change = |result: &Value| result.is_unused(ir) != lends;
        let mut after: Changes =
            results.filter(needs_change).map(|result| (result, if lends { 1 } else { -1 })).collect();

        let may_move = !taken.is_empty() && (self.calls == Calls::Move || !op.is::<CallOp>(ir));
        for LastUse { value, is_nested, .. } in dying {
            let moves = may_move && !is_nested && !kept.contains(&value);
            if moves { &mut before } else { &mut after }.push((value, -1));
        }
        self.edit(Point::Before(op), op.location(ir), net(before));
        if op.successor_count(ir) > 0 {
            return self.plan_edges(op, &after);
        }
        if !after.is_empty() && op.has::<Terminator>(ir) {
            return Err(
                op.error(ir, "ends its region, so a counted value that it only borrows cannot be dropped")
            );
        }
        self.edit(Point::After(op), op.location(ir), after);
        Ok(())
    }

    /// Plans what each edge out of `branch` needs, beyond the changes `after` that they all do.
    fn plan_edges(&mut self, branch: Op, after: &Changes) -> Result {
        let (ir, liveness) = (self.ir, self.liveness);
        if branch.is::<SuspensionOp>(ir) {
            return Ok(());
        }
        let live_out = liveness.live_out_set(branch.block(ir));
        for (index, destination) in branch.successors(ir).enumerate() {
            let mut abandoned = live_out.without(liveness.live_in_set(destination));
            let mut changes = after.clone();
            if destination.arguments(ir).any(|argument| liveness.tracks(argument)) {
                let Some(branch) = branch.cast::<BranchOp>(ir) else {
                    return Err(
                        branch.error(ir, "does not say which counted values it passes to its successors")
                    );
                };
                let passed =
                    branch.forwarded_values(ir, index).into_iter().filter(|&value| liveness.tracks(value));
                changes.extend(passed.map(|value| (value, 1)));
                changes.extend(liveness.members(&std::mem::take(&mut abandoned)).map(|value| (value, -1)));
                changes = net(changes);
            }
            if !changes.is_empty() || !abandoned.is_empty() {
                self.place(Detour { edge: Use { op: branch, index }, changes, abandoned }, destination);
            }
        }
        Ok(())
    }

    /// Puts an edge's changes at one of its ends, if no other edge shares that.
    fn place(&mut self, detour: Detour, destination: Block) {
        let (ir, branch) = (self.ir, detour.edge.op);
        let location = branch.location(ir);
        let only_adds = detour.changes.iter().all(|entry| entry.1 > 0) && branch.result_count(ir) == 0;
        if branch.successor_count(ir) == 1 && only_adds {
            self.edit(Point::Before(branch), location, detour.changes);
        } else if destination.single_predecessor(ir).is_some() && !detour.adds() {
            let point = pinned(ir, Point::Start(destination));
            let drops = self.liveness.members(&detour.abandoned).map(|value| (value, -1));
            let changes = detour.changes.iter().copied().chain(drops);
            self.plan.arrivals.extend(changes.map(|(value, change)| Edit { point, location, value, change }));
        } else {
            let Plan { detours, destinations, .. } = &mut self.plan;
            let position = *destinations.entry(destination).or_insert_with(|| {
                detours.push((destination, Vec::new()));
                detours.len() - 1
            });
            detours[position].1.push(detour);
        }
    }
}

/// `point` in terms of the op that follows it now, so that edits at one place keep their order.
fn pinned(ir: &Ir, point: Point) -> Point {
    let (block, next) = point.resolve(ir);
    next.map_or(Point::End(block), Point::Before)
}

impl Plan {
    fn apply(self, rw: &mut Rewriter, liveness: &Liveness) {
        // Each branch is read once and edited once, since a switch may have very many edges.
        let adding = self.detours.iter().flat_map(|(_, detours)| detours).filter(|detour| detour.adds());
        let edges: Vec<(BranchOp, usize)> =
            adding.filter_map(|Detour { edge, .. }| Some((edge.op.cast(rw)?, edge.index))).collect();
        let passed = |&(branch, index): &(BranchOp, usize)| {
            (Use { op: *branch, index }, branch.forwarded_values(rw, index))
        };
        let mut withheld: Map<Use, Values> = edges.iter().map(passed).collect();
        edit_passed_values(edges, rw, |_, values| values.clear());
        for Edit { point, location, value, change } in self.arrivals.into_iter().chain(self.edits) {
            change_count(rw.at(point).with_location(location), value, change);
        }
        for (destination, detours) in self.detours {
            build_detours(rw, liveness, destination, detours, &mut withheld);
        }
    }
}

/// Gives each detour to `destination` its block. `withheld` has the values that some edges no longer pass.
///
/// A detour that abandons all that a smaller one does drops only the rest, and goes on through that one.
/// So the error edges of a task that awaits n values in turn share n drops, not n²/2.
fn build_detours(
    rw: &mut Rewriter,
    liveness: &Liveness,
    destination: Block,
    mut detours: Vec<Detour>,
    withheld: &mut Map<Use, Values>,
) {
    detours.sort_by_cached_key(|detour| detour.abandoned.len());
    let types: Types = destination.argument_types(rw).collect();
    let mut shared: Option<(Block, ValueSet)> = None;
    for detour in detours {
        if let Some(values) = withheld.remove(&detour.edge) {
            add_before_passing(rw, detour.edge, &detour.changes, values);
            continue;
        }
        let Detour { edge, changes, abandoned } = detour;
        let (next, drops) = match &shared {
            Some((block, dropped)) if dropped.without(&abandoned).is_empty() => {
                (*block, abandoned.without(dropped))
            }
            _ => (destination, abandoned.clone()),
        };
        let mut block = next;
        if !changes.is_empty() || !drops.is_empty() {
            let location = edge.op.location(rw);
            block = rw.with_location(location).insert_block_before(next, &types);
            rw.at(Point::End(block));
            changes.iter().for_each(|&(value, change)| change_count(rw, value, change));
            liveness.members(&drops).for_each(|value| change_count(rw, value, -1));
            let arguments: Values = block.arguments(rw).collect();
            cf::Br::build(rw, next, &arguments);
        }
        rw.set_successor(edge.op, edge.index, block);
        if changes.is_empty() {
            shared = Some((block, abandoned));
        }
    }
}

/// Puts a block on `edge`, which makes `changes` and only then passes `values`.
fn add_before_passing(rw: &mut Rewriter, edge: Use, changes: &Changes, values: Values) {
    let (destination, location) = (edge.op.successor(rw, edge.index), edge.op.location(rw));
    let produced: Types =
        destination.argument_types(rw).take(destination.arguments(rw).len() - values.len()).collect();
    let block = rw.with_location(location).insert_block_before(destination, &produced);
    let passed: Values = block.arguments(rw).chain(values).collect();
    rw.at(Point::End(block));
    changes.iter().for_each(|&(value, change)| change_count(rw, value, change));
    cf::Br::build(rw, destination, &passed);
    rw.set_successor(edge.op, edge.index, block);
}
