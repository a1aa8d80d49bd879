//! A ready prompt on the browser's modal `<dialog>`.

use std::rc::Rc;

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Prompt, UseConfirmHandle};

/// What [`ConfirmDialog`] shows.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Question {
    title: AttrValue,
    details: Html,
    approve_label: AttrValue,
    decline_label: AttrValue,
}

impl Question {
    /// A question with the buttons "Cancel" and "Approve".
    pub fn new(title: impl Into<AttrValue>) -> Self {
        Self {
            title: title.into(),
            details: Html::default(),
            approve_label: "Approve".into(),
            decline_label: "Cancel".into(),
        }
    }

    /// Shows exactly what would be approved. A string stays text.
    pub fn details(self, details: impl Into<Html>) -> Self {
        Self { details: details.into(), ..self }
    }

    /// The label of the button that says yes.
    pub fn approve_label(self, label: impl Into<AttrValue>) -> Self {
        Self { approve_label: label.into(), ..self }
    }

    /// The label of the button that says no.
    pub fn decline_label(self, label: impl Into<AttrValue>) -> Self {
        Self { decline_label: label.into(), ..self }
    }
}

/// The properties of [`ConfirmDialog`].
#[derive(Properties, PartialEq)]
pub struct ConfirmDialogProps {
    /// The queue whose questions are shown.
    pub confirm: UseConfirmHandle<Question>,
}

/// Shows the waiting [`Question`] in a modal dialog. Focus starts on the button that declines, and
/// Escape declines too.
///
/// It brings no styles. Its classes are `webmcp-confirm`, and inside that `-details`, `-actions`,
/// `-decline` and `-approve` with the same start.
#[component]
pub fn ConfirmDialog(props: &ConfirmDialogProps) -> Html {
    // A new element for each question, so that a press begun on one cannot end on the next.
    let modals = props.confirm.prompt().map(|prompt| {
        let id = format!("webmcp-confirm-{}", Rc::as_ptr(&prompt.request).addr());
        html!(<Modal key={id.clone()} id={id.clone()} {prompt} />)
    });
    modals.into_iter().collect()
}

#[derive(Properties, PartialEq)]
struct ModalProps {
    id: AttrValue,
    prompt: Prompt<Question>,
}

#[component]
fn Modal(ModalProps { id, prompt }: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>().filter(|dialog| dialog.show_modal().is_ok());
        // Closing, unlike removing, gives the focus back.
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    let answer = |answer: fn(&Prompt)| {
        let prompt = prompt.clone();
        // The second half of a double click was aimed at the question before this one.
        move |click: MouseEvent| {
            if click.detail() <= 1 {
                answer(&prompt);
            }
        }
    };
    let onclose = {
        let prompt = prompt.clone();
        move |_| prompt.decline()
    };
    let question = prompt.request();
    html! {
        <dialog ref={node} class="webmcp-confirm" role="alertdialog" aria-label={&question.title} aria-describedby={id} {onclose}>
            <h2>{ &question.title }</h2>
            <div {id} class="webmcp-confirm-details">{ question.details.clone() }</div>
            <div class="webmcp-confirm-actions">
                <button type="button" class="webmcp-confirm-decline" autofocus=true onclick={answer(Prompt::decline)}>
                    { &question.decline_label }
                </button>
                <button type="button" class="webmcp-confirm-approve" onclick={answer(Prompt::approve)}>
                    { &question.approve_label }
                </button>
            </div>
        </dialog>
    }
}
