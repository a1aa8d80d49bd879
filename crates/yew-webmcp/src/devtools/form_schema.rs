//! The input schema that Chromium makes of a declarative form.

use std::collections::BTreeMap;

use js_sys::{Array, Reflect};
use serde_json::{Map, Value, json};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlFormElement, Node};

const DATE_NOTE: &str = "Dates MUST be provided in 'YYYY-MM-DD' format.";
const MINUTES: &str = "([01][0-9]|2[0-3]):[0-5][0-9]";
const MONTH: &str = "[0-9]{4}-(0[1-9]|1[0-2])";

pub(super) fn schema(form: &HtmlFormElement) -> Value {
    let controls: Vec<_> = elements(&form.elements()).into_iter().filter(is_offered).collect();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    controls
        .iter()
        .for_each(|control| groups.entry(text(control, "name")).or_default().push(control));
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for name in controls.iter().map(|control| text(control, "name")) {
        if let Some(group) = groups.remove(&name)
            && let Some(parameter) = parameter(&group)
        {
            if group.iter().any(|control| control.has_attribute("required")) {
                required.push(name.clone());
            }
            properties.insert(name, parameter);
        }
    }
    json!({"type": "object", "properties": properties, "required": required})
}

fn is_offered(control: &Element) -> bool {
    let selector = ":is(input, select, textarea)[name]:not([name=''], :disabled, [readonly])";
    let kind = text(control, "type");
    control.matches(selector).unwrap_or(false)
        && !["hidden", "file", "submit", "reset", "button", "image"].contains(&&*kind)
}

/// The schema of the controls that share a name, unless they cannot be one parameter.
fn parameter(group: &[&Element]) -> Option<Value> {
    let (first, is_alone) = (*group.first()?, group.len() == 1);
    let kind = text(first, "type");
    let is_choice = kind == "radio" || kind == "checkbox" && !is_alone;
    if !is_alone && (!is_choice || group.iter().any(|other| text(other, "type") != kind)) {
        return None;
    }
    let boxes = || choices(group.iter().map(|control| (text(control, "value"), label(control))));
    let options = || {
        let options = elements(&member(first, "options"));
        choices(options.iter().map(|option| (text(option, "value"), option.text_content())))
    };
    let list = |items: Value| json!({"type": "array", "items": items, "uniqueItems": true});
    let formatted = |format: &str| json!({"type": "string", "format": format});
    let mut schema = match &*kind {
        "radio" => boxes(),
        "checkbox" if is_alone => json!({"type": "boolean"}),
        "checkbox" => list(boxes()),
        "select-one" => options(),
        "select-multiple" => list(options()),
        "number" => numbers(first, [None, None]),
        "range" => numbers(first, [Some(0.0), Some(100.0)]),
        "date" => formatted("date"),
        "time" => formatted(&format!("^{MINUTES}$")),
        "datetime-local" => formatted(&format!("^{MONTH}-[0-9]{{2}}T{MINUTES}$")),
        "month" => formatted(&format!("^{MONTH}$")),
        "week" => formatted("^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$"),
        "color" => formatted("^#[0-9a-zA-Z]{6}$"),
        _ => match first.get_attribute("pattern") {
            Some(pattern) => json!({"type": "string", "pattern": pattern}),
            None => json!({"type": "string"}),
        },
    };
    let given =
        |element: &Element, name| element.get_attribute(name).filter(|text| !text.is_empty());
    let description = if is_alone {
        given(first, "toolparamdescription")
            .or_else(|| label(first))
            .or_else(|| given(first, "aria-description"))
    } else {
        first.closest("fieldset").ok()?.and_then(|set| given(&set, "toolparamdescription"))
    };
    match (description, kind == "date") {
        (Some(text), true) => schema["description"] = format!("{text} ({DATE_NOTE})").into(),
        (None, true) => schema["description"] = DATE_NOTE.into(),
        (Some(text), false) => schema["description"] = text.into(),
        (None, false) => {}
    }
    Some(schema)
}

fn choices(titled: impl Iterator<Item = (String, Option<String>)>) -> Value {
    let (mut values, mut branches) = (Vec::new(), Vec::new());
    for (value, title) in titled {
        let mut branch = json!({"type": "string", "const": value});
        title.into_iter().for_each(|title| branch["title"] = title.into());
        branches.push(branch);
        values.push(value);
    }
    json!({"type": "string", "anyOf": branches, "enum": values})
}

fn numbers(control: &Element, [least, most]: [Option<f64>; 2]) -> Value {
    let read = |name| control.get_attribute(name)?.parse().ok().filter(|n: &f64| n.is_finite());
    let (least, most) = (read("min").or(least), read("max").or(most));
    let is_free =
        control.get_attribute("step").is_some_and(|step| step.eq_ignore_ascii_case("any"));
    let step = read("step").filter(|step| *step > 0.0).unwrap_or(1.0);
    // Steps count from the minimum, and multiples from zero.
    let steps = least.unwrap_or(0.0) / step;
    let step = (!is_free && (steps - steps.round()).abs() < 1e-9).then_some(step);
    let mut schema = json!({"type": "number"});
    for (keyword, number) in [("minimum", least), ("maximum", most), ("multipleOf", step)] {
        // Through text, so that a whole number is written as one.
        if let Some(Ok(number)) = number.map(|number| number.to_string().parse()) {
            schema[keyword] = number;
        }
    }
    schema
}

fn label(control: &Element) -> Option<String> {
    let labels = elements(&member(control, "labels"));
    let texts: Vec<_> = labels.iter().map(|label| words(label).trim().to_owned()).collect();
    Some(texts.join("; ")).filter(|text| !text.is_empty())
}

/// The text in `node`, without that of the controls inside it.
fn words(node: &Node) -> String {
    if node.node_type() == Node::TEXT_NODE {
        return node.text_content().unwrap_or_default();
    }
    let children = std::iter::successors(node.first_child(), Node::next_sibling);
    children
        .filter(|child| member(child, "labels").is_undefined())
        .map(|child| words(&child))
        .collect()
}

fn member(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn text(element: &Element, name: &str) -> String {
    member(element, name).as_string().unwrap_or_default()
}

fn elements(list: &JsValue) -> Vec<Element> {
    let items = list.is_object().then(|| Array::from(list));
    items.into_iter().flatten().filter_map(|item| item.dyn_into().ok()).collect()
}
