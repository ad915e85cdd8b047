//! What the threads of one runtime share.

use std::mem;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, RwLock, RwLockReadGuard};
use std::thread::{self, JoinHandle};

use crossbeam_utils::CachePadded;
use st3::lifo::Stealer;

use super::fiber::Fibers;
use super::idle::Idle;
use super::{Task, Worker};
use crate::dataflow::KeptMemory;
use crate::labels::WaitLabels;
use crate::signal::Signals;
use crate::{Failure, Output, lock, process};

/// What a failure does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The host's `run` returns it.
    Return,
    /// The process exits.
    Exit,
}

/// The side of a worker that other threads see.
pub(super) struct Seat {
    pub queue: Stealer<Task>,
    pub tally: CachePadded<Tally>,
}

/// One worker's share of counts that make sense only when summed over the pool.
#[derive(Default)]
pub(super) struct Tally {
    pub objects: AtomicI64,
    pub suspended: AtomicI64,
}

pub(crate) struct Pool {
    pub threads: usize,
    pub idle: CachePadded<Idle>,
    pub output: Output,
    pub captured: Mutex<Vec<u8>>,
    pub first_error: OnceLock<String>,
    pub failure: OnceLock<Failure>,
    /// What the host has attached.
    #[cfg(feature = "tensors")]
    pub tensors: OnceLock<Arc<crate::tensor::State>>,
    /// A description of each wait that has one.
    pub waits: CachePadded<WaitLabels>,
    /// What to try before giving up, once nothing is left to run.
    pub last_resorts: Mutex<Signals>,
    /// What to free once no task is left.
    pub kept_memory: Mutex<Vec<KeptMemory>>,
    pub(super) ending: Ending,
    pub(super) fibers: CachePadded<Fibers>,
    /// The tasks that did not fit in a worker's queue, oldest first.
    pub(super) overflow: CachePadded<Mutex<Vec<Task>>>,
    seats: CachePadded<RwLock<Vec<Arc<Seat>>>>,
    stopping: AtomicBool,
    wanted_helpers: usize,
    start: Once,
    started_helpers: AtomicUsize,
    helpers: Mutex<Vec<JoinHandle<()>>>,
}

impl Pool {
    /// A pool that tells programs it has `threads` threads, and starts `helpers` of its own.
    pub fn new(threads: usize, helpers: usize, output: Output, ending: Ending) -> Arc<Self> {
        Arc::new(Self {
            threads,
            idle: CachePadded::default(),
            output,
            captured: Mutex::default(),
            first_error: OnceLock::new(),
            failure: OnceLock::new(),
            #[cfg(feature = "tensors")]
            tensors: OnceLock::new(),
            waits: CachePadded::default(),
            last_resorts: Mutex::default(),
            kept_memory: Mutex::default(),
            ending,
            fibers: CachePadded::default(),
            overflow: CachePadded::default(),
            seats: CachePadded::default(),
            stopping: AtomicBool::new(false),
            wanted_helpers: helpers,
            start: Once::new(),
            started_helpers: AtomicUsize::new(0),
            helpers: Mutex::default(),
        })
    }

    /// To be called after queueing a task.
    #[inline]
    pub(super) fn announce_work(self: &Arc<Self>) {
        if self.wanted_helpers > 0 {
            self.start.call_once(|| self.start_helpers());
            self.idle.announce_work();
        }
    }

    /// A thread that the system refuses is done without: the hosts can run every task.
    fn start_helpers(self: &Arc<Self>) {
        for index in 1..=self.wanted_helpers {
            let pool = self.clone();
            self.idle.count_helpers(1);
            match thread::Builder::new().name(format!("weft-{index}")).spawn(|| Worker::new(pool).serve()) {
                Ok(helper) => lock(&self.helpers).push(helper),
                Err(_) => return self.idle.count_helpers(-1),
            }
            self.started_helpers.store(index, Ordering::Relaxed);
        }
    }

    pub fn started_helpers(&self) -> usize {
        self.started_helpers.load(Ordering::Relaxed)
    }

    /// Ends the program, unless it has failed already.
    pub fn fail(&self, failure: Failure) {
        let failure = self.failure.get_or_init(|| failure);
        if self.ending == Ending::Exit {
            process::exit_with(failure);
        }
        self.stop();
    }

    pub(super) fn fail_with_deadlock(&self) {
        self.fail(Failure::Deadlock { waits: self.waits.sorted() });
    }

    fn stop(&self) {
        self.stopping.store(true, Ordering::Release);
        self.idle.wake_all();
    }

    #[inline]
    pub(super) fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Acquire)
    }

    /// Lets each helper finish the task that it is running, and waits for it to end.
    pub fn stop_helpers(&self) {
        self.stop();
        let helpers = mem::take(&mut *lock(&self.helpers));
        for helper in helpers {
            // A helper runs only C functions, which abort rather than unwind.
            _ = helper.join();
            self.idle.count_helpers(-1);
        }
        self.started_helpers.store(0, Ordering::Relaxed);
    }

    /// Frees the threads and stacks. No task may be waiting that could still be woken. Tasks that
    /// come later, from a handler at exit, run on their host.
    pub fn shut_down(&self) {
        self.stop_helpers();
        self.fibers.free_all();
        self.stopping.store(false, Ordering::Release);
    }

    pub(super) fn add_seat(&self, queue: Stealer<Task>) -> Arc<Seat> {
        let seat = Arc::new(Seat { queue, tally: CachePadded::default() });
        self.seats.write().unwrap_or_else(PoisonError::into_inner).push(seat.clone());
        seat
    }

    pub(super) fn seats(&self) -> RwLockReadGuard<'_, Vec<Arc<Seat>>> {
        self.seats.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn live_objects(&self) -> i64 {
        self.seats().iter().map(|seat| seat.tally.objects.load(Ordering::Relaxed)).sum()
    }

    pub(super) fn suspended_tasks(&self) -> i64 {
        self.seats().iter().map(|seat| seat.tally.suspended.load(Ordering::Relaxed)).sum()
    }
}
