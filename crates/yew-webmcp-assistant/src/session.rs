//! The state that a component shares with its running task.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use serde_json::Value;
use yew::{
    functional::UseForceUpdateHandle,
    platform::{spawn_local, time::sleep},
};
use yew_webmcp::{ToolInfo, UseConfirmHandle};

use crate::{Options, conversation::Conversation, model::AnyModel};

/// A call that waits for the person's approval.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approval {
    /// The tool that would run.
    pub tool: ToolInfo,
    /// The object that it would be sent.
    pub arguments: Value,
}

pub struct Session {
    conversation: RefCell<Rc<Conversation>>,
    setup: RefCell<(Rc<dyn AnyModel>, Options)>,
    pub confirm: UseConfirmHandle<Approval>,
    component: UseForceUpdateHandle,
    is_render_due: Cell<bool>,
}

impl Session {
    pub fn new(
        setup: (Rc<dyn AnyModel>, Options),
        confirm: UseConfirmHandle<Approval>,
        component: UseForceUpdateHandle,
    ) -> Self {
        let (conversation, is_render_due) = Default::default();
        Self { conversation, setup: setup.into(), confirm, component, is_render_due }
    }

    pub fn set_up(&self, setup: (Rc<dyn AnyModel>, Options)) {
        *self.setup.borrow_mut() = setup;
    }

    pub fn model(&self) -> Rc<dyn AnyModel> {
        self.setup.borrow().0.clone()
    }

    pub fn options(&self) -> Options {
        self.setup.borrow().1.clone()
    }

    pub fn conversation(&self) -> Rc<Conversation> {
        self.conversation.borrow().clone()
    }

    pub fn change(&self, change: impl FnOnce(&mut Conversation)) {
        change(Rc::make_mut(&mut self.conversation.borrow_mut()));
        self.component.force_update();
    }

    /// Adds streamed text. A render costs as much as the answer is long, so renders thin out as it
    /// grows: one for each piece would take quadratic time.
    pub fn write(self: &Rc<Self>, text: &str) {
        let bytes = Rc::make_mut(&mut self.conversation.borrow_mut()).write(text);
        if !self.is_render_due.replace(true) {
            let session = self.clone();
            spawn_local(async move {
                sleep(Duration::from_millis(30) + Duration::from_micros(bytes as u64 * 2)).await;
                session.is_render_due.set(false);
                session.component.force_update();
            });
        }
    }
}
