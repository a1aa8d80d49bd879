//! A small chat on the hook.

mod approval;
mod click;
mod composer;
mod message;

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use self::{approval::ApprovalView, click::single, composer::Composer, message::MessageView};
use crate::{ChatCompletions, Failure, Options, Status, UseAssistantHandle, use_assistant};

/// The properties of [`Assistant`].
#[derive(Debug, Properties, PartialEq)]
pub struct AssistantProps {
    /// The URL on your server that takes OpenAI's chat completions.
    pub endpoint: AttrValue,
    /// The model to ask that server for.
    pub model: AttrValue,
    /// Its tools, approvals and limits.
    #[prop_or_default]
    pub options: Options,
}

/// A [`Chat`] with the model behind `endpoint`, which can use the page's tools.
///
/// It holds the conversation, so mount it outside the routes that its tools lead to.
#[component]
pub fn Assistant(props: &AssistantProps) -> Html {
    let model = ChatCompletions::new(props.endpoint.clone(), props.model.clone());
    let assistant = use_assistant(model, props.options.clone());
    html!(<Chat {assistant} />)
}

/// The properties of [`Chat`].
#[derive(Debug, Properties, PartialEq)]
pub struct ChatProps {
    /// The conversation to show, from [`use_assistant`].
    pub assistant: UseAssistantHandle,
}

/// Shows a conversation, its approvals and a form to write in.
///
/// It brings no styles; [`STYLESHEET`](crate::STYLESHEET) has some. Its class is
/// `webmcp-assistant`, and those inside start the same.
#[component]
pub fn Chat(ChatProps { assistant }: &ChatProps) -> Html {
    let (log, input) = (use_node_ref(), use_node_ref());
    // Each button goes away once it is pressed, and would take the focus with it.
    let onacted = {
        let (log, input) = (log.clone(), input.clone());
        Callback::from(move |()| {
            input.cast::<HtmlElement>().map(|input| input.focus());
            log.cast::<Element>().inspect(|log| log.set_scroll_top(log.scroll_height()));
        })
    };
    let action = |act: fn(&UseAssistantHandle)| {
        let (assistant, onacted) = (assistant.clone(), onacted.clone());
        single(move |_| {
            act(&assistant);
            onacted.emit(());
        })
    };
    let (status, approval) = (assistant.status(), assistant.approval());
    let progress = match status {
        Status::Working if approval.is_some() => "Waiting for your approval.",
        Status::Working => "Working…",
        Status::Stopped => "Stopped.",
        Status::Ready | Status::Failed(_) => "",
    };
    let was_paused = matches!(status, Status::Stopped | Status::Failed(Failure::StepLimit(_)));
    html! {
        <section class="webmcp-assistant" aria-label="Assistant">
            <div ref={log} class="webmcp-assistant-log" role="log" aria-label="Conversation" tabindex="0">
                <div class="webmcp-assistant-messages">
                    for (index, message) in assistant.messages().iter().enumerate() {
                        <MessageView
                            key={index}
                            message={message.clone()}
                            is_streaming={*status == Status::Working && index + 1 == assistant.messages().len()}
                            follows_forgotten={index > 0 && index == assistant.forgotten()}
                        />
                    }
                </div>
            </div>
            if let Some(prompt) = approval {
                <ApprovalView prompt={prompt.clone()} onanswered={&onacted} />
            }
            if let Status::Failed(failure) = status {
                <p class="webmcp-assistant-error" role="alert">{ failure.to_string() }</p>
            }
            <div class="webmcp-assistant-actions">
                <p class="webmcp-assistant-status" role="status">{ progress }</p>
                // Keys keep a press that began on one button from ending on the next.
                if *status == Status::Working {
                    <button key="stop" type="button" class="webmcp-assistant-stop" onclick={action(UseAssistantHandle::stop)}>
                        { "Stop" }
                    </button>
                } else if assistant.can_retry() {
                    <button key="retry" type="button" class="webmcp-assistant-retry" onclick={action(UseAssistantHandle::retry)}>
                        { if was_paused { "Continue" } else { "Retry" } }
                    </button>
                }
                if !assistant.messages().is_empty() {
                    <button type="button" class="webmcp-assistant-clear" onclick={action(UseAssistantHandle::clear)}>
                        { "Clear" }
                    </button>
                }
            </div>
            <Composer assistant={assistant.clone()} {input} onsent={onacted} />
        </section>
    }
}
