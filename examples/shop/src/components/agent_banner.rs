use yew::prelude::*;
use yew_webmcp::{Activity, ToolStatus, UseToolHandle, use_webmcp_activity};

#[derive(Properties, PartialEq)]
pub struct AgentBannerProps {
    /// Any tool that is always enabled. Its status stands for the browser's support.
    pub tool: Option<UseToolHandle>,
}

/// Says whether this browser has WebMCP, and what an agent last did.
#[component]
pub fn AgentBanner(props: &AgentBannerProps) -> Html {
    let activity = use_state(|| None);
    let setter = activity.setter();
    use_webmcp_activity(move |latest| setter.set(Some(latest)));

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
    html! {
        <aside class={classes!("banner", class)}>
            <p id="support">{ support }</p>
            <p id="activity" role="status">
                { activity.as_ref().map(|activity| match activity {
                    Activity::Activated(tool) => format!("An agent used {tool}."),
                    Activity::Cancelled(tool) => format!("An agent cancelled {tool}."),
                }) }
            </p>
        </aside>
    }
}
