//! Reading the functions of a long module on several threads.
//!
//! Where an op starts is known only once all before it is read, so the starts are guessed from the
//! indentation, and the text between two guesses is read into a scratch module. That work is used only if
//! the ordinary reading arrives at the very guess, and nothing in it depends on what came before. The IR
//! and any error are thus the same as on one thread.

use weft_ir::prelude::*;

use crate::lexer::{Token, run_length};
use crate::reader::Reader;

/// About how many bytes one task reads.
const STRETCH: usize = 128 * 1024;
/// How many stretches for each thread are read before their ops are put in place.
const STRETCHES_PER_THREAD: usize = 32;
/// Modules that are nested deeper are not worth searching again at each level.
const DEEPEST_MODULE: u32 = 2;

/// What is left of reading a stretch, besides its ops.
struct Outcome {
    end: usize,
    pending_locations: Vec<(Location, Token)>,
}

/// Guesses where ops like the one at `start` begin, about a stretch apart. The last entry is where they end.
fn guess_starts(text: &[u8], start: usize) -> Vec<usize> {
    let is_margin = |byte: &u8| matches!(byte, b' ' | b'\t');
    let indent = text[..start].iter().rev().take_while(|byte| is_margin(byte)).count();
    let (mut starts, mut due) = (vec![start], start + STRETCH);
    for line in memchr::memchr_iter(b'\n', &text[start..]).map(|newline| start + newline + 1) {
        let margin = run_length(&text[line..text.len().min(line + indent + 1)], is_margin);
        match text.get(line + margin) {
            Some(b'}') if margin < indent => {
                starts.push(line);
                return starts;
            }
            Some(b'a'..=b'z' | b'"') if margin == indent && line >= due => {
                starts.push(line + margin);
                due = line + STRETCH;
            }
            _ => {}
        }
    }
    starts.push(text.len());
    starts
}

/// Whether `op` has no tie to the ops around it, and can be moved with no copying.
fn stands_alone(ir: &Ir, op: Op) -> bool {
    op.operand_count(ir) + op.result_count(ir) + op.successor_count(ir) == 0
        && (op.is_isolated(ir) || op.region_count(ir) == 0)
}

impl Reader<'_> {
    /// Reads some of the ops that are next, or none, if they are the many ops of a module.
    pub fn read_ahead(&mut self) -> Result {
        let start = self.token.start;
        let is_worthwhile = self.open_op.def.has::<SymbolTable>()
            && self.depth <= DEEPEST_MODULE
            && self.text.len() - start > 2 * STRETCH
            && self.search_allowance > 0
            && self.cx.is_threaded()
            && rayon::current_num_threads() > 1;
        if !is_worthwhile {
            return Ok(());
        }
        let starts = guess_starts(self.text, start);
        self.search_allowance = self.search_allowance.saturating_sub(starts[starts.len() - 1] - start);
        let stretches: Vec<_> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
        // The first wave is small, in case the guesses are bad.
        let (first, rest) = stretches.split_at(stretches.len().min(rayon::current_num_threads()));
        for wave in
            [first].into_iter().chain(rest.chunks(STRETCHES_PER_THREAD * rayon::current_num_threads()))
        {
            if wave.len() > 1 && self.read_wave(wave)? == 0 {
                self.search_allowance = 0;
                break;
            }
        }
        Ok(())
    }

    fn is_at_op(&self) -> bool {
        matches!(self.token.kind, TokenKind::Keyword | TokenKind::String | TokenKind::Value)
    }

    /// Returns how many of the `stretches` were of use.
    fn read_wave(&mut self, stretches: &[std::ops::Range<usize>]) -> Result<usize> {
        let root = Point::End(self.rw.root());
        let scratch: Vec<Module> = stretches.iter().map(|_| self.rw.within(root, Module::create)).collect();
        let anchors: Vec<Op> = scratch.iter().map(|&module| module.into()).collect();
        let Self { cx, source, options, open_op, depth, ref aliases, .. } = *self;
        let outcomes = self.rw.for_each_isolated_on_threads(&anchors, |anchor, rw| {
            let position = anchors.iter().position(|&other| other == anchor)?;
            let body = scratch[position].body(rw);
            let mut reader = Reader::new(cx, source, rw.reborrow(), options);
            (reader.open_op, reader.depth, reader.aliases) = (open_op, depth, aliases.clone());
            reader.search_allowance = 0;
            reader.read_stretch(body, &stretches[position])
        });
        let mut used = 0;
        let merged =
            stretches.iter().zip(&scratch).zip(outcomes).try_for_each(|((stretch, module), outcome)| {
                while self.token.start < stretch.start && self.is_at_op() {
                    self.read_op()?;
                }
                if let Some(outcome) = outcome.filter(|_| self.token.start == stretch.start) {
                    while let Some(op) = module.body(&self.rw).first_op(&self.rw) {
                        self.rw.relocate_op(op, &mut Mapping::default());
                    }
                    self.pending_locations.extend(outcome.pending_locations);
                    self.seek(outcome.end);
                    used += 1;
                }
                Ok(())
            });
        self.rw.erase_ops(&anchors);
        merged.map(|()| used)
    }

    fn read_stretch(mut self, block: Block, stretch: &std::ops::Range<usize>) -> Option<Outcome> {
        self.rw.at(Point::End(block));
        self.seek(stretch.start);
        while self.token.start < stretch.end && self.is_at_op() {
            self.read_op().ok()?;
            let is_independent = stands_alone(&self.rw, block.last_op(&self.rw)?)
                && self.distinct.is_empty()
                && self.resources.is_empty();
            is_independent.then_some(())?;
        }
        Some(Outcome { end: self.previous_end, pending_locations: self.pending_locations })
    }
}
