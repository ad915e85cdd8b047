//! Puts idle threads to sleep, and wakes one when work appears.
//!
//! A thread is busy, searching or asleep. Whoever queues work wakes a sleeper unless somebody is
//! searching; the last searcher either finds that work or passes the duty on.

use std::sync::PoisonError;

use crate::sync::atomic::{AtomicUsize, Ordering, fence};
use crate::sync::{Condvar, Mutex};

/// Who goes to sleep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Helper,
    Host,
}

/// Why a sleep ended. Either way the thread is searching again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Woken {
    /// There may be something to do.
    Stirred,
    /// No work is queued and every helper sleeps. Only a host is told.
    Quiet,
}

#[derive(Default)]
struct State {
    /// Wake-ups that no sleeper has taken yet. Each is counted as a searcher already.
    wakeups: usize,
    awake_helpers: usize,
    sleeping_hosts: usize,
}

#[derive(Default)]
pub(crate) struct Idle {
    searching: AtomicUsize,
    sleeping: AtomicUsize,
    state: Mutex<State>,
    alarm: Condvar,
}

impl Idle {
    /// Counts a helper that is about to start, or with -1 one that is gone.
    pub fn count_helpers(&self, change: isize) {
        self.with_state(|state| state.awake_helpers = state.awake_helpers.wrapping_add_signed(change));
    }

    /// To be called after queueing work.
    #[inline]
    pub fn announce_work(&self) {
        // Pairs with the fences below: either this sees the change of state, or they see the work.
        fence(Ordering::SeqCst);
        if self.needs_searcher() {
            self.wake_one();
        }
    }

    pub fn start_searching(&self) {
        self.searching.fetch_add(1, Ordering::SeqCst);
    }

    pub fn stop_searching(&self, has_work: impl FnOnce() -> bool) {
        self.searching.fetch_sub(1, Ordering::SeqCst);
        fence(Ordering::SeqCst);
        if self.needs_searcher() && has_work() {
            self.wake_one();
        }
    }

    /// Sleeps until woken for work, or until `can_go_on`, which must cover all queued work. A host
    /// also wakes when the pool is quiet and `accept_quiet` agrees. The caller must be searching.
    pub fn sleep(&self, role: Role, can_go_on: impl Fn() -> bool, accept_quiet: impl Fn() -> bool) -> Woken {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.sleeping.fetch_add(1, Ordering::SeqCst);
        self.searching.fetch_sub(1, Ordering::SeqCst);
        fence(Ordering::SeqCst);
        match role {
            Role::Helper => state.awake_helpers -= 1,
            Role::Host => state.sleeping_hosts += 1,
        }
        if role == Role::Helper && state.awake_helpers == 0 && state.sleeping_hosts > 0 {
            self.alarm.notify_all();
        }
        let woken = loop {
            if state.wakeups > 0 {
                state.wakeups -= 1;
                break Woken::Stirred;
            }
            if can_go_on() {
                self.turn_sleeper_into_searcher();
                break Woken::Stirred;
            }
            if role == Role::Host && state.awake_helpers == 0 && accept_quiet() {
                self.turn_sleeper_into_searcher();
                break Woken::Quiet;
            }
            state = self.alarm.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        match role {
            Role::Helper => state.awake_helpers += 1,
            Role::Host => state.sleeping_hosts -= 1,
        }
        woken
    }

    /// To be called after what a host waits for has happened.
    pub fn wake_hosts(&self) {
        if self.with_state(|state| state.sleeping_hosts > 0) {
            self.alarm.notify_all();
        }
    }

    /// To be called after making `can_go_on` true for every thread.
    pub fn wake_all(&self) {
        self.with_state(|_| ());
        self.alarm.notify_all();
    }

    #[inline]
    fn needs_searcher(&self) -> bool {
        self.searching.load(Ordering::SeqCst) == 0 && self.sleeping.load(Ordering::SeqCst) > 0
    }

    #[cold]
    fn wake_one(&self) {
        let is_needed = self.with_state(|state| {
            let is_needed = self.needs_searcher();
            if is_needed {
                self.turn_sleeper_into_searcher();
                state.wakeups += 1;
            }
            is_needed
        });
        if is_needed {
            self.alarm.notify_one();
        }
    }

    fn turn_sleeper_into_searcher(&self) {
        self.searching.fetch_add(1, Ordering::SeqCst);
        self.sleeping.fetch_sub(1, Ordering::SeqCst);
    }

    fn with_state<T>(&self, action: impl FnOnce(&mut State) -> T) -> T {
        action(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
