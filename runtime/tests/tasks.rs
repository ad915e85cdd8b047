//! Drives the C functions as compiled code does.

#![allow(unsafe_code, reason = "the C functions take raw pointers")]

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};

use weft_runtime::abi::*;
use weft_runtime::{Counted, Failure, Future, Options, Output, Runtime};

fn runtime(threads: usize) -> Runtime {
    Runtime::new(Options { threads, output: Output::Capture })
}

/// Runs `program` on several thread counts, and checks that it leaks nothing.
fn expect<T: PartialEq + std::fmt::Debug>(expected: T, program: fn() -> T) {
    for threads in [1, 2, 8] {
        let runtime = runtime(threads);
        assert_eq!(runtime.run(program).as_ref(), Ok(&expected));
        assert_eq!(runtime.live_objects(), 0);
    }
}

type Body = Box<dyn FnOnce()>;

fn coroutine(body: impl FnOnce() + 'static) -> *mut c_void {
    Box::into_raw(Box::new(Box::new(body) as Body)).cast()
}

unsafe extern "C" fn resume(coroutine: *mut c_void) {
    // SAFETY: `coroutine` made the box.
    unsafe { Box::from_raw(coroutine.cast::<Body>())() }
}

/// One reference to an `!async.value<i64>`.
struct Value(*mut Future);

// SAFETY (for each block below): the handle owns a reference, and the payload is an `i64`.
impl Value {
    fn pending() -> Self {
        Self(unsafe { mlirAsyncRuntimeCreateValue(8) })
    }

    fn spawn(body: impl FnOnce() -> i64 + 'static) -> Self {
        let value = Self::pending();
        let result = value.share();
        unsafe { mlirAsyncRuntimeExecute(coroutine(move || result.set(body())), resume) };
        value
    }

    fn share(&self) -> Self {
        unsafe { mlirAsyncRuntimeAddRef(self.0.cast(), 1) };
        Self(self.0)
    }

    fn set(&self, payload: i64) {
        unsafe {
            mlirAsyncRuntimeGetValueStorage(self.0).cast::<i64>().write(payload);
            mlirAsyncRuntimeEmplaceValue(self.0);
        }
    }

    fn get(&self) -> i64 {
        unsafe {
            mlirAsyncRuntimeAwaitValue(self.0);
            mlirAsyncRuntimeGetValueStorage(self.0).cast::<i64>().read()
        }
    }

    fn then(&self, body: impl FnOnce() + 'static) {
        unsafe { mlirAsyncRuntimeAwaitValueAndExecute(self.0, coroutine(body), resume) }
    }
}

impl Drop for Value {
    fn drop(&mut self) {
        unsafe { mlirAsyncRuntimeDropRef(self.0.cast(), 1) }
    }
}

#[test]
fn blocking_awaits_nest_a_thousand_deep() {
    fn sum_to(n: i64) -> i64 {
        if n == 0 { 0 } else { n + Value::spawn(move || sum_to(n - 1)).get() }
    }
    expect(500_500, || sum_to(1000));
}

/// Running tasks on the blocked task's stack would bury `first` under `second`, which needs it.
#[test]
fn a_blocked_task_goes_on_while_a_later_one_is_still_blocked() {
    expect(3, || {
        let (start, middle) = (Value::pending(), Value::pending());
        let (started, reached) = (start.share(), middle.share());
        let second = Value::spawn(move || {
            start.set(1);
            middle.get() + 1
        });
        let _first = Value::spawn(move || {
            reached.set(started.get() + 1);
            0
        });
        second.get()
    });
}

#[test]
fn awaits_of_a_ready_value_take_constant_stack() {
    fn await_again(ready: Value, left: i64, result: Value) {
        match left {
            0 => result.set(ready.get()),
            _ => ready.share().then(move || await_again(ready, left - 1, result)),
        }
    }
    expect(5, || {
        let (ready, result) = (Value::pending(), Value::pending());
        ready.set(5);
        await_again(ready, 300_000, result.share());
        result.get()
    });
}

#[test]
fn more_tasks_than_a_queue_holds_all_run() {
    fn fan_out() -> i64 {
        let tasks: Vec<_> = (0..10_000).map(|i| Value::spawn(move || i)).collect();
        tasks.iter().map(Value::get).sum()
    }
    expect((49_995_000, 49_995_000), || (fan_out(), Value::spawn(fan_out).get()));
}

#[test]
fn a_group_ranks_its_members_and_reports_a_failed_one() {
    // SAFETY: each object is used while its reference is held.
    expect((vec![0, 1], true), || unsafe {
        let group = mlirAsyncRuntimeCreateGroup(2);
        let members = [Value::spawn(|| 1), Value::pending()];
        let ranks = members.iter().map(|member| mlirAsyncRuntimeAddTokenToGroup(member.0, group)).collect();
        mlirAsyncRuntimeSetValueError(members[1].0);
        mlirAsyncRuntimeAwaitAllInGroup(group);
        let has_failed = mlirAsyncRuntimeIsGroupError(group);
        mlirAsyncRuntimeDropRef(group.cast(), 1);
        (ranks, has_failed)
    });
}

#[test]
fn a_value_drops_the_payload_that_it_owns() {
    expect(1, || {
        let (witness, value) = (Arc::new(()), Value::pending());
        // SAFETY: the payload is a counted pointer before the value is freed.
        unsafe { weftAsyncOwnPayload(value.0) };
        value.set(Counted::into_raw(Counted::new(witness.clone())).expose_provenance() as i64);
        drop(value);
        Arc::strong_count(&witness)
    });
}

#[test]
fn tasks_run_at_the_same_time() {
    let total = runtime(4).run(|| {
        let barrier = Arc::new(Barrier::new(4));
        let meet = |barrier: Arc<Barrier>| Value::spawn(move || barrier.wait().is_leader().into());
        [(); 4].map(|()| meet(barrier.clone())).iter().map(Value::get).sum::<i64>()
    });
    assert_eq!(total, Ok(1));
}

#[test]
fn tasks_that_nobody_awaits_finish() {
    static FINISHED: AtomicUsize = AtomicUsize::new(0);
    let launch = || drop(Value::spawn(|| FINISHED.fetch_add(1, Ordering::Relaxed) as i64));
    assert_eq!(runtime(2).run(|| (0..100).for_each(|_| launch())), Ok(()));
    assert_eq!(FINISHED.load(Ordering::Relaxed), 100);
}

#[test]
fn a_leak_is_counted() {
    let runtime = runtime(1);
    runtime.run(|| std::mem::forget(Counted::new(0))).unwrap();
    assert_eq!(runtime.live_objects(), 1);
}

#[test]
fn a_deadlock_is_an_error_that_names_its_waits() {
    for threads in [1, 2, 8] {
        let blocked = runtime(threads).run(|| {
            let never = Value::pending();
            // SAFETY: the value is alive, and the text is static.
            unsafe { weftAsyncDescribeWait(never.0, c"the inner wait".as_ptr()) };
            Value::spawn(move || never.get()).get()
        });
        assert_eq!(blocked, Err(Failure::Deadlock { waits: vec!["the inner wait".into()] }));
        let left_behind = runtime(threads).run(|| Value::pending().then(|| ()));
        assert_eq!(left_behind, Err(Failure::Deadlock { waits: Vec::new() }));
    }
}

#[test]
fn a_failure_in_a_task_reaches_the_host_after_the_output() {
    for threads in [1, 2, 8] {
        let runtime = runtime(threads);
        // SAFETY: the texts are C strings, and no stack holds anything pinned.
        let failing = || unsafe {
            printI64(7);
            weftRecordError(c"index too large".as_ptr());
            weftFail(c"gave up".as_ptr())
        };
        let failure = runtime.run(|| Value::spawn(failing).get()).unwrap_err();
        assert_eq!(failure.to_string(), "gave up\n  caused by: index too large");
        assert_eq!(runtime.take_output(), b"7");
    }
}
