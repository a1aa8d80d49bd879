//! A component for any form, so that each test shows only its own.

use std::rc::Rc;

use serde_json::Value;
use web_sys::HtmlInputElement;
use yew::prelude::*;
pub use yew_webmcp::{CallError, Form, FormBuilder, Issue, Outcome, Tool, ToolError};
use yew_webmcp::{UseFormHandle, use_webmcp_form};
use yew_webmcp_testing::Page;

pub use crate::support::{booking::Booking, *};

/// The app's own state as of one render, which controlled inputs replace with a changed copy.
#[derive(Clone)]
pub struct Model(Value, UseStateSetter<Value>);

impl Model {
    pub fn get(&self, key: &str) -> String {
        self.0[key].as_str().unwrap_or_default().into()
    }

    pub fn on<E: AsRef<Event> + 'static>(
        &self,
        edit: impl Fn(&mut Value, String) + 'static,
    ) -> Callback<E> {
        let Self(value, setter) = self.clone();
        Callback::from(move |event: E| {
            let mut value = value.clone();
            edit(&mut value, event.as_ref().target_unchecked_into::<HtmlInputElement>().value());
            setter.set(value);
        })
    }

    pub fn store<E: AsRef<Event> + 'static>(&self, key: &'static str) -> Callback<E> {
        self.on(move |value, text| value[key] = text.into())
    }
}

type View = Rc<dyn Fn(&UseFormHandle, &Model) -> Html>;

#[derive(Properties)]
struct Props {
    form: Form,
    view: View,
}

impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[component]
fn Harness(props: &Props) -> Html {
    let (form, model) = (use_webmcp_form(props.form.clone()), use_state(Value::default));
    html! {
        <form ref={form.node_ref()} class={classes!(form.is_waiting().then_some("waiting"))}>
            <div>{ (props.view)(&form, &Model((*model).clone(), model.setter())) }</div>
            <button id="submit" /><button id="reset" type="reset" />
            <output>{ form.outcome().and_then(Result::ok).map(|reply| reply.as_str().to_owned()) }</output>
        </form>
    }
}

pub fn drawn(form: Form, view: impl Fn(&UseFormHandle, &Model) -> Html + 'static) -> Html {
    let view: View = Rc::new(view);
    html!(<Harness {form} {view} />)
}

pub async fn show(form: Form, view: impl Fn(&UseFormHandle, &Model) -> Html + 'static) -> Page {
    mount(drawn(form, view)).await
}

pub fn start<T>() -> FormBuilder<T> {
    Form::new(Tool::new("save", "Saves."))
}

/// A form whose result is its values.
pub fn echo<T>(form: FormBuilder<T>) -> Form
where
    T: serde::Serialize + serde::de::DeserializeOwned + schemars::JsonSchema + 'static,
{
    form.submit(async |values, _| Ok(values))
}

pub async fn saved(page: &Page, arguments: Value) -> Value {
    page.call("save", arguments).await.unwrap().to_value()
}

/// Submits as the person, and gives the result.
pub async fn submitted(page: &Page) -> Value {
    page.click("#submit").await;
    page.text("output").parse().unwrap_or_default()
}

#[track_caller]
pub fn issues(outcome: Outcome) -> Vec<String> {
    let Err(CallError::InvalidArguments(error)) = outcome else {
        panic!("not a refusal: {outcome:?}")
    };
    error.issues().iter().map(|issue| format!("{}: {}", issue.path, issue.message)).collect()
}

/// Declares a form's type.
macro_rules! values {
    ($name:ident { $($fields:tt)* }) => {
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        struct $name { $($fields)* }
    };
}
pub(super) use values;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Note {
    pub title: String,
    pub body: Option<String>,
}

pub fn note(form: &UseFormHandle, _: &Model) -> Html {
    html! {
        <>
            <input name="title" /><small id="title">{ form.error("title") }</small>
            <textarea name="body" /><small id="body">{ form.error("body") }</small>
        </>
    }
}

pub fn shown_note(page: &Page) -> [String; 2] {
    [page.value("[name=title]"), page.value("[name=body]")]
}

pub fn options(values: &[&'static str]) -> Html {
    values.iter().map(|&value| html!(<option key={value} {value} selected={value == values[0]}>{ value }</option>)).collect()
}
