//! A sparse, conditional dataflow solver, for any lattice of facts about values.

use std::collections::VecDeque;

use smallvec::SmallVec;
use weft::DenseMap;
use weft::prelude::*;

use super::SymbolUses;

/// A fact about a value, such as its range. Facts only grow weaker, and may do so only finitely often.
pub trait Lattice: Clone + PartialEq {
    /// What holds for `value` when nothing is known of where it comes from.
    fn unknown(ir: &Ir, value: Value) -> Self;

    /// What holds for a value that may be as either of the two says.
    fn join(&self, other: &Self) -> Self;

    /// The fact for the result of `op` at `index`, given one for each operand; `None` if it is unknown.
    /// Meanwhile, each operand whose fact is a [`constant`](Self::constant) reads as that constant.
    fn transfer(ir: &Ir, op: Op, index: usize, operands: &[Self]) -> Option<Self>;

    /// The one value that this fact allows, if it is so exact. The solver skips the branches that it rules out.
    fn constant(&self) -> Option<Attribute> {
        None
    }
}

/// The facts that hold for the values inside an op, through branches, regions and calls.
pub struct Solution<L> {
    facts: DenseMap<Value, L>,
    reached: DenseMap<Block, ()>,
}

impl<L: Lattice> Solution<L> {
    /// Finds the strongest facts for the values inside `root`. It edits nothing.
    pub fn solve(root: impl Into<Op>, rw: &mut Rewriter) -> Self {
        let root = root.into();
        let solution = Self { facts: DenseMap::default(), reached: DenseMap::default() };
        let (queue, queued, followed, callers, returned) = Default::default();
        let mut solver = Solver { root, solution, queue, queued, followed, callers, returned };
        solver.find_followed_functions(rw);
        solver.enter_all(root, rw);
        while let Some(op) = solver.queue.pop_front() {
            solver.queued.remove(op);
            solver.visit(op, rw);
        }
        solver.solution
    }

    /// The fact for `value`; `None` if no run ever computes it.
    pub fn fact(&self, value: Value) -> Option<&L> {
        self.facts.get(value)
    }

    /// Whether any run may get to `block`.
    pub fn is_reached(&self, block: Block) -> bool {
        self.reached.contains(block)
    }
}

type Assumed = SmallVec<[(Value, Attribute); 4]>;

struct Solver<L> {
    root: Op,
    solution: Solution<L>,
    queue: VecDeque<Op>,
    queued: DenseMap<Op, ()>,
    /// The functions that calls are followed into, and whether those calls are the only way in.
    followed: Map<Op, bool>,
    callers: Map<Op, Vec<Op>>,
    returned: Map<Op, Vec<L>>,
}

impl<L: Lattice> Solver<L> {
    fn find_followed_functions(&mut self, ir: &Ir) {
        if !self.root.has::<SymbolTable>(ir) {
            return;
        }
        let uses = self.root.analysis::<SymbolUses>(ir);
        for function in self.root.find_all::<FunctionOp>(ir) {
            let is_exact = function.cast::<InlinableOp>(ir).is_some_and(|function| function.is_exact(ir));
            let Some(entry) = function.entry(ir).filter(|_| is_exact) else { continue };
            let users = uses.users(function);
            let is_call =
                |user: &Op| user.cast::<CallOp>(ir).and_then(|call| call.resolve(ir)) == Some(*function);
            let is_hidden = match function.visibility(ir) {
                "nested" => self.root.parent_op(ir).is_none(),
                other => other == "private",
            };
            // An attribute may change what a parameter means, as `llvm.byval` does.
            let is_plain = (0..entry.arguments(ir).len())
                .all(|index| function.parameter_attributes(ir, index).is_none());
            let names_it_twice = users.windows(2).any(|pair| pair[0] == pair[1]);
            self.followed
                .insert(*function, is_hidden && is_plain && !names_it_twice && users.iter().all(is_call));
            self.callers.insert(*function, users.iter().copied().filter(is_call).collect());
        }
    }

    fn enqueue(&mut self, op: Op, ir: &Ir) {
        if self.solution.is_reached(op.block(ir)) && self.queued.insert(op, ()).is_none() {
            self.queue.push_back(op);
        }
    }

    /// Lets `value` also be as `fact` says, or be anything.
    fn widen(&mut self, value: Value, fact: Option<&L>, ir: &Ir) {
        let fact = fact.cloned().unwrap_or_else(|| L::unknown(ir, value));
        let joined = match self.solution.fact(value) {
            Some(old) => Some(old.join(&fact)).filter(|joined| joined != old),
            None => Some(fact),
        };
        if let Some(joined) = joined {
            self.solution.facts.insert(value, joined);
            value.users(ir).for_each(|user| self.enqueue(user, ir));
        }
    }

    /// Passes `facts` to `targets`, and makes the rest of `all` unknown.
    fn pass(&mut self, facts: &[L], targets: &[Value], all: impl Iterator<Item = Value>, ir: &Ir) {
        let first = targets.first().map_or(0, |target| target.index(ir));
        for (position, value) in all.enumerate() {
            let index = position.checked_sub(first).filter(|&index| index < targets.len());
            self.widen(value, index.and_then(|index| facts.get(index)), ir);
        }
    }

    fn enter(&mut self, block: Block, facts: &[L], targets: &[Value], ir: &Ir) {
        self.pass(facts, targets, block.arguments(ir), ir);
        if self.solution.reached.insert(block, ()).is_none() {
            block.ops(ir).for_each(|op| self.enqueue(op, ir));
        }
    }

    fn enter_all(&mut self, op: Op, ir: &Ir) {
        op.regions(ir)
            .filter_map(|region| region.entry(ir))
            .for_each(|entry| self.enter(entry, &[], &[], ir));
    }

    /// The facts for the operands of `op`; `None` while one has not been computed.
    fn operand_facts(&mut self, op: Op, ir: &Ir) -> Option<SmallVec<[L; 4]>> {
        let fact = |value: Value| {
            if !self.solution.facts.contains(value) {
                // Waiting is no use for a value from outside, or from a cycle in a graph region.
                let block = value.block(ir);
                let is_outside = !block.parent_op(ir).is_some_and(|owner| self.root.contains(ir, owner));
                (is_outside || block.region(ir).is_graph(ir)).then(|| self.widen(value, None, ir))?;
            }
            self.solution.fact(value).cloned()
        };
        op.operands(ir).map(fact).collect()
    }

    fn assumed(&self, ops: &[Op], ir: &Ir) -> Assumed {
        let operands = ops.iter().flat_map(|op| op.operands(ir));
        operands.filter_map(|value| Some((value, self.solution.fact(value)?.constant()?))).collect()
    }

    fn visit(&mut self, op: Op, rw: &mut Rewriter) {
        let Some(facts) = self.operand_facts(op, rw) else { return };
        if let Some(branching) = op.cast::<RegionBranchOp>(rw) {
            self.follow_edges(branching, None, op, &facts, rw);
            // What its regions may do next can depend on its operands too.
            let lasts =
                op.regions(rw).flat_map(|region| region.blocks(rw)).filter_map(|block| block.last_op(rw));
            return lasts.for_each(|last| self.enqueue(last, rw));
        } else if op.region_count(rw) > 0 && self.followed.get(&op) != Some(&true) {
            self.enter_all(op, rw);
        }
        let callee = op.cast::<CallOp>(rw).and_then(|call| Some((call, call.resolve(rw)?)));
        if let Some((call, callee)) = callee.filter(|(_, callee)| self.followed.contains_key(callee)) {
            self.follow_call(call, callee, &facts, rw);
        } else {
            for index in 0..op.result_count(rw) {
                let assumed = self.assumed(&[op], rw);
                let fact = rw.assuming(&assumed, |ir| L::transfer(ir, op, index, &facts));
                self.widen(op.result_at(rw, index), fact.as_ref(), rw);
            }
        }
        if op.successor_count(rw) > 0 {
            self.follow_branch(op, &facts, rw);
        } else if op.next(rw).is_none() {
            self.leave_region(op, &facts, rw);
        }
    }

    fn follow_branch(&mut self, op: Op, facts: &[L], rw: &mut Rewriter) {
        let (branch, assumed) = (op.cast::<BranchOp>(rw), self.assumed(&[op], rw));
        let taken = rw.assuming(&assumed, |ir| branch?.taken(ir));
        for (index, block) in
            op.successors(rw).enumerate().filter(|(index, _)| taken.is_none_or(|taken| taken == *index))
        {
            let range = branch.map_or(0..0, |branch| branch.forwarded(rw, index));
            let targets: Values = block.arguments(rw).skip(block.arguments(rw).len() - range.len()).collect();
            self.enter(block, &facts[range], &targets, rw);
        }
    }

    /// Follows the edges out of the region `from`, or into `op`, which `source` takes.
    fn follow_edges(
        &mut self,
        op: RegionBranchOp,
        from: Option<usize>,
        source: Op,
        facts: &[L],
        rw: &mut Rewriter,
    ) {
        let assumed = self.assumed(&[*op, source], rw);
        let says_what_it_passes = from.is_none() || source.has::<ReturnLike>(rw);
        for edge in op.edges(rw).into_iter().filter(|edge| edge.from == from) {
            if says_what_it_passes && rw.assuming(&assumed, |ir| op.rules_out(ir, &edge, source)) {
                continue;
            }
            let passed = facts.get(edge.first_operand..).filter(|_| says_what_it_passes).unwrap_or_default();
            let targets = op.targets(rw, &edge);
            match edge.to.map(|region| op.region(rw, region).entry(rw)) {
                Some(Some(entry)) => self.enter(entry, passed, &targets, rw),
                Some(None) => self.pass(&[], &[], op.results(rw), rw),
                None => self.pass(passed, &targets, op.results(rw), rw),
            }
        }
    }

    fn leave_region(&mut self, last: Op, facts: &[L], rw: &mut Rewriter) {
        let Some(parent) = last.parent_op(rw).filter(|&parent| parent != self.root) else { return };
        if let Some(branching) = parent.cast::<RegionBranchOp>(rw) {
            let from = parent.regions(rw).position(|region| region == last.parent_region(rw));
            self.follow_edges(branching, from, last, facts, rw);
        } else if self.followed.contains_key(&parent) && last.might_have::<ReturnLike>(rw) {
            let facts = if last.is_registered(rw) { facts } else { &[] };
            let old = self.returned.get(&parent);
            let joined: Vec<L> =
                old.map_or(facts.into(), |old| old.iter().zip(facts).map(|(a, b)| a.join(b)).collect());
            if old != Some(&joined) {
                self.returned.insert(parent, joined);
                self.callers[&parent].clone().into_iter().for_each(|call| self.enqueue(call, rw));
            }
        }
    }

    fn follow_call(&mut self, call: CallOp, callee: Op, facts: &[L], ir: &Ir) {
        if let Some(entry) = callee.region(ir, 0).entry(ir).filter(|_| self.followed[&callee]) {
            self.enter(entry, &facts[call.argument_range(ir)], &entry.arguments(ir).collect::<Values>(), ir);
        }
        if let Some(returned) = self.returned.get(&callee).cloned() {
            self.pass(&returned, &call.results(ir).collect::<Values>(), call.results(ir), ir);
        }
    }
}
