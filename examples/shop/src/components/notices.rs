use gloo_timers::callback::Timeout;
use yew::prelude::*;
use yew_webmcp::{Activity, use_webmcp_activity};

use crate::store::{Notice, use_store};

/// What has just happened, on every page. Notices float, so nothing moves under the person's finger.
#[component]
pub fn Notices() -> Html {
    let (store, activity) = (use_store(), use_state(|| None));
    let setter = activity.setter();
    use_webmcp_activity(move |latest| {
        setter.set(Notice::new(match latest {
            Activity::Activated(tool) => format!("An agent used {tool}."),
            Activity::Cancelled(tool) => format!("An agent cancelled {tool}."),
        }));
    });
    html! {
        <div class="notices">
            <Passing id="order-notice" notice={store.order_notice.clone()} seconds=10 />
            <Passing id="cart-notice" notice={store.cart_notice.clone()} seconds=4 />
            <Passing id="activity" notice={(*activity).clone()} seconds=4 />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct PassingProps {
    id: AttrValue,
    notice: Option<Notice>,
    seconds: u32,
}

#[component]
fn Passing(PassingProps { id, notice, seconds }: &PassingProps) -> Html {
    let expired = use_state(|| None);
    let (expire, seconds) = (expired.setter(), *seconds);
    use_effect_with(notice.clone(), move |notice| {
        let timer = notice
            .clone()
            .map(|notice| Timeout::new(seconds * 1_000, move || expire.set(Some(notice))));
        move || drop(timer)
    });
    let shown = notice.as_ref().filter(|_| *expired != *notice);
    html!(<p {id} role="status">{ shown.map(|notice| notice.0.clone()) }</p>)
}
