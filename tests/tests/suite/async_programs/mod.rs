//! Generated async programs: each prints what its generator says and leaks nothing, however it is lowered.
//!
//! `WEFT_PROGRAMS=N` sets how many are run, and `WEFT_FIRST_PROGRAM=SEED` where they start.

mod control;
mod generator;
mod statements;

use weft::prelude::*;

use self::generator::Program;
use crate::support::read;

const OPTIMIZE: &str = "inline,sccp,canonicalize,cse,loop-invariant-code-motion";

/// The passes of a lowering, with the checker after each that places counts.
const LOWERING: [&str; 6] = [
    "async-func-to-async-runtime",
    "async-to-async-runtime",
    "async-runtime-ref-counting,verify-ref-counts",
    "async-runtime-ref-counting-opt,verify-ref-counts",
    "convert-scf-to-cf,verify-ref-counts",
    "convert-async-to-llvm",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("the setting is a number"))
}

fn seeds() -> std::ops::Range<u64> {
    let first = setting("WEFT_FIRST_PROGRAM", 0);
    first..first + setting("WEFT_PROGRAMS", 30)
}

fn run_passes(ir: &mut Ir, module: Module, passes: &str) -> Result {
    Pipeline::parse(passes, &passes::all())?.run(module, &mut ir.rewriter())
}

/// Runs `passes`, leaves the rest of the lowering to the JIT, and checks the run.
fn check(program: &Program, passes: &str, threads: usize) -> Result {
    let (mut ir, module) = read(&program.text);
    run_passes(&mut ir, module, passes)?;
    let mut jit = Jit::builder().threads(threads).capture_output().compile(&mut ir, module)?;
    jit.call::<()>("main", program.input)?;
    let output = String::from_utf8_lossy(&jit.take_output()).into_owned();
    ensure!(output == program.output, "it printed\n{output}and not\n{}", program.output);
    ensure!(jit.live_objects() == 0, "it leaked {} objects", jit.live_objects());
    Ok(())
}

/// Runs each program after the passes that `passes` gives for its seed. The thread count goes round.
fn check_each(turn: u64, passes: impl Fn(u64) -> String) {
    for seed in seeds() {
        let (program, passes) = (Program::generate(seed), passes(seed));
        let threads = [1, 2, 8][((seed + turn) % 3) as usize];
        if let Err(error) = check(&program, &passes, threads) {
            let Program { text, input, .. } = program;
            panic!("{text}\nprogram {seed}, given {input}, on {threads} threads after {passes}:\n{error}");
        }
    }
}

#[test]
fn programs_run_as_written() {
    check_each(0, |_| "async-to-async-runtime,async-count-missing-refs,verify-ref-counts".into());
}

#[test]
fn programs_run_after_any_pass_of_the_lowering() {
    check_each(1, |seed| LOWERING[..=(seed / 3) as usize % LOWERING.len()].join(","));
}

#[test]
fn programs_run_with_optimization_before_and_between_the_passes() {
    check_each(2, |seed| {
        let (early, late) = LOWERING.split_at((seed / 3) as usize % LOWERING.len());
        // Optimizing counted code may move a reference from one name to another, which the checker rejects.
        let is_counted = early.len() > 2;
        let mut late = late.join(",");
        if is_counted {
            late = late.replace(",verify-ref-counts", "");
        }
        [&[OPTIMIZE], early, &[OPTIMIZE, late.as_str()]].concat().join(",")
    });
}

#[test]
fn programs_run_with_scf_lowered_first() {
    check_each(0, |_| "convert-scf-to-cf".into());
}

#[test]
fn the_checker_finds_any_count_that_is_missing_or_doubled() {
    for seed in seeds() {
        let (mut ir, module) = read(&Program::generate(seed).text);
        run_passes(&mut ir, module, &LOWERING[..3 + seed as usize % 2].join(",")).unwrap();
        let Some(op) = fastrand::Rng::with_seed(seed).choice(module.find_all::<CountChangeOp>(&ir)) else {
            continue;
        };
        let mut rw = ir.rewriter();
        if seed % 4 < 2 {
            rw.erase_op(op);
        } else {
            rw.before(op).clone_op(op, &mut Mapping::default());
        }
        assert!(run_passes(&mut ir, module, "verify-ref-counts").is_err(), "program {seed} passed");
    }
}
