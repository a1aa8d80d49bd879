//! A call, as the runtime knows it.

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
};

use implicit_clone::unsync::IString;
use yew_webmcp_schema::{CallError, Outcome, Repair};

use super::{events::CallId, slot::Target};
use crate::{platform::LocalFuture, tool::Call};

pub(crate) struct Job {
    pub id: CallId,
    pub target: Target,
    pub name: IString,
    pub arguments: String,
    pub call: Call,
    /// In the page's time.
    pub arrived: f64,
    pub repairs: RefCell<Vec<Repair>>,
    /// The queue's answer, until the call has taken it.
    pub admission: Cell<Option<Result<(), CallError>>>,
    /// The wait for pending renders, if it could begin as the call arrived. That saves a microtask.
    pub barrier: Cell<Option<LocalFuture<()>>>,
    /// Whether the step that is being taken has ended in a wait for the person or for another tool.
    pub waits_out_of_turn: Cell<bool>,
    /// Whether the page has had time to change since the call started.
    pub has_paused: Cell<bool>,
}

/// An interceptor: it turns the rest of a call into all of it.
pub(crate) type Wrap = Rc<dyn Fn(&Rc<Job>, LocalFuture<Outcome>) -> LocalFuture<Outcome>>;

impl Job {
    pub fn answer(&self, admission: Result<(), CallError>) {
        self.admission.set(Some(admission));
        self.call.wake();
    }
}

/// The client's call of one of our own tools, on its way through the host.
pub(crate) struct Transit {
    pub tool: IString,
    /// The first call of that tool to arrive since.
    pub arrival: OnceCell<Call>,
}
