//! The order in which calls start.
//!
//! All calls share one line, and start one at a time. A call whose tool is still busy steps aside
//! into that tool's lane, so it holds up no other tool, and returns to the front when the lane frees.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    pin::pin,
    rc::Rc,
};

use futures_channel::oneshot;

use super::{CallError, within};

/// How long a call waits behind one running call. This is what ends a tool's call to itself.
const PATIENCE_MS: f64 = 10_000.0;

thread_local! {
    static LINE: RefCell<VecDeque<Waiter>> = const { RefCell::new(VecDeque::new()) };
    static STARTING: Cell<bool> = const { Cell::new(false) };
}

/// Lets one call of a tool run at a time.
#[derive(Default)]
pub(crate) struct Lane {
    busy: Cell<bool>,
    turns_given: Cell<u32>,
    waiting: RefCell<VecDeque<Waiter>>,
}

struct Waiter {
    lane: Option<Rc<Lane>>,
    turn: oneshot::Sender<Result<Turn, CallError>>,
}

pub(super) struct Place {
    pub has_to_wait: bool,
    lane: Option<Rc<Lane>>,
    turn: oneshot::Receiver<Result<Turn, CallError>>,
}

/// The right to start, and to keep the tool's lane until dropped.
pub(super) struct Turn {
    lane: Option<Rc<Lane>>,
    starting: bool,
}

pub(super) fn join(lane: Option<Rc<Lane>>) -> Place {
    let (sender, turn) = oneshot::channel();
    let has_to_wait = STARTING.get() || lane.as_ref().is_some_and(|lane| lane.busy.get());
    LINE.with_borrow_mut(|line| line.push_back(Waiter { lane: lane.clone(), turn: sender }));
    advance();
    Place { has_to_wait, lane, turn }
}

fn advance() {
    while !STARTING.get()
        && let Some(waiter) = LINE.with_borrow_mut(VecDeque::pop_front)
    {
        match waiter.lane.clone() {
            Some(lane) if lane.busy.get() => lane.waiting.borrow_mut().push_back(waiter),
            Some(lane) if waiter.turn.is_canceled() => lane.return_next(),
            None if waiter.turn.is_canceled() => {}
            lane => {
                STARTING.set(true);
                if let Some(lane) = &lane {
                    lane.busy.set(true);
                    lane.turns_given.set(lane.turns_given.get().wrapping_add(1));
                }
                let _ = waiter.turn.send(Ok(Turn { lane, starting: true }));
            }
        }
    }
}

fn refuse(waiters: VecDeque<Waiter>, error: &CallError) {
    for waiter in waiters {
        if let Some(lane) = &waiter.lane {
            lane.refuse_waiting(error);
        }
        let _ = waiter.turn.send(Err(error.clone()));
    }
}

impl Lane {
    pub fn refuse_waiting(&self, error: &CallError) {
        refuse(self.waiting.take(), error);
    }

    fn return_next(&self) {
        if let Some(next) = self.waiting.borrow_mut().pop_front() {
            LINE.with_borrow_mut(|line| line.push_front(next));
        }
    }
}

impl Place {
    pub async fn await_turn(mut self) -> Result<Turn, CallError> {
        let mut answer = None;
        loop {
            let progress = self.lane.as_ref().map(|lane| lane.turns_given.get());
            within(PATIENCE_MS, pin!(async { answer = Some((&mut self.turn).await) })).await;
            if let Some(answer) = answer {
                return answer.unwrap_or(Err(CallError::Gone));
            }
            if self
                .lane
                .as_ref()
                .is_some_and(|lane| lane.busy.get() && Some(lane.turns_given.get()) == progress)
            {
                return Err(CallError::Busy);
            }
        }
    }
}

impl Turn {
    pub fn let_next_start(&mut self) {
        if std::mem::take(&mut self.starting) {
            STARTING.set(false);
        }
        advance();
    }

    /// Fails every call behind this one, so that they do not each wait out the same deadline.
    pub fn refuse_waiting(&self, error: &CallError) {
        refuse(LINE.take(), error);
        if let Some(lane) = &self.lane {
            lane.refuse_waiting(error);
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(lane) = self.lane.take() {
            lane.busy.set(false);
            lane.return_next();
        }
        self.let_next_start();
    }
}
