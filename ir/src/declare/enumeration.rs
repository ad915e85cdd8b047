//! Enumerations and sets of flags.

use crate::{Parser, Printer, Result, TokenKind};

/// The table that an enumeration's declaration becomes.
pub struct EnumDef {
    /// Each spelling, with its value.
    pub cases: &'static [(&'static str, u64)],
    /// For a set of flags, what is printed between two of them.
    pub separator: Option<&'static str>,
}

/// A Rust type declared with [`enumeration`](crate::enumeration).
pub trait Enumeration: Copy {
    /// The cases.
    const TABLE: &'static EnumDef;

    /// The number that stands for this value.
    fn bits(self) -> u64;

    /// The value that `bits` stands for.
    fn from_bits(bits: u64) -> Option<Self>;

    /// The case that is spelled `name`.
    fn from_name(name: &str) -> Option<Self> {
        Self::from_bits(Self::TABLE.cases.iter().find(|case| case.0 == name)?.1)
    }

    /// The spelling of a single case; empty for a mix of flags.
    fn name(self) -> &'static str {
        Self::TABLE.cases.iter().find(|case| case.1 == self.bits()).map_or("", |case| case.0)
    }

    /// Reads a value if one is next.
    fn parse_if_next(p: &mut dyn Parser) -> Result<Option<Self>> {
        if Self::TABLE.is_next(p) { Self::parse_bare(p).map(Some) } else { Ok(None) }
    }

    /// Reads a case, as a keyword or a string; or a list of flags.
    fn parse_bare(p: &mut dyn Parser) -> Result<Self> {
        Ok(Self::from_bits(Self::TABLE.parse(p)?).expect("the table holds only valid values"))
    }

    /// Prints what [`parse_bare`](Self::parse_bare) reads.
    fn print_bare(self, p: &mut Printer) {
        Self::TABLE.print(p, self.bits());
    }
}

impl EnumDef {
    fn next_case(&self, p: &dyn Parser) -> Option<u64> {
        let spelling = match (p.peek(), p.spelling()) {
            (TokenKind::Keyword, spelling) | (TokenKind::String, [_, spelling @ .., _]) => spelling,
            _ => return None,
        };
        self.cases.iter().find(|case| crate::is_spelled(spelling, case.0)).map(|case| case.1)
    }

    /// Whether the next token is a case.
    pub fn is_next(&self, p: &dyn Parser) -> bool {
        self.next_case(p).is_some()
    }

    fn parse(&self, p: &mut dyn Parser) -> Result<u64> {
        let mut bits = 0;
        loop {
            bits |= self.next_case(p).ok_or_else(|| {
                let names: Vec<_> = self.cases.iter().map(|case| case.0).collect();
                p.unexpected(format_args!("one of {}", names.join(", ")))
            })?;
            p.advance();
            let before_separator = p.offset();
            if !self.separator.is_some_and(|separator| p.eat(separator.trim())) {
                return Ok(bits);
            } else if !self.is_next(p) {
                // The comma belongs to the list that these flags are in.
                p.rewind(before_separator);
                return Ok(bits);
            }
        }
    }

    fn print(&self, p: &mut Printer, mut bits: u64) {
        let Some(separator) = self.separator.filter(|_| bits != 0) else {
            let case = self.cases.iter().find(|case| case.1 == bits);
            return case.into_iter().for_each(|case| _ = p.keyword_or_string(case.0.as_bytes()));
        };
        let groups = self.cases.iter().rev().filter(|case| case.1.count_ones() > 1);
        let mut gap = "";
        for &(name, mask) in groups.chain(self.cases.iter().filter(|case| case.1.count_ones() == 1)) {
            if bits & mask == mask {
                bits &= !mask;
                p.put(std::mem::replace(&mut gap, separator)).put(name);
            }
        }
    }
}
