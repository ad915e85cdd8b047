//! Modules of threads and launches, which are valid or break exactly one rule.

use fastrand::Rng;

use crate::support::Pick;

const TOKEN: &str = "!dataflow.thread_token";

/// The values that the host has, with their types.
const VALUES: [(&str, &str, &str); 6] = [
    ("%int", "i32", "arith.constant 1 : i32"),
    ("%float", "f64", "arith.constant 0.5 : f64"),
    ("%size", "index", "arith.constant 7 : index"),
    ("%lanes", "vector<2xi8>", "arith.constant dense<3> : vector<2xi8>"),
    ("%memory", "memref<4xf32>", "memref.alloca() : memref<4xf32>"),
    ("%channel", "!dataflow.channel<i32>", "dataflow.channel.create : !dataflow.channel<i32>"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Private,
    NoResults,
    ControlIsNone,
    CoordinatesAreIndices,
    YieldsEvents,
    CalleeIsThread,
    OperandsMatch,
    GridMatches,
    ExtentIsNotNegative,
    WaitIsOnHost,
    WaitsForLaunch,
    SendIsInThread,
}

impl Rule {
    /// Each rule, with a part of the error for breaking it.
    pub const ALL: [(Self, &str); 12] = [
        (Self::Private, "must be private"),
        (Self::NoResults, "cannot have results"),
        (Self::ControlIsNone, "its inputs and one 'none'"),
        (Self::CoordinatesAreIndices, "coordinates of type 'index'"),
        (Self::YieldsEvents, "none"),
        (Self::CalleeIsThread, "is not a thread"),
        (Self::OperandsMatch, "body operands"),
        (Self::GridMatches, "grid extents"),
        (Self::ExtentIsNotNegative, "negative extent"),
        (Self::WaitIsOnHost, "must be in host code"),
        (Self::WaitsForLaunch, "needs the result of a 'dataflow.thread.launch'"),
        (Self::SendIsInThread, "inside exactly one 'dataflow.thread'"),
    ];
}

struct Thread {
    inputs: Vec<(&'static str, &'static str)>,
    rank: usize,
}

/// Each instance of a valid module prints one line.
pub fn generate(seed: u64, broken: Option<Rule>) -> String {
    let mut rng = Rng::with_seed(seed);
    let least_rank =
        usize::from(matches!(broken, Some(Rule::CoordinatesAreIndices | Rule::ExtentIsNotNegative)));
    let mut thread = |_| {
        let inputs =
            (0..rng.usize(0..5)).map(|_| rng.pick(&VALUES)).map(|(name, ty, _)| (name, ty)).collect();
        Thread { inputs, rank: rng.usize(least_rank..4) }
    };
    let threads: Vec<_> = (0..1 + seed % 4).map(&mut thread).collect();
    let (launches, mut lines) = (rng.usize(1..7), Vec::new());
    let (bad_thread, bad_launch) = (rng.usize(..threads.len()), rng.usize(..launches));
    for (number, thread) in threads.iter().enumerate() {
        lines.push(define(number, thread, broken.filter(|_| number == bad_thread), &mut rng));
    }
    lines.push("func.func @main() {".into());
    lines.extend(VALUES.map(|(name, _, op)| format!("{name} = {op}")));
    lines.extend((0..4).map(|extent| format!("%n{extent} = arith.constant {extent} : index")));
    lines.push("%low = arith.constant -9 : index\n%negative = arith.addi %low, %n3 : index".into());
    for number in 0..launches {
        let callee = rng.usize(..threads.len());
        lines.push(launch(
            number,
            callee,
            &threads[callee],
            broken.filter(|_| number == bad_launch),
            &mut rng,
        ));
    }
    lines.push("return\n}".into());
    lines.join("\n")
}

fn define(number: usize, thread: &Thread, broken: Option<Rule>, rng: &mut Rng) -> String {
    let unless = |rule, right: &'static str, wrong| if broken == Some(rule) { wrong } else { right };
    let inputs: Vec<_> =
        thread.inputs.iter().enumerate().map(|(at, (_, ty))| format!("%in{at}: {ty}")).collect();
    let coordinate = |at| format!("%i{at}: {}", unless(Rule::CoordinatesAreIndices, "index", "i64"));
    let coordinates: Vec<_> = (0..thread.rank).map(coordinate).collect();
    let frontier = match broken {
        Some(Rule::YieldsEvents) => "%one : i32",
        Some(Rule::ControlIsNone) => "",
        _ => rng.pick(&["", "%ctrl : none"]),
    };
    format!(
        "dataflow.thread {} @t{number} domain(#dataflow.thread_domain<dense>)({}){} ctrl (%ctrl: {}) {} {{
  %one = arith.constant 1 : i32
  vector.print punctuation <newline>
  {}
  dataflow.thread.yield {frontier}
}}",
        unless(Rule::Private, "private", ""),
        inputs.join(", "),
        unless(Rule::NoResults, "", " -> i32"),
        unless(Rule::ControlIsNone, "none", "i1"),
        clause("iv ", &coordinates),
        unless(Rule::WaitIsOnHost, "", "\"dataflow.thread.wait\"() : () -> ()"),
    )
}

fn launch(number: usize, callee: usize, thread: &Thread, broken: Option<Rule>, rng: &mut Rng) -> String {
    let mut inputs = thread.inputs.clone();
    let mut grid: Vec<_> = (0..thread.rank).map(|_| format!("%n{}", rng.usize(0..4))).collect();
    let after: Vec<_> =
        (0..number).filter(|_| rng.u8(..3) == 0).map(|earlier| format!("%t{earlier}")).collect();
    let mut callee = format!("t{callee}");
    let mut next = rng.pick(&[String::new(), format!("dataflow.thread.wait %t{number} : {TOKEN}")]);
    match broken {
        Some(Rule::CalleeIsThread) => callee = rng.pick(&["main", "missing"]).into(),
        Some(Rule::OperandsMatch) => inputs.push(("%int", "i32")),
        Some(Rule::GridMatches) => grid.push("%n1".into()),
        Some(Rule::ExtentIsNotNegative) => grid[rng.usize(..thread.rank)] = "%negative".into(),
        Some(Rule::SendIsInThread) => {
            next = "dataflow.channel.send %channel, %int : !dataflow.channel<i32>".into()
        }
        Some(Rule::WaitsForLaunch) => {
            let choice = format!("%any = arith.select %yes, %t{number}, %t0 : {TOKEN}");
            next = format!("%yes = arith.constant true\n{choice}\ndataflow.thread.wait %any : {TOKEN}");
        }
        _ => {}
    }
    let (names, types): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
    let (names, types, grid, after) =
        (names.join(", "), types.join(", "), clause("grid", &grid), clause("wait", &after));
    format!(
        "%t{number} = dataflow.thread.launch @{callee}({names}) {grid} {after} : ({types}) -> {TOKEN}\n{next}"
    )
}

fn clause(keyword: &str, items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!("{keyword}({})", items.join(", ")) }
}

/// How many instances the launches of a generated module start.
pub fn instances(text: &str) -> usize {
    let points = |line: &str| {
        line.split("%n").skip(1).map(|rest| usize::from(rest.as_bytes()[0] - b'0')).product::<usize>()
    };
    text.lines().filter(|line| line.contains("thread.launch")).map(points).sum()
}
