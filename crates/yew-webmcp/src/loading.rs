//! Keeping agents from reading a tool list that is about to grow.

use yew::prelude::*;
use yew_webmcp_browser::LoadingTools;

/// While this is mounted, agents wait before they read the tool list, in browsers that have
/// `waitForToolsUntil`. It renders nothing. Put it in the fallback of a page that is still loading.
///
/// ```
/// use yew::prelude::*;
/// use yew_webmcp::WaitForTools;
///
/// # #[component] fn Page() -> Html { Html::default() }
/// #[component]
/// fn App() -> Html {
///     let fallback = html!(<><WaitForTools /><p>{ "Loading…" }</p></>);
///     html!(<Suspense {fallback}><Page /></Suspense>)
/// }
/// ```
#[component]
pub fn WaitForTools() -> Html {
    use_effect_with((), |()| {
        let loading = LoadingTools::new();
        move || drop(loading)
    });
    Html::default()
}
