//! The control flow of generated programs: the ops of `scf`, and graphs of blocks.

use super::generator::{
    Datum, Generator, Machine, Routine, Step, Ty, Var, assigned, declared, list, typed, types,
};

/// A branch to a block, with the values that it passes.
#[derive(Clone)]
struct Edge {
    to: usize,
    passed: Vec<Var>,
}

/// How a block ends.
enum Exit {
    Leave(Vec<Var>),
    /// The value picks an edge, and any number past the last picks that one.
    Branch(Var, Vec<Edge>),
}

struct Node {
    arguments: Vec<Var>,
    /// The values that every path to the block has in scope.
    scope: Option<Vec<Var>>,
}

impl Generator {
    fn some_results(&mut self) -> Vec<Var> {
        let types = self.some_types(&Ty::ALL, 3);
        self.fresh_all(&types)
    }

    fn yielding(&mut self, arguments: &[Var], results: &[Var]) -> Routine {
        self.region(arguments, |g| g.statements_then("scf.yield", &types(results)))
    }

    /// Runs the one of `regions` that `selector` picks, or the last.
    fn run_one(&mut self, selector: Var, regions: Vec<Routine>, results: Vec<Var>) {
        self.scope.extend(&results);
        self.step(move |m| {
            let region = &regions[(m.int(selector) as usize).min(regions.len() - 1)];
            region(m, &[]).map(|data| m.set(&results, data))
        });
    }

    pub(super) fn conditional(&mut self) {
        let (condition, results) = (self.condition(1), self.some_results());
        self.line(format_args!("{}scf.if {condition} -> ({}) {{", assigned(&results), list(types(&results))));
        let then = self.yielding(&[], &results);
        self.line("else {");
        let otherwise = self.yielding(&[], &results);
        self.run_one(condition, vec![otherwise, then], results);
    }

    pub(super) fn index_switch(&mut self) {
        let (number, results) = (self.bits(2), self.some_results());
        let index =
            self.derive(format_args!("arith.index_cast {number} : i64 to index"), move |m| m.int(number));
        let arrow = if results.is_empty() { String::new() } else { format!("-> {}", list(types(&results))) };
        self.line(format_args!("{}scf.index_switch {index} {arrow}", assigned(&results)));
        let regions = ["case 0 {", "case 1 {", "default {"].map(|label| {
            self.line(label);
            self.yielding(&[], &results)
        });
        self.run_one(index, regions.into(), results);
    }

    pub(super) fn execute_region(&mut self) {
        let (only, results) = (self.constant(0), self.some_results());
        self.line(format_args!("{}scf.execute_region -> ({}) {{", assigned(&results), list(types(&results))));
        let region = self.region(&[], |g| g.blocks("scf.yield", &types(&results)));
        self.run_one(only, vec![region], results);
    }

    pub(super) fn for_loop(&mut self) {
        let (zero, one, trips, results) =
            (self.constant(0), self.constant(1), self.bits(2), self.some_results());
        let (inits, counter) = (self.pick_all(&types(&results)), self.fresh(Ty::Int));
        let carried = self.fresh_all(&types(&results));
        let mut header = format!("scf.for {counter} = {zero} to {trips} step {one}");
        if !results.is_empty() {
            header += &format!(" iter_args({}) -> ({})", bindings(&carried, &inits), list(types(&results)));
        }
        self.line(format_args!("{}{header} : i64 {{", assigned(&results)));
        let body = self.yielding(&[vec![counter], carried].concat(), &results);
        self.scope.extend(&results);
        self.step(move |m| {
            let mut carried = m.all(&inits);
            for trip in 0..m.int(trips) {
                carried = body(m, &[vec![Datum::Int(trip)], carried].concat())?;
            }
            m.set(&results, carried);
            Ok(())
        });
    }

    /// The first value that the loop carries counts its trips down.
    pub(super) fn while_loop(&mut self) {
        let (entering, leaving) = (self.some_types(&Ty::ALL, 2), self.some_types(&Ty::ALL, 2));
        let inits = [vec![self.bits(2)], self.pick_all(&entering)].concat();
        let leaving_all = [&[Ty::Int], &leaving[..]].concat();
        let (tested, continued) = (self.fresh_all(&types(&inits)), self.fresh_all(&leaving_all));
        let results = self.fresh_all(&leaving_all);
        let ty = format!("({}) -> ({})", list(types(&inits)), list(&leaving_all));
        self.line(format_args!("{}scf.while ({}) : {ty} {{", assigned(&results), bindings(&tested, &inits)));
        let test = self.region(&tested, |g| {
            g.statements();
            let (goes_on, passed) = (g.is_set(tested[0]), [vec![tested[0]], g.pick_all(&leaving)].concat());
            g.line(format_args!("scf.condition({goes_on}) {}", typed(&passed)));
            passed
        });
        self.line(format_args!("do {{ ^body({}):", declared(&continued)));
        let body = self.region(&continued, |g| {
            g.statements();
            let passed = [vec![g.decrement(continued[0])], g.pick_all(&entering)].concat();
            g.line(format_args!("scf.yield {}", typed(&passed)));
            passed
        });
        self.scope.extend(&results);
        self.step(move |m| {
            let mut passed = test(m, &m.all(&inits))?;
            while !matches!(passed[0], Datum::Int(0)) {
                passed = body(m, &passed).and_then(|carried| test(m, &carried))?;
            }
            m.set(&results, passed);
            Ok(())
        });
    }

    fn decrement(&mut self, number: Var) -> Var {
        let one = self.constant(1);
        self.derive(format_args!("arith.subi {number}, {one} : i64"), move |m| m.int(number) - 1)
    }

    /// Writes the rest of a region as a graph of blocks, any of which may leave it with `terminator`.
    ///
    /// Each block's first argument is fuel, which a backward branch uses up. It may enter a loop midway.
    pub(super) fn blocks(&mut self, terminator: &str, result_types: &[Ty]) -> Vec<Var> {
        let (count, label, results) = (self.rng.usize(1..=5), self.variables, self.fresh_all(result_types));
        let mut nodes = vec![Node { arguments: vec![self.constant(2)], scope: Some(self.scope.clone()) }];
        for _ in 1..count {
            let arguments = [vec![self.fresh(Ty::Int)], self.some_results()].concat();
            nodes.push(Node { arguments, scope: None });
        }
        let before = std::mem::take(&mut self.steps);
        let mut blocks: Vec<(Vec<Var>, Vec<Step>, Exit)> = Vec::new();
        for index in 0..count {
            let arguments = nodes[index].arguments.clone();
            self.scope = [nodes[index].scope.as_deref().unwrap(), &arguments].concat();
            if index > 0 {
                self.line(format_args!("^b{label}_{index}({}):", declared(&arguments)));
            }
            self.depth += 1;
            self.statements();
            self.depth -= 1;
            let is_next_reached = nodes.get(index + 1).is_none_or(|next| next.scope.is_some());
            let exit = if index + 1 == count || is_next_reached && self.rng.bool() {
                Exit::Leave(self.end(terminator, result_types))
            } else {
                self.branch(index, &mut nodes, label)
            };
            blocks.push((arguments, std::mem::take(&mut self.steps), exit));
        }
        self.steps = before;
        let slots = results.clone();
        self.step(move |m: &mut Machine| {
            let mut block = &blocks[0];
            loop {
                block.1.iter().try_for_each(|step| step(m))?;
                match &block.2 {
                    Exit::Leave(values) => break m.set(&slots, m.all(values)),
                    Exit::Branch(selector, edges) => {
                        let edge = &edges[(m.int(*selector) as usize).min(edges.len() - 1)];
                        block = &blocks[edge.to];
                        m.set(&block.0, m.all(&edge.passed));
                    }
                }
            }
            Ok(())
        });
        results
    }

    /// Ends block number `from` with a branch to the next, and perhaps to others.
    fn branch(&mut self, from: usize, nodes: &mut [Node], label: usize) -> Exit {
        let fuel = nodes[from].arguments[0];
        let mut targets = vec![(from + 1, fuel)];
        let earlier = self.rng.usize(..=from);
        let sees_all = nodes[earlier].scope.iter().flatten().all(|var| self.scope.contains(var));
        let selector = if earlier > 0 && sees_all && self.rng.bool() {
            targets.push((earlier, self.decrement(fuel)));
            self.is_set(fuel)
        } else {
            targets.extend((0..self.rng.usize(..4)).map(|_| (self.rng.usize(from + 1..nodes.len()), fuel)));
            if targets.len() > 2 { self.bits(2) } else { self.condition(1) }
        };
        let edge = |(to, fuel): (usize, Var)| {
            let passed = [vec![fuel], self.pick_all(&types(&nodes[to].arguments[1..]))].concat();
            Edge { to, passed }
        };
        let edges: Vec<Edge> = targets.into_iter().map(edge).collect();
        for edge in edges.iter().filter(|edge| edge.to > from) {
            nodes[edge.to]
                .scope
                .get_or_insert_with(|| self.scope.clone())
                .retain(|var| self.scope.contains(var));
        }
        let jump = |edge: &Edge| format!("^b{label}_{}({})", edge.to, typed(&edge.passed));
        self.line(match &edges[..] {
            [only] => format!("cf.br {}", jump(only)),
            [otherwise, then] => format!("cf.cond_br {selector}, {}, {}", jump(then), jump(otherwise)),
            [cases @ .., default] => {
                let cases =
                    cases.iter().enumerate().map(|(number, edge)| format!("{number}: {}", jump(edge)));
                format!("cf.switch {selector} : i64, [default: {}, {}]", jump(default), list(cases))
            }
            [] => unreachable!("there is always the next block"),
        });
        Exit::Branch(selector, edges)
    }
}

/// `%a = %x, %b = %y`.
fn bindings(names: &[Var], values: &[Var]) -> String {
    list(names.iter().zip(values).map(|(name, value)| format!("{name} = {value}")))
}
