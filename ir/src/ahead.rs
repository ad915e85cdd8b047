//! Work that other threads do ahead of the one that uses its results.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

/// How many results for each thread may wait to be used.
const LEAD: usize = 3;

/// An item that nobody has begun, or else its result.
struct Job<T, R> {
    item: Option<T>,
    result: Option<R>,
}

impl<T, R> Job<T, R> {
    fn run(&mut self, work: impl Fn(T) -> R) -> &mut Option<R> {
        if let Some(item) = self.item.take() {
            self.result = Some(work(item));
        }
        &mut self.result
    }
}

/// Runs `work` on each of `items` in the current `rayon` pool, and gives the results to `consume` in order, on
/// this thread, until that breaks off. Only a few results exist at a time.
pub fn work_ahead<T: Send, R: Send, B>(
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut consume: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (work, mut jobs) = (&work, VecDeque::new());
    rayon::in_place_scope_fifo(|scope| {
        loop {
            for item in items.by_ref().take(LEAD * rayon::current_num_threads() - jobs.len()) {
                let job = Arc::new(Mutex::new(Job { item: Some(item), result: None }));
                jobs.push_back(job.clone());
                scope.spawn_fifo(move |_| _ = job.try_lock().map(|mut job| _ = job.run(work)));
            }
            let Some(job) = jobs.pop_front() else { return ControlFlow::Continue(()) };
            // This thread does the work if no other has begun it, so a busy pool cannot stall it.
            let result = job.lock().ok().and_then(|mut job| job.run(work).take());
            if let stop @ ControlFlow::Break(_) = consume(result.expect("the work panicked")) {
                jobs.iter().flat_map(|job| job.try_lock()).for_each(|mut job| job.item = None);
                return stop;
            }
        }
    })
}
