//! `convert-linalg-to-loops`: structured ops on buffers become `scf.for`, loads and stores.

use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::linalg::{self, StructuredOp};
use weft_dialects::{memref, scf};

use crate::isolated::for_each_body;
use crate::prelude::*;

/// Replaces each `linalg` op on buffers with a nest of `scf.for` loops, and simplifies its function.
#[pass(name = "convert-linalg-to-loops")]
pub struct LinalgToLoops;

impl Pass for LinalgToLoops {
    type Anchor = Op;

    fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
        for_each_body(root, rw, &|function, rw| {
            let ops = function.find_shallow(rw, |op| op.result_count(rw) == 0 && op.region_count(rw) > 0);
            let ops: Vec<StructuredOp> = ops.into_iter().filter_map(|op| op.cast(rw)).collect();
            if !ops.is_empty() {
                ops.into_iter().for_each(|op| lower(op, rw.before(op)));
                Greedy::new().run(function, rw);
            }
            Ok(())
        })
    }
}

fn lower(op: StructuredOp, rw: &mut Rewriter) {
    let sources = op.loop_sources(rw).expect("each loop of a valid op runs over an operand");
    let lengths: Vec<_> = sources
        .into_iter()
        .map(|(operand, dimension)| memref::size_of(rw, op.operand(rw, operand), dimension))
        .collect();
    let bounds: Vec<[Value; 3]> = lengths
        .into_iter()
        .map(|length| [0.into(), length, 1.into()].map(|bound| bound.materialize(rw)))
        .collect();
    let mut point = Values::new();
    for [lower, upper, step] in bounds {
        let nest = scf::For::create(rw, lower, upper, step, &[], |_, _, _| []);
        point.push(nest.induction_variable(rw));
        rw.at(Point::Start(nest.body(rw)));
    }

    let (body, maps, operands) = (op.body(rw), op.maps(rw), op.operands(rw).collect::<Values>());
    let indices = |rw: &mut Rewriter, map: &AffineMap| -> Values {
        map.results.iter().map(|expr| evaluate(rw, expr, &point)).collect()
    };
    let mut elements = operands.clone();
    for (element, map) in elements.iter_mut().zip(&maps) {
        if element.ty(rw).is::<MemRefType>(rw) {
            let indices = indices(rw, map);
            *element = memref::Load::build(rw, *element, &indices).result(rw);
        }
    }
    for index in body.ops(rw).filter_map(|op| op.cast::<linalg::Index>(rw)).collect::<Vec<_>>() {
        rw.replace_op(index, point[index.dim(rw) as usize]);
    }
    let values = rw.inline_body(body, rw.point(), &elements);
    let outputs = operands.iter().zip(&maps).skip(operands.len() - values.len());
    for ((&output, map), value) in outputs.zip(values) {
        let indices = indices(rw, map);
        memref::Store::build(rw, value, output, &indices);
    }
    rw.erase_op(op);
}

/// Builds the value of `expr`, which has no symbols, at `point`.
pub(crate) fn evaluate(rw: &mut Rewriter, expr: &AffineExpr, point: &[Value]) -> Value {
    let (operator, a, b) = match expr {
        AffineExpr::Dimension(index) => return point[*index as usize],
        AffineExpr::Constant(number) => return arith::Constant::index(rw, *number),
        AffineExpr::Symbol(_) => unreachable!("an indexing map has no symbols"),
        AffineExpr::Binary(operator, lhs, rhs) => {
            weft::with_stack(|| (operator, evaluate(rw, lhs, point), evaluate(rw, rhs, point)))
        }
    };
    match operator {
        AffineOperator::Add => arith::AddI::build(rw, a, b).result(rw),
        AffineOperator::Mul => arith::MulI::build(rw, a, b).result(rw),
        AffineOperator::Mod => modulo(rw, a, b),
        AffineOperator::FloorDiv => {
            let excess = modulo(rw, a, b);
            let multiple = arith::SubI::build(rw, a, excess).result(rw);
            arith::DivSI::build(rw, multiple, b).result(rw)
        }
        AffineOperator::CeilDiv => {
            let difference = arith::SubI::build(rw, b, a).result(rw);
            let lack = modulo(rw, difference, b);
            let multiple = arith::AddI::build(rw, a, lack).result(rw);
            arith::DivSI::build(rw, multiple, b).result(rw)
        }
    }
}

/// The remainder that is never negative, for a positive `divisor`.
fn modulo(rw: &mut Rewriter, dividend: Value, divisor: Value) -> Value {
    let (remainder, zero) =
        (arith::RemSI::build(rw, dividend, divisor).result(rw), arith::Constant::index(rw, 0));
    let is_negative = arith::CmpI::build(rw, CmpIPredicate::Slt, remainder, zero).result(rw);
    let corrected = arith::AddI::build(rw, remainder, divisor).result(rw);
    arith::Select::build(rw, is_negative, corrected, remainder).result(rw)
}
