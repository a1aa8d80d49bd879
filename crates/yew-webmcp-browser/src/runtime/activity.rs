//! Passes the host's reports of calls on to observers.

use implicit_clone::unsync::IString;

use super::{
    events::{Activity, Event},
    page::page,
};
use crate::{registry::CALL_TOOL, used};

/// Has events reported from now on. Until then, calls are spared listeners that nobody needs.
pub(crate) fn begin_observing() {
    if !used::OBSERVERS.is_marked() {
        used::OBSERVERS.mark();
        follow_activity();
    }
}

/// Listens to the present host, if there is one.
pub(super) fn follow_activity() {
    let Some((host, listening)) = page().host.borrow().clone() else { return };
    host.on_activated(&listening, |name| report(name, Activity::Activated));
    host.on_cancelled(&listening, |name| report(name, Activity::Cancelled));
}

fn report(name: String, activity: fn(IString) -> Activity) {
    // The call that it stands for is reported under its own name.
    if name != CALL_TOOL || !page().registry.borrow().is_fixed() {
        page().emit(&|| Event::Activity(activity(name.clone().into())));
    }
}
