//! Ops that treat each lane of a vector as they would a scalar.

use cranelift_codegen::ir as clif;
use cranelift_codegen::ir::condcodes::IntCC;
use weft_dialects::llvm::{self, FCmpPredicate, ICmpPredicate};
use weft_ir::prelude::{IntegerAttr, Op, Result};

use super::Translation;
use crate::jit::scalar::{Arithmetic, Emitter, Lane, Outcomes, Rule, Scalar, Sign, Values};
use crate::jit::unsupported;

impl Translation<'_, '_> {
    /// Applies `compute` to each lane of the operands of `op`. A scalar operand serves every lane.
    fn each_lane<T, All: FromIterator<T>>(
        &mut self,
        op: Op,
        mut compute: impl FnMut(&mut Emitter, &[clif::Value]) -> T,
    ) -> All {
        let operands: smallvec::SmallVec<[_; 3]> =
            op.operands(self.ir).map(|value| &self.values[&value]).collect();
        let counts = operands.iter().map(|lanes| lanes.len());
        let lanes = counts.clone().find(|&count| count == 0).or(counts.max()).unwrap_or(0);
        let lane = |index: usize| operands.iter().map(|lanes| lanes[index % lanes.len()]).collect::<Values>();
        (0..lanes).map(|index| compute(self.e, &lane(index))).collect()
    }

    /// The same for an op whose result is a struct of two.
    fn each_lane_twice(
        &mut self,
        op: Op,
        compute: impl FnMut(&mut Emitter, &[clif::Value]) -> [clif::Value; 2],
    ) -> Values {
        let pairs: Vec<_> = self.each_lane(op, compute);
        (0..2).flat_map(|member| pairs.iter().map(move |pair| pair[member])).collect()
    }

    pub(super) fn lanewise(&mut self, name: &str, op: Op) -> Result<Values> {
        let ir = self.ir;
        let (Some(first), Some(last), Some(result)) =
            (op.operands(ir).next(), op.operands(ir).last(), op.results(ir).next())
        else {
            return Err(unsupported("this op"));
        };
        let (from, last, to) = (self.scalar(first)?, self.scalar(last)?, self.scalar(result)?);
        let find = |name| {
            Rule::find(name, from).ok_or_else(|| {
                match Rule::find(name, Scalar::Float(weft_ir::types::FloatKind::F64)) {
                    Some(_) => unsupported(format_args!("this op on {from}")),
                    None => unsupported("this op"),
                }
            })
        };
        if let Some((operation, sign)) = overflowing(name) {
            return Ok(
                self.each_lane_twice(op, |e, x| e.overflowing(operation, sign, from.width(), x[0], x[1]))
            );
        }
        Ok(match (name, from) {
            ("sincos", _) => {
                let rules = [find("sin")?, find("cos")?];
                self.each_lane_twice(op, |e, x| rules.map(|rule| rule.combine(e, from, x)))
            }
            ("frexp", _) => {
                let (rule, space) = (find(name)?, self.e.stack_space(4, 4));
                let width = self.shape(result)?.scalars.last().map_or(32, |exponent| exponent.width());
                self.each_lane_twice(op, |e, x| {
                    let fraction =
                        rule.apply(e, Lane { from, last: Scalar::Pointer, to, operands: &[x[0], space] });
                    let exponent = e.load(Scalar::Integer(32), space.into());
                    [fraction, e.resize(Sign::Signed, 32, width, exponent)]
                })
            }
            ("is.fpclass", Scalar::Float(format)) => {
                let classes = op.attribute(ir, "bit").and_then(|bit| bit.cast::<IntegerAttr>(ir));
                let classes = classes.map_or(0, |classes| classes.value(ir) as u32);
                self.each_lane(op, |e, x| e.is_in_class(classes, format, x[0]))
            }
            _ => {
                let rule = find(name)?;
                self.each_lane(op, |e, operands| rule.apply(e, Lane { from, last, to, operands }))
            }
        })
    }

    pub(super) fn select(&mut self, op: Op) -> Values {
        self.each_lane(op, |e, x| e.select(x[0], x[1], x[2]))
    }

    pub(super) fn compare_integers(&mut self, op: llvm::ICmp) -> Result<Values> {
        let condition = match op.predicate(self.ir) {
            ICmpPredicate::Eq => IntCC::Equal,
            ICmpPredicate::Ne => IntCC::NotEqual,
            ICmpPredicate::Slt => IntCC::SignedLessThan,
            ICmpPredicate::Sle => IntCC::SignedLessThanOrEqual,
            ICmpPredicate::Sgt => IntCC::SignedGreaterThan,
            ICmpPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
            ICmpPredicate::Ult => IntCC::UnsignedLessThan,
            ICmpPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
            ICmpPredicate::Ugt => IntCC::UnsignedGreaterThan,
            ICmpPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
        };
        let width = self.scalar(op.lhs(self.ir))?.width();
        Ok(self.each_lane(*op, |e, x| e.compare(condition, width, x[0], x[1])))
    }

    pub(super) fn compare_floats(&mut self, op: llvm::FCmp) -> Result<Values> {
        let (less, equal, greater, unordered) =
            (Outcomes::LESS, Outcomes::EQUAL, Outcomes::GREATER, Outcomes::UNORDERED);
        let wanted = match op.predicate(self.ir) {
            FCmpPredicate::False => Outcomes::NONE,
            FCmpPredicate::Oeq => equal,
            FCmpPredicate::Ogt => greater,
            FCmpPredicate::Oge => greater | equal,
            FCmpPredicate::Olt => less,
            FCmpPredicate::Ole => less | equal,
            FCmpPredicate::One => less | greater,
            FCmpPredicate::Ord => unordered.others(),
            FCmpPredicate::Ueq => unordered | equal,
            FCmpPredicate::Ugt => unordered | greater,
            FCmpPredicate::Uge => less.others(),
            FCmpPredicate::Ult => unordered | less,
            FCmpPredicate::Ule => greater.others(),
            FCmpPredicate::Une => equal.others(),
            FCmpPredicate::Uno => unordered,
            FCmpPredicate::True => Outcomes::NONE.others(),
        };
        let Scalar::Float(format) = self.scalar(op.lhs(self.ir))? else { return Err(unsupported("this op")) };
        Ok(self.each_lane(*op, |e, x| e.compare_floats(wanted, format, x[0], x[1])))
    }
}

fn overflowing(name: &str) -> Option<(Arithmetic, Sign)> {
    let (sign, operation) = name.strip_suffix(".with.overflow")?.split_at(1);
    let operation = match operation {
        "add" => Arithmetic::Add,
        "sub" => Arithmetic::Subtract,
        _ => Arithmetic::Multiply,
    };
    Some((operation, if sign == "s" { Sign::Signed } else { Sign::Unsigned }))
}
