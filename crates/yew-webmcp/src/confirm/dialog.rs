//! A ready prompt on the browser's modal `<dialog>`.

use std::rc::Rc;

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{
    guard::{Guard, Keyboard},
    question::Question,
    queue::{Prompt, UseConfirmHandle},
};

/// The properties of [`ConfirmDialog`].
#[derive(Debug, Properties, PartialEq)]
pub struct ConfirmDialogProps {
    /// The queue whose questions are shown.
    pub confirm: UseConfirmHandle<Question>,
}

/// Shows the waiting [`Question`] in a modal dialog. Focus starts on the button that declines, and
/// Escape declines too. Keys and clicks that were on their way when it opened give no answer.
///
/// It brings no styles. Its classes are `webmcp-confirm`, and inside that `-details`, `-actions`,
/// `-decline` and `-approve` with the same start.
#[component]
pub fn ConfirmDialog(props: &ConfirmDialogProps) -> Html {
    let keyboard = use_ref(Keyboard::default);
    use_effect_with(keyboard.clone(), |keyboard| {
        let listeners = keyboard.follow();
        move || drop(listeners)
    });
    // A new element for each question, so that a press begun on one cannot end on the next.
    let modals = props.confirm.prompt().map(|prompt| {
        let id = format!("webmcp-confirm-{}", std::ptr::from_ref(prompt.request()).addr());
        html!(<Modal key={id.clone()} id={id.clone()} {prompt} {keyboard} />)
    });
    modals.into_iter().collect()
}

#[derive(Properties, PartialEq)]
struct ModalProps {
    id: AttrValue,
    prompt: Prompt<Question>,
    keyboard: Rc<Keyboard>,
}

#[component]
fn Modal(ModalProps { id, prompt, keyboard }: &ModalProps) -> Html {
    let (node, actions) = (use_node_ref(), use_node_ref());
    use_effect_with(
        (node.clone(), actions.clone(), keyboard.clone()),
        |(node, actions, keyboard)| {
            // It has to see where the focus is before the dialog takes that.
            let guard = actions.cast().map(|actions| Guard::new(keyboard, actions));
            let dialog =
                node.cast::<HtmlDialogElement>().filter(|dialog| dialog.show_modal().is_ok());
            move || {
                drop(guard);
                // Closing, unlike removing, gives the focus back.
                dialog.iter().for_each(HtmlDialogElement::close);
            }
        },
    );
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
            <div ref={actions} class="webmcp-confirm-actions">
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
