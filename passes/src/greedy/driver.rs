//! One run of the greedy driver.

use weft::Event;
use weft::prelude::*;

use super::worklist::Worklist;
use super::{Constants, Greedy, RegionSimplification, Stop, Trace, merge_blocks, regions};
use crate::fold::fold_op;

/// How many users of a changed op get another look.
const NEAR: usize = 16;
/// With more ops than this, constants are merged as they are met, and not before each sweep. That spares a pass
/// through memory and mostly a sweep, but leaves them in another order than MLIR does.
const LARGE: usize = 4096;

pub(super) struct Driver<'a> {
    config: &'a Greedy,
    root: Op,
    worklist: Worklist,
    /// The ops that are only near a change. They wait until the rest is done, since a look at an enclosing op
    /// may take as long as all that is inside it.
    bystanders: Worklist,
    events: Vec<Event>,
    /// The constants that this sweep has met, if it merges them as it goes.
    constants: Option<Constants>,
    /// The patterns that fired in this sweep.
    fired: Vec<&'static str>,
    rewrites_left: u64,
    /// The last block that was found to be directly in the root.
    outermost: Option<Block>,
}

/// What is inside the root, each op before those inside it.
#[derive(Default)]
struct Survey {
    ops: Vec<Op>,
    constants: Vec<Op>,
    /// The regions in which more can be dead than a look at each op finds.
    tangled: Vec<Region>,
}

impl Survey {
    fn add_inside(&mut self, parent: Op, ir: &Ir, enters_isolated: bool) {
        let is_tangled = |region: &Region| region.entry(ir) != region.last_block(ir) || region.is_graph(ir);
        self.tangled.extend(parent.regions(ir).filter(is_tangled));
        let is_entered = |op: Op| enters_isolated || !op.is_isolated(ir);
        let add = |op: Op| {
            self.ops.push(op);
            if op.has::<ConstantLike>(ir) {
                self.constants.push(op);
            }
            if op.region_count(ir) > 0 && is_entered(op) {
                self.tangled.extend(op.regions(ir).filter(is_tangled));
            }
        };
        if enters_isolated { parent.walk(ir).for_each(add) } else { parent.walk_shallow(ir).for_each(add) }
    }
}

impl<'a> Driver<'a> {
    pub fn new(config: &'a Greedy, root: Op) -> Self {
        let (worklist, bystanders, events, constants, fired) = Default::default();
        Self {
            config,
            root,
            worklist,
            bystanders,
            events,
            constants,
            fired,
            rewrites_left: 0,

            outermost: None,
        }
    }

    pub fn run(mut self, rw: &mut Rewriter) -> Stop {
        for _ in 0..self.config.max_iterations {
            self.fired.clear();
            if !self.sweep(rw) {
                return Stop::FixedPoint;
            }
        }
        self.fired.sort_unstable();
        Stop::IterationLimit { firing: self.fired }
    }

    /// Lists the ops. A large function does not fit in the processor's cache, so each op is read once.
    fn survey(&mut self, ir: &Ir) -> Survey {
        let mut survey = Survey { ops: self.worklist.take_room(), ..Survey::default() };
        survey.add_inside(self.root, ir, !self.config.is_parallel);
        survey
    }

    /// Looks at every op, and says whether anything changed.
    fn sweep(&mut self, rw: &mut Rewriter) -> bool {
        let mut survey = self.survey(rw);
        // Patterns are safe from cycles of uses, which only unreachable blocks may hold.
        let mut changed = regions::erase_unreachable_blocks(&survey.tangled, rw);
        if changed {
            survey = self.survey(rw);
        }
        let Survey { mut ops, constants, tangled } = survey;
        self.rewrites_left = self.config.max_rewrites.unwrap_or(10_000 + 32 * ops.len() as u64);
        let merges_as_it_goes = self.config.is_top_down && ops.len() > LARGE;
        self.constants = (self.config.folds && merges_as_it_goes).then(|| Constants::new(self.root));
        if self.config.folds && !merges_as_it_goes {
            let (mut known, unwatched) = (Constants::new(self.root), &mut rw.reborrow());
            constants.into_iter().for_each(|constant| _ = known.adopt(constant, unwatched));
        }
        if self.config.is_top_down {
            ops.reverse();
        }

        self.worklist.fill(ops);
        rw.take_events(&mut self.events);

        while self.rewrites_left > 0
            && let Some(op) = self.worklist.pop(rw).or_else(|| self.bystanders.pop(rw))
        {
            changed |= self.visit(op, rw);
        }
        if self.config.simplification != RegionSimplification::Disabled && !tangled.is_empty() {
            let mut survey = self.survey(rw);
            if regions::erase_unreachable_blocks(&survey.tangled, rw) {
                (changed, survey) = (true, self.survey(rw));
            }
            changed |= regions::erase_dead_values(&survey.ops, &survey.tangled, rw);
            if self.config.simplification == RegionSimplification::Aggressive {
                changed |= merge_blocks::run(&survey.tangled, rw);
            }
        }
        changed
    }

    #[inline]
    fn visit(&mut self, op: Op, rw: &mut Rewriter) -> bool {
        let (config, def) = (self.config, op.def(rw));
        if op.is_dead(rw) {
            return self.attempt("erase-dead", op, rw, |op, rw| Some(rw.erase_op(op)));
        }
        if let Some(constants) = self.constants.as_mut().filter(|_| def.has::<ConstantLike>())
            && constants.adopt_amid_edits(op, rw).is_some()
        {
            self.requeue(op, rw);
            return true;
        }
        if config.folds
            && ((def.fold.is_some() && self.attempt("fold", op, rw, fold_op))
                || (def.has::<Commutative>() && self.attempt("fold", op, rw, move_constants_right)))
        {
            return true;
        }
        let added = config.patterns.for_kind(def);
        if added.is_empty() && def.patterns.is_empty() {
            return false;
        }
        let added = added.iter().map(|pattern| (pattern.name, &*pattern.apply));
        let uses_canonical = config.uses_canonical && !def.patterns.is_empty() && !op.is_pinned(rw);
        let canonical = def.patterns.iter().filter(|_| uses_canonical);
        let patterns = added.chain(canonical.map(|pattern| (pattern.name, &pattern.apply as &super::Apply)));
        let mut patterns = patterns.filter(|(name, _)| config.filter.as_ref().is_none_or(|test| test(name)));
        let Some((name, _)) = patterns.find(|&(name, apply)| self.attempt(name, op, rw.before(op), apply))
        else {
            return false;
        };
        self.rewrites_left -= 1;
        if !self.fired.contains(&name) {
            self.fired.push(name);
        }
        true
    }

    #[inline]
    fn attempt(
        &mut self,
        pattern: &'static str,
        op: Op,
        rw: &mut Rewriter,
        apply: impl Fn(Op, &mut Rewriter) -> Option<Rewritten>,
    ) -> bool {
        if let Some(listen) = &self.config.listener {
            return self.attempt_and_tell(listen, pattern, op, rw, &apply);
        }
        apply(op, rw).inspect(|_| self.requeue(op, rw)).is_some()
    }

    #[cold]
    fn attempt_and_tell(
        &mut self,
        listen: &dyn Fn(&Trace, &Ir),
        pattern: &'static str,
        op: Op,
        rw: &mut Rewriter,
        apply: &dyn Fn(Op, &mut Rewriter) -> Option<Rewritten>,
    ) -> bool {
        let (op_name, location) = (op.name(rw).to_owned(), op.location(rw));
        let has_fired = apply(op, rw).inspect(|_| self.requeue(op, rw)).is_some();
        if has_fired || pattern != "fold" {
            let reason = rw.take_decline_reason();
            let outcome = if has_fired { Ok(&self.events[..]) } else { Err(reason.as_deref()) };
            listen(&Trace { pattern, op_name: &op_name, location, outcome }, rw);
        }
        has_fired
    }

    /// Queues the ops that the rewrite of `rewritten` may have given a new chance.
    fn requeue(&mut self, rewritten: Op, rw: &mut Rewriter) {
        rw.take_events(&mut self.events);
        let ir: &Ir = rw;
        if rewritten.is_live(ir) {
            rewritten
                .results(ir)
                .flat_map(|result| result.users(ir))
                .for_each(|user| _ = self.queue(user, ir));
        }
        for index in 0..self.events.len() {
            match self.events[index] {
                Event::Created(op) if op.is_live(ir) => _ = self.queue(op, ir),
                Event::Modified(op) if op.is_live(ir) => self.queue_with_users(op, ir),
                Event::LostUse(value)
                    if value.is_live(ir) && (value.is_unused(ir) || value.has_one_use(ir)) =>
                {
                    value.defining_op(ir).into_iter().for_each(|op| _ = self.queue(op, ir));
                }
                _ => {}
            }
        }
    }

    /// Patterns often look through one op. What they miss here, the next sweep finds.
    #[inline]
    fn queue_with_users(&mut self, op: Op, ir: &Ir) {
        let do_users_wait = self.config.is_top_down && self.worklist.is_untouched(op);
        if self.queue(op, ir) && !do_users_wait {
            let users = op.results(ir).take(NEAR).flat_map(|result| result.users(ir));
            users.take(NEAR).for_each(|user| self.bystanders.push(user));
        }
    }

    /// Queues `op` if it is inside the root, and says whether it is.
    #[inline]
    fn queue(&mut self, op: Op, ir: &Ir) -> bool {
        let block = op.block(ir);
        if self.outermost != Some(block) {
            match block.parent_op(ir) {
                Some(parent) if parent == self.root => self.outermost = Some(block),
                Some(parent) if self.root.contains(ir, parent) => self.bystanders.push(parent),
                _ => return false,
            }
        }
        self.worklist.push(op);
        true
    }
}

/// Puts the constant operands of a commutative op last, so that folds and patterns look in one place.
fn move_constants_right(op: Op, rw: &mut Rewriter) -> Option<Rewritten> {
    let is_constant = |value: Value| value.defining_op(rw).is_some_and(|op| op.has::<ConstantLike>(rw));
    if op.operands(rw).is_sorted_by_key(is_constant) {
        return None;
    }
    let mut operands: Values = op.operands(rw).collect();
    operands.sort_by_key(|&value| is_constant(value));
    rw.set_operands(op, &operands);
    Some(Rewritten)
}
