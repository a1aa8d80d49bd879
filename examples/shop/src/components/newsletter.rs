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
    let subscriber = use_state_eq(|| None);
    let setter = subscriber.setter();
    let oninput = setter.clone().to_callback().reform(|_| None);
    let form = use_declarative_form(async move |input: Subscription, _call| {
        setter.set(Some(input.email));
        Ok(())
    });
    html! {
        <form onsubmit={&form} {oninput} id="newsletter" toolname="subscribe" toolautosubmit="" tooldescription="Subscribes the person to the newsletter.">
            <label for="email">{ "A letter each season" }</label>
            <div class="row">
                <input id="email" name="email" type="email" required=true placeholder="name@example.com" toolparamdescription="Where to send it." />
                <button class="quiet">{ "Subscribe" }</button>
            </div>
            <p role="status">
                <span class="error">{ form.error("email") }</span>
                { subscriber.as_ref().map(|email| format!("Subscribed {email}.")) }
            </p>
        </form>
    }
}
