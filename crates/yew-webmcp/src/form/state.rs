//! The one way in which a form is submitted, and the agent's and the person's steps to it.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures_channel::oneshot;
use serde_json::Value;
use web_sys::HtmlFormElement;
use yew::{NodeRef, UseForceUpdateHandle};

use super::{
    Form,
    controls::fields,
    fill::{Edit, fill, undo},
    issues_of,
    secrets::Secrets,
    values::Shape,
};
use crate::{Call, CallError, Issue, Outcome, Tool, ToolError, settled};

pub(super) struct FormState {
    pub node: NodeRef,
    pub shape: RefCell<Shape>,
    pub submitter: RefCell<Option<Tool>>,
    component: UseForceUpdateHandle,
    edits: RefCell<Vec<Edit>>,
    /// The agent's call that waits for the person.
    waiting: RefCell<Option<oneshot::Sender<Outcome>>>,
    pub submitting: Cell<usize>,
    pub outcome: RefCell<Option<Outcome>>,
    pub version: Cell<u32>,
}

fn refuse(issues: Vec<Issue>) -> Result<(), CallError> {
    if issues.is_empty() {
        Ok(())
    } else {
        Err(CallError::InvalidArguments(ToolError::invalid(issues)))
    }
}

/// What the browser's own validation has against the controls.
fn control_issues(element: &HtmlFormElement) -> Vec<Issue> {
    fields(element)
        .values()
        .filter(|_| !element.no_validate())
        .filter_map(|field| field.issue())
        .collect()
}

impl FormState {
    pub fn new(component: UseForceUpdateHandle) -> Self {
        Self {
            node: NodeRef::default(),
            shape: RefCell::default(),
            submitter: RefCell::default(),
            component,
            edits: RefCell::default(),
            waiting: RefCell::default(),
            submitting: Cell::new(0),
            outcome: RefCell::default(),
            version: Cell::new(0),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.borrow().as_ref().is_some_and(|agent| !agent.is_canceled())
    }

    fn show(&self, outcome: Option<Outcome>) {
        self.outcome.replace(outcome);
        self.changed();
    }

    fn changed(&self) {
        self.version.set(self.version.get().wrapping_add(1));
        self.component.force_update();
    }

    pub fn reset(&self) {
        self.stop_waiting();
        self.show(None);
    }

    /// Fails the agent's waiting call, since the form that it filled is gone.
    pub fn stop_waiting(&self) {
        self.edits.take();
        if self.waiting.take().is_some() {
            self.changed();
        }
    }

    fn values(&self, element: &HtmlFormElement) -> Value {
        self.shape.borrow().values(&fields(element))
    }

    /// `agent` is the call that submits, unless the person does.
    async fn submit(&self, element: &HtmlFormElement, agent: Option<&Call>) -> Outcome {
        struct Submitting<'a>(&'a FormState);
        impl Drop for Submitting<'_> {
            fn drop(&mut self) {
                self.0.submitting.set(self.0.submitting.get() - 1);
                self.0.changed();
            }
        }

        let submitter = self.submitter.borrow().clone().ok_or(CallError::Gone)?;
        self.submitting.set(self.submitting.get() + 1);
        let _submitting = Submitting(self);
        self.show(None);
        let outcome = match (refuse(control_issues(element)), agent) {
            (Ok(()), Some(call)) => submitter.call_within(call, self.values(element)).await,
            (Ok(()), None) => submitter.call(self.values(element)).await,
            (Err(refusal), _) => Err(refusal),
        };
        self.show(Some(outcome.clone()));
        outcome
    }

    pub async fn submit_for_person(&self, element: &HtmlFormElement) {
        if self.submitting.get() > 0 {
            return;
        }
        // Taken now, so that the agent gets its answer even if submitting removes the form.
        let (agent, edits) = (self.waiting.take(), self.edits.take());
        let outcome = self.submit(element, None).await;
        self.edits.borrow_mut().extend(edits);
        match agent {
            Some(agent) if issues_of(&outcome).is_empty() || !element.is_connected() => {
                drop(agent.send(outcome))
            }
            Some(agent) => drop(self.waiting.replace(Some(agent))),
            None => {}
        }
    }

    pub async fn submit_for_agent(
        self: &Rc<Self>,
        form: &Form,
        arguments: Value,
        call: &Call,
    ) -> Outcome {
        let element: HtmlFormElement = self.node.cast().ok_or(CallError::Gone)?;
        // What an earlier call left behind must not ride along with this one.
        undo(&element, self.edits.take());
        settled().await;
        let (state, filled) = (self.clone(), element.clone());
        call.on_cancel(move || {
            undo(&filled, state.edits.take());
            state.changed();
        });
        let unfit =
            fill(&element, arguments, &form.private, |edit| self.edits.borrow_mut().push(edit))
                .await;
        if let Err(refusal) = refuse(unfit) {
            undo(&element, self.edits.take());
            return Err(refusal);
        }
        let secrets = Secrets::of(&fields(&element), &form.private);
        if !form.waits_for_person {
            return secrets.conceal(self.submit(&element, Some(call)).await);
        }

        // The agent hears at once of the faults in its own values. The rest is the person's to add.
        let mut issues = secrets.open_issues(&refuse(control_issues(&element)).err());
        issues.extend(secrets.open_issues(&form.check.call(self.values(&element)).await.err()));
        if let Err(refusal) = refuse(issues) {
            self.show(Some(Err(refusal.clone())));
            return Err(refusal);
        }
        if !element.is_connected() {
            return Err(CallError::Gone);
        }
        let (agent, answer) = oneshot::channel();
        self.waiting.replace(Some(agent));
        self.show(None);
        let abandoned = || {
            Err(CallError::Tool(ToolError::new("The person left the form without submitting it.")))
        };
        secrets.conceal(answer.await.unwrap_or_else(|_| abandoned()))
    }
}
