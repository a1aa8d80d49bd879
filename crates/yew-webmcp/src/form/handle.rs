//! A form's state as a component sees it.

use std::{fmt, ops::Deref, rc::Rc};

use yew::{
    html::{ImplicitClone, IntoEventCallback, IntoPropValue},
    prelude::*,
};

use super::{desk::Desk, state::FormState};
use crate::{Outcome, UseToolHandle};

/// The state of a form that [`use_webmcp_form`](crate::use_webmcp_form) offers.
#[derive(Clone)]
pub struct UseFormHandle {
    pub(super) state: Rc<FormState>,
    pub(super) version: u32,
    pub(super) tool: UseToolHandle,
}

/// The state of a form that [`use_declarative_form`](crate::use_declarative_form) answers. It is
/// also that form's `onsubmit`, and dereferences to the callback.
#[derive(Clone)]
pub struct UseDeclarativeFormHandle {
    pub(super) desk: Rc<Desk>,
    pub(super) version: u32,
    pub(super) onsubmit: Callback<SubmitEvent>,
}

/// What both handles have.
macro_rules! submission_state {
    ($handle:ident, $($desk:ident).+) => {
        impl $handle {
            /// All that is wrong with the control of this name, in words for people. It appears
            /// when they submit, and goes as they mend it.
            ///
            /// The browser points out the errors of the controls that this is never called for.
            pub fn error(&self, name: &str) -> Option<AttrValue> {
                self.$($desk).+.feedback.draws(name);
                self.$($desk).+.feedback.error(name)
            }

            /// What went wrong that belongs to no one control, such as the handler's error.
            pub fn form_error(&self) -> Option<AttrValue> {
                self.$($desk).+.feedback.draws("");
                self.$($desk).+.feedback.form_error()
            }

            /// How the latest submission ended, whoever made it. An agent's call whose values were
            /// refused does not count.
            pub fn outcome(&self) -> Option<Outcome> {
                self.$($desk).+.feedback.draws("");
                self.$($desk).+.feedback.outcome.borrow().clone()
            }

            /// Whether a submission is under way.
            pub fn is_submitting(&self) -> bool {
                self.$($desk).+.is_submitting()
            }
        }

        impl ImplicitClone for $handle {}

        impl fmt::Debug for $handle {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.debug_struct(stringify!($handle))
                    .field("is_submitting", &self.is_submitting())
                    .finish_non_exhaustive()
            }
        }
    };
}

submission_state!(UseFormHandle, state.desk);
submission_state!(UseDeclarativeFormHandle, desk);

impl UseFormHandle {
    /// The `ref` for the `<form>` element.
    pub fn node_ref(&self) -> NodeRef {
        self.state.desk.feedback.node.clone()
    }

    /// Whether an agent has filled the form in for the person to submit.
    pub fn is_waiting(&self) -> bool {
        self.state.is_waiting()
    }

    /// The tool that agents see.
    pub fn tool(&self) -> &UseToolHandle {
        &self.tool
    }
}

impl PartialEq for UseFormHandle {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && self.tool == other.tool
    }
}

impl PartialEq for UseDeclarativeFormHandle {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && self.onsubmit == other.onsubmit
    }
}

impl Deref for UseDeclarativeFormHandle {
    type Target = Callback<SubmitEvent>;

    fn deref(&self) -> &Self::Target {
        &self.onsubmit
    }
}

impl IntoEventCallback<SubmitEvent> for UseDeclarativeFormHandle {
    fn into_event_callback(self) -> Option<Callback<SubmitEvent>> {
        Some(self.onsubmit)
    }
}

impl IntoEventCallback<SubmitEvent> for &UseDeclarativeFormHandle {
    fn into_event_callback(self) -> Option<Callback<SubmitEvent>> {
        Some(self.onsubmit.clone())
    }
}

impl IntoPropValue<Callback<SubmitEvent>> for UseDeclarativeFormHandle {
    fn into_prop_value(self) -> Callback<SubmitEvent> {
        self.onsubmit
    }
}
