//! The flags of an `opt` tool.

use clap::{Arg, ArgAction, Command};
use weft_passes::prelude::*;

use super::reference::{manual, summary};
use crate::flags::{Flags, command, option, switch};
use crate::session::{file_flags, input_flags};

pub fn build(name: &'static str, passes: &[PassInfo]) -> Command {
    let names = |flag: Arg| flag.action(ArgAction::Append).value_delimiter(',');
    let pass_flag = |pass: &PassInfo| {
        let flag = Arg::new(pass.name).long(pass.name).hide(true).action(ArgAction::Append);
        flag.num_args(0..=1).require_equals(true).default_missing_value("")
    };
    command(name, "Reads MLIR, runs passes on it, and prints it.")
        .after_help(
            "Each pass is a flag too, as in `--cse` or `--canonicalize='top-down=false'`. See --list-passes.",
        )
        .next_help_heading("Input and output")
        .args(input_flags())
        .args(file_flags())
        .args([switch("verify-roundtrip", "Check that the input reads back the same once printed")])
        .next_help_heading("Passes")
        .args([
            option("pass-pipeline", "TEXT", "The passes, as in `builtin.module(func.func(cse))`").short('p'),
            switch("verify-each", "Verify after each pass (on unless `=false`)"),
            switch("list-passes", "List the passes and their options"),
            switch("show-dialects", "List the dialects"),
            switch("print-reference", "Print a manual of the passes and dialects, in Markdown"),
        ])
        .args(passes.iter().map(pass_flag))
        .next_help_heading("Printing")
        .args([
            switch("emit-bytecode", "Write bytecode in place of text"),
            option("emit-bytecode-version", "N", "The version of bytecode to write")
                .value_parser(["6"])
                .hide(true),
            switch("mlir-print-op-generic", "Print every op in generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-print-local-scope", "Print no aliases"),
            option("mlir-elide-elementsattrs-if-larger", "N", "Leave out constants of more than N elements")
                .value_parser(clap::value_parser!(u64)),
            option(
                "mlir-elide-resource-strings-if-larger",
                "N",
                "Leave out resources of more than N characters",
            )
            .value_parser(clap::value_parser!(u64)),
            option(
                "mlir-print-elementsattrs-with-hex-if-larger",
                "N",
                "Print larger constants in hex; -1 for none",
            )
            .value_parser(clap::value_parser!(i64))
            .allow_negative_numbers(true),
            switch("mlir-print-skip-regions", "Print `{...}` for each region"),
            switch("mlir-print-value-users", "Add comments that say which ops use each value"),
            switch("mlir-print-unique-ssa-ids", "Number values through the whole file"),
            switch("mlir-use-nameloc-as-prefix", "Name values after the names in their locations"),
            switch("mlir-print-assume-verified", "Print the custom form without verifying first"),
            switch("keep-names", "Keep the input's value and block names"),
        ])
        .next_help_heading("Debugging")
        .args([
            names(option("mlir-print-ir-before", "PASSES", "Print the IR before these passes")),
            names(option("mlir-print-ir-after", "PASSES", "Print the IR after these passes")),
            switch("mlir-print-ir-before-all", "Print the IR before each pass"),
            switch("mlir-print-ir-after-all", "Print the IR after each pass"),
            switch("mlir-print-ir-after-change", "Print after a pass only if it changed something"),
            switch("mlir-print-ir-after-failure", "Print after a pass only if it failed"),
            switch("mlir-print-ir-module-scope", "Print the whole module, not the op that the pass runs on"),
            switch("mlir-timing", "Report the time of each pass"),
            switch("mlir-pass-statistics", "Report how each pass changed the number of ops"),
            switch("dump-pass-pipeline", "Print the pipeline"),
            option(
                "mlir-pass-pipeline-crash-reproducer",
                "FILE",
                "Save input and pipeline here if a pass fails",
            ),
            option("mlir-generate-reproducer", "FILE", "Save input and pipeline here in any case"),
            switch("run-reproducer", "Run the pipeline that is saved in the input"),
        ])
}

/// The passes that the flags ask for.
pub fn pipeline(flags: &Flags, known: &[PassInfo]) -> Result<Pipeline> {
    let mut listed = Vec::new();
    for pass in known {
        let positions = flags.0.indices_of(pass.name).into_iter().flatten();
        listed.extend(
            positions.zip(flags.texts(pass.name)).map(|(position, options)| (position, pass, options)),
        );
    }
    listed.sort_by_key(|entry| entry.0);
    if let Some(text) = flags.text("pass-pipeline") {
        ensure!(listed.is_empty(), "give either --pass-pipeline or the flags of single passes, not both");
        return Pipeline::parse(text, known);
    }
    let empty =
        if flags.is_on("no-implicit-module") { Pipeline::new() } else { Pipeline::on("builtin.module") };
    listed
        .iter()
        .try_fold(empty, |pipeline, (_, pass, options)| pipeline.pass_named(pass.name, options, known))
}

/// The list that the flags ask for in place of a run.
pub fn listing(tool: &str, flags: &Flags, dialects: &[Dialect], passes: &[PassInfo]) -> Option<String> {
    if flags.is_on("print-reference") {
        return Some(manual(tool, dialects, passes));
    } else if flags.is_on("show-dialects") {
        let names: Vec<&str> =
            Context::new(dialects.to_vec()).dialects().iter().map(|dialect| dialect.name).collect();
        return Some(format!("Available Dialects: {}\n", names.join(",")));
    }
    let mut passes = flags.is_on("list-passes").then(|| passes.to_vec())?;
    passes.sort_by_key(|pass| pass.name);

    let mut text = String::from("Passes:\n");
    for pass in passes {
        text += &format!("  --{:<42} {}\n", pass.name, summary(pass.doc));
        pass.options
            .iter()
            .for_each(|option| text += &format!("      {:<40} {}\n", option.name, summary(option.doc)));
    }
    Some(text)
}
