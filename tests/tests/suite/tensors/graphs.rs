//! Generated graphs give the results of running their ops in order, however they are split.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use weft::jit::tensor::Tensor;

use super::{assert_no_leak, compile};

const VARIABLES: usize = 3;
const TENSOR: &str = "tensor<2xi32>";
const HANDLE: &str = "tensor<!tf_type.resource>";

type Pair = [i32; 2];

/// One op. Its numbers pick earlier values and handles, modulo how many there are.
#[derive(Clone, Copy, Debug)]
enum Step {
    Constant(i32),
    Binary(&'static str, usize, usize),
    Read(usize),
    Assign(usize, usize),
    Add(usize, usize),
    /// Another name for a handle, through an op that the analysis sees through or one that it does not.
    Alias(&'static str, usize),
    /// A call of a function that adds to a variable and returns what it held.
    Exchange(usize, usize),
    /// A loop that adds a variable to a value three times.
    Loop(usize, usize),
    /// An assertion that holds, which the ops with effects do not wait for.
    Assert,
}

fn step() -> impl Strategy<Value = Step> {
    let pick = || 0..64_usize;
    let name = |names: &'static [&str]| prop::sample::select(names);
    prop_oneof![
        1 => (-9..9).prop_map(Step::Constant),
        6 => (name(&["AddV2", "Sub", "Mul"]), pick(), pick()).prop_map(|(op, a, b)| Step::Binary(op, a, b)),
        4 => pick().prop_map(Step::Read),
        2 => (pick(), pick()).prop_map(|(handle, x)| Step::Assign(handle, x)),
        2 => (pick(), pick()).prop_map(|(handle, x)| Step::Add(handle, x)),
        1 => (name(&["Identity", "StopGradient"]), pick()).prop_map(|(op, handle)| Step::Alias(op, handle)),
        1 => (pick(), pick()).prop_map(|(handle, x)| Step::Exchange(handle, x)),
        1 => (pick(), pick()).prop_map(|(handle, x)| Step::Loop(handle, x)),
        1 => Just(Step::Assert),
    ]
}

const HELPERS: &str = r#"
!t = tensor<2xi32>
!h = tensor<!tf_type.resource>
!i = tensor<i32>
func.func private @exchange(%h: !h, %x: !t) -> !t {
  %old = "tf.ReadVariableOp"(%h) : (!h) -> !t
  "tf.AssignAddVariableOp"(%h, %x) : (!h, !t) -> ()
  return %old : !t
}
func.func private @goes_on(%i: !i, %h: !h, %x: !t) -> tensor<i1> {
  %three = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %less = "tf.Less"(%i, %three) : (!i, !i) -> tensor<i1>
  return %less : tensor<i1>
}
func.func private @accumulate(%i: !i, %h: !h, %x: !t) -> (!i, !h, !t) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
  %term = "tf.ReadVariableOp"(%h) : (!h) -> !t
  %sum = "tf.AddV2"(%x, %term) : (!t, !t) -> !t
  return %next, %h, %sum : !i, !h, !t
}
func.func @main(%v0: !t) -> !t {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %true = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
"#;

/// A graph being written, and what its values and variables hold when it runs in order.
struct Graph {
    text: String,
    values: Vec<Pair>,
    /// The variable behind each handle.
    handles: Vec<usize>,
    variables: [Pair; VARIABLES],
}

fn apply(op: &str, a: Pair, b: Pair) -> Pair {
    let each = match op {
        "AddV2" => i32::wrapping_add,
        "Sub" => i32::wrapping_sub,
        _ => i32::wrapping_mul,
    };
    [each(a[0], b[0]), each(a[1], b[1])]
}

impl Graph {
    /// The text of a module, and the result of its function for `input`: a hash of the values and variables.
    fn of(steps: &[Step], input: Pair) -> (String, Pair) {
        let mut graph = Self {
            text: HELPERS.into(),
            values: vec![input],
            handles: Vec::new(),
            variables: [input; VARIABLES],
        };
        for variable in 0..VARIABLES {
            graph.handle(
                format!(r#""tf.VarHandleOp"() {{shared_name = "{variable}"}} : () -> {HANDLE}"#),
                variable,
            );
            graph.add(Step::Assign(variable, 0));
        }
        steps.iter().copied().chain((0..VARIABLES).map(Step::Read)).for_each(|step| graph.add(step));
        graph.add(Step::Constant(31));
        let factor = graph.values.len() - 1;
        for value in 0..factor {
            graph.add(Step::Binary("Mul", graph.values.len() - 1, factor));
            graph.add(Step::Binary("AddV2", graph.values.len() - 1, value));
        }
        let last = graph.values.len() - 1;
        (format!("{}  return %v{last} : {TENSOR}\n}}", graph.text), graph.values[last])
    }

    fn value(&mut self, op: String, value: Pair) {
        writeln!(self.text, "  %v{} = {op}", self.values.len()).unwrap();
        self.values.push(value);
    }

    fn handle(&mut self, op: String, variable: usize) {
        writeln!(self.text, "  %h{} = {op}", self.handles.len()).unwrap();
        self.handles.push(variable);
    }

    fn add(&mut self, step: Step) {
        let (values, handles) = (self.values.len(), self.handles.len());
        let (handle, x) = match step {
            Step::Assign(handle, x)
            | Step::Add(handle, x)
            | Step::Exchange(handle, x)
            | Step::Loop(handle, x) => (handle, x),
            Step::Read(handle) | Step::Alias(_, handle) => (handle, 0),
            Step::Binary(_, x, _) => (0, x),
            Step::Constant(_) | Step::Assert => (0, 0),
        };
        let (handle, x) = (handle % handles, x % values);
        let (variable, operand) = (self.handles[handle], self.values[x]);
        let held = self.variables[variable];
        let both = format!("(%h{handle}, %v{x})");
        match step {
            Step::Constant(number) => self
                .value(format!(r#""tf.Const"() {{value = dense<{number}> : !t}} : () -> !t"#), [number; 2]),
            Step::Binary(op, _, y) => {
                let y = y % values;
                self.value(
                    format!(r#""tf.{op}"(%v{x}, %v{y}) : (!t, !t) -> !t"#),
                    apply(op, operand, self.values[y]),
                );
            }
            Step::Read(_) => self.value(format!(r#""tf.ReadVariableOp"(%h{handle}) : (!h) -> !t"#), held),
            Step::Alias(op, _) => self.handle(format!(r#""tf.{op}"(%h{handle}) : (!h) -> !h"#), variable),
            Step::Assign(..) => {
                writeln!(self.text, r#"  "tf.AssignVariableOp"{both} : (!h, !t) -> ()"#).unwrap();
                self.variables[variable] = operand;
            }
            Step::Add(..) => {
                writeln!(self.text, r#"  "tf.AssignAddVariableOp"{both} : (!h, !t) -> ()"#).unwrap();
                self.variables[variable] = apply("AddV2", held, operand);
            }
            Step::Exchange(..) => {
                self.value(
                    format!(r#""tf.StatefulPartitionedCall"{both} {{f = @exchange}} : (!h, !t) -> !t"#),
                    held,
                );
                self.variables[variable] = apply("AddV2", held, operand);
            }
            Step::Loop(..) => {
                let functions = "{cond = @goes_on, body = @accumulate, is_stateless = false}";
                let op = format!(
                    r#""tf.While"(%zero, %h{handle}, %v{x}) {functions} : (!i, !h, !t) -> (!i, !h, !t)"#
                );
                write!(self.text, "  %loop{values}:2,").unwrap();
                self.value(op, apply("AddV2", operand, apply("Mul", held, [3; 2])));
            }
            Step::Assert => {
                writeln!(self.text, r#"  "tf.Assert"(%true, %v0) : (tensor<i1>, !t) -> ()"#).unwrap()
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn splitting_never_changes_results(steps in prop::collection::vec(step(), 12..28), input: Pair, flags: [bool; 2]) {
        let (text, expected) = Graph::of(&steps, input);
        let split = [0, 1, 6, 12, 100_000].map(|threshold| format!(
            "tf-mlrt-pipeline{{tfrt-cost-threshold={threshold} tfrt-merge-inter-dependent-streams={} \
             enable-while-parallel-iterations={}}}",
            flags[0], flags[1]
        ));
        for pipeline in split.iter().map(String::as_str).chain(["tf-mlrt-assign-op-key, tf-to-mlrt"]) {
            for threads in [1, 4] {
                let mut model = compile(&text, pipeline, threads);
                for _ in 0..5 {
                    let results = model.call("main", vec![Tensor::vector(input.to_vec())]).unwrap();
                    prop_assert_eq!(results, [Tensor::vector(expected.to_vec())], "{} on {} threads:\n{}", pipeline, threads, text);
                }
                assert_no_leak(model);
            }
        }
    }
}
