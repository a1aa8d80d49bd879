//! The open inspector: its header, and the two views.

use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlElement;
use yew::prelude::*;
use yew_webmcp::{Client, use_webmcp_client};

use crate::{calls::Calls, catalogue, log::Log, tool_list::ToolList};

#[derive(Properties, PartialEq)]
pub struct PanelProps {
    pub log: UseReducerHandle<Log>,
    pub onclose: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    Tools,
    Calls,
}

#[component]
pub fn Panel(PanelProps { log, onclose }: &PanelProps) -> Html {
    let client = use_webmcp_client(Client::new());
    let rows = use_memo(client.clone(), |client| catalogue::rows(client.tools()));
    let (view, notice, node) = (use_state(|| View::Tools), use_state(|| ""), use_node_ref());
    use_effect_with(node.clone(), |node| {
        drop(node.cast::<HtmlElement>().map(|panel| panel.focus()))
    });

    let tab = |target: View, label: String| {
        let (current, view) = (*view == target, view.setter());
        html!(<button class="tab" aria-pressed={current.to_string()} onclick={move |_| view.set(target)}>{ label }</button>)
    };
    let copy = {
        let (rows, notice) = (rows.clone(), notice.setter());
        move |_| {
            let (json, notice) = (catalogue::to_json(&rows), notice.clone());
            yew::platform::spawn_local(async move {
                notice.set(if copy(&json).await.is_some() {
                    "Copied"
                } else {
                    "The browser refused to copy"
                });
            });
        }
    };
    let onkeydown = {
        let onclose = onclose.clone();
        move |key: KeyboardEvent| {
            if key.key() == "Escape" {
                onclose.emit(());
            }
        }
    };
    html! {
        <section ref={node} class="panel" aria-label="WebMCP inspector" tabindex="-1" {onkeydown}>
            <header>
                { tab(View::Tools, format!("Tools ({})", rows.len())) }
                { tab(View::Calls, format!("Calls ({})", log.entries.len())) }
                <span class="notice" role="status">{ *notice }</span>
                <button class="copy" onclick={copy}>{ "Copy JSON" }</button>
                <button class="close" aria-label="Close the inspector" onclick={onclose.reform(drop)}>{ "×" }</button>
            </header>
            if let Some(error) = client.error() {
                <p class="problem">{ format!("The browser lists no tools: {error}") }</p>
            }
            // Hidden rather than removed, so that typed arguments and running calls survive.
            <div class="tools" hidden={*view != View::Tools}><ToolList rows={rows.clone()} log={log.clone()} /></div>
            if *view == View::Calls {
                <Calls {rows} log={log.clone()} />
            }
        </section>
    }
}

async fn copy(text: &str) -> Option<()> {
    let window = web_sys::window().filter(web_sys::Window::is_secure_context)?;
    JsFuture::from(window.navigator().clipboard().write_text(text)).await.ok().map(drop)
}
