//! A form with every kind of control.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew_webmcp::{Form, Issue, Tool, use_webmcp_form};

#[derive(Serialize, Deserialize, JsonSchema)]
struct Values {
    #[schemars(range(min = 1, max = 9))]
    guests: u8,
    room: Option<Room>,
    #[serde(default)]
    extras: Vec<String>,
    cake_text: Option<String>,
    #[serde(default)]
    quiet: bool,
    contact: Option<Contact>,
    #[serde(skip_serializing)]
    #[schemars(length(equal = 4))]
    pin: String,
}

#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Room {
    Hall,
    Garden,
    Cellar,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Contact {
    name: String,
}

#[derive(Properties, PartialEq)]
pub struct BookingProps {
    #[prop_or_default]
    pub waits: bool,
}

#[component]
pub fn Booking(props: &BookingProps) -> Html {
    let form =
        Form::new(Tool::new("book", "Books.")).private(["pin"]).validate(|values: &Values| {
            let crowded = values.room == Some(Room::Garden) && values.guests > 4;
            crowded.then(|| Issue::new("/guests", "The garden seats four.")).into_iter().collect()
        });
    let form = if props.waits { form.wait_for_person() } else { form };
    let form = use_webmcp_form(form.submit(async |values, _| Ok(values)));
    let has_cake = use_state(|| false);
    let onchange = has_cake
        .setter()
        .to_callback()
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <form ref={form.node_ref()} class={classes!(form.is_waiting().then_some("waiting"))}>
            <input name="guests" type="number" max="7" /><small>{ form.error("guests") }</small>
            <select name="room"><option value="hall" selected=true /><option value="garden" /></select>
            <input name="extras" type="checkbox" value="cake" {onchange} />
            <input name="extras" type="checkbox" value="flowers" />
            <div>if *has_cake { <textarea name="cake_text" /> }</div>
            <input name="quiet" type="checkbox" />
            <input name="contact.name" />
            <input name="pin" type="password" />
            <button /><button type="reset" />
            <output>{ form.outcome().and_then(Result::ok).map(|reply| reply.as_str().to_owned()) }</output>
        </form>
    }
}
