//! A seeded generator of valid async programs, which works out what they print.
//!
//! Each construct writes its text and, beside it, a closure that does the same to a [`Machine`]. Tasks
//! share nothing but their results and only `main` prints, so the machine may run each task as it starts.

use std::fmt::{self, Display, Write};
use std::rc::Rc;

/// A program whose `@main` takes an `i64`, with one such input and what it prints for that.
pub struct Program {
    pub text: String,
    pub input: i64,
    pub output: String,
}

impl Program {
    pub fn generate(seed: u64) -> Self {
        let mut generator = Generator { rng: fastrand::Rng::with_seed(seed), ..Generator::default() };
        (0..generator.rng.usize(0..4)).for_each(|_| generator.function());
        let main = generator.main();
        let input = generator.rng.i64(..);
        let mut machine = Machine { slots: vec![Datum::Failed; generator.variables], output: String::new() };
        main(&mut machine, &[Datum::Int(input)]).expect("main lets no failure through");
        Self { text: generator.text, input, output: machine.output }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ty {
    Int,
    Token,
    Number,
    BoxedToken,
    BoxedNumber,
}

impl Ty {
    pub const ALL: [Self; 5] = [Self::Int, Self::Token, Self::Number, Self::BoxedToken, Self::BoxedNumber];
    pub const VALUES: [Self; 3] = [Self::Number, Self::BoxedToken, Self::BoxedNumber];

    pub fn payload(self) -> Option<Self> {
        match self {
            Self::Int | Self::Token => None,
            Self::Number => Some(Self::Int),
            Self::BoxedToken => Some(Self::Token),
            Self::BoxedNumber => Some(Self::Number),
        }
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.payload() {
            Some(payload) => write!(f, "!async.value<{payload}>"),
            None => f.write_str(if *self == Self::Int { "i64" } else { "!async.token" }),
        }
    }
}

/// An SSA value, and the machine's slot for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Var {
    pub slot: usize,
    pub ty: Ty,
}

impl Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "%v{}", self.slot)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Datum {
    Int(i64),
    /// A token, or a value with its payload.
    Ready(Option<Rc<Datum>>),
    Failed,
}

/// An assertion or an await has failed the task that it is in.
#[derive(Debug)]
pub(super) struct Failure;

pub(super) struct Machine {
    slots: Vec<Datum>,
    pub output: String,
}

impl Machine {
    pub fn get(&self, var: Var) -> Datum {
        self.slots[var.slot].clone()
    }

    pub fn all(&self, vars: &[Var]) -> Vec<Datum> {
        vars.iter().map(|&var| self.get(var)).collect()
    }

    pub fn int(&self, var: Var) -> i64 {
        let Datum::Int(number) = self.get(var) else { panic!("{var} holds no integer") };
        number
    }

    /// The payload, if there is one, of a token or value that has not failed.
    pub fn wait(&self, var: Var) -> Result<Option<Datum>, Failure> {
        if let Datum::Ready(payload) = self.get(var) { Ok(payload.as_deref().cloned()) } else { Err(Failure) }
    }

    pub fn set(&mut self, vars: &[Var], data: impl IntoIterator<Item = Datum>) {
        vars.iter().zip(data).for_each(|(var, datum)| self.slots[var.slot] = datum);
    }

    /// Sets the tokens and values of a coroutine from the payloads that it gave.
    pub fn complete(&mut self, results: &[Var], outcome: Result<Vec<Datum>, Failure>) {
        let mut payloads = outcome.map(Vec::into_iter);
        for result in results {
            self.slots[result.slot] = payloads.as_mut().map_or(Datum::Failed, |payloads| {
                Datum::Ready(result.ty.payload().and_then(|_| payloads.next()).map(Rc::new))
            });
        }
    }
}

pub(super) type Step = Box<dyn Fn(&mut Machine) -> Result<(), Failure>>;

/// What a region does: from its arguments to the values that it hands back.
pub(super) type Routine = Rc<dyn Fn(&mut Machine, &[Datum]) -> Result<Vec<Datum>, Failure>>;

/// What kind of code is being written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    /// It blocks and prints.
    #[default]
    Main,
    /// It blocks, and may run on any thread.
    Plain,
    /// It suspends, and may fail.
    Coroutine,
}

#[derive(Clone)]
pub(super) struct Function {
    pub name: String,
    pub is_async: bool,
    pub parameters: Vec<Ty>,
    pub results: Vec<Ty>,
    pub body: Routine,
}

#[derive(Default)]
pub(super) struct Generator {
    pub rng: fastrand::Rng,
    pub text: String,
    pub variables: usize,
    pub functions: Vec<Function>,
    /// The values that dominate the present point.
    pub scope: Vec<Var>,
    /// What the present block does so far.
    pub steps: Vec<Step>,
    pub mode: Mode,
    pub depth: usize,
}

pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn types(vars: &[Var]) -> Vec<Ty> {
    vars.iter().map(|var| var.ty).collect()
}

/// `%a, %b : A, B`, or nothing.
pub(super) fn typed(vars: &[Var]) -> String {
    if vars.is_empty() { String::new() } else { format!("{} : {}", list(vars), list(types(vars))) }
}

/// `%a: A, %b: B`.
pub(super) fn declared(vars: &[Var]) -> String {
    list(vars.iter().map(|var| format!("{var}: {}", var.ty)))
}

/// `%a, %b = `, or nothing.
pub(super) fn assigned(vars: &[Var]) -> String {
    if vars.is_empty() { String::new() } else { format!("{} = ", list(vars)) }
}

impl Generator {
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{:1$}{text}", "", 2 * self.depth).unwrap();
    }

    pub fn step(&mut self, step: impl Fn(&mut Machine) -> Result<(), Failure> + 'static) {
        self.steps.push(Box::new(step));
    }

    /// A new value, which is not in scope yet.
    pub fn fresh(&mut self, ty: Ty) -> Var {
        self.variables += 1;
        Var { slot: self.variables - 1, ty }
    }

    pub fn fresh_all(&mut self, types: &[Ty]) -> Vec<Var> {
        types.iter().map(|&ty| self.fresh(ty)).collect()
    }

    pub fn choose<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())].clone()
    }

    pub fn some_types(&mut self, from: &[Ty], most: usize) -> Vec<Ty> {
        (0..self.rng.usize(..=most)).map(|_| self.choose(from)).collect()
    }

    /// A value of type `ty` that is in scope, which is made if there is none.
    pub fn pick(&mut self, ty: Ty) -> Var {
        let known: Vec<Var> = self.scope.iter().copied().filter(|var| var.ty == ty).collect();
        match known.len() {
            0 if ty == Ty::Int => self.constant(1),
            0 => *self.task(ty.payload().map(|_| ty).as_slice(), true).last().unwrap(),
            count if self.rng.bool() => known[count - 1],
            _ => self.choose(&known),
        }
    }

    pub fn pick_all(&mut self, types: &[Ty]) -> Vec<Var> {
        types.iter().map(|&ty| self.pick(ty)).collect()
    }

    /// Writes a value that follows from others with no choice and no failure. It is not put in scope.
    pub fn derive(&mut self, text: impl Display, compute: impl Fn(&Machine) -> i64 + 'static) -> Var {
        let result = self.fresh(Ty::Int);
        self.line(format_args!("{result} = {text}"));
        self.step(move |m| {
            m.set(&[result], [Datum::Int(compute(m))]);
            Ok(())
        });
        result
    }

    pub fn constant(&mut self, number: i64) -> Var {
        self.derive(format_args!("arith.constant {number} : i64"), move |_| number)
    }

    /// Some `count` bits of an integer in scope.
    pub fn bits(&mut self, count: u32) -> Var {
        let (source, shift, mask) = (self.pick(Ty::Int), self.rng.i64(0..8), (1 << count) - 1);
        let (by, with) = (self.constant(shift), self.constant(mask));
        let high =
            self.derive(format_args!("arith.shrsi {source}, {by} : i64"), move |m| m.int(source) >> shift);
        self.derive(format_args!("arith.andi {high}, {with} : i64"), move |m| m.int(high) & mask)
    }

    /// An `i1` that says whether `number` is not zero.
    pub fn is_set(&mut self, number: Var) -> Var {
        let zero = self.constant(0);
        self.derive(format_args!("arith.cmpi ne, {number}, {zero} : i64"), move |m| {
            (m.int(number) != 0).into()
        })
    }

    /// An `i1` that is false once in 2 to the power of `bits` times.
    pub fn condition(&mut self, bits: u32) -> Var {
        let number = self.bits(bits);
        self.is_set(number)
    }

    /// Writes a region of one block, whose `contents` give what it hands back, and its closing brace.
    pub fn region(&mut self, arguments: &[Var], contents: impl FnOnce(&mut Self) -> Vec<Var>) -> Routine {
        let (outer_steps, outer_scope) = (std::mem::take(&mut self.steps), self.scope.clone());
        self.scope.extend(arguments);
        self.depth += 1;
        let (arguments, results) = (arguments.to_vec(), contents(self));
        self.depth -= 1;
        self.line("}");
        self.scope = outer_scope;
        let steps = std::mem::replace(&mut self.steps, outer_steps);
        Rc::new(move |m, inputs| {
            m.set(&arguments, inputs.iter().cloned());
            steps.iter().try_for_each(|step| step(m))?;
            Ok(m.all(&results))
        })
    }

    /// Writes some statements, and then `terminator` with values of `types`.
    pub fn statements_then(&mut self, terminator: &str, types: &[Ty]) -> Vec<Var> {
        self.statements();
        self.end(terminator, types)
    }

    pub fn end(&mut self, terminator: &str, types: &[Ty]) -> Vec<Var> {
        let results = self.pick_all(types);
        self.line(format_args!("{terminator} {}", typed(&results)));
        results
    }

    fn function(&mut self) {
        let (name, is_async) = (format!("@f{}", self.functions.len()), self.rng.bool());
        let parameters = [vec![Ty::Int], self.some_types(&Ty::ALL, 3)].concat();
        let mut results = self.some_types(if is_async { &Ty::VALUES } else { &Ty::ALL }, 3);
        let mut returned = results.clone();
        if is_async {
            returned = results.iter().filter_map(|ty| ty.payload()).collect();
            if results.is_empty() || self.rng.bool() {
                results.insert(0, Ty::Token);
            }
        }
        let (dialect, mode) = if is_async { ("async", Mode::Coroutine) } else { ("func", Mode::Plain) };
        let arguments = self.fresh_all(&parameters);
        self.mode = mode;
        self.line(format_args!(
            "{dialect}.func private {name}({}) -> ({}) {{",
            declared(&arguments),
            list(&results)
        ));
        let body = self.region(&arguments, |g| g.blocks("return", &returned));
        self.functions.push(Function { name, is_async, parameters, results, body });
    }

    /// `main` ends by printing all that it has, so that little of the program goes unobserved.
    fn main(&mut self) -> Routine {
        let input = self.fresh(Ty::Int);
        self.mode = Mode::Main;
        self.line(format_args!("func.func @main({input}: i64) {{"));
        self.region(&[input], |g| {
            (0..2).for_each(|_| g.statements());
            g.scope.clone().into_iter().rev().take(8).for_each(|var| g.show(var));
            g.end("return", &[])
        })
    }
}
