//! The ways to wait: as a coroutine, as a blocked fiber, and as a host.

use std::ptr::NonNull;

use super::fiber::{Fiber, Request, abandon_stack, no_stack, step_aside};
use super::search::Goal;
use super::{Task, Worker};
use crate::future::{Event, Waiter};
use crate::{Failure, lock};

/// How many awaits of ready events may nest before one goes through the queue to unwind the stack.
const MAX_NESTING: u32 = 16;

/// Continues a coroutine once `event` has happened, in place if it has already.
///
/// # Safety
///
/// The event must stay alive until the task continues.
#[inline]
pub(crate) unsafe fn resume_after(event: *const Event, task: Task) {
    // SAFETY: the event is not used once the task may run.
    let event = unsafe { &*event };
    let worker = Worker::current();
    let nesting = worker.nesting.get();
    if event.outcome().is_none() || nesting == MAX_NESTING {
        return Waiter::Task(task).wait_for(event, worker);
    }
    worker.nesting.set(nesting + 1);
    task.run();
    Worker::current().nesting.set(nesting);
}

/// Returns once `event` has happened; the thread runs other tasks meanwhile.
///
/// # Safety
///
/// The caller may continue on another thread, and if the program fails meanwhile its stack is
/// freed without running destructors.
#[inline]
pub(crate) unsafe fn block_on(event: &Event) {
    if event.outcome().is_some() {
        return;
    }
    let worker = Worker::current();
    if worker.is_in_task() {
        // SAFETY: the caller allows it.
        return unsafe { step_aside(Request::Block(NonNull::from(event))) };
    }
    worker.run_until(Goal::Event { event: NonNull::from(event), is_enlisted: false });
    if event.outcome().is_none() {
        worker.pool.fail_with_deadlock();
        // SAFETY: the caller allows it. Only a host's entry fiber gets here; a process has exited.
        unsafe { abandon_stack() }
    }
}

/// Queues a new task. A host that has filled its queue runs those tasks first, which keeps the
/// memory of a long loop of launches small and warm.
#[inline]
pub(crate) fn spawn(task: Task) {
    let worker = Worker::current();
    if !worker.is_in_task() && worker.queue.spare_capacity() == 0 {
        worker.run_until(Goal::Drained);
    }
    worker.push(task);
}

impl Worker {
    /// The life of a helper thread.
    pub(super) fn serve(self) {
        self.as_current(|| self.run_until(Goal::Shutdown));
    }

    /// Calls `entry` on a fiber of its own, and then finishes every task.
    pub fn run_entry<T>(&self, entry: impl FnOnce() -> T) -> Result<T, Failure> {
        assert!(
            self.switch.get().is_none(),
            "`Runtime::run` was called within itself, or after a panic in it"
        );
        let failure = || self.pool.failure.get().cloned();
        if let Some(failure) = failure() {
            return Err(failure);
        }
        // SAFETY: the fiber is dropped before this function returns.
        let mut fiber = unsafe { Fiber::for_entry(entry) }.map_err(|error| no_stack(&error))?;
        let result = self.as_current(|| fiber.resume(self).as_return().inspect(|_| self.finish_tasks()));
        failure().map_or_else(|| Ok(result.expect("an entry steps aside only after a failure")), Err)
    }

    /// Runs tasks until none is left that can run. One that is left waiting is a deadlock.
    pub fn finish_tasks(&self) {
        if self.pool.started_helpers() > 0 || self.sees_work() || self.pool.suspended_tasks() > 0 {
            self.run_until(Goal::Quiet);
        }
        if self.pool.is_stopping() || !self.is_only_host() {
            return;
        } else if self.pool.suspended_tasks() > 0 {
            return self.pool.fail_with_deadlock();
        }
        lock(&self.pool.kept_memory).clear();
    }
}
