//! How a worker finds its next task: in its own queue, in another's, or after a sleep.

use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{hint, thread};

use st3::StealError;

use super::idle::{Role, Woken};
use super::pool::Seat;
use super::{Ending, Task, Worker};
use crate::future::{Event, Waiter};
use crate::{lock, process};

/// How long a search goes on before the thread sleeps.
const SEARCH_TIME: Duration = Duration::from_micros(40);
/// A theft that keeps the thief busy for less than this cost the victim more than it saved.
const WORTHWHILE: Duration = Duration::from_micros(20);
/// So did one whose tasks each took less than this, which is about what moving one between cores costs.
const WORTHWHILE_TASK: Duration = Duration::from_micros(1);
/// The range of the pause that follows such a theft. It doubles with each.
const SHORTEST_PAUSE: Duration = Duration::from_micros(2);
const LONGEST_PAUSE: Duration = Duration::from_micros(256);
/// The most tasks that one theft takes.
const LOOT: usize = 256;

/// What a worker runs tasks until.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// The pool stops. This is a helper's goal, and ends the others too.
    Shutdown,
    /// The worker's own queue is empty.
    Drained,
    /// Nothing is left to run.
    Quiet,
    /// The event happens, or never can. It outlives the wait.
    Event { event: NonNull<Event>, is_enlisted: bool },
}

/// What a worker has learnt from its thefts.
#[derive(Default)]
pub(super) struct Thief {
    last_theft: Cell<Option<Instant>>,
    /// How many tasks that took.
    loot: Cell<usize>,
    pause: Cell<Duration>,
    next_victim: Cell<usize>,
}

impl Thief {
    /// How long to leave the others alone, judging by how long the last loot lasted.
    fn next_pause(&self, now: Instant) -> Duration {
        let Some(theft) = self.last_theft.take() else { return Duration::ZERO };
        let longer = (self.pause.get() * 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        let worthwhile = WORTHWHILE.max(WORTHWHILE_TASK * self.loot.get() as u32);
        self.pause.set(if now - theft < worthwhile { longer } else { Duration::ZERO });
        self.pause.get()
    }
}

impl Worker {
    /// The next task to run, or `None` once the goal is reached or out of reach.
    #[inline]
    pub(super) fn next_task(&self) -> Option<Task> {
        if self.has_reached_goal() {
            return None;
        }
        self.queue.pop().or_else(|| self.search())
    }

    #[inline]
    fn has_reached_goal(&self) -> bool {
        self.pool.is_stopping()
            || match self.goal.get() {
                // SAFETY: the event outlives the wait.
                Some(Goal::Event { event, .. }) => unsafe { event.as_ref() }.outcome().is_some(),
                Some(Goal::Drained) => self.queue.is_empty(),
                Some(Goal::Shutdown | Goal::Quiet) | None => false,
            }
    }

    #[inline(never)]
    fn search(&self) -> Option<Task> {
        self.pool.idle.start_searching();
        let task = loop {
            let task = self.queue.pop().or_else(|| self.take_overflow()).or_else(|| self.steal_for_a_while());
            if task.is_some() || self.has_reached_goal() || self.sleep() == Woken::Quiet {
                break task;
            }
        };
        self.pool.idle.stop_searching(|| self.sees_work());
        task
    }

    fn pause(&self, length: Duration) {
        if length > SEARCH_TIME && matches!(self.goal.get(), Some(Goal::Shutdown)) {
            return thread::sleep(length);
        }
        let start = Instant::now();
        while start.elapsed() < length && !self.has_reached_goal() {
            hint::spin_loop();
        }
    }

    fn steal_for_a_while(&self) -> Option<Task> {
        if self.pool.started_helpers() == 0 {
            return self.steal();
        }
        self.pause(self.thief.next_pause(Instant::now()));
        let start = Instant::now();
        while !self.has_reached_goal() {
            if let Some(task) = self.steal() {
                self.thief.last_theft.set(Some(Instant::now()));
                return Some(task);
            }
            if start.elapsed() > SEARCH_TIME {
                break;
            }
            self.pause(SHORTEST_PAUSE);
        }
        None
    }

    fn steal(&self) -> Option<Task> {
        let seats = self.pool.seats();
        let first = self.thief.next_victim.get() % seats.len();
        self.thief.next_victim.set(first + 1);
        let (before, after) = seats.split_at(first);
        let mut victims = after.iter().chain(before).filter(|seat| !Arc::ptr_eq(seat, &self.seat));
        let share = |queued: usize| queued.div_ceil(2).min(LOOT);
        let (task, queued) = victims.find_map(|seat| seat.queue.steal_and_pop(&self.queue, share).ok())?;
        self.thief.loot.set(queued + 1);
        Some(task)
    }

    /// Takes the newest tasks, so that a recursive program goes on depth first.
    fn take_overflow(&self) -> Option<Task> {
        let mut overflow = lock(&self.pool.overflow);
        let task = overflow.pop()?;
        let kept = overflow.len().saturating_sub(LOOT.min(self.queue.spare_capacity()));
        self.queue.extend(overflow.drain(kept..));
        Some(task)
    }

    pub(super) fn sees_work(&self) -> bool {
        // A queue tells its length only to a thief, so be one that takes nothing.
        let has_tasks = |seat: &Arc<Seat>| {
            let mut queued = 0;
            let theft = seat.queue.steal(&self.queue, |count| {
                queued = count;
                0
            });
            queued > 0 || theft == Err(StealError::Busy)
        };
        !lock(&self.pool.overflow).is_empty() || self.pool.seats().iter().any(has_tasks)
    }

    fn sleep(&self) -> Woken {
        let pool = &self.pool;
        let goal = self.goal.get();
        if let Some(Goal::Event { event, is_enlisted: false }) = goal {
            self.goal.set(Some(Goal::Event { event, is_enlisted: true }));
            // SAFETY: the event outlives the wait.
            Waiter::Host(pool.clone()).wait_for(unsafe { event.as_ref() }, self);
        }
        let role = if matches!(goal, Some(Goal::Shutdown)) { Role::Helper } else { Role::Host };
        let has_last_resort = || lock(&pool.last_resorts).any_pending();
        let accept_quiet = || matches!(goal, Some(Goal::Quiet)) || has_last_resort() || self.is_only_host();
        let woken = pool.idle.sleep(role, || self.has_reached_goal() || self.sees_work(), accept_quiet);
        if woken == Woken::Quiet && has_last_resort() {
            let mut last_resorts = std::mem::take(&mut *lock(&pool.last_resorts));
            last_resorts.raise_as_last_resort();
            return Woken::Stirred;
        }
        woken
    }

    /// Whether nothing outside the pool could still wake a task.
    pub(super) fn is_only_host(&self) -> bool {
        self.pool.ending == Ending::Return || !process::has_other_threads(&self.pool)
    }
}
