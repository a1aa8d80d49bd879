//! Asking the person before a call.

use std::ptr;

use yew::prelude::*;
use yew_webmcp::Prompt;

use super::click::single;
use crate::Approval;

#[derive(Properties, PartialEq)]
pub struct ApprovalViewProps {
    pub prompt: Prompt<Approval>,
    pub onanswered: Callback<()>,
}

/// It is no modal and takes no focus: the person can look at the page first, and what they are
/// typing cannot answer it.
#[component]
pub fn ApprovalView(ApprovalViewProps { prompt, onanswered }: &ApprovalViewProps) -> Html {
    let answer = |answer: fn(&Prompt<Approval>)| {
        let (prompt, onanswered) = (prompt.clone(), onanswered.clone());
        single(move |_| {
            answer(&prompt);
            onanswered.emit(());
        })
    };
    let Approval { tool, arguments } = prompt.request();
    let question = format!("Allow “{}”?", tool.title.as_ref().unwrap_or(&tool.name));
    html! {
        <div key={ptr::from_ref(prompt.request()).addr()} class="webmcp-assistant-approval" role="group" aria-label={question.clone()}>
            <p role="alert"><strong>{ question }</strong>{ " " }{ &tool.description }</p>
            if tool.is_in_other_frame() {
                <p>{ "It belongs to " }{ &tool.origin }{ "." }</p>
            }
            if arguments.as_object().is_some_and(|fields| !fields.is_empty()) {
                <pre tabindex="0">{ format!("{arguments:#}") }</pre>
            }
            <button type="button" class="webmcp-assistant-decline" onclick={answer(Prompt::decline)}>{ "Decline" }</button>
            <button type="button" class="webmcp-assistant-approve" onclick={answer(Prompt::approve)}>{ "Approve" }</button>
        </div>
    }
}
