//! Programs whose `scf.forall` runs nested loops, branches, loads and stores on one row for each point.

use fastrand::Rng;

use crate::support::Pick;

const MEMORY: &str = "memref<?x?xi32>";

pub fn generate(seed: usize) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed as u64),
        lines: Vec::new(),
        values: vec!["%seed".into()],
        count: 0,
    };
    for _ in 0..2 {
        generator.for_loop(3);
        generator.store();
    }
    format!(
        "func.func @main() {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %three = arith.constant 3 : i32
  %memory = memref.alloc(%c6, %c4) : {MEMORY}
  linalg.fill ins(%three : i32) outs(%memory : {MEMORY})
  call @work(%memory, %memory, %c6) : ({MEMORY}, {MEMORY}, index) -> ()
  scf.for %row = %c0 to %c6 step %c1 {{
    scf.for %column = %c0 to %c4 step %c1 {{
      %x = memref.load %memory[%row, %column] : {MEMORY}
      vector.print %x : i32
    }}
  }}
  memref.dealloc %memory : {MEMORY}
  return
}}
func.func @work(%memory: {MEMORY}, %alias: {MEMORY}, %rows: index) {{
  scf.forall (%row) = ({first}) to (%rows) step ({step}) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %seed = arith.index_cast %row : index to i32
{body}
  }}
  return
}}",
        first = seed % 2,
        step = 1 + seed / 2 % 2,
        body = generator.lines.join("\n"),
    )
}

struct Generator {
    rng: Rng,
    lines: Vec<String>,
    /// The `i32` values in scope.
    values: Vec<String>,
    count: usize,
}

impl Generator {
    fn name(&mut self) -> String {
        self.count += 1;
        format!("%v{}", self.count)
    }

    fn emit(&mut self, op: String) -> String {
        let name = self.name();
        self.lines.push(format!("{name} = {op}"));
        name
    }

    /// Mostly a recent value, so that results depend on much of the program.
    fn value(&mut self) -> String {
        let first = if self.rng.bool() { self.values.len().saturating_sub(2) } else { 0 };
        self.rng.pick(&self.values[first..])
    }

    /// An `i32` from 0 to 3.
    fn small(&mut self) -> String {
        let value = self.value();
        self.emit(format!("arith.andi {value}, %three : i32"))
    }

    fn small_index(&mut self) -> String {
        let small = self.small();
        self.emit(format!("arith.index_cast {small} : i32 to index"))
    }

    /// Statements with `arguments` in scope. Returns a value that they compute.
    fn block(&mut self, arguments: &[&String], depth: u32) -> String {
        let outer = self.values.len();
        self.values.extend(arguments.iter().copied().cloned());
        (0..self.rng.usize(1..4)).for_each(|_| self.statement(depth));
        let (last, other) = (self.values[self.values.len() - 1].clone(), self.value());
        let result = self.emit(format!("arith.addi {last}, {other} : i32"));
        self.values.truncate(outer);
        result
    }

    /// A block that yields its value, and then `closing`.
    fn yielding(&mut self, arguments: &[&String], depth: u32, closing: &str) {
        let result = self.block(arguments, depth - 1);
        self.lines.push(format!("scf.yield {result} : i32\n{closing}"));
    }

    fn statement(&mut self, depth: u32) {
        match self.rng.u8(..if depth == 0 { 4 } else { 10 }) {
            0 | 1 => self.arithmetic(),
            2 => {
                let (memory, column) = (self.rng.pick(&["%memory", "%alias"]), self.small_index());
                let loaded = self.emit(format!("memref.load {memory}[%row, {column}] : {MEMORY}"));
                self.values.push(loaded);
            }
            3 => self.store(),
            4 | 5 => self.for_loop(depth),
            6 => self.while_loop(depth),
            7 => self.branch(depth),
            8 => self.switch(depth),
            _ => self.parallel(),
        }
    }

    fn arithmetic(&mut self) {
        let number = self.rng.i32(-2..40);
        let constant = self.emit(format!("arith.constant {number} : i32"));
        let (left, right, op) =
            (self.value(), self.value(), self.rng.pick(&["addi", "subi", "muli", "xori"]));
        let right = self.rng.pick(&[right, constant]);
        let result = self.emit(format!("arith.{op} {left}, {right} : i32"));
        self.values.push(result);
    }

    fn store(&mut self) {
        let (memory, column) = (self.rng.pick(&["%memory", "%alias"]), self.small_index());
        let value = &self.values[self.values.len() - 1];
        self.lines.push(format!("memref.store {value}, {memory}[%row, {column}] : {MEMORY}"));
    }

    fn for_loop(&mut self, depth: u32) {
        let (end, init, index, carried) = (self.small_index(), self.value(), self.name(), self.name());
        let (extra, step) = (self.rng.pick(&[0, 2]), self.rng.usize(1..3));
        let end = self.emit(format!("arith.addi {end}, %c{extra} : index"));
        let result = self.emit(format!(
            "scf.for {index} = %c0 to {end} step %c{step} iter_args({carried} = {init}) -> i32 {{"
        ));
        let trip = self.emit(format!("arith.index_cast {index} : index to i32"));
        self.yielding(&[&trip, &carried], depth, "}");
        self.values.push(result);
    }

    /// It counts down, and does work both before and after its test.
    fn while_loop(&mut self, depth: u32) {
        let (trips, init) = (self.small(), self.value());
        let [result, left, before, remaining, after] = [(); 5].map(|()| self.name());
        self.lines.push(format!(
            "{result}:2 = scf.while ({before} = {init}, {left} = {trips}) : (i32, i32) -> (i32, i32) {{"
        ));
        let forwarded = self.block(&[&left, &before], depth - 1);
        let goes_on = self.emit(format!("arith.cmpi sgt, {left}, %zero : i32"));
        self.lines.push(format!("scf.condition({goes_on}) {forwarded}, {left} : i32, i32\n}} do {{\n^bb0({after}: i32, {remaining}: i32):"));
        let (next, fewer) =
            (self.block(&[&after], depth - 1), self.emit(format!("arith.subi {remaining}, %one : i32")));
        self.lines.push(format!("scf.yield {next}, {fewer} : i32, i32\n}}"));
        self.values.push(format!("{result}#0"));
    }

    fn branch(&mut self, depth: u32) {
        let small = self.small();
        let condition = self.emit(format!("arith.cmpi sgt, {small}, %one : i32"));
        if self.rng.bool() {
            self.lines.push(format!("scf.if {condition} {{"));
            self.block(&[], depth - 1);
            return self.lines.push("}".into());
        }
        let result = self.emit(format!("scf.if {condition} -> i32 {{"));
        self.yielding(&[], depth, "} else {");
        self.yielding(&[], depth, "}");
        self.values.push(result);
    }

    fn switch(&mut self, depth: u32) {
        let selector = self.small_index();
        let result = self.emit(format!("scf.index_switch {selector} -> i32"));
        for case in &["case 2", "case 0", "case 3", "default"][self.rng.usize(..4)..] {
            self.lines.push(format!("{case} {{"));
            self.yielding(&[], depth, "}");
        }
        self.values.push(result);
    }

    /// Adds a value to the first two columns.
    fn parallel(&mut self) {
        let (column, amount) = (self.name(), self.value());
        self.lines.push(format!("scf.parallel ({column}) = (%c0) to (%c2) step (%c1) {{"));
        let old = self.emit(format!("memref.load %memory[%row, {column}] : {MEMORY}"));
        let new = self.emit(format!("arith.addi {old}, {amount} : i32"));
        self.lines.push(format!("memref.store {new}, %memory[%row, {column}] : {MEMORY}\n}}"));
    }
}
