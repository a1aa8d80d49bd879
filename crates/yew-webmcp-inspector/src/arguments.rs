//! A form for a tool's arguments, built from its schema.

use std::{collections::BTreeMap, rc::Rc};

use serde_json::{Map, Value};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ArgumentsProps {
    pub schema: Rc<Value>,
    pub onrun: Callback<Value>,
    /// Present while a call runs.
    pub oncancel: Option<Callback<()>>,
}

/// What has been typed for each parameter.
type Texts = BTreeMap<String, String>;

#[component]
pub fn Arguments(ArgumentsProps { schema, onrun, oncancel }: &ArgumentsProps) -> Html {
    let (texts, raw) = (use_state(Texts::new), use_state(|| None::<String>));
    let arguments = match &*raw {
        Some(json) => {
            serde_json::from_str(json).map_err(|error| format!("This is not JSON: {error}."))
        }
        None => Ok(to_json(schema, &texts)),
    };
    let onsubmit = {
        let (onrun, oncancel, arguments) = (onrun.clone(), oncancel.clone(), arguments.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            match (&oncancel, &arguments) {
                (Some(oncancel), _) => oncancel.emit(()),
                (None, Ok(arguments)) => onrun.emit(arguments.clone()),
                (None, Err(_)) => {}
            }
        }
    };
    let toggle_raw = {
        let (raw, json) = (raw.clone(), format!("{:#}", to_json(schema, &texts)));
        move |_| raw.set(raw.is_none().then(|| json.clone()))
    };
    let edit = |name: &String| {
        let (texts, name) = (texts.clone(), name.clone());
        typed(move |text| {
            let mut edited = (*texts).clone();
            edited.insert(name.clone(), text);
            texts.set(edited);
        })
    };
    let raw_setter = raw.setter();
    html! {
        // The tool's own refusal is what a developer wants to see, so the browser validates nothing.
        <form {onsubmit} novalidate=true>
            if let Some(json) = &*raw {
                <textarea aria-label="Arguments as JSON" rows="6" spellcheck="false" value={json.clone()}
                    oninput={typed(move |json| raw_setter.set(Some(json)))} />
            } else {
                for (name, parameter) in parameters(schema) {
                    <label key={name.as_str()}>
                        <code>{ name }{ is_required(schema, name).then_some(" *") }</code>
                        { control(name, parameter, texts.get(name).cloned().unwrap_or_default(), edit(name)) }
                        <small>{ parameter["description"].as_str() }</small>
                    </label>
                }
            }
            if let Err(problem) = arguments { <p class="problem">{ problem }</p> }
            <div class="actions">
                <button class="run">{ if oncancel.is_some() { "Cancel" } else { "Run" } }</button>
                <label><input type="checkbox" checked={raw.is_some()} onchange={toggle_raw} />{ "Raw JSON" }</label>
            </div>
        </form>
    }
}

fn typed(set: impl Fn(String) + 'static) -> Callback<InputEvent> {
    // Selects and text areas have the same `value`.
    Callback::from(move |event: InputEvent| {
        set(event.target_unchecked_into::<HtmlInputElement>().value())
    })
}

fn parameters(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn is_required(schema: &Value, name: &str) -> bool {
    schema["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name))
}

fn label(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn control(name: &str, parameter: &Value, text: String, oninput: Callback<InputEvent>) -> Html {
    let name = name.to_owned();
    let placeholder =
        parameter.get("default").map(|default| format!("default: {}", label(default)));
    let booleans = (parameter["type"] == "boolean").then(|| vec![true.into(), false.into()]);
    if let Some(choices) = parameter["enum"].as_array().or(booleans.as_ref()) {
        return html! {
            <select {name} {oninput}>
                <option value="" selected={text.is_empty()}>{ placeholder }</option>
                for choice in choices {
                    <option value={choice.to_string()} selected={text == *choice.to_string()}>{ label(choice) }</option>
                }
            </select>
        };
    }
    match parameter["type"].as_str() {
        Some("string") => {
            html!(<input {name} {placeholder} value={text} {oninput} autocomplete="off" />)
        }
        Some("integer" | "number") => {
            html!(<input {name} {placeholder} value={text} {oninput} autocomplete="off" inputmode="decimal" />)
        }
        _ => {
            html!(<textarea {name} placeholder={placeholder.unwrap_or("JSON".into())} value={text} {oninput} rows="2" spellcheck="false" />)
        }
    }
}

fn to_json(schema: &Value, texts: &Texts) -> Value {
    let mut arguments = Map::new();
    for (name, parameter) in parameters(schema) {
        let text = texts.get(name).map_or("", String::as_str);
        let is_text = parameter["type"] == "string" && parameter.get("enum").is_none();
        if !text.is_empty() || is_text && is_required(schema, name) {
            let parsed = serde_json::from_str(text).ok().filter(|_| !is_text);
            arguments.insert(name.clone(), parsed.unwrap_or_else(|| text.into()));
        }
    }
    Value::Object(arguments)
}
