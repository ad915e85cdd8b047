//! Analyses, and their cache.

use std::sync::Arc;

use proptest::test_runner::TestRunner;
use weft::passes::analysis::*;
use weft::prelude::*;

use crate::support::{op_named, read};

const DIAMOND: &str = r#"func.func @f(%c: i1) {
      "t.top"() : () -> ()
      cf.cond_br %c, ^left, ^join
    ^left:
      "t.left"() : () -> ()
      cf.br ^join
    ^join:
      "t.join"() : () -> ()
      return
    }"#;

#[test]
fn the_top_of_a_diamond_dominates_and_its_join_post_dominates() {
    let (ir, module) = read(DIAMOND);
    let [top, left, join] = ["t.top", "t.left", "t.join"].map(|name| op_named(&ir, module, name));
    let (before, after) = (module.analysis::<Dominance>(&ir), module.analysis::<PostDominance>(&ir));
    assert!(before.dominates(&ir, top, join) && !before.dominates(&ir, left, join));
    let condition = top.block(&ir).argument(&ir, 0);
    assert!(before.is_available(&ir, condition, join) && !before.is_available(&ir, condition, *module));
    assert!(after.post_dominates(&ir, join, top) && !after.post_dominates(&ir, left, top));
}

#[test]
fn an_analysis_is_kept_until_its_op_is_edited() {
    let (mut ir, module) = read(DIAMOND);
    let first = module.analysis::<Dominance>(&ir);
    assert!(Arc::ptr_eq(&first, &module.analysis(&ir)));
    let left = op_named(&ir, module, "t.left");
    ir.rewriter().erase_op(left);
    assert!(!Arc::ptr_eq(&first, &module.analysis(&ir)));
}

#[test]
fn the_call_graph_groups_functions_that_call_each_other() {
    let (ir, module) = read(
        "func.func @main() { call @ping() : () -> ()  return }
         func.func @ping() { call @pong() : () -> ()  return }
         func.func @pong() { call @ping() : () -> ()  call @leaf() : () -> ()  return }
         func.func private @leaf()",
    );
    let groups = module.analysis::<CallGraph>(&ir).bottom_up();
    assert_eq!(groups.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2, 1]);
    assert_eq!(groups[0][0].symbol_name(&ir).unwrap().value(&ir), "leaf");
    let ping = module.lookup::<func::Func>(&ir, "ping").unwrap();
    assert_eq!(module.analysis::<SymbolUses>(&ir).users(ping).len(), 2);
}

#[test]
fn petgraph_sorts_a_graph_region_by_its_uses() {
    let (ir, module) = read(r#""t.use"(%v) : (i32) -> ()  %v = "t.def"() : () -> i32"#);
    let sorted = weft::petgraph::algo::toposort(UseDefGraph { ir: &ir, root: *module }, None).unwrap();
    assert_eq!(sorted.iter().map(|op| op.name(&ir)).collect::<Vec<_>>(), ["t.def", "t.use"]);
}

/// Whether an integer is known to be even.
#[derive(Clone, PartialEq, Debug)]
struct Even(bool);

impl Lattice for Even {
    fn unknown(_: &Ir, _: Value) -> Self {
        Self(false)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0 && other.0)
    }

    fn transfer(ir: &Ir, op: Op, _: usize, operands: &[Self]) -> Option<Self> {
        match op.name(ir) {
            "arith.addi" => Some(operands[0].join(&operands[1])),
            "arith.muli" => Some(Self(operands[0].0 || operands[1].0)),
            _ => Some(Self(op.result_at(ir, 0).constant_integer(ir)? % 2 == 0)),
        }
    }
}

#[test]
fn a_lattice_of_ones_own_is_solved_through_loops_and_calls() {
    let (mut ir, module) = read(
        r#"func.func private @twice(%x: index) -> index { %y = arith.addi %x, %x : index  return %y : index }
        func.func @f(%n: index) {
          %two = arith.constant 2 : index
          %r:2 = scf.for %i = %two to %n step %n iter_args(%even = %two, %any = %two) -> (index, index) {
            %product = arith.muli %even, %i : index
            %doubled = func.call @twice(%product) : (index) -> index
            %sum = arith.addi %any, %i : index
            scf.yield %doubled, %sum : index, index
          }
          "t.use"(%r#0, %r#1) : (index, index) -> ()
          return
        }"#,
    );
    let solution = Solution::<Even>::solve(module, &mut ir.rewriter());
    let facts: Vec<_> =
        op_named(&ir, module, "t.use").operands(&ir).map(|value| solution.fact(value)).collect();
    assert_eq!(facts, [Some(&Even(true)), Some(&Even(false))]);
}

#[test]
fn dominators_agree_with_petgraph_on_generated_graphs() {
    let graphs = proptest::collection::vec(proptest::collection::vec(1..12usize, 0..4), 12);
    let checked = TestRunner::deterministic().run(&graphs, |graph| {
        let block = |(number, targets): (usize, &Vec<usize>)| {
            let targets: Vec<String> = targets.iter().map(|target| format!("^b{target}")).collect();
            let list = if targets.is_empty() { String::new() } else { format!("[{}]", targets.join(", ")) };
            format!("^b{number}: \"t.branch\"(){list} : () -> ()\n")
        };
        let (ir, module) = read(&format!(
            "func.func @f() {{ {} }}",
            graph.iter().enumerate().map(block).collect::<String>()
        ));
        let region = op_named(&ir, module, "func.func").region(&ir, 0);
        let (tree, cfg) = (weft::DominatorTree::new(&ir, region), weft::cfg::Cfg::new(&ir, region));
        let expected = weft::petgraph::algo::dominators::simple_fast(&cfg, cfg.blocks()[0]);
        cfg.blocks()
            .iter()
            .for_each(|&block| assert_eq!(tree.parent(block), expected.immediate_dominator(block)));
        Ok(())
    });
    checked.unwrap();
}
