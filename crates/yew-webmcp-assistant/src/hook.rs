//! The assistant without a face.

use std::{cell::Cell, error::Error, fmt, rc::Rc};

use futures_util::future::{AbortHandle, abortable};
use yew::{platform::spawn_local, prelude::*};
use yew_webmcp::{Prompt, use_confirm};

use crate::{
    Options,
    conversation::{Conversation, Message, Status},
    model::{AnyModel, Model},
    run::run,
    session::{Approval, Session},
};

/// Holds a conversation in which `model` uses the page's tools.
///
/// Unmounting stops it, so call it above the routes that its tools lead to. On a server the
/// conversation is empty.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp_assistant::{Chat, ChatCompletions, Options, use_assistant};
///
/// #[component]
/// fn Help() -> Html {
///     let assistant = use_assistant(ChatCompletions::new("/api/chat", "default"), Options::new());
///     let asker = assistant.clone();
///     let onclick = move |_| asker.send("What can you do here?").unwrap_or_default();
///     html!(<><button {onclick}>{ "Show me around" }</button><Chat {assistant} /></>)
/// }
/// ```
#[hook]
pub fn use_assistant<M>(model: M, options: Options) -> UseAssistantHandle
where
    M: Model,
{
    let setup: (Rc<dyn AnyModel>, _) = (Rc::new(model), options);
    let (confirm, component) = (use_confirm(), use_force_update());
    let control = use_ref(|| Control {
        session: Rc::new(Session::new(setup.clone(), confirm.clone(), component)),
        task: Cell::new(None),
        is_unmounted: Cell::new(false),
    });
    control.session.set_up(setup);
    let owner = control.clone();
    use_effect_with((), move |()| {
        move || {
            owner.is_unmounted.set(true);
            owner.stop();
        }
    });
    let shown = control.session.conversation();
    UseAssistantHandle { control, shown, approval: confirm.prompt() }
}

struct Control {
    session: Rc<Session>,
    task: Cell<Option<AbortHandle>>,
    is_unmounted: Cell<bool>,
}

impl Control {
    fn start(&self, prepare: impl FnOnce(&mut Conversation)) {
        self.session.change(|it| {
            prepare(it);
            it.status = Status::Working;
        });
        let session = self.session.clone();
        let (task, handle) = abortable(async move {
            let status = run(&session).await.map_or_else(Status::Failed, |()| Status::Ready);
            session.change(|it| it.finish(status));
        });
        self.task.set(Some(handle));
        spawn_local(async { task.await.unwrap_or_default() });
    }

    fn is_working(&self) -> bool {
        self.session.conversation().status == Status::Working
    }

    fn stop(&self) {
        if let Some(task) = self.task.take().filter(|_| self.is_working()) {
            task.abort();
            self.session.change(|it| it.finish(Status::Stopped));
        }
    }
}

/// A conversation as of this render, and the ways to carry it on. [`use_assistant`] makes one.
#[derive(Clone)]
pub struct UseAssistantHandle {
    control: Rc<Control>,
    shown: Rc<Conversation>,
    approval: Option<Prompt<Approval>>,
}

impl fmt::Debug for UseAssistantHandle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("UseAssistantHandle")
            .field("status", self.status())
            .field("messages", &self.messages())
            .finish_non_exhaustive()
    }
}

impl UseAssistantHandle {
    /// The messages, oldest first. One that has not changed keeps its `Rc`.
    pub fn messages(&self) -> &[Rc<Message>] {
        &self.shown.messages
    }

    /// How many of the first messages the model no longer gets, because of the history's limit.
    pub fn forgotten(&self) -> usize {
        self.shown.forgotten
    }

    /// What the assistant is doing.
    pub fn status(&self) -> &Status {
        &self.shown.status
    }

    /// The call that waits for the person to approve or decline it.
    pub fn approval(&self) -> Option<&Prompt<Approval>> {
        self.approval.as_ref()
    }

    /// Whether [`retry`](Self::retry) would do anything.
    pub fn can_retry(&self) -> bool {
        self.shown.can_retry()
    }

    /// Adds the person's message, and sets the model to work. After an error, keep what they typed.
    pub fn send(&self, text: &str) -> Result<(), NotSent> {
        let text = text.trim();
        if text.is_empty() {
            Err(NotSent::Empty)
        } else if self.control.is_unmounted.get() {
            Err(NotSent::Unmounted)
        } else if self.control.is_working() {
            Err(NotSent::Working)
        } else if text.len() > self.control.session.options().max_history_bytes {
            Err(NotSent::TooLong)
        } else {
            self.control.start(|it| it.say(text));
            Ok(())
        }
    }

    /// Cancels the request or the running call. The model hears which calls did not end.
    pub fn stop(&self) {
        self.control.stop();
    }

    /// After a failure or a stop, asks the model again in place of its unfinished answer. Calls
    /// keep the replies that they have, and none runs again.
    pub fn retry(&self) {
        if !self.control.is_unmounted.get() && self.control.session.conversation().can_retry() {
            self.control.start(|it| drop(it.messages.pop_if(|last| last.is_partial)));
        }
    }

    /// Stops, and forgets the conversation.
    pub fn clear(&self) {
        self.control.stop();
        self.control.session.change(|it| *it = Conversation::default());
    }
}

impl PartialEq for UseAssistantHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.shown, &other.shown) && self.approval == other.approval
    }
}

/// Why a message was not taken. It displays as a sentence for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotSent {
    /// It is blank.
    Empty,
    /// The assistant is still at work on the last one.
    Working,
    /// It is longer than the history's limit.
    TooLong,
    /// The component that held the conversation has gone.
    Unmounted,
}

impl fmt::Display for NotSent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "Type a message first.",
            Self::Working => "Wait for the answer, or stop it.",
            Self::TooLong => "That message is over the length limit. Shorten it.",
            Self::Unmounted => "The chat has closed.",
        })
    }
}

impl Error for NotSent {}
