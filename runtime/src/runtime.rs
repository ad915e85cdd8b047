//! A runtime that a host owns.

use std::mem;
use std::num::NonZero;
use std::thread;

use crate::scheduler::{Ending, Pool, Worker};
use crate::{Failure, Output, lock, output};

/// How to set up a [`Runtime`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// How many threads run the program, the host's included; 0 means one for each core.
    pub threads: usize,
    /// Where the program prints.
    pub output: Output,
}

impl Options {
    pub(crate) fn thread_count(self) -> usize {
        match self.threads {
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        }
    }
}

/// Threads, a leak count and an output of their own, for running compiled code in this process.
pub struct Runtime {
    host: Worker,
}

impl Runtime {
    /// A runtime whose threads start with its first task.
    pub fn new(options: Options) -> Self {
        let threads = options.thread_count();
        Self { host: Worker::new(Pool::new(threads, threads - 1, options.output, Ending::Return)) }
    }

    /// What the tensor functions find on this runtime's threads.
    #[cfg(feature = "tensors")]
    pub(crate) fn tensors(&self) -> &std::sync::OnceLock<std::sync::Arc<crate::tensor::State>> {
        &self.host.pool.tensors
    }

    /// Calls `entry` on this thread, and then runs every task that is left to its end.
    ///
    /// No code of the program is running when this returns. A runtime can run many entries in
    /// turn, but once it has failed it returns that failure for each.
    pub fn run<T>(&self, entry: impl FnOnce() -> T) -> Result<T, Failure> {
        let pool = &self.host.pool;
        let result = self.host.run_entry(entry);
        if result.is_err() {
            pool.stop_helpers();
        }
        if pool.output == Output::Stdout {
            output::flush();
        }
        result
    }

    /// How many counted objects have been made and not freed.
    pub fn live_objects(&self) -> i64 {
        self.host.pool.live_objects()
    }

    /// What the program has printed since the last call, under [`Output::Capture`].
    pub fn take_output(&self) -> Vec<u8> {
        mem::take(&mut lock(&self.host.pool.captured))
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.host.pool.shut_down();
        // Tensors that were freed outside any runtime would start that of the process.
        #[cfg(feature = "tensors")]
        if let Some(state) = self.tensors().get() {
            // SAFETY: the pool has shut down, so no code of the program is running.
            self.host.as_current(|| unsafe { state.release() });
        }
    }
}
