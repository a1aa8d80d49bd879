//! The state that outlives a route.

use std::collections::{HashMap, VecDeque};

use yewdux::prelude::*;

use crate::types::{Session, Ticket};

#[derive(Clone, Default, PartialEq, Store)]
pub struct State {
    pub session: Option<Session>,
    /// Each ticket that was opened, as the server last sent it.
    pub tickets: HashMap<u32, Ticket>,
    /// What agents have done, newest first.
    pub audit: VecDeque<String>,
}

impl State {
    pub fn team(&self) -> &[String] {
        self.session.as_ref().map_or(&[], |session| &session.team)
    }
}
