//! Printing affine maps and integer sets.

use super::Printer;
use crate::attributes::AffineOperator::{Add, Mul};
use crate::attributes::{AffineExpr, AffineMap, IntegerSet};

impl Printer<'_> {
    /// Writes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: &AffineMap) -> &mut Self {
        self.variables(map.dimensions, map.symbols).put(" -> (");
        self.separated(&map.results, |p, result| _ = p.expression(result)).put(")")
    }

    pub(super) fn integer_set(&mut self, set: &IntegerSet) -> &mut Self {
        self.variables(set.dimensions, set.symbols).put(" : (");
        self.separated(&set.constraints, |p, (expression, is_equality)| {
            p.expression(expression).put(if *is_equality { " == 0" } else { " >= 0" });
        });
        self.put(")")
    }

    fn variables(&mut self, dimensions: u32, symbols: u32) -> &mut Self {
        self.put("(").separated(0..dimensions, |p, index| _ = p.put("d").put(index)).put(")");
        if symbols > 0 {
            self.put("[").separated(0..symbols, |p, index| _ = p.put("s").put(index)).put("]");
        }
        self
    }

    fn expression(&mut self, expression: &AffineExpr) -> &mut Self {
        crate::with_stack(|| match *expression {
            AffineExpr::Dimension(index) => self.put("d").put(index),
            AffineExpr::Symbol(index) => self.put("s").put(index),
            // Its size alone would not read back as a constant.
            AffineExpr::Constant(i64::MIN) => self.put("(").put(-i64::MAX).put(" - 1)"),
            AffineExpr::Constant(value) => self.put(value),
            AffineExpr::Binary(Add, ref left, ref right) => self.expression(left).summand(right),
            AffineExpr::Binary(Mul, ref left, ref right) if right.constant() == Some(-1) => {
                self.put("-").factor(left)
            }
            AffineExpr::Binary(operator, ref left, ref right) => {
                self.factor(left).put(" ").put(operator.name()).put(" ").factor(right)
            }
        })
    }

    fn factor(&mut self, expression: &AffineExpr) -> &mut Self {
        match expression {
            AffineExpr::Binary(..) => self.put("(").expression(expression).put(")"),
            _ => self.expression(expression),
        }
    }

    /// Writes ` + term`, or a subtraction if `term` has a negative coefficient.
    fn summand(&mut self, term: &AffineExpr) -> &mut Self {
        let is_negatable = |value: i64| value < 0 && value != i64::MIN;
        match (term.with_constant(Mul), term.constant()) {
            (Some((base, -1)), _) if base.operands_of(Add).is_none() => self.put(" - ").expression(base),
            (Some((base, -1)), _) => self.put(" - ").factor(base),
            (Some((base, factor)), _) if is_negatable(factor) => {
                self.put(" - ").factor(base).put(" * ").put(-factor)
            }
            (_, Some(value)) if is_negatable(value) => self.put(" - ").put(-value),
            _ => self.put(" + ").expression(term),
        }
    }
}
