//! The one way in which a form of either kind is submitted.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures_channel::oneshot;
use serde_json::Value;
use yew::{UseForceUpdateHandle, platform::spawn_local};

use super::{
    feedback::Feedback,
    field::Fields,
    handler::Handler,
    names::{concerns, is_within, pointer},
    person::Person,
    privacy::Privacy,
    review::{Review, Source, faults, refusal},
    shape::Shape,
};
use crate::{Call, CallError, Outcome};

pub(super) struct Desk {
    pub feedback: Rc<Feedback>,
    pub person: Person,
    pub privacy: RefCell<Privacy>,
    /// That of the newest render on the page.
    handler: RefCell<Option<Handler>>,
    shape: RefCell<Option<Shape>>,
    jobs: RefCell<Vec<(u64, Job)>>,
    jobs_begun: Cell<u64>,
    /// The number of the newest submission, whose outcome is the one to show.
    newest: Cell<u64>,
    waiters: RefCell<Vec<oneshot::Sender<()>>>,
}

/// Work during which an agent must leave the controls alone.
#[derive(PartialEq)]
pub(super) enum Job {
    Submit { values: Value, by_agent: bool },
    Restore,
}

/// Ends a [`Job`] when it or a clone of it is dropped.
#[derive(Clone)]
pub(super) struct Working(Rc<Desk>, u64);

impl Drop for Working {
    fn drop(&mut self) {
        let Self(desk, number) = self;
        let place = desk.jobs.borrow().iter().position(|(other, _)| other == number);
        let Some(place) = place else { return };
        desk.jobs.borrow_mut().remove(place);
        desk.waiters.take();
        desk.feedback.redraw_soon();
    }
}

impl Desk {
    pub fn new(component: UseForceUpdateHandle) -> Rc<Self> {
        Rc::new(Self {
            feedback: Feedback::new(component),
            person: Person::default(),
            privacy: RefCell::default(),
            handler: RefCell::default(),
            shape: RefCell::default(),
            jobs: RefCell::default(),
            jobs_begun: Cell::new(0),
            newest: Cell::new(0),
            waiters: RefCell::default(),
        })
    }

    pub fn commit(&self, handler: Handler) {
        let input = handler.input;
        if self.handler.replace(Some(handler)).is_some_and(|old| old.input != input) {
            self.shape.take();
        }
        self.feedback.rendered();
    }

    /// The handler can hold the form's handle, and so this.
    pub fn close(&self) {
        self.handler.take();
    }

    pub fn handler(&self) -> Result<Handler, CallError> {
        self.handler.borrow().clone().ok_or(CallError::Gone)
    }

    pub fn shape(&self, handler: &Handler) -> Shape {
        self.shape.borrow_mut().get_or_insert_with(|| handler.shape()).clone()
    }

    pub async fn review(
        &self,
        handler: &Handler,
        fields: Fields,
        sent: Option<&Value>,
    ) -> Result<Review, CallError> {
        self.privacy.borrow_mut().learn(&fields);
        Review::of(fields, self.shape(handler), handler, sent).await
    }

    pub fn begin(self: &Rc<Self>, job: Job) -> Working {
        self.jobs_begun.set(self.jobs_begun.get() + 1);
        self.jobs.borrow_mut().push((self.jobs_begun.get(), job));
        Working(self.clone(), self.jobs_begun.get())
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.borrow().is_empty()
    }

    pub fn is_submitting(&self) -> bool {
        self.jobs.borrow().iter().any(|(_, job)| *job != Job::Restore)
    }

    fn is_at(&self, job: &Job) -> bool {
        self.jobs.borrow().iter().any(|(_, other)| other == job)
    }

    pub async fn job_ended(&self) {
        let (waiter, ended) = oneshot::channel();
        self.waiters.borrow_mut().push(waiter);
        let _ = ended.await;
    }

    /// Gives the outcome as an agent may hear of it, or nothing if the person has already
    /// submitted just this, and it is under way.
    pub async fn submit_for_person(
        self: &Rc<Self>,
        handler: &Handler,
        fields: Fields,
    ) -> Option<Outcome> {
        self.person.type_in(None);
        let review = match self.review(handler, fields, None).await {
            Ok(review) => review,
            Err(error) => {
                self.feedback.set(Some(Err(error.clone())), Vec::new());
                self.feedback.redraw_soon();
                return Some(Err(error));
            }
        };
        let job = |by_agent| Job::Submit { values: review.values.clone(), by_agent };
        // An agent's submission of the same values stands for the person's, unless it fails.
        while self.is_at(&job(true)) {
            self.job_ended().await;
            if !self.is_at(&job(true)) && matches!(*self.feedback.outcome.borrow(), Some(Ok(_))) {
                return None;
            }
        }
        if self.is_at(&job(false)) {
            return None;
        }
        let outcome = match review.refusal() {
            Some(error) => {
                self.newest.set(0);
                self.feedback.set(Some(Err(error)), review.for_people());
                Err(self.refusal_for_agent(&review))
            }
            None => self.run(handler, &review, None).await,
        };
        if outcome.is_err() {
            let (feedback, fields) = (self.feedback.clone(), review.fields);
            spawn_local(async move {
                feedback.redraw().await;
                feedback.point_out(&fields);
            });
        }
        Some(outcome)
    }

    /// A refusal is the agent's alone to hear of.
    pub async fn submit_for_agent(
        self: &Rc<Self>,
        handler: &Handler,
        review: &Review,
        call: &Call,
    ) -> Outcome {
        if !review.faults.is_empty() {
            return Err(self.refusal_for_agent(review));
        }
        self.run(handler, review, Some(call)).await
    }

    /// Shows the person why an agent's call, which they have submitted, has failed.
    pub async fn show_refusal(&self, error: &CallError, fields: Fields) {
        let Ok(handler) = self.handler() else { return };
        let Ok(review) = self.review(&handler, fields, None).await else { return };
        let mut found = review.for_people();
        if found.is_empty() {
            found.extend(faults(Source::Handler, error.to_tool_error().issues()));
        }
        self.feedback.set(Some(Err(error.clone())), found);
        self.feedback.redraw().await;
        self.feedback.point_out(&review.fields);
    }

    fn refusal_for_agent(&self, review: &Review) -> CallError {
        refusal(self.privacy.borrow().issues(&review.faults, &review.fields))
    }

    async fn run(
        self: &Rc<Self>,
        handler: &Handler,
        review: &Review,
        agent: Option<&Call>,
    ) -> Outcome {
        let working =
            self.begin(Job::Submit { values: review.values.clone(), by_agent: agent.is_some() });
        self.newest.set(working.1);
        if let Some(call) = agent {
            // A panic leaves this future undropped, but the call always lets go of its rollbacks.
            let working = working.clone();
            call.on_cancel(move || drop(working));
        }
        let earlier = (self.feedback.outcome.take(), self.feedback.faults.take());
        self.feedback.redraw_soon();
        let outcome = handler.submit(&review.shape, &review.values, agent).await;
        if self.newest.get() == working.1 {
            match &outcome {
                Err(CallError::InvalidArguments(_)) if agent.is_some() => {
                    self.feedback.set(earlier.0, earlier.1)
                }
                Err(error) => {
                    let issues = error.to_tool_error().issues();
                    self.feedback
                        .set(Some(outcome.clone()), faults(Source::Handler, issues).collect());
                }
                Ok(_) => self.feedback.set(Some(outcome.clone()), Vec::new()),
            }
        }
        drop(working);
        if outcome.is_ok() {
            self.feedback.render();
        }
        self.privacy.borrow().conceal(outcome, &review.fields)
    }

    /// Takes away the faults that an edit of this field has mended, and adds none to other fields.
    pub async fn mend(&self, edited: &str) -> Option<()> {
        self.feedback.faults.borrow().first()?;
        let (fields, handler) = (Fields::read(&self.feedback.form()?, None), self.handler().ok()?);
        let review = self.review(&handler, fields, None).await.ok()?;
        let old = self.feedback.faults.borrow().clone();
        let mut new = review.for_people();
        new.retain(|fault| old.iter().any(|known| known.issue.path == fault.issue.path));
        // These cannot be asked again now, so they stand until their own field changes.
        let standing = old.iter().filter(|fault| {
            let path = &fault.issue.path;
            (fault.source == Source::Handler
                || fault.source == Source::Rule && !review.has_run_rules())
                && !concerns(path, edited)
                && !is_within(&pointer(edited), path)
        });
        new.extend(standing.cloned());
        if new != old {
            if new.is_empty() {
                self.feedback.outcome.take();
            }
            self.feedback.faults.replace(new);
            self.feedback.redraw().await;
        }
        Some(())
    }
}
