//! See a page's WebMCP tools as an agent does, run them, and follow their calls, in any browser.
//!
//! ```
//! use yew::prelude::*;
//! use yew_webmcp_inspector::Inspector;
//!
//! #[component]
//! fn App() -> Html {
//!     html! {
//!         <>
//!             <main>{ "…" }</main>
//!             if cfg!(debug_assertions) {
//!                 <Inspector />
//!             }
//!         </>
//!     }
//! }
//! ```

mod arguments;
mod calls;
mod catalogue;
mod log;
mod panel;
mod shadow;
mod tool_list;
mod tool_view;

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::{log::use_log, panel::Panel, shadow::Shadow};

/// A button in the page's corner that opens the inspector. It logs calls also while closed.
///
/// It lives in a shadow root, apart from the page's styles. A server renders one empty element.
#[component]
pub fn Inspector() -> Html {
    let (open, log, opener) = (use_state(|| false), use_log(), use_node_ref());
    let toggle = {
        let (open, opener) = (open.clone(), opener.clone());
        Callback::from(move |()| {
            open.set(!*open);
            opener.cast::<HtmlElement>().map(|opener| opener.focus());
        })
    };
    html! {
        <Shadow>
            <button ref={opener} class="opener" aria-expanded={open.to_string()} onclick={toggle.reform(drop)}>
                { "WebMCP" }
                if log.total > 0 {
                    <span class="count" title="Calls so far">{ log.total }</span>
                }
            </button>
            if *open {
                <Panel {log} onclose={toggle} />
            }
        </Shadow>
    }
}
