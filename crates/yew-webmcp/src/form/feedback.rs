//! What the person is shown of a form's submissions.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

use web_sys::HtmlFormElement;
use yew::{AttrValue, NodeRef, UseForceUpdateHandle, platform::spawn_local};

use super::{
    control::{Control, invoke},
    field::{Fields, controls},
    kept::Kept,
    names::{concerns, pointer},
    review::Fault,
};
use crate::{CallError, Outcome, barrier::renders_done};

pub(super) struct Feedback {
    /// A typed form has a `ref`, and a declarative one is known from its first submission.
    pub node: NodeRef,
    pub submitted: RefCell<Option<HtmlFormElement>>,
    pub version: Cell<u32>,
    pub outcome: RefCell<Option<Outcome>>,
    pub faults: RefCell<Vec<Fault>>,
    /// The names whose errors the app draws. The empty name stands for the form as a whole.
    drawn: RefCell<BTreeSet<String>>,
    /// The control that carries the browser's own bubble.
    bubble: RefCell<Option<Control>>,
    kept: Cell<Option<Kept>>,
    component: UseForceUpdateHandle,
}

fn joined<'a>(messages: impl Iterator<Item = &'a str>) -> Option<AttrValue> {
    let mut all = Vec::new();
    for message in messages {
        if !all.contains(&message) {
            all.push(message);
        }
    }
    (!all.is_empty()).then(|| all.join(" ").into())
}

impl Feedback {
    pub fn new(component: UseForceUpdateHandle) -> Rc<Self> {
        Rc::new(Self {
            node: NodeRef::default(),
            submitted: RefCell::default(),
            version: Cell::new(0),
            outcome: RefCell::default(),
            faults: RefCell::default(),
            drawn: RefCell::default(),
            bubble: RefCell::default(),
            kept: Cell::new(None),
            component,
        })
    }

    pub fn form(&self) -> Option<HtmlFormElement> {
        self.node.cast().or_else(|| self.submitted.borrow().clone())
    }

    pub fn set(&self, outcome: Option<Outcome>, faults: Vec<Fault>) {
        self.outcome.replace(outcome);
        self.faults.replace(faults);
    }

    /// Notes that the app draws what there is to say of this name.
    pub fn draws(&self, name: &str) {
        if !self.drawn.borrow().contains(name) {
            self.drawn.borrow_mut().insert(name.into());
        }
    }

    pub fn error(&self, name: &str) -> Option<AttrValue> {
        let faults = self.faults.borrow();
        let own = faults.iter().filter(|fault| concerns(&fault.issue.path, name));
        joined(own.map(|fault| fault.issue.message.as_str()))
    }

    /// The failure or the faults that belong to no control.
    pub fn form_error(&self) -> Option<AttrValue> {
        let failure = match self.outcome.borrow().as_ref()?.as_ref().err()? {
            CallError::InvalidArguments(_) => None,
            CallError::Tool(error) => Some(error.message().to_owned()),
            _ => Some("The form could not be sent. Try again.".into()),
        };
        let inputs =
            self.form().iter().flat_map(controls).filter(Control::is_input).collect::<Vec<_>>();
        let names: Vec<_> = inputs.iter().map(Control::name).collect();
        let faults = self.faults.borrow();
        let loose =
            faults.iter().filter(|f| !names.iter().any(|name| concerns(&f.issue.path, name)));
        joined(
            failure.as_deref().into_iter().chain(loose.map(|fault| fault.issue.message.as_str())),
        )
    }

    /// Renders the component, which sets each input that has a `value` back to it.
    pub fn render(&self) {
        self.let_go();
        self.version.set(self.version.get().wrapping_add(1));
        self.component.force_update();
    }

    /// Renders the component, and leaves the controls as they are.
    pub async fn redraw(&self) {
        // What the app itself changes must not be taken back, so that comes first.
        renders_done().await;
        self.render();
        self.kept.set(self.form().as_ref().map(Kept::of));
        let version = self.version.get();
        renders_done().await;
        if self.version.get() == version {
            self.let_go();
        }
    }

    pub fn redraw_soon(self: &Rc<Self>) {
        let feedback = self.clone();
        spawn_local(async move { feedback.redraw().await });
    }

    /// The component has rendered, and its own effects are still to come.
    pub fn rendered(&self) {
        if let (Some(kept), Some(form)) = (self.kept.take(), self.form()) {
            kept.put_back(&form);
        }
    }

    /// What was kept is out of date.
    pub fn let_go(&self) {
        self.kept.take();
    }

    /// Has the browser point out the first error that the app does not draw.
    pub fn point_out(&self, fields: &Fields) {
        let drawn = self.drawn.borrow().clone();
        let mut controls =
            fields.iter().flat_map(|field| &field.controls).filter(|c| c.is_editable());
        let first = controls.clone().next();
        let of_field = |control: &Control| {
            let name = control.name();
            let is_drawn = drawn.iter().any(|outer| concerns(&pointer(&name), outer));
            Some((control.clone(), self.error(&name).filter(|_| !is_drawn)?))
        };
        let of_form = || Some((first?.clone(), self.form_error().filter(|_| !drawn.contains(""))?));
        if let Some((control, message)) = controls.find_map(of_field).or_else(of_form) {
            self.drop_bubble();
            // The browser's or the app's own objection is not ours to overwrite, or to clear.
            if control.objection().is_none() {
                invoke(&control.element, "setCustomValidity", &[&message.as_str().into()]);
                invoke(&control.element, "reportValidity", &[]);
                self.bubble.replace(Some(control));
            }
        }
    }

    /// While the bubble is there, the browser would not submit the form.
    pub fn drop_bubble(&self) {
        if let Some(control) = self.bubble.take() {
            invoke(&control.element, "setCustomValidity", &[&"".into()]);
        }
    }
}
