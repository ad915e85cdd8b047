//! The statements of generated programs: arithmetic, tasks, awaits, groups and calls.

use super::generator::{Failure, Generator, Mode, Ty, Var, assigned, list, typed, types};

/// How deep regions nest.
const MAX_DEPTH: usize = 4;

impl Generator {
    pub(super) fn statements(&mut self) {
        for _ in 0..self.rng.usize(1..=MAX_DEPTH.saturating_sub(self.depth).max(2)) {
            let kinds = if self.depth < MAX_DEPTH { 20 } else { 10 };
            match self.rng.usize(..kinds) {
                0 | 1 => self.arithmetic(),
                2 | 3 => self.await_one(),
                4 => self.buffer_across_await(),
                5 => self.assert_or_print(),
                6 => self.select(),
                7 => self.group(),
                8 | 9 => self.call(),
                10..=13 => {
                    let values = self.some_types(&Ty::VALUES, 3);
                    self.task(&values, false);
                }
                14 => self.promise(),
                15 => self.conditional(),
                16 => self.for_loop(),
                17 => self.while_loop(),
                18 => self.index_switch(),
                _ => self.execute_region(),
            }
        }
    }

    fn arithmetic(&mut self) {
        type Operation = fn(i64, i64) -> i64;
        let operations: [(&str, Operation); 3] =
            [("addi", i64::wrapping_add), ("subi", i64::wrapping_sub), ("xori", |a, b| a ^ b)];
        let ((name, compute), odd) = (self.choose(&operations), self.rng.i64(..1 << 40).max(1) * 2 + 1);
        let (a, b, factor) = (self.pick(Ty::Int), self.pick(Ty::Int), self.constant(odd));
        let scaled =
            self.derive(format_args!("arith.muli {a}, {factor} : i64"), move |m| m.int(a).wrapping_mul(odd));
        let text = format_args!("arith.{name} {scaled}, {b} : i64");
        let result = self.derive(text, move |m| compute(m.int(scaled), m.int(b)));
        self.scope.push(result);
    }

    fn assert_or_print(&mut self) {
        match self.mode {
            Mode::Coroutine => {
                let holds = self.condition(2);
                self.line(format_args!("cf.assert {holds}, \"unlucky\""));
                self.step(move |m| if m.int(holds) != 0 { Ok(()) } else { Err(Failure) });
            }
            Mode::Main => {
                let ty = self.choose(&Ty::ALL);
                let var = self.pick(ty);
                self.show(var);
            }
            Mode::Plain => self.arithmetic(),
        }
    }

    /// Prints an integer, or whether a token or value failed and then its payload.
    pub(super) fn show(&mut self, var: Var) {
        if var.ty == Ty::Int {
            self.line(format_args!("vector.print {var} : i64"));
            return self.step(move |m| {
                m.output += &format!("{}\n", m.int(var));
                Ok(())
            });
        }
        self.await_var(var).into_iter().for_each(|part| self.show(part));
    }

    fn select(&mut self) {
        let ty = self.choose(&Ty::ALL);
        let (condition, a, b, result) = (self.condition(1), self.pick(ty), self.pick(ty), self.fresh(ty));
        self.line(format_args!("{result} = arith.select {condition}, {a}, {b} : {ty}"));
        self.step(move |m| {
            m.set(&[result], [m.get(if m.int(condition) != 0 { a } else { b })]);
            Ok(())
        });
        self.scope.push(result);
    }

    /// Starts a task that gives `values`, and returns its token and them. A leaf does nothing else.
    pub(super) fn task(&mut self, values: &[Ty], is_leaf: bool) -> Vec<Var> {
        let most = if is_leaf { 0 } else { 2 };
        let (after, taken) = (self.some_types(&[Ty::Token], most), self.some_types(&Ty::VALUES, most));
        let (after, taken) = (self.pick_all(&after), self.pick_all(&taken));
        let payloads = |types: &[Ty]| -> Vec<Ty> { types.iter().filter_map(|ty| ty.payload()).collect() };
        let (arguments, results) =
            (self.fresh_all(&payloads(&types(&taken))), self.fresh_all(&[&[Ty::Token], values].concat()));
        let operands =
            taken.iter().zip(&arguments).map(|(value, name)| format!("{value} as {name}: {}", value.ty));
        let header = format!("async.execute [{}] ({}) -> ({})", list(&after), list(operands), list(values));
        self.line(format_args!("{}{header} {{", assigned(&results)));
        let outer = std::mem::replace(&mut self.mode, Mode::Coroutine);
        let body = self.region(&arguments, |g| {
            if !is_leaf {
                g.statements();
            }
            g.end("async.yield", &payloads(values))
        });
        self.mode = outer;
        let (inputs, outputs) = ([after, taken].concat(), results.clone());
        self.step(move |m| {
            let payloads: Result<Vec<_>, _> = inputs.iter().map(|&input| m.wait(input)).collect();
            let outcome =
                payloads.and_then(|payloads| body(m, &Vec::from_iter(payloads.into_iter().flatten())));
            m.complete(&outputs, outcome);
            Ok(())
        });
        self.scope.extend(&results);
        results
    }

    /// Makes a value by hand, and completes it only after a task has started that may wait for it.
    fn promise(&mut self) {
        let ty = self.choose(&Ty::VALUES);
        let (payload, value, fails) =
            (self.pick(ty.payload().unwrap()), self.fresh(ty), self.rng.u8(..4) == 0);
        let (token, relayed, seen) = (self.fresh(Ty::Token), self.fresh(ty), self.fresh(payload.ty));
        self.line(format_args!("{value} = async.runtime.create : {ty}"));
        self.line(format_args!("{token}, {relayed} = async.execute ({value} as {seen}: {ty}) -> {ty} {{"));
        self.line(format_args!("  async.yield {seen} : {} }}", seen.ty));
        if fails {
            self.line(format_args!("async.runtime.set_error {value} : {ty}"));
        } else {
            self.line(format_args!("async.runtime.store {payload}, {value} : {ty}"));
            self.line(format_args!("async.runtime.set_available {value} : {ty}"));
        }
        self.step(move |m| {
            let outcome = if fails { Err(Failure) } else { Ok(m.all(&[payload, payload])) };
            m.complete(&[value, token, relayed], outcome);
            Ok(())
        });
        self.scope.extend([value, token, relayed]);
    }

    fn await_one(&mut self) {
        let ty = self.choose(&Ty::ALL[1..]);
        let awaited = self.pick(ty);
        let results = self.await_var(awaited);
        self.scope.extend(results);
    }

    /// Keeps an integer in a stack buffer of run-time size while it waits.
    fn buffer_across_await(&mut self) {
        let (kept, number, buffer) = (self.pick(Ty::Int), self.bits(2), self.fresh(Ty::Int));
        let at = self.derive(format_args!("arith.index_cast {number} : i64 to index"), |_| 0);
        let one = self.derive("arith.constant 1 : index", |_| 0);
        let size = self.derive(format_args!("arith.addi {at}, {one} : index"), |_| 0);
        self.line(format_args!("{buffer} = memref.alloca({size}) : memref<?xi64>"));
        self.line(format_args!("memref.store {kept}, {buffer}[{at}] : memref<?xi64>"));
        self.await_one();
        let read =
            self.derive(format_args!("memref.load {buffer}[{at}] : memref<?xi64>"), move |m| m.int(kept));
        self.scope.push(read);
    }

    /// A coroutine gets the payload, or fails. Other code gets whether it failed, and the payload or a spare.
    fn await_var(&mut self, awaited: Var) -> Vec<Var> {
        let (ty, payload) = (awaited.ty, self.fresh_all(awaited.ty.payload().as_slice()));
        let text = format!("{}async.await {awaited} : {ty}", assigned(&payload));
        let (results, slots) = (self.fresh_all(&types(&payload)), payload.clone());
        if self.mode == Mode::Coroutine {
            self.line(text);
            self.step(move |m| m.wait(awaited).map(|datum| m.set(&slots, datum)));
            return payload;
        }
        let spare = self.pick_all(&types(&payload));
        let (is_error, failed) = self.block_on(&format!("{awaited} : {ty}"), vec![awaited]);
        self.line(format_args!("{}scf.if {is_error} -> ({}) {{", assigned(&results), list(types(&results))));
        self.line(format_args!("  scf.yield {} }} else {{ {text}", typed(&spare)));
        self.line(format_args!("  scf.yield {} }}", typed(&payload)));
        let slots = results.clone();
        self.step(move |m| {
            m.set(&slots, m.wait(awaited).map_or_else(|_| m.all(&spare), Vec::from_iter));
            Ok(())
        });
        [vec![failed], results].concat()
    }

    /// Blocks on `object`, which stands for `members`, and gives whether one failed, as `i1` and as `i64`.
    fn block_on(&mut self, object: &str, members: Vec<Var>) -> (Var, Var) {
        self.line(format_args!("async.runtime.await {object}"));
        let is_error = self.derive(format_args!("async.runtime.is_error {object}"), move |m| {
            members.iter().any(|&member| m.wait(member).is_err()).into()
        });
        (is_error, self.derive(format_args!("arith.extui {is_error} : i1 to i64"), move |m| m.int(is_error)))
    }

    fn group(&mut self) {
        let members = self.some_types(&Ty::ALL[1..], 3);
        let (members, size, group) = (self.pick_all(&members), self.fresh(Ty::Int), self.fresh(Ty::Token));
        self.line(format_args!("{size} = arith.constant {} : index", members.len()));
        self.line(format_args!("{group} = async.create_group {size} : !async.group"));
        for (rank, member) in (0..).zip(&members) {
            let index = self
                .derive(format_args!("async.add_to_group {member}, {group} : {}", member.ty), move |_| rank);
            let rank = self.derive(format_args!("arith.index_cast {index} : index to i64"), move |_| rank);
            self.scope.insert(0, rank);
        }
        if self.mode == Mode::Coroutine {
            self.line(format_args!("async.await_all {group}"));
            self.step(move |m| members.iter().try_for_each(|&member| m.wait(member).map(drop)));
        } else {
            let (_, failed) = self.block_on(&format!("{group} : !async.group"), members);
            self.scope.push(failed);
        }
    }

    fn call(&mut self) {
        let Some(callee) = self.rng.choice(&self.functions).cloned() else { return self.await_one() };
        let (arguments, results) = (self.pick_all(&callee.parameters), self.fresh_all(&callee.results));
        let ty = format!("({}) -> ({})", list(&callee.parameters), list(&callee.results));
        let mut target = format!("{}.call {}", if callee.is_async { "async" } else { "func" }, callee.name);
        if !callee.is_async && self.rng.bool() {
            let pointer = self.fresh(Ty::Int);
            self.line(format_args!("{pointer} = func.constant {} : {ty}", callee.name));
            target = format!("func.call_indirect {pointer}");
        }
        self.line(format_args!("{}{target}({}) : {ty}", assigned(&results), list(&arguments)));
        self.scope.extend(&results);
        self.step(move |m| {
            let outcome = (callee.body)(m, &m.all(&arguments));
            match callee.is_async {
                true => m.complete(&results, outcome),
                false => m.set(&results, outcome?),
            }
            Ok(())
        });
    }
}
