//! A form for a tool's arguments, built from its schema.

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use serde_json::Value;
use yew::prelude::*;

use super::field::{field, typed_text};
use crate::model::{
    draft::Draft,
    json,
    parameter::{Kind, Parameter, parameters},
};

#[derive(Properties, PartialEq)]
pub struct ArgumentsProps {
    pub schema: Rc<Value>,
    pub draft: Rc<Draft>,
    pub is_running: bool,
    pub ondraft: Callback<Draft>,
    pub onrun: Callback<String>,
}

#[component]
pub fn Arguments(
    ArgumentsProps { schema, draft, is_running, ondraft, onrun }: &ArgumentsProps,
) -> Html {
    let parameters = use_memo(schema.clone(), |schema| parameters(schema));
    // An emptied key that the schema lacks keeps its box while the schema is the same.
    let strangers = use_memo((schema.clone(), draft.is_raw), |_| RefCell::new(BTreeSet::new()));
    let is_known = |name: &String| schema["properties"].get(name).is_some();
    strangers.borrow_mut().extend(draft.fields.keys().filter(|name| !is_known(name)).cloned());
    let strangers: Vec<_> = strangers.borrow().iter().map(stranger).collect();

    let text = draft.text(&parameters);
    let problem = json::check(&text).err();
    let can_run = problem.is_none() && !is_running;
    let onsubmit = {
        let (onrun, text) = (onrun.clone(), text.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            if can_run {
                onrun.emit(text.clone());
            }
        }
    };
    // A double click is one wish, also where the first call has already ended.
    let onclick = |click: MouseEvent| {
        if click.detail() > 1 {
            click.prevent_default();
        }
    };
    let switch = {
        let parameters = parameters.clone();
        editing(draft, ondraft, move |draft, _| draft.switch(&parameters))
    };
    html! {
        // The tool's own refusal is what a developer wants to see, so the browser validates nothing.
        <form {onsubmit} novalidate=true>
            if draft.is_raw {
                <textarea aria-label="Arguments as JSON" rows="6" spellcheck="false" value={text}
                    oninput={editing(draft, ondraft, Draft::set_raw).reform(typed_text)} />
            } else {
                for parameter in parameters.iter().chain(&strangers) {
                    { field(parameter, draft.fields.get(&parameter.name), {
                        let name = parameter.name.clone();
                        editing(draft, ondraft, move |draft, typed| draft.set_field(name.clone(), typed))
                    }) }
                }
            }
            if let Some(problem) = problem {
                <p class="problem">{ format!("This is not JSON: {problem}.") }</p>
            } else if draft.has_stranded_text() {
                <p class="lint">{ "The raw text is not a JSON object, so these fields do not show it. It is kept until you edit one." }</p>
            }
            <div class="actions">
                <button class="run" aria-disabled={(!can_run).to_string()} {onclick}>{ "Run" }</button>
                <label><input type="checkbox" checked={draft.is_raw} onchange={switch} />{ "Raw JSON" }</label>
            </div>
        </form>
    }
}

fn editing<T: 'static>(
    draft: &Rc<Draft>,
    ondraft: &Callback<Draft>,
    change: impl Fn(&mut Draft, T) + 'static,
) -> Callback<T> {
    let draft = draft.clone();
    ondraft.reform(move |input| {
        let mut draft = Draft::clone(&draft);
        change(&mut draft, input);
        draft
    })
}

fn stranger(name: &String) -> Parameter {
    Parameter {
        name: name.into(),
        kind: Kind::Json,
        is_required: false,
        takes_null: false,
        description: Some("Not among the schema's properties. Empty it to leave it out.".into()),
        default: None,
    }
}
