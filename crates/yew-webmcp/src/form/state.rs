//! A typed form's waiting draft, and the person's answers to it.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use futures_channel::oneshot;
use js_sys::Date;
use web_sys::{Event, HtmlFormElement};
use yew::platform::spawn_local;

use super::{
    desk::{Desk, Job},
    draft::{Audience, Draft, End, open_values},
    field::{Field, Fields, Snapshot},
    fill::Filler,
    listeners::submitted_fields,
    person::Mark,
};
use crate::{CallError, barrier::renders_done};

pub(super) struct FormState {
    pub desk: Rc<Desk>,
    /// That of the form's tool.
    pub name: RefCell<String>,
    pub draft: RefCell<Option<Draft>>,
    pub calls: Cell<u64>,
    /// How often the person has submitted or reset the form.
    pub answers: Cell<u64>,
    /// When the person last discarded a draft.
    discarded: Cell<f64>,
    /// The call that is filling the form.
    pub filling: Cell<Option<u64>>,
    /// Is told when a fill has ended, since it may have changed other fields' options.
    pub on_filled: RefCell<Option<Box<dyn Fn()>>>,
}

thread_local!(static DRAFTED: RefCell<Vec<Weak<FormState>>> = const { RefCell::new(Vec::new()) });

/// The typed forms in which an agent's values wait for the person, the newest last.
pub fn waiting_forms() -> Vec<HtmlFormElement> {
    let drafted = DRAFTED.with_borrow(Vec::clone).into_iter().filter_map(|state| state.upgrade());
    drafted.filter(|state| state.is_waiting()).filter_map(|it| it.desk.feedback.form()).collect()
}

impl FormState {
    pub fn new(desk: Rc<Desk>) -> Rc<Self> {
        Rc::new(Self {
            desk,
            name: RefCell::default(),
            draft: RefCell::default(),
            calls: Cell::new(0),
            answers: Cell::new(0),
            discarded: Cell::new(0.0),
            filling: Cell::new(None),
            on_filled: RefCell::default(),
        })
    }

    pub fn is_waiting(&self) -> bool {
        self.draft.borrow().is_some()
    }

    pub fn is_filling(&self) -> bool {
        self.filling.get().is_some()
    }

    /// The form is gone from the page.
    pub fn leave(&self) {
        if let Some(draft) = self.draft.take() {
            draft.end(End::Left);
            self.desk.feedback.render();
        }
    }

    /// Whether this is the second half of a double click, and the draft came after the first.
    fn is_unread(&self) -> bool {
        self.draft
            .borrow()
            .as_ref()
            .is_some_and(|draft| self.desk.person.repeats_press_from(draft.time))
            || self.is_filling() && self.desk.person.repeats_press_from(Date::now())
    }

    pub fn submit(self: &Rc<Self>, form: HtmlFormElement, event: &Event) {
        event.prevent_default();
        let (Ok(handler), false) = (self.desk.handler(), self.is_unread()) else { return };
        self.answers.set(self.answers.get() + 1);
        // Taken now, so that the agent gets its answer even if submitting removes the form.
        let (state, fields, draft) =
            (self.clone(), submitted_fields(&form, event), self.draft.take());
        spawn_local(async move {
            let desk = &state.desk;
            desk.privacy.borrow_mut().learn(&fields);
            let values = draft
                .as_ref()
                .map(|_| open_values(&fields, &desk.shape(&handler), &desk.privacy.borrow()));
            let outcome = desk.submit_for_person(&handler, fields).await;
            let (Some(draft), Some(values)) = (draft, values) else { return };
            let can_retry = form.is_connected() && !draft.is_abandoned() && !state.is_waiting();
            match outcome {
                Some(Err(CallError::InvalidArguments(_))) | None if can_retry => state.show(draft),
                Some(Err(_)) if can_retry && matches!(draft.audience, Audience::Ledger(..)) => {
                    state.show(draft)
                }
                Some(outcome) => {
                    let changes = draft.changes(values);
                    draft.end(End::Submitted(outcome, changes));
                }
                None => draft.end(End::Left),
            }
        });
    }

    pub fn hold(self: &Rc<Self>, draft: Draft) {
        let own = Rc::downgrade(self);
        DRAFTED.with_borrow_mut(|all| {
            all.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&own));
            all.push(own);
        });
        self.draft.replace(Some(draft));
    }

    fn show(self: &Rc<Self>, draft: Draft) {
        self.hold(draft);
        self.desk.feedback.redraw_soon();
    }

    /// With a draft waiting, a reset takes out only that.
    pub fn reset(self: &Rc<Self>, form: HtmlFormElement, event: &Event) {
        // The second half of a double click would clear the text that the first has brought back.
        if self.is_unread() || self.desk.person.repeats_press_from(self.discarded.get()) {
            return event.prevent_default();
        }
        self.answers.set(self.answers.get() + 1);
        self.desk.feedback.set(None, Vec::new());
        let Some(draft) = self.draft.take() else { return self.desk.feedback.render() };
        event.prevent_default();
        self.discarded.set(Date::now());
        let goal = draft.undone(Fields::read(&form, None).snapshot(), None);
        let restored = self.restore(form, goal, self.desk.person.mark());
        spawn_local(async move {
            restored.await;
            draft.end(End::Discarded);
        });
    }

    /// Brings back `goal`, except in the fields that the person has edited since `mark`.
    pub fn restore(
        self: &Rc<Self>,
        form: HtmlFormElement,
        goal: Snapshot,
        mark: Mark,
    ) -> impl Future<Output = ()> + use<> {
        let (state, working, answers) =
            (self.clone(), self.desk.begin(Job::Restore), self.answers.get());
        let (done, ended) = oneshot::channel::<()>();
        // A task of its own, so that a cancellation cannot leave it half done.
        spawn_local(async move {
            renders_done().await;
            let may_write = |field: &Field| {
                state.answers.get() == answers && !state.desk.person.has_edited(&field.name, mark)
            };
            Filler { form: &form, may_write: &may_write, before: &RefCell::default() }
                .undo(&goal)
                .await;
            drop(working);
            state.desk.feedback.redraw().await;
            drop(done);
        });
        async { _ = ended.await }
    }
}
