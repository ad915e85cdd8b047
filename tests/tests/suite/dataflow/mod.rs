//! Generated `dataflow` modules and graphs, and generated loops that become threads and graphs.
//!
//! `WEFT_DATAFLOW_PROGRAMS=N` sets how many graphs and loops are run.

mod graphs;
mod loops;
mod modules;

use weft::prelude::*;

use self::modules::Rule;
use crate::support::{read, run_passes};

#[test]
fn valid_modules_verify_and_round_trip_in_both_forms() {
    for seed in 0..150 {
        let text = modules::generate(seed, None);
        let (ir, module) = read(&text);
        weft::verify(&ir, module).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let generic = weft::PrintOptions { generic: true, ..Default::default() };
        let forms = |ir: &Ir, module: Module| [module.display(ir).to_string(), module.to_text(ir, &generic)];
        for form in forms(&ir, module) {
            let (again, copy) = read(&form);
            assert_eq!(forms(&again, copy), forms(&ir, module), "module {seed}");
        }
    }
}

#[test]
fn valid_modules_run_to_their_end() {
    for seed in 0..8 {
        let text = modules::generate(seed, None);
        assert_eq!(
            output(&text, "", 1 + seed as usize % 3).lines().count(),
            modules::instances(&text),
            "{text}"
        );
    }
}

#[test]
fn one_broken_rule_is_always_rejected() {
    for (seed, &(rule, complaint)) in (0..200).zip(Rule::ALL.iter().cycle()) {
        let text = modules::generate(seed, Some(rule));
        let mut ir = Ir::new(&Context::new(dialects::all()));
        let outcome = weft::parse(&mut ir, &text).and_then(|module| weft::verify(&ir, module));
        let message = outcome.err().map(|error| error.message().to_owned()).unwrap_or_default();
        assert!(message.contains(complaint), "{text}\nbreaks {rule:?}, but the error is: {message}");
    }
}

/// What `@main` prints after `passes`, in a run that must leak nothing.
fn output(text: &str, passes: &str, threads: usize) -> String {
    let (mut ir, module) = read(text);
    run_passes(&mut ir, module, passes);
    let mut jit = Jit::builder().threads(threads).capture_output().compile(&mut ir, module).unwrap();
    jit.call::<()>("main", ()).unwrap_or_else(|error| panic!("{text}\nafter {passes}: {error}"));
    assert_eq!(jit.live_objects(), 0, "{text}");
    String::from_utf8(jit.take_output()).unwrap()
}

#[test]
fn loops_print_the_same_as_threads_and_graphs() {
    const PIPELINES: [&str; 3] = [
        "dataflow-forall-to-thread,dataflow-outline-graphs",
        "convert-scf-to-dataflow,dataflow-check",
        "convert-scf-to-dataflow,cse,sccp,dataflow-rewrite,canonicalize",
    ];
    for seed in 0..program_count() {
        let (text, passes) = (loops::generate(seed), PIPELINES[seed % PIPELINES.len()]);
        let (mut ir, module) = read(&text);
        run_passes(&mut ir, module, passes);
        assert!(!module.find_all::<dialects::dataflow::Graph>(&ir).is_empty(), "{text}\nmade no graph");
        assert_eq!(
            output(&text, passes, 1 + seed % 2),
            output(&text, "", 1),
            "{text}\nprogram {seed}, after {passes}"
        );
    }
}

#[test]
fn every_value_of_a_graph_has_the_tokens_that_the_rules_give() {
    for seed in 0..program_count() {
        let program = graphs::generate(seed as u64);
        let mut tokens = vec![Vec::new(); program.tokens.len()];
        for line in output(&program.text, ["", "canonicalize,cse"][seed % 2], 1).lines() {
            let (value, token) = line.split_once(' ').unwrap();
            tokens[value.parse::<usize>().unwrap()].push(token.parse::<i32>().unwrap());
        }
        assert_eq!(tokens, program.tokens, "{}\ngraph {seed}", program.text);
    }
}

fn program_count() -> usize {
    std::env::var("WEFT_DATAFLOW_PROGRAMS").map_or(9, |count| count.parse().unwrap())
}
