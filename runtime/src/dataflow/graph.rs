//! One invocation of a graph: what happens when its compiled actors can fire no more.
//!
//! Edges are unbounded in meaning, but hold one token for as long as that works. When the actors
//! stall, the invocation first takes messages, then lets full edges grow a little, and then waits.
//! Memory therefore stays bounded if it can, and no message is taken before it is needed.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_void};
use std::ptr::NonNull;
use std::sync::Arc;

use super::channel::{Endpoint, Source};
use super::edges::{Edges, QUEUE, RESULT, Row};
use crate::labels::Label;
use crate::scheduler::Worker;
use crate::signal::Signal;
use crate::{Counted, Future, lock};

/// Tries every actor, again and again until none fires or just once, and tells whether one fired in
/// the last sweep. It passes `outputs` to `weftGraphSend`.
pub type Fire = unsafe extern "C" fn(frame: *mut u8, outputs: *const c_void, once: i32) -> i32;

/// A stream input.
struct Port {
    /// Which of the invocation's readers it uses.
    reader: usize,
    source: Source,
    edges: Vec<usize>,
    message: Vec<u8>,
    /// How many messages the edges have been given, and the index that follows the last.
    delivered: usize,
    end: usize,
}

pub(super) struct Invocation {
    pub edges: Edges,
    text: *const c_char,
    results: Vec<usize>,
    ports: Vec<Port>,
    /// Each lent endpoint. Ports that are given the same channel share one.
    readers: Vec<Endpoint>,
    /// Their lenders, kept only until the run starts.
    lenders: Vec<Counted<Endpoint>>,
    outputs: Vec<Endpoint>,
    /// The most tokens that an edge may hold and still take another.
    capacity: usize,
    /// How many colours the rows have, and the one that last got room.
    colours: i32,
    colour: i32,
    last_wait: Option<Arc<Signal>>,
}

// SAFETY: the text is never written.
unsafe impl Send for Invocation {}

impl Invocation {
    /// # Safety
    ///
    /// `text` must hold a C string at each row's label, and outlive the invocation.
    pub unsafe fn new(rows: &'static [Row], text: *const c_char, frame_size: usize) -> Self {
        Self {
            edges: Edges::new(rows, frame_size),
            text,
            results: (0..rows.len()).filter(|&edge| rows[edge].role == RESULT).collect(),
            ports: Vec::new(),
            readers: Vec::new(),
            lenders: Vec::new(),
            outputs: Vec::new(),
            capacity: 0,
            colours: rows.iter().map(|row| row.colour + 1).max().unwrap_or(0),
            colour: 0,
            last_wait: None,
        }
    }

    /// Connects the next stream input to the messages of the producer at `coordinates`.
    pub fn add_input(&mut self, channel: Counted<Endpoint>, coordinates: &[i64]) {
        let (rows, source) = (self.edges.rows, channel.source(coordinates));
        let reader = self.lenders.iter().position(|lender| lender.is_same(&channel)).unwrap_or_else(|| {
            self.readers.push(channel.lend_reader());
            self.lenders.push(channel);
            self.readers.len() - 1
        });
        let edges: Vec<_> =
            (0..rows.len()).filter(|&edge| rows[edge].port == self.ports.len() as i32).collect();
        let message = vec![0; edges.first().map_or(0, |&edge| rows[edge].size())];
        self.ports.push(Port { reader, source, edges, message, delivered: 0, end: 0 });
    }

    /// Connects the next stream output.
    pub fn add_output(&mut self, channel: &Endpoint) {
        self.outputs.push(channel.lend_writer());
    }

    /// Runs until the graph is complete, which it then says, or must wait.
    ///
    /// # Safety
    ///
    /// `fire` must have been compiled with this invocation's rows and frame.
    pub unsafe fn run(&mut self, fire: Fire) -> bool {
        self.lenders.clear();
        let mut may_grow = self.last_wait.take().is_some_and(|signal| signal.was_last_resort());
        let mut untried = self.colours;
        loop {
            let (outputs, once) = ((&raw const self.outputs).cast(), self.edges.has_backlog());
            // SAFETY: the caller vouches for the function.
            let has_fired = unsafe { fire(self.edges.frame(), outputs, once.into()) } != 0;
            self.edges.settle();
            let is_complete = self.results.iter().all(|&result| self.edges.len(result) > 0);
            if has_fired || (!is_complete && self.take_messages()) {
                untried = self.colours;
                continue;
            } else if self.make_room(&mut untried) {
                continue;
            }
            let awaits_message = !is_complete && !self.starved_edges().is_empty();
            if self.is_at_capacity() && (!awaits_message || std::mem::take(&mut may_grow)) {
                self.capacity = (self.capacity * 2).max(1);
                untried = self.colours;
                continue;
            }
            if is_complete {
                self.finish();
            }
            return is_complete;
        }
    }

    /// Gives one message to each port that has an empty edge, and says whether there was any.
    fn take_messages(&mut self) -> bool {
        let mut has_taken = false;
        for port in &mut self.ports {
            if port.edges.iter().any(|&edge| self.edges.len(edge) == 0)
                && let Some(index) =
                    self.readers[port.reader].peek(port.source, port.delivered, &mut port.message)
            {
                port.edges.iter().for_each(|&edge| self.edges.push(edge, &port.message));
                (port.delivered, port.end, has_taken) = (port.delivered + 1, index + 1, true);
            }
        }
        has_taken
    }

    /// The first empty edge of each port that has one.
    fn starved_edges(&mut self) -> Vec<usize> {
        let edges = &mut self.edges;
        self.ports
            .iter()
            .filter_map(|port| port.edges.iter().copied().find(|&edge| edges.len(edge) == 0))
            .collect()
    }

    /// The edges that an actor feeds.
    fn inner_edges(&self) -> impl Iterator<Item = usize> + use<> {
        let rows = self.edges.rows;
        (0..rows.len()).filter(move |&edge| rows[edge].colour >= 0)
    }

    /// Makes room after the actors of the next untried colour that lack any. An edge that is given room
    /// cannot be taken from in that sweep, which is why neighbours have different colours.
    fn make_room(&mut self, untried: &mut i32) -> bool {
        let mut has_made_room = false;
        while *untried > 0 && !has_made_room {
            *untried -= 1;
            self.colour = (self.colour + 1) % self.colours;
            for edge in self.inner_edges() {
                if self.edges.rows[edge].colour == self.colour
                    && (1..=self.capacity).contains(&self.edges.len(edge))
                {
                    self.edges.make_room(edge);
                    has_made_room = true;
                }
            }
        }
        has_made_room
    }

    fn is_at_capacity(&mut self) -> bool {
        self.inner_edges().any(|edge| self.edges.len(edge) > self.capacity)
    }

    /// Takes the messages that were consumed, and ends the invocation's turns. A message counts as
    /// not consumed if only a value computed from it is left over, so that timing plays no part.
    fn finish(&mut self) {
        let rows = self.edges.rows;
        let mut derived: Vec<_> = self.inner_edges().filter(|&edge| rows[edge].producer >= 0).collect();
        derived.sort_by_key(|&edge| std::cmp::Reverse(rows[edge].producer));
        let mut needless_firings = BTreeMap::new();
        let mut left_over = |edge: usize, needless: &BTreeMap<i32, usize>| {
            self.edges.len(edge) + needless.get(&rows[edge].consumer).unwrap_or(&0)
        };
        for edge in derived {
            let count = left_over(edge, &needless_firings);
            let least = needless_firings.entry(rows[edge].producer).or_insert(count);
            *least = count.min(*least);
        }
        for port in &self.ports {
            let unused = port.edges.iter().map(|&edge| left_over(edge, &needless_firings)).min().unwrap_or(0);
            self.readers[port.reader].take_until(port.source, port.end - unused);
        }
        self.readers.clear();
        self.outputs.clear();
    }

    /// A token that completes when `run` is worth calling again.
    pub fn wait(&mut self) -> NonNull<Future> {
        const MOST_ACTORS_NAMED: usize = 8;
        let (signal, token) = Signal::new();
        let (rows, mut stuck) = (self.edges.rows, self.starved_edges());
        for port in stuck.iter().map(|&edge| &self.ports[rows[edge].port as usize]) {
            self.readers[port.reader].watch(Some(port.source), port.delivered, &signal);
        }
        if self.is_at_capacity() {
            lock(&Worker::current().pool.last_resorts).add(&signal);
        }
        if stuck.is_empty() {
            stuck
                .extend((0..rows.len()).filter(|&edge| rows[edge].role == QUEUE && self.edges.len(edge) > 0));
            stuck.dedup_by_key(|&mut edge| rows[edge].label);
            stuck.truncate(MOST_ACTORS_NAMED);
            stuck.extend(self.results.iter().find(|&&result| self.edges.len(result) == 0));
        }
        for edge in stuck {
            // SAFETY: by the contract of `new`; and the caller's reference keeps the token alive.
            unsafe { Label::new(self.text.add(rows[edge].label as usize)).show_until(&token.as_ref().event) };
        }
        self.last_wait = Some(signal);
        token
    }
}
