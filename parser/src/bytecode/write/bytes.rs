//! Writing the primitives of the format.

use crate::bytecode::{PADDING, section};

/// What a buffer of bytes needs to take bytecode.
pub(super) trait Emit {
    /// A number. The zeros at the low end of its first byte count the bytes that follow.
    fn number(&mut self, value: u64);

    /// A section whose contents are aligned in the file, if this buffer starts it.
    fn section(&mut self, id: u8, contents: &[u8], alignment: usize);

    /// A length, and the bytes.
    fn blob(&mut self, bytes: &[u8]);

    fn pad_to(&mut self, alignment: usize);

    #[inline]
    fn index(&mut self, value: usize) {
        self.number(value as u64);
    }

    /// An index with a flag in its lowest bit.
    #[inline]
    fn flagged(&mut self, value: usize, flag: bool) {
        self.index(value << 1 | usize::from(flag));
    }

    fn signed(&mut self, value: i64) {
        self.number(((value << 1) ^ (value >> 63)) as u64);
    }

    /// A count, and each of `items` as `write` has it.
    #[inline]
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.index(items.len());
        items.for_each(|item| write(self, item));
    }
}

impl Emit for Vec<u8> {
    #[inline]
    fn number(&mut self, value: u64) {
        if value < 0x80 {
            return self.push((value as u8) << 1 | 1);
        }
        match value.ilog2() as usize / 7 {
            extra @ ..=7 => {
                // A copy of fixed size is much faster than one of the right size.
                self.extend(((value << 1 | 1) << extra).to_le_bytes());
                self.truncate(self.len() - (7 - extra));
            }
            _ => self.extend([0].into_iter().chain(value.to_le_bytes())),
        }
    }

    fn section(&mut self, id: u8, contents: &[u8], alignment: usize) {
        self.push(if alignment > 1 { id | section::IS_ALIGNED } else { id });
        self.index(contents.len());
        if alignment > 1 {
            self.index(alignment);
            self.pad_to(alignment);
        }
        self.extend_from_slice(contents);
    }

    fn blob(&mut self, bytes: &[u8]) {
        self.index(bytes.len());
        self.extend_from_slice(bytes);
    }

    fn pad_to(&mut self, alignment: usize) {
        self.resize(self.len().next_multiple_of(alignment), PADDING);
    }
}
