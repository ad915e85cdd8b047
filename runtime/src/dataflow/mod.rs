//! The C functions that the `dataflow` dialect lowers to. Each takes over one reference to every
//! counted object that it is given.

#![allow(non_snake_case, reason = "the names are C symbols")]

mod channel;
mod edges;
mod graph;
mod turns;

use std::ffi::{c_char, c_void};
use std::slice;
use std::sync::Mutex;

use channel::Endpoint;
pub use graph::Fire;
use graph::Invocation;

use crate::labels::Label;
use crate::scheduler::Worker;
use crate::signal::Signal;
use crate::{Counted, Future, Object, abi, lock};

/// The endpoints of a launch's instances in row-major order, until each takes its own.
type Binding = Mutex<Vec<Option<Endpoint>>>;
type Graph = Mutex<Invocation>;

/// Memory from `malloc`, which is freed with this.
pub(crate) struct KeptMemory(*mut c_void);

// SAFETY: any thread may call `free`.
unsafe impl Send for KeptMemory {}

impl Drop for KeptMemory {
    fn drop(&mut self) {
        // SAFETY: the memory was handed over, and no task is left to use it.
        unsafe { libc::free(self.0) }
    }
}

const WRITES: i64 = 1;
const READS: i64 = 2;

crate::export! {
    /// Describes a wait for a launch, for a deadlock's report.
    fn weftLaunchDescribeWait(token: *mut Future, description: *const c_char) {
        // SAFETY: the caller passes a reference to a token, and constant text.
        unsafe {
            abi::weftAsyncDescribeWait(token, description);
            abi::mlirAsyncRuntimeDropRef(token.cast(), 1);
        }
    }

    /// Takes over memory from `malloc`, and frees it once the entry function and all tasks have ended.
    fn weftLaunchKeepMemory(memory: *mut c_void) {
        lock(&Worker::current().pool.kept_memory).push(KeptMemory(memory));
    }

    /// An empty channel.
    fn weftChannelCreate() -> *mut Object {
        Counted::into_raw(Counted::new(Endpoint::create()))
    }

    /// Reserves, for each point of a launch's grid, its turns at a channel. `site` tells launch
    /// operands apart; `roles` has 1 for writing and 2 for reading.
    fn weftChannelBind(
        channel: *mut Object,
        site: i64,
        roles: i64,
        extents: *const i64,
        rank: i64,
    ) -> *mut Object {
        // SAFETY: the caller passes a channel and `rank` extents.
        let (channel, extents) = unsafe { (Counted::<Endpoint>::from_raw(channel), array(extents, rank)) };
        let mut point = vec![0; extents.len()];
        let endpoints = (0..extents.iter().product()).map(|mut rest: i64| {
            for (coordinate, extent) in point.iter_mut().zip(extents).rev() {
                (*coordinate, rest) = (rest % extent, rest / extent);
            }
            Some(channel.bind(site, &point, roles & WRITES != 0, roles & READS != 0))
        });
        Counted::into_raw(Counted::<Binding>::new(Mutex::new(endpoints.collect())))
    }

    /// The channel as the instance at a row-major `index` of a binding sees it. Each is opened once.
    fn weftChannelOpen(binding: *mut Object, index: i64) -> *mut Object {
        // SAFETY: the caller passes a binding.
        let endpoint = lock(&*unsafe { Counted::<Binding>::from_raw(binding) })[index as usize].take();
        Counted::into_raw(Counted::new(endpoint.expect("each instance opens its channel once")))
    }

    /// Appends a message. It never waits.
    fn weftChannelSend(channel: *mut Object, message: *const u8, size: i64) {
        // SAFETY: the caller passes a channel and `size` bytes.
        unsafe { Counted::<Endpoint>::from_raw(channel).send(array(message, size)) }
    }

    /// Takes the next message, and returns 0 if there is none yet.
    fn weftChannelReceive(channel: *mut Object, message: *mut u8, size: i64) -> i32 {
        // SAFETY: the caller passes a channel and room for `size` bytes.
        unsafe {
            let message = slice::from_raw_parts_mut(message, size as usize);
            Counted::<Endpoint>::from_raw(channel).receive(message).is_some().into()
        }
    }

    /// A token that completes when `weftChannelReceive` is worth calling again.
    fn weftChannelWait(channel: *mut Object, description: *const c_char) -> *mut Future {
        let (signal, token) = Signal::new();
        // SAFETY: the caller passes a channel and constant text; the result keeps the token alive.
        unsafe {
            Counted::<Endpoint>::from_raw(channel).watch(None, 0, &signal);
            Label::new(description).show_until(&token.as_ref().event);
        }
        token.as_ptr()
    }

    /// An invocation of the graph whose constant `table` has `edges` rows, with labels in `text`.
    fn weftGraphCreate(table: *const c_void, edges: i64, text: *const c_char, frame_size: i64) -> *mut Object {
        // SAFETY: the compiler wrote the table and the text, which last as long as the program.
        let invocation = unsafe { Invocation::new(array(table.cast(), edges), text, frame_size as usize) };
        Counted::into_raw(Counted::<Graph>::new(Mutex::new(invocation)))
    }

    /// Connects the next stream input to the producer at `point`.
    fn weftGraphAddInput(graph: *mut Object, channel: *mut Object, point: *const i64, rank: i64) {
        // SAFETY: the caller passes an invocation, a channel and `rank` coordinates.
        unsafe {
            let (graph, channel) = (Counted::<Graph>::from_raw(graph), Counted::from_raw(channel));
            lock(&graph).add_input(channel, array(point, rank));
        }
    }

    /// Connects the next stream output.
    fn weftGraphAddOutput(graph: *mut Object, channel: *mut Object) {
        // SAFETY: the caller passes an invocation and a channel.
        unsafe { lock(&Counted::<Graph>::from_raw(graph)).add_output(&Counted::<Endpoint>::from_raw(channel)) }
    }

    /// An invocation's frame, which starts zeroed and lasts as long as the invocation.
    fn weftGraphFrame(graph: *mut Object) -> *mut u8 {
        // SAFETY: the caller passes an invocation.
        lock(&*unsafe { Counted::<Graph>::from_raw(graph) }).edges.frame()
    }

    /// Runs an invocation, and returns 0 if it must wait before it can complete.
    fn weftGraphRun(graph: *mut Object, fire: Fire) -> i32 {
        // SAFETY: the caller passes an invocation and its graph's function.
        unsafe { lock(&Counted::<Graph>::from_raw(graph)).run(fire).into() }
    }

    /// A token that completes when `weftGraphRun` is worth calling again.
    fn weftGraphWait(graph: *mut Object) -> *mut Future {
        // SAFETY: the caller passes an invocation.
        lock(&*unsafe { Counted::<Graph>::from_raw(graph) }).wait().as_ptr()
    }

    /// Sends a token on a stream output, from within a [`Fire`] function.
    fn weftGraphSend(outputs: *const c_void, port: i64, token: *const u8, size: i64) {
        // SAFETY: `outputs` is what `Invocation::run` passed, and the token has `size` bytes.
        unsafe { (&*outputs.cast::<Vec<Endpoint>>())[port as usize].send(array(token, size)) }
    }

    /// Does nothing but take its reference, which marks how long an invocation's frame is in use.
    fn weftGraphRelease(graph: *mut Object) {
        // SAFETY: the caller passes an invocation.
        drop(unsafe { Counted::<Graph>::from_raw(graph) });
    }
}

/// # Safety
///
/// `first` must point to `length` elements that last for `'a`.
unsafe fn array<'a, T>(first: *const T, length: i64) -> &'a [T] {
    // SAFETY: the caller vouches for it.
    unsafe { slice::from_raw_parts(first, length as usize) }
}
