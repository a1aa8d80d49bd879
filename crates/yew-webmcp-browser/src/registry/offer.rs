//! One registration with the host.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use implicit_clone::unsync::IString;
use web_sys::AbortController;

use super::{Claim, RegistrationError, Target, ToolStatus, discovery, names, settle};
use crate::{host::Host, spawn};

const NAME_TAKEN: ToolStatus = ToolStatus::Failed(RegistrationError::DuplicateName);

pub(crate) struct Offer {
    pub target: Target,
    name: IString,
    revision: u32,
    host: Host,
    controller: AbortController,
    answer: RefCell<ToolStatus>,
    /// Dropped when the host answers, or when its answer no longer matters.
    awaited: Cell<Option<settle::Awaited>>,
    /// How many times the host's list had changed when this was made.
    changes_seen: u32,
    holds: Cell<usize>,
}

impl Offer {
    pub(super) fn make(claim: &Rc<Claim>, host: &Host) -> Option<Rc<Self>> {
        let target = Target::new(claim);
        let (tool, schema) = target.current().ok()?;
        let controller = AbortController::new().ok()?;
        let answer = host.register(&tool.parts.definition, &schema, &controller);
        // Asking again for a name that the page's own script holds is not news.
        let retry = *claim.status.borrow() == NAME_TAKEN
            && names::offer(tool.name()).is_some_and(|old| old.is_for(claim));
        let offer = Rc::new(Self {
            target,
            name: tool.parts.definition.name.clone(),
            revision: claim.revision.get(),
            host: host.clone(),
            controller,
            answer: RefCell::new(if retry { NAME_TAKEN } else { ToolStatus::Registering }),
            awaited: Cell::new(Some(settle::Awaited::new())),
            changes_seen: discovery::changes(),
            holds: Cell::new(0),
        });
        let answered = offer.clone();
        spawn(Box::pin(async move { answered.receive(answer.await) }));
        Some(offer)
    }

    fn receive(&self, answer: Result<(), RegistrationError>) {
        let Some(_awaited) = self.awaited.take() else { return };
        let status = answer.map_or_else(ToolStatus::Failed, |()| ToolStatus::Registered);
        self.answer.replace(status.clone());
        if status == NAME_TAKEN {
            discovery::retry_on_change(&self.name);
            names::touch(&self.name);
        } else if self.is_for(&self.target.claim) && self.target.current().is_ok() {
            // Each answer comes in a task of its own, so a full sync for each would add up.
            self.target.claim.set_status(status);
            names::announce();
        }
    }

    fn is_for(&self, claim: &Rc<Claim>) -> bool {
        Rc::ptr_eq(claim, &self.target.claim) && claim.revision.get() == self.revision
    }

    fn is_answered(&self) -> bool {
        let awaited = self.awaited.take();
        let answered = awaited.is_none();
        self.awaited.set(awaited);
        answered
    }

    /// Whether to leave this registration as it is.
    pub(super) fn stands(&self, owner: Option<&Rc<Claim>>, host: Option<&Host>) -> bool {
        let may_be_free = self.is_answered()
            && *self.answer.borrow() == NAME_TAKEN
            && self.changes_seen != discovery::changes();
        self.holds.get() > 0
            || owner.is_some_and(|owner| self.is_for(owner))
                && host == Some(&self.host)
                && !may_be_free
    }

    pub(super) fn status_of(&self, claim: &Rc<Claim>) -> ToolStatus {
        if self.is_for(claim) { self.answer.borrow().clone() } else { ToolStatus::Registering }
    }

    pub(super) fn withdraw(&self) {
        let refused = self.is_answered() && matches!(*self.answer.borrow(), ToolStatus::Failed(_));
        self.awaited.take();
        if !refused {
            // Without a reason, the browser would build an exception and its stack trace.
            self.controller.abort_with_reason(&wasm_bindgen::JsValue::NULL);
        }
    }
}

/// Keeps a tool registered for as long as an older host needs it to deliver a result.
pub(crate) struct Hold(Rc<Offer>);

pub(crate) fn hold(offer: Rc<Offer>) -> Hold {
    offer.holds.set(offer.holds.get() + 1);
    Hold(offer)
}

impl Drop for Hold {
    fn drop(&mut self) {
        let offer = &self.0;
        offer.holds.set(offer.holds.get() - 1);
        // At once, so that the caller's next look at the list is already right.
        if !offer.stands(names::owner(&offer.name).as_ref(), discovery::host().as_ref()) {
            names::sync_name(&offer.name);
        }
    }
}
