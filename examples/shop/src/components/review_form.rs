use web_sys::{
    FormData, HtmlFormElement, HtmlInputElement, HtmlTextAreaElement, wasm_bindgen::JsCast,
};
use yew::prelude::*;
use yew_webmcp::{Form, Tool, use_webmcp_form};

use crate::{
    catalogue::Product,
    reviews::{Review, Unposted},
    store::{Action, use_store},
};

#[derive(Properties, PartialEq)]
pub struct ReviewFormProps {
    pub product: &'static Product,
}

/// A typed form. An agent may draft the review, but only the person posts it.
#[component]
pub fn ReviewForm(&ReviewFormProps { product }: &ReviewFormProps) -> Html {
    let store = use_store();
    let (unposted, dispatcher) = (store.unposted.get(product.id).cloned(), store.dispatcher());
    let description =
        format!("Drafts a review of {}, for the person to check and post.", product.name);
    let form = use_webmcp_form(
        Form::new(Tool::new("write_review", description).title("Write a review"))
            .validate(Review::issues)
            .draft()
            .submit(async move |mut review, _call| {
                review.text = review.text.trim().into();
                store.dispatch(Action::PostReview(product, review));
                Ok(format!("Posted the review of {}.", product.name))
            }),
    );
    use_effect_with(form.node_ref(), |node| node.cast().zip(unposted).iter().for_each(resume));
    use_effect_with((form.outcome(), form.node_ref()), |(outcome, node)| {
        if let (Some(Ok(_)), Some(form)) = (outcome, node.cast::<HtmlFormElement>()) {
            form.reset();
        }
    });

    let remember = dispatcher.to_callback().reform(move |text| Action::WriteReview(product, text));
    let oninput = {
        let (form, remember) = (form.clone(), remember.clone());
        move |_| {
            // An agent's draft must not take the place of what the person had written.
            let element = form.node_ref().cast().filter(|_| form.tool().running() == 0);
            element.as_ref().and_then(read).into_iter().for_each(|text| remember.emit(text));
        }
    };
    // A reset that only discards a draft is prevented, and brings the person's text back.
    let onreset = move |event: Event| {
        if !event.default_prevented() {
            remember.emit(Unposted::default());
        }
    };
    html! {
        <form ref={form.node_ref()} id="review" class={classes!(form.is_waiting().then_some("drafted"))} novalidate=true {oninput} {onreset}>
            <h2>{ "Write a review" }</h2>
            <p role="status">{ form.is_waiting().then_some("An agent drafted this. Post it if you agree.") }</p>
            <div class="field">
                <fieldset aria-describedby="rating-error">
                    <legend>{ "Stars" }</legend>
                    for stars in 1..=5 {
                        <label><input type="radio" name="rating" value={stars.to_string()} required=true />{ stars }</label>
                    }
                </fieldset>
                <small id="rating-error" class="error" role="alert">{ form.error("rating") }</small>
            </div>
            <div class="field">
                <label for="review-text">{ "Your review" }</label>
                <textarea id="review-text" name="text" rows="3" required=true aria-describedby="text-error" />
                <small id="text-error" class="error" role="alert">{ form.error("text") }</small>
            </div>
            <div class="row">
                <button>{ "Post" }</button>
                <button type="reset" class="quiet">{ if form.is_waiting() { "Discard draft" } else { "Clear" } }</button>
            </div>
        </form>
    }
}

fn read(form: &HtmlFormElement) -> Option<Unposted> {
    let data = FormData::new_with_form(form).ok()?;
    let text = |name| data.get(name).as_string().unwrap_or_default();
    Some(Unposted { rating: text("rating"), text: text("text") })
}

fn resume((form, unposted): &(HtmlFormElement, Unposted)) {
    let controls = form.elements();
    for control in (0..controls.length()).filter_map(|index| controls.item(index)) {
        if let Some(radio) = control.dyn_ref::<HtmlInputElement>() {
            radio.set_checked(radio.value() == unposted.rating);
        } else if let Some(area) = control.dyn_ref::<HtmlTextAreaElement>() {
            area.set_value(&unposted.text);
        }
    }
}
