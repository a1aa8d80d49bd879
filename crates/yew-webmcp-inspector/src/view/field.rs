//! The control for one parameter.

use serde_json::Value;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::model::{
    draft::Typed,
    parameter::{Kind, Parameter},
};

pub fn typed_text(event: InputEvent) -> String {
    // Selects and text areas have the same `value`.
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn field(
    parameter: &Parameter,
    shown: Typed,
    ontype: Callback<String>,
    onnull: Callback<MouseEvent>,
) -> Html {
    let (name, kind) = (AttrValue::from(parameter.name.clone()), &parameter.kind);
    let placeholder =
        parameter.default.as_ref().map(|default| format!("default: {}", label(default)));
    let (is_text, is_null) = (matches!(shown, Typed::Text(_)), shown.is_null());
    let (Typed::Text(value) | Typed::Json(value)) = shown;
    let oninput = ontype.reform(typed_text);
    let control = match kind {
        Kind::Choice(choices) => {
            let mut options: Vec<_> =
                choices.iter().map(|choice| (choice.to_string(), label(choice))).collect();
            if !value.is_empty() && options.iter().all(|(json, _)| *json != value) {
                options.push((value.clone(), value.clone()));
            }
            html!(<Select name={&name} {options} {value} {placeholder} {oninput} />)
        }
        Kind::Text | Kind::Number => {
            let inputmode = (*kind == Kind::Number).then_some("decimal");
            html!(<input name={&name} aria-label={&name} {placeholder} {value} {oninput} {inputmode} autocomplete="off" spellcheck="false" />)
        }
        Kind::Json => {
            html!(<textarea name={&name} aria-label={&name} placeholder={placeholder.unwrap_or("JSON".into())} {value} {oninput} rows="2" spellcheck="false" />)
        }
    };
    html! {
        <label key={name.as_str()}>
            <code>{ &name }{ parameter.is_required.then_some(" *") }</code>
            <span class="line">
                { control }
                if *kind == Kind::Text && parameter.takes_null {
                    <button type="button" class="null" aria-pressed={is_null.to_string()} onclick={onnull}>{ "null" }</button>
                }
                if *kind == Kind::Text && !is_text && !(is_null && parameter.takes_null) {
                    <span class="badge" title="Empty the box to type plain text again">{ "JSON" }</span>
                }
            </span>
            <small>{ parameter.description.clone() }</small>
        </label>
    }
}

fn label(value: &Value) -> String {
    value.as_str().filter(|text| !text.is_empty()).map_or_else(|| value.to_string(), str::to_owned)
}

#[derive(Properties, PartialEq)]
struct SelectProps {
    name: AttrValue,
    /// Each with its JSON and its label.
    options: Vec<(String, String)>,
    value: String,
    placeholder: Option<String>,
    oninput: Callback<InputEvent>,
}

#[component]
fn Select(SelectProps { name, options, value, placeholder, oninput }: &SelectProps) -> Html {
    let (node, shown) = (use_node_ref(), value.clone());
    let select = node.clone();
    // Once a person has picked an option, the `selected` attribute no longer counts.
    use_effect(move || {
        select.cast::<HtmlInputElement>().iter().for_each(|select| select.set_value(&shown))
    });
    html! {
        <select ref={node} {name} aria-label={name} {oninput}>
            <option value="">{ placeholder.clone() }</option>
            for (json, label) in options { <option value={json.clone()}>{ label }</option> }
        </select>
    }
}
