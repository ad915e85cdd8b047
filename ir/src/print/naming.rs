//! The printed names of values and blocks, chosen as MLIR chooses them.
//!
//! A region is named whole before the regions inside it, which go on from its counters. In the generic
//! form, or when unique ids are asked for, the counters never go back, and later regions are named first.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::io::Write;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::PrintOptions;
use super::kept::Granted;
use crate::declare::Names;
use crate::storage::BodyId;
use crate::{Block, Handle, Ir, Location, LocationKind, Map, Op, Region, Set, Value};

/// A name, without its `%`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stem {
    #[default]
    Unknown,
    Number(u32),
    Argument(u32),
    /// The start and length in [`Naming::text`].
    Text(u32, u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Name {
    pub stem: Stem,
    /// The position in its group of results, if the group has several.
    pub member: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// What naming the inside of an isolated op starts from.
#[derive(Clone, Default)]
pub(super) struct Start {
    counters: Counters,
    taken: Taken,
}

impl Start {
    /// For the op that printing starts from, which has the first number if ops have numbers that are unique.
    pub fn inside_top(options: &PrintOptions) -> Self {
        let value = u32::from(options.value_users && options.numbers_throughout());
        Self { counters: Counters { value, ..Counters::default() }, taken: Taken::new() }
    }
}

/// The names that some regions, one inside another, took: a set for each that took any.
type Taken = Vec<NameSet>;
type NameSet = Arc<Set<Box<[u8]>>>;

/// The names in one body.
pub(super) struct Naming {
    pub body: BodyId,
    values: Vec<Name>,
    blocks: Vec<u32>,
    /// The names of blocks, if the body has kept names.
    pub labels: Map<Block, Vec<u8>>,
    text: Vec<u8>,
    pub starts: Map<Op, Start>,
    /// The numbers of the ops with no results, if users are printed.
    pub op_numbers: Map<Op, u32>,
    end: Counters,
}

fn slot<T>(table: &mut [T], handle: impl Handle) -> &mut T {
    &mut table[handle.coordinates().1]
}

impl Naming {
    /// Names what is in `regions`, which are the outermost of one body.
    pub fn new(
        ir: &Ir,
        body: BodyId,
        regions: impl Iterator<Item = Region>,
        start: Start,
        options: &PrintOptions,
    ) -> Self {
        let arenas = ir.body(body);
        arenas.warm_cache();
        let naming = Self {
            body,
            values: vec![Name::default(); arenas.values.capacity() + 1],
            blocks: vec![0; arenas.blocks.capacity() + 1],
            labels: Map::default(),
            text: Vec::new(),
            starts: Map::default(),
            op_numbers: Map::default(),
            end: Counters::default(),
        };
        let (in_scope, order, suggested, reserved) = Default::default();
        let Start { counters, taken } = start;
        let mut namer = Namer {
            ir,
            naming,
            options,
            counters,
            outer: taken,
            open: Vec::new(),
            in_scope,
            order,
            suggested,
            reserved,
            mimics_argument: options.names_from_locations,
        };
        let regions: SmallVec<[Region; 2]> = regions.collect();
        if let Some(kept) = &arenas.names {
            namer.keep(super::kept::grant(ir, kept, &regions));
        }
        regions.into_iter().rev().for_each(|region| namer.region(region));
        Self { end: namer.counters, ..namer.naming }
    }

    #[inline]
    pub fn value(&self, value: Value) -> Name {
        self.values.get(value.coordinates().1).copied().unwrap_or_default()
    }

    #[inline]
    fn has(&self, value: Value) -> bool {
        self.value(value).stem != Stem::Unknown
    }

    pub fn block(&self, block: Block) -> u32 {
        self.blocks.get(block.coordinates().1).copied().unwrap_or_default()
    }

    #[inline]
    pub fn text(&self, start: u32, length: u32) -> &[u8] {
        &self.text[start as usize..][..length as usize]
    }
}

struct Namer<'a> {
    ir: &'a Ir,
    naming: Naming,
    options: &'a PrintOptions,
    counters: Counters,
    outer: Taken,
    /// For each region being named: where its names start in `order`, and their set once it is asked for.
    open: Vec<(usize, OnceCell<NameSet>)>,
    /// The spelled names of the regions being named, as spans of the text.
    in_scope: HashTable<(u32, u32)>,
    /// The same, oldest first.
    order: Vec<(u32, u32)>,
    suggested: Names,
    /// The names kept from the source, which no other value may get.
    reserved: Set<&'a [u8]>,
    /// Whether a suggested name starts like `arg0`, so that arguments must check for a clash.
    mimics_argument: bool,
}

impl<'a> Namer<'a> {
    fn keep(&mut self, granted: Granted) {
        self.naming.labels = granted.blocks.into_iter().collect();
        self.mimics_argument = true;
        for (value, name) in granted.values {
            let (name, text) = (name.bytes(self.ir), &mut self.naming.text);
            slot(&mut self.naming.values, value).stem = Stem::Text(text.len() as u32, name.len() as u32);
            text.extend_from_slice(name);
            self.reserved.insert(name);
        }
    }

    fn region(&mut self, region: Region) {
        let (ir, before, scope_start) = (self.ir, self.counters, self.order.len());
        self.open.push((scope_start, OnceCell::new()));
        if let Some(parent) = region.parent_op(ir) {
            self.name_suggested(parent, |naming, value| {
                value.defining_op(ir).is_none() && value.block(ir).region(ir) == region && !naming.has(value)
            });
        }
        let mut parents = Vec::new();
        for (number, block) in region.blocks(ir).enumerate() {
            *slot(&mut self.naming.blocks, block) = number as u32;
            for argument in block.arguments(ir) {
                if !self.naming.has(argument) {
                    slot(&mut self.naming.values, argument).stem = self.argument(argument, number == 0);
                }
            }
            for op in block.ops(ir) {
                self.results(op);
                if op.regions(ir).len() > 0 {
                    parents.push(op);
                }
            }
        }
        let mut taken = None;
        for op in parents.into_iter().rev() {
            if op.is_isolated(ir) {
                let taken = taken.get_or_insert_with(|| self.snapshot()).clone();
                let start = Start { counters: self.counters, taken };
                if self.options.numbers_throughout() {
                    self.skip_numbers(op, &start);
                }
                self.naming.starts.insert(op, start);
            } else {
                crate::with_stack(|| op.regions(ir).rev().for_each(|region| self.region(region)));
            }
        }
        self.open.pop();
        if !self.options.numbers_throughout() {
            self.counters = before;
        }
        for span in self.order.drain(scope_start..) {
            let hash = FxBuildHasher.hash_one(self.naming.text(span.0, span.1));
            self.in_scope.find_entry(hash, |&other| other == span).map(|entry| entry.remove()).ok();
        }
    }

    /// Passes the numbers that the inside of an isolated op will take.
    fn skip_numbers(&mut self, isolated: Op, start: &Start) {
        let Self { ir, options, .. } = *self;
        if let Some(body) = isolated.owned_body(ir) {
            let name = || Naming::new(ir, body, isolated.regions(ir), start.clone(), options);
            self.counters = crate::with_stack(name).end;
        }
    }

    fn snapshot(&self) -> Taken {
        let ends = self.open.iter().skip(1).map(|inner| inner.0).chain([self.order.len()]);
        let own =
            self.open.iter().zip(ends).filter(|((start, _), end)| start < end).map(|((start, set), end)| {
                let names =
                    self.order[*start..end].iter().map(|span| self.naming.text(span.0, span.1).into());
                set.get_or_init(|| Arc::new(names.collect()))
            });
        self.outer.iter().chain(own).cloned().collect()
    }

    fn next_number(&mut self) -> Stem {
        while !self.reserved.is_empty() && self.reserved.contains(self.counters.value.to_string().as_bytes())
        {
            self.counters.value += 1;
        }
        self.counters.value += 1;
        Stem::Number(self.counters.value - 1)
    }

    fn argument(&mut self, argument: Value, is_entry: bool) -> Stem {
        let number = self.counters.argument;
        let stem = match self.name_at(|| argument.location(self.ir)) {
            Some(name) => self.unique(name),
            None if !is_entry => self.next_number(),
            None if self.mimics_argument => self.unique(format!("arg{number}").as_bytes()),
            None => Stem::Argument(number),
        };
        self.counters.argument += u32::from(is_entry);
        stem
    }

    /// The first name in a location, if such names are wanted.
    #[inline]
    fn name_at(&self, location: impl FnOnce() -> Location) -> Option<&'a [u8]> {
        self.options.names_from_locations.then(location)?.walk(self.ir).find_map(|kind| match kind {
            LocationKind::Name(name, _) => Some(name.bytes(self.ir)).filter(|name| !name.is_empty()),
            _ => None,
        })
    }

    #[inline]
    fn results(&mut self, op: Op) {
        let ir = self.ir;
        let results = op.results(ir);
        if results.len() == 0 {
            if self.options.value_users
                && let Stem::Number(number) = self.next_number()
            {
                self.naming.op_numbers.insert(op, number);
            }
            return;
        }
        if self.reserved.is_empty() || !self.naming.has(op.result_at(ir, 0)) {
            self.name_suggested(op, |naming, value| value.defining_op(ir) == Some(op) && !naming.has(value));
        }
        let mut leader: Option<(Value, Stem, u32)> = None;
        for result in results {
            let own = self.naming.value(result).stem;
            match &mut leader {
                Some((first, stem, size)) if own == Stem::Unknown => {
                    slot(&mut self.naming.values, *first).member = Some(0);
                    *slot(&mut self.naming.values, result) = Name { stem: *stem, member: Some(*size) };
                    *size += 1;
                }
                _ => {
                    let stem = match own {
                        Stem::Unknown if let Some(name) = self.name_at(|| op.location(ir)) => {
                            self.unique(name)
                        }
                        Stem::Unknown => self.next_number(),
                        _ => own,
                    };
                    slot(&mut self.naming.values, result).stem = stem;
                    leader = Some((result, stem, 1));
                }
            }
        }
    }

    /// Gives the values that `wanted` picks the names that `op` suggests for them.
    #[inline]
    fn name_suggested(&mut self, op: Op, wanted: impl Fn(&Naming, Value) -> bool) {
        let Some(suggest) = op.def(self.ir).names.filter(|_| !self.options.generic) else { return };
        let mut suggested = std::mem::take(&mut self.suggested);
        suggest(op, self.ir, &mut suggested);
        for (value, range) in suggested.entries.drain(..) {
            if !wanted(&self.naming, value) {
                continue;
            }
            let wish = self.name_at(|| value.location(self.ir)).unwrap_or(&suggested.text[range]);
            let stem = if wish.is_empty() { self.next_number() } else { self.unique(wish) };
            slot(&mut self.naming.values, value).stem = stem;
        }
        suggested.text.clear();
        self.suggested = suggested;
    }

    /// `wish`, made fit to print, with a suffix if it is taken.
    fn unique(&mut self, wish: &[u8]) -> Stem {
        let text = &mut self.naming.text;
        let start = text.len();
        if wish[0].is_ascii_digit() {
            text.push(b'_');
        }
        for &byte in wish {
            match byte {
                b' ' => text.push(b'_'),
                _ if byte.is_ascii_alphanumeric() || b"$._-".contains(&byte) => text.push(byte),
                _ => write!(text, "{byte:X}").expect("writing to memory cannot fail"),
            }
        }
        self.mimics_argument |= argument_number(&text[start..]).is_some();
        // With names from locations, every argument's name is spelled out, and so is found in scope.
        let unspelled = if self.options.names_from_locations { 0 } else { self.counters.argument };
        let stem_end = text.len();
        loop {
            let name = &text[start..];
            let (hash, span) = (FxBuildHasher.hash_one(name), (start as u32, name.len() as u32));
            let spelled = |&(start, length): &(u32, u32)| &text[start as usize..][..length as usize];
            let is_taken = self.in_scope.find(hash, |other| spelled(other) == name).is_some()
                || self.reserved.contains(name)
                || self.outer.iter().any(|outer| outer.contains(name))
                || argument_number(name).is_some_and(|number| number < unspelled);
            if !is_taken {
                self.in_scope.insert_unique(hash, span, |other| FxBuildHasher.hash_one(spelled(other)));
                self.order.push(span);
                return Stem::Text(span.0, span.1);
            }
            text.truncate(stem_end);
            text.push(b'_');
            text.extend_from_slice(itoa::Buffer::new().format(self.counters.conflict).as_bytes());
            self.counters.conflict += 1;
        }
    }
}

fn argument_number(name: &[u8]) -> Option<u32> {
    str::from_utf8(name.strip_prefix(b"arg")?).ok()?.parse().ok()
}
