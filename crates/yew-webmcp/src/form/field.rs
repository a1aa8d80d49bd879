//! A form as the browser would submit it, with its controls grouped by name.

use std::collections::{BTreeMap, BTreeSet};

use js_sys::{Array, Object};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, HtmlFormElement};

use super::{
    control::{Choice, Control, Kind},
    spelling::{canonical, plain_number},
};

#[wasm_bindgen]
extern "C" {
    type FormData;

    /// web-sys lacks the second argument.
    #[wasm_bindgen(constructor, catch)]
    fn new(form: &HtmlFormElement, submitter: Option<&HtmlElement>) -> Result<FormData, JsValue>;

    #[wasm_bindgen(js_namespace = Reflect, js_name = get)]
    fn get_as(prototype: &Object, name: &str, receiver: &JsValue) -> JsValue;
}

/// What each field shows, by name.
pub(super) type Snapshot = BTreeMap<String, Vec<String>>;

/// The form at one moment.
pub(super) struct Fields {
    /// In document order.
    list: Vec<Field>,
    places: BTreeMap<String, usize>,
    /// Whether HTML's constraints apply to this submission.
    pub validates: bool,
}

/// All that shares one name.
pub(super) struct Field {
    pub name: String,
    pub controls: Vec<Control>,
    /// The texts that would be submitted, less the empty ones.
    pub entries: Vec<String>,
}

/// What a field is to come to.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Sent(&'a Value),
    Shown(&'a [String]),
}

/// Every control of the form, named or not.
pub(super) fn controls(form: &HtmlFormElement) -> Vec<Control> {
    // A control named "elements" would hide the form's own member.
    let elements = Array::from(&get_as(&Object::get_prototype_of(form), "elements", form));
    elements.iter().filter_map(|element| Control::of(element.unchecked_into())).collect()
}

impl Fields {
    pub fn read(form: &HtmlFormElement, submitter: Option<&HtmlElement>) -> Self {
        let validates = !form.has_attribute("novalidate")
            && !submitter.is_some_and(|button| button.has_attribute("formnovalidate"));
        let mut fields = Self { list: Vec::new(), places: BTreeMap::new(), validates };
        for control in controls(form) {
            let name = control.name();
            if !name.is_empty() {
                fields.entry(name).controls.push(control);
            }
        }
        let data = FormData::new(form, submitter).or_else(|_| FormData::new(form, None));
        for entry in data.iter().flat_map(|data| Array::from(data)) {
            let entry: Array = entry.unchecked_into();
            if let (Some(name), Some(text)) = (entry.get(0).as_string(), entry.get(1).as_string())
                && !text.is_empty()
            {
                fields.entry(name).entries.push(text);
            }
        }
        fields
    }

    fn entry(&mut self, name: String) -> &mut Field {
        let place = *self.places.entry(name.clone()).or_insert(self.list.len());
        if place == self.list.len() {
            self.list.push(Field { name, controls: Vec::new(), entries: Vec::new() });
        }
        &mut self.list[place]
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Field> {
        self.list.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Field> {
        self.list.get(*self.places.get(name)?)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.iter().map(|field| (field.name.clone(), field.shown())).collect()
    }
}

impl Field {
    pub fn has(&self, kind: Kind) -> bool {
        self.controls.iter().any(|control| control.kind == kind)
    }

    pub fn has_type(&self, input_type: &str) -> bool {
        self.controls.iter().any(|control| control.input_type == input_type)
    }

    /// A lone text area holds a list as JSON.
    pub fn is_area(&self) -> bool {
        self.controls.len() == 1 && self.has_type("textarea")
    }

    pub fn is_password(&self) -> bool {
        self.controls.iter().any(Control::is_password)
    }

    pub fn is_enabled(&self) -> bool {
        self.controls.iter().any(Control::is_enabled)
    }

    pub fn is_editable(&self) -> bool {
        self.controls.iter().any(Control::is_editable)
    }

    /// Whether a checkbox is ticked that would be submitted.
    pub fn is_on(&self) -> bool {
        self.checkboxes().any(|control| control.is_enabled() && control.is_checked())
    }

    pub fn checkboxes(&self) -> impl Iterator<Item = &Control> {
        self.controls.iter().filter(|control| control.kind == Kind::Checkbox)
    }

    /// All that can be picked, unless something can be typed.
    pub fn choices(&self) -> Option<Vec<Choice>> {
        let is_closed =
            !self.has(Kind::Text) && self.controls.iter().any(|c| c.kind != Kind::Hidden);
        let all = self.controls.iter().flat_map(Control::choices);
        is_closed.then(|| all.filter(|choice| !choice.value.is_empty()).collect())
    }

    /// Checks come first, since they take their own values and leave the rest to the others.
    fn inputs(&self) -> impl Iterator<Item = &Control> {
        let inputs = self.controls.iter().filter(|control| control.is_input());
        inputs.clone().filter(|control| control.is_check()).chain(inputs.filter(|c| !c.is_check()))
    }

    pub fn shown(&self) -> Vec<String> {
        self.inputs().flat_map(Control::shown).collect()
    }

    /// The texts that `goal` asks for, and the spelling in which to compare them.
    fn wanted(&self, goal: Goal) -> (Vec<String>, impl Fn(&str) -> String) {
        let items = match goal {
            Goal::Sent(Value::Array(items)) if !self.is_area() => items.as_slice(),
            Goal::Sent(value) if !value.is_null() && value != "" => std::slice::from_ref(value),
            _ => &[],
        };
        let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
        let texts = match (goal, self.checkboxes().next()) {
            (Goal::Shown(texts), _) => texts.to_vec(),
            (Goal::Sent(&Value::Bool(on)), Some(switch)) => {
                Vec::from_iter(on.then(|| switch.value()))
            }
            _ => items.iter().map(text).collect(),
        };
        let (is_number, is_json) = (
            items.iter().any(Value::is_number),
            items.iter().any(|item| item.is_array() || item.is_object()),
        );
        let input_type = self.controls.first().map_or("", |control| &control.input_type);
        (texts, move |text: &str| {
            let json = || Some(serde_json::from_str::<Value>(text).ok()?.to_string());
            (is_number.then(|| plain_number(text)).flatten())
                .or_else(|| is_json.then(json).flatten())
                .unwrap_or_else(|| canonical(input_type, text))
        })
    }

    /// The submit button that has this value.
    pub fn button_for(&self, value: &Value) -> Option<&Control> {
        let (wanted, spell) = self.wanted(Goal::Sent(value));
        let [wanted] = &wanted[..] else { return None };
        let mut buttons = self.controls.iter().filter(|c| c.kind == Kind::Submit && c.is_enabled());
        buttons.find(|button| spell(&button.value()) == spell(wanted))
    }

    pub fn meets(&self, goal: Goal) -> bool {
        match goal {
            Goal::Shown(texts) => return self.shown() == texts,
            Goal::Sent(&Value::Bool(on)) if self.has(Kind::Checkbox) => return self.is_on() == on,
            Goal::Sent(value) if self.button_for(value).is_some() => return true,
            Goal::Sent(_) => {}
        }
        let (wanted, spell) = self.wanted(goal);
        let [mut wanted, mut held] = [&wanted, &self.entries]
            .map(|texts| texts.iter().map(|text| spell(text)).collect::<Vec<_>>());
        // Boxes and options have an order of their own.
        if !self.has(Kind::Text) {
            wanted.sort_unstable();
            held.sort_unstable();
        }
        wanted == held
    }

    /// Whether a person would find somewhere to put `goal`.
    pub fn offers(&self, goal: Goal) -> bool {
        let (wanted, spell) = self.wanted(goal);
        self.is_enabled()
            && self.choices().is_none_or(|choices| {
                let offered: BTreeSet<_> = choices.iter().map(|c| spell(&c.value)).collect();
                wanted.iter().all(|text| text.is_empty() || offered.contains(&spell(text)))
            })
    }

    /// What to enter into which control to reach `goal`.
    pub fn plan(&self, goal: Goal) -> Vec<(&Control, Vec<String>)> {
        let (wanted, spell) = self.wanted(goal);
        let is_undo = matches!(goal, Goal::Shown(_));
        if !is_undo && !self.offers(goal) {
            return Vec::new();
        }
        let all: BTreeSet<_> = wanted.iter().map(|text| spell(text)).collect();
        let checks: BTreeSet<_> =
            self.inputs().filter(|c| c.is_check()).map(|check| spell(&check.value())).collect();
        let mut rest =
            wanted.iter().filter(|text| text.is_empty() || !checks.contains(&spell(text)));
        let is_wanted = |text: &String| all.contains(&spell(text));
        // Choosing one radio button clears the others.
        let picks_radio = self.inputs().any(|c| c.kind == Kind::Radio && is_wanted(&c.value()));
        let mut plan = Vec::new();
        for control in self.inputs().filter(|control| is_undo || control.is_editable()) {
            let mut options = control.choices().into_iter().map(|choice| choice.value);
            let texts = match control.kind {
                Kind::Radio if picks_radio && !is_wanted(&control.value()) => continue,
                Kind::Radio | Kind::Checkbox => {
                    Vec::from_iter(Some(control.value()).filter(is_wanted))
                }
                _ if control.is_multiple() && is_undo => rest.by_ref().cloned().collect(),
                _ if control.is_multiple() => options.filter(is_wanted).collect(),
                kind => {
                    let text = rest.next().cloned().unwrap_or_default();
                    match options.find(|option| spell(option) == spell(&text)) {
                        Some(option) => vec![option],
                        // A select that has no empty option cannot be emptied.
                        None if kind == Kind::Select && !is_undo && !control.has_placeholder() => {
                            continue;
                        }
                        None if control.input_type == "color" => vec![spell(&text)],
                        None => vec![text],
                    }
                }
            };
            let shown = control.shown();
            if !shown.iter().map(|text| spell(text)).eq(texts.iter().map(|text| spell(text))) {
                plan.push((control, texts));
            }
        }
        plan
    }
}
