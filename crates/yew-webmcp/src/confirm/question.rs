//! A request in words.

use yew::{html::ImplicitClone, prelude::*};

/// What [`ConfirmDialog`](crate::ConfirmDialog) shows.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Question {
    pub(super) title: AttrValue,
    pub(super) details: Html,
    pub(super) approve_label: AttrValue,
    pub(super) decline_label: AttrValue,
}

impl Question {
    /// A question with the buttons "Cancel" and "Approve".
    pub fn new(title: impl Into<AttrValue>) -> Self {
        Self {
            title: title.into(),
            details: Html::default(),
            approve_label: "Approve".into(),
            decline_label: "Cancel".into(),
        }
    }

    /// Shows exactly what would be approved. A string stays text.
    pub fn details(self, details: impl Into<Html>) -> Self {
        Self { details: details.into(), ..self }
    }

    /// The label of the button that says yes.
    pub fn approve_label(self, label: impl Into<AttrValue>) -> Self {
        Self { approve_label: label.into(), ..self }
    }

    /// The label of the button that says no.
    pub fn decline_label(self, label: impl Into<AttrValue>) -> Self {
        Self { decline_label: label.into(), ..self }
    }
}

impl ImplicitClone for Question {}
