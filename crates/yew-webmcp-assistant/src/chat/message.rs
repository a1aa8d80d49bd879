//! One message and its calls.

use std::rc::Rc;

use yew::prelude::*;

use crate::{Author, CallState, Message, ToolCall, text};

#[derive(Properties)]
pub struct MessageViewProps {
    pub message: Rc<Message>,
    pub is_streaming: bool,
    pub follows_forgotten: bool,
}

/// By address, so that a render does not compare the whole conversation's text.
impl PartialEq for MessageViewProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.message, &other.message)
            && (self.is_streaming, self.follows_forgotten)
                == (other.is_streaming, other.follows_forgotten)
    }
}

#[component]
pub fn MessageView(props: &MessageViewProps) -> Html {
    let Message { author, text, calls, is_partial } = &*props.message;
    let (class, label) = match author {
        Author::Person => ("webmcp-assistant-person", "You"),
        Author::Model => ("webmcp-assistant-model", "Assistant"),
    };
    // A screen reader then reads the answer once, when it is whole.
    let is_busy = *is_partial && props.is_streaming;
    html! {
        <>
            if props.follows_forgotten {
                <p class="webmcp-assistant-note">
                    { "The conversation has reached its limit, so the assistant no longer sees the messages above." }
                </p>
            }
            <article {class} aria-label={label} aria-busy={is_busy.to_string()}>
                if !text.trim().is_empty() {
                    <p class="webmcp-assistant-text" dir="auto">{ text.trim() }</p>
                }
                if *is_partial && !is_busy {
                    <p class="webmcp-assistant-note">{ "This answer is unfinished." }</p>
                }
                { for calls.iter().map(call) }
            </article>
        </>
    }
}

fn call(call: &ToolCall) -> Html {
    let state = match call.state {
        CallState::Waiting => "waiting",
        CallState::AwaitingApproval => "asking",
        CallState::Running => "running",
        CallState::Succeeded => "done",
        CallState::Failed => "failed",
        CallState::Declined => "declined",
        CallState::Stopped => "stopped",
    };
    let name = match &call.tool {
        Some(tool) => tool.title.as_ref().unwrap_or(&tool.name).to_string(),
        None => text::shorten(&call.function.name, 64),
    };
    html! {
        <details class="webmcp-assistant-call" data-state={state}>
            <summary>{ name }{ " " }<span class="webmcp-assistant-state">{ state }</span></summary>
            <pre tabindex="0">{ &call.function.arguments }</pre>
            if let Some(reply) = &call.reply {
                <pre tabindex="0">{ reply }</pre>
            }
        </details>
    }
}
