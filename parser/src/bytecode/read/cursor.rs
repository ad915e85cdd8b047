//! Reading the primitives of the format from a part of a file.

use std::fmt::Display;

use weft_ir::{Diagnostic, Result};

use crate::bytecode::{PADDING, section};

/// What is left to read of one part of a file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// Where `rest` ends in the file.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [u8], start: usize) -> Self {
        Self { rest, end: start + rest.len() }
    }

    /// The place in the file.
    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[cold]
    pub fn corrupt(&self, fault: impl Display) -> Diagnostic {
        Diagnostic::new(format_args!("corrupt bytecode at byte {}: {fault}", self.offset()))
    }

    #[cold]
    fn cut_short(&self) -> Diagnostic {
        self.corrupt("the data ends early; the file may be truncated")
    }

    pub fn expect_end(&self) -> Result {
        if self.is_empty() { Ok(()) } else { Err(self.corrupt("bytes are left over")) }
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or_else(|| self.cut_short())
    }

    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.byte()? != 0)
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(|| self.cut_short())
    }

    /// The next `length` bytes, to read on their own.
    pub fn part(&mut self, length: usize) -> Result<Self> {
        let start = self.offset();
        Ok(Self::new(self.bytes(length)?, start))
    }

    /// A number. The zeros at the low end of its first byte count the bytes that follow.
    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        let first = self.byte()?;
        if first & 1 == 1 {
            return Ok(u64::from(first >> 1));
        }
        let extra = first.trailing_zeros();
        let high = self.bytes(extra as usize)?.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
        Ok(if extra == 8 { high } else { (high << 8 | u64::from(first)) >> (extra + 1) })
    }

    pub fn signed(&mut self) -> Result<i64> {
        self.number().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    /// A number that is a position in some list.
    #[inline]
    pub fn index(&mut self) -> Result<usize> {
        self.number().map(|number| usize::try_from(number).unwrap_or(usize::MAX))
    }

    /// An index, and the flag in its lowest bit.
    #[inline]
    pub fn flagged(&mut self) -> Result<(usize, bool)> {
        self.index().map(|both| (both >> 1, both & 1 == 1))
    }

    /// The number of things that follow, each of which takes at least a byte.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        self.index()
            .and_then(|count| if count <= self.rest.len() { Ok(count) } else { Err(self.cut_short()) })
    }

    /// A count, and that many of what `item` reads.
    #[inline]
    pub fn list<T, All: FromIterator<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<All> {
        (0..self.count()?).map(|_| item(self)).collect()
    }

    /// A length, and that many bytes.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        self.count().and_then(|length| self.bytes(length))
    }

    /// The element of `table` at `index`.
    #[inline]
    pub fn pick<'t, T>(&self, table: &'t [T], index: usize, noun: &str) -> Result<&'t T> {
        table.get(index).ok_or_else(|| self.corrupt(format_args!("there is no {noun} number {index}")))
    }

    /// An index, as the element of `table` that it names.
    #[inline]
    pub fn choice<T: Copy>(&mut self, table: &[T], noun: &str) -> Result<T> {
        let index = self.index()?;
        self.pick(table, index, noun).copied()
    }

    /// Skips the padding up to a multiple of `alignment` in the file.
    pub fn align(&mut self, alignment: usize) -> Result {
        if !alignment.is_power_of_two() || alignment > u32::MAX as usize {
            return Err(self.corrupt(format_args!("{alignment} is not an alignment")));
        }
        let padding = self.bytes(self.offset().next_multiple_of(alignment) - self.offset())?;
        if padding.iter().all(|&byte| byte == PADDING) {
            Ok(())
        } else {
            Err(self.corrupt("padding is missing"))
        }
    }

    /// The id and the contents of a section.
    pub fn section(&mut self) -> Result<(u8, Self)> {
        let (id, length) = (self.byte()?, self.index()?);
        if id & section::IS_ALIGNED != 0 {
            self.index().and_then(|alignment| self.align(alignment))?;
        }
        Ok((id & !section::IS_ALIGNED, self.part(length)?))
    }

    /// The contents of a section inside another, which must have this `id`.
    pub fn nested_section(&mut self, id: u8) -> Result<Self> {
        match self.section()? {
            (found, contents) if found == id => Ok(contents),
            (found, contents) => Err(contents.corrupt(format_args!("section {found} does not belong here"))),
        }
    }
}
