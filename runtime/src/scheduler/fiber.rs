//! The stacks that tasks run on.
//!
//! A helper, or a host that waits, only switches between fibers. Each runs tasks in a loop; when one
//! blocks, the fiber waits like any suspended task and the thread carries on with a spare one.
//! When one fails, its fiber is dropped, so nothing has to unwind through compiled code.

use std::ffi::c_void;
use std::io;
use std::ptr::NonNull;
use std::sync::Mutex;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::search::Goal;
use super::{Task, Worker};
use crate::future::{Event, Waiter};
use crate::{Failure, lock};

/// Only the pages that are touched take memory.
const TASK_STACK_SIZE: usize = 8 << 20;
const ENTRY_STACK_SIZE: usize = 64 << 20;
/// The guard is one page, and no system has larger ones.
const GUARD_SIZE: usize = 64 << 10;

/// What a fiber asks of its thread as it steps aside.
pub(super) enum Request {
    /// Continue me once this event, which I keep alive, has happened.
    Block(NonNull<Event>),
    /// Continue this fiber instead; I am spare.
    Continue(FiberRef),
    /// The goal is reached; I am spare.
    Leave,
    /// Never continue me.
    Abandon,
}

pub(super) type Switch = Yielder<(), Request>;

/// A stack that is freed as it stands, without unwinding.
pub(super) struct Fiber<T = ()>(Coroutine<(), Request, T>);

impl<T> Fiber<T> {
    /// # Safety
    ///
    /// What `body` borrows must outlive the fiber.
    unsafe fn new(stack: DefaultStack, body: impl FnOnce() -> T) -> Self {
        let start = |switch: &Switch, ()| {
            Worker::current().switch.set(Some(NonNull::from(switch)));
            body()
        };
        // SAFETY: the caller vouches for the borrows.
        Self(unsafe { Coroutine::with_stack_unchecked(stack, start) })
    }

    /// A fiber for a host's entry function, which stays on the host's thread.
    ///
    /// # Safety
    ///
    /// As for `new`.
    pub unsafe fn for_entry(entry: impl FnOnce() -> T) -> io::Result<Self> {
        // SAFETY: the caller vouches for the borrows.
        Ok(unsafe { Self::new(DefaultStack::new(ENTRY_STACK_SIZE)?, entry) })
    }

    pub fn resume(&mut self, worker: &Worker) -> CoroutineResult<Request, T> {
        let nesting = worker.nesting.replace(0);
        let switch = worker.switch.get();
        let result = self.0.resume(());
        worker.switch.set(switch);
        worker.nesting.set(nesting);
        result
    }
}

impl<T> Drop for Fiber<T> {
    fn drop(&mut self) {
        if self.0.started() {
            // SAFETY: a fiber stops only in `step_aside`, whose callers allow for this.
            unsafe { self.0.force_reset() };
        }
    }
}

/// The right to run one of a pool's fibers, which the pool keeps alive.
pub(super) struct FiberRef(NonNull<Fiber>);

// SAFETY: a suspended fiber holds compiled code's frames and the runtime's, which look their worker
// up afresh when they continue.
unsafe impl Send for FiberRef {}

/// Owns every fiber of a pool, so that blocked ones are freed after a failure too.
#[derive(Default)]
pub(super) struct Fibers {
    all: Mutex<Vec<FiberRef>>,
    spare: Mutex<Vec<FiberRef>>,
}

impl Fibers {
    fn take(&self) -> io::Result<FiberRef> {
        if let Some(fiber) = lock(&self.spare).pop() {
            return Ok(fiber);
        }
        // SAFETY: `run_tasks` borrows nothing.
        let fiber = unsafe { Fiber::new(DefaultStack::new(TASK_STACK_SIZE)?, run_tasks) };
        let fiber = NonNull::from(Box::leak(Box::new(fiber)));
        lock(&self.all).push(FiberRef(fiber));
        Ok(FiberRef(fiber))
    }

    /// To be called once the pool has stopped and no thread runs a fiber.
    pub fn free_all(&self) {
        lock(&self.spare).clear();
        for fiber in lock(&self.all).drain(..) {
            // SAFETY: `take` leaked the box, and a stopped pool runs no task that could refer to it.
            drop(unsafe { Box::from_raw(fiber.0.as_ptr()) });
        }
    }
}

impl Worker {
    /// Whether `address` is where the stack of the running fiber ends, whichever size that has.
    pub(super) fn is_at_end_of_stack(&self, address: usize) -> bool {
        // The switch lives at the base of the stack.
        let Some(base) = self.switch.get().map(|switch| switch.addr().get()) else { return false };
        let is_near = |size| base.wrapping_sub(size).abs_diff(address) <= GUARD_SIZE;
        is_near(TASK_STACK_SIZE) || is_near(ENTRY_STACK_SIZE)
    }

    /// Runs tasks until `goal` is reached or out of reach. Not to be called from a task.
    pub(super) fn run_until(&self, goal: Goal) {
        self.goal.set(Some(goal));
        self.switch_fibers();
        self.goal.set(None);
    }

    fn switch_fibers(&self) {
        let fibers = &self.pool.fibers;
        let mut next = None;
        loop {
            let mut fiber = match next.take().map_or_else(|| fibers.take(), Ok) {
                Ok(fiber) => fiber,
                Err(error) => return self.pool.fail(no_stack(&error)),
            };
            // SAFETY: this thread holds the right to run the fiber.
            match unsafe { fiber.0.as_mut() }.resume(self) {
                // SAFETY: the fiber keeps the event alive, and the task takes over the right to run it.
                CoroutineResult::Yield(Request::Block(event)) => unsafe {
                    let task = Task::new(fiber.0.as_ptr().cast(), continue_fiber);
                    Waiter::Task(task).wait_for(event.as_ref(), self);
                },
                CoroutineResult::Yield(Request::Continue(other)) => {
                    lock(&fibers.spare).push(fiber);
                    next = Some(other);
                }
                CoroutineResult::Yield(Request::Leave) => return lock(&fibers.spare).push(fiber),
                CoroutineResult::Yield(Request::Abandon) | CoroutineResult::Return(()) => return,
            }
        }
    }
}

pub(super) fn no_stack(error: &io::Error) -> Failure {
    Failure::Aborted { message: format!("cannot allocate a stack for a task: {error}"), cause: None }
}

fn run_tasks() {
    loop {
        match Worker::current().next_task() {
            Some(task) => task.run(),
            // SAFETY: this frame owns nothing.
            None => unsafe { step_aside(Request::Leave) },
        }
    }
}

unsafe extern "C" fn continue_fiber(fiber: *mut c_void) {
    // SAFETY: `switch_fibers` made this task from a fiber, and only `run_tasks` is below this frame.
    unsafe { step_aside(Request::Continue(FiberRef(NonNull::new_unchecked(fiber.cast())))) }
}

/// Suspends the running fiber. It may continue on another thread.
///
/// # Safety
///
/// If the program fails meanwhile, the stack is freed without running destructors.
pub(super) unsafe fn step_aside(request: Request) {
    let worker = Worker::current();
    let switch = worker.switch.get().expect("only a fiber steps aside");
    let nesting = worker.nesting.get();
    // SAFETY: the switch lives at the base of the running fiber's stack.
    unsafe { switch.as_ref() }.suspend(request);
    let worker = Worker::current();
    worker.switch.set(Some(switch));
    worker.nesting.set(nesting);
}

/// Leaves the running fiber for good.
///
/// # Safety
///
/// The stack is freed without running destructors.
pub(crate) unsafe fn abandon_stack() -> ! {
    // SAFETY: the caller allows it.
    unsafe { step_aside(Request::Abandon) };
    unreachable!("an abandoned fiber is never continued")
}
