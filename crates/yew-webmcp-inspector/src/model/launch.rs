//! The inspector's own calls. They belong to the log, and outlast the pane that made them.

use yew::{platform::spawn_local, prelude::*};
use yew_webmcp::Client;

use super::{
    entry::{Caller, Entry, State},
    log::{Action, Log},
    rows::{Access, Row},
};

pub fn launch(log: &UseReducerDispatcher<Log>, row: &Row, arguments: AttrValue, caller: Caller) {
    let entry = || {
        let mut entry =
            Entry::new(row.info.name.clone(), row.identity.clone(), Some(arguments.clone()));
        (entry.caller, entry.state) = (caller, State::Running);
        Box::new(entry)
    };
    if let Access::App(tool) = &row.access {
        return log.dispatch(match tool.start(&arguments) {
            Ok(id) => Action::Claim(id, caller),
            Err(error) => {
                let mut refused = entry();
                refused.end(Err(error));
                Action::Made(refused)
            }
        });
    }
    let (mut entry, log, tool) = (entry(), log.clone(), row.info.clone());
    let number = entry.number;
    entry.awaits_activation = !tool.is_in_other_frame();
    // A polyfill runs the tool at once, so the entry has to be there first.
    log.dispatch(Action::Made(entry));
    let call = Client::new().call_json(&tool, &arguments);
    log.dispatch(Action::Sent { number, canceller: call.canceller() });
    spawn_local(async move { log.dispatch(Action::Answered { number, outcome: call.await }) });
}

pub fn cancel(log: &UseReducerDispatcher<Log>, entry: &Entry) {
    if !entry.cancel() {
        log.dispatch(Action::CancelledTooLate { number: entry.number });
    }
}
