use yew::prelude::*;
use yew_webmcp::{ToolStatus, UseToolHandle};

#[derive(Properties, PartialEq)]
pub struct AgentBannerProps {
    /// Any tool that is always enabled. Its status stands for the browser's support.
    pub tool: Option<UseToolHandle>,
}

/// Says whether this browser has WebMCP.
#[component]
pub fn AgentBanner(props: &AgentBannerProps) -> Html {
    let (class, support) = match props.tool.as_ref().map(UseToolHandle::status) {
        Some(ToolStatus::Registering | ToolStatus::Registered) => {
            ("on", html!({ "WebMCP is on: agents can use this shop." }))
        }
        Some(ToolStatus::Failed(reason)) => {
            ("off", html!({ format!("WebMCP is blocked, because {reason}.") }))
        }
        _ => (
            "off",
            html! {
                <>
                    { "This browser has no WebMCP. In Chrome, turn on " }
                    <code>{ "chrome://flags/#enable-webmcp-testing" }</code>
                    { ". Or try the tools now, with the WebMCP button in the corner." }
                </>
            },
        ),
    };
    html!(<aside class={classes!("banner", class)}><p id="support">{ support }</p></aside>)
}
