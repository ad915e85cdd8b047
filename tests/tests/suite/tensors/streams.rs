//! Stream analysis, on ops of another dialect with costs of the test's choosing.

use weft::passes::mlrt::streams::{StreamAnalysis, StreamOptions};
use weft::prelude::*;

use crate::support::read;

/// Each stream as `id: ops`, by id. An op is `name cost operands`, and the last one stands for the return.
fn streams(ops: &[(char, u64, &str)], threshold: Option<u64>, merges_interdependent: bool) -> Vec<String> {
    let line = |&(name, _, operands): &(char, u64, &str)| {
        let values: Vec<String> = operands.chars().map(|operand| format!("%{operand}")).collect();
        format!(
            "%{name} = \"x.{name}\"({}) : ({}) -> i1\n",
            values.join(", "),
            vec!["i1"; values.len()].join(", ")
        )
    };
    let (ir, module) = read(&ops.iter().map(line).collect::<String>());
    let name = |ir: &Ir, op: Op| op.name(ir).chars().last().unwrap();
    let cost = |ir: &Ir, op: Op| ops.iter().find(|entry| entry.0 == name(ir, op)).unwrap().1;
    let mut all =
        StreamAnalysis::new(&ir, module.body(&ir), &cost, StreamOptions { threshold, merges_interdependent })
            .streams;
    all.sort_by_key(|stream| stream.id);
    all.iter()
        .map(|it| format!("{}: {}", it.id, it.ops.iter().map(|&op| name(&ir, op)).collect::<String>()))
        .collect()
}

/// `s` feeds a long branch and three short ones.
const FAN: &[(char, u64, &str)] =
    &[('s', 1, ""), ('l', 20, "s"), ('a', 6, "s"), ('b', 6, "s"), ('c', 6, "s"), ('r', 1, "labc")];

#[test]
fn cheap_streams_gather_in_bins() {
    assert_eq!(streams(FAN, Some(1), false), ["0: slr", "1: c", "2: b", "3: a"]);
    // The second bin stays cheap, so it joins the stream of the op that would launch it.
    assert_eq!(streams(FAN, Some(10), false), ["0: slcr", "3: ab"]);
    assert_eq!(streams(FAN, Some(100), false), ["0: slabcr"]);
}

#[test]
fn the_automatic_threshold_merges_within_the_longest_path() {
    assert_eq!(streams(FAN, None, false), ["0: slr", "3: abc"]);
}

#[test]
fn streams_that_exchange_values_merge_first() {
    let ops = [
        ('s', 1, ""),
        ('l', 50, "s"),
        ('a', 6, "s"),
        ('b', 6, "s"),
        ('c', 5, "s"),
        ('d', 6, "s"),
        ('e', 1, "ac"),
        ('r', 1, "l"),
    ];
    assert_eq!(streams(&ops, Some(10), false), ["0: slr", "1: abe", "3: cd"]);
    assert_eq!(streams(&ops, Some(10), true), ["0: slr", "1: ace", "4: bd"]);
}
