//! The requests that wait for an answer.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    fmt,
    mem::DropGuard,
    rc::Rc,
};

use futures_channel::oneshot;
use yew::{html::ImplicitClone, prelude::*};
use yew_webmcp_browser::out_of_turn;
use yew_webmcp_schema::Declined;

use super::question::Question;

/// A queue of requests for the person's approval, shown one at a time.
///
/// Show them with [`ConfirmDialog`](crate::ConfirmDialog), or draw [`prompt`](UseConfirmHandle::prompt) yourself for any
/// request type. Unmounting declines every request. On a server there is never a prompt.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::{ConfirmDialog, Question, Tool, use_confirm, use_webmcp_tool};
///
/// # async fn delete_everything() {}
/// #[component]
/// fn Settings() -> Html {
///     let confirm = use_confirm();
///     let asker = confirm.clone();
///     use_webmcp_tool(Tool::new("delete_account", "Deletes the account.").consequential().execute(
///         async move |(), call| {
///             asker.ask(Question::new("Delete your account?").approve_label("Delete")).await?;
///             call.commit();
///             Ok(delete_everything().await)
///         },
///     ));
///     html!(<ConfirmDialog {confirm} />)
/// }
/// ```
#[hook]
pub fn use_confirm<T>() -> UseConfirmHandle<T>
where
    T: 'static,
{
    let component = use_force_update();
    let owner = use_ref(|| {
        Owner(Rc::new(Queue::<T> {
            requests: RefCell::default(),
            open: Cell::new(true),
            component,
        }))
    });
    let shown = owner.0.requests.borrow().front().map(|first| first.request.clone());
    UseConfirmHandle { queue: owner.0.clone(), shown }
}

/// Asks the person, and tells what is being asked. [`use_confirm`] makes one.
pub struct UseConfirmHandle<T = Question> {
    queue: Rc<Queue<T>>,
    shown: Option<Rc<T>>,
}

/// The request on screen. Its answer counts only while that request is still waiting.
pub struct Prompt<T = Question> {
    queue: Rc<Queue<T>>,
    request: Rc<T>,
}

struct Queue<T> {
    requests: RefCell<VecDeque<Waiting<T>>>,
    open: Cell<bool>,
    component: UseForceUpdateHandle,
}

struct Waiting<T> {
    /// Its address is its identity.
    request: Rc<T>,
    approval: oneshot::Sender<()>,
}

/// Held by the component alone, unlike the queue, which running handlers keep alive.
struct Owner<T>(Rc<Queue<T>>);

impl<T> Drop for Owner<T> {
    fn drop(&mut self) {
        self.0.open.set(false);
        self.0.requests.take();
    }
}

impl<T> UseConfirmHandle<T> {
    /// Waits for the person to approve `request`. Dropping the future, as cancelling a call does,
    /// withdraws the request.
    pub async fn ask(&self, request: T) -> Result<(), Declined> {
        if !self.queue.open.get() {
            return Err(Declined);
        }
        let (request, (approval, approved)) = (Rc::new(request), oneshot::channel());
        let prompt = Prompt { queue: self.queue.clone(), request: request.clone() };
        let _withdraw = DropGuard::new(prompt, |prompt| prompt.decline());
        self.queue.requests.borrow_mut().push_back(Waiting { request, approval });
        self.queue.component.force_update();
        out_of_turn(approved).await.map_err(|_| Declined)
    }

    /// The request to show in this render, if any.
    pub fn prompt(&self) -> Option<Prompt<T>> {
        Some(Prompt { queue: self.queue.clone(), request: self.shown.clone()? })
    }
}

impl<T> Prompt<T> {
    /// What is being asked.
    pub fn request(&self) -> &T {
        &self.request
    }

    /// Answers yes.
    pub fn approve(&self) {
        if let Some(waiting) = self.take() {
            let _ = waiting.approval.send(());
        }
    }

    /// Answers no.
    pub fn decline(&self) {
        self.take();
    }

    fn take(&self) -> Option<Waiting<T>> {
        let index = self
            .queue
            .requests
            .borrow()
            .iter()
            .position(|waiting| Rc::ptr_eq(&waiting.request, &self.request))?;
        let waiting = self.queue.requests.borrow_mut().remove(index);
        self.queue.component.force_update();
        waiting
    }
}

impl<T> Clone for UseConfirmHandle<T> {
    fn clone(&self) -> Self {
        Self { queue: self.queue.clone(), shown: self.shown.clone() }
    }
}

impl<T> PartialEq for UseConfirmHandle<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.queue, &other.queue) && self.prompt() == other.prompt()
    }
}

impl<T> Clone for Prompt<T> {
    fn clone(&self) -> Self {
        Self { queue: self.queue.clone(), request: self.request.clone() }
    }
}

impl<T> PartialEq for Prompt<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.request, &other.request)
    }
}

impl<T> ImplicitClone for UseConfirmHandle<T> {}

impl<T> ImplicitClone for Prompt<T> {}

impl<T> fmt::Debug for UseConfirmHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let waiting = self.queue.requests.borrow().len();
        f.debug_struct("UseConfirmHandle").field("waiting", &waiting).finish_non_exhaustive()
    }
}

impl<T: fmt::Debug> fmt::Debug for Prompt<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Prompt").field(&self.request).finish()
    }
}
