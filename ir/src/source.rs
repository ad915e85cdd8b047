//! Source files, and the way from an offset in one to a line and column.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::attributes::StringAttr;
use crate::{Context, Location};

/// A file that IR was read from.
pub struct Source {
    name: String,
    interned_name: OnceLock<StringAttr>,
    text: Vec<u8>,
    first_line: u32,
    line_starts: OnceLock<Vec<usize>>,
    /// For a file whose text is not at hand, the line and column that each offset stands for.
    points: Vec<(u32, u32)>,
    /// Where the file starts among all the offsets of its context, if there was room.
    base: Option<u32>,
}

/// A place in a file, as a diagnostic shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column in bytes, from 1.
    pub column: u32,
    /// The line's text before and from the column, if the file is at hand. Long lines are cut.
    pub excerpt: Option<(String, String)>,
}

#[derive(Default)]
pub(crate) struct Sources {
    /// The files that have a base, in its order.
    files: boxcar::Vec<Arc<Source>>,
    /// Where the next one starts. Only adding a file takes the lock.
    end: Mutex<u32>,
}

impl Source {
    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn interned_name(&self, cx: &Context) -> StringAttr {
        *self.interned_name.get_or_init(|| StringAttr::get(cx, &self.name))
    }

    /// The greatest offset.
    fn extent(&self) -> usize {
        self.text.len() + self.points.len()
    }

    /// The file's bytes.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The location of the byte at `offset`.
    #[inline]
    pub fn location(&self, cx: &Context, offset: usize) -> Location {
        match self.base {
            Some(base) => Location::from_offset(base + offset.min(self.extent()) as u32),
            None => {
                let (line, column) = self.line_and_column(offset);
                Location::file(cx, &self.name, line, column)
            }
        }
    }

    /// The line and column of the byte at `offset`, each from 1.
    pub fn line_and_column(&self, offset: usize) -> (u32, u32) {
        if let Some(&point) = self.points.get(offset) {
            return point;
        }
        let starts = self.line_starts.get_or_init(|| {
            [0].into_iter().chain(memchr::memchr_iter(b'\n', &self.text).map(|end| end + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset) - 1;
        (self.first_line + line as u32, (offset - starts[line]) as u32 + 1)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        const SHOWN: usize = 120;
        let (line, column) = self.line_and_column(offset);
        if !self.points.is_empty() {
            return Position { file: self.name.clone(), line, column, excerpt: None };
        }
        let before = &self.text[offset - (column as usize - 1).min(SHOWN)..offset];
        let after = &self.text[offset..self.text.len().min(offset + SHOWN)];
        let after = after.split(|&byte| byte == b'\n' || byte == b'\r').next().unwrap_or_default();
        let show = |bytes| String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\t', " ");
        Position { file: self.name.clone(), line, column, excerpt: Some((show(before), show(after))) }
    }
}

impl Context {
    /// Keeps a file, so that locations in it are plain offsets. `first_line` is 1 for a whole file.
    pub fn add_source(&self, name: impl Into<String>, text: Vec<u8>, first_line: u32) -> Arc<Source> {
        self.register(name.into(), text, first_line, Vec::new())
    }

    /// Keeps lines and columns of a file that is not at hand. The offset of each is its position in
    /// `points`, which costs far less than interning it.
    pub fn add_points(&self, name: impl Into<String>, points: Vec<(u32, u32)>) -> Arc<Source> {
        self.register(name.into(), Vec::new(), 1, points)
    }

    fn register(&self, name: String, text: Vec<u8>, first_line: u32, points: Vec<(u32, u32)>) -> Arc<Source> {
        let mut start = self.0.sources.end.lock().unwrap_or_else(PoisonError::into_inner);
        let end = *start as usize + text.len() + points.len() + 1;
        let base = (end < Location::OFFSET_LIMIT).then_some(*start);
        let (interned_name, line_starts) = Default::default();
        let source = Arc::new(Source { name, interned_name, text, first_line, line_starts, points, base });
        if base.is_some() {
            *start = end as u32;
            self.0.sources.files.push(source.clone());
        }
        source
    }

    /// The file that holds a context-wide offset, and the offset within that file.
    pub(crate) fn source_at(&self, offset: u32) -> (&Source, usize) {
        let files = &self.0.sources.files;
        let (mut low, mut high) = (0, files.count());
        while high - low > 1 {
            let middle = low.midpoint(high);
            if files[middle].base <= Some(offset) { low = middle } else { high = middle }
        }
        let file = files.get(low).expect("this location belongs to another context");
        (file, (offset - file.base.unwrap_or(0)) as usize)
    }
}
