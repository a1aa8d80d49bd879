//! An agent's call of a typed form: fill, compare, and then submit, draft or take back.

use std::{
    cell::{Cell, RefCell},
    pin::pin,
    rc::Rc,
    time::Duration,
};

use futures_channel::oneshot;
use futures_util::future::{Either, select};
use js_sys::Date;
use serde_json::Value;
use web_sys::{HtmlElement, HtmlFormElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::platform::time::sleep;

use super::{
    control::Kind,
    draft::{Audience, Draft, End, open_values},
    field::{Field, Fields, Goal, Snapshot, controls},
    fill::{Filler, mismatches},
    ledger::Ledger,
    names::{is_within, lookup, pointer},
    person::Mark,
    review::{Fault, Review, Source, faults, refusal},
    state::FormState,
};
use crate::{Call, CallError, Issue, Outcome, Reply, ToolError, out_of_turn};

/// How long a call waits for a submission that is under way.
const PATIENCE: Duration = Duration::from_secs(10);
const TYPING: &str = "The person is typing in this field. Try again when they have finished.";

/// What follows once an agent has filled a form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Submit,
    Wait,
    Draft,
}

/// One call's changes to the controls, until they are submitted, drafted or taken back.
struct Attempt {
    call: u64,
    form: HtmlFormElement,
    before: RefCell<Snapshot>,
    mark: Mark,
    answers: u64,
    is_settled: Cell<bool>,
}

fn failure(message: &str) -> CallError {
    CallError::Tool(ToolError::new(message))
}

/// The button that `sent` names, or else the one that Enter would press.
fn submitter(form: &HtmlFormElement, sent: &Value) -> Option<HtmlElement> {
    let fields = Fields::read(form, None);
    let named = fields.iter().find_map(|field| field.button_for(lookup(sent, &field.name)?));
    let first = || controls(form).into_iter().find(|control| control.kind == Kind::Submit);
    let default = || first().filter(|button| lookup(sent, &button.name()).is_none());
    named.cloned().or_else(default).map(|button| button.element)
}

impl FormState {
    /// Takes back what a refused or cancelled call has entered.
    fn take_back(self: &Rc<Self>, attempt: &Attempt) -> Option<impl Future<Output = ()> + use<>> {
        self.filling.set(self.filling.get().filter(|&call| call != attempt.call));
        let form = attempt.form.clone();
        if let Some(draft) = self.draft.borrow_mut().take_if(|draft| draft.call == attempt.call) {
            let goal = draft.undone(Fields::read(&form, None).snapshot(), Some(&self.desk.person));
            draft.end(End::Cancelled);
            // A later call that is filling the form has taken the draft out already.
            return (!self.is_filling()).then(|| self.restore(form, goal, self.desk.person.mark()));
        }
        // What the person has submitted meanwhile is theirs.
        let is_ours = !attempt.is_settled.replace(true) && self.answers.get() == attempt.answers;
        is_ours.then(|| self.restore(form, attempt.before.take(), attempt.mark))
    }

    pub async fn call(self: &Rc<Self>, mode: Mode, sent: Value, call: &Call) -> Outcome {
        let desk = &self.desk;
        let mut deadline = pin!(async { sleep(PATIENCE).await });
        while desk.is_busy() {
            if let Either::Right(_) =
                out_of_turn(select(pin!(desk.job_ended()), &mut deadline)).await
            {
                return Err(failure(
                    "The form is still being submitted, so nothing was done. Try again soon.",
                ));
            }
        }
        let absent = || failure("The form is not on the page now, so nothing was done.");
        let form = desk.feedback.form().filter(|form| form.is_connected()).ok_or_else(absent)?;
        desk.feedback.drop_bubble();
        self.calls.set(self.calls.get() + 1);
        let attempt = Rc::new(Attempt {
            call: self.calls.get(),
            before: RefCell::new(Fields::read(&form, None).snapshot()),
            form,
            mark: desk.person.mark(),
            answers: self.answers.get(),
            is_settled: Cell::new(false),
        });
        let (state, cancelled) = (self.clone(), attempt.clone());
        call.on_cancel(move || drop(state.take_back(&cancelled)));

        let outcome = self.carry_out(&attempt, mode, &sent, call).await;
        match outcome.is_err().then(|| self.take_back(&attempt)).flatten() {
            Some(restored) => restored.await,
            None => desk.feedback.redraw().await,
        }
        outcome
    }

    async fn carry_out(
        self: &Rc<Self>,
        attempt: &Attempt,
        mode: Mode,
        sent: &Value,
        call: &Call,
    ) -> Outcome {
        let desk = &self.desk;
        let (fields, before) = self.fill(attempt, sent).await?;
        // Filling has rendered, so this is the handler that has seen the values.
        let handler = desk.handler()?;
        let review = desk.review(&handler, fields, Some(sent)).await?;
        if mode == Mode::Submit {
            let outcome = desk.submit_for_agent(&handler, &review, call).await;
            attempt.is_settled.set(outcome.is_ok());
            if let Some(earlier) = self.draft.borrow_mut().take_if(|_| outcome.is_ok()) {
                earlier.end(End::Replaced);
            }
            return outcome;
        }

        self.refuse_own_faults(&review, sent)?;
        let (waiter, answer) = oneshot::channel();
        let draft = Draft {
            call: attempt.call,
            before,
            after: review.fields.snapshot(),
            values: open_values(&review.fields, &review.shape, &desk.privacy.borrow()),
            mark: desk.person.mark(),
            time: Date::now(),
            audience: match mode {
                Mode::Draft => Audience::Ledger(Ledger::open(), self.name.borrow().clone()),
                _ => Audience::Call(waiter),
            },
        };
        attempt.is_settled.set(true);
        if let Some(earlier) = self.draft.take() {
            earlier.end(End::Replaced);
        }
        let reply = draft.announce();
        self.hold(draft);
        desk.feedback.set(None, Vec::new());
        desk.feedback.redraw().await;
        if desk.person.typing_in().is_none() {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            attempt.form.scroll_into_view_with_scroll_into_view_options(&options);
        }
        match mode {
            Mode::Draft => Reply::new(&reply).map_err(CallError::Tool),
            _ => out_of_turn(answer).await.unwrap_or(Err(CallError::Cancelled)),
        }
    }

    /// Enters `sent` in place of any earlier draft. It gives the form as it would be submitted,
    /// and as it was without either.
    async fn fill(&self, attempt: &Attempt, sent: &Value) -> Result<(Fields, Snapshot), CallError> {
        let (Attempt { form, mark, .. }, desk) = (attempt, &self.desk);
        let fields = Fields::read(form, None);
        let typing = desk.person.typing_in();
        let typed_in = fields.iter().find(|field| {
            field
                .controls
                .iter()
                .any(|c| typing.as_ref().is_some_and(|typing| typing.element == c.element))
        });
        if let Some(field) = typed_in
            && lookup(sent, &field.name).is_some_and(|value| !field.meets(Goal::Sent(value)))
        {
            return Err(refusal([Issue::new(pointer(&field.name), TYPING)]));
        }

        let is_free = |field: &Field| {
            self.answers.get() == attempt.answers && !desk.person.has_edited(&field.name, *mark)
        };
        let is_open = |field: &Field| {
            let mut privacy = desk.privacy.borrow_mut();
            privacy.passwords.extend(field.is_password().then(|| field.name.clone()));
            !privacy.is_private(&pointer(&field.name))
        };
        self.filling.set(Some(attempt.call));
        let undone = self
            .draft
            .borrow()
            .as_ref()
            .map(|draft| draft.undone(fields.snapshot(), Some(&desk.person)));
        if let Some(undone) = &undone {
            Filler { form, may_write: &is_free, before: &attempt.before }.undo(undone).await;
        }
        let before = undone.unwrap_or_else(|| fields.snapshot());
        let kept = typed_in.and_then(|field| before.get_key_value(&field.name));
        let kept = Snapshot::from_iter(kept.map(|(name, shown)| (name.clone(), shown.clone())));
        let may_write = |field: &Field| {
            is_free(field) && (lookup(sent, &field.name).is_none() || is_open(field))
        };
        Filler { form, may_write: &may_write, before: &attempt.before }.fill(sent, &kept).await;
        self.filling.set(None);
        self.on_filled.borrow().iter().for_each(|tell| tell());

        if self.answers.get() != attempt.answers {
            return Err(failure(
                "The person submitted or reset the form while it was being filled. Ask them what they want.",
            ));
        }
        if !form.is_connected() {
            return Err(failure(
                "The form left the page while it was being filled, so nothing was submitted.",
            ));
        }
        let fields = Fields::read(form, submitter(form, sent).as_ref());
        let mut issues = mismatches(sent, &fields, &desk.shape(&desk.handler()?));
        for field in fields.iter().filter(|field| desk.person.has_edited(&field.name, *mark)) {
            let path = pointer(&field.name);
            issues
                .iter_mut()
                .filter(|issue| issue.path == path)
                .for_each(|issue| issue.message = TYPING.into());
        }
        if !issues.is_empty() {
            desk.privacy.borrow_mut().learn(&fields);
            let faults: Vec<_> = faults(Source::Markup, issues).collect();
            return Err(refusal(desk.privacy.borrow().issues(&faults, &fields)));
        }
        let mut all = attempt.before.borrow().clone();
        all.extend(before);
        Ok((fields, all))
    }

    /// The agent hears at once of the faults in its own values. The rest is the person's to add.
    fn refuse_own_faults(&self, review: &Review, sent: &Value) -> Result<(), CallError> {
        let privacy = self.desk.privacy.borrow();
        let is_sent = |path: &str| {
            sent.pointer(path).is_some()
                || review
                    .fields
                    .iter()
                    .any(|f| is_within(path, &pointer(&f.name)) && lookup(sent, &f.name).is_some())
        };
        let is_own = |fault: &&Fault| {
            let path = &fault.issue.path;
            match privacy.replacement(fault, &review.fields) {
                Some(_) => privacy.is_secret(path) && is_sent(path),
                None => fault.source == Source::Rule || is_sent(path),
            }
        };
        let own: Vec<_> = review.faults.iter().filter(is_own).cloned().collect();
        if own.is_empty() { Ok(()) } else { Err(refusal(privacy.issues(&own, &review.fields))) }
    }
}
