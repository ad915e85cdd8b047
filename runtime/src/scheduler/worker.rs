//! A thread's own part of a runtime.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use super::fiber::Switch;
use super::pool::Seat;
use super::search::{Goal, Thief};
use super::{Pool, Task};
use crate::blocks::BlockCache;
use crate::{lock, process};

const QUEUE_CAPACITY: usize = 2048;

thread_local! {
    static CURRENT: Cell<Option<NonNull<Worker>>> = const { Cell::new(None) };
}

pub(crate) struct Worker {
    pub pool: Arc<Pool>,
    pub blocks: BlockCache,
    /// The last line written with `puts`, which is the message if `abort` follows.
    pub last_line: RefCell<Vec<u8>>,
    pub(super) queue: st3::lifo::Worker<Task>,
    pub(super) seat: Arc<Seat>,
    pub(super) thief: Thief,
    /// When to stop running tasks; `None` while the thread runs a host's own code.
    pub(super) goal: Cell<Option<Goal>>,
    /// The way out of the fiber that is running, if one is.
    pub(super) switch: Cell<Option<NonNull<Switch>>>,
    /// How many coroutines have been resumed in place on the running stack.
    pub(super) nesting: Cell<u32>,
}

// SAFETY: the pointers in `goal` and `switch` are used only while the worker is current, and it is
// not moved then.
unsafe impl Send for Worker {}

impl Worker {
    pub fn new(pool: Arc<Pool>) -> Self {
        let queue = st3::lifo::Worker::new(QUEUE_CAPACITY);
        Self {
            seat: pool.add_seat(queue.stealer()),
            pool,
            blocks: BlockCache::default(),
            last_line: RefCell::default(),
            queue,
            thief: Thief::default(),
            goal: Cell::new(None),
            switch: Cell::new(None),
            nesting: Cell::new(0),
        }
    }

    /// This thread's worker. A fiber may move to another thread wherever it can block, so the
    /// result must not be kept across a call of the program's code; and this is never inlined, so
    /// that the compiler does not keep the thread-local's address either.
    #[inline(never)]
    pub fn current<'a>() -> &'a Self {
        // SAFETY: by the contract of `set_current`.
        unsafe { CURRENT.get().unwrap_or_else(process::adopt_thread).as_ref() }
    }

    /// As [`current`](Self::current), but a thread that is in no runtime stays so.
    #[inline(never)]
    pub(super) fn try_current<'a>() -> Option<&'a Self> {
        // SAFETY: by the contract of `set_current`.
        CURRENT.get().map(|worker| unsafe { worker.as_ref() })
    }

    /// # Safety
    ///
    /// The worker must stay alive, and be used by no other thread, until it is replaced.
    pub unsafe fn set_current(worker: Option<NonNull<Self>>) {
        CURRENT.set(worker);
    }

    /// Makes this the thread's worker during `action`.
    pub fn as_current<T>(&self, action: impl FnOnce() -> T) -> T {
        struct Restore(Option<NonNull<Worker>>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _restore = Restore(CURRENT.replace(Some(NonNull::from(self))));
        action()
    }

    /// Whether the code that is running is a task's, and not a host's own.
    #[inline]
    pub fn is_in_task(&self) -> bool {
        self.goal.get().is_some()
    }

    /// Queues a task, which this thread runs next unless another steals it.
    #[inline]
    pub fn push(&self, task: Task) {
        if let Err(task) = self.queue.push(task) {
            self.spill(task);
        }
        self.pool.announce_work();
    }

    /// Moves the older half of the full queue to the pool, to make room for `task`.
    #[cold]
    fn spill(&self, task: Task) {
        let mut overflow = lock(&self.pool.overflow);
        overflow.extend(self.queue.drain(|queued| queued / 2).into_iter().flatten());
        overflow.extend(self.queue.push(task).err());
    }

    #[inline]
    pub fn count_objects(&self, change: i64) {
        add_as_only_writer(&self.seat.tally.objects, change);
    }

    #[inline]
    pub fn count_suspended(&self, change: i64) {
        add_as_only_writer(&self.seat.tally.suspended, change);
    }
}

#[inline]
fn add_as_only_writer(count: &AtomicI64, change: i64) {
    count.store(count.load(Ordering::Relaxed) + change, Ordering::Relaxed);
}
