//! Loops and conditionals that pass several values, drawn from few, so that many repeat, go unused or never change.

use fastrand::Rng;

use super::printed_by;
use crate::support::Pick;

struct Writer {
    rng: Rng,
    lines: Vec<String>,
    numbers: Vec<String>,
    tests: Vec<String>,
}

fn types(count: usize) -> String {
    vec!["i32"; count].join(", ")
}

/// `%a, %b : i32, i32`.
fn typed(values: &[String]) -> String {
    if values.is_empty() { String::new() } else { format!("{} : {}", values.join(", "), types(values.len())) }
}

fn assignments(names: &[String], values: &[String]) -> String {
    names.iter().zip(values).map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

impl Writer {
    fn names(&self, count: usize) -> Vec<String> {
        (0..count).map(|index| format!("%a{}_{index}", self.lines.len())).collect()
    }

    /// Writes `op`, and returns its `count` results.
    fn op(&mut self, count: usize, op: String) -> Vec<String> {
        let results: Vec<String> =
            (0..count).map(|index| format!("%r{}_{index}", self.lines.len())).collect();
        self.lines.push(if count == 0 { op } else { format!("{} = {op}", results.join(", ")) });
        results
    }

    fn values(&mut self, count: usize) -> Vec<String> {
        let recent = &self.numbers[self.numbers.len().saturating_sub(5)..];
        (0..count).map(|_| self.rng.pick(recent)).collect()
    }

    fn test(&mut self) -> String {
        self.rng.pick(&self.tests[self.tests.len().saturating_sub(3)..])
    }

    /// Writes a block that sees `arguments`, and ends it with what `end` makes of `count` values.
    fn block(
        &mut self,
        depth: u32,
        arguments: &[String],
        count: usize,
        end: impl FnOnce(&[String]) -> String,
    ) {
        let outer = (self.numbers.len(), self.tests.len());
        self.numbers.extend_from_slice(arguments);
        (0..self.rng.pick(&[0, 1, 1, 2, 4])).for_each(|_| self.statement(depth));
        let values = self.values(count);
        self.lines.push(end(&values));
        self.numbers.truncate(outer.0);
        self.tests.truncate(outer.1);
    }

    fn statement(&mut self, depth: u32) {
        let (pair, test, count) = (self.values(2), self.test(), self.rng.usize(..4));
        let results = match self.rng.usize(..if depth == 0 { 4 } else { 10 }) {
            0 => self.op(0, format!("vector.print {} : i32", pair[0])),
            1 => self.op(1, format!("arith.subi {}, {} : i32", pair[0], pair[1])),
            2 => self.op(1, format!("arith.select {test}, {}, {} : i32", pair[0], pair[1])),
            3 => {
                let choices =
                    [format!("xori {test}, %true : i1"), format!("cmpi slt, {}, {} : i32", pair[0], pair[1])];
                let op = self.rng.pick(&choices);
                let test = self.op(1, format!("arith.{op}"));
                return self.tests.extend(test);
            }
            4 => self.for_loop(depth - 1, count),
            5 => self.while_loop(depth - 1, count),
            _ => self.conditional(depth - 1, &test, count),
        };
        self.numbers.extend(results);
    }

    fn conditional(&mut self, depth: u32, test: &str, count: usize) -> Vec<String> {
        let results = self.op(count, format!("scf.if {test} -> ({}) {{", types(count)));
        self.block(depth, &[], count, |values| format!("scf.yield {}\n}}", typed(values)));
        if count > 0 || self.rng.bool() {
            self.lines.push("else {".into());
            self.block(depth, &[], count, |values| format!("scf.yield {}\n}}", typed(values)));
        }
        results
    }

    fn for_loop(&mut self, depth: u32, count: usize) -> Vec<String> {
        let (arguments, inits, end) =
            (self.names(count + 1), self.values(count), self.rng.pick(&["%c0", "%c1", "%c3", "%few"]));
        let carried = format!("iter_args({}) -> ({})", assignments(&arguments[1..], &inits), types(count));
        let results =
            self.op(count, format!("scf.for {} = %c0 to {end} step %c1 {carried} : i32 {{", arguments[0]));
        self.block(depth, &arguments, count, |values| format!("scf.yield {}\n}}", typed(values)));
        results
    }

    /// Its last value counts down, so that it ends.
    fn while_loop(&mut self, depth: u32, count: usize) -> Vec<String> {
        let (passed, before, mut inits) =
            (self.rng.pick(&[count, count, 0, 2]), self.names(count + 1), self.values(count));
        inits.push("%few".into());
        let signature = format!("({}) -> ({})", types(count + 1), types(passed + 1));
        let results =
            self.op(passed + 1, format!("scf.while ({}) : {signature} {{", assignments(&before, &inits)));
        let outer = self.numbers.len();
        self.numbers.extend_from_slice(&before[..count]);
        let goes_on = self.op(1, format!("arith.cmpi sgt, {}, %c0 : i32", before[count])).remove(0);
        if self.rng.bool() {
            let guarded = self.conditional(depth, &goes_on, count);
            self.numbers.extend(guarded);
        }
        let values = [self.values(passed), vec![before[count].clone()]].concat();
        self.numbers.truncate(outer);
        let after = self.names(passed + 1);
        self.lines.push(format!(
            "scf.condition({goes_on}) {}\n}} do {{\n^body({}: i32):",
            typed(&values),
            after.join(": i32, ")
        ));
        let fewer = self.op(1, format!("arith.subi {}, %c1 : i32", after[passed]));
        self.block(depth, &after, count, |values| {
            format!("scf.yield {}\n}}", typed(&[values, &fewer].concat()))
        });
        results
    }
}

fn generate(seed: u64) -> String {
    let start = "func.func @main(%x: i32) {
        %c0 = arith.constant 0 : i32
        %c1 = arith.constant 1 : i32
        %c3 = arith.constant 3 : i32
        %true = arith.constant true
        %few = arith.andi %x, %c3 : i32
        %odd = arith.trunci %x : i32 to i1
        %negative = arith.cmpi slt, %x, %c0 : i32";
    let [numbers, tests] = [&["%c3", "%few", "%x"][..], &["%true", "%odd", "%negative"]]
        .map(|names| names.iter().map(|&name| name.into()).collect());
    let mut writer = Writer { rng: Rng::with_seed(seed), lines: vec![start.into()], numbers, tests };
    for _ in 0..12 {
        writer.statement(3);
        let shown = writer.values(1).remove(0);
        if writer.rng.bool() {
            writer.lines.push(format!("vector.print {shown} : i32"));
        }
    }
    writer.lines.join("\n") + "\nreturn\n}"
}

#[test]
fn canonical_loops_and_conditionals_print_the_same() {
    for seed in 0..super::program_count() {
        let source = generate(seed);
        let expected = printed_by(&source, "");
        for pipeline in ["canonicalize", "canonicalize{top-down=false}", "convert-scf-to-cf,canonicalize"] {
            assert!(
                printed_by(&source, pipeline) == expected,
                "'{pipeline}' changes what program {seed} prints:\n{source}"
            );
        }
    }
}
