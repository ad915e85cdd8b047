//! What a task can await: tokens, values and groups.

use std::cell::{Cell, UnsafeCell};
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use crate::event::{self, Node, Outcome};
use crate::labels::Label;
use crate::object::Object;
use crate::scheduler::{Pool, Task, Worker};

pub(crate) type Event = event::Event<Waiter>;

/// Releases what a value's payload owns, given the payload's address.
pub(crate) type PayloadDestructor = unsafe extern "C" fn(*mut c_void);

/// What to do when an event happens. None of it runs the program's code, so completing an event
/// takes constant stack.
pub(crate) enum Waiter {
    /// Queue a suspended task.
    Task(Task),
    /// Count a member of a group, and drop a reference to the group.
    Member(NonNull<Group>),
    /// Wake a host thread that sleeps in a blocking await.
    Host(Arc<Pool>),
    /// Take down the description of a wait.
    Label(Label),
}

impl Waiter {
    /// Acts once `event` has happened, which may be at once.
    #[inline]
    pub fn wait_for(self, event: &Event, worker: &Worker) {
        if let Waiter::Task(_) = self {
            worker.count_suspended(1);
        }
        let node = worker.blocks.allocate(Node::new(self));
        // SAFETY: the node is new, and is taken back only if the event refuses it.
        unsafe {
            if let Some(outcome) = event.enlist(node) {
                worker.blocks.release(node).waiter.act(outcome, worker);
            }
        }
    }

    fn act(self, outcome: Outcome, worker: &Worker) {
        match self {
            Waiter::Task(task) => {
                worker.count_suspended(-1);
                worker.push(task);
            }
            // SAFETY: `Group::add` gave this waiter a reference.
            Waiter::Member(group) => unsafe {
                group.as_ref().count_member(outcome, worker);
                Object::release(group.cast(), 1);
            },
            Waiter::Host(pool) => pool.idle.wake_hosts(),
            Waiter::Label(label) => worker.pool.waits.count(label, -1),
        }
    }
}

#[inline]
fn notify(waiters: event::Waiters<Waiter>, outcome: Outcome, worker: &Worker) {
    for node in waiters {
        // SAFETY: `wait_for` allocated the node, and the event has handed it over.
        unsafe { worker.blocks.release(node) }.waiter.act(outcome, worker);
    }
}

type InlinePayload = [u64; 2];

/// An `!async.value`, or an `!async.token`, which is a value with no payload.
#[repr(C)]
pub struct Future {
    header: Object,
    /// Follows the header so that it is aligned to 16 bytes.
    inline_payload: UnsafeCell<InlinePayload>,
    pub(crate) event: Event,
    /// Null when the payload is inline.
    heap_payload: *mut c_void,
    pub(crate) payload_destructor: Cell<Option<PayloadDestructor>>,
}

impl Future {
    /// A pending future with two references: the caller's, and one that `complete` drops.
    #[inline]
    pub(crate) fn create(payload_size: usize) -> NonNull<Self> {
        let is_inline = payload_size <= size_of::<InlinePayload>();
        let heap_payload = if is_inline { ptr::null_mut() } else { allocate_payload(payload_size) };
        let worker = Worker::current();
        worker.count_objects(1);
        worker.blocks.allocate(Self {
            header: Object::new(2, Self::destroy),
            inline_payload: UnsafeCell::default(),
            event: Event::new(),
            heap_payload,
            payload_destructor: Cell::new(None),
        })
    }

    #[inline]
    pub(crate) fn payload(&self) -> *mut c_void {
        if self.heap_payload.is_null() { self.inline_payload.get().cast() } else { self.heap_payload }
    }

    /// # Safety
    ///
    /// `this` must be pending.
    #[inline]
    pub(crate) unsafe fn complete(this: NonNull<Self>, outcome: Outcome) {
        // SAFETY: a pending future holds the reference that is dropped here.
        let waiters = unsafe {
            let waiters = this.as_ref().event.complete(outcome);
            Object::release(this.cast(), 1);
            waiters
        };
        if !waiters.is_empty() {
            notify(waiters, outcome, Worker::current());
        }
    }

    unsafe fn destroy(object: NonNull<Object>) {
        let this = object.cast::<Self>();
        // SAFETY: the last reference is gone, and whoever set the destructor stored its payload.
        unsafe {
            if let Some(destructor) = this.as_ref().payload_destructor.get() {
                destructor(this.as_ref().payload());
            }
            let worker = Worker::current();
            worker.count_objects(-1);
            let heap_payload = worker.blocks.release(this).heap_payload;
            if !heap_payload.is_null() {
                libc::free(heap_payload);
            }
        }
    }
}

/// The payload's type is unknown, so align it for the widest vector that fits in it.
fn allocate_payload(size: usize) -> *mut c_void {
    const WIDEST_VECTOR: usize = 64;
    let alignment = 1 << size.min(WIDEST_VECTOR).ilog2();
    let mut payload = ptr::null_mut();
    // SAFETY: the alignment is a power of two, and no less than a pointer's size.
    if unsafe { libc::posix_memalign(&mut payload, alignment, size) } != 0 {
        // SAFETY: only compiled code and the C function that it called are abandoned.
        unsafe { crate::fail(format!("out of memory for an async value of {size} bytes")) }
    }
    payload
}

/// An `!async.group`: it is ready when as many members as its size have completed.
#[repr(C)]
pub struct Group {
    header: Object,
    pub(crate) event: Event,
    pending: AtomicI64,
    added: AtomicI64,
    failed: AtomicBool,
}

impl Group {
    pub(crate) fn create(size: i64) -> NonNull<Self> {
        let event = Event::new();
        if size <= 0 {
            event.complete(Outcome::Ready);
        }
        let worker = Worker::current();
        worker.count_objects(1);
        worker.blocks.allocate(Self {
            header: Object::new(1, Self::destroy),
            event,
            pending: AtomicI64::new(size),
            added: AtomicI64::new(0),
            failed: AtomicBool::new(false),
        })
    }

    /// Adds a member, and returns its rank.
    ///
    /// # Safety
    ///
    /// The caller must hold a reference to the group.
    #[inline]
    pub(crate) unsafe fn add(this: NonNull<Self>, member: &Event) -> i64 {
        // SAFETY: the caller's reference keeps the group alive.
        let group = unsafe { this.as_ref() };
        let rank = group.added.fetch_add(1, Ordering::Relaxed);
        let worker = Worker::current();
        if let Some(outcome) = member.outcome() {
            group.count_member(outcome, worker);
        } else {
            group.header.retain(1);
            Waiter::Member(this).wait_for(member, worker);
        }
        rank
    }

    /// Whether any member has failed so far.
    pub(crate) fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Acquire)
    }

    fn count_member(&self, outcome: Outcome, worker: &Worker) {
        if outcome == Outcome::Failed {
            self.failed.store(true, Ordering::Release);
        }
        if self.pending.fetch_sub(1, Ordering::AcqRel) == 1 {
            notify(self.event.complete(Outcome::Ready), Outcome::Ready, worker);
        }
    }

    unsafe fn destroy(object: NonNull<Object>) {
        let worker = Worker::current();
        worker.count_objects(-1);
        // SAFETY: `create` allocated the block, and its last reference is gone.
        unsafe { worker.blocks.release(object.cast::<Self>()) };
    }
}
