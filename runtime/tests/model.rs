//! Checks the event list and the sleep protocol under every interleaving that loom can produce.

#![allow(unsafe_code, reason = "the event list deals in raw nodes")]

#[path = "../src/event.rs"]
mod event;
#[path = "../src/scheduler/idle.rs"]
mod idle;

mod sync {
    pub use loom::sync::{Condvar, Mutex, atomic};
}

use std::ptr::NonNull;

use event::{Event, Node, Outcome};
use idle::{Idle, Role, Woken};
use loom::cell::UnsafeCell;
use loom::sync::Arc;
use loom::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use loom::sync::atomic::{AtomicBool, AtomicUsize};
use loom::thread;

fn check(model: impl Fn() + Send + Sync + 'static) {
    let mut checker = loom::model::Builder::new();
    checker.preemption_bound = Some(2);
    checker.check(model);
}

#[test]
fn each_waiter_is_woken_once_and_sees_the_payload() {
    check(|| {
        let future = Arc::new((Event::<u32>::new(), UnsafeCell::new(0)));
        let waiters = [1, 2].map(|id| {
            let future = future.clone();
            thread::spawn(move || {
                let node = NonNull::from(Box::leak(Box::new(Node::new(id))));
                // SAFETY: the node is ours again if it is refused, and the payload is then complete.
                unsafe {
                    let Some(outcome) = future.0.enlist(node) else { return 0 };
                    assert_eq!((outcome, future.1.with(|payload| *payload)), (Outcome::Ready, 7));
                    Box::from_raw(node.as_ptr()).waiter
                }
            })
        });
        // SAFETY: nobody reads the payload before the event happens, as loom checks.
        future.1.with_mut(|payload| unsafe { *payload = 7 });
        // SAFETY: the event hands over the nodes.
        let woken =
            future.0.complete(Outcome::Ready).map(|node| unsafe { Box::from_raw(node.as_ptr()) }.waiter);
        let mut ids: Vec<_> =
            woken.chain(waiters.map(|waiter| waiter.join().unwrap())).filter(|&id| id > 0).collect();
        ids.sort();
        assert_eq!(ids, [1, 2]);
        assert_eq!(future.0.outcome(), Some(Outcome::Ready));
        assert!(future.0.complete(Outcome::Ready).is_empty());
    });
}

/// A pool whose queue is a counter.
#[derive(Default)]
struct Pool {
    idle: Idle,
    queued: AtomicUsize,
    done: AtomicUsize,
    stopping: AtomicBool,
}

impl Pool {
    fn has_work(&self) -> bool {
        self.queued.load(Relaxed) > 0
    }

    fn push(&self) {
        self.queued.fetch_add(1, Release);
        self.idle.announce_work();
    }

    /// Searches as a helper does, and tells whether it took a task.
    fn find_task(&self) -> bool {
        let stopping = || self.stopping.load(Acquire);
        self.idle.start_searching();
        let found = loop {
            let found = self.queued.fetch_update(Acquire, Relaxed, |count| count.checked_sub(1)).is_ok();
            if found || stopping() {
                break found;
            }
            self.idle.sleep(Role::Helper, || stopping() || self.has_work(), || false);
        };
        self.idle.stop_searching(|| self.has_work());
        found
    }
}

fn start_helper(pool: &Arc<Pool>, life: fn(&Pool)) -> thread::JoinHandle<()> {
    pool.idle.count_helpers(1);
    let pool = pool.clone();
    thread::spawn(move || life(&pool))
}

/// Each helper stays busy with its first task, so a lost wake-up leaves the other asleep for good.
#[test]
fn two_tasks_wake_two_helpers() {
    check(|| {
        let pool = Arc::new(Pool::default());
        let helpers = [(); 2].map(|()| start_helper(&pool, |pool| assert!(pool.find_task())));
        pool.push();
        pool.push();
        helpers.into_iter().for_each(|helper| helper.join().unwrap());
    });
}

fn serve(pool: &Pool) {
    while pool.find_task() {
        pool.done.fetch_add(1, Release);
        pool.idle.wake_hosts();
    }
}

/// The host and one helper race for one task.
fn host_waits(is_awaiting_task: bool) {
    let pool = Arc::new(Pool::default());
    let helper = start_helper(&pool, serve);
    pool.push();
    let has_arrived = || is_awaiting_task && pool.done.load(Acquire) == 1;
    pool.idle.start_searching();
    while !has_arrived() {
        if pool.queued.fetch_update(Acquire, Relaxed, |count| count.checked_sub(1)).is_ok() {
            pool.done.fetch_add(1, Release);
        } else if pool.idle.sleep(Role::Host, || has_arrived() || pool.has_work(), || true) == Woken::Quiet {
            assert!(!is_awaiting_task, "a false deadlock");
            break;
        }
    }
    assert_eq!(pool.done.load(Acquire), 1);
    pool.stopping.store(true, Release);
    pool.idle.wake_all();
    helper.join().unwrap();
}

#[test]
fn a_host_is_never_told_of_a_false_deadlock() {
    check(|| host_waits(true));
}

#[test]
fn the_pool_is_quiet_only_after_its_last_task() {
    check(|| host_waits(false));
}
