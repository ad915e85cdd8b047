//! The stock passes keep the meaning of generated programs, on any number of threads.

mod carried;
pub mod program;
mod views;

use weft::prelude::*;

use crate::support::{read, run_passes};

const PIPELINES: [&str; 7] = [
    "canonicalize",
    "canonicalize{top-down=false region-simplify=aggressive}",
    "cse",
    "sccp",
    "inline{default-pipeline=''}",
    "loop-invariant-code-motion",
    "sccp,inline,loop-invariant-code-motion,cse,convert-scf-to-cf,sccp,canonicalize{region-simplify=aggressive},arith-expand",
];

/// How many programs each test generates.
fn program_count() -> u64 {
    std::env::var("WEFT_PROGRAMS").map_or(6, |count| count.parse().unwrap())
}

fn printed_by(source: &str, pipeline: &str) -> String {
    let (mut ir, module) = read(source);
    run_passes(&mut ir, module, pipeline);
    let mut jit =
        Jit::builder().threads(1).optimize(false).capture_output().compile(&mut ir, module).unwrap();
    for argument in [0, 1, -7, 1_000_003] {
        jit.call::<()>("main", argument).unwrap();
    }
    String::from_utf8(jit.take_output()).unwrap()
}

#[test]
fn passes_leave_what_a_program_prints_unchanged() {
    for seed in 0..program_count() {
        let source = program::generate(seed, 3);
        let expected = printed_by(&source, "");
        assert!(expected.lines().count() >= 4);
        for pipeline in PIPELINES {
            assert!(
                printed_by(&source, pipeline) == expected,
                "'{pipeline}' changes what program {seed} prints:\n{source}"
            );
        }
    }
}

#[test]
fn canonicalizing_a_large_function_keeps_its_meaning_and_is_final() {
    let (mut ir, module) = read(&program::generate_with_calls(1, 2, 70));
    run_passes(&mut ir, module, "inline{default-pipeline=''},symbol-dce");
    let main = module.lookup::<func::Func>(&ir, "main").unwrap();
    assert!(main.walk(&ir).count() > 4096);
    let source = module.display(&ir).to_string();
    for pipeline in &PIPELINES[..2] {
        assert!(printed_by(&source, pipeline) == printed_by(&source, ""));
    }
    run_passes(&mut ir, module, "canonicalize");
    let once = module.display(&ir).to_string();
    run_passes(&mut ir, module, "canonicalize{max-iterations=1 test-convergence}");
    assert!(module.display(&ir).to_string() == once);
}

#[test]
fn passes_give_the_same_bytes_on_one_and_eight_threads() {
    let source = program::generate(0, 60);
    let optimised_on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (mut ir, module) = read(&source);
            assert!(ir.is_worth_threads(module.body(&ir).ops(&ir)));
            run_passes(
                &mut ir,
                module,
                "func.func(loop-invariant-code-motion,cse),canonicalize,sccp,inline{inlining-threshold=30}",
            );
            let optimised = module.display(&ir).to_string();
            run_passes(&mut ir, module, "lower-to-llvm");
            [optimised, module.display(&ir).to_string()]
        })
    };
    assert!(optimised_on(1) == optimised_on(8));
}
