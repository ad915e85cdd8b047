//! Graphs of actors wired at random, so that queues fill unevenly, with the tokens that each value must have.

use fastrand::Rng;

use crate::support::Pick;

/// A value and all its tokens.
#[derive(Clone)]
struct Sequence {
    name: String,
    tokens: Vec<i32>,
}

/// A program that prints, for each token of each `i32` value, the value's number and then the token.
pub struct Program {
    pub text: String,
    /// The tokens of each of those values.
    pub tokens: Vec<Vec<i32>>,
}

pub fn generate(seed: u64) -> Program {
    let input = |name: &str, token| Sequence { name: name.into(), tokens: vec![token] };
    let numbers = vec![input("%a", 7), input("%b", 5)];
    let mut graph = Graph { rng: Rng::with_seed(seed), lines: Vec::new(), numbers, phases: Vec::new() };
    graph.stream(&graph.numbers[0].clone());
    (0..16).for_each(|_| graph.actor());
    let mut text = String::new();
    for (number, Sequence { name, .. }) in graph.numbers.iter().enumerate() {
        graph.lines.push(format!("func.call @show{number}({name}) : (i32) -> ()"));
        text += &format!(
            "func.func private @show{number}(%token: i32) {{
  vector.print str \"{number} \"
  vector.print %token : i32
  return
}}
"
        );
    }
    text += &format!(
        "dataflow.graph private @g(%start: none, %a: i32, %b: i32) -> () {{
{}
  dataflow.graph.return %start : none
}}
dataflow.thread private @t domain(#dataflow.thread_domain<dense>)() ctrl (%ctrl: none) {{
  %a = arith.constant 7 : i32
  %b = arith.constant 5 : i32
  %done = dataflow.graph.launch @g deps() values(%a, %b) stream_inputs() memories() stream_outputs() : (i32, i32) -> none
}}
func.func @main() {{
  %t = dataflow.thread.launch @t() : () -> !dataflow.thread_token
  return
}}",
        graph.lines.join("\n")
    );
    Program { text, tokens: graph.numbers.into_iter().map(|value| value.tokens).collect() }
}

struct Graph {
    rng: Rng,
    lines: Vec<String>,
    /// The `i32` values.
    numbers: Vec<Sequence>,
    /// The `i1` values.
    phases: Vec<Sequence>,
}

impl Graph {
    fn emit<const N: usize>(&mut self, op: String, results: [Vec<i32>; N]) -> [Sequence; N] {
        let (line, mut index) = (self.lines.len(), 0..);
        self.lines.push(format!("%v{line}:{N} = {op}"));
        results.map(|tokens| Sequence { name: format!("%v{line}#{}", index.next().unwrap()), tokens })
    }

    fn map(&mut self, op: String, input: &Sequence, function: fn(i32) -> i32) -> Sequence {
        let [result] = self.emit(op, [input.tokens.iter().copied().map(function).collect()]);
        result
    }

    /// One run from 1 to the low three bits of each token.
    fn stream(&mut self, seed: &Sequence) {
        let low = self.map(format!("arith.trunci {} : i32 to i3", seed.name), seed, |token| token & 7);
        let limit = self.map(format!("arith.extui {} : i3 to i32", low.name), &low, |token| token);
        let yes = self.map(format!("arith.cmpi eq, {0}, {0} : i32", seed.name), seed, |_| 1);
        let one = self.map(format!("arith.extui {} : i1 to i32", yes.name), &yes, |token| token).name;
        let counts = limit.tokens.iter().flat_map(|&limit| 1..=limit).collect();
        let phases = limit
            .tokens
            .iter()
            .flat_map(|&limit| (0..=limit).map(move |trip| (trip < limit).into()))
            .collect();
        let [counts, phases] = self.emit(
            format!("dataflow.stream {one}, {}, {one} step add while sle : i32", limit.name),
            [counts, phases],
        );
        self.numbers.push(counts);
        self.phases.push(phases);
    }

    fn actor(&mut self) {
        let (phase, x, y) =
            (self.rng.pick(&self.phases), self.rng.pick(&self.numbers), self.rng.pick(&self.numbers));
        let (p, a, b) = (&phase.name, &x.name, &y.name);
        let steered = || phase.tokens.iter().copied().zip(x.tokens.iter().copied());
        let lane = |lane| steered().filter(|pair| pair.0 == lane).map(|pair| pair.1).collect();
        let results = match self.rng.u8(..8) {
            0 if x.tokens.len() < 50 => return self.stream(&x),
            1 => {
                let odd = self.map(format!("arith.trunci {a} : i32 to i1"), &x, |token| token & 1);
                return self.phases.push(odd);
            }
            2 => {
                let mut next = y.tokens.iter().copied();
                self.emit(
                    format!("dataflow.carry {p}, {a}, {b} : i32"),
                    [looped(&phase, &x, |_| next.next())],
                )
                .to_vec()
            }
            3 => self.emit(format!("dataflow.invariant {p}, {a} : i32"), [looped(&phase, &x, Some)]).to_vec(),
            4 => {
                let after_true = steered().zip(steered().skip(1)).filter(|(before, _)| before.0 == 1);
                let more = after_true.map(|(_, now)| now.0).collect();
                let [more, values] = self.emit(format!("dataflow.gate {p}, {a} : i32"), [more, lane(1)]);
                self.phases.push(more);
                vec![values]
            }
            5 => self
                .emit(format!("dataflow.demux {p}, {a} : (i1, i32) -> (i32, i32)"), [lane(0), lane(1)])
                .to_vec(),
            6 => {
                let mut lanes = [x.tokens.iter(), y.tokens.iter()];
                let merged =
                    phase.tokens.iter().map_while(|&lane| lanes[lane as usize].next()).copied().collect();
                self.emit(format!("dataflow.mux {p}, {a}, {b} : (i1, i32, i32) -> i32"), [merged]).to_vec()
            }
            _ => {
                let sums = x.tokens.iter().zip(&y.tokens).map(|(a, b)| a + b).collect();
                self.emit(format!("arith.addi {a}, {b} : i32"), [sums]).to_vec()
            }
        };
        self.numbers.extend(results);
    }
}

/// Each of `inits`, and then what `again` makes of it for each true of one run of the phase.
fn looped(phase: &Sequence, inits: &Sequence, mut again: impl FnMut(i32) -> Option<i32>) -> Vec<i32> {
    let (mut tokens, mut phase) = (Vec::new(), phase.tokens.iter());
    for &init in &inits.tokens {
        tokens.push(init);
        loop {
            match phase.next().map(|&goes_on| (goes_on == 1).then(|| again(init))) {
                Some(Some(Some(token))) => tokens.push(token),
                Some(None) => break,
                _ => return tokens,
            }
        }
    }
    tokens
}
