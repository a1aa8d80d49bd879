use yew::prelude::*;
use yew_webmcp::{Form, Issue, Tool, use_webmcp_form};

use crate::{
    catalogue::Product,
    reviews::Review,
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
    let description =
        format!("Drafts a review of {}, and waits for the person to post it.", product.name);
    let form = use_webmcp_form(
        Form::new(Tool::new("write_review", description).title("Write a review"))
            .validate(|review: &Review| match review.text.contains("://") {
                true => vec![Issue::new("/text", "Links are not allowed.")],
                false => Vec::new(),
            })
            .wait_for_person()
            .submit(async move |review, _call| {
                store.dispatch(Action::Review(product, review));
                Ok(())
            }),
    );
    use_effect_with((form.outcome(), form.node_ref()), |(outcome, node)| {
        if let (Some(Ok(_)), Some(form)) = (outcome, node.cast::<web_sys::HtmlFormElement>()) {
            form.reset();
        }
    });
    html! {
        <form ref={form.node_ref()} id="review" class={classes!(form.is_waiting().then_some("drafted"))}>
            <h2>{ "Write a review" }</h2>
            <p role="status">{ form.is_waiting().then_some("An agent drafted this. Post it if you agree.") }</p>
            <fieldset>
                <legend>{ "Stars" }</legend>
                for stars in 1..=5 {
                    <label><input type="radio" name="rating" value={stars.to_string()} required=true />{ stars }</label>
                }
            </fieldset>
            <label>
                { "Your review" }
                <textarea name="text" rows="3" required=true />
                <small class="error" role="alert">{ form.error("text") }</small>
            </label>
            <div class="row">
                <button disabled={form.is_submitting()}>{ "Post" }</button>
                <button type="reset" class="quiet">{ "Discard" }</button>
            </div>
        </form>
    }
}
