use schemars::JsonSchema;
use serde::Deserialize;
use yew::prelude::*;
use yew_webmcp::use_declarative_form;

#[derive(Deserialize, JsonSchema)]
struct Subscription {
    #[schemars(email)]
    email: String,
}

/// A declarative form: the browser makes the tool from the markup.
#[component]
pub fn Newsletter() -> Html {
    let subscriber = use_state(|| None);
    let setter = subscriber.setter();
    let onsubmit = use_declarative_form(async move |input: Subscription, _call| {
        setter.set(Some(input.email));
        Ok(())
    });
    html! {
        <form {onsubmit} id="newsletter" toolname="subscribe" toolautosubmit="" tooldescription="Subscribes the person to the newsletter.">
            <label>
                { "A letter each season" }
                <input name="email" type="email" required=true placeholder="name@example.com" toolparamdescription="Where to send it." />
            </label>
            <button class="quiet">{ "Subscribe" }</button>
            <p role="status">{ subscriber.as_ref().map(|email| format!("Subscribed {email}.")) }</p>
        </form>
    }
}
