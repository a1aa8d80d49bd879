//! The form in which the person writes.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::{NotSent, Status, UseAssistantHandle};

/// The key code of a key that an input method has taken. Safari ends the composition before it.
const INPUT_METHOD: u32 = 229;

#[derive(Properties, PartialEq)]
pub struct ComposerProps {
    pub assistant: UseAssistantHandle,
    pub input: NodeRef,
    pub onsent: Callback<()>,
}

#[component]
pub fn Composer(ComposerProps { assistant, input, onsent }: &ComposerProps) -> Html {
    let refusal = use_state_eq(|| None);
    let setter = refusal.setter();
    use_effect_with(*assistant.status() == Status::Working, move |_| setter.set(None));
    let send = {
        let (assistant, input, onsent) = (assistant.clone(), input.clone(), onsent.clone());
        let refusal = refusal.setter();
        Callback::from(move |event: Event| {
            event.prevent_default();
            let Some(input) = input.cast::<HtmlTextAreaElement>() else { return };
            let sent = assistant.send(&input.value());
            refusal.set(sent.err().filter(|reason| *reason != NotSent::Empty));
            if sent.is_ok() {
                input.set_value("");
                onsent.emit(());
            }
        })
    };
    let onsubmit = send.reform(Event::from);
    let onkeydown = move |key: KeyboardEvent| {
        let is_composing = key.is_composing() || key.key_code() == INPUT_METHOD;
        if key.key() == "Enter" && !key.shift_key() && !is_composing {
            send.emit(key.into());
        }
    };
    html! {
        <form class="webmcp-assistant-form" {onsubmit}>
            <textarea
                ref={input}
                class="webmcp-assistant-input"
                aria-label="Message to the assistant"
                placeholder="Ask, or say what to do"
                rows="2"
                enterkeyhint="send"
                {onkeydown}
            />
            <button type="submit" class="webmcp-assistant-send">{ "Send" }</button>
            if let Some(reason) = *refusal {
                <p class="webmcp-assistant-note" role="alert">{ reason.to_string() }</p>
            }
        </form>
    }
}
