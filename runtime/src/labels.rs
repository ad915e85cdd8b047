//! Descriptions of waits, which name what is stuck in a deadlock.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::Mutex;

use crate::abi::text_of;
use crate::future::{Event, Waiter};
use crate::lock;
use crate::scheduler::Worker;

/// A description in the program's constant data.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label(*const c_char);

// SAFETY: the text is never written.
unsafe impl Send for Label {}

impl Label {
    /// # Safety
    ///
    /// `text` must be a C string that outlives every wait that it describes.
    pub unsafe fn new(text: *const c_char) -> Self {
        Self(text)
    }

    /// Has a deadlock's report show this, unless `event` happens first.
    pub fn show_until(self, event: &Event) {
        if event.outcome().is_none() {
            let worker = Worker::current();
            worker.pool.waits.count(self, 1);
            Waiter::Label(self).wait_for(event, worker);
        }
    }
}

/// How many waits there are with each description.
#[derive(Default)]
pub(crate) struct WaitLabels(Mutex<BTreeMap<Label, i64>>);

impl WaitLabels {
    pub fn count(&self, label: Label, change: i64) {
        *lock(&self.0).entry(label).or_default() += change;
    }

    pub fn sorted(&self) -> Vec<String> {
        let counts = lock(&self.0);
        let waits = counts.iter().filter(|&(_, &count)| count > 0).map(|(label, &count)| {
            // SAFETY: a wait with this description is going on.
            let text = unsafe { text_of(label.0) };
            if count == 1 { text.into_owned() } else { format!("{text} ({count} times)") }
        });
        let mut waits: Vec<_> = waits.collect();
        waits.sort();
        waits
    }
}
