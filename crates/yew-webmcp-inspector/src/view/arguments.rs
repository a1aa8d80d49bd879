//! A form for a tool's arguments, built from its schema.

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use yew::prelude::*;

use super::field::{field, typed_text};
use crate::model::{
    draft::Draft,
    json,
    parameter::{Kind, Parameter, parameters},
    rows::Row,
    session::{Edit, Session},
};

/// Keys can arrive faster than Yew renders, so handlers read the session, never a render's copy.
#[derive(Clone, Properties, PartialEq)]
pub struct ArgumentsProps {
    pub row: Rc<Row>,
    pub session: UseReducerHandle<Session>,
    pub is_running: bool,
    pub onrun: Callback<String>,
}

impl ArgumentsProps {
    fn draft(&self) -> Rc<Draft> {
        self.session.draft(&self.row.info)
    }

    fn editing<T: 'static>(&self, change: impl Fn(&mut Draft, T) + 'static) -> Callback<T> {
        let props = self.clone();
        Callback::from(move |input| {
            let mut draft = Draft::clone(&props.draft());
            change(&mut draft, input);
            props.session.dispatch(Edit::Type(props.row.clone(), draft));
        })
    }
}

#[component]
pub fn Arguments(props: &ArgumentsProps) -> Html {
    let (schema, draft) = (&props.row.info.input_schema, props.draft());
    let parameters = use_memo(schema.clone(), |schema| parameters(schema));
    // An emptied key that the schema lacks keeps its box while the schema is the same.
    let strangers = use_memo((schema.clone(), draft.is_raw), |_| RefCell::new(BTreeSet::new()));
    let is_known = |name: &String| schema["properties"].get(name).is_some();
    strangers.borrow_mut().extend(draft.fields.keys().filter(|name| !is_known(name)).cloned());
    let strangers: Vec<_> = strangers.borrow().iter().map(stranger).collect();

    let text = draft.text(&parameters);
    let problem = json::check(&text).err();
    let can_run = problem.is_none() && !props.is_running;
    let onsubmit = {
        let (props, parameters) = (props.clone(), parameters.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let text = props.draft().text(&parameters);
            if json::check(&text).is_ok() {
                props.onrun.emit(text);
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
        props.editing(move |draft, _| draft.switch(&parameters))
    };
    let control = |parameter: &Parameter| {
        let (typed, nulled) = (parameter.clone(), parameter.clone());
        field(
            parameter,
            draft.shown(parameter),
            props.editing(move |draft, text| draft.type_into(&typed, text)),
            props.editing(move |draft, _| draft.toggle_null(&nulled)),
        )
    };
    html! {
        // The tool's own refusal is what a developer wants to see, so the browser validates nothing.
        <form {onsubmit} novalidate=true>
            if draft.is_raw {
                <textarea aria-label="Arguments as JSON" rows="6" spellcheck="false" value={text}
                    oninput={props.editing(Draft::set_raw).reform(typed_text)} />
            } else {
                for parameter in parameters.iter().chain(&strangers) {
                    { control(parameter) }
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
