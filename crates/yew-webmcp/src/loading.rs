//! Keeping calls and agents from a page that is still loading.

use yew::{prelude::*, suspense::SuspenseProps};
use yew_webmcp_browser::Loading;

use crate::barrier::renders_done;

/// While this is mounted, calls wait to start, and the call that caused the loading waits to
/// return, each for up to 10 seconds. Browsers with `waitForToolsUntil` hold their agents too.
///
/// It renders nothing. Put it beside a loading flag, or use [`Suspense`].
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::WaitForTools;
///
/// fn results(rows: Option<Html>) -> Html {
///     rows.unwrap_or_else(|| html!(<><WaitForTools /><p>{ "Loading…" }</p></>))
/// }
/// ```
#[component]
pub fn WaitForTools() -> Html {
    use_effect_with((), |()| {
        let loading = Loading::new(renders_done);
        move || drop(loading)
    });
    Html::default()
}

/// Yew's `Suspense`, with a [`WaitForTools`] in its fallback. Importing it by name takes the place
/// of the prelude's.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::Suspense;
///
/// # #[component] fn Page() -> Html { Html::default() }
/// #[component]
/// fn App() -> Html {
///     html!(<Suspense fallback={html!(<p>{ "Loading…" }</p>)}><Page /></Suspense>)
/// }
/// ```
#[component]
pub fn Suspense(SuspenseProps { children, fallback }: &SuspenseProps) -> Html {
    let fallback = html!(<><WaitForTools />{ fallback.clone() }</>);
    html!(<yew::Suspense {fallback}>{ children.clone() }</yew::Suspense>)
}
