//! The owner's side of a claim.

use std::rc::Rc;

use serde::Serialize;

use super::{Change, Claim, Renderer, Target, ToolStatus, discovery, names, settle};
use crate::{Call, Outcome, PendingCall, Tool, host, run, tool::arguments_json};

/// Keeps a tool registered, until it is dropped. Outside a browser it does nothing.
#[must_use = "dropping this unregisters the tool"]
pub struct Registration {
    claim: Rc<Claim>,
}

/// A live view of a [`Registration`] that does not keep it alive.
#[derive(Clone)]
pub struct ToolState(Rc<Claim>);

impl Registration {
    /// A registration with no tool yet. Nothing reaches the browser before [`set`](Self::set).
    pub fn new(renderer: Renderer) -> Self {
        settle::set_renderer(renderer);
        Self { claim: Rc::default() }
    }

    /// One whose tool takes no name and is never offered. Only [`ToolState::call`] reaches it.
    pub fn unlisted(renderer: Renderer) -> Self {
        settle::set_renderer(renderer);
        Self { claim: Rc::new(Claim { unlisted: true, ..Claim::default() }) }
    }

    /// Replaces the tool. Unless something that agents see has changed, only the handler is swapped.
    pub fn set(&self, tool: Tool) {
        let old = self.claim.tool.replace(Some(tool.clone()));
        let unchanged = |old: &Tool| {
            old.enabled == tool.enabled && old.parts.definition == tool.parts.definition
        };
        if !old.as_ref().is_some_and(unchanged) && host::in_browser() {
            self.redefine(old.as_ref(), &tool);
        }
    }

    fn redefine(&self, old: Option<&Tool>, tool: &Tool) {
        let (claim, definition) = (&self.claim, &tool.parts.definition);
        let checked = tool.enabled.then(|| definition.check());
        let schema = checked.clone().and_then(Result::ok);
        let stays = schema.is_some()
            && claim.wants_name()
            && old.is_some_and(|old| {
                old.name() == tool.name()
                    && old.parts.definition.exposed_to == definition.exposed_to
            });
        claim.schema.replace(schema);
        claim.revision.set(claim.revision.get().wrapping_add(1));
        if !stays {
            claim.end_tenure();
        }
        if claim.unlisted {
            return;
        }
        if stays {
            names::touch(&definition.name);
        } else {
            if let Some(old) = old {
                names::leave(&old.parts.definition.name, claim);
            }
            names::join(&definition.name, claim);
        }
        claim.set_status(match checked {
            None => ToolStatus::Disabled,
            Some(Err(reason)) => ToolStatus::Failed(reason),
            Some(Ok(_)) if discovery::host().is_some() => ToolStatus::Registering,
            Some(Ok(_)) => ToolStatus::Unsupported,
        });
    }

    /// Calls `listener` after each change to the state.
    pub fn on_change(&self, listener: impl Fn(Change) + 'static) {
        self.claim.listener.replace(Some(Rc::new(listener)));
    }

    /// The status and the calls.
    pub fn state(&self) -> ToolState {
        ToolState(self.claim.clone())
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let claim = &self.claim;
        claim.listener.take();
        claim.schema.take();
        claim.end_tenure();
        claim.status.replace(ToolStatus::Disabled);
        if let Some(tool) = claim.tool.take().filter(|_| !claim.unlisted && host::in_browser()) {
            names::leave(&tool.parts.definition.name, claim);
        }
        for call in claim.dependants.take() {
            call.cancel();
        }
    }
}

impl PartialEq for ToolState {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl ToolState {
    /// Whether agents can see the tool.
    pub fn status(&self) -> ToolStatus {
        self.0.shown_status()
    }

    /// How many calls have started and not ended.
    pub fn running(&self) -> usize {
        self.0.running.get()
    }

    /// How the latest call ended.
    pub fn last_outcome(&self) -> Option<Outcome> {
        self.0.last_outcome.borrow().clone()
    }

    /// Calls the tool by the same path as an agent, but not through the browser.
    pub fn call(&self, arguments: impl Serialize) -> PendingCall {
        PendingCall::local(Some(Target::new(&self.0)), arguments_json(&arguments))
    }

    /// The same, as the last step of `call`: the two are cancelled together and commit together.
    pub async fn call_within(&self, call: &Call, arguments: impl Serialize) -> Outcome {
        run::start(Target::new(&self.0), arguments_json(&arguments)?, call.clone()).await
    }
}
