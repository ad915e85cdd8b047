//! Builds the code that tries actors: tests of the edges' flags, and the moves of tokens.

use std::collections::BTreeMap;

use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::scf;

use super::plan::{Cell, Edge, Plan};
use crate::dataflow::lower::emit::Emit;
use crate::prelude::*;

/// An edge's flags. Only the runtime sets the two locks.
pub(super) const FULL: u64 = 1;
const NO_TAKE: u64 = 2;
const NO_PUT: u64 = 4;

/// One pass over the actors. The words of flags that nearby actors test are kept in SSA values.
pub(super) struct Sweep<'a> {
    pub plan: &'a mut Plan,
    pub frame: Value,
    /// The first argument of `weftGraphSend`.
    pub outputs: Value,
    /// Where each memref's descriptor is.
    pub memories: &'a Map<Value, Cell>,
    /// Whether any actor has fired.
    pub fired: Value,
    words: BTreeMap<usize, Value>,
    /// The edges that the enclosing tests have found a token on.
    ready: Vec<Edge>,
}

impl<'a> Sweep<'a> {
    pub fn new(
        plan: &'a mut Plan,
        memories: &'a Map<Value, Cell>,
        frame: Value,
        outputs: Value,
        rw: &mut Rewriter,
    ) -> Self {
        let fired = arith::Constant::bool(rw, false);
        Self { plan, frame, outputs, memories, fired, words: BTreeMap::new(), ready: Vec::new() }
    }

    /// Makes the flags of `edges` available, first writing back the others if registers would run short.
    pub fn fetch(&mut self, edges: impl Iterator<Item = Edge> + Clone, rw: &mut Rewriter) {
        const MOST_WORDS: usize = 3;
        let mut missing = edges.clone().filter(|edge| !self.words.contains_key(&edge.word()));
        if self.words.len() + usize::from(missing.next().is_some()) > MOST_WORDS {
            self.write_back(rw);
        }
        for word in edges.map(Edge::word) {
            self.words.entry(word).or_insert_with(|| Cell::word(word).load(rw, self.frame));
        }
    }

    pub fn write_back(&mut self, rw: &mut Rewriter) {
        for (word, flags) in std::mem::take(&mut self.words) {
            Cell::word(word).store(rw, self.frame, flags);
        }
    }

    /// The token on `edge`, left where it is.
    pub fn peek(&self, edge: Edge, rw: &mut Rewriter) -> Value {
        self.plan.slot(edge).load(rw, self.frame)
    }

    /// Builds `then` for when each of `edges` has a token. It must fire at most once.
    pub fn when_ready(
        &mut self,
        edges: &[Edge],
        rw: &mut Rewriter,
        then: impl FnOnce(&mut Self, &mut Rewriter),
    ) {
        let test = self.test(edges, &[], rw);
        let known = self.ready.len();
        self.ready.extend(edges);
        self.when(test, rw, then);
        self.ready.truncate(known);
    }

    /// Builds a firing: if each of `takes` has a token and each edge in `emits` has room, `compute` maps
    /// the former's tokens to one token for each group of the latter. Groups past its results are flags.
    pub fn fire(
        &mut self,
        takes: &[Edge],
        emits: &[&[Edge]],
        rw: &mut Rewriter,
        compute: impl FnOnce(&mut Rewriter, &[Value]) -> Values,
    ) {
        let puts = emits.concat();
        let test = self.test(takes, &puts, rw);
        self.when(test, rw, |sweep, rw| {
            let taken: Values = takes.iter().map(|&edge| sweep.peek(edge, rw)).collect();
            for (token, edges) in compute(rw, &taken).into_iter().zip(emits) {
                edges.iter().for_each(|&edge| sweep.plan.slot(edge).store(rw, sweep.frame, token));
            }
            let mut changes = BTreeMap::<usize, u64>::new();
            takes
                .iter()
                .chain(&puts)
                .for_each(|edge| *changes.entry(edge.word()).or_default() |= edge.bits(FULL));
            for (word, change) in changes {
                let change = rw.i64(change as i64);
                sweep.words.insert(word, rw.xor(sweep.words[&word], change));
            }
            sweep.fired = arith::Constant::bool(rw, true);
        });
    }

    /// A firing whose tokens are those of `takes` from the one at `first` on.
    pub fn forward(&mut self, takes: &[Edge], first: usize, emits: &[&[Edge]], rw: &mut Rewriter) {
        self.fire(takes, emits, rw, |_, tokens| tokens[first..].into());
    }

    /// Whether the flag `state` is set.
    pub fn is_set(&mut self, state: Edge, rw: &mut Rewriter) -> Value {
        self.test(&[state], &[], rw).unwrap_or_else(|| arith::Constant::bool(rw, true))
    }

    /// Builds `case` for both values of `condition`.
    pub fn branch(
        &mut self,
        condition: Value,
        rw: &mut Rewriter,
        mut case: impl FnMut(&mut Self, &mut Rewriter, bool),
    ) {
        let before = self.state();
        let types: Types = before.iter().map(|value| value.ty(rw)).collect();
        let choice = scf::If::with_blocks(rw, condition, &types, true);
        for (block, holds) in
            [choice.then_block(rw)].into_iter().chain(choice.else_block(rw)).zip([true, false])
        {
            self.set_state(&before);
            rw.within(Point::End(block), |rw| {
                case(self, rw, holds);
                scf::Yield::build(rw, &self.state());
            });
        }
        self.set_state(&choice.outputs(rw));
    }

    /// Builds `then` for when `condition` holds; with none, for always.
    pub fn when(
        &mut self,
        condition: Option<Value>,
        rw: &mut Rewriter,
        then: impl FnOnce(&mut Self, &mut Rewriter),
    ) {
        let Some(condition) = condition else { return then(self, rw) };
        let mut then = Some(then);
        self.branch(condition, rw, |sweep, rw, holds| {
            if let Some(then) = then.take_if(|_| holds) {
                then(sweep, rw);
            }
        });
    }

    /// Whether tokens can be taken from `takes` and put on `puts`; `None` if that is known.
    fn test(&self, takes: &[Edge], puts: &[Edge], rw: &mut Rewriter) -> Option<Value> {
        let takes =
            takes.iter().filter(|edge| !self.ready.contains(edge)).map(|edge| (edge, FULL | NO_TAKE, FULL));
        let mut tests = BTreeMap::<usize, (u64, u64)>::new();
        for (edge, mask, wanted) in takes.chain(puts.iter().map(|edge| (edge, FULL | NO_PUT, 0))) {
            let test = tests.entry(edge.word()).or_default();
            *test = (test.0 | edge.bits(mask), test.1 | edge.bits(wanted));
        }
        tests.into_iter().fold(None, |all, (word, (mask, wanted))| {
            let mask = rw.i64(mask as i64);
            let flags = rw.and(self.words[&word], mask);
            let passes = rw.compare_with(CmpIPredicate::Eq, flags, wanted as i64);
            Some(all.map_or(passes, |all| rw.and(all, passes)))
        })
    }

    fn state(&self) -> Values {
        [self.fired].into_iter().chain(self.words.values().copied()).collect()
    }

    fn set_state(&mut self, values: &[Value]) {
        self.fired = values[0];
        self.words.values_mut().zip(&values[1..]).for_each(|(word, &value)| *word = value);
    }
}
