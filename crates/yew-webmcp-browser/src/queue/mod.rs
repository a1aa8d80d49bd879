//! Whose turn it is. Events and the time go in, and decisions come out.
//!
//! Calls start one at a time, in order of arrival, so that each sees what the last has rendered.
//! A call that changes things also needs the page's one turn, which it keeps until it ends or steps
//! aside. One that cannot have the turn holds up only those that need it too.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use implicit_clone::unsync::IString;

use crate::tool::Overlap;

/// How long a call waits behind one running call. This is what ends a tool's call to itself.
const PATIENCE_MS: f64 = 10_000.0;

/// Numbers calls in order of arrival.
pub(crate) type Number = u64;

/// `W` is whatever the caller needs to wake a call.
pub(crate) struct Queue<W> {
    /// Calls that need no turn.
    free: VecDeque<Entry<W>>,
    /// Calls that need the turn, by number.
    changing: VecDeque<Entry<W>>,
    /// The call that has been let in, and has not yet taken its first step.
    starting: Option<Number>,
    turn: Option<Entry<W>>,
    aside: Vec<Entry<W>>,
}

struct Entry<W> {
    number: Number,
    tool: IString,
    overlap: Overlap,
    waiter: W,
    /// When it arrived or, once it runs, when it began to.
    since: f64,
    is_running: bool,
}

impl<W> Default for Queue<W> {
    fn default() -> Self {
        let (free, changing) = (VecDeque::new(), VecDeque::new());
        Self { free, changing, starting: None, turn: None, aside: Vec::new() }
    }
}

impl<W: Clone> Queue<W> {
    pub fn join(&mut self, number: Number, tool: IString, overlap: Overlap, waiter: W, now: f64) {
        let line = if overlap == Overlap::Free { &mut self.free } else { &mut self.changing };
        line.push_back(Entry { number, tool, overlap, waiter, since: now, is_running: false });
    }

    /// Lets in the call that may go on now, if there is one.
    pub fn admit(&mut self) -> Option<W> {
        if self.starting.is_some() {
            return None;
        }
        let first_free = self.free.front().map_or(Number::MAX, |entry| entry.number);
        let earlier = self
            .changing
            .iter()
            .take_while(|entry| self.turn.is_none() && entry.number < first_free);
        let entry = match earlier.enumerate().find(|(_, entry)| self.sibling_of(entry).is_none()) {
            Some((index, _)) => {
                self.turn = self.changing.remove(index);
                self.turn.as_ref()?
            }
            None => &self.free.pop_front()?,
        };
        self.starting = Some(entry.number);
        Some(entry.waiter.clone())
    }

    /// The call of the same tool that keeps `entry` from starting, although it is out of turn.
    fn sibling_of(&self, entry: &Entry<W>) -> Option<&Entry<W>> {
        let excludes = entry.overlap == Overlap::Never && !entry.is_running;
        self.aside.iter().find(|other| excludes && other.tool == entry.tool)
    }

    /// The call no longer keeps others from starting. It keeps the turn, if it has it.
    pub fn make_way(&mut self, number: Number) {
        self.starting.take_if(|starting| *starting == number);
    }

    /// The call has taken a step, and waits for something of its own.
    pub fn run(&mut self, number: Number, now: f64) {
        self.make_way(number);
        if let Some(turn) =
            self.turn.as_mut().filter(|turn| turn.number == number && !turn.is_running)
        {
            (turn.is_running, turn.since) = (true, now);
        }
    }

    /// A running call gives up the turn. Says whether it had it.
    pub fn step_aside(&mut self, number: Number) -> bool {
        let entry = self.turn.take_if(|turn| turn.number == number);
        entry.map(|entry| self.aside.push(entry)).is_some()
    }

    /// A call that stepped aside wants the turn again, ahead of those that arrived after it.
    pub fn step_back(&mut self, number: Number) {
        if let Some(index) = self.aside.iter().position(|entry| entry.number == number) {
            // Earlier calls of its tool have started too, so none that must not can get ahead of it.
            let place = self.changing.partition_point(|entry| entry.number < number);
            self.changing.insert(place, self.aside.remove(index));
        }
    }

    /// The call has ended, wherever it was.
    pub fn leave(&mut self, number: Number) {
        self.make_way(number);
        self.turn.take_if(|turn| turn.number == number);
        self.aside.retain(|entry| entry.number != number);
        for line in [&mut self.free, &mut self.changing] {
            if let Ok(index) = line.binary_search_by_key(&number, |entry| entry.number) {
                line.remove(index);
            }
        }
    }

    /// The calls that have not been let in yet.
    pub fn waiting(&self) -> impl Iterator<Item = &W> {
        let lines = self.free.iter().chain(&self.changing);
        lines.filter(|entry| !entry.is_running).map(|entry| &entry.waiter)
    }

    /// The calls that have waited too long behind one running call, each with that call's tool.
    pub fn overdue(&self, now: f64) -> Vec<(W, IString)> {
        let mut overdue = Vec::new();
        for entry in self.changing.iter().filter(|entry| !entry.is_running) {
            if let Some(running) = self.sibling_of(entry).or(self.turn.as_ref())
                && running.is_running
                && now - running.since.max(entry.since) >= PATIENCE_MS
            {
                overdue.push((entry.waiter.clone(), running.tool.clone()));
            }
        }
        overdue
    }
}
