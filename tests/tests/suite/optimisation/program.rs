//! Programs that end, have no undefined behaviour, and give the passes much to do.

use std::fmt::Write;

use fastrand::Rng;

use crate::support::Pick;

type Ty = &'static str;

const INTEGERS: [Ty; 5] = ["i1", "i8", "i32", "i32", "i64"];
const BUFFER: Ty = "memref<4xi32>";

/// A module of `functions` functions that call earlier ones, and `@main(i32)`, which calls the last.
pub fn generate(seed: u64, functions: usize) -> String {
    generate_with_calls(seed, functions, 1)
}

/// As [`generate`], but `@main` makes several calls.
pub fn generate_with_calls(seed: u64, functions: usize, calls: usize) -> String {
    let mut writer =
        Writer { rng: Rng::with_seed(seed), text: String::new(), scope: Vec::new(), names: 0, callable: 0 };
    (0..functions).for_each(|_| writer.function());
    writer.line(format!("func.func @main(%x: i32) {{\n%m = memref.alloca() : {BUFFER}"));
    writer.line(format!("linalg.fill ins(%x : i32) outs(%m : {BUFFER})"));
    writer.scope = vec![("%x".into(), "i32")];
    for _ in 0..calls {
        let result = writer.call(functions - 1);
        writer.line(format!("vector.print {result} : i32"));
    }
    writer.line("return\n}".into());
    writer.text
}

struct Writer {
    rng: Rng,
    text: String,
    /// The values that may be used here.
    scope: Vec<(String, Ty)>,
    names: usize,
    callable: usize,
}

impl Writer {
    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn fresh(&mut self, sigil: char) -> String {
        self.names += 1;
        format!("{sigil}v{}", self.names)
    }

    /// Writes an op whose result the rest of the program does not pick up.
    fn temporary(&mut self, op: String) -> String {
        let name = self.fresh('%');
        self.line(format!("{name} = {op}"));
        name
    }

    fn define(&mut self, ty: Ty, op: String) -> String {
        let name = self.temporary(op);
        self.scope.push((name.clone(), ty));
        name
    }

    fn constant(&mut self, ty: Ty, number: i64) -> String {
        let number = if ty == "i1" { number & 1 } else { number };
        self.temporary(format!("arith.constant {number}{} : {ty}", if ty == "f32" { ".0" } else { "" }))
    }

    /// A recent value of type `ty`, or a constant.
    fn value(&mut self, ty: Ty) -> String {
        let recent: Vec<_> = self.scope.iter().rev().filter(|value| value.1 == ty).take(4).cloned().collect();
        if recent.is_empty() || self.rng.usize(..4) == 0 {
            let number = self.rng.pick(&[0, 0, 1, 1, -1, -1, 2, 3, 7, 24, -128, 127]);
            return self.constant(ty, number);
        }
        self.rng.pick(&recent).0
    }

    /// A value of type `ty` that has only bits of `mask`.
    fn masked(&mut self, ty: Ty, mask: i64) -> String {
        let (value, mask) = (self.value(ty), self.constant(ty, mask));
        self.temporary(format!("arith.andi {value}, {mask} : {ty}"))
    }

    fn small_index(&mut self) -> String {
        let number = self.masked("i32", 3);
        self.temporary(format!("arith.index_cast {number} : i32 to index"))
    }

    fn function(&mut self) {
        self.line(format!("func.func private @f{}(%a: i32, %b: i32, %m: {BUFFER}) -> i32 {{", self.callable));
        self.scope = vec![("%a".into(), "i32"), ("%b".into(), "i32")];
        self.graph(2, "return");
        self.callable += 1;
    }

    fn call(&mut self, callee: usize) -> String {
        let (a, b) = (self.value("i32"), self.value("i32"));
        self.define("i32", format!("func.call @f{callee}({a}, {b}, %m) : (i32, i32, {BUFFER}) -> i32"))
    }

    /// The rest of a region that may have several blocks.
    fn graph(&mut self, depth: u32, exit: &str) {
        for _ in 0..self.rng.usize(..3) {
            self.statements(depth);
            if self.rng.usize(..2) == 0 { self.diamond(depth) } else { self.cycle(depth) }
        }
        self.finish(depth, |result| format!("{exit} {result} : i32\n}}"));
    }

    /// Statements whose values go no further than the text that `end` makes of one of them.
    fn finish(&mut self, depth: u32, end: impl FnOnce(&str) -> String) {
        let outer = self.scope.len();
        self.statements(depth);
        let result = self.value("i32");
        self.line(end(&result));
        self.scope.truncate(outer);
    }

    fn diamond(&mut self, depth: u32) {
        let ([left, right, join], merged) = ([(); 3].map(|()| self.fresh('^')), self.fresh('%'));
        let (condition, flag, passed) = (self.value("i1"), self.masked("i32", 3), self.value("i32"));
        let branch = self.rng.pick(&[
            format!("cf.cond_br {condition}, {left}, {right}"),
            format!("cf.switch {flag} : i32, [default: {left}, 1: {right}, 2: {join}({passed} : i32)]"),
        ]);
        self.line(branch);
        for side in [left, right] {
            self.line(format!("{side}:"));
            self.finish(depth.saturating_sub(1), |result| format!("cf.br {join}({result} : i32)"));
        }
        self.line(format!("{join}({merged}: i32):"));
        self.scope.push((merged, "i32"));
    }

    fn cycle(&mut self, depth: u32) {
        let [head, body, exit] = [(); 3].map(|()| self.fresh('^'));
        let [left, carried] = [(); 2].map(|()| self.fresh('%'));
        let (count, first) = (self.masked("i32", 3), self.value("i32"));
        self.line(format!("cf.br {head}({count}, {first} : i32, i32)\n{head}({left}: i32, {carried}: i32):"));
        let (goes_on, fewer) = self.count_down(&left);
        self.scope.extend([(left, "i32"), (carried, "i32")]);
        self.line(format!("cf.cond_br {goes_on}, {body}, {exit}\n{body}:"));
        self.finish(depth.saturating_sub(1), |next| {
            format!("cf.br {head}({fewer}, {next} : i32, i32)\n{exit}:")
        });
    }

    fn count_down(&mut self, left: &str) -> (String, String) {
        let [zero, one] = [0, 1].map(|number| self.constant("i32", number));
        let goes_on = self.temporary(format!("arith.cmpi sgt, {left}, {zero} : i32"));
        (goes_on, self.temporary(format!("arith.subi {left}, {one} : i32")))
    }

    fn statements(&mut self, depth: u32) {
        for _ in 0..self.rng.usize(..8) {
            match self.rng.usize(..16) {
                0 | 1 if depth > 0 => self.structured(depth - 1),
                2 if self.callable > 0 => {
                    let callee = self.rng.usize(..self.callable);
                    self.call(callee);
                }
                3..=5 => self.effect(),
                _ => self.computation(),
            }
        }
    }

    fn effect(&mut self) {
        let (index, value, ty) = (self.small_index(), self.value("i32"), self.rng.pick(&INTEGERS));
        match self.rng.usize(..4) {
            0 => self.line(format!("memref.store {value}, %m[{index}] : {BUFFER}")),
            1 => _ = self.define("i32", format!("memref.load %m[{index}] : {BUFFER}")),
            _ => {
                let printed = self.value(ty);
                self.line(format!("vector.print {printed} : {ty}"));
            }
        }
    }

    fn structured(&mut self, depth: u32) {
        let [result, left, carried] = [(); 3].map(|()| self.fresh('%'));
        let (first, outer) = (self.value("i32"), self.scope.len());
        let give = |value: &str| format!("scf.yield {value} : i32\n}}");
        match self.rng.usize(..5) {
            0 => {
                let condition = self.value("i1");
                self.line(format!("{result} = scf.if {condition} -> i32 {{"));
                self.finish(depth, |value| give(value) + " else {");
                self.finish(depth, give);
            }
            1 => {
                let (from, to, step) = (self.small_index(), self.small_index(), self.rng.pick(&[1, 1, 2]));
                let step = self.constant("index", step);
                self.line(format!("{result} = scf.for {left} = {from} to {to} step {step} iter_args({carried} = {first}) -> i32 {{"));
                self.define("i32", format!("arith.index_cast {left} : index to i32"));
                self.scope.push((carried, "i32"));
                self.finish(depth, give);
            }
            2 => {
                let count = self.masked("i32", 3);
                self.line(format!("{result}:2 = scf.while ({carried} = {first}, {left} = {count}) : (i32, i32) -> (i32, i32) {{"));
                let (goes_on, fewer) = self.count_down(&left);
                self.line(format!("scf.condition({goes_on}) {carried}, {fewer} : i32, i32\n}} do {{"));
                self.line(format!("^body({carried}: i32, {left}: i32):"));
                self.scope.extend([(carried, "i32"), (left.clone(), "i32")]);
                self.finish(depth, |next| format!("scf.yield {next}, {left} : i32, i32\n}}"));
            }
            3 => {
                let index = self.small_index();
                self.line(format!("{result} = scf.index_switch {index} -> i32"));
                for case in ["case 0", "case 2", "default"] {
                    self.line(format!("{case} {{"));
                    self.finish(depth, give);
                }
            }
            _ => {
                self.line(format!("{result} = scf.execute_region -> i32 {{"));
                self.graph(depth, "scf.yield");
            }
        }
        self.scope.truncate(outer);
        self.scope.push((result + "#0", "i32"));
    }

    fn computation(&mut self) {
        let ty = self.rng.pick(&INTEGERS);
        let (a, b) = (self.value(ty), self.value(ty));
        let (ty, op) = match self.rng.usize(..12) {
            0 | 1 => {
                let predicate = self.rng.pick(&["eq", "ne", "slt", "sle", "sgt", "ult", "ugt", "uge"]);
                ("i1", format!("cmpi {predicate}, {a}, {b} : {ty}"))
            }
            2 => (ty, format!("select {}, {a}, {b} : {ty}", self.value("i1"))),
            3 | 4 => {
                let target = self.rng.pick(&INTEGERS);
                let width = |ty: Ty| ty[1..].parse::<u32>().unwrap();
                let cast = ["trunci", "bitcast", self.rng.pick(&["extsi", "extui"])];
                (
                    target,
                    format!(
                        "{} {a} : {ty} to {target}",
                        cast[(width(target).cmp(&width(ty)) as i32 + 1) as usize]
                    ),
                )
            }
            5 if ty != "i1" => {
                let shift = self.rng.pick(&["shli", "shrsi", "shrui"]);
                (ty, format!("{shift} {a}, {} : {ty}", self.masked(ty, 7)))
            }
            6 if ty != "i1" => return self.guarded_division(ty, &a),
            7 => ("i1", self.float_comparison(ty, &a)),
            _ => {
                let ops =
                    ["addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "xori", "maxsi", "minui"];
                (ty, format!("{} {a}, {b} : {ty}", self.rng.pick(&ops)))
            }
        };
        self.define(ty, format!("arith.{op}"));
    }

    /// A division that would fault if it ran where its test fails.
    fn guarded_division(&mut self, ty: Ty, dividend: &str) {
        let (divisor, zero) = (self.value(ty), self.constant(ty, 0));
        let is_safe = self.temporary(format!("arith.cmpi sgt, {divisor}, {zero} : {ty}"));
        let op = self.rng.pick(&["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]);
        let quotient = self.fresh('%');
        let division =
            format!("{quotient} = arith.{op} {dividend}, {divisor} : {ty}\nscf.yield {quotient} : {ty}");
        self.define(
            ty,
            format!("scf.if {is_safe} -> {ty} {{\n{division}\n}} else {{\nscf.yield {dividend} : {ty}\n}}"),
        );
    }

    fn float_comparison(&mut self, ty: Ty, integer: &str) -> String {
        let conversion = self.rng.pick(&["sitofp", "uitofp"]);
        let converted = self.define("f32", format!("arith.{conversion} {integer} : {ty} to f32"));
        let (a, b, op) =
            (self.value("f32"), self.value("f32"), self.rng.pick(&["addf", "subf", "mulf", "divf"]));
        let bound = self.define("f32", format!("arith.{op} {a}, {b} : f32"));
        let predicate = self.rng.pick(&["oeq", "ogt", "oge", "olt", "ule", "une", "ugt", "ord"]);
        format!("cmpf {predicate}, {converted}, {bound} : f32")
    }
}
