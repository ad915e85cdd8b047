//! Affine maps and integer sets. A generated parser reads each expression.

use lalrpop_util::ParseError;
use weft_ir::prelude::*;

use crate::lexer::ascii;
use crate::reader::Reader;

#[allow(clippy::all)]
mod grammar {
    include!("grammar.generated.rs");
}

/// A token of an expression.
#[derive(Clone, Debug)]
pub enum Symbol {
    Leaf(Term),
    Product(AffineOperator),
    Plus,
    Minus,
    Open,
    Close,
}

/// An expression, and how many operators deep it was written.
#[derive(Clone, Debug)]
pub struct Term(AffineExpr, u32);

/// Where an expression is wrong, and why.
pub type Failure = (usize, String);

type Step = Result<Term, ParseError<usize, Symbol, Failure>>;

impl Term {
    fn join(self, operator: AffineOperator, right: Self, at: usize) -> Step {
        const LIMIT: u32 = AffineExpr::DEPTH_LIMIT;
        let depth = self.1.max(right.1) + 1;
        let message = match operator {
            _ if depth > LIMIT => format!("this affine expression is deeper than the limit of {LIMIT} operators"),
            AffineOperator::Mul if !self.0.is_symbolic() && !right.0.is_symbolic() => {
                "non-affine expression: at least one of the multiply operands has to be either a constant or symbolic".into()
            }
            AffineOperator::Mod | AffineOperator::FloorDiv | AffineOperator::CeilDiv if !right.0.is_symbolic() => {
                format!("non-affine expression: right operand of {} has to be either a constant or symbolic", operator.name())
            }
            _ => return Ok(Self(AffineExpr::binary(operator, self.0, right.0), depth)),
        };
        Err(ParseError::User { error: (at, message) })
    }

    fn negated(self, at: usize) -> Step {
        self.join(AffineOperator::Mul, Self(AffineExpr::Constant(-1), 0), at)
    }
}

/// The names that a map or set declares.
#[derive(Default)]
struct Variables<'a> {
    by_name: Map<&'a [u8], AffineExpr>,
    dimensions: u32,
    symbols: u32,
}

impl<'a> Reader<'a> {
    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn read_affine_map(&mut self) -> Result<AffineMap> {
        let (variables, mut results) = (self.variables()?, Vec::new());
        self.expect("->", "in affine map")?;
        self.expect("(", "in affine map range")?;
        self.list_until(")", |reader| reader.expression(&variables).map(|result| results.push(result)))?;
        Ok(AffineMap { dimensions: variables.dimensions, symbols: variables.symbols, results })
    }

    /// Reads `(d0)[s0] : (d0 >= s0)`.
    pub fn read_integer_set(&mut self) -> Result<IntegerSet> {
        let (variables, mut constraints) = (self.variables()?, Vec::new());
        self.expect(":", "in integer set")?;
        self.expect("(", "in integer set constraint list")?;
        self.list_until(")", |reader| {
            let left = reader.expression(&variables)?;
            let relation = reader.spelled();
            if !([">", "<", "="].iter().any(|mark| reader.accept(mark)) && reader.accept("=")) {
                return Err(reader.error("expected '==', '>=' or '<=' in affine constraint"));
            }
            let right = reader.expression(&variables)?;
            constraints.push((if relation == b"<" { right - left } else { left - right }, relation == b"="));
            Ok(())
        })?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::Constant(0), true));
        }
        Ok(IntegerSet { dimensions: variables.dimensions, symbols: variables.symbols, constraints })
    }

    fn variables(&mut self) -> Result<Variables<'a>> {
        let mut variables = Variables::default();
        self.expect("(", "in dimensional identifier list")?;
        variables.dimensions = self.declare_variables(")", AffineExpr::Dimension, &mut variables)?;
        if self.accept("[") {
            variables.symbols = self.declare_variables("]", AffineExpr::Symbol, &mut variables)?;
        }
        Ok(variables)
    }

    fn declare_variables(
        &mut self,
        close: &str,
        kind: fn(u32) -> AffineExpr,
        variables: &mut Variables<'a>,
    ) -> Result<u32> {
        let mut count = 0;
        self.list_until(close, |reader| {
            let (start, name) = (reader.token.start, reader.take(TokenKind::Keyword, "bare identifier")?);
            if variables.by_name.insert(name, kind(count)).is_some() {
                return Err(
                    reader.error_at(start, format_args!("redefinition of identifier '{}'", ascii(name)))
                );
            }
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    fn expression(&mut self, variables: &Variables) -> Result<AffineExpr> {
        let (mut symbols, mut open_parentheses, mut wants_operand) = (Vec::new(), 0usize, true);
        loop {
            let start = self.token.start;
            let symbol = match self.spelled() {
                b"-" => Symbol::Minus,
                b"(" if wants_operand => Symbol::Open,
                _ if wants_operand => Symbol::Leaf(Term(self.leaf(variables)?, 0)),
                b"+" => Symbol::Plus,
                b")" if open_parentheses > 0 => Symbol::Close,
                word => match AffineOperator::from_name(ascii(word)) {
                    Some(operator) => Symbol::Product(operator),
                    None => break,
                },
            };
            match symbol {
                Symbol::Open => open_parentheses += 1,
                Symbol::Close => open_parentheses -= 1,
                _ => {}
            }
            if !matches!(symbol, Symbol::Leaf(_)) {
                self.bump();
            }
            wants_operand = !matches!(symbol, Symbol::Leaf(_) | Symbol::Close);
            symbols.push((start, symbol, self.previous_end));
        }
        match grammar::SumParser::new().parse(symbols) {
            Ok(term) => Ok(term.0),
            Err(ParseError::User { error: (offset, message) }) => Err(self.error_at(offset, message)),
            Err(_) => Err(self.missing("')' in affine expression")),
        }
    }

    fn leaf(&mut self, variables: &Variables) -> Result<AffineExpr> {
        if self.token.kind == TokenKind::Integer {
            return self.read_small("a constant that fits in an index").map(AffineExpr::Constant);
        }
        let (start, name) = (self.token.start, self.take(TokenKind::Keyword, "affine expression")?);
        let undeclared =
            || self.error_at(start, format_args!("use of undeclared identifier '{}'", ascii(name)));
        variables.by_name.get(name).cloned().ok_or_else(undeclared)
    }
}
