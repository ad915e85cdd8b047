//! The part of the `vector` dialect that prints.

use weft::declare::Coverage;
use weft::prelude::*;

/// The dialect.
pub const DIALECT: Dialect = Dialect {
    ops: ops![Print],
    attributes: &[Punctuation::DEF],
    coverage: Coverage::Partial,
    ..Dialect::new("vector")
};

/// What [`Print`] writes last.
#[enumeration(attribute = "vector.punctuation")]
pub enum Punctuation {
    /// Nothing.
    NoPunctuation,
    /// A line break.
    Newline,
    /// `, `.
    Comma,
    /// `( `.
    Open,
    /// ` )`.
    Close,
}

type Printable = Either<Either<VectorType, IntegerType>, Either<Index, AnyFloat>>;

/// Writes a number, a vector or a string to standard output: `vector.print %x : f32`, `vector.print str "hi"`.
#[op(name = "vector.print", effects(write), build(source), verify)]
#[format(
    "(custom<Source>($source, type($source))^)? oilist(`str` $string_literal | `punctuation` $punctuation) attr-dict"
)]
pub struct Print {
    source: Option<Operand<Printable>>,
    #[default(Punctuation::Newline)]
    punctuation: Punctuation,
    #[name = "stringLiteral"]
    string_literal: Option<StringAttr>,
}

/// Reads `%value : type`, unless the value is a result of the next op, after a bare `vector.print`.
fn parse_source(p: &mut dyn Parser) -> Result<(Option<Unresolved>, Option<Type>)> {
    let start = p.offset();
    if p.peek() == TokenKind::Value {
        let source = p.operand()?;
        if p.eat(":") && p.peek() != TokenKind::Integer {
            return Ok((Some(source), Some(p.ty()?)));
        }
        p.rewind(start);
    }
    Ok((None, None))
}

fn print_source(p: &mut Printer, _: &Ir, source: Option<Value>, ty: Option<Type>) {
    p.list(source).put(" : ").list(ty);
}

impl Verify for Print {
    fn verify(self, ir: &Ir) -> Result {
        let has_more = self.source(ir).is_some() || self.punctuation(ir) != Punctuation::Newline;
        ensure!(
            self.string_literal(ir).is_none() || !has_more,
            "cannot have a value or punctuation with a string"
        );
        Ok(())
    }
}
