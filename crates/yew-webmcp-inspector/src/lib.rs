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

// What is drawn.
mod view;

// What is known: the tools, the calls, and what has been typed.
mod model;

// The inspector's place in the document.
mod window;

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::{
    model::{
        recorder::use_log,
        session::{Edit, Session},
    },
    view::Panel,
    window::Shadow,
};

/// A button in the page's corner that opens the inspector. It logs calls also while closed.
///
/// It lives in a shadow root at the end of the body, apart from the page's styles. A server renders
/// nothing.
#[component]
pub fn Inspector() -> Html {
    let (session, log, opener) = (use_reducer(Session::default), use_log(), use_node_ref());
    let was_open = use_mut_ref(|| false);
    use_effect_with((session.is_open, opener.clone()), move |(is_open, opener)| {
        if was_open.replace(*is_open) && !is_open {
            opener.cast::<HtmlElement>().map(|opener| opener.focus());
        }
    });
    let toggle = session.dispatcher().to_callback().reform(|_| Edit::Toggle);
    html! {
        <Shadow>
            <button ref={opener} class="opener" aria-expanded={session.is_open.to_string()} onclick={toggle}>
                { "WebMCP" }
                if log.total > 0 {
                    <span class="count" title="Calls so far">{ log.total }</span>
                }
            </button>
            if session.is_open {
                <Panel {session} {log} />
            }
        </Shadow>
    }
}
