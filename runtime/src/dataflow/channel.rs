//! Channels: a log of messages for each producing point, and a position for each reader.
//!
//! Runs that share a log or a position take turns in launch order. A writer never waits: until its
//! turn comes, its messages are kept aside.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::turns::{Turn, Turns};
use crate::lock;
use crate::signal::{Signal, Signals};

/// Grid coordinates without trailing zeros, so that rank 0 is the origin of every grid.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Point(Box<[i64]>);

impl Point {
    pub fn new(coordinates: &[i64]) -> Self {
        let length = coordinates.iter().rposition(|&coordinate| coordinate != 0).map_or(0, |last| last + 1);
        Self(coordinates[..length].into())
    }
}

/// Counted apart from the bytes, since a message may have none.
#[derive(Default)]
struct Messages {
    bytes: Vec<u8>,
    count: usize,
}

#[derive(Default)]
struct Log {
    messages: Messages,
    writers: Turns<Messages>,
    on_message: Signals,
}

#[derive(Default)]
struct Position {
    /// How many messages have been taken from each log that is read.
    taken: Vec<(usize, usize)>,
    /// With what to raise when each turn comes.
    readers: Turns<Signals>,
}

impl Position {
    fn taken_from(&mut self, log: usize) -> &mut usize {
        let index = self.taken.iter().position(|entry| entry.0 == log).unwrap_or_else(|| {
            self.taken.push((log, 0));
            self.taken.len() - 1
        });
        &mut self.taken[index].1
    }
}

/// What one [`Endpoint`] may do. It is kept here so that one lock covers an operation.
#[derive(Clone, Default)]
struct Rights {
    point: Point,
    rank: usize,
    /// Whether it made the channel, which then has only the log of rank 0.
    is_creator: bool,
    /// A log, and a turn at it.
    writer: Option<(usize, Turn)>,
    /// A position, and a turn at it.
    reader: Option<(usize, Turn)>,
    /// The log that is read with no source map, once that is known.
    direct_log: Option<usize>,
}

#[derive(Default)]
struct Channel {
    logs: Vec<Log>,
    log_of: HashMap<Point, usize>,
    positions: Vec<Position>,
    position_of: HashMap<(i64, Point), usize>,
    rights: Vec<Rights>,
    free_rights: Vec<usize>,
    producer_rank: Option<usize>,
    on_producer: Signals,
}

impl Channel {
    fn log_at(&mut self, point: Point) -> usize {
        *self.log_of.entry(point).or_insert_with(|| {
            self.logs.push(Log::default());
            self.logs.len() - 1
        })
    }

    fn writer(&mut self, who: usize) -> (usize, Turn) {
        self.rights[who].writer.unwrap_or_else(|| {
            let log = self.log_at(self.rights[who].point.clone());
            self.producer_rank.get_or_insert(self.rights[who].rank);
            self.on_producer.raise();
            *self.rights[who].writer.insert((log, self.logs[log].writers.append()))
        })
    }

    /// The position and turn of `who`, who gets those of `site`, or private ones, if it has none.
    fn reader(&mut self, who: usize, site: Option<i64>) -> (usize, Turn) {
        self.rights[who].reader.unwrap_or_else(|| {
            let fresh = self.positions.len();
            let key = site.map(|site| (site, self.rights[who].point.clone()));
            let position = key.map_or(fresh, |key| *self.position_of.entry(key).or_insert(fresh));
            if position == fresh {
                self.positions.push(Position::default());
            }
            *self.rights[who].reader.insert((position, self.positions[position].readers.append()))
        })
    }

    /// With no map, a point reads the same point of a producer of its rank, and otherwise the origin.
    fn direct_log(&mut self, who: usize) -> Option<usize> {
        let rights = &self.rights[who];
        if rights.direct_log.is_none() {
            let is_paired = rights.point != Point::default() && self.producer_rank? == rights.rank;
            let source = if is_paired { rights.point.clone() } else { Point::default() };
            self.rights[who].direct_log = Some(self.log_at(source));
        }
        self.rights[who].direct_log
    }

    /// The index of the first message of `log` that `who` has not taken, if it is their turn.
    fn next_index(&mut self, who: usize, log: usize) -> Option<&mut usize> {
        let (position, turn) = self.reader(who, None);
        let position = &mut self.positions[position];
        position.readers.is_current(turn).then(|| position.taken_from(log))
    }

    fn grant(&mut self, rights: Rights) -> usize {
        let who = self.free_rights.pop().unwrap_or(self.rights.len());
        self.rights.resize_with(self.rights.len().max(who + 1), Rights::default);
        self.rights[who] = rights;
        who
    }
}

/// One log, as a reader names it.
#[derive(Clone, Copy)]
pub(super) struct Source(usize);

/// One run's access to a channel. Dropping it ends that run's turns.
pub(super) struct Endpoint {
    channel: Arc<Mutex<Channel>>,
    who: usize,
}

impl Endpoint {
    /// Makes a channel.
    pub fn create() -> Self {
        let mut channel = Channel::default();
        let who = channel.grant(Rights { is_creator: true, ..Rights::default() });
        Self { channel: Arc::new(Mutex::new(channel)), who }
    }

    /// The endpoint of the instance at `coordinates`, for one run of the launch operand `site`.
    pub fn bind(&self, site: i64, coordinates: &[i64], writes: bool, reads: bool) -> Self {
        let mut channel = self.lock();
        let who = channel.grant(Rights {
            point: Point::new(coordinates),
            rank: coordinates.len(),
            ..Rights::default()
        });
        if writes {
            channel.writer(who);
        }
        if reads {
            channel.reader(who, Some(site));
        }
        Self { channel: self.channel.clone(), who }
    }

    /// Hands the turn at writing to a new endpoint, and takes the next.
    pub fn lend_writer(&self) -> Self {
        let mut channel = self.lock();
        let (log, turn) = channel.writer(self.who);
        channel.rights[self.who].writer = Some((log, channel.logs[log].writers.insert_after(turn)));
        let who = channel.grant(Rights { writer: Some((log, turn)), ..Rights::default() });
        Self { channel: self.channel.clone(), who }
    }

    /// Hands the turn at reading to a new endpoint, and takes the next.
    pub fn lend_reader(&self) -> Self {
        let mut channel = self.lock();
        let (position, turn) = channel.reader(self.who, None);
        channel.rights[self.who].reader =
            Some((position, channel.positions[position].readers.insert_after(turn)));
        let who = channel.grant(Rights { reader: Some((position, turn)), ..Rights::default() });
        Self { channel: self.channel.clone(), who }
    }

    /// The log of the producer at `coordinates`.
    pub fn source(&self, coordinates: &[i64]) -> Source {
        let mut channel = self.lock();
        let point =
            if channel.rights[self.who].is_creator { Point::default() } else { Point::new(coordinates) };
        Source(channel.log_at(point))
    }

    pub fn send(&self, message: &[u8]) {
        let mut channel = self.lock();
        let (log, turn) = channel.writer(self.who);
        let log = &mut channel.logs[log];
        let messages = if log.writers.is_current(turn) {
            log.on_message.raise();
            &mut log.messages
        } else {
            log.writers.data(turn)
        };
        messages.bytes.extend_from_slice(message);
        messages.count += 1;
    }

    /// Takes the next message with no source map, if there is one.
    pub fn receive(&self, message: &mut [u8]) -> Option<()> {
        let mut channel = self.lock();
        let log = channel.direct_log(self.who)?;
        let index = *channel.next_index(self.who, log)?;
        channel.logs[log].messages.copy(index, message)?;
        channel.next_index(self.who, log).map(|next| *next += 1)
    }

    /// Copies the message that comes `ahead` after the next, and returns its index.
    pub fn peek(&self, source: Source, ahead: usize, message: &mut [u8]) -> Option<usize> {
        let mut channel = self.lock();
        let index = *channel.next_index(self.who, source.0)? + ahead;
        channel.logs[source.0].messages.copy(index, message).map(|()| index)
    }

    /// Takes every message before the one at `index`.
    pub fn take_until(&self, source: Source, index: usize) {
        if let Some(next) = self.lock().next_index(self.who, source.0) {
            *next = index.max(*next);
        }
    }

    /// Raises `signal` once `peek`, or with no source `receive`, is worth trying again.
    pub fn watch(&self, source: Option<Source>, ahead: usize, signal: &Arc<Signal>) {
        let mut channel = self.lock();
        let Some(log) = source.map(|source| source.0).or_else(|| channel.direct_log(self.who)) else {
            return channel.on_producer.add(signal);
        };
        let (position, turn) = channel.reader(self.who, None);
        match channel.next_index(self.who, log).copied() {
            None => channel.positions[position].readers.data(turn).add(signal),
            Some(next) if next + ahead < channel.logs[log].messages.count => signal.raise(),
            Some(_) => channel.logs[log].on_message.add(signal),
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.channel, &other.channel) && self.who == other.who
    }

    fn lock(&self) -> MutexGuard<'_, Channel> {
        lock(&self.channel)
    }
}

impl Messages {
    fn copy(&self, index: usize, message: &mut [u8]) -> Option<()> {
        (index < self.count)
            .then(|| message.copy_from_slice(&self.bytes[index * message.len()..][..message.len()]))
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        let mut channel = self.lock();
        let Rights { writer, reader, .. } = std::mem::take(&mut channel.rights[self.who]);
        channel.free_rights.push(self.who);
        if let Some((log, turn)) = writer {
            let Log { messages, writers, on_message } = &mut channel.logs[log];
            writers.end(turn, |kept_aside| {
                messages.bytes.extend(kept_aside.bytes);
                messages.count += kept_aside.count;
                on_message.raise();
            });
        }
        if let Some((position, turn)) = reader {
            channel.positions[position].readers.end(turn, |mut on_turn| on_turn.raise());
        }
    }
}
