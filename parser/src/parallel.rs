//! Reading the ops of a long block on several threads.
//!
//! Where an op starts is known only once all before it is read, so the starts are guessed from braces and
//! indentation, and the text between two guesses is read into an `Ir` of its own. That work is used only if
//! the ordinary reading arrives at the very guess, and the names in it fit those before it. The IR and any
//! error are thus the same as on one thread.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use memchr::{memchr2_iter, memchr3_iter};
use weft_ir::prelude::*;

use crate::lexer::Token;
use crate::names::StretchNames;
use crate::reader::Reader;

/// About how many bytes one task reads.
const STRETCH: usize = 128 * 1024;
/// A block is taken to be long once this many bytes of it have been read.
const LONG_BLOCK: usize = 16 * 1024;
/// Reading ahead ends once the stretches that were of no use outnumber the others by this many.
const PATIENCE: isize = 2;
/// What it costs to throw away the stretches that are under way, in bytes that could have been searched.
const WASTE: usize = 32 * STRETCH;

/// Some ops that were read with no knowledge of those before them.
struct Stretch {
    ir: Ir,
    end: usize,
    names: StretchNames,
    pending_locations: Vec<(Location, Token)>,
}

/// Cuts the rest of the block whose next op is at `start` into stretches.
fn guess_stretches(text: &[u8], start: usize) -> impl Iterator<Item = Range<usize>> {
    let indent = text[..start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let (margin, mut next) = (&text[start - indent..start], Some(start));
    std::iter::from_fn(move || {
        let start = next?;
        let end = guess_end(text, start, margin);
        next = end.continue_value();
        let (Continue(end) | Break(end)) = end;
        Some(start..end)
    })
}

/// Where an op seems to start, about a stretch after the one at `start`; or else where their block seems to end.
fn guess_end(text: &[u8], start: usize, margin: &[u8]) -> ControlFlow<usize, usize> {
    let due = text.len().min(start + STRETCH);
    let braces = memchr2_iter(b'{', b'}', &text[start..due]).map(|offset| start + offset);
    let braces_and_lines = memchr3_iter(b'{', b'}', b'\n', &text[due..]).map(|offset| due + offset);
    let starts_op = |line: &[u8]| matches!(line.strip_prefix(margin), Some([b'a'..=b'z' | b'"' | b'%', ..]));
    let mut depth = 0usize;
    for mark in braces.chain(braces_and_lines) {
        match text[mark] {
            b'{' => depth += 1,
            b'}' if depth > 0 => depth -= 1,
            b'}' => return Break(mark),
            _ if depth == 0 && starts_op(&text[mark + 1..]) => return Continue(mark + 1 + margin.len()),
            _ => {}
        }
    }
    Break(text.len())
}

impl<'a> Reader<'a> {
    fn is_at_op(&self) -> bool {
        matches!(self.token.kind, TokenKind::Keyword | TokenKind::String | TokenKind::Value)
    }

    /// Reads an op, and those that follow it.
    pub fn read_ops(&mut self) -> Result {
        let mut long_from = self.token.start + LONG_BLOCK;
        self.read_op()?;
        while self.is_at_op() {
            if self.token.start < long_from {
                self.read_op()?;
            } else {
                self.read_ahead()?;
                long_from = self.token.start + STRETCH;
            }
        }
        Ok(())
    }

    /// Reads some of the ops that are next, or none, with the help of other threads.
    fn read_ahead(&mut self) -> Result {
        let start = self.token.start;
        if self.text.len() - start < 2 * STRETCH || self.search_allowance == 0 || !self.cx.is_threaded() {
            return Ok(());
        }
        let mut stretches = guess_stretches(self.text, start);
        let first: Vec<_> = stretches.by_ref().take(2).collect();
        let allowance = self.search_allowance.saturating_sub(first[first.len() - 1].end - start);
        if first.len() < 2 || rayon::current_num_threads() < 2 {
            self.search_allowance = allowance;
            return Ok(());
        }
        // The other threads are busy, so a long block that this one meets meanwhile gets no help.
        self.search_allowance = 0;
        let (stretches, mut balance) = (first.into_iter().chain(stretches), PATIENCE);
        let flow = weft_ir::work_ahead(stretches, self.stretch_reader(), |(start, stretch)| {
            if balance == 0 || !self.is_at_op() {
                return Break(Ok(()));
            }
            match self.take_stretch(start, stretch) {
                Ok(is_used) => balance += if is_used { 1 } else { -1 },
                Err(error) => return Break(Err(error)),
            }
            Continue(())
        });
        self.search_allowance = allowance.saturating_sub(if flow.is_break() { WASTE } else { 0 });
        flow.break_value().unwrap_or(Ok(()))
    }

    fn stretch_reader(&self) -> impl Fn(Range<usize>) -> (usize, Option<Stretch>) + Sync + use<'a> {
        let Self { cx, source, options, open_op, depth, .. } = *self;
        let aliases = self.aliases.clone();
        let read = move |range: Range<usize>| {
            let mut ir = Ir::new(cx);
            let mut reader = Reader::new(cx, source, ir.rewriter(), options);
            (reader.open_op, reader.depth, reader.aliases) = (open_op, depth, aliases.clone());
            reader.search_allowance = 0;
            reader.scopes.start_stretch();
            reader.seek(range.start);
            while reader.token.start < range.end && reader.is_at_op() {
                reader.read_op().ok()?;
                // What these stand for depends on the text before.
                (reader.distinct.is_empty() && reader.resources.is_empty()).then_some(())?;
            }
            let Reader { previous_end: end, scopes, pending_locations, .. } = reader;
            let names = scopes.finish_stretch();
            Some(Stretch { ir, end, names, pending_locations })
        };
        move |range| (range.start, read(range))
    }

    /// Reads up to `start`, and then takes over `stretch` if it fits there. Says whether it did.
    fn take_stretch(&mut self, start: usize, stretch: Option<Stretch>) -> Result<bool> {
        while self.token.start < start && self.is_at_op() {
            self.read_op()?;
        }
        let Some(stretch) = stretch.filter(|_| self.token.start == start) else { return Ok(false) };
        let is_used = self.absorb(stretch.ir, stretch.names);
        if is_used {
            self.pending_locations.extend(stretch.pending_locations);
            self.seek(stretch.end);
        }
        Ok(is_used)
    }
}
