//! The order in which runs use something that they share.

/// One run's place in the order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn(usize);

struct Entry<T> {
    next: Option<Turn>,
    is_over: bool,
    data: T,
}

/// A list of turns, each with a `T`. The first that is not over is current.
#[derive(Default)]
pub(super) struct Turns<T> {
    entries: Vec<Entry<T>>,
    free: Vec<Turn>,
    current: Option<Turn>,
    last: Option<Turn>,
}

impl<T: Default> Turns<T> {
    /// Adds a turn after all others.
    pub fn append(&mut self) -> Turn {
        if let Some(last) = self.last {
            return self.insert_after(last);
        }
        let turn = self.allocate(None);
        (self.current, self.last) = (Some(turn), Some(turn));
        turn
    }

    /// Adds a turn right after `previous`.
    pub fn insert_after(&mut self, previous: Turn) -> Turn {
        let turn = self.allocate(self.entries[previous.0].next);
        self.entries[previous.0].next = Some(turn);
        if self.last == Some(previous) {
            self.last = Some(turn);
        }
        turn
    }

    pub fn is_current(&self, turn: Turn) -> bool {
        self.current == Some(turn)
    }

    pub fn data(&mut self, turn: Turn) -> &mut T {
        &mut self.entries[turn.0].data
    }

    /// Ends a turn, and hands `begin` the data of each that thereby becomes current, in order.
    pub fn end(&mut self, turn: Turn, mut begin: impl FnMut(T)) {
        self.entries[turn.0].is_over = true;
        while let Some(over) = self.current.filter(|current| self.entries[current.0].is_over) {
            self.free.push(over);
            self.current = self.entries[over.0].next;
            match self.current {
                Some(next) => begin(std::mem::take(self.data(next))),
                None => self.last = None,
            }
        }
    }

    fn allocate(&mut self, next: Option<Turn>) -> Turn {
        let entry = Entry { next, is_over: false, data: T::default() };
        match self.free.pop() {
            Some(turn) => {
                self.entries[turn.0] = entry;
                turn
            }
            None => {
                self.entries.push(entry);
                Turn(self.entries.len() - 1)
            }
        }
    }
}
